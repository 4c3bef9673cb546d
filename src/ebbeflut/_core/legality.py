"""Which moves are legal, and why the others are not."""

from collections.abc import Callable
from itertools import compress
from typing import Any

from ebbeflut._core.board import Board
from ebbeflut._core.checks import wrong_type
from ebbeflut._core.components import SEAT, START_SQUARES, Side
from ebbeflut._core.kernel import ROUTE_OF, OpenPushes, open_pushes, open_routes
from ebbeflut._core.memo import Memo
from ebbeflut._core.moves import (
    CHALLENGE,
    DRAWS,
    END_TURN,
    PLACINGS,
    AnyMove,
    Challenge,
    Draw,
    EndTurn,
    Move,
    Place,
    Push,
)
from ebbeflut._core.position import OVER, PLACE, START, Position, Rules, not_a_position
from ebbeflut._core.refusals import Reason

# A set of open pushes means the same `Push` moves for either side, so one cache serves
# both.
_PUSH_MOVES = Memo[OpenPushes, tuple[AnyMove, ...]](
    lambda pushes: tuple([r.move for r in open_routes(Side.EBBE, pushes)]), size=2**14
)


def legal_moves(state: Position) -> tuple[AnyMove, ...]:
    """Return the moves that the side to move may make; none once the game is over.

    The order is fixed: the challenge, draws by pile, placings by square, pushes left
    (column by column: v1, v2, ...), pushes up (row by row: v1, w1, ...), the end.

    >>> board = ef.Board.parse("y1=A1 z1=A4")
    >>> state = ef.build_state(board, to_move=ef.Side.EBBE)
    >>> print(*ef.legal_moves(state))
    draw:1 draw:2 draw:3 draw:4 draw:5 up:y1 up:z1

    Args:
        state: A state or an observation.
    """
    if not isinstance(state, Position):
        raise not_a_position(state)
    phase = state.phase
    if phase is PLACE:
        return PLACINGS[state.to_move]
    if phase is OVER:
        return ()
    moves = _PUSH_MOVES[state._open_pushes]
    # This is `state.owes_draw`, written out since the piles are needed anyway.
    if phase is START and any(piles := state._piles[SEAT[state.to_move]]):
        moves = (*compress(DRAWS, piles), *moves)
    elif not moves or (state.rules.oversights and state._may_overlook):
        moves += (END_TURN,)
    return (CHALLENGE, *moves) if state.may_challenge else moves


def distinct_moves(state: Position) -> tuple[AnyMove, ...]:
    """Return the legal moves with only the first draw, for a search.

    Nobody knows which card lies where, so all piles give the same chances.

    >>> board = ef.Board.parse("y1=A1 z1=A4")
    >>> print(*ef.distinct_moves(ef.build_state(board, to_move=ef.Side.EBBE)))
    draw:1 up:y1 up:z1

    Args:
        state: A state or an observation.

    .. versionadded:: 1.2.0
    """
    moves = legal_moves(state)
    if not state.owes_draw:
        return moves
    first = next(move for move in moves if type(move) is Draw)
    return tuple([move for move in moves if type(move) is not Draw or move is first])


def is_legal(state: Position, move: Move) -> bool:
    """Tell whether the side to move may make this move.

    >>> ef.is_legal(ef.new_game(seed=7), ef.EndTurn())
    False

    Args:
        state: A state or an observation.
        move: The move. To learn why it is illegal, pass it to :func:`effect`.
    """
    if not isinstance(state, Position):
        raise not_a_position(state)
    return objection(state, move) is None


def is_challengeable(rules: Rules, board: Board, offender: Side) -> bool:
    """Tell whether a turn that follows the offender's may open with a challenge."""
    return rules.oversights and bool(open_pushes(board._layout, offender))  # Rule 19.


def objection(position: Position, move: Move) -> Reason | None:
    """Return why the move is illegal, or ``None`` if it is legal."""
    check = _CHECKS.get(type(move))
    if check is None:
        raise wrong_type("move", "a Move", move, "Move.parse")
    phase = position.phase
    if phase is OVER:
        return Reason.GAME_OVER
    if phase is PLACE and type(move) is not Place:
        return Reason.PLACE_OWED
    return check(position, move)


def _check_draw(position: Position, move: Draw) -> Reason | None:
    pile = position._piles[SEAT[position.to_move]][move.pile - 1]
    if position.phase is START and pile:
        return None
    return Reason.EMPTY_PILE if position.owes_draw else Reason.DRAW_NOT_DUE


def _check_place(position: Position, move: Place) -> Reason | None:
    if position.drawn_card is None:
        return Reason.NOTHING_TO_PLACE
    if move.square not in START_SQUARES[position.to_move]:
        return Reason.NOT_A_START_SQUARE
    return None


def _check_push(position: Position, move: Push) -> Reason | None:
    side = position.to_move
    if position._open_pushes & ROUTE_OF[side][move.direction][move.square].bit:
        return None
    owners = [card.side for card in position.board[move.square]]
    if not owners:
        return Reason.EMPTY_SQUARE
    if owners[-1] is side:
        return Reason.NO_CLASH
    return Reason.COVERED_CARD if side in owners else Reason.OPPONENTS_CARD


def _check_end(position: Position, move: EndTurn) -> Reason | None:
    # Most turns end in another phase, so testing it first saves the property's call.
    if position.phase is START and position.owes_draw:
        return Reason.DRAW_OWED
    if position._open_pushes and not position._may_overlook:
        return Reason.CLASH_LEFT
    return None


def _check_challenge(position: Position, move: Challenge) -> Reason | None:
    if position.may_challenge:
        return None
    if not position.rules.oversights:
        return Reason.NO_OVERSIGHTS
    if is_challengeable(position.rules, position.board, position.to_move.opponent):
        return Reason.CHALLENGE_TOO_LATE
    return Reason.NOTHING_TO_CHALLENGE


_CHECKS: dict[type, Callable[[Position, Any], Reason | None]] = {
    Draw: _check_draw,
    Place: _check_place,
    Push: _check_push,
    EndTurn: _check_end,
    Challenge: _check_challenge,
}
