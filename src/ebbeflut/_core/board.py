"""The board: a stack of cards on each square."""

from __future__ import annotations

from collections.abc import ItemsView, Iterable, Iterator, Mapping, ValuesView
from itertools import chain
from operator import itemgetter
from typing import final

import attrs

from ebbeflut._core import kernel
from ebbeflut._core.base import Value
from ebbeflut._core.checks import quote, require, require_all, wrong_type
from ebbeflut._core.components import (
    SQUARES,
    Card,
    Direction,
    Side,
    Square,
    names,
    repeats,
)
from ebbeflut._core.display import ShownAsPicture
from ebbeflut._core.errors import InvalidStateError, NotationError
from ebbeflut._core.kernel import CARD_AT, CARD_CELL, SQUARE_CELL, Layout


@final
@attrs.frozen(init=False, repr=False)
class Board(ShownAsPicture, Mapping[Square, tuple[Card, ...]]):
    """An immutable mapping of all 25 squares to their stacks, bottom card first.

    >>> a1, c3 = ef.Card.parse("A1"), ef.Card.parse("c3")
    >>> board = ef.Board({ef.Square.X3: [a1, c3]})
    >>> board[ef.Square.X3] == (a1, c3), board[ef.Square.V1], len(board)
    (True, (), 25)
    >>> print(board.top(ef.Square.X3))
    c3
    >>> board
    Board.parse('x3=A1,c3')

    A board equals another board with the same stacks, but never a ``dict``. ``str``
    gives :func:`render_text`. Since the keys are squares, ``card in board`` and
    ``"v3" in board`` raise :class:`TypeError`. Use :meth:`find` to look for a card, and
    ``board[Square.parse("v3")]`` for the cards on a square.

    To change a board, build a new one from it:

    >>> ef.Board({**board, ef.Square.X3: [c3], ef.Square.Z1: [a1]})
    Board.parse('x3=c3 z1=A1')

    Args:
        stacks: The squares that hold cards; all others are empty.

    Raises:
        InvalidStateError: If a card appears twice.

    .. versionchanged:: 3.0.0
       ``in`` raises :class:`TypeError` for any value but a square or ``None``, also
       for text.
    """

    _layout: Layout

    def __init__(self, stacks: Mapping[Square, Iterable[Card]] = {}) -> None:
        checked = require_stacks("stacks", stacks)
        if defects := repeats(chain.from_iterable(checked.values())):
            raise InvalidStateError(defects)
        layout = kernel.EMPTY_LAYOUT
        for square, stack in checked.items():
            for card in stack:
                layout = kernel.put(layout, CARD_CELL[card], SQUARE_CELL[square])
        _set_layout(self, layout)

    @classmethod
    def parse(cls, text: str) -> Board:
        """Read stacks written as ``square=card,card``, with spaces between them.

        The bottom card comes first, and a card's case tells its side.

        >>> print(ef.Board.parse("z1=B2 x3=A1,c3").top(ef.Square.Z1))
        B2

        Args:
            text: The stacks. Squares that it does not name are empty.

        Raises:
            NotationError: If the text is malformed or names a square twice.
            InvalidStateError: If a card appears twice.
        """
        stacks: dict[Square, list[Card]] = {}
        for word in require("text", text, str).split():
            name, equals, cards = word.partition("=")
            if not equals or "" in cards.split(","):
                raise NotationError(
                    f"{quote(word)} is not a stack: expected a square and its cards "
                    "without spaces, such as 'x3=A1,c3'"
                )
            square = Square.parse(name)
            if square in stacks:
                raise NotationError(f"{quote(word)} names {square} a second time")
            stacks[square] = [Card.parse(card) for card in cards.split(",")]
        return cls(stacks)

    def top(self, square: Square) -> Card | None:
        """Return the square's top card, or ``None`` if it is empty."""
        cell = SQUARE_CELL[require("square", square, Square)]
        return CARD_AT.get(kernel.card_under(self._layout, cell))

    def find(self, card: Card) -> Square | None:
        """Return the square whose stack holds the card, or ``None`` if there is none.

        A card that is not on the board is undrawn, drawn, scored or lost; a
        :class:`Position` tells which.

        >>> board = ef.Board.parse("x3=A1,c3")
        >>> board.find(ef.Card.parse("A1")), board.find(ef.Card.parse("a1"))
        (Square.X3, None)

        Args:
            card: The card, which may lie on top or be covered.

        .. versionadded:: 2.0.0
        """
        return kernel.square_of(self._layout, CARD_CELL[require("card", card, Card)])

    def tops(self, side: Side | None = None) -> tuple[tuple[Square, Card], ...]:
        """Return each top card with its square, in the order of :class:`Square`.

        >>> for square, card in ef.Board.parse("x3=A1,c3 z1=B2").tops(ef.Side.EBBE):
        ...     print(square, card)
        z1 B2

        Args:
            side: The side whose top cards to return; by default both.

        .. versionadded:: 1.2.0
        """
        if side is not None:
            require("side", side, Side)
        cells = zip(SQUARES, kernel.top_cards(self._layout), strict=True)
        tops = [(square, CARD_AT[cell]) for square, cell in cells if cell]
        return tuple([top for top in tops if side in (None, top[1].side)])

    def stacks(self) -> tuple[tuple[Square, tuple[Card, ...]], ...]:
        """Return each occupied square with its stack, in the order of :class:`Square`.

        >>> for square, stack in ef.Board.parse("x3=A1,c3 z1=B2").stacks():
        ...     print(square, *stack)
        x3 A1 c3
        z1 B2

        .. versionadded:: 1.2.0
        """
        return tuple(filter(itemgetter(1), kernel.stacks(self._layout).items()))

    # Override Mapping's views, which look up one square at a time and are far slower.
    def values(self) -> ValuesView[tuple[Card, ...]]:
        """Return the stacks of all 25 squares."""
        return kernel.stacks(self._layout).values()

    def items(self) -> ItemsView[Square, tuple[Card, ...]]:
        """Return all 25 squares with their stacks."""
        return kernel.stacks(self._layout).items()

    def __getitem__(self, square: Square) -> tuple[Card, ...]:
        cell = SQUARE_CELL[require("square", square, Square)]
        stack = [CARD_AT[card] for card in kernel.cards_under(self._layout, cell)]
        return tuple(stack[::-1])

    def __contains__(self, square: object) -> bool:
        if isinstance(square, Card):
            raise TypeError(
                "the keys of a Board are squares, not cards; "
                "use board.find(card) to look for a card"
            )
        if square is None:
            # Allow None, which `Square.neighbour` returns for a step over the edge.
            return False
        require("a key of a Board", square, Square)
        return True

    def __iter__(self) -> Iterator[Square]:
        return iter(SQUARES)

    def __len__(self) -> int:
        return len(SQUARES)

    def __repr__(self) -> str:
        return f"Board.parse({stacks_text(self)!r})"


# The slot's descriptor is the quickest way to set an attribute of a frozen class.
_set_layout = vars(Board)["_layout"].__set__


def board_of(layout: Layout) -> Board:
    """Wrap a layout that the library has made itself, without checking it again."""
    board = object.__new__(Board)
    _set_layout(board, layout)
    return board


def stacks_text(board: Board) -> str:
    """Write a board as :meth:`Board.parse` reads it."""
    return " ".join(f"{square}={names(stack, ',')}" for square, stack in board.stacks())


def require_stacks(name: str, stacks: object) -> dict[Square, tuple[Card, ...]]:
    """Check the types in a mapping of squares to cards."""
    if not isinstance(stacks, Mapping):
        raise wrong_type(name, "a mapping of squares to cards", stacks, "Board.parse")
    return {
        require(f"each key of {name}", square, Square): require_all(
            f"the stack on {square}", stack, Card
        )
        for square, stack in stacks.items()
    }


@final
@attrs.frozen
class Clash(Value):
    """Two top cards of one side that match and lie in one row or column."""

    squares: tuple[Square, Square]
    """Where the two cards lie, in the order of :class:`Square`."""
    direction: Direction
    """The push that either card may make (left in a column, up in a row)."""


def clashes(board: Board, side: Side) -> tuple[Clash, ...]:
    """Return every pair of that side's top cards that clash.

    Clashes in columns v to z come first, then those in rows 1 to 5. Three matching
    cards in a line are three clashes.

    >>> board = ef.Board.parse("z1=A1 z2=c3 z4=A5")
    >>> ef.clashes(board, ef.Side.EBBE)
    (Clash(squares=(Square.Z1, Square.Z4), direction=Direction.LEFT),)

    Args:
        board: The board.
        side: The side whose clashes to list.
    """
    layout = require("board", board, Board)._layout
    pairs = kernel.clashing_pairs(layout, require("side", side, Side))
    return tuple([Clash((a.square, b.square), a.direction) for a, b in pairs])
