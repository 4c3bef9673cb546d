"""The part of a situation that no push changes, and what is known of its layouts."""

from math import factorial, prod
from typing import TypeAlias

from ebbeflut._core.kernel import (
    DECK_CELLS,
    NOTHING,
    SQUARE_CELL,
    Cell,
    Layout,
    Route,
    put,
)
from ebbeflut._core.moves import PLACINGS, Place
from ebbeflut._core.sides import Side

Entry: TypeAlias = tuple[int, int, Route | Place | None]
"""The least and the most that a layout is worth, and the move that gets the least.

No move stands for the draw."""


class Stage:
    """A situation without its layout.

    Values are the mover's points to come less the opponent's, summed over every order
    in which the undrawn cards can come. So they are integers, and a draw is worth
    the plain sum over its cards.

    Attributes:
        point: What a point is worth: the number of those orders.
        table: The layouts that have been searched.
        unknown: The entry of any other layout.
        placings: The ways to place the card in hand, the latest to succeed first.
    """

    def __init__(
        self, side: Side, in_hand: Cell, owes_draw: bool, undrawn: frozenset[Cell]
    ) -> None:
        self.side = side
        self.in_hand = in_hand
        self.owes_draw = owes_draw
        self.undrawn = undrawn
        self.point = prod(factorial(len(self.undrawn_of(each))) for each in Side)
        self.table: dict[Layout, Entry] = {}
        whole_deck = len(DECK_CELLS[side]) * self.point
        self.unknown: Entry = (-whole_deck, whole_deck, None)
        self.placings = list(PLACINGS[side])

    def entry(self, layout: Layout) -> Entry:
        """Return what is known of a layout."""
        return self.table.get(layout, self.unknown)

    def note_success(
        self, layout: Layout, bound: int, move: Route | Place | None
    ) -> int:
        """Store and return a lower bound."""
        self.table[layout] = bound, self.entry(layout)[1], move
        return bound

    def note_failure(self, layout: Layout, bound: int) -> int:
        """Store and return an upper bound."""
        low, _, move = self.entry(layout)
        self.table[layout] = low, bound, move
        return bound

    def place(self, layout: Layout, move: Place) -> Layout:
        """Return the layout after placing the card in hand."""
        return put(layout, self.in_hand, SQUARE_CELL[move.square])

    def undrawn_of(self, side: Side) -> list[Cell]:
        """Return the cards that a side has yet to draw, in a fixed order."""
        return [card for card in DECK_CELLS[side] if card in self.undrawn]

    def following(self) -> list[tuple[Side, Cell, bool, frozenset[Cell]]]:
        """Describe the stage after each card of the draw, the placing, or ``end``."""
        side, undrawn = self.side, self.undrawn
        if self.owes_draw:
            return [(side, c, False, undrawn - {c}) for c in self.undrawn_of(side)]
        if self.in_hand:
            return [(side, NOTHING, False, undrawn)]
        return [(side.opponent, NOTHING, bool(self.undrawn_of(side.opponent)), undrawn)]
