"""The compact form of a board, which transitions and searches work on.

A layout is 75 bytes: a *cell* for each square (0 to 24) and for each card (25 to
74). A square's cell names its top card, and a card's cell the card right under it,
or ``NOTHING``. So a push rewrites three bytes however tall the stacks are, and
equal boards are equal byte strings.
"""

from collections.abc import Iterator
from typing import TypeAlias

from ebbeflut._values.cards import CARDS, Card
from ebbeflut._values.squares import SQUARES

Layout: TypeAlias = bytes

NOTHING = 0
SQUARE_CELL = {square: cell for cell, square in enumerate(SQUARES)}
CARD_CELL = {card: cell for cell, card in enumerate(CARDS, start=len(SQUARES))}
CARD_AT: dict[int, Card] = {cell: card for card, cell in CARD_CELL.items()}

TOPS = slice(len(SQUARES))
EMPTY_LAYOUT: Layout = bytes(len(SQUARES) + len(CARDS))


def cards_under(layout: Layout, cell: int) -> Iterator[int]:
    """Yield the cards on a square, or under a card, from the top down."""
    while cell := layout[cell]:
        yield cell


def put(layout: Layout, card: int, square: int) -> Layout:
    """Lay a card that is not on the board on top of a square."""
    cells = bytearray(layout)
    cells[card] = cells[square]
    cells[square] = card
    return bytes(cells)


def shift(layout: Layout, origin: int, destination: int | None) -> Layout:
    """Move a square's top card onto another square, or with ``None`` off the board."""
    cells = bytearray(layout)
    card = cells[origin]
    cells[origin] = cells[card]
    if destination is None:
        cells[card] = NOTHING
    else:
        cells[card] = cells[destination]
        cells[destination] = card
    return bytes(cells)
