"""From an estimated lead to the chances of a win, a tie and a loss."""

import json
import math
from functools import cache, lru_cache
from importlib import resources
from itertools import combinations
from typing import NamedTuple

import ebbeflut as ef
from ebbeflut._core.components import CARDS
from ebbeflut._engine.values import count_undrawn


class Chances(NamedTuple):
    """Three probabilities that add up to one."""

    win: float
    tie: float
    loss: float


class Calibration(NamedTuple):
    """The final lead as a logistic distribution around the estimate."""

    tie_margin: float
    """How close to zero counts as a tie."""
    last_spread: float
    """The distribution's scale once all cards are played."""
    first_spread: float
    """Its scale at the start of a game."""

    def chances(self, lead: float, cards_to_come: int) -> Chances:
        """Return the chances with that lead, and so many cards yet to be placed."""
        share = math.sqrt(cards_to_come / len(CARDS))
        spread = share * self.first_spread + (1 - share) * self.last_spread
        win = _logistic((lead - self.tie_margin) / spread)
        loss = _logistic((-lead - self.tie_margin) / spread)
        return Chances(win, max(0.0, 1 - win - loss), loss)


def _logistic(x: float) -> float:
    return (1 + math.tanh(x / 2)) / 2


@cache
def fitted_calibration() -> Calibration:
    """Return what ``scripts/calibrate.py`` has fitted."""
    data = resources.files(__package__).joinpath("calibration.json").read_text("ascii")
    return Calibration(**json.loads(data))


def cards_to_come(position: ef.Position) -> int:
    """Return how many cards have yet to be placed."""
    return count_undrawn(position) + (position.drawn_card is not None)


def estimated_chances(position: ef.Position, lead: float) -> Chances:
    """Return the mover's chances with that lead. An impossible result gets none."""
    win, _, loss = fitted_calibration().chances(lead, cards_to_come(position))
    lowest, highest = lead_bounds(position)
    if lowest > 0:
        return Chances(win=1.0, tie=0.0, loss=0.0)
    if highest < 0:
        return Chances(win=0.0, tie=0.0, loss=1.0)
    if highest == 0:
        win = 0.0
    if lowest == 0:
        loss = 0.0
    return Chances(win, max(0.0, 1 - win - loss), loss)


def lead_bounds(position: ef.Position) -> tuple[int, int]:
    """Return bounds on the mover's final lead that hold however both sides play."""
    own_least, own_most = _score_bounds(position, position.to_move)
    least, most = _score_bounds(position, position.to_move.opponent)
    return own_least - most, own_most - least


def _score_bounds(position: ef.Position, side: ef.Side) -> tuple[int, int]:
    score, gone = position.score(side), position.lost_cards(side)
    if _is_stuck(position, side):
        return score, score
    further = _most_points(side, gone + position.scored_cards(side))
    can_be_fined = position.rules.oversights and further > 0
    return 0 if can_be_fined else score, score + further


def _is_stuck(position: ef.Position, side: ef.Side) -> bool:
    """Tell whether a side has no card to come, and none that could ever clash."""
    in_hand = position.drawn_card and position.to_move is side
    if in_hand or any(position.pile_sizes(side)):
        return False
    cards = [(at, card) for card in side.cards if (at := position.board.find(card))]
    return not any(
        card.matches(other) and (at.column == to.column) != (at.row == to.row)
        for (at, card), (to, other) in combinations(cards, 2)
    )


@lru_cache(maxsize=256)
def _most_points(side: ef.Side, gone: tuple[ef.Card, ...]) -> int:
    """Return how many of a side's cards in play could score at most.

    A card moves only while it matches another. So of each group of cards that are
    connected by matches, one stays behind.
    """
    in_play = set(side.cards).difference(gone)
    groups: list[set[ef.Card]] = []
    for card in in_play:
        joined = [group for group in groups if any(map(card.matches, group))]
        groups = [g for g in groups if g not in joined] + [{card}.union(*joined)]
    return len(in_play) - len(groups)
