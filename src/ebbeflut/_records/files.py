"""Files of one game, and of many."""

import os
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import SupportsIndex

from ebbeflut._core.checks import require, require_int, wrong_type
from ebbeflut._core.errors import InvalidValueError, NotationError
from ebbeflut._records.decoding import decode, decoded_lines
from ebbeflut._records.errors import RecordError, record_error
from ebbeflut._records.record import Record
from ebbeflut._records.record_text.games import GameText, games_in
from ebbeflut._records.record_text.lines import tidy_lines
from ebbeflut._records.record_text.reader import parse_record, read_game
from ebbeflut._records.record_text.writer import format_record
from ebbeflut._records.replacing import replacing
from ebbeflut._records.source import MAX_INPUT, TOO_LARGE


def read_record(
    path: str | os.PathLike[str], *, game: SupportsIndex | None = None
) -> Record:
    """Read one game from a file in UTF-8, UTF-16 or Windows-1252.

    Args:
        path: The file.
        game: Which game to take from a file of many, from 1. The others are not
            checked. By default the file must hold only one.

    Raises:
        RecordTextError: For an illegal move.
        RecordError: For any other fault, or a game of over 1,000,000 bytes.
        InvalidValueError: If the file has fewer games than ``game``.
        OSError: If the file cannot be read.

    Warns:
        RecordWarning: For text that probably does not mean what it says.
    """
    if game is not None:
        return _pick_game(_path(path), require_int("game", game, 1))
    with _path(path).open("rb") as file:
        data = file.read(MAX_INPUT + 1)
    if len(data) > MAX_INPUT:
        raise RecordError(f"{TOO_LARGE}; read_records reads a file of many games", 1, 1)
    try:
        return parse_record(decode(data))
    except NotationError as error:
        raise record_error(error) from None


def read_records(
    path: str | os.PathLike[str],
    *,
    on_error: Callable[[RecordError], object] | None = None,
) -> Iterator[Record]:
    """Yield the games of a :ref:`file of many <many-games>`, one at a time.

    The file is opened when the first game is asked for, and only one game is in
    memory. The size limit applies to each game.

    Args:
        path: The file, in any encoding that :func:`read_record` takes.
        on_error: Called with the error of each bad game, which is then left out.
            By default that error is raised, and ends the iteration.

    Raises:
        RecordError: From the iteration, with the game's number and the file's line.
        OSError: From the iteration, if the file cannot be read.

    Warns:
        RecordWarning: For text that probably does not mean what it says.
    """
    if not (on_error is None or callable(on_error)):
        raise wrong_type("on_error", "a function or None", on_error)
    return _records_in(_path(path), on_error)


def _records_in(
    path: Path, on_error: Callable[[RecordError], object] | None
) -> Iterator[Record]:
    for number, text in _numbered_games(path):
        try:
            record = _read_numbered(number, text)
        except RecordError as error:
            if on_error is None:
                raise
            on_error(error)
        else:
            yield record


def _pick_game(path: Path, wanted: int) -> Record:
    number = 0
    for number, text in _numbered_games(path):
        if number == wanted:
            return _read_numbered(number, text)
    raise InvalidValueError(f"there is no game {wanted}, since the file has {number}")


def _numbered_games(path: Path) -> Iterator[tuple[int, GameText]]:
    with path.open("rb") as file:
        yield from enumerate(games_in(tidy_lines(decoded_lines(file))), start=1)


def _read_numbered(number: int, text: GameText) -> Record:
    try:
        return read_game(text)
    except NotationError as error:
        raise record_error(error, number) from None


def write_record(
    path: str | os.PathLike[str],
    record: Record,
    *,
    with_deal: bool | None = None,
    overwrite: bool = True,
) -> None:
    """Write a game to a file in UTF-8, as :func:`format_record` gives it.

    The file is :ref:`replaced in one step <replacing>`, so a write that fails leaves
    the old one whole.

    Raises:
        FileExistsError: With ``overwrite=False``, if the name is taken.
        OSError: If the file cannot be written.
    """
    target, data = _path(path), format_record(record, with_deal=with_deal).encode()
    with replacing(target, overwrite=require("overwrite", overwrite, bool)) as file:
        file.write(data)


def write_records(
    path: str | os.PathLike[str],
    records: Iterable[Record],
    *,
    with_deal: bool | None = None,
    overwrite: bool = True,
) -> None:
    """Write games to one file, one at a time, as :func:`write_record` writes one.

    The old file stays whole until the last game is written. So ``records`` may come
    from :func:`read_records` on the same path.

    Raises:
        FileExistsError: With ``overwrite=False``, if the name is taken.
        OSError: If the file cannot be written.
    """
    target = _path(path)
    if not isinstance(records, Iterable):
        raise wrong_type("records", "an iterable of Record values", records)
    with replacing(target, overwrite=require("overwrite", overwrite, bool)) as file:
        for number, record in enumerate(records, start=1):
            require("each item of records", record, Record)
            try:
                text = format_record(record, with_deal=with_deal)
            except InvalidValueError as error:
                raise InvalidValueError(f"game {number}: {error}") from None
            file.write((text if number == 1 else f"\n{text}").encode())


def _path(path: object) -> Path:
    if not isinstance(path, str | os.PathLike):
        raise wrong_type("path", "a str or a Path", path)
    return Path(path)
