"""From an estimated lead to the chances of a win, a tie and a loss."""

import json
import math
from functools import cache
from importlib import resources
from typing import NamedTuple

import ebbeflut as ef
from ebbeflut._core.cards import CARDS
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
    """Return the mover's chances, given its estimated lead."""
    return fitted_calibration().chances(lead, cards_to_come(position))
