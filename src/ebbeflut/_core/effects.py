"""What a move does, described for a front end."""

from typing import cast, final

import attrs

from ebbeflut._core.base import Value
from ebbeflut._core.components import Card, Side, Square
from ebbeflut._core.kernel import ROUTE_OF
from ebbeflut._core.legality import objection
from ebbeflut._core.moves import AnyMove, Challenge, Move, Place, Push
from ebbeflut._core.position import Position, not_a_position
from ebbeflut._core.refusals import refusal
from ebbeflut._core.transitions import fine


@final
@attrs.frozen(repr=False)
class Effect(Value):
    """What a move does to the cards, for showing it. Get one from :func:`effect`."""

    move: AnyMove
    """The move."""
    side: Side
    """The side that makes it."""
    card: Card | None = None
    """The card that is placed, pushed or paid as a fine. ``None`` for a draw, whose
    card is still hidden."""
    origin: Square | None = None
    """The square that a pushed card leaves."""
    destination: Square | None = None
    """The square that the card reaches, also if it scores there. ``None`` if it goes
    over an edge."""
    covers: Card | None = None
    """The card that the placed or pushed card lands on."""
    uncovers: Card | None = None
    """The card that lay right under the pushed card."""
    scored: bool = False
    """Whether the card reaches the goal."""
    lost: bool = False
    """Whether the card goes over an edge."""
    fined: bool = False
    """Whether a challenge takes the card from the opponent as a fine."""

    def __repr__(self) -> str:
        given = attrs.asdict(self, recurse=False, filter=lambda _, value: bool(value))
        return f"Effect({', '.join(f'{k}={v!r}' for k, v in given.items())})"


def effect(state: Position, move: Move) -> Effect:
    """Describe what a move would do, without making it.

    >>> board = ef.Board.parse("y1=C3,A1 z1=A4 y2=b5")
    >>> state = ef.build_state(board, to_move=ef.Side.EBBE)
    >>> push = ef.effect(state, ef.Move.parse("up:y1"))
    >>> print(push.card, push.origin, push.destination, push.covers, push.uncovers)
    A1 y1 y2 b5 C3

    Args:
        state: The state or observation before the move.
        move: The move.

    Raises:
        IllegalMoveError: If the rules forbid the move.
    """
    if not isinstance(state, Position):
        raise not_a_position(state)
    if (reason := objection(state, move)) is not None:
        raise refusal(state, move, reason)
    side, move = state.to_move, cast("AnyMove", move)
    match move:
        case Place(square):
            covers = state.board.top(square)
            return Effect(move, side, state.drawn_card, None, square, covers)
        case Push():
            return _effect_of_push(state, move)
        case Challenge():
            paid = fine(state)
            return Effect(move, side, paid, fined=paid is not None)
        case _:
            return Effect(move, side)


def _effect_of_push(state: Position, move: Push) -> Effect:
    side = state.to_move
    *below, card = state.board[move.square]
    route = ROUTE_OF[side][move.direction][move.square]
    target = route.target
    return Effect(
        move,
        side,
        card,
        origin=move.square,
        destination=target,
        covers=state.board.top(target) if target and not route.scores else None,
        uncovers=below[-1] if below else None,
        scored=route.scores,
        lost=route.loses,
    )
