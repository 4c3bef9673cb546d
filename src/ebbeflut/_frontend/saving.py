"""Saving a game in progress, without ever overwriting what somebody else wrote."""

import itertools
import os
import warnings
from contextlib import suppress
from pathlib import Path

import ebbeflut as ef
from ebbeflut._records.replacing import replacing

# A record may have 1,000,000 bytes. This leaves room for the longest game's moves.
_MAX_OPENED_BYTES = 950_000


class SaveFile:
    """The file of a game in progress.

    A save replaces only a file that `may_replace` allows, or this object's own last
    save of an unfinished game. Otherwise, or if the file is read-only, the game moves
    to a new one.

    Args:
        stem: A new file is the first free one of ``STEM-1.txt``, ``STEM-2.txt`` ...
        path: The file that the game comes from. The moves in it are never lost, so
            a game that takes one of them back moves to a new file.
        take_over: Let a save replace ``path`` and our own saves, whatever they hold,
            unless another program has changed the file.

    Attributes:
        path: Where the game is saved; ``None`` if it has no file yet.
    """

    def __init__(
        self, stem: Path, path: Path | None = None, *, take_over: bool = False
    ) -> None:
        self.path = path
        self._stem = stem
        self._takes_over = take_over
        self._written: bytes | None = None
        if take_over and path and path.is_file():
            self._written = path.read_bytes()
        self._protected: ef.Record | None = None  # No save to the file may lose this.

    def save(self, record: ef.Record) -> Path:
        """Save to the game's file, or else to a new one, and return the path."""
        with suppress(OSError):
            if self.path is not None:
                return self.save_as(self.path, record)
        paths = (Path(f"{self._stem}-{number}.txt") for number in itertools.count(1))
        free_paths = itertools.filterfalse(os.path.lexists, paths)
        while True:
            with suppress(FileExistsError):  # Another process has taken the name.
                return self.save_as(next(free_paths), record)

    def save_as(self, path: Path, record: ef.Record) -> Path:
        """Save to this path from now on, and return it.

        Raises:
            FileExistsError: If that would lose something that the file holds.
        """
        is_own = self.owns(path)
        old = self._protected if is_own else record_in(path)
        overwrite = is_own if old is None else may_replace(old, record)
        content = ef.format_record(record).encode()
        with replacing(path, overwrite=overwrite) as file:
            file.write(content)
        self._protected = record if record.outcome and not self._takes_over else old
        self.path, self._written = path, content
        return path

    def owns(self, path: Path) -> bool:
        """Tell whether the file is our last save, and nobody has changed it since."""
        with suppress(OSError):
            if self.path and path.is_file() and path.samefile(self.path):
                return path.read_bytes() == self._written
        return False


def may_replace(old: ef.Record, new: ef.Record) -> bool:
    """Tell whether writing the new record over the old one would lose nothing."""
    return continues(old, new) and notes(old) <= notes(new)


def continues(old: ef.Record, new: ef.Record) -> bool:
    """Tell whether the new record is the old game, at the same or a later point."""
    if (old.start, old.deal_is_known) != (new.start, new.deal_is_known):
        return False
    if old.outcome:
        endings = [(r.moves, r.outcome, r.forfeit_reason) for r in (old, new)]
        return endings[0] == endings[1]
    return old.moves == new.moves[: len(old.moves)]


def notes(record: ef.Record) -> set[object]:
    """Return each tag, variation and line of a comment, with its place."""
    comments = record.comments.items()
    return {
        *record.tags.items(),
        *((n, line) for n, lines in record.variations.items() for line in lines),
        *((n, line) for n, text in comments for line in text.splitlines() if line),
    }


def require_room(record: ef.Record) -> None:
    """Refuse a game that would outgrow the size limit of a record if it went on."""
    with suppress(ef.InvalidValueError):  # The text is over the limit already.
        if len(ef.format_record(record).encode()) <= _MAX_OPENED_BYTES:
            return
    raise ef.InvalidValueError(
        f"this game could not be saved again: its text has over {_MAX_OPENED_BYTES:,} "
        "bytes, which leaves no room for more moves; shorten its tags or comments"
    )


def record_in(path: Path) -> ef.Record | None:
    """Return the game in a file, or ``None`` unless it holds exactly one."""
    quietly = warnings.catch_warnings(action="ignore", category=ef.RecordWarning)
    with quietly, suppress(OSError, ef.EbbeFlutError):
        if path.is_file():  # Reading a pipe might block for ever.
            return ef.read_record(path)
    return None
