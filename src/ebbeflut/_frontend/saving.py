"""Saving a game in progress, without ever overwriting what somebody else wrote."""

import itertools
import warnings
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import attrs

import ebbeflut as ef

_LONG_NOTE = 1000  # Characters of a tag or comment.


class SaveFile:
    """The file of a game in progress.

    A save replaces only this object's own last save, or an earlier point of the same
    game. If the file holds anything else or is read-only, the game moves to a new one.

    Args:
        new_path: Returns the first, second, third ... name to try for a new file.
        path: The file that the game comes from. The moves in it are never lost, so
            a game that takes one of them back moves to a new file.
        take_over: Treat ``path``, as it is now, as our own last save. Then the file
            also follows an undo.

    Attributes:
        path: Where the game is saved; ``None`` if it has no file yet.
    """

    def __init__(
        self,
        new_path: Callable[[int], Path],
        path: Path | None = None,
        *,
        take_over: bool = False,
    ) -> None:
        self.path = path
        self._new_path = new_path
        self._written = _content(path) if path and take_over else None
        self._found: ef.Record | None = None  # The game in the file before our saves.

    def save(self, record: ef.Record) -> Path:
        """Save to the game's file, or else to a new one, and return the path."""
        with suppress(OSError):
            if self.path is not None:
                return self.save_as(self.path, record)
        numbers = itertools.count(1)
        while True:
            with suppress(FileExistsError):
                return self._write(self._new_path(next(numbers)), record, None, False)

    def save_as(self, path: Path, record: ef.Record) -> Path:
        """Save to this path from now on, and return it.

        Raises:
            FileExistsError: If that would lose something that the file holds.
        """
        is_own = self.owns(path)
        found = self._found if is_own else _record_in(path)
        overwrite = is_own if found is None else _continues(found, record)
        return self._write(path, record, found, overwrite)

    def owns(self, path: Path) -> bool:
        """Tell whether the file is our last save, and nobody has changed it since."""
        if self.path is None or self._written is None:
            return False
        try:
            return path.samefile(self.path) and _content(path) == self._written
        except OSError:
            return False

    def _write(
        self, path: Path, record: ef.Record, found: ef.Record | None, overwrite: bool
    ) -> Path:
        record = within_size_limit(record)
        ef.write_record(path, record, overwrite=overwrite)
        self.path, self._found = path, found
        self._written = ef.format_record(record).encode()
        return path


def within_size_limit(record: ef.Record) -> ef.Record:
    """Return the record, without its long tags and comments if its text is too big."""
    tags = {k: text for k, text in record.tags.items() if len(k + text) < _LONG_NOTE}
    comments = {
        n: text for n, text in record.comments.items() if len(text) < _LONG_NOTE
    }
    for candidate in (record, attrs.evolve(record, tags=tags, comments=comments)):
        with suppress(ef.InvalidValueError):
            ef.format_record(candidate)
            return candidate
    names = {side: tags[side] for side in map(str, ef.Side) if side in tags}
    return attrs.evolve(record, tags=names, comments={})


def _continues(old: ef.Record, new: ef.Record) -> bool:
    """Tell whether the new record, as it would be saved, has all of the old one."""
    new = within_size_limit(new)
    return (
        (old.start, old.deal_is_known) == (new.start, new.deal_is_known)
        and old.moves == new.moves[: len(old.moves)]
        and (
            old.outcome is None or (old.moves, old.outcome) == (new.moves, new.outcome)
        )
        and old.tags.items() <= new.tags.items()
        and old.comments.items() <= new.comments.items()
    )


def _record_in(path: Path) -> ef.Record | None:
    quietly = warnings.catch_warnings(action="ignore", category=ef.RecordWarning)
    with quietly, suppress(OSError, ef.EbbeFlutError):
        if path.is_file():  # Reading a pipe might block for ever.
            return ef.read_record(path)
    return None


def _content(path: Path) -> bytes | None:
    with suppress(OSError):
        if path.is_file():
            return path.read_bytes()
    return None
