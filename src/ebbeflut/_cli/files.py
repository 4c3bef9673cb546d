"""The files that commands read and write."""

import io
import re
import sys
from pathlib import Path
from typing import NamedTuple

import ebbeflut as ef
from ebbeflut._cli.errors import CommandError
from ebbeflut._records.replacing import replacing

# This many bytes are enough to recognise a file that we have written.
_HEAD_BYTES = 2**16


def load(
    path: Path, game: int | None = None, *, has_game_flag: bool = True
) -> ef.Record:
    """Read a record. An error names the file, and has the original as its cause."""
    try:
        return ef.read_record(path, game=game)
    except ef.EbbeFlutError as error:
        message = f"{path}: {error}"
        if has_game_flag and isinstance(error, ef.RecordError) and error.several_games:
            message += "; --game N picks from a file of many"
        raise CommandError(message) from error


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
                head = file.read(_HEAD_BYTES)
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
# The pattern includes the <head> that we write, so that it does not match a user's own
# page with a viewer in it.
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
