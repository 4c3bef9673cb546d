"""Why a move is illegal, and the error that says so."""

from typing import cast

from ebbeflut._core.actions import next_actions
from ebbeflut._core.base import ValueEnum
from ebbeflut._core.board import Clash, clashes
from ebbeflut._core.checks import one_of
from ebbeflut._core.components import Direction
from ebbeflut._core.errors import EbbeFlutError
from ebbeflut._core.hidden import observe
from ebbeflut._core.moves import AnyMove, Move, Push
from ebbeflut._core.position import Position
from ebbeflut._core.states import Observation


class Reason(ValueEnum):
    """Why a move is illegal; see :attr:`.IllegalMoveError.reason`."""

    GAME_OVER = "game over"
    """The game has ended."""
    PLACE_OWED = "place owed"
    """A card has been drawn, and placing it is the only thing to do."""
    DRAW_OWED = "draw owed"
    """The mover cannot end the turn before it has drawn."""
    DRAW_NOT_DUE = "draw not due"
    """The mover has drawn already, or this turn has no draw."""
    EMPTY_PILE = "empty pile"
    """The pile has no card left."""
    NOTHING_TO_PLACE = "nothing to place"
    """No card has been drawn."""
    NOT_A_START_SQUARE = "not a start square"
    """The square is not one of the mover's three start squares."""
    EMPTY_SQUARE = "empty square"
    """There is no card on the square."""
    OPPONENTS_CARD = "opponent's card"
    """The square holds only the opponent's cards."""
    COVERED_CARD = "covered card"
    """The mover's card on the square lies under one of the opponent's."""
    NO_CLASH = "no clash"
    """The card has no clash that allows a push in this direction."""
    CLASH_LEFT = "clash left"
    """The mover cannot end the turn while its cards clash."""
    NO_OVERSIGHTS = "no oversights"
    """Challenges need ``Rules(oversights=True)``."""
    CHALLENGE_TOO_LATE = "challenge too late"
    """The mover has already moved in this turn, or is making a correction."""
    NOTHING_TO_CHALLENGE = "nothing to challenge"
    """The opponent has left no clash."""


class IllegalMoveError(EbbeFlutError, ValueError):
    """A well-formed move that the rules forbid here.

    The message is for programmers; :func:`explain` words it for players. Neither says
    anything about the face-down cards.

    >>> state = ef.build_state(
    ...     ef.Board.parse("y1=A1 z1=A4"), to_move=ef.Side.EBBE, phase=ef.Phase.PUSH
    ... )
    >>> try:
    ...     ef.apply_move(state, ef.EndTurn())
    ... except ef.IllegalMoveError as error:
    ...     print(error.reason, error.rule, *error.clashes[0].squares)
    clash left 15 y1 z1

    Attributes:
        move (AnyMove): The move that was refused.
        reason (Reason): The cause, for programs to act on.
        rule (int): The number of the :doc:`rule </rules>` that forbids the move.
        clashes (tuple[Clash, ...]): The clashes that keep the mover from ending its
            turn. For any other reason there are none.

    .. versionadded:: 1.2.0
        ``rule`` and ``clashes``.
    """

    def __init__(self, message: str, move: AnyMove, reason: Reason) -> None:
        super().__init__(message)
        self.move = move
        self.reason = reason
        self.rule: int = _RULES_AND_MESSAGES[reason][0]
        self.clashes: tuple[Clash, ...] = ()
        self._position: Observation | None = None


_RULES_AND_MESSAGES = {
    Reason.GAME_OVER: (17, "the game is over"),
    Reason.PLACE_OWED: (14, "{side} must first place {drawn} on {starts}"),
    Reason.DRAW_OWED: (14, "{side} must first draw a card"),
    Reason.DRAW_NOT_DUE: (14, "a turn has one draw at most, and a correction none"),
    Reason.EMPTY_PILE: (14, "that pile is empty"),
    Reason.NOTHING_TO_PLACE: (14, "no card is drawn"),
    Reason.NOT_A_START_SQUARE: (3, "{side} must place {drawn} on {starts}"),
    Reason.EMPTY_SQUARE: (9, "there is no card on {square} to push"),
    Reason.OPPONENTS_CARD: (
        9,
        "{top} on {square} is {opponent}'s, and {side} pushes only its own cards",
    ),
    Reason.COVERED_CARD: (
        4,
        "{side}'s card on {square} is covered by {opponent}'s {top}, "
        "and only a top card moves",
    ),
    Reason.NO_CLASH: (
        9,
        "{top} on {square} has no clash in its {line}, which a push {direction} needs",
    ),
    Reason.CLASH_LEFT: (15, "{side} must push: {clashes}"),
    Reason.NO_OVERSIGHTS: (13, "challenges need Rules(oversights=True)"),
    Reason.CHALLENGE_TOO_LATE: (
        19,
        "a challenge must be the first move of a turn, and a correction has none",
    ),
    Reason.NOTHING_TO_CHALLENGE: (19, "none of {opponent}'s cards clash"),
}


def refusal(position: Position, move: Move, reason: Reason) -> IllegalMoveError:
    """Make the error for an illegal move, using only what the players can see."""
    side = position.to_move
    rule, template = _rule_and_message(position, reason)
    left = clashes(position.board, side) if reason is Reason.CLASH_LEFT else ()
    facts: dict[str, object] = {
        "side": side,
        "opponent": side.opponent,
        "drawn": position.drawn_card,
        "starts": one_of(side.start_squares),
        "clashes": "; ".join(_clash_text(position, clash) for clash in left),
    }
    if isinstance(move, Push):
        facts["square"] = move.square
        facts["direction"] = move.direction
        facts["top"] = position.board.top(move.square)
        facts["line"] = "column" if move.direction is Direction.LEFT else "row"
    message = f"'{move}' is illegal: {template.format_map(facts)} (rule {rule})"
    if reason in (Reason.DRAW_NOT_DUE, Reason.EMPTY_PILE, Reason.NOTHING_TO_PLACE):
        message += f"; {side} must {_what_is_due(position)}"
    error = IllegalMoveError(message, cast("AnyMove", move), reason)
    error.rule, error.clashes, error._position = rule, left, observe(position)
    return error


def _what_is_due(position: Position) -> str:
    """Word the mover's choices, as in "push or draw from pile 2 or 5"."""
    actions = one_of(next_actions(position)).replace("end", "end the turn")
    if not position.owes_draw:
        return actions
    sizes = enumerate(position.pile_sizes(position.to_move), start=1)
    return f"{actions} from pile {one_of(number for number, size in sizes if size)}"


def _rule_and_message(position: Position, reason: Reason) -> tuple[int, str]:
    """Return the reason's usual rule and message, or those that apply here instead."""
    rule, message = _RULES_AND_MESSAGES[reason]
    if rule == 14 and position.in_setup:
        return 6, message
    if reason is Reason.CLASH_LEFT and position.rules.oversights:
        return 18, message
    if reason is Reason.DRAW_NOT_DUE and position.owes_correction:
        return 20, "a correction has no draw"
    if reason is Reason.DRAW_NOT_DUE and not any(position.pile_sizes(position.to_move)):
        return 17, "no card is left to draw"
    return rule, message


def _clash_text(position: Position, clash: Clash) -> str:
    one, other = (f"{position.board.top(s)} on {s}" for s in clash.squares)
    return f"{one} clashes with {other}, so one may go {clash.direction}"
