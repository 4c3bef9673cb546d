"""The lines of a file, in the encodings that editors save."""

import codecs
import math
import re
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import IO, Any

from ebbeflut._core.errors import NotationError
from ebbeflut._records.source import MAX_INPUT, TOO_LARGE, Span

_CHUNK = 2**16
# UTF-32's little-endian mark begins with UTF-16's, so it is tried first.
_MARKED = ("UTF-32-LE", "UTF-32-BE", "UTF-16-LE", "UTF-16-BE")
_BAD_BYTE = re.compile("[\udc00-\udcff]")  # As `surrogateescape` leaves it.


def decoded_lines(
    file: IO[Any], limit: float = math.inf
) -> Iterator[Span | NotationError]:
    """Yield a file's lines one at a time, or an error in place of a bad one."""
    head = next(chunks := _chunks(file, limit), "")
    chunks = chain([head], chunks)
    lines = _lines(chunks) if isinstance(head, str) else _decode(head, chunks)
    try:
        for number, line in enumerate(lines, start=1):
            if bad := _BAD_BYTE.search(line):
                byte = ord(bad[0]) & 0xFF
                message = f"the byte {byte:#04x} is not text in the file's encoding"
                yield NotationError(message, number, bad.start() + 1)
            else:
                yield Span(line, number, 1)
    except NotationError as error:
        yield error


def _chunks(file: IO[Any], limit: float) -> Iterator[Any]:
    while chunk := file.read(_CHUNK):
        if (limit := limit - len(chunk)) < 0:
            raise NotationError(TOO_LARGE, 1, 1)
        yield chunk


def _decode(head: bytes, chunks: Iterable[bytes]) -> Iterator[str]:
    """Decode UTF-16 or UTF-32 if the head shows it, else UTF-8 or Windows-1252."""
    even, odd = head[0::2].count(0), head[1::2].count(0)
    wide = next(
        (name for name in _MARKED if head.startswith("\ufeff".encode(name))), ""
    )
    if not wide and max(even, odd) > len(head) // 8:  # ASCII letters in UTF-16.
        wide = "UTF-16-LE" if odd > even else "UTF-16-BE"
    is_utf_8 = "\ufffd" not in head.decode(errors="replace")[:-1]
    if not is_utf_8 and "\0" in head.decode(wide or "UTF-8", "replace"):
        raise NotationError("this is not a text file", 1, 1)
    if wide:
        yield from _lines(_decode_wide(chunks, wide))
        return
    # Each line is judged alone, since files of many games are often pasted together.
    # In Windows-1252, 'ß' and a punctuation mark look like UTF-8 for U+0700 to U+07FF.
    legacy = "[\udc80-\udcff]" if is_utf_8 else "[\udc80-\udcff\u0700-\u07ff]"
    for line in _lines(codecs.iterdecode(chunks, "UTF-8", "surrogateescape")):
        if re.search(legacy, line) and not re.search("[À-ÿ]", line):
            data = line.encode(errors="surrogateescape")
            yield data.decode("Windows-1252", "surrogateescape")
        else:
            yield line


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
