"""The text in a file, in the encodings that editors save."""

import codecs
import io
import re
from collections.abc import Iterator
from itertools import count

from ebbeflut._core.errors import NotationError
from ebbeflut._records.errors import warn
from ebbeflut._records.source import MAX_INPUT, TOO_LARGE, Span

# UTF-32's little-endian mark begins with UTF-16's, so it is tried first.
_BYTE_ORDER_MARKS = {
    codecs.BOM_UTF8: "UTF-8",
    codecs.BOM_UTF32_LE: "UTF-32-LE",
    codecs.BOM_UTF32_BE: "UTF-32-BE",
    codecs.BOM_UTF16_LE: "UTF-16-LE",
    codecs.BOM_UTF16_BE: "UTF-16-BE",
}
_MIX = "the file mixes UTF-8 with another encoding, so save it again as UTF-8"


def decode(data: bytes) -> str:
    """Return the text of a whole file."""
    return _decode(data, _evident_encoding(data), first_line=1)


def decoded_lines(file: io.BufferedReader) -> Iterator[Span | NotationError]:
    """Yield a file's lines one at a time, or the fault in place of a bad one."""
    encoding = _evident_encoding(file.peek()) or "UTF-8"
    # Bad bytes pass for now, so that they spoil no more than their own line.
    errors = "surrogateescape" if encoding == "UTF-8" else "surrogatepass"
    numbers = count(1)
    with io.TextIOWrapper(file, encoding, errors) as stream:
        try:
            while line := stream.readline(MAX_INPUT + 1):
                if len(line) > MAX_INPUT:
                    yield NotationError(TOO_LARGE, next(numbers), 1)
                    while line and not line.endswith("\n"):
                        line = stream.readline(MAX_INPUT)
                    continue
                for text in line.splitlines():
                    yield _mended(Span(text, next(numbers), 1), encoding, errors)
        except UnicodeDecodeError:
            yield NotationError(f"the rest is not {encoding} text", next(numbers), 1)


def _mended(line: Span, encoding: str, errors: str) -> Span | NotationError:
    if line.text.isascii():
        return line
    # Files of many games are often pasted together, so each line may have its own.
    evident = None if encoding == "UTF-8" else encoding
    try:
        text = _decode(line.text.encode(encoding, errors), evident, line.line)
    except NotationError as error:
        return error
    return Span(text, line.line, 1)


def _evident_encoding(data: bytes) -> str | None:
    for mark, encoding in _BYTE_ORDER_MARKS.items():
        if data.startswith(mark):
            return encoding
    # A record is mostly ASCII, so in UTF-16 every other byte is zero.
    even, odd = data[0::2].count(0), data[1::2].count(0)
    if max(even, odd) > len(data) // 8:
        return "UTF-16-LE" if odd > even else "UTF-16-BE"
    return None


def _decode(data: bytes, evident: str | None, first_line: int) -> str:
    def place(offset: int, encoding: str) -> tuple[int, int]:
        lines = (data[:offset].decode(encoding) + "?").splitlines()
        return first_line + len(lines) - 1, len(lines[-1])

    encoding = evident or _likely_encoding(data)
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        message = f"the byte {data[error.start]:#04x} is not {encoding} text"
        if encoding in ("UTF-8", "Windows-1252") and _first_in_utf_8(data):
            message += f"; {_MIX}"
        raise NotationError(message, *place(error.start, encoding)) from None
    if encoding == "Windows-1252" and (sign := _first_in_utf_8(data)):
        warn(
            f"{sign!r} in UTF-8 is read as {sign.encode().decode(encoding)!r} in "
            f"{encoding}; {_MIX}",
            *place(data.index(sign.encode()), encoding),
        )
    return text


def _likely_encoding(data: bytes) -> str:
    try:
        data.decode()
    except UnicodeDecodeError:
        # An umlaut in UTF-8 shows a damaged UTF-8 file. Say so, rather than garble it.
        if not re.search(b"\xc3[\x80-\xbf]", data):
            return "Windows-1252"
    return "UTF-8"


def _first_in_utf_8(data: bytes) -> str | None:
    """Return the first character beyond ASCII that the bytes have in UTF-8."""
    # Nobody types control codes, and U+0700 to U+07FF is how Windows-1252 has 'ß“'.
    text = data.decode(errors="surrogateescape")
    match = re.search(r"[^\x00-\x9f\u0700-\u07ff\udc80-\udcff]", text)
    return match[0] if match else None
