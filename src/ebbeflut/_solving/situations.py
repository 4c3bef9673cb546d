"""All that the rest of a game depends on, under the default rules.

The scores so far are no part of it, so positions that differ only in them are solved
as one.
"""

from typing import NamedTuple

from ebbeflut._kernel.layout import CARD_CELL, Cell, Layout
from ebbeflut._plans.plans import turn_start
from ebbeflut._values.position import Position
from ebbeflut._values.sides import Side


class Situation(NamedTuple):
    """A position after set-up, without its scores."""

    layout: Layout
    side: Side
    in_hand: Cell
    owes_draw: bool
    undrawn: frozenset[Cell]
    """The cards of both sides that are still in the piles."""


def situation_of(position: Position) -> Situation:
    """Return the situation of a state or an observation."""
    undrawn = (CARD_CELL[c] for side in Side for c in position.undrawn_cards(side))
    return Situation(*turn_start(position), position.owes_draw, frozenset(undrawn))
