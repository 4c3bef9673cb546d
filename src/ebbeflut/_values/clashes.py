"""The clashes on a board, listed for people and front ends."""

from itertools import combinations
from typing import final

import attrs

from ebbeflut._kernel.clashes import LINES, MATCHING_CARDS
from ebbeflut._kernel.layout import DECK_CELLS, top_cards
from ebbeflut._values.base import Value
from ebbeflut._values.board import Board
from ebbeflut._values.checks import require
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


def clashes(board: Board, side: Side) -> tuple[Clash, ...]:
    """Return every pair of that side's top cards that clash.

    Clashes in columns v to z come first, then those in rows 1 to 5. Three matching
    cards in a line are three clashes.

    >>> board = ef.Board.parse("z1=A1 z2=c3 z4=A5")
    >>> ef.clashes(board, ef.Side.EBBE)
    (Clash(squares=(Square.Z1, Square.Z4), direction=Direction.LEFT),)
    """
    tops = top_cards(require("board", board, Board)._layout)
    own = DECK_CELLS[require("side", side, Side)]
    return tuple(
        Clash((square, other_square), direction)
        for line, direction in LINES
        for (square, card), (other_square, other) in combinations(
            zip(SQUARES[line], tops[line], strict=True), 2
        )
        if card in own and other in MATCHING_CARDS[card]
    )
