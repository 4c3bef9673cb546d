"""Squares and directions."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ebbeflut._core.base import SortedEnum, ValueEnum
from ebbeflut._core.checks import parse_member, require

if TYPE_CHECKING:
    from ebbeflut._core.sides import Side

COLUMNS = "vwxyz"
ROWS = range(1, 6)


class Square(SortedEnum):
    """One of the 25 squares, ``V1`` to ``Z5``.

    Ebbe sits at row 1, with column v on its left. Squares iterate and sort column by
    column: ``V1``, ``V2``, ... ``Z5``.

    >>> square = ef.Square.Z1
    >>> square.column, square.row, str(square)
    ('z', 1, 'z1')
    """

    V1, V2, V3, V4, V5 = "v1", "v2", "v3", "v4", "v5"
    W1, W2, W3, W4, W5 = "w1", "w2", "w3", "w4", "w5"
    X1, X2, X3, X4, X5 = "x1", "x2", "x3", "x4", "x5"
    Y1, Y2, Y3, Y4, Y5 = "y1", "y2", "y3", "y4", "y5"
    Z1, Z2, Z3, Z4, Z5 = "z1", "z2", "z3", "z4", "z5"

    @property
    def column(self) -> str:
        """The column, ``"v"`` to ``"z"``."""
        return self.value[0]

    @property
    def row(self) -> int:
        """The row, 1 to 5."""
        return int(self.value[1])

    def neighbour(self, direction: Direction, side: Side) -> Square | None:
        """Return the square that a push from here leads to, or ``None`` over the edge.

        A goal square is returned like any other, although a card that reaches it
        scores and leaves the board.

        >>> ef.Square.X3.neighbour(ef.Direction.UP, ef.Side.EBBE)
        Square.X4
        >>> ef.Square.X3.neighbour(ef.Direction.UP, ef.Side.FLUT)
        Square.X2
        >>> print(ef.Square.V1.neighbour(ef.Direction.LEFT, ef.Side.EBBE))
        None

        Args:
            direction: The direction of the push.
            side: The side that pushes. Left and up are seen from its seat.

        .. versionadded:: 2.0.0
        """
        from ebbeflut._core.sides import Side  # That module imports this one.

        step = 1 if require("side", side, Side) is Side.EBBE else -1
        column, row = COLUMNS.index(self.column), self.row
        if require("direction", direction, Direction) is Direction.LEFT:
            column -= step
        else:
            row += step
        if column in range(len(COLUMNS)) and row in ROWS:
            return Square(f"{COLUMNS[column]}{row}")
        return None

    @classmethod
    def parse(cls, text: str) -> Square:
        """Read a square in any letter case, ignoring spaces.

        >>> ef.Square.parse(" Z1 ")
        Square.Z1

        Args:
            text: A column and a row.

        Raises:
            NotationError: If the text names no square.
        """
        return parse_member(cls, text, "a column v-z and a row 1-5, such as 'z1'")


SQUARES = tuple(Square)


class Direction(ValueEnum):
    """The way that a card is pushed, seen from the mover's seat."""

    LEFT = "left"
    """Towards column v for Ebbe, z for Flut. Needs a clash in the card's column."""
    UP = "up"
    """Towards row 5 for Ebbe, 1 for Flut. Needs a clash in the card's row."""

    @classmethod
    def parse(cls, text: str) -> Direction:
        """Read ``left`` or ``up`` in any letter case.

        >>> ef.Direction.parse("Up")
        Direction.UP

        Args:
            text: The direction's name.

        Raises:
            NotationError: If the text names no direction.

        .. versionadded:: 1.1.0
        """
        return parse_member(cls, text, "'left' or 'up'")
