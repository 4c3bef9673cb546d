"""The compact form of a board (rules 4 and 10).

A layout is 75 bytes: a *cell* for each square (0 to 24) and for each card (25 to
74). A square's cell names its top card, and a card's cell the card right under it,
or ``NOTHING``. So a push rewrites three bytes however tall the stacks are, and
equal boards are equal byte strings.
"""

from collections.abc import Iterator
from typing import NewType, TypeAlias

from ebbeflut._values.cards import CARDS, DECKS, Card
from ebbeflut._values.squares import SQUARES

Layout = NewType("Layout", bytes)
Cell: TypeAlias = int

NOTHING: Cell = 0
SQUARE_CELL = {square: cell for cell, square in enumerate(SQUARES)}
CARD_CELL = {card: cell for cell, card in enumerate(CARDS, start=len(SQUARES))}
CARD_AT: dict[Cell, Card] = {cell: card for card, cell in CARD_CELL.items()}
DECK_CELLS = {side: bytes(map(CARD_CELL.__getitem__, DECKS[side])) for side in DECKS}
EMPTY_LAYOUT = Layout(bytes(len(SQUARES) + len(CARDS)))


def top_cards(layout: Layout) -> bytes:
    """Return each square's top card, or ``NOTHING``."""
    return layout[: len(SQUARES)]


def covered_cards(layout: Layout) -> bytes:
    """Return the cards that lie under another."""
    return layout[len(SQUARES) :].replace(bytes([NOTHING]), b"")


def card_under(layout: Layout, cell: Cell) -> Cell:
    """Return a square's top card or the card right under a card, or ``NOTHING``."""
    return layout[cell]


def cards_under(layout: Layout, cell: Cell) -> Iterator[Cell]:
    """Yield the cards on a square, or under a card, from the top down."""
    while cell := layout[cell]:
        yield cell


def is_on_board(layout: Layout, card: Cell) -> bool:
    """Tell whether a card lies in any stack."""
    return card in layout


def off_board(layout: Layout, cards: bytes) -> bytes:
    """Return those of the cards that are not on the board."""
    return cards.translate(None, layout)


def put(layout: Layout, card: Cell, square: Cell) -> Layout:
    """Lay a card that is not on the board on top of a square."""
    cells = bytearray(layout)
    cells[card] = cells[square]
    cells[square] = card
    return Layout(bytes(cells))
