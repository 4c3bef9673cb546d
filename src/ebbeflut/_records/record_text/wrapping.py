"""Undoing what mail and chat do to lines: margins, and breaks within a header."""

import re
from collections.abc import Iterable, Iterator

from ebbeflut._core.errors import NotationError
from ebbeflut._records.record_text.tags import is_unfinished_tag
from ebbeflut._records.source import Span, joined

_MARGIN = re.compile(r"(?:[\s>\ufeff]|[-*+•◦·\u2013\u2014](?=\s|$))*+")
_MAY_BE_BROKEN = re.compile(r"\[|ebbeflut|rules|result|deal|start", re.IGNORECASE)
_MOST_PIECES = 100

_CARDS = r"(?:[\s,/]*+\w\w\b)"  # Also mistyped ones, so that the error can name them.
# The first part of a header that is not whole, and a line that can go on with it.
_BREAKS = [
    (re.compile(first, re.IGNORECASE), re.compile(second, re.IGNORECASE))
    for first, second in {
        "ebbeflut": r"record\b.*",
        r"ebbeflut\s++record[\s:]*+": r"[0-9]++\s*+(?:#.*)?",
        r"rules\s*+:": r"\w++\s*+(?:#.*)?",
        r"result\s*+:(?:\s*+ebbe[\s,0-9]*+(?:flut)?)?": r"(?:ebbe|flut|[0-9])[^.:=]*+",
        "deal": r"(?:ebbe|flut)\s*+:.*",
        rf"deal\s++\w++\s*+:{_CARDS}{{0,24}}[\s,/]*+": rf"{_CARDS}++[\s,/]*+(?:#.*)?|/",
        r"start\s*+:": r"ef[0-9].*",
        r"start\s*+:\s*+ef[0-9](?!(?=.*ebbe=).*flut=)[^#]*+": r"[a-z][^:]*+",
    }.items()
]


def unwrapped(lines: Iterable[Span | NotationError]) -> Iterator[Span | NotationError]:
    """Yield the lines without quote marks and bullets, and each header in one piece.

    Moves need no mending, since they are read across the ends of lines.
    """
    pieces: list[Span] = []
    for raw in lines:
        line = _without_margin(raw) if isinstance(raw, Span) else raw
        if pieces:
            if isinstance(line, Span) and _goes_on(pieces, line.text):
                pieces.append(line)
                continue
            yield joined(pieces)
            pieces = []
        if isinstance(line, Span) and _MAY_BE_BROKEN.match(line.text):
            pieces = [line]
        else:
            yield line
    if pieces:
        yield joined(pieces)


def _without_margin(line: Span) -> Span:
    margin = _MARGIN.match(line.text)
    assert margin is not None
    start, end = margin.end(), len(line.text.rstrip())
    return line if end - start == len(line.text) else line.slice(start, end)


def _goes_on(pieces: list[Span], line: str) -> bool:
    if not line or len(pieces) >= _MOST_PIECES:
        return False
    text = " ".join(piece.text for piece in pieces)
    if text.startswith("["):
        return is_unfinished_tag(text) and not line.startswith(("[", "ebbeflut record"))
    return any(
        first.fullmatch(text) and second.fullmatch(line) for first, second in _BREAKS
    )
