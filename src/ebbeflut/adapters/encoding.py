"""Moves as integers and positions as tensors, both seen from one side's seat."""

from typing import Final, SupportsIndex

import ebbeflut as ef
from ebbeflut._core.checks import require, require_int
from ebbeflut._extras import needs_extra

with needs_extra("numpy"):
    import numpy as np
    from numpy.typing import NDArray

from ebbeflut.adapters._tensor import SQUARES_FROM, write_position

__all__ = [
    "ACTION_COUNT",
    "TENSOR_SIZE",
    "action_mask",
    "action_to_move",
    "move_to_action",
    "to_tensor",
]

_MOVES: dict[ef.Side, tuple[ef.AnyMove, ...]] = {
    side: (
        *(ef.Draw(pile) for pile in range(1, 6)),
        *(ef.Place(square) for square in squares if square in side.start_squares),
        *(ef.Push(square, way) for way in ef.Direction for square in squares),
        ef.EndTurn(),
        ef.Challenge(),
    )
    for side, squares in SQUARES_FROM.items()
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
    write_position(tensor, seen, seat)
    return tensor
