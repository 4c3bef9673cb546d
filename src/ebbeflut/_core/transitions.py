"""What each move does to a state."""

from collections.abc import Callable
from typing import Any, Final

from ebbeflut._core.board import Board, board_of
from ebbeflut._core.components import OPPONENT, SEAT, Card, Direction, Side, in_order
from ebbeflut._core.deal import UNSEEN
from ebbeflut._core.errors import InvalidValueError
from ebbeflut._core.hidden import observe, require_undrawn
from ebbeflut._core.kernel import (
    CARD_AT,
    CARD_CELL,
    ROUTE_OF,
    SQUARE_CELL,
    card_under,
    nobody_can_act,
    open_pushes,
    push,
    put,
)
from ebbeflut._core.legality import is_challengeable, objection
from ebbeflut._core.moves import Challenge, Draw, EndTurn, Move, Place, Push
from ebbeflut._core.position import OVER, PLACE, PUSH, START, Draft, Position
from ebbeflut._core.refusals import refusal
from ebbeflut._core.states import GameState, Observation, not_a_state

MAX_GAME_LENGTH: Final = 1246
"""No game has more moves than this, under either rule setting."""
_ANY_DIRECTION = Direction.LEFT


def apply_move(state: GameState, move: Move) -> GameState:
    """Return the state after a move. The given state stays as it is.

    >>> state = ef.apply_move(ef.new_game(seed=7), ef.Draw(1))
    >>> print(state.phase, state.drawn_card)
    place B3
    >>> ef.apply_move(state, ef.Place(ef.Square.X3))
    Traceback (most recent call last):
    ebbeflut.IllegalMoveError: 'place:x3' is illegal: Ebbe must place B3 on y1, z1 or
    z2 (rule 3)

    Args:
        state: The state. For an observation, use :func:`advance`.
        move: The move, which the side to move makes.

    Raises:
        IllegalMoveError: If the rules forbid the move.
        InvalidValueError: For a draw of :ref:`a card that nobody has seen
            <unknown-cards>`, in a game whose deal is unknown.
    """
    if not isinstance(state, GameState):
        raise not_a_state(state)
    if (reason := objection(state, move)) is not None:
        raise refusal(state, move, reason)
    after = Draft(state)
    _TRANSITIONS[type(move)](state, after, move)
    return after.freeze(GameState)


def advance(state: Position, move: Move, *, card: Card | None = None) -> Observation:
    """Make a move without knowing the deal, and return the observation after it.

    >>> seen = ef.advance(ef.new_game(), ef.Draw(1), card=ef.Card.parse("C4"))
    >>> ef.advance(seen, ef.Place(ef.Square.Z1)).board
    Board.parse('z1=C4')

    Args:
        state: A state or an observation. Where its face-down cards lie plays no part.
        move: The move.
        card: For a draw, the card that it shows: any that the mover has yet to draw.

    Raises:
        IllegalMoveError: If the rules forbid the move.
        InvalidValueError: If ``card`` is missing for a draw, is not among the mover's
            undrawn cards, or is given for any other move.

    .. versionadded:: 1.1.0
    """
    seen = observe(state)
    if (reason := objection(seen, move)) is not None:
        raise refusal(seen, move, reason)
    after = Draft(seen)
    if type(move) is not Draw:
        if card is not None:
            raise InvalidValueError(f"only a draw shows a card, not '{move}'")
        _TRANSITIONS[type(move)](seen, after, move)
    elif card is None:
        raise InvalidValueError(f"'{move}' needs the card that it shows, as card=...")
    else:
        require_undrawn(seen, card)
        _take(after, card, move, seen.pile_sizes(seen.to_move)[move.pile - 1] - 1)
    return after.freeze(Observation)


def ends_turn(before: Position, move: Move) -> bool:
    """Tell whether a move is the last of its turn, as records count turns."""
    kind = type(move)
    return kind is EndTurn or kind is Challenge or (kind is Place and before.in_setup)


def _draw(before: GameState, after: Draft, move: Draw) -> None:
    pile = before._piles[SEAT[before.to_move]][move.pile - 1]
    card = pile[0]
    if card is UNSEEN:
        raise InvalidValueError(
            f"the deal of this game is unknown, so nobody knows which card '{move}' "
            "shows; name the card with with_next_card or advance(state, move, card=...)"
            ", or deal the unseen cards with sample_state(observe(state), rng)"
        )
    _take(after, card, move, pile[1:])


def _take(after: Draft, card: Card, move: Draw, rest_of_pile: object) -> None:
    seat, both = SEAT[after.to_move], after._piles
    piles = list(both[seat])
    piles[move.pile - 1] = rest_of_pile
    after._piles = (both[0], tuple(piles)) if seat else (tuple(piles), both[1])
    after.drawn_card, after.phase, after.may_challenge = card, PLACE, False


def _place(before: Position, after: Draft, move: Place) -> None:
    assert before.drawn_card is not None
    card, square = CARD_CELL[before.drawn_card], SQUARE_CELL[move.square]
    layout = put(before.board._layout, card, square)
    after.board = board_of(layout)
    # Only this square's row and column have changed. Borrow the `recheck` of a push
    # from this square, since it looks at both, whatever the push's direction.
    recheck = ROUTE_OF[before.to_move][_ANY_DIRECTION][move.square].recheck
    after._open_pushes = recheck(before._open_pushes, layout)
    set_phase_after_placing(after)


def set_phase_after_placing(after: Draft) -> None:
    """Set the phase and the mover after the drawn card is placed (rules 6 and 14)."""
    after.drawn_card = None
    if not after.in_setup:
        after.phase = PUSH
        return
    after.phase = START
    if after.to_move is Side.EBBE:
        after.to_move = Side.FLUT
    else:
        after.to_move = _beginner(after.board)
        after.in_setup = False


def _beginner(board: Board) -> Side:
    """Return the side with the lower opening card; Ebbe if they are equal (rule 7)."""
    cards = [
        card for side in Side for square in side.start_squares for card in board[square]
    ]
    return min(cards, key=lambda c: (c.letter, c.number, c.side is Side.FLUT)).side


def _push(before: Position, after: Draft, move: Push) -> None:
    route = ROUTE_OF[before.to_move][move.direction][move.square]
    layout = push(before.board._layout, route)
    after.board = board_of(layout)
    after._open_pushes = route.recheck(before._open_pushes, layout)
    if route.destination is None:
        card = CARD_AT[card_under(before.board._layout, route.origin)]
        take_off(after, card, scores=route.scores)
    set_phase_after_push(after)


def take_off(after: Draft, card: Card, *, scores: bool) -> None:
    """Count a card that has left the board as scored or as lost."""
    if scores:
        after._scored = in_order((*after._scored, card))
    else:
        after._lost = in_order((*after._lost, card))


def set_phase_after_push(after: Draft) -> None:
    """Set the phase after a push (rules 14 and 19)."""
    after.may_challenge = after.owes_correction = False
    if after.phase is START and not after.owes_draw:
        after.phase = PUSH


def _end_turn(before: Position, after: Draft, move: EndTurn) -> None:
    layout, (ebbe, flut) = before.board._layout, before._piles
    after.to_move = OPPONENT[before.to_move]
    after._open_pushes = open_pushes(layout, after.to_move)
    after.phase = OVER if nobody_can_act(layout, any(ebbe) or any(flut)) else START
    after.may_challenge = is_challengeable(before.rules, before.board, before.to_move)


def _challenge(before: Position, after: Draft, move: Challenge) -> None:
    # The offender now moves. Its `end` starts a new turn for the challenger, as rule
    # 20 asks, so the state need not store the interrupted turn.
    after.to_move = OPPONENT[before.to_move]
    after._open_pushes = open_pushes(before.board._layout, after.to_move)
    after.phase = PUSH
    after.may_challenge, after.owes_correction = False, True
    if (paid := fine(before)) is not None:
        after._scored = tuple(card for card in before._scored if card != paid)
        take_off(after, paid, scores=False)


def fine(position: Position) -> Card | None:
    """Return the opponent's lowest scored card, which a challenge takes (rule 20)."""
    return min(position.scored_cards(position.to_move.opponent), default=None)


_TRANSITIONS: dict[type, Callable[[Any, Draft, Any], None]] = {
    Draw: _draw,
    Place: _place,
    Push: _push,
    EndTurn: _end_turn,
    Challenge: _challenge,
}
