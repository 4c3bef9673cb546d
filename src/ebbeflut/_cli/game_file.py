"""The file of the game that ``play`` or ``record`` is running."""

import os
from contextlib import chdir, suppress
from pathlib import Path

import ebbeflut as ef
from ebbeflut._cli.errors import CommandError, message_of, printable
from ebbeflut._cli.files import require_place
from ebbeflut._cli.signals import uninterrupted
from ebbeflut._frontend.comparing import is_same, loses_nothing
from ebbeflut._frontend.saving import SaveFile, record_in, require_room


class GameFile:
    """A `SaveFile` for the terminal. No signal interrupts a save.

    Args:
        record: The game as it was opened.
        path: The file that the user has named, if any.
        folder: The base of relative paths, even if a bot changes the current folder.
        is_transcript: As for `SaveFile`.

    Attributes:
        has_saved: Whether this run has saved the game.
    """

    def __init__(
        self,
        record: ef.Record,
        path: Path | None,
        folder: Path,
        *,
        is_transcript: bool = False,
    ) -> None:
        require_room(record)
        with chdir(folder):
            self._file = SaveFile(Path("ebbeflut"), path, is_transcript=is_transcript)
        self._folder = folder
        # The game as it was last saved or, before the first save, as it was opened.
        self._record = record
        self._chosen_path = path
        self.has_saved = False

    @property
    def path(self) -> Path | None:
        return self._file.path

    @property
    def is_named_by_user(self) -> bool:
        """Whether the user has typed the file's name, or has seen it after ``save``."""
        return self.path is not None and self.path == self._chosen_path

    def save(self, record: ef.Record) -> None:
        """Save the game. If the old version is kept too, say where each one is."""
        with uninterrupted(), chdir(self._folder):
            old_path, was_changed = self.path, self._file.was_changed()
            kept = self._file.save(record)
            self._record, self.has_saved = record, True
            if kept is None:
                return
            if kept != old_path:
                news = f"The old version of {self.path} is kept as {kept}."
            elif os.path.lexists(kept):
                news = f"{kept} is kept as it is, and the game goes on in {self.path}."
            else:
                news = f"Cannot create {kept}, so the game goes on in {self.path}."
            # The game is saved, so it does no harm if the terminal has been closed.
            with suppress(OSError):
                if was_changed:
                    _tell_of_change(kept)
                print(printable(news))

    def save_as(self, path: Path | None, record: ef.Record) -> None:
        """Save at the user's request: in the named file, or else in the usual one."""
        with uninterrupted(), chdir(self._folder):
            if path is None:
                self.save(record)
            else:
                self._move(path, record)
            self._chosen_path = self.path

    def _move(self, path: Path, record: ef.Record) -> None:
        """Save in this file from now on.

        The previous file is deleted if the user has not chosen its name, and if the
        policy would have let this save overwrite it.
        """
        require_place(path)
        file = self._file
        is_automatic = not (self.is_named_by_user or file.is_at(path))
        is_outdated = not file.was_changed() and file.may_replace_with(record)
        spare = self.path if is_automatic and is_outdated else None
        try:
            file.save_as(path, record)
        except FileExistsError:
            problem = f"{path} exists already and differs from this game"
            raise CommandError(f"{problem}; take another name") from None
        self._record, self.has_saved = record, True
        if spare is not None:
            with suppress(OSError):
                spare.unlink()

    def close(self, record: ef.Record) -> None:
        """Save the game if this run has changed it, and its file lacks that change.

        Raises:
            CommandError: If the save fails. The game has then been printed.
        """
        try:
            if not is_same(record, self._record) or self._has_lost_the_last_save():
                self.save(record)
        except OSError as error:
            for line in ef.format_record(record).splitlines():
                print(printable(line))
            problem = "cannot save the game, so it is printed above"
            raise CommandError(f"{problem}: {message_of(error)}") from None
        if self.path and self._was_changed():
            _tell_of_change(self.path)

    def _was_changed(self) -> bool:
        with chdir(self._folder):
            return self._file.was_changed()

    def _has_lost_the_last_save(self) -> bool:
        """Tell whether another program has removed anything that this run saved."""
        if not (self.path and self.has_saved and self._was_changed()):
            return False
        found = record_in(self._folder / self.path)
        return found is None or not loses_nothing(self._record, found)


def _tell_of_change(path: Path) -> None:
    print(printable(f"Another program has changed {path} meanwhile."))
