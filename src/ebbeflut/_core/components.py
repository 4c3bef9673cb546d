"""The game's components: two sides, their cards, and the squares (rules 1 to 3).

They share a module because they refer to each other. A side has cards and start
squares, a card belongs to a side, and a square's neighbours depend on who pushes.
"""

from collections import Counter
from collections.abc import Iterable
from typing import SupportsIndex, final

import attrs

from ebbeflut._core.base import SortedEnum, Value, ValueEnum
from ebbeflut._core.checks import is_a, parse_member, quote, require, require_int
from ebbeflut._core.errors import InvalidValueError, NotationError

# Sides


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
    def parse(cls, text: str) -> "Side":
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
    def opponent(self) -> "Side":
        """The other side."""
        return OPPONENT[self]

    @property
    def cards(self) -> "tuple[Card, ...]":
        """This side's 25 cards, sorted.

        >>> print(*ef.Side.FLUT.cards[:7])
        a1 a2 a3 a4 a5 b1 b2
        >>> len(ef.Side.EBBE.cards + ef.Side.FLUT.cards)  # All cards of the game.
        50

        .. versionadded:: 2.0.0
        """
        return DECKS[self]

    @property
    def start_squares(self) -> "tuple[Square, ...]":
        """The three squares on which this side places its cards."""
        return START_SQUARES[self]

    @property
    def goal_squares(self) -> "tuple[Square, ...]":
        """The opponent's start squares, on which this side scores."""
        return self.opponent.start_squares

    def __str__(self) -> str:
        return self.value.capitalize()


OPPONENT = {Side.EBBE: Side.FLUT, Side.FLUT: Side.EBBE}
SEAT = {Side.EBBE: 0, Side.FLUT: 1}
"""Each side's index in a pair such as ``(ebbe_piles, flut_piles)``."""


# Cards

LETTERS = ("A", "B", "C", "D", "E")
NUMBERS = range(1, 6)


def _letter(value: str) -> str:
    if require("a card's letter", value, str) not in LETTERS:
        raise InvalidValueError(
            f"a card's letter must be 'A' to 'E', for either side, not {quote(value)}"
        )
    return value


def _number(value: SupportsIndex) -> int:
    return require_int("a card's number", value, NUMBERS[0], NUMBERS[-1])


@final
@attrs.frozen(order=True, repr=False, cache_hash=True)
class Card(Value):
    """A card of one side, with a letter and a number.

    Cards sort by side (Ebbe first), then letter, then number. As text, Ebbe's are
    upper case and Flut's lower case.

    >>> card = ef.Card(ef.Side.FLUT, "C", 4)
    >>> print(card)
    c4
    >>> card == ef.Card.parse("c4")
    True

    Args:
        side: The side that owns the card.
        letter: ``"A"`` to ``"E"``, in upper case for both sides.
        number: 1 to 5.

    Raises:
        InvalidValueError: If the game has no such letter or number.
    """

    side: Side = attrs.field(validator=is_a(Side))
    """The side that owns the card."""
    letter: str = attrs.field(converter=_letter)
    """``"A"`` to ``"E"``, in upper case for both sides."""
    number: int = attrs.field(converter=_number)
    """1 to 5."""

    @classmethod
    def parse(cls, text: str) -> "Card":
        """Read a card. The letter's case tells the side: ``C4`` is Ebbe's.

        >>> ef.Card.parse("c4")
        Card(Side.FLUT, 'C', 4)

        Args:
            text: A letter and a number.

        Raises:
            NotationError: If the text names no card.
        """
        card = _BY_NAME.get(require("text", text, str).strip())
        if card is None:
            raise NotationError(
                f"{quote(text)} is not a card: expected a letter A-E and a "
                "number 1-5, such as 'C4' (Ebbe's) or 'c4' (Flut's)"
            )
        return card

    def matches(self, other: "Card") -> bool:
        """Tell whether the cards are of one side and share a letter or a number.

        Two such cards clash when both lie on top in one row or column.

        >>> card = ef.Card.parse("C4")
        >>> [card.matches(ef.Card.parse(name)) for name in ("C1", "A4", "A1", "c4")]
        [True, True, False, False]

        Args:
            other: The other card.
        """
        require("other", other, Card)
        return self.side is other.side and (
            self.letter == other.letter or self.number == other.number
        )

    def __str__(self) -> str:
        letter = self.letter if self.side is Side.EBBE else self.letter.lower()
        return f"{letter}{self.number}"

    def __repr__(self) -> str:
        return f"Card({self.side!r}, {self.letter!r}, {self.number})"


DECKS = {
    side: tuple(Card(side, letter, number) for letter in LETTERS for number in NUMBERS)
    for side in Side
}
CARDS = DECKS[Side.EBBE] + DECKS[Side.FLUT]
_BY_NAME = {str(card): card for card in CARDS}
_RANK = {card: rank for rank, card in enumerate(sorted(CARDS))}


def in_order(cards: Iterable[Card]) -> tuple[Card, ...]:
    """Sort cards by look-up, which is many times quicker than comparing them."""
    return tuple(sorted(cards, key=_RANK.__getitem__))


def names(cards: Iterable[Card], separator: str = " ") -> str:
    """Join the cards' names."""
    return separator.join(map(str, cards))


def repeats(cards: Iterable[Card]) -> list[str]:
    """Describe each card that occurs more than once."""
    return [
        f"{card} appears {'twice' if count == 2 else f'{count} times'}"
        for card, count in Counter(cards).items()
        if count > 1
    ]


# Squares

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

    def neighbour(self, direction: "Direction", side: Side) -> "Square | None":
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
    def parse(cls, text: str) -> "Square":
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
START_SQUARES = {
    Side.EBBE: (Square.Y1, Square.Z1, Square.Z2),
    Side.FLUT: (Square.V4, Square.V5, Square.W5),
}


class Direction(ValueEnum):
    """The way that a card is pushed, seen from the mover's seat."""

    LEFT = "left"
    """Towards column v for Ebbe, z for Flut. Needs a clash in the card's column."""
    UP = "up"
    """Towards row 5 for Ebbe, 1 for Flut. Needs a clash in the card's row."""

    @classmethod
    def parse(cls, text: str) -> "Direction":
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
