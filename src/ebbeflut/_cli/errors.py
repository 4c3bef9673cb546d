"""Errors and warnings, each as one line on stderr."""

import sys
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import ebbeflut as ef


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


@contextmanager
def showing_record_warnings() -> Iterator[None]:
    """Report each record warning once, whatever Python's warning filters say."""
    shown: set[str] = set()
    show_others = warnings.showwarning

    def show(message: Warning | str, *details: Any) -> None:  # noqa: ANN401
        if not isinstance(message, ef.RecordWarning):
            show_others(message, *details)
        elif str(message) not in shown:
            shown.add(str(message))
            report(f"warning: {message}")

    with warnings.catch_warnings(action="always", category=ef.RecordWarning):
        warnings.showwarning = show  # type: ignore[assignment]
        yield
