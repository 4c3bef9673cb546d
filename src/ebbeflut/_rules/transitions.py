"""What each move does to a state."""

from collections.abc import Callable
from typing import Any, Final

from ebbeflut._rules.draft import Draft
from ebbeflut._rules.legality import objection, owes_draw
from ebbeflut._rules.paths import PATH_OF
from ebbeflut._rules.refusals import refusal
from ebbeflut._values.board import Board, board_of
from ebbeflut._values.cards import Card, in_order
from ebbeflut._values.clashes import has_clash
from ebbeflut._values.defects import nobody_can_act
from ebbeflut._values.layout import CARD_AT, CARD_CELL, SQUARE_CELL, put, shift
from ebbeflut._values.moves import Challenge, Draw, EndTurn, Move, Place, Push
from ebbeflut._values.position import OVER, PLACE, PUSH, START, Position
from ebbeflut._values.sides import OPPONENT, SEAT, Side, with_seat
from ebbeflut._values.state import GameState, not_a_state

MAX_GAME_LENGTH: Final = 1246
"""No game has more moves than this, under either rule setting."""


def apply_move(state: GameState, move: Move) -> GameState:
    """Return the state after a move. The given state stays as it is.

    >>> state = ef.apply_move(ef.new_game(seed=7), ef.Draw(1))
    >>> print(state.phase, state.drawn_card)
    place B3
    >>> ef.apply_move(state, ef.Place(ef.Square.X3))
    Traceback (most recent call last):
    ebbeflut.IllegalMoveError: 'place:x3' is illegal: Ebbe must place B3 on y1, z1 or
    z2 (rule 3)

    Raises:
        IllegalMoveError: If the rules forbid the move.
    """
    if not isinstance(state, GameState):
        raise not_a_state(state)
    if (reason := objection(state, move)) is not None:
        raise refusal(state, move, reason)
    after = Draft(state)
    _TRANSITIONS[type(move)](state, after, move)
    return after.freeze(GameState)


def ends_turn(before: Position, move: Move) -> bool:
    """Tell whether a move closes a turn, a side's set-up, or the check."""
    sets_up = before.in_setup and isinstance(move, Place)
    return sets_up or isinstance(move, EndTurn | Challenge)


def _draw(before: GameState, after: Draft, move: Draw) -> None:
    seat = SEAT[before.to_move]
    piles = list(before._piles[seat])
    pile = piles[move.pile - 1]
    after.drawn_card, piles[move.pile - 1] = pile[0], pile[1:]
    after._piles = with_seat(before._piles, seat, tuple(piles))
    after.phase = PLACE
    after.may_challenge = False


def _place(before: GameState, after: Draft, move: Place) -> None:
    assert before.drawn_card is not None
    card, square = CARD_CELL[before.drawn_card], SQUARE_CELL[move.square]
    after.board = board_of(put(before.board._layout, card, square))
    note_placing(after)


def note_placing(after: Draft) -> None:
    """Move the turn on, now that the drawn card lies on the board."""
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


def _push(before: GameState, after: Draft, move: Push) -> None:
    layout = before.board._layout
    path = PATH_OF[before.to_move][move.direction][move.square]
    after.board = board_of(shift(layout, path.origin, path.destination))
    if path.destination is None:
        take_off(after, CARD_AT[layout[path.origin]], scores=path.scores)
    note_push(before, after)


def take_off(after: Draft, card: Card, *, scores: bool) -> None:
    """Count a card that has left the board as scored or as lost."""
    if scores:
        after._scored = in_order((*after._scored, card))
    else:
        after._lost = in_order((*after._lost, card))


def note_push(before: Position, after: Draft) -> None:
    """Move the turn on, now that the mover has pushed."""
    after.may_challenge = after.owes_correction = False
    if not owes_draw(before):
        after.phase = PUSH


def _end_turn(before: GameState, after: Draft, move: EndTurn) -> None:
    mover = before.to_move
    after.to_move = OPPONENT[mover]
    after.phase = OVER if nobody_can_act(before) else START
    if before.rules.oversights:
        after.may_challenge = has_clash(before.board._layout, mover)


def _challenge(before: GameState, after: Draft, move: Challenge) -> None:
    # The correction's own `end` hands the challenger a fresh turn, as rule 20 asks,
    # so there is nothing to remember.
    after.to_move = before.to_move.opponent
    after.phase = PUSH
    after.may_challenge, after.owes_correction = False, True
    if (paid := fine(before)) is not None:
        after._scored = tuple(card for card in before._scored if card != paid)
        take_off(after, paid, scores=False)


def fine(position: Position) -> Card | None:
    """Return the card that a challenge costs the opponent: its lowest (rule 20)."""
    return min(position.scored_cards(position.to_move.opponent), default=None)


_TRANSITIONS: dict[type, Callable[[GameState, Draft, Any], None]] = {
    Draw: _draw,
    Place: _place,
    Push: _push,
    EndTurn: _end_turn,
    Challenge: _challenge,
}
