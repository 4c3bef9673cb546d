"""Choosing among the beam's plans by what may come after them."""

from collections.abc import Iterator
from random import Random
from statistics import fmean

from ebbeflut._core.kernel import NOTHING, Cell
from ebbeflut._engine.beam import Beam
from ebbeflut._engine.efforts import Effort
from ebbeflut._engine.race import near_the_lead, race
from ebbeflut._engine.turns import Node, Turn, by_value

_TRUST = 3  # As how many tried cards the judge's own value of a plan counts.


class Lookahead:
    """The search for one decision."""

    def __init__(self, beam: Beam, effort: Effort, rng: Random) -> None:
        self._beam = beam
        self._effort = effort
        self._rng = rng

    def rank_ends(self, turn: Turn) -> list[Node]:
        """Rank ways to finish the turn, by the opponent's best replies."""
        effort, reply = self._effort, turn.handed_over()
        plans = self._beam.best_plans(turn, effort.width, effort.finalists)
        rivals = near_the_lead(plans[: effort.rivals])
        if len(rivals) == 1:
            return plans

        def after_reply(node: Node, card: Cell) -> float:
            return node.gain - self.imagined(turn.at(node).handed_over().drawing(card))

        return race(plans, rivals, self._some_cards(reply), after_reply, _trust(reply))

    def rank_early_pushes(self, turn: Turn) -> list[Node]:
        """Rank what to push before the draw, by the turn that each card would give."""
        effort, beam = self._effort, self._beam
        options = list(beam.starts(turn, set()))
        if effort.early_pushes:
            singles = beam.pushes(turn, options, set())
            singles.sort(key=by_value, reverse=True)
            chains = beam.best_plans(turn, effort.later_width, effort.early_pushes)
            options += chains + singles[: effort.early_pushes]
        options = list({node.reach: node for node in options}.values())
        if len(options) == 1:
            return options

        def after_draw(node: Node, card: Cell) -> float:
            return node.gain + self.imagined(turn.at(node).drawing(card))

        return race(options, options, self._some_cards(turn), after_draw, trust=0)

    def judged(self, turn: Turn) -> float:
        """Value a finished turn for its mover, without any search."""
        return self._beam.model.judge(turn.side, turn.layout, turn.shapes, turn.undrawn)

    def at_the_end(self, turn: Turn) -> float:
        """Value a finished turn for its mover, as a race would with every card."""
        judged, reply = self.judged(turn), turn.handed_over()
        if self._effort.rivals == 1:
            return judged
        replies = [-self.imagined(reply.drawing(c)) for c in _possible_draws(reply)]
        return fmean([judged, *replies], [_trust(reply), *[1] * len(replies)])

    def _some_cards(self, turn: Turn) -> Iterator[Cell]:
        """Yield the possible cards in random order, until the effort is spent."""
        beam, cards = self._beam, _possible_draws(turn)
        self._rng.shuffle(cards)
        limit = beam.positions + self._effort.positions
        for card in cards:
            yield card
            if beam.positions >= limit or beam.is_late():
                return

    def imagined(self, turn: Turn) -> float:
        """Value an imagined turn for its mover."""
        if turn.is_over():
            return 0
        width = self._effort.later_width
        return self._beam.best_plans(turn, width, count=width)[0].value


def _possible_draws(turn: Turn) -> list[Cell]:
    return sorted(turn.undrawn[turn.side]) or [NOTHING]


def _trust(reply: Turn) -> float:
    # The last few cards can all be tried, and say more than the judge does.
    return _TRUST if len(_possible_draws(reply)) > 2 else 0
