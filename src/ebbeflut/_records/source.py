"""The text that is read: its lines, and the line and column of every piece."""

import codecs
import re
from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import accumulate, chain
from typing import IO, Any, NamedTuple, TypeVar

from ebbeflut._core.checks import quote, require
from ebbeflut._core.errors import NotationError
from ebbeflut._records.errors import RecordError

T = TypeVar("T")

MAX_INPUT = 1_000_000
"""The most bytes or characters for one game, which takes about 5,000."""
TOO_LARGE = f"the input is over the limit of {MAX_INPUT:,} bytes"
_CHUNK = 2**16
# UTF-32's little-endian byte order mark begins with UTF-16's, so it is tried first.
_WIDE = ("UTF-32-LE", "UTF-32-BE", "UTF-16-LE", "UTF-16-BE")


class Span(NamedTuple):
    """A piece of text, and where it stands."""

    text: str
    line: int
    column: int
    wraps: tuple[tuple[int, int, int], ...] = ()
    """For each further line in the piece: its offset in the text, line and column."""

    def error(self, message: str) -> RecordError:
        """Make an error that points here."""
        return RecordError(message, self.line, self.column)

    def unexpected(self, expected: str) -> RecordError:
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
        first = bisect_left(self.wraps, (start + 1,))
        last = bisect_left(self.wraps, (start + len(text),))
        above = self.wraps[first - 1] if first else (0, self.line, self.column)
        offset, line, column = above
        wraps = tuple((at - start, y, x) for at, y, x in self.wraps[first:last])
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
    if len(require("text", text, str)) > MAX_INPUT:
        raise RecordError(TOO_LARGE, 1, 1)
    yield from _numbered(text.splitlines())


def decoded_lines(file: IO[Any], limit: int | None = None) -> Iterator[Span]:
    """Yield the lines of an open file. See :func:`bad_byte` for undecodable ones."""
    head = next(chunks := _chunks(file, limit), "")
    chunks = chain([head], chunks)
    lines = _lines(chunks) if isinstance(head, str) else _decode(head, chunks)
    yield from _numbered(lines)


def _numbered(lines: Iterable[str]) -> Iterator[Span]:
    return (Span(line.lstrip("\ufeff"), n, 1) for n, line in enumerate(lines, start=1))


def bad_byte(line: Span) -> RecordError | None:
    """Return an error for a byte that decoding has left as a lone surrogate."""
    if line.text.isascii() or not (match := re.search("[\udc00-\udcff]", line.text)):
        return None
    byte = f"{ord(match[0]) & 0xFF:#04x}"
    return line.part(match).error(f"the byte {byte} is not text in the file's encoding")


def _chunks(file: IO[Any], limit: int | None) -> Iterator[Any]:
    size = 0
    while chunk := file.read(_CHUNK):
        if limit and (size := size + len(chunk)) > limit:
            raise RecordError(TOO_LARGE, 1, 1)
        yield chunk


def _decode(head: bytes, chunks: Iterable[bytes]) -> Iterator[str]:
    """Decode UTF-16 or UTF-32 if the head shows it, else UTF-8 or Windows-1252."""
    wide = _wide_encoding(head)
    is_utf_8 = "\ufffd" not in head.decode(errors="replace")[:-1]
    if not is_utf_8 and "\0" in head.decode(wide or "UTF-8", "replace"):
        raise RecordError("this is not a text file", 1, 1)
    if wide:
        return _lines(_decode_wide(chunks, wide))
    lines = _lines(codecs.iterdecode(chunks, "UTF-8", "surrogateescape"))
    # In Windows-1252, 'ß' and a punctuation mark look like UTF-8 for U+0700 to U+07FF.
    signs = "[\udc80-\udcff]" if is_utf_8 else "[\udc80-\udcff\u0700-\u07ff]"
    # Each line is judged alone, since files of many games are often pasted together.
    return (_as_legacy(line) if re.search(signs, line) else line for line in lines)


def _wide_encoding(head: bytes) -> str | None:
    for name in _WIDE:
        if head.startswith("\ufeff".encode(name)):
            return name
    even, odd = head[0::2].count(0), head[1::2].count(0)
    if max(even, odd) > len(head) // 8:  # ASCII letters in UTF-16.
        return "UTF-16-LE" if odd > even else "UTF-16-BE"
    return None


def _as_legacy(line: str) -> str:
    """Decode a line again as Windows-1252, unless it has accented letters in UTF-8."""
    if re.search("[À-ÿ]", line):
        return line
    data = line.encode(errors="surrogateescape")
    return data.decode("Windows-1252", "surrogateescape")


def _decode_wide(chunks: Iterable[bytes], encoding: str) -> Iterator[str]:
    try:
        yield from codecs.iterdecode(chunks, encoding, "surrogatepass")
    except UnicodeDecodeError as error:
        yield chr(0xDC00 + error.object[error.start])


def _lines(chunks: Iterable[str]) -> Iterator[str]:
    """Split text into lines. Of an endless line, only enough is kept to refuse it."""
    rest = ""
    for chunk in chunks:
        *lines, rest = (rest + chunk).splitlines(keepends=True) or [""]
        yield from (line.splitlines()[0] for line in lines)
        if len(rest) > MAX_INPUT + 2:
            rest = rest[: MAX_INPUT + 1] + rest[-2:]
    yield from rest.splitlines()


def version_problem(found: int, known: int) -> str | None:
    """Say why a format's version cannot be read, if it cannot."""
    if found > known:
        return (
            f"version {quote(found)} is newer than this release can read (up to "
            f"{known}); upgrade ebbeflut"
        )
    return f"there is no version {quote(found)}" if found < 1 else None
