"""Which moves are legal, and why the others are not."""

from collections.abc import Callable
from itertools import compress
from typing import Any

from ebbeflut._rules.paths import PATH_OF
from ebbeflut._values.checks import wrong_type
from ebbeflut._values.clashes import has_clash, push_flags
from ebbeflut._values.errors import Reason
from ebbeflut._values.moves import (
    CHALLENGE,
    DRAWS,
    END_TURN,
    PLACES,
    PUSHES,
    AnyMove,
    Challenge,
    Draw,
    EndTurn,
    Move,
    Place,
    Push,
)
from ebbeflut._values.position import OVER, PLACE, PUSH, START, Position
from ebbeflut._values.sides import SEAT, START_SQUARES, Side

OPENINGS = {side: tuple(PLACES[s] for s in side.start_squares) for side in Side}


def legal_moves(state: Position) -> tuple[AnyMove, ...]:
    """Return the moves that the side to move may make; none once the game is over.

    The order is fixed: the challenge, draws by pile, placings by square, pushes left
    (column by column: v1, v2, ...), pushes up (row by row: v1, w1, ...), the end.

    >>> board = ef.Board.parse("y1=A1 z1=A4")
    >>> state = ef.build_state(board, to_move=ef.Side.EBBE)
    >>> print(*ef.legal_moves(state))
    draw:1 draw:2 draw:3 draw:4 draw:5 up:y1 up:z1
    """
    if not isinstance(state, Position):
        raise not_a_position(state)
    if state.phase is PLACE:
        return OPENINGS[state.to_move]
    if state.phase is OVER:
        return ()
    flags = push_flags(state.board._layout, state.to_move)
    moves: tuple[AnyMove, ...] = (*compress(PUSHES, flags),) if 1 in flags else ()
    if owes_draw(state):
        moves = (*compress(DRAWS, state._piles[SEAT[state.to_move]]), *moves)
    elif not moves or _may_overlook(state):
        moves += (END_TURN,)
    return (CHALLENGE, *moves) if state.may_challenge else moves


def is_legal(state: Position, move: Move) -> bool:
    """Tell whether the side to move may make this move.

    >>> ef.is_legal(ef.new_game(seed=7), ef.EndTurn())
    False
    """
    if not isinstance(state, Position):
        raise not_a_position(state)
    return objection(state, move) is None


def owes_draw(position: Position) -> bool:
    """Tell whether the mover has yet to draw in this turn (rules 14 and 17)."""
    return position.phase is START and any(position._piles[SEAT[position.to_move]])


def _may_overlook(position: Position) -> bool:
    """Tell whether the mover may end its turn with a clash left (rule 18)."""
    has_acted = position.phase is PUSH and not position.owes_correction
    return position.rules.oversights and has_acted


def objection(position: Position, move: Move) -> Reason | None:
    """Return why the move is illegal, or ``None`` if it is legal."""
    check = _CHECKS.get(type(move))
    if check is None:
        raise wrong_type("move", "a Move", move, "Move.parse")
    if position.phase is OVER:
        return Reason.GAME_OVER
    if position.phase is PLACE and type(move) is not Place:
        return Reason.PLACE_OWED
    return check(position, move)


def _check_draw(position: Position, move: Draw) -> Reason | None:
    if not owes_draw(position):
        return Reason.DRAW_NOT_DUE
    if not position._piles[SEAT[position.to_move]][move.pile - 1]:
        return Reason.EMPTY_PILE
    return None


def _check_place(position: Position, move: Place) -> Reason | None:
    if position.drawn_card is None:
        return Reason.NOTHING_TO_PLACE
    if move.square not in START_SQUARES[position.to_move]:
        return Reason.NOT_A_START_SQUARE
    return None


def _check_push(position: Position, move: Push) -> Reason | None:
    side = position.to_move
    path = PATH_OF[side][move.direction][move.square]
    if push_flags(position.board._layout, side)[path.flag]:
        return None
    owners = [card.side for card in position.board[move.square]]
    if not owners:
        return Reason.EMPTY_SQUARE
    if owners[-1] is side:
        return Reason.NO_CLASH
    return Reason.COVERED_CARD if side in owners else Reason.OPPONENTS_CARD


def _check_end(position: Position, move: EndTurn) -> Reason | None:
    if owes_draw(position):
        return Reason.DRAW_OWED
    if has_clash(position.board._layout, position.to_move):
        return None if _may_overlook(position) else Reason.CLASH_LEFT
    return None


def _check_challenge(position: Position, move: Challenge) -> Reason | None:
    if position.may_challenge:
        return None
    if not position.rules.oversights:
        return Reason.NO_OVERSIGHTS
    if has_clash(position.board._layout, position.to_move.opponent):
        return Reason.CHALLENGE_TOO_LATE
    return Reason.NOTHING_TO_CHALLENGE


_CHECKS: dict[type, Callable[[Position, Any], Reason | None]] = {
    Draw: _check_draw,
    Place: _check_place,
    Push: _check_push,
    EndTurn: _check_end,
    Challenge: _check_challenge,
}


def not_a_position(value: object) -> TypeError:
    """Make the error for something that stands where a position belongs."""
    return wrong_type("state", "a GameState or an Observation", value)
