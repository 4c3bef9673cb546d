"""Ranking the beam's plans by the turn that follows the next draw."""

import math
from collections.abc import Callable, Iterable, Iterator
from random import Random
from statistics import fmean

from ebbeflut._core.kernel import NOTHING, Cell
from ebbeflut._engine.beam import Beam, Node, Turn, by_value
from ebbeflut._engine.levels import Limits
from ebbeflut._engine.networks import POINT

_MARGIN = 0.5  # Look ahead only from plans within this many points of the best.
_PRIOR = 3  # In a plan's mean, the judge's value counts as this many sampled cards.


class Lookahead:
    """Searches one draw ahead. Values are what the mover gains from here on."""

    def __init__(self, beam: Beam, level: Limits, rng: Random) -> None:
        self._beam, self._level, self._rng = beam, level, rng

    def rank_ends(self, turn: Turn) -> list[Node]:
        """Rank ways to finish the turn, by the opponent's best replies."""
        level, reply = self._level, turn.handed_over()
        plans = self._beam.best_plans(turn, level.width, level.finalists)
        candidates = _near_the_best(plans[: level.candidates], _MARGIN)
        if len(candidates) == 1:
            return plans

        def after_reply(node: Node, card: Cell) -> float:
            return node.gain - self.turn_value(reply.at(node).drawing(card))

        return race(plans, candidates, self._sample(reply), after_reply, _prior(reply))

    def rank_early_pushes(self, turn: Turn) -> list[Node]:
        """Rank what to push before the draw, by the turn that each card would give."""
        count, beam = self._level.early_pushes, self._beam
        options = list(beam.roots(turn, set()))
        if count:
            singles = beam.expand(turn, options, set())
            options += beam.best_plans(turn, self._level.lookahead_width, count)
            options += sorted(singles, key=by_value, reverse=True)[:count]
        options = list({node.mid_turn: node for node in options}.values())
        if len(options) == 1:
            return options

        def after_draw(node: Node, card: Cell) -> float:
            return node.gain + self.turn_value(turn.at(node).drawing(card))

        return race(options, options, self._sample(turn), after_draw, prior=0)

    def end_value(self, turn: Turn) -> float:
        """Value a finished turn as :meth:`rank_ends` does, but over every card."""
        judged, reply = self._beam.value_of_end(turn), turn.handed_over()
        if self._level.candidates == 1:
            return judged
        replies = [-self.turn_value(reply.drawing(c)) for c in _possible_draws(reply)]
        return fmean([judged, *replies], [_prior(reply), *[1] * len(replies)])

    def turn_value(self, turn: Turn) -> float:
        """Value a turn whose card is drawn, with a narrow beam."""
        if turn.is_over():
            return 0
        width = self._level.lookahead_width
        return self._beam.best_plans(turn, width, count=width)[0].value

    def _sample(self, turn: Turn) -> Iterator[Cell]:
        """Yield the possible cards in random order, until the budget is spent."""
        beam, cards = self._beam, _possible_draws(turn)
        self._rng.shuffle(cards)
        limit = beam.positions + self._level.lookahead_budget
        for card in cards:
            yield card
            if beam.positions >= limit or beam.is_late():
                return


def race(
    plans: list[Node],
    candidates: list[Node],
    cards: Iterable[Cell],
    try_card: Callable[[Node, Cell], float],
    prior: float,
) -> list[Node]:
    """Make each candidate's value a mean over cards; return all plans, best first.

    All candidates are tried with the same cards, so most of the luck cancels out. A
    candidate that trails too far is no longer tried. The values of the other plans are
    shifted along with the best value, so that all stay comparable. A candidate's
    initial value counts as ``prior`` cards in its mean.
    """
    for count, card in enumerate(cards, start=1):
        old_best = max(map(by_value, candidates))
        for node in candidates:
            node.value += round((try_card(node, card) - node.value) / (prior + count))
        change = max(map(by_value, candidates)) - old_best
        for node in set(plans).difference(candidates):
            node.value += change
        margin = _MARGIN * math.sqrt(2 / (prior + count))
        candidates = _near_the_best(candidates, margin)
        if len(candidates) == 1:
            break
    return sorted(plans, key=by_value, reverse=True)


def _near_the_best(nodes: list[Node], points: float) -> list[Node]:
    least = max(map(by_value, nodes)) - points * POINT
    return [node for node in nodes if node.value >= least]


def _possible_draws(turn: Turn) -> list[Cell]:
    return sorted(turn.undrawn[turn.side]) or [NOTHING]


def _prior(reply: Turn) -> float:
    # If only one or two cards can come, all of them are tried. That is more accurate
    # than the judge's value, which then gets no weight.
    return _PRIOR if len(_possible_draws(reply)) > 2 else 0
