"""Self-play games, turned into rows to learn from."""

from collections.abc import Iterable
from itertools import chain
from random import Random
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

import ebbeflut as ef
from ebbeflut._kernel.memo import Memo
from ebbeflut._plans.plans import PlanMaker
from ebbeflut.players._search import features
from ebbeflut.players._search.beam import Beam
from ebbeflut.players._search.model import Model, stage_of
from ebbeflut.players._search.network import POINT, Weights
from ebbeflut.players._search.prospects import prospect_features
from ebbeflut.players._search.turns import Node, Turn, turn_of

JUDGE_INPUTS = 25 * len(features.KINDS)
GUIDE_INPUTS = 25 * len(features.GUIDE_KINDS)
WIDTH, FINALISTS = 12, 8
EXPLORATION = 0.06  # The share of turns that take one of the lesser finalists.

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


def play_games(guide: Weights, judge: Weights, seed: str, count: int) -> Games:
    """Play games with a narrow beam and no look ahead."""
    rng, beam = Random(seed), Beam(Model(guide, judge))
    ends, within = _Table(JUDGE_INPUTS), _Table(GUIDE_INPUTS)
    regrets, is_last = [], []
    for _ in range(count):
        state = ef.new_game(rng.getrandbits(128))
        while not state.is_over:
            if isinstance(first := ef.legal_moves(state)[0], ef.Draw):
                state = ef.apply_move(state, first)
            seen = ef.observe(state)
            turn = turn_of(seen)
            plans = beam.best_plans(turn, WIDTH, FINALISTS)
            plan = rng.choice(plans) if rng.random() < EXPLORATION else plans[0]
            for move in plan.plan(PlanMaker(seen)).answer:
                state = ef.apply_move(state, move)
            if not seen.in_setup:
                prospects = prospect_features(turn.side, plan.layout, turn.undrawn)
                ends.add(turn, plan, prospects, plan.gain)
                regrets.append((plans[0].value - plan.value) / POINT)
                is_last.append(state.is_over)
                _sample_within(beam, turn, plans, rng, within)
    return Games(
        ends.finish(), np.array(regrets, np.float32), np.array(is_last), within.finish()
    )


def _sample_within(
    beam: Beam, turn: Turn, plans: list[Node], rng: Random, table: _Table
) -> None:
    """Add some ends of plans, and positions on a way that strays from the best."""

    def add(node: Node, value: int) -> None:
        table.add(turn, node, features.push_features(turn.side, node.pushes), value)

    for node in rng.sample(plans, min(2, len(plans))):
        add(node, node.value - node.gain)
    nodes = list(beam.starts(turn, set()))
    for _ in range(rng.randint(0, len(plans[0].moves()))):
        nodes.sort(key=lambda node: node.value + rng.gauss(0, POINT / 3))
        nodes = beam.pushes(turn, nodes[-1:], set()) or nodes
    if not (open_nodes := [node for node in nodes if node.pushes]):
        return
    node = rng.choice(open_nodes)
    here = turn.at(node)
    best = beam.best_plans(here, WIDTH // 2, FINALISTS // 2)[0]
    # Each position on the way to the best plan is worth what that plan is.
    (node,) = beam.starts(here, set())
    for move in best.moves():
        add(node, best.value - node.gain)
        children = beam.pushes(here, [node], set())
        node = next(child for child in children if child.moves()[-1] == move)
        if rng.random() < 0.4:
            break
