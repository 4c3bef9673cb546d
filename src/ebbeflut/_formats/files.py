"""Record files, in the encodings that editors save."""

import codecs
import errno
import os
import re
import secrets
import shutil
from pathlib import Path

from ebbeflut._formats.record_reader import parse_record
from ebbeflut._formats.record_writer import format_record
from ebbeflut._formats.source import MAX_INPUT, check_size
from ebbeflut._records.record import Record
from ebbeflut._values.checks import wrong_type
from ebbeflut._values.errors import NotationError

# UTF-32's little-endian mark begins with UTF-16's, so it is tried first.
_BYTE_ORDER_MARKS = {
    codecs.BOM_UTF8: "UTF-8",
    codecs.BOM_UTF32_LE: "UTF-32-LE",
    codecs.BOM_UTF32_BE: "UTF-32-BE",
    codecs.BOM_UTF16_LE: "UTF-16-LE",
    codecs.BOM_UTF16_BE: "UTF-16-BE",
}


def read_record(path: str | os.PathLike[str]) -> Record:
    """Read one game from a file in UTF-8, UTF-16 or Windows-1252.

    Raises:
        RecordTextError: For an illegal move. It has the valid part of the game.
        NotationError: For any other fault, or a file of over 1,000,000 bytes.
        OSError: If the file cannot be read.
    """
    with _path(path).open("rb") as file:
        data = file.read(MAX_INPUT + 1)
    check_size(len(data))
    return parse_record(_decode(data))


def write_record(
    path: str | os.PathLike[str], record: Record, *, with_deal: bool = True
) -> None:
    """Write a game to a file in UTF-8, as :func:`format_record` gives it.

    The file is replaced in one step, so a write that fails leaves the old one whole.

    Raises:
        OSError: If the file cannot be written.
    """
    target = _path(path)
    data = format_record(record, with_deal=with_deal).encode()
    try:
        _replace(Path(os.path.realpath(target)), data)
    except OSError as error:
        # Name the user's file, not the temporary one.
        raise OSError(error.errno, error.strerror or str(error), str(target)) from error


def _replace(target: Path, data: bytes) -> None:
    exists = target.exists()
    if exists and not target.is_file():
        raise OSError(errno.EISDIR if target.is_dir() else errno.EINVAL, "Not a file")
    if exists and not os.access(target, os.W_OK):
        raise OSError(errno.EACCES, "The file is read-only")
    temporary = target.with_name(f".ebbeflut-{secrets.token_hex(8)}.tmp")
    try:
        with temporary.open("xb") as file:
            if exists:
                shutil.copymode(target, temporary)
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        temporary.replace(target)
    finally:
        temporary.unlink(missing_ok=True)


def _path(path: object) -> Path:
    if not isinstance(path, str | os.PathLike):
        raise wrong_type("path", "a str or a Path", path)
    return Path(path)


def _decode(data: bytes) -> str:
    encoding = _encoding(data)
    try:
        return data.decode(encoding)
    except UnicodeDecodeError as error:
        lines = (data[: error.start].decode(encoding) + "?").splitlines()
        message = f"the byte {data[error.start]:#04x} is not {encoding} text"
        raise NotationError(message, len(lines), len(lines[-1])) from None


def _encoding(data: bytes) -> str:
    for mark, encoding in _BYTE_ORDER_MARKS.items():
        if data.startswith(mark):
            return encoding
    # A record is mostly ASCII, so in UTF-16 every other byte is zero.
    even, odd = data[0::2].count(0), data[1::2].count(0)
    if max(even, odd) > len(data) // 8:
        return "UTF-16-LE" if odd > even else "UTF-16-BE"
    try:
        data.decode()
    except UnicodeDecodeError:
        # An umlaut in UTF-8 shows a damaged UTF-8 file. Say so, rather than garble it.
        if not re.search(b"\xc3[\x80-\xbf]", data):
            return "Windows-1252"
    return "UTF-8"
