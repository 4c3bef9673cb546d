"""The two sides, with their start squares and goals."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ebbeflut._core.base import SortedEnum
from ebbeflut._core.checks import parse_member
from ebbeflut._core.squares import Square

if TYPE_CHECKING:
    from ebbeflut._core.cards import Card


class Side(SortedEnum):
    """One of the two players. ``str`` gives ``Ebbe`` or ``Flut``. Ebbe sorts first.

    >>> ef.Side.EBBE.opponent
    Side.FLUT
    >>> ef.Side.EBBE.start_squares
    (Square.Y1, Square.Z1, Square.Z2)
    """

    EBBE = "ebbe"
    """Sits at row 1. Its cards are written in upper case."""
    FLUT = "flut"
    """Sits at row 5. Its cards are written in lower case."""

    @classmethod
    def parse(cls, text: str) -> Side:
        """Read a side's name in any letter case.

        >>> ef.Side.parse("flut")
        Side.FLUT

        Args:
            text: ``Ebbe`` or ``Flut``.

        Raises:
            NotationError: If the text names no side.
        """
        return parse_member(cls, text, "'Ebbe' or 'Flut'")

    @property
    def opponent(self) -> Side:
        """The other side."""
        return OPPONENT[self]

    @property
    def cards(self) -> tuple[Card, ...]:
        """This side's 25 cards, sorted.

        >>> print(*ef.Side.FLUT.cards[:7])
        a1 a2 a3 a4 a5 b1 b2
        >>> len(ef.Side.EBBE.cards + ef.Side.FLUT.cards)  # All cards of the game.
        50

        .. versionadded:: 2.0.0
        """
        from ebbeflut._core.cards import DECKS  # That module imports this one.

        return DECKS[self]

    @property
    def start_squares(self) -> tuple[Square, ...]:
        """The three squares on which this side places its cards."""
        return START_SQUARES[self]

    @property
    def goal_squares(self) -> tuple[Square, ...]:
        """The opponent's start squares, on which this side scores."""
        return self.opponent.start_squares

    def __str__(self) -> str:
        return self.value.capitalize()


OPPONENT = {Side.EBBE: Side.FLUT, Side.FLUT: Side.EBBE}
START_SQUARES = {
    Side.EBBE: (Square.Y1, Square.Z1, Square.Z2),
    Side.FLUT: (Square.V4, Square.V5, Square.W5),
}

SEAT = {Side.EBBE: 0, Side.FLUT: 1}
"""Each side's index in a pair of Ebbe's item and Flut's."""
