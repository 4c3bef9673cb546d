"""Errors and warnings, each as one line on stderr."""

import sys


class CommandError(Exception):
    """A problem that is reported without a traceback, and its exit status."""

    def __init__(self, message: str, status: int = 1) -> None:
        super().__init__(message)
        self.status = status


def message_of(error: Exception) -> str:
    """Return an error's message, without Python's error numbers."""
    if isinstance(error, OSError) and error.strerror and error.filename is not None:
        return f"{error.filename}: {error.strerror}"
    return str(error)


def printable(text: str) -> str:
    """Escape line breaks and control codes, so that a terminal obeys none of them."""
    return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text)


def report(message: str) -> None:
    print(f"ebbeflut: {printable(message)}", file=sys.stderr)


def show_warning(message: Warning | str, *_: object) -> None:
    report(f"warning: {message}")
