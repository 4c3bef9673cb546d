"""Where each fact about a position stands in a tensor.

A learner asks for a tensor at every step, so this reads the board's compact form.
"""

import numpy as np
from numpy.typing import NDArray

import ebbeflut as ef
from ebbeflut._core.kernel import (
    CARD_CELL,
    DECK_CELLS,
    SQUARE_CELL,
    Cell,
    cards_under,
    off_board,
)

# Square's order, reversed, is the board turned half round.
SQUARES_FROM = {ef.Side.EBBE: list(ef.Square), ef.Side.FLUT: list(ef.Square)[::-1]}

# The columns of a card's row, after one for each square.
_UNDRAWN, _IN_HAND, _SCORED, _LOST, _ON_TOP, _DEPTH, _COLUMNS = range(25, 32)

_SIDES, _PHASES = tuple(ef.Side), tuple(ef.Phase)
_CARDS = bytes(CARD_CELL.values())
_SQUARE_CELLS = {
    seat: [SQUARE_CELL[square] for square in SQUARES_FROM[seat]] for seat in _SIDES
}
_ROW_STARTS = {
    seat: {
        card: row * _COLUMNS
        for row, card in enumerate(DECK_CELLS[seat] + DECK_CELLS[seat.opponent])
    }
    for seat in _SIDES
}


def write_position(
    tensor: NDArray[np.float32], seen: ef.Observation, seat: ef.Side
) -> None:
    """Fill a tensor of zeros with the view from a seat."""
    layout, row_start = seen.board._layout, _ROW_STARTS[seat]
    for column, square in enumerate(_SQUARE_CELLS[seat]):
        for depth, card in enumerate(cards_under(layout, square)):
            row = row_start[card]
            tensor[row + column] = 1
            if depth:
                tensor[row + _DEPTH] = depth / len(_CARDS)
            else:
                tensor[row + _ON_TOP] = 1
    drawn = _columns_of_drawn_cards(seen)
    for card in off_board(layout, _CARDS):
        tensor[row_start[card] + drawn.get(card, _UNDRAWN)] = 1
    tensor[len(_CARDS) * _COLUMNS :] = _piles_and_flags(seen, seat)


def _columns_of_drawn_cards(seen: ef.Observation) -> dict[Cell, int]:
    """Tell where the cards are that are neither in a pile nor on the board."""
    columns = {CARD_CELL[seen.drawn_card]: _IN_HAND} if seen.drawn_card else {}
    for side in _SIDES:
        for card in seen.scored_cards(side):
            columns[CARD_CELL[card]] = _SCORED
        for card in seen.lost_cards(side):
            columns[CARD_CELL[card]] = _LOST
    return columns


def _piles_and_flags(seen: ef.Observation, seat: ef.Side) -> list[float]:
    sizes = seen.pile_sizes(seat) + seen.pile_sizes(seat.opponent)
    return [
        *[size / 5 for size in sizes],
        *[seen.phase is phase for phase in _PHASES],
        seen.to_move is seat,
        seen.in_setup,
        seen.rules.oversights,
        seen.may_challenge,
        seen.owes_correction,
    ]
