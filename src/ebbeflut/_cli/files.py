"""The files that commands read and write."""

import io
import re
import sys
from contextlib import chdir, suppress
from pathlib import Path
from typing import NamedTuple

import ebbeflut as ef
from ebbeflut._cli.errors import CommandError, printable
from ebbeflut._cli.signals import uninterrupted
from ebbeflut._frontend.saving import SaveFile, require_room
from ebbeflut._records.replacing import replacing

_HEAD = 2**16


def load(
    path: Path, game: int | None = None, *, has_game_flag: bool = True
) -> ef.Record:
    """Read a record. An error names the file, and has the original as its cause."""
    try:
        return ef.read_record(path, game=game)
    except ef.EbbeFlutError as error:
        several = isinstance(error, ef.RecordError) and error.several_games
        hint = "; --game N picks from a file of many" * (several and has_game_flag)
        raise CommandError(f"{path}: {error}{hint}") from error


class GameFile(SaveFile):
    """The file of a game in ``play`` or ``record``. No signal interrupts a save.

    Attributes:
        folder: Where relative paths start, even if a bot changes the current folder.
        record: The game as it was last saved, or as it was opened.
        wanted_path: The file that the user has last chosen or asked for.
    """

    def __init__(
        self, record: ef.Record, path: Path | None, *, take_over: bool = False
    ) -> None:
        require_room(record)
        super().__init__(Path("ebbeflut"), path, take_over=take_over)
        self.folder = Path.cwd()
        self.record = record
        self.wanted_path = path

    def update(self, record: ef.Record) -> None:
        """Save the game if it has changed."""
        if record is not self.record:
            self.save(record)

    def save(self, record: ef.Record) -> Path:
        with uninterrupted(), chdir(self.folder):
            path, self.record = super().save(record), record
        return path

    def move_to(self, path: Path, record: ef.Record) -> None:
        """Save where the user wants. An automatically named file is deleted."""
        with uninterrupted(), chdir(self.folder):
            require_place(path)
            old = None if self.path == self.wanted_path else self.path
            is_spare = old and self.owns(old) and not self.owns(path)
            try:
                self.save_as(path, record)
            except FileExistsError:
                problem = f"{path} exists already and differs from this game"
                raise CommandError(f"{problem}; take another name") from None
            self.record, self.wanted_path = record, path
            if old and is_spare:
                with suppress(OSError):
                    old.unlink()


def print_unsaved(record: ef.Record, problem: str) -> CommandError:
    """Print a game that cannot be saved, and return the error to raise."""
    for line in ef.format_record(record).splitlines():
        print(printable(line))
    return CommandError(f"cannot save the game, so it is printed above: {problem}")


class Export(NamedTuple):
    """A kind of file that a command writes. The target ``-`` is stdout."""

    name: str
    mark: bytes
    """A pattern that matches the start of such a file."""

    def check(self, target: str) -> None:
        """Refuse a target that cannot be written, or that is a file of another kind."""
        if target == "-":
            return
        require_place(path := Path(target))
        if path.is_file():
            with path.open("rb") as file:
                head = file.read(_HEAD)
            if head and not re.match(self.mark, head, re.DOTALL):
                raise CommandError(
                    f"{path} exists and is not {self.name}; take another name"
                )

    def write(self, target: str, text: str) -> None:
        self.check(target)
        if target == "-":
            print_file(f"{text}\n")
            return
        path = Path(target)
        is_stream = path.exists() and not path.is_file()  # Such as /dev/stdout.
        with path.open("wb") if is_stream else replacing(path) as file:
            file.write(f"{text}\n".encode())


SVG = Export("an SVG picture", rb"<svg")
# Somebody's own page may hold a viewer too, so ours is recognised by its head.
PAGE = Export(
    "a page of a game",
    rb'<!doctype html>.*href="data:,">\s*</head>\s*<body>\s*<style>.*<ebbeflut-viewer',
)


def print_file(text: str) -> None:
    """Print what a file would hold: UTF-8, whatever the locale is."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")
    print(text, end="")


def require_place(path: Path) -> None:
    """Refuse a path at which there can be no file."""
    if path.is_dir():
        raise CommandError(f"{path} is a folder; give the name of a file")
    if not path.parent.is_dir():
        raise CommandError(f"{path}: there is no folder {path.parent}")
