"""The words in pictures of a position."""

from ebbeflut._rules.outcomes import outcome
from ebbeflut._values.board import Board
from ebbeflut._values.cards import names
from ebbeflut._values.clashes import clashes
from ebbeflut._values.observation import Observation
from ebbeflut._values.squares import Square
from ebbeflut._wording.phrases import say


def status(table: Observation, language: str) -> str:
    """Say in a few words what comes next."""
    if result := outcome(table):
        fewer, more = sorted((result.ebbe, result.flut))
        key = "status.win" if result.winner else "status.tie"
        return say(language, key, side=result.winner, more=more, fewer=fewer)
    task = say(language, f"status.{_task(table)}", card=table.drawn_card)
    if table.may_challenge:
        task = say(language, "status.challenge_or", task=task)
    text = say(language, "status.task", side=table.to_move, task=task)
    return say(language, "status.setup", status=text) if table.in_setup else text


def _task(table: Observation) -> str:
    if table.drawn_card is not None:
        return "place"
    if table.owes_draw:
        return "draw"
    if table.owes_correction:
        return "correct"
    return "push" if clashes(table.board, table.to_move) else "end"


def stack_in_words(board: Board, square: Square, language: str) -> str:
    """Name the cards of a stack of two or more, from the top down."""
    top, *covered = reversed(board[square])
    return say(
        language, "picture.stack", square=square, top=top, covered=names(covered, ", ")
    )


def tops_in_words(board: Board, language: str) -> str:
    """Name the top cards, for those who cannot see the picture."""
    tops = [
        say(language, "picture.top", side=card.side, card=card, square=square)
        for square in Square
        if (card := board.top(square))
    ]
    cards = ", ".join(tops) or say(language, "picture.none")
    return say(language, "picture.tops", cards=cards)
