"""Moves as integers and positions as tensors, both seen from one side's seat."""

from typing import Final, SupportsIndex

import ebbeflut as ef
from ebbeflut._core.checks import require, require_int
from ebbeflut._core.kernel import (
    CARD_CELL,
    DECK_CELLS,
    SQUARE_CELL,
    Cell,
    cards_under,
    off_board,
)
from ebbeflut._extras import needs_extra

with needs_extra("numpy"):
    import numpy as np
    from numpy.typing import NDArray

__all__ = [
    "ACTION_COUNT",
    "TENSOR_SIZE",
    "action_mask",
    "action_to_move",
    "move_to_action",
    "to_tensor",
]

# Listing the squares in reverse order turns the board half round.
_SQUARES_FROM = {ef.Side.EBBE: list(ef.Square), ef.Side.FLUT: list(ef.Square)[::-1]}

_MOVES: dict[ef.Side, tuple[ef.AnyMove, ...]] = {
    side: (
        *(ef.Draw(pile) for pile in range(1, 6)),
        *(ef.Place(square) for square in squares if square in side.start_squares),
        *(ef.Push(square, way) for way in ef.Direction for square in squares),
        ef.EndTurn(),
        ef.Challenge(),
    )
    for side, squares in _SQUARES_FROM.items()
}
_ACTIONS: dict[ef.Side, dict[ef.Move, int]] = {
    side: {move: action for action, move in enumerate(moves)}
    for side, moves in _MOVES.items()
}

ACTION_COUNT: Final = 60
"""How many actions there are."""
TENSOR_SIZE: Final = 1569
"""How many numbers a tensor has."""


def move_to_action(move: ef.Move, side: ef.Side) -> int:
    """Return the action for a move that ``side`` makes.

    >>> from ebbeflut.adapters.encoding import move_to_action
    >>> move_to_action(ef.Move.parse("up:z1"), ef.Side.EBBE)
    53
    >>> move_to_action(ef.Move.parse("up:v5"), ef.Side.FLUT)
    53

    Args:
        move: The move.
        side: The side that makes it.

    Raises:
        InvalidValueError: For a placing off that side's start squares.
    """
    require("move", move, ef.Move)
    action = _ACTIONS[require("side", side, ef.Side)].get(move)
    if action is None:
        raise ef.InvalidValueError(
            f"{side} can never play '{move}', so it has no action"
        )
    return action


def action_to_move(action: SupportsIndex, side: ef.Side) -> ef.AnyMove:
    """Return the move that an action means when ``side`` takes it.

    >>> from ebbeflut.adapters.encoding import action_to_move
    >>> print(action_to_move(53, ef.Side.FLUT))
    up:v5

    Args:
        action: A number from 0 to 59.
        side: The side that takes it.

    Raises:
        InvalidValueError: If there is no such action.
    """
    moves = _MOVES[require("side", side, ef.Side)]
    return moves[require_int("an action", action, 0, ACTION_COUNT - 1)]


def action_mask(state: ef.Position) -> NDArray[np.int8]:
    """Return 1 for each action that is a legal move, and 0 for the others.

    >>> from ebbeflut.adapters.encoding import action_mask
    >>> action_mask(ef.new_game()).nonzero()[0].tolist()
    [0, 1, 2, 3, 4]

    Args:
        state: A state or an observation.
    """
    moves, mask = ef.legal_moves(state), np.zeros(ACTION_COUNT, np.int8)
    for move in moves:
        mask[_ACTIONS[state.to_move][move]] = 1
    return mask


# Each card has a row in the tensor. Columns 0 to 24 are the squares, and these follow.
_UNDRAWN, _IN_HAND, _SCORED, _LOST, _ON_TOP, _DEPTH, _COLUMNS = range(25, 32)

_SIDES, _PHASES = tuple(ef.Side), tuple(ef.Phase)
_CARDS = bytes(CARD_CELL.values())
_SQUARE_CELLS = {
    seat: [SQUARE_CELL[square] for square in _SQUARES_FROM[seat]] for seat in _SIDES
}
_ROW_STARTS = {
    seat: {
        card: row * _COLUMNS
        for row, card in enumerate(DECK_CELLS[seat] + DECK_CELLS[seat.opponent])
    }
    for seat in _SIDES
}


def to_tensor(state: ef.Position, seat: ef.Side | None = None) -> NDArray[np.float32]:
    """Return what the players can see as a flat array of numbers from 0 to 1.

    >>> from ebbeflut.adapters.encoding import to_tensor
    >>> to_tensor(ef.new_game()).shape
    (1569,)

    Args:
        state: A state or an observation.
        seat: The side whose view it is; by default the mover's.
    """
    seen = ef.observe(state)
    seat = seen.to_move if seat is None else require("seat", seat, ef.Side)
    tensor = np.zeros(TENSOR_SIZE, np.float32)
    # A learner asks for a tensor at every step, so read the board's compact form.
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
    return tensor


def _columns_of_drawn_cards(seen: ef.Observation) -> dict[Cell, int]:
    """Tell where the cards are that are neither in a pile nor on the board."""
    columns = {CARD_CELL[seen.drawn_card]: _IN_HAND} if seen.drawn_card else {}
    for card in seen._scored:
        columns[CARD_CELL[card]] = _SCORED
    for card in seen._lost:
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
