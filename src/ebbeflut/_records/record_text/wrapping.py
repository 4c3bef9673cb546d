"""Undoing what a mail program does to a line: a margin, and breaks within a header."""

import re

from ebbeflut._records.record_text.lines import HEADER
from ebbeflut._records.record_text.lookahead import MOST_LINES, Lookahead
from ebbeflut._records.record_text.phrases import SIDE, pattern
from ebbeflut._records.record_text.tags import UNFINISHED_TAG
from ebbeflut._records.source import Span

# Matches the '> ' of a quoted mail, or a list's bullet.
_MARGIN = re.compile(r"^(?:[\s>\ufeff]|[-*+•◦·\u2013\u2014](?=\s|$))++")

# Matches 'ebbeflut record' or 'rules:', without the value.
_KEY_ALONE = r"ebbeflut (?: \s++ record )? | (?: rules | start ) \ ?:"
# Matches 'deal Ebbe: B3 D5', with fewer than 25 cards.
_PART_OF_DEAL = rf"""
    deal (?: \s++ {SIDE} \s*+ : (?: [\s,/]*+ \w\w \b ){{0,24}} [\s,/]*+ )?"""
# Matches 'start: ef1 ebbe start', without the piles of both sides.
_PART_OF_START = r"start \ ?: \s*+ ef[0-9] (?! (?= [^#]* ebbe= ) [^#]* flut= ) [^#]*+"
# Matches 'result: Ebbe 4,' or 'result: after 10 moves, Flut'.
_PART_OF_RESULT = rf"""
    (?: result | ergebnis ) \ ?: (?! (?: [^#]*? {SIDE} \s++ [0-9] ){{2}} )
    (?: [\s,] | {SIDE} | [0-9] | after | moves?
      | lost | on | has | gibt | gab | hat )*+"""
_UNFINISHED = pattern(
    rf"""\s*+ (?: {UNFINISHED_TAG} | {_KEY_ALONE} | {_PART_OF_DEAL} | {_PART_OF_START}
                | {_PART_OF_RESULT} )"""
)
# Matches a line that cannot continue the one above: a blank line, a tag, a comment, a
# header, or a turn that begins like '1. Ebbe'.
_FRESH_START = pattern(
    rf"\s*+ (?: $ | [\[#] | ebbeflut\ record | (?:deal|rules) .*: | \d++\.\ {SIDE} )"
)


def unwrapped(line: Span, below: Lookahead[Span]) -> Span:
    """Turn a line's margin into spaces, and join an unfinished header with its rest."""
    text = _without_margin(line.text)
    for _ in range(MOST_LINES):
        if not _UNFINISHED.fullmatch(text) or (next_line := below.peek()) is None:
            break
        rest = _without_margin(next_line.text)
        both = f"{text}\n{rest}"
        if _FRESH_START.match(rest) or not ("[" in text or HEADER.match(both)):
            break
        text = both
        below.skip(1)
    return Span(text, line.line)


def _without_margin(text: str) -> str:
    return _MARGIN.sub(lambda margin: " " * len(margin[0]), text)
