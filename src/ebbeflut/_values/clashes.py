"""Which cards clash (rule 8), and which pushes that allows (rule 9)."""

from itertools import combinations
from operator import itemgetter
from typing import final

import attrs

from ebbeflut._values.base import Value
from ebbeflut._values.board import Board
from ebbeflut._values.checks import require
from ebbeflut._values.layout import CARD_AT, NOTHING, TOPS, Layout
from ebbeflut._values.memo import Memo
from ebbeflut._values.sides import Side
from ebbeflut._values.squares import SQUARES, Direction, Square


@final
@attrs.frozen
class Clash(Value):
    """Two top cards of one side that match and lie in one row or column."""

    squares: tuple[Square, Square]
    """Where the two cards lie, in the order of :class:`Square`."""
    direction: Direction
    """The push that either card may make (left in a column, up in a row)."""


# The ten lines of the board as slices of its squares, with the push that a clash
# in each allows. Read one after another, they are in the order of ``PUSHES``.
LINES = (
    *((slice(first, first + 5), Direction.LEFT) for first in range(0, 25, 5)),
    *((slice(first, 25, 5), Direction.UP) for first in range(5)),
)
_split_into_lines = itemgetter(*(line for line, _ in LINES))

PARTNERS: dict[int, frozenset[int]] = {NOTHING: frozenset()} | {
    cell: frozenset(
        other for other in CARD_AT if other != cell and card.matches(CARD_AT[other])
    )
    for cell, card in CARD_AT.items()
}

# Tables for bytes.translate that blank out the opponent's cards.
ONLY = {
    side: bytes(
        cell if cell in CARD_AT and CARD_AT[cell].side is side else NOTHING
        for cell in range(256)
    )
    for side in Side
}


def clashes(board: Board, side: Side) -> tuple[Clash, ...]:
    """Return every pair of that side's top cards that clash.

    Clashes in columns v to z come first, then those in rows 1 to 5. Three matching
    cards in a line are three clashes.

    >>> board = ef.Board.parse("z1=A1 z2=c3 z4=A5")
    >>> ef.clashes(board, ef.Side.EBBE)
    (Clash(squares=(Square.Z1, Square.Z4), direction=Direction.LEFT),)
    """
    layout = require("board", board, Board)._layout
    tops = layout[TOPS].translate(ONLY[require("side", side, Side)])
    return tuple(
        Clash((square, other_square), direction)
        for line, direction in LINES
        for (square, card), (other_square, other) in combinations(
            zip(SQUARES[line], tops[line], strict=True), 2
        )
        if other in PARTNERS[card]
    )


def push_flags(layout: Layout, side: Side) -> bytes:
    """Return a byte for each of ``PUSHES``: 1 if a clash of that side allows it."""
    return _FLAGS[layout[TOPS].translate(ONLY[side])]


def has_clash(layout: Layout, side: Side) -> bool:
    """Tell whether any of that side's cards clash."""
    return 1 in push_flags(layout, side)


def _flags_of_tops(tops: bytes) -> bytes:
    return b"".join(map(_LINE_FLAGS.__getitem__, _split_into_lines(tops)))


def flags_of_line(line: bytes) -> bytes:
    """Return a byte for each of a line's top cards: 1 if it matches another."""
    return bytes([not PARTNERS[card].isdisjoint(line) for card in line])


# Listing a move and checking it ask about the same top cards, and so do the many
# positions of a long turn that differ only further down.
_FLAGS = Memo(_flags_of_tops, size=2**13)
# A move changes three lines at most, so nearly every line has been seen before.
_LINE_FLAGS = Memo(flags_of_line, size=2**16)
