"""Choosing among the beam's plans by what may come after them."""

import math
from collections.abc import Callable
from random import Random
from statistics import fmean
from typing import NamedTuple

from ebbeflut._kernel.layout import NOTHING
from ebbeflut.players._search.beam import Beam
from ebbeflut.players._search.model import stage_of
from ebbeflut.players._search.network import POINT
from ebbeflut.players._search.turns import Node, Turn, by_value

_MARGIN = 0.4  # By how many points a plan may trail and still be worth a closer look.
_TRUST = 4  # As how many tried cards the judge's own value of a plan counts.
_LATER_FINALISTS = 4  # How many plans of an imagined turn the judge sees,
_LATER_RIVALS = 2  # and how many of them are followed to the end of the game.


class Effort(NamedTuple):
    """How hard a search tries."""

    width: int
    """The width of the beam in the mover's own turn."""
    finalists: int
    """How many of that beam's plans the judge sees."""
    rivals: int
    """How many of those are compared by looking ahead."""
    early_pushes: int
    """How many ways to push before the draw are compared with drawing at once."""
    positions: int
    """After how many positions of looking ahead no further card is tried."""
    later_width: int
    """The width of the beam in turns that are only imagined."""
    endgame: int
    """With fewer undrawn cards than this, imagined turns go on to the end."""


class Lookahead:
    """The search for one decision."""

    def __init__(self, beam: Beam, effort: Effort, rng: Random) -> None:
        self._beam = beam
        self._effort = effort
        self._rng = rng
        self._limit = 0  # The count of positions at which looking ahead must stop.

    def rank_ends(self, turn: Turn) -> list[Node]:
        """Rank ways to finish the turn, by the opponent's best replies."""
        effort = self._effort
        plans = self._beam.best_plans(turn, effort.width, effort.finalists)
        cards = _possible_draws(turn.handed_over())
        # The last few cards can all be tried, and say more than the judge does.
        trust = _TRUST if len(cards) > 2 else 0
        rivals = _near_the_lead(plans[: effort.rivals], _MARGIN)

        def after_reply(node: Node, card: int) -> float:
            return node.gain - self._value(turn.at(node).handed_over().drawing(card))

        if len(rivals) > 1:
            self._race(rivals, plans[len(rivals) :], cards, after_reply, trust)
        return sorted(plans, key=by_value, reverse=True)

    def rank_early_pushes(self, turn: Turn) -> list[Node]:
        """Rank what to push before the draw, by the turn that each card would give."""
        effort, beam = self._effort, self._beam
        (nothing,) = beam.starts(turn, set())
        options = [nothing]
        if effort.early_pushes:
            singles = sorted(
                beam.pushes(turn, options, set()), key=by_value, reverse=True
            )
            chains = beam.best_plans(turn, effort.later_width, effort.early_pushes)
            options += chains + singles[: effort.early_pushes]
        options = list({node.reach: node for node in options}.values())

        def after_draw(node: Node, card: int) -> float:
            return node.gain + self._value(turn.at(node).drawing(card))

        self._race(options, [], _possible_draws(turn), after_draw, trust=0)
        return sorted(options, key=by_value, reverse=True)

    def _race(
        self,
        rivals: list[Node],
        others: list[Node],
        cards: list[int],
        try_card: Callable[[Node, int], float],
        trust: float,
    ) -> None:
        """Make each rival's value a mean over cards, in which the old one counts too.

        All rivals meet the same cards, so most of the luck cancels out between them.
        One that trails too far drops out, and like the ``others`` keeps its distance
        from the lead. The old value counts as ``trust`` cards.
        """
        self._rng.shuffle(cards)
        self._limit = self._beam.positions + self._effort.positions
        is_contest = len(rivals) > 1  # A lone plan is raced only for its value.
        for count, card in enumerate(cards, start=1):
            old_lead = max(map(by_value, rivals))
            for node in rivals:
                surprise = try_card(node, card) - node.value
                node.value += round(surprise / (trust + count))
            change = max(map(by_value, rivals)) - old_lead
            for node in others:
                node.value += change
            close = _near_the_lead(rivals, _MARGIN * math.sqrt(2 / (trust + count)))
            rivals, others = close, others + [n for n in rivals if n not in close]
            if self._is_spent() or (is_contest and len(rivals) == 1):
                return

    def _is_spent(self) -> bool:
        return self._beam.positions >= self._limit or self._beam.is_late()

    def _value(self, turn: Turn) -> float:
        """Value an imagined turn for its mover."""
        if turn.is_over():
            return 0
        effort = self._effort
        plans = self._beam.best_plans(turn, effort.later_width, _LATER_FINALISTS)
        if stage_of(turn.undrawn) >= effort.endgame or self._is_spent():
            return plans[0].value
        return max(self._to_the_end(turn, n) for n in plans[:_LATER_RIVALS])

    def _to_the_end(self, turn: Turn, node: Node) -> float:
        reply = turn.at(node).handed_over()
        draws = _possible_draws(reply)
        return node.gain - fmean(self._value(reply.drawing(card)) for card in draws)


def _possible_draws(turn: Turn) -> list[int]:
    return sorted(turn.undrawn[turn.side]) or [NOTHING]


def _near_the_lead(nodes: list[Node], points: float) -> list[Node]:
    least = max(map(by_value, nodes)) - points * POINT
    return [node for node in nodes if node.value >= least]
