"""Writing a picture or a page, without writing over anything else."""

import io
import re
import sys
from pathlib import Path
from typing import NamedTuple

from ebbeflut._cli.mistakes import MistakeError

_HEAD = 2**16


class Export(NamedTuple):
    """A kind of file that a command writes. The target ``-`` is stdout."""

    name: str
    mark: bytes
    """A pattern for how such a file begins."""

    def check(self, target: str) -> None:
        """Refuse a target that cannot be written, or only at a loss."""
        if target == "-":
            return
        require_place(path := Path(target))
        if path.is_file():
            with path.open("rb") as file:
                head = file.read(_HEAD)
            if head and not re.match(self.mark, head, re.DOTALL):
                raise MistakeError(
                    f"{path} exists and is no {self.name}; take another name"
                )

    def write(self, target: str, text: str) -> None:
        """Write the text, if the target passes the check."""
        self.check(target)
        if target == "-":
            print_file(text + "\n")
        else:
            Path(target).write_text(text + "\n", encoding="utf-8")


SVG = Export("SVG picture", rb"<svg")
# Somebody's own page may hold a viewer too, so it is known by its head.
PAGE = Export(
    "page of a game",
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
        raise MistakeError(f"{path} is a folder; give the name of a file")
    if not path.parent.is_dir():
        raise MistakeError(f"{path}: there is no folder {path.parent}")
