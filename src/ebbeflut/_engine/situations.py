"""All that the rest of a game depends on, under the default rules.

The scores so far are no part of it, so positions that differ only in them are solved
as one.
"""

from typing import NamedTuple

from ebbeflut._core.kernel import CARD_CELL, Cell, Layout
from ebbeflut._core.plans import turn_start
from ebbeflut._core.position import Position
from ebbeflut._core.sides import Side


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


def lead_so_far(position: Position) -> int:
    """Return the mover's score less the opponent's: what a situation leaves out."""
    side = position.to_move
    return position.score(side) - position.score(side.opponent)


def count_undrawn(position: Position) -> int:
    """Return how many cards lie in the piles of both sides."""
    return sum(sum(position.pile_sizes(side)) for side in Side)
