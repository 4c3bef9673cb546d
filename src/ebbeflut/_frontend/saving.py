"""The one policy by which the page, ``play`` and ``record`` save a game.

The manual states it under "Saving" in ``docs/cli.rst``. A front end saves after a move
or a resignation, and not after it has opened a game or stepped back. `SaveFile` then
decides which file is written.
"""

import errno
import io
import itertools
import os
import stat
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

import ebbeflut as ef
from ebbeflut._frontend.comparing import dropped_steps, is_same, loses_only_moves
from ebbeflut._records.replacing import replacing

# A record may have 1,000,000 bytes. This lower limit leaves room to add the moves of
# the longest game.
_MAX_OPENED_BYTES = 950_000
_WRITABLE = stat.S_IWUSR | stat.S_IWGRP | stat.S_IWOTH


class _Version(NamedTuple):
    """A file as this run has last read or written it."""

    content: bytes | None
    """``None`` if there was no readable file."""
    record: ef.Record | None
    """``None`` unless the file holds exactly one game."""
    opened_moves: int
    """How many of the record's moves were in the file before this run wrote to it."""


class SaveFile:
    """The file of a game in progress.

    Args:
        stem: A new file is the first free one of ``STEM-1.txt``, ``STEM-2.txt`` ...
        path: The file that the game comes from, or that it is to get.
        is_transcript: True for ``record``, where the user edits the file and expects
            it to keep its name. A save that must keep both versions then copies the
            old one aside. Otherwise it writes the new one to a new file.

    Attributes:
        path: Where the game is saved; ``None`` if it has no file yet.
    """

    def __init__(
        self, stem: Path, path: Path | None = None, *, is_transcript: bool = False
    ) -> None:
        self.path = path
        self._stem = stem
        self._is_transcript = is_transcript
        self._version = _read_version(path)

    def save(self, record: ef.Record) -> Path | None:
        """Save the game in its file if the policy allows that, or else in a new one.

        Returns:
            The file that keeps the old version, if the save has kept both.
        """
        old_path = self.path
        if old_path is not None:
            try:
                return self._update(old_path, record)
            except OSError:
                pass  # That file cannot or may not be written, so use a new one.
        self._create_numbered(record)
        return old_path

    def save_as(self, path: Path, record: ef.Record) -> None:
        """Save the game in this file, now and from now on.

        Raises:
            FileExistsError: If the policy does not allow that file to be replaced.
        """
        target = self if self.is_at(path) else SaveFile(self._stem, path)
        target._update(path, record)
        self.path, self._version = path, target._version

    def is_at(self, path: Path) -> bool:
        """Tell whether a path leads to the game's file."""
        try:
            return self.path is not None and path.samefile(self.path)
        except OSError:
            return False

    def was_changed(self) -> bool:
        """Tell whether another program has changed or deleted the file."""
        return _read_bytes(self.path) != self._version.content

    def may_replace_with(self, record: ef.Record) -> bool:
        """Tell whether the record may take the place of the file's old version."""
        content, old, opened_moves = self._version
        if old is None:
            return content == b""
        if not (old.deal_is_known or self._is_transcript):
            return False  # Only `record` may change what happened at a table.
        if not loses_only_moves(old, record):
            return False
        dropped = dropped_steps(old, record)
        is_from_this_run = len(old.moves) - len(dropped) >= opened_moves
        return is_from_this_run and _is_one_turn_and_its_answer(dropped)

    def _update(self, path: Path, record: ef.Record) -> Path | None:
        """Write to this path, and return the copy of its old version if one is made.

        Raises:
            OSError: If the write fails, or if the policy does not allow it.
        """
        old = self._version.record
        if not os.path.lexists(path):
            self._create(path, record)
            return None
        if self.was_changed():
            raise FileExistsError(errno.EEXIST, "Changed by another program", str(path))
        if old is not None and is_same(old, record):
            return None
        # Check the mode here, since the system lets root write to a read-only file.
        if not path.stat().st_mode & _WRITABLE:
            raise PermissionError(errno.EACCES, "The file is read-only", str(path))
        if self.may_replace_with(record):
            self._write(path, record, opened_moves=self._version.opened_moves)
            return None
        if not self._is_transcript:
            raise FileExistsError(errno.EEXIST, "It holds something else", str(path))
        with copied_aside(path) as copy:
            self._write(path, record)
        return copy

    def _create_numbered(self, record: ef.Record) -> None:
        for path in _free_paths(self._stem, ".txt"):
            try:
                self._create(path, record)
            except FileExistsError:
                continue  # Another process has just taken this name.
            return

    def _create(self, path: Path, record: ef.Record) -> None:
        self._write(path, record, overwrite=False)
        self.path = path

    def _write(
        self,
        path: Path,
        record: ef.Record,
        *,
        opened_moves: int = 0,
        overwrite: bool = True,
    ) -> None:
        content = ef.format_record(record).encode()
        with replacing(path, overwrite=overwrite) as file:
            file.write(content)
        self._version = _Version(content, record, opened_moves)


def _is_one_turn_and_its_answer(steps: tuple[ef.Step, ...]) -> bool:
    """Tell whether the side that moves first in these steps has at most one turn."""
    turns = {s.turn for s in steps if s.before.to_move is steps[0].before.to_move}
    return len(turns) <= 1


@contextmanager
def copied_aside(path: Path) -> Iterator[Path]:
    """Copy ``game.txt`` to the first free ``game-old-N.txt``, and yield that path.

    Overwrite the original in the ``with`` block. If that fails, the copy is deleted.
    """
    copy = next(_free_paths(path.with_name(f"{path.stem}-old"), path.suffix))
    # Give the copy the original's permissions, so that a private game stays private.
    copy.touch(stat.S_IMODE(path.stat().st_mode) | stat.S_IWUSR, exist_ok=False)
    try:
        with replacing(copy) as file:
            file.write(path.read_bytes())
        yield copy
    except (OSError, ef.EbbeFlutError):
        copy.unlink()
        raise


def _free_paths(stem: Path, suffix: str) -> Iterator[Path]:
    paths = (Path(f"{stem}-{number}{suffix}") for number in itertools.count(1))
    return itertools.filterfalse(os.path.lexists, paths)


def require_room(record: ef.Record) -> None:
    """Refuse a game that would outgrow the size limit of a record if it went on."""
    try:
        has_room = len(ef.format_record(record).encode()) <= _MAX_OPENED_BYTES
    except ef.InvalidValueError:  # The text is over the limit already.
        has_room = False
    if not has_room:
        raise ef.InvalidValueError(
            f"this game could not be saved again: its text has over "
            f"{_MAX_OPENED_BYTES:,} bytes, which leaves no room for more moves; "
            "shorten its tags or comments"
        )


def record_in(path: Path) -> ef.Record | None:
    """Return the game in a file, or ``None`` unless it holds exactly one."""
    return _read_version(path).record


def _read_version(path: Path | None) -> _Version:
    content = _read_bytes(path)
    try:
        with warnings.catch_warnings(action="ignore", category=ef.RecordWarning):
            record = ef.read_record(io.BytesIO(content or b""))
    except ef.EbbeFlutError:
        return _Version(content, None, 0)
    return _Version(content, record, len(record.moves))


def _read_bytes(path: Path | None) -> bytes | None:
    try:
        # Read only a regular file, since reading a pipe might block for ever.
        return path.read_bytes() if path and path.is_file() else None
    except OSError:
        return None
