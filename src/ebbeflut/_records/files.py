"""Reading and writing files of one game, or of many."""

import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path
from typing import IO, Any, SupportsIndex, TypeAlias

from ebbeflut._core.checks import require, require_int, wrong_type
from ebbeflut._core.errors import InvalidValueError
from ebbeflut._records.errors import RecordError
from ebbeflut._records.record import Record
from ebbeflut._records.record_text.games import GameText, games_in
from ebbeflut._records.record_text.reader import read_game
from ebbeflut._records.record_text.writer import format_record
from ebbeflut._records.replacing import replacing
from ebbeflut._records.source import MAX_INPUT, decoded_lines

File: TypeAlias = str | os.PathLike[str] | IO[str] | IO[bytes]


def read_record(path: File, *, game: SupportsIndex | None = None) -> Record:
    """Read one game from a file.

    >>> import io
    >>> ef.read_record(io.StringIO("Ebbe C4 z1")).final_state.board
    Board.parse('z1=C4')

    Args:
        path: The file's path, or an open file, which is left open. Bytes must be
            UTF-8, UTF-16 or UTF-32; for another encoding, open the file as text.
        game: Which game to take from a file of many, from 1. The others are not
            checked. By default the file must hold only one.

    Raises:
        RecordTextError: For an illegal move.
        RecordError: For any other fault, or a game of over 1,000,000 bytes.
        InvalidValueError: If the file has fewer games than ``game``.
        OSError: If the file cannot be read.

    Warns:
        RecordWarning: For text that may not mean what its writer intended.

    .. versionchanged:: 1.2.0
       ``path`` may be an open file.
    .. versionchanged:: 2.0.0
       Bytes that are not Unicode are refused.
    .. versionchanged:: 3.0.0
       The size limit applies to the text that is read, whatever size the game would
       have if it were written again.
    """
    wanted = None if game is None else require_int("game", game, 1)
    with _opened(_checked(path, "read")) as file:
        if wanted is None:
            games = games_in(decoded_lines(file, MAX_INPUT))
            return read_game(next(games, GameText()))
        number = 0
        for number, text in enumerate(games_in(decoded_lines(file)), start=1):
            if number == wanted:
                return read_game(text, number)
    raise InvalidValueError(f"there is no game {wanted}, since the file has {number}")


def read_records(
    path: File, *, on_error: Callable[[RecordError], object] | None = None
) -> Iterator[Record]:
    r"""Yield the games of a :ref:`file of many <many-games>`, one at a time.

    The file is opened when the first game is asked for, and only one game is in
    memory. The size limit applies to each game.

    >>> import io
    >>> file = io.StringIO("Game 1\nC4 z1\n\nGame 2\nA1 y1")
    >>> [record.final_state.board for record in ef.read_records(file)]
    [Board.parse('z1=C4'), Board.parse('y1=A1')]

    Args:
        path: A path or an open file, as for :func:`read_record`.
        on_error: Called with the error of each bad game, which is then left out.
            By default that error is raised, and ends the iteration.

    Raises:
        RecordError: From the iteration, with the game's number and the file's line.
        OSError: From the iteration, if the file cannot be read.

    Warns:
        RecordWarning: For text that may not mean what its writer intended.

    .. versionadded:: 1.1.0
    .. versionchanged:: 1.2.0
       ``path`` may be an open file.
    """
    if not (on_error is None or callable(on_error)):
        raise wrong_type("on_error", "a function or None", on_error)
    return _records_in(_checked(path, "read"), on_error)


def _records_in(
    source: Path | IO[Any], on_error: Callable[[RecordError], object] | None
) -> Iterator[Record]:
    with _opened(source) as file:
        for number, text in enumerate(games_in(decoded_lines(file)), start=1):
            try:
                record = read_game(text, number)
            except RecordError as error:
                if on_error is None:
                    raise
                on_error(error)
            else:
                yield record


def write_record(
    path: File, record: Record, *, with_deal: bool | None = None, overwrite: bool = True
) -> None:
    """Write a game to a file, as :func:`format_record` gives it.

    The text goes to a temporary file, which then replaces the old file in one step, so
    a failed write leaves the old file whole. Its owner, group, mode, symbolic links
    and, on Linux, extended attributes are kept. The folder must be writable. If the
    process is killed while writing, it can leave a hidden ``.ebbeflut-*.tmp`` there,
    and with ``overwrite=False`` an empty file.

    The finished text is copied into the old file instead if that has hard links, is a
    mount point, is open on Windows, or has an owner or mode that cannot be passed on.
    After an error the old text is put back. But a crash during the copy can damage the
    file, and another program can see it half written.

    >>> import sys
    >>> ef.write_record(sys.stdout, ef.parse_record("C4 z1"))
    ebbeflut record 1
    rules: default
    <BLANKLINE>
    1. Ebbe draw:1=C4 place:z1

    Args:
        path: The file's path, or an open file, which is left open. Bytes are written
            in UTF-8.
        record: The game.
        with_deal: As for :func:`format_record`.
        overwrite: Whether a path may name a file that exists.

    Raises:
        FileExistsError: With ``overwrite=False``, if the name is taken.
        InvalidValueError: If :func:`format_record` refuses the game.
        OSError: If the file cannot be written.

    .. versionchanged:: 1.2.0
       ``path`` may be an open file.
    """
    # Check the path first, for a clear error if the arguments were swapped.
    target = _checked(path, "write")
    _write(target, [format_record(record, with_deal=with_deal)], overwrite)


def write_records(
    path: File,
    records: Iterable[Record],
    *,
    with_deal: bool | None = None,
    overwrite: bool = True,
) -> None:
    """Write games to one file, one at a time.

    >>> import io
    >>> file = io.StringIO()
    >>> ef.write_records(file, map(ef.parse_record, ["C4 z1", "A1 y1"]))
    >>> file.getvalue().count("ebbeflut record")
    2

    Args:
        path: A path or an open file, as for :func:`write_record`.
        records: The games. They may come from :func:`read_records` on the same path,
            since the old file stays whole until the last game is written.
        with_deal: As for :func:`format_record`.
        overwrite: Whether a path may name a file that exists.

    Raises:
        FileExistsError: With ``overwrite=False``, if the name is taken.
        InvalidValueError: If :func:`format_record` refuses a game.
        OSError: If the file cannot be written.

    .. versionadded:: 1.1.0
    .. versionchanged:: 1.2.0
       ``path`` may be an open file.
    """
    target = _checked(path, "write")
    require("records", records, Iterable, "an iterable of Record values")
    _write(target, _texts(records, with_deal), overwrite)


def _texts(records: Iterable[Record], with_deal: bool | None) -> Iterator[str]:
    for number, record in enumerate(records, start=1):
        require("each item of records", record, Record)
        try:
            text = format_record(record, with_deal=with_deal)
        except InvalidValueError as error:
            raise InvalidValueError(f"game {number}: {error}") from None
        yield text if number == 1 else f"\n{text}"


def _checked(path: File, method: str) -> Path | IO[Any]:
    if isinstance(path, str | os.PathLike):
        return Path(path)
    if not hasattr(path, method):
        raise wrong_type("path", "an open file, a str or a Path", path)
    return path


def _opened(source: Path | IO[Any]) -> AbstractContextManager[IO[Any]]:
    return source.open("rb") if isinstance(source, Path) else nullcontext(source)


def _write(target: Path | IO[Any], texts: Iterable[str], overwrite: bool) -> None:
    require("overwrite", overwrite, bool)
    if isinstance(target, Path):
        with replacing(target, overwrite=overwrite) as file:
            file.writelines(text.encode() for text in texts)
    else:
        is_text_file = hasattr(target, "encoding")
        for text in texts:
            target.write(text if is_text_file else text.encode())
