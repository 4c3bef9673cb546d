"""Self-play games, turned into rows to learn from."""

from collections.abc import Iterable
from itertools import chain, islice
from random import Random
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

import ebbeflut as ef
from ebbeflut._core.memo import Memo
from ebbeflut._core.plans import PlanMaker
from ebbeflut._engine import features
from ebbeflut._engine.beam import Beam, Node, Turn, turn_of
from ebbeflut._engine.features import judge_features
from ebbeflut._engine.networks import POINT, Model, Weights, stage_of

JUDGE_INPUTS = 25 * len(features.KINDS)
GUIDE_INPUTS = 25 * len(features.GUIDE_KINDS)
WIDTH, FINALISTS = 16, 16
SIDE_WIDTH, SIDE_FINALISTS = 6, 4  # For a search from a position within a turn.
EXPLORATION = 0.06  # The share of turns that take any of the best few plans.
EXPLORED_PLANS = 8
SHARE_OF_A_WAY = 0.25  # The positions along a plan are much alike, so keep only some.

_STACKS = Memo[tuple[ef.Side, int, int], list[int]](
    lambda key: list(features.stack_features(*key)), size=2**17
)


class Rows(NamedTuple):
    """Positions as counts of their features."""

    inputs: NDArray[np.uint8]
    stages: NDArray[np.intp]
    values: NDArray[np.float32]


class Games(NamedTuple):
    """What a batch of games has shown."""

    ends: Rows
    """The end of each turn, in order. The value is what that turn scored."""
    regrets: NDArray[np.float32]
    """How much worse than the best plan each turn's was thought to be."""
    is_last: NDArray[np.bool_]
    within: Rows
    """Positions within turns. The value is that of the best plan from there."""


class _Table:
    def __init__(self, width: int) -> None:
        self.width = width
        self.rows: list[tuple[NDArray[np.uint8], int, float]] = []

    def add(self, turn: Turn, node: Node, extra: Iterable[int], value: int) -> None:
        stacks = (_STACKS[turn.side, *stack] for stack in enumerate(node.shapes))
        active = np.array([*chain(*stacks), *extra], dtype=np.intp)
        counts = np.bincount(active, minlength=self.width).astype(np.uint8)
        self.rows.append((counts, stage_of(turn.undrawn), value / POINT))

    def finish(self) -> Rows:
        inputs, stages, values = zip(*self.rows, strict=True)
        return Rows(np.array(inputs), np.array(stages), np.array(values, np.float32))


class _RecordingBeam(Beam):
    """Keeps the positions that the guide is asked about."""

    def __init__(self, model: Model) -> None:
        super().__init__(model)
        self.visited: list[Node] = []

    def expand(self, turn: Turn, nodes: list[Node], seen: set[bytes]) -> list[Node]:
        children = super().expand(turn, nodes, seen)
        self.visited += children
        return children


def play_games(guide: Weights, judge: Weights, seed: str, count: int) -> Games:
    """Play games by the beam alone, with no look ahead."""
    rng, beam = Random(seed), _RecordingBeam(Model(guide, judge))
    ends, within = _Table(JUDGE_INPUTS), _Table(GUIDE_INPUTS)
    regrets, is_last = [], []
    for _ in range(count):
        state = ef.new_game(rng.getrandbits(128))
        while not state.is_over:
            if isinstance(first := ef.legal_moves(state)[0], ef.Draw):
                state = ef.apply_move(state, first)
            seen = ef.observe(state)
            turn = turn_of(seen)
            beam.visited = list(beam.roots(turn, set()))
            plans = beam.best_plans(turn, WIDTH, FINALISTS)
            explores = rng.random() < EXPLORATION
            plan = rng.choice(plans[:EXPLORED_PLANS]) if explores else plans[0]
            for move in plan.plan(PlanMaker(seen)).answer:
                state = ef.apply_move(state, move)
            if not seen.in_setup:
                prospects = judge_features(turn.side, plan.layout, turn.undrawn)
                ends.add(turn, plan, prospects, plan.gain)
                regrets.append((plans[0].value - plan.value) / POINT)
                is_last.append(state.is_over)
                _sample_within(beam, turn, plans, rng, within)
    return Games(
        ends.finish(), np.array(regrets, np.float32), np.array(is_last), within.finish()
    )


def _sample_within(
    beam: _RecordingBeam, turn: Turn, plans: list[Node], rng: Random, table: _Table
) -> None:
    """Add some ends of plans, the way to the best, and the best way from a stray."""

    def add(node: Node, end: Node) -> None:
        # A position on the way to a plan is worth what that plan is.
        pushes = features.push_features(turn.side, node.pushes)
        table.add(turn, node, pushes, end.value - node.gain)

    def add_way(end: Node, *, with_start: bool) -> None:
        for node in islice(end.path_to_root(), 1, None):
            if (with_start and not node.parent) or rng.random() < SHARE_OF_A_WAY:
                add(node, end)

    for end in rng.sample(plans, min(2, len(plans))):
        add(end, end)
    add_way(plans[0], with_start=False)
    if strays := [node for node in beam.visited if node.pushes]:
        here = turn.at(rng.choice(strays))
        add_way(beam.best_plans(here, SIDE_WIDTH, SIDE_FINALISTS)[0], with_start=True)
