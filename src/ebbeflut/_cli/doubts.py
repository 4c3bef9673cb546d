"""Showing the warnings about record text as lines for people."""

import sys
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import ebbeflut as ef
from ebbeflut._cli.mistakes import printable


@contextmanager
def showing_record_warnings() -> Iterator[None]:
    """Print each record warning once on stderr, whatever Python's own settings are."""
    shown: set[str] = set()
    show_others = warnings.showwarning

    def show(message: Warning | str, *details: Any) -> None:  # noqa: ANN401
        if not isinstance(message, ef.RecordWarning):
            show_others(message, *details)
        elif (text := printable(str(message))) not in shown:
            shown.add(text)
            print(f"ebbeflut: warning: {text}", file=sys.stderr)

    with warnings.catch_warnings(action="always", category=ef.RecordWarning):
        warnings.showwarning = show  # type: ignore[assignment]
        yield
