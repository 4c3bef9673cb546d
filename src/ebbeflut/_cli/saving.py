"""Loading and saving games without ever writing over another file."""

import itertools
import warnings
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import attrs

import ebbeflut as ef
from ebbeflut._cli.mistakes import MistakeError
from ebbeflut._cli.signals import uninterrupted

_LONG_NOTE = 1000


def load(path: Path) -> ef.Record:
    """Read a record, and name the file in any error."""
    try:
        return ef.read_record(path)
    except ef.EbbeFlutError as error:
        raise MistakeError(f"{path}: {error}") from None


def unreadable(path: Path, error: ef.EbbeFlutError) -> MistakeError:
    """Word an error in a file for a command that has the flag ``--game``."""
    several = isinstance(error, ef.RecordError) and error.several_games
    hint = "; --game N picks from a file of many" if several else ""
    return MistakeError(f"{path}: {error}{hint}")


class SaveFile:
    """The file that a game in progress belongs to.

    It follows the game, also when moves are taken back. But nothing that others have
    written there is ever lost: rather, the game moves to a new file.

    Attributes:
        is_wanted: Whether the user has asked for the file. If not, it is removed when
            they save the game under a name of their own.
    """

    def __init__(self, path: Path | None) -> None:
        self.path = path
        self.last_saved: ef.Record | None = None
        self._written: bytes | None = None
        self._found: ef.Record | None = None  # What the file held before we wrote it.
        self.is_wanted = path is not None

    def save(self, record: ef.Record, wanted: Path | None = None) -> Path:
        """Save to the wanted path, or else to the game's own file or a new one.

        No signal stops this halfway.
        """
        with uninterrupted():
            try:
                path = self._write(record, wanted)
            except ef.InvalidValueError:
                path = self._write(within_size_limit(record), wanted)
            self.path, self.last_saved = path, record
            self._written = _content(path)
        return path

    def take_over(self) -> None:
        """Count the file, as it is now, as our own last save."""
        if self.path is not None:
            self._written, self._found = _content(self.path), None

    def _write(self, record: ef.Record, wanted: Path | None) -> Path:
        if wanted is not None:
            return self._write_as(wanted, record)
        with suppress(OSError):  # If its own file is read-only, a new one will do.
            if self.path is not None and self._update(self.path, record):
                return self.path
        path = _write_under_a_free_name(record)
        self._found, self.is_wanted = None, False
        return path

    def _write_as(self, path: Path, record: ef.Record) -> Path:
        if path.is_dir():
            raise MistakeError(f"{path} is a folder; give the name of a file")
        is_moving = not self._is_own(path)
        if not self._update(path, record):
            try:
                ef.write_record(path, record, overwrite=False)
            except FileExistsError:
                raise MistakeError(
                    f"{path} exists already and differs from this game; "
                    "take another name"
                ) from None
            self._found = None
        if is_moving and not self.is_wanted:
            self._remove_own_file()
        self.is_wanted = True
        return path

    def _update(self, path: Path, record: ef.Record) -> bool:
        """Write over a file if that loses nothing, and tell whether it was done."""
        if self._is_own(path):
            found = self._found
        elif (found := _record_in(path)) is None:
            return False
        if found is not None and not _goes_on_from(found, record):
            return False
        ef.write_record(path, record)
        self._found = found
        return True

    def _is_own(self, path: Path) -> bool:
        """Tell whether this is our last save, and nobody has changed it."""
        if self.path is None or self._written is None:
            return False
        try:
            return path.samefile(self.path) and _content(path) == self._written
        except OSError:
            return False

    def _remove_own_file(self) -> None:
        if self.path is not None and self._is_own(self.path):
            with suppress(OSError):
                self.path.unlink()


def within_size_limit(record: ef.Record) -> ef.Record:
    """Return the record, if need be without the notes that make its text too large."""
    return next(filter(_fits, _ever_shorter(record)))


def _ever_shorter(record: ef.Record) -> Iterator[ef.Record]:
    yield record
    tags = {k: text for k, text in record.tags.items() if len(k + text) < _LONG_NOTE}
    comments = {
        n: text for n, text in record.comments.items() if len(text) < _LONG_NOTE
    }
    yield attrs.evolve(record, tags=tags, comments=comments)
    names = {side: tags[side] for side in map(str, ef.Side) if side in tags}
    yield attrs.evolve(record, tags=names, comments={})


def _fits(record: ef.Record) -> bool:
    try:
        ef.format_record(record)
    except ef.InvalidValueError:
        return False
    return True


def _goes_on_from(old: ef.Record, record: ef.Record) -> bool:
    """Tell whether a record has all that an older one has."""
    added = len(record.moves) - len(old.moves)
    return (
        added >= 0
        and old.tags.items() <= record.tags.items()
        and old.comments.items() <= record.comments.items()
        and attrs.evolve(old, tags=record.tags) == record.undo(added)
    )


def _write_under_a_free_name(record: ef.Record) -> Path:
    numbers = itertools.count(1)
    while True:
        path = Path(f"ebbeflut-{next(numbers)}.txt")
        with suppress(FileExistsError):
            ef.write_record(path, record, overwrite=False)
            return path


def _record_in(path: Path) -> ef.Record | None:
    quietly = warnings.catch_warnings(action="ignore", category=ef.RecordWarning)
    with quietly, suppress(OSError, ef.EbbeFlutError):
        if path.is_file():  # Reading a pipe might never end.
            return ef.read_record(path)
    return None


def _content(path: Path) -> bytes | None:
    with suppress(OSError):
        if path.is_file():
            return path.read_bytes()
    return None
