"""The part of a situation that a push does not change, and its table of bounds."""

from __future__ import annotations

from math import factorial, prod
from typing import TypeAlias

from ebbeflut._kernel.layout import DECK_CELLS, NOTHING, Cell, Layout
from ebbeflut._kernel.routes import Route
from ebbeflut._values.sides import Side

Entry: TypeAlias = tuple[int, int, Route | None]


class Stage:
    """A situation without its layout."""

    def __init__(
        self, side: Side, in_hand: Cell, owes_draw: bool, undrawn: frozenset[Cell]
    ) -> None:
        self.side = side
        self.in_hand = in_hand
        self.owes_draw = owes_draw
        self.undrawn = undrawn
        self.point = prod(factorial(len(self.undrawn_of(each))) for each in Side)
        self.table: dict[Layout, Entry] = {}

    def undrawn_of(self, side: Side) -> list[Cell]:
        """Return the cards that a side has yet to draw."""
        return [card for card in DECK_CELLS[side] if card in self.undrawn]

    def following(self) -> list[tuple[Side, Cell, bool, frozenset[Cell]]]:
        """Return what comes next: a stage for each card of a draw, or else just one."""
        side, undrawn = self.side, self.undrawn
        if self.owes_draw:
            return [(side, c, False, undrawn - {c}) for c in self.undrawn_of(side)]
        if self.in_hand:
            return [(side, NOTHING, False, undrawn)]
        return [(side.opponent, NOTHING, bool(self.undrawn_of(side.opponent)), undrawn)]
