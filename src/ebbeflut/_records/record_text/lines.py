"""Sorting the lines of a text by what they hold."""

import enum
import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ebbeflut._core.errors import NotationError
from ebbeflut._records.record_text.prose import has_a_sure_sign, may_be_moves
from ebbeflut._records.record_text.words import SIDE
from ebbeflut._records.record_text.wrapping import unwrapped
from ebbeflut._records.source import Span


class Kind(enum.Enum):
    """What a line holds."""

    TAG = '[Ebbe "Anna"]'
    NAME = "Ebbe: Anna"
    FIELD = "rules: default"
    MOVES = "1. Ebbe draw:1=B3 place:z1"
    PROSE = "Friday's game"
    COMMENT = "# A comment, and nothing else."


class Line(NamedTuple):
    """A line that is not blank, without what surrounds its content."""

    kind: Kind
    content: Span
    comment: Span | None
    follows_gap: bool


FIELD = re.compile(
    rf"""(?P<key> ebbeflut \s++ record \b
                | (?: rules | result | deal \s++ {SIDE} ) (?= \s*+ : )
                | start (?= \s*+ : [\s,]*+ ef[0-9] ) )
         \s*+ :? [\s,]*+ (?P<value> .* )""",
    re.VERBOSE | re.IGNORECASE,
)
NAME = re.compile(
    rf"""(?P<name> {SIDE} (?= \s*+ [:;\t] ) | [^\W\d] [\w-]*+ (?= : [\s;,] ) )
         \s*+ [:;\t] [\s;,]*+ (?P<value> .++ )""",
    re.VERBOSE | re.IGNORECASE,
)
# Most lines are like this, and need no closer look.
_TIDY_TURN = re.compile(r"[0-9]++\. (?:Ebbe|Flut) [\w:= ]++")
# Code fences, ruled lines, and a spreadsheet's note of its separator.
_DECORATION = re.compile(r"(?:```|~~~)[`~]*+\s*+[a-z]*+|[-=_*|:+,;\s]++|sep=.")
_HEADINGS = re.compile(
    r"""["|\s]*+ (?: turn | zug | move | n[or]\.? | number | side | seite | player )
        "? \ * [,;|\t] [^,;|\t]*+ [,;|\t]""",
    re.VERBOSE | re.IGNORECASE,
)
_EMPTY_CELLS = re.compile(r"(?<![,;])[,;]{2,}+$")
# Each becomes a space, so that the columns stay as they are.
_CELL_BORDERS = re.compile('[;|"“”„`*]')


def tidy_lines(lines: Iterable[Span | NotationError]) -> Iterator[Line | NotationError]:
    """Yield the lines that hold something. A fault in place of a line is passed on."""
    follows_gap = False
    for span in unwrapped(lines):
        line = _sorted(span, follows_gap) if isinstance(span, Span) else span
        follows_gap = line is None
        if line is not None:
            yield line


def _sorted(line: Span, follows_gap: bool) -> Line | None:
    if _TIDY_TURN.fullmatch(line.text):
        return Line(Kind.MOVES, line, None, follows_gap)
    if line.text.startswith(("[", '"[')):
        return Line(Kind.TAG, line, None, follows_gap)
    content, comment = _split_off_comment(line)
    cells = _CELL_BORDERS.sub(" ", content.text)
    words = cells.replace(",", " ")
    if not words.strip() or (comment is None and _says_nothing(line.text)):
        return comment and Line(Kind.COMMENT, line, comment, follows_gap)
    if FIELD.match(words.lstrip()):
        field = content._replace(text=cells.rstrip(", \t"))
        field = field.slice(len(words) - len(words.lstrip())).stripped()
        return Line(Kind.FIELD, field, comment, follows_gap)
    if may_be_moves(words.strip()):
        # A comma parts phrases if a space follows, and otherwise only cells.
        text = cells.replace(", ", "/ ").replace(",", " ")
        moves = Span(text, content.line, content.column)
        return Line(Kind.MOVES, moves, comment, follows_gap)
    if NAME.match(content.text):
        return Line(Kind.NAME, content, comment, follows_gap)
    prose = line._replace(text=_EMPTY_CELLS.sub("", line.text))
    return Line(Kind.PROSE, prose, None, follows_gap)


def _says_nothing(line: str) -> bool:
    if _HEADINGS.match(line):
        return not has_a_sure_sign(line)
    return bool(_DECORATION.fullmatch(line))


def _split_off_comment(line: Span) -> tuple[Span, Span | None]:
    if "#" not in line.text:
        return line, None
    content, comment = line.split("#", 1)
    if content.text.count('"') % 2:  # The comment is in a spreadsheet's quoted cell.
        text = comment.text.rstrip(",;\t").removesuffix('"').replace('""', '"')
        comment = comment._replace(text=text)
    return content, comment
