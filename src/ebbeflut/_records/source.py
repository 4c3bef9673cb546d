"""The text that is read: its lines, and the line and column of every piece."""

import codecs
import json
import math
import re
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import chain, count
from typing import IO, Any, NamedTuple, TypeVar

from ebbeflut._core.checks import quote, require
from ebbeflut._core.errors import NotationError
from ebbeflut._records.errors import RecordError

T = TypeVar("T")

MAX_INPUT = 1_000_000
"""The size limit for one game, in bytes or characters. A game takes about 5,000."""
TOO_LARGE = f"the input is over the limit of {MAX_INPUT:,} bytes"
_CHUNK = 2**16
# Matches a NUL, which appears if UTF-16 is read as UTF-8, or one of the surrogates that
# `_decoded` puts in place of invalid bytes.
_BAD_BYTE = re.compile("[\0\udc80-\udcff]")
_AS_UTF_8 = 'as UTF-8, which Excel calls "CSV UTF-8"'
_NOT_UTF_8 = (
    "the byte {:#04x} is not text: this is not UTF-8; save the file " + _AS_UTF_8
)
_WRONG_ENCODING = (
    "this is not {}; open the file in its encoding, or save it " + _AS_UTF_8
)
_NOT_TEXT = (
    "this is not a text file; save notes as plain text, and a spreadsheet as "
    '"CSV UTF-8"'
)


class Span(NamedTuple):
    """A piece of text, and where it stands."""

    text: str
    line: int
    """The number of the line at which the source begins."""
    source: str = ""
    """The text that this piece was cut from, if any. For a whole line, that is the line
    with its line break."""
    offset: int = 0
    heading: str = ""
    """In a table, the name of the piece's column."""

    @property
    def place(self) -> tuple[int, int]:
        """The line and column at which the piece begins."""
        before = self.source[: self.offset]
        return self.line + before.count("\n"), self.offset - before.rfind("\n")

    def error(self, message: str) -> RecordError:
        """Make an error that points here."""
        return RecordError(self.with_heading(message), *self.place)

    def with_heading(self, message: str) -> str:
        """Name the piece's column in a message, if it stands in a table."""
        return f"under {self.heading}: {message}" if self.heading else message

    def unexpected(self, expected: str) -> RecordError:
        """Make an error that quotes this piece."""
        return self.error(f"expected {expected}, not {quote(self.text)}")

    def read(self, parse: Callable[[str], T]) -> T:
        """Parse the piece, and add its line and column to any error."""
        try:
            return parse(self.text)
        except NotationError as error:
            raise self.error(str(error)) from None

    def slice(self, start: int, end: int | None = None) -> "Span":
        """Return the part between two offsets."""
        source = self.source or self.text
        offset = self.offset + start
        return Span(self.text[start:end], self.line, source, offset, self.heading)

    def part(self, match: re.Match[str], group: int | str = 0) -> "Span":
        """Return a group of a match in this piece, as a piece of its own."""
        return self.slice(*match.span(group))

    def find_all(self, pattern: str) -> Iterator["Span"]:
        """Yield each part that matches."""
        return (self.part(match) for match in re.finditer(pattern, self.text))

    def split(self, separator: str, limit: int = -1) -> Iterator["Span"]:
        """Yield the parts between separators, the empty ones too."""
        start = 0
        for text in self.text.split(separator, limit):
            yield self.slice(start, start + len(text))
            start += len(text) + len(separator)


def lines_of(text: str) -> Iterator[Span]:
    """Yield a text's lines, split at any line break and without byte order marks."""
    if len(require("text", text, str)) > MAX_INPUT:
        raise RecordError(TOO_LARGE, 1, 1)
    yield from map(_line, text.splitlines(keepends=True), count(1))


def decoded_lines(file: IO[Any], limit: float = math.inf) -> Iterator[Span]:
    """Yield an open file's lines, which the caller must check with `require_text`."""
    numbers, rest = count(1), ""
    try:
        for chunk in _decoded(file):
            if (limit := limit - len(chunk)) < 0:
                raise RecordError(TOO_LARGE, 1, 1)
            *lines, rest = (rest + chunk).splitlines(keepends=True) or [""]
            yield from map(_line, lines, numbers)
            if len(rest) > MAX_INPUT + 2:
                # The line is too long. Keep only enough of it to have it refused later,
                # and its last two characters, which may be its line break.
                rest = rest[: MAX_INPUT + 1] + rest[-2:]
    except UnicodeDecodeError as error:
        breaks = rest.count("\n") + error.object[: error.start].count(b"\n")
        problem = _WRONG_ENCODING.format(getattr(file, "encoding", error.encoding))
        raise RecordError(problem, next(numbers) + breaks) from None
    yield from map(_line, rest.splitlines(), numbers)


def _decoded(file: IO[Any]) -> Iterable[str]:
    if isinstance(file.read(0), str):
        return iter(partial(file.readline, _CHUNK), "")
    head = file.read(_CHUNK)
    start = head.decode(encoding := json.detect_encoding(head), "replace")
    if "\0" in start[:12] and "\ufffd" in start:
        # An early NUL together with invalid UTF-8 is typical of a binary format.
        raise RecordError(_NOT_TEXT, 1, 1)
    chunks = chain([head], iter(partial(file.read, _CHUNK), b""))
    # Invalid UTF-8 is marked and refused later, so that it spoils only its own game.
    return codecs.iterdecode(chunks, encoding, "surrogateescape")


def _line(text: str, number: int) -> Span:
    source = text.lstrip("\ufeff")
    return Span(source.rstrip(), number, source)


def is_text(line: Span) -> bool:
    """Tell whether all the bytes of a line could be decoded."""
    return not _BAD_BYTE.search(line.text)


def require_text(line: Span) -> None:
    """Refuse a line with a byte that is not text."""
    if match := _BAD_BYTE.search(line.text):
        raise line.part(match).error(_NOT_UTF_8.format(ord(match[0]) & 0xFF))


def check_version(found: int, known: int, error: Callable[[str], Exception]) -> None:
    """Refuse a format's version unless it is from 1 to ``known``."""
    if found < 1:
        raise error(f"there is no version {quote(found)}")
    if found > known:
        raise error(
            f"version {quote(found)} is newer than this release can read (up to "
            f"{known}); upgrade ebbeflut"
        )
