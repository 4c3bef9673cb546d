"""Text that is being read, with the line and column of every piece."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple, TypeVar

from ebbeflut._core.checks import quote, require
from ebbeflut._core.errors import NotationError

T = TypeVar("T")

MAX_INPUT = 1_000_000
"""The most bytes or characters for one game, which takes about 5,000."""
TOO_LARGE = f"the input is over the limit of {MAX_INPUT:,} bytes"


class Span(NamedTuple):
    """A piece of text, and where it stands."""

    text: str
    line: int
    column: int
    wraps: tuple[tuple[int, int, int], ...] = ()
    """For each further line in the piece: its offset in the text, line and column."""

    def error(self, message: str) -> NotationError:
        """Make an error that points here."""
        return NotationError(message, self.line, self.column)

    def unexpected(self, expected: str) -> NotationError:
        """Make an error that quotes this piece."""
        return self.error(f"expected {expected}, not {quote(self.text)}")

    def read(self, parse: Callable[[str], T]) -> T:
        """Parse the piece, and point any error here."""
        try:
            return parse(self.text)
        except NotationError as error:
            raise self.error(str(error)) from None

    def slice(self, start: int, end: int | None = None) -> "Span":
        """Return the part between two offsets."""
        text = self.text[start:end]
        if not self.wraps:
            return Span(text, self.line, self.column + start)
        pieces = ((0, self.line, self.column), *self.wraps)
        offset, line, column = max(piece for piece in pieces if piece[0] <= start)
        wraps = tuple(
            (at - start, next_line, next_column)
            for at, next_line, next_column in self.wraps
            if start < at < start + len(text)
        )
        return Span(text, line, column + start - offset, wraps)

    def part(self, match: re.Match[str], group: int | str = 0) -> "Span":
        """Return what a match in this piece has found."""
        return self.slice(*match.span(group))

    def stripped(self) -> "Span":
        """Return the piece without the space around it."""
        indent = len(self.text) - len(self.text.lstrip())
        return self.slice(indent, len(self.text.rstrip()))

    def find_all(self, pattern: str) -> Iterator["Span"]:
        """Yield each part that matches."""
        return (self.part(match) for match in re.finditer(pattern, self.text))

    def split(self, separator: str, limit: int = -1) -> Iterator["Span"]:
        """Yield the parts between separators, the empty ones too."""
        start = 0
        for text in self.text.split(separator, limit):
            yield self.slice(start, start + len(text))
            start += len(text) + len(separator)


def joined(spans: Sequence[Span], separator: str = " ") -> Span:
    """Make one piece of several, each of which lies within a line."""
    starts = accumulate(len(span.text) + len(separator) for span in spans)
    wraps = zip(starts, spans[1:], strict=False)
    return Span(
        separator.join([span.text for span in spans]),
        spans[0].line,
        spans[0].column,
        tuple([(start, span.line, span.column) for start, span in wraps]),
    )


def lines_of(text: str) -> Iterator[Span]:
    """Yield the lines of a text, whatever ends them, without byte order marks."""
    check_size(len(require("text", text, str)))
    for number, line in enumerate(text.splitlines(), start=1):
        yield Span(line.lstrip("\ufeff"), number, 1)


def check_size(size: int) -> None:
    """Refuse input that is too large to be a game."""
    if size > MAX_INPUT:
        raise NotationError(TOO_LARGE, 1, 1)


def version_problem(found: int, known: int) -> str | None:
    """Say why a format's version cannot be read, if it cannot."""
    if found > known:
        return (
            f"version {quote(found)} is newer than this release can read (up to "
            f"{known}); upgrade ebbeflut"
        )
    return f"there is no version {quote(found)}" if found < 1 else None
