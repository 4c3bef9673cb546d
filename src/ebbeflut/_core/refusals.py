"""The words in which an illegal move is refused."""

from typing import cast

from ebbeflut._core.board import clashes
from ebbeflut._core.errors import IllegalMoveError, Reason
from ebbeflut._core.legality import legal_moves
from ebbeflut._core.moves import AnyMove, EndTurn, Move, Push
from ebbeflut._core.position import Position
from ebbeflut._core.squares import Direction

_WORDING = {
    Reason.GAME_OVER: "the game is over (rule 17)",
    Reason.PLACE_OWED: "{side} must first place {drawn} on {starts} (rule {draw_rule})",
    Reason.DRAW_OWED: "{side} must first draw a card (rule {draw_rule})",
    Reason.DRAW_NOT_DUE: "{no_draw}; {side} must {duty}",
    Reason.EMPTY_PILE: "that pile is empty (rule 14); {side} must {duty}",
    Reason.NOTHING_TO_PLACE: "no card is drawn (rule {draw_rule}); {side} must {duty}",
    Reason.NOT_A_START_SQUARE: "{side} must place {drawn} on {starts} (rule 3)",
    Reason.EMPTY_SQUARE: "there is no card on {square} to push (rule 9)",
    Reason.OPPONENTS_CARD: (
        "{top} on {square} is {other}'s, and {side} pushes only its own cards (rule 9)"
    ),
    Reason.COVERED_CARD: (
        "{side}'s card on {square} is covered by {other}'s {top}, "
        "and only a top card moves (rule 4)"
    ),
    Reason.NO_CLASH: (
        "{top} on {square} has no clash in its {line}, "
        "which a push {direction} needs (rule 9)"
    ),
    Reason.CLASH_LEFT: "{side} must {duty}: {clash}",
    Reason.NO_OVERSIGHTS: "challenges need Rules(oversights=True) (rule 13)",
    Reason.CHALLENGE_TOO_LATE: (
        "a challenge must be the first move of a turn, "
        "and a correction has none (rule 19)"
    ),
    Reason.NOTHING_TO_CHALLENGE: "none of {other}'s cards clash (rule 19)",
}


def refusal(position: Position, move: Move, reason: Reason) -> IllegalMoveError:
    """Make the error for an illegal move, from nothing but what lies open."""
    side = position.to_move
    facts: dict[str, object] = {
        "side": side,
        "other": side.opponent,
        "drawn": position.drawn_card,
        "starts": _one_of([str(square) for square in side.start_squares]),
        "draw_rule": 6 if position.in_setup else 14,
        "no_draw": _why_no_draw(position),
        "duty": _duty(position),
        "clash": _first_clash(position),
    }
    if isinstance(move, Push):
        facts |= {
            "square": move.square,
            "top": position.board.top(move.square),
            "direction": move.direction,
            "line": "column" if move.direction is Direction.LEFT else "row",
        }
    explanation = _WORDING[reason].format_map(facts)
    return IllegalMoveError(
        f"'{move}' is illegal: {explanation}", cast("AnyMove", move), reason
    )


def _why_no_draw(position: Position) -> str:
    if position.owes_correction:
        return "a correction has no draw (rule 20)"
    if not any(position.pile_sizes(position.to_move)):
        return "no card is left to draw (rule 17)"
    return "a turn has one draw at most, and a correction none (rule 14)"


def _duty(position: Position) -> str:
    """Say what the mover has to do next, when it holds no card."""
    if position.owes_draw:
        sizes = enumerate(position.pile_sizes(position.to_move), start=1)
        return f"draw from pile {_one_of([str(n) for n, size in sizes if size])}"
    kinds = {type(move) for move in legal_moves(position)}
    choices = {Push: "push", EndTurn: "end the turn"}
    return " or ".join(text for kind, text in choices.items() if kind in kinds)


def _first_clash(position: Position) -> str | None:
    for clash in clashes(position.board, position.to_move):
        one, other = (f"{position.board.top(s)} on {s}" for s in clash.squares)
        rule = 18 if position.rules.oversights else 15
        return (
            f"{one} clashes with {other}, so one may go {clash.direction} (rule {rule})"
        )
    return None


def _one_of(choices: list[str]) -> str:
    *others, last = choices
    return f"{', '.join(others)} or {last}" if others else last
