"""Saying what is wrong with a phrase of no known form."""

import re

from ebbeflut._core.cards import Card
from ebbeflut._core.errors import NotationError
from ebbeflut._core.moves import Draw, Move
from ebbeflut._records.source import Span


def diagnosis(text: Span, match: re.Match[str], *, may_be_title: bool) -> NotationError:
    """Make the error for an unknown phrase, from what the strict parsers say."""
    error = _first_fault(text, match)
    if may_be_title:
        error.args = (f"{error}; if this line is a title, put a '#' before it",)
    return error


def _first_fault(text: Span, match: re.Match[str]) -> NotationError:
    word = text.part(match, "word")
    try:
        move = word.read(Move.parse)
        if match["shown"] is not None:
            shown = text.part(match, "shown")
            if not isinstance(move, Draw):
                return shown.error(f"only a draw shows a card, not '{move}'")
            shown.read(Card.parse)
    except NotationError as error:
        return error
    return text.part(match, "UNKNOWN").unexpected("one move, and then a space")
