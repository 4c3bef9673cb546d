"""Text that is being read, with the line and column of every piece."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple, TypeVar

from ebbeflut._values.checks import quote, require
from ebbeflut._values.errors import NotationError

T = TypeVar("T")

MAX_INPUT = 1_000_000
"""The most bytes in a file, or characters in a text. A game takes about 5,000."""


class Span(NamedTuple):
    """A piece of one line."""

    text: str
    line: int
    column: int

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

    def part(self, match: re.Match[str], group: int | str = 0) -> "Span":
        """Return what a match in this piece has found."""
        return Span(match[group], self.line, self.column + match.start(group))

    def stripped(self) -> "Span":
        """Return the piece without the space around it."""
        indent = len(self.text) - len(self.text.lstrip())
        return Span(self.text.strip(), self.line, self.column + indent)

    def find_all(self, pattern: str) -> Iterator["Span"]:
        """Yield each part that matches."""
        return (self.part(match) for match in re.finditer(pattern, self.text))

    def split(self, separator: str, limit: int = -1) -> Iterator["Span"]:
        """Yield the parts between separators, the empty ones too."""
        column = self.column
        for text in self.text.split(separator, limit):
            yield Span(text, self.line, column)
            column += len(text) + len(separator)


def lines_of(text: str) -> Iterator[Span]:
    """Yield the lines of a text, whatever ends them, without byte order marks."""
    check_size(len(require("text", text, str)))
    for number, line in enumerate(text.splitlines(), start=1):
        yield Span(line.lstrip("\ufeff"), number, 1)


def check_size(size: int) -> None:
    """Refuse input that is too large to be a game."""
    if size > MAX_INPUT:
        raise NotationError(f"the input is over the limit of {MAX_INPUT:,} bytes", 1, 1)


def version_problem(found: int, known: int) -> str | None:
    """Say why a format's version cannot be read, if it cannot."""
    if found > known:
        return (
            f"version {quote(found)} is newer than this release can read (up to "
            f"{known}); upgrade ebbeflut"
        )
    return f"there is no version {quote(found)}" if found < 1 else None
