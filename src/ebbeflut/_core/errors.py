"""The core's exceptions. ``IllegalMoveError`` is in ``refusals.py``."""

from collections.abc import Iterable, Mapping
from typing import TypeVar


class EbbeFlutError(Exception):
    """Base of all the library's errors. Each survives pickling with its attributes."""

    # Tracebacks should show the name that users import, not a private module.
    __module__ = "ebbeflut"
    _phrase: tuple[str, Mapping[str, object]] = ("refusal.unknown", {})

    def __init_subclass__(cls) -> None:
        if cls.__module__.startswith("ebbeflut."):
            cls.__module__ = cls.__module__.partition("._")[0]

    def __reduce__(self) -> tuple[object, ...]:
        # Bypass `__init__`. By default, unpickling calls the class with the message
        # alone, which the constructors of the subclasses do not accept.
        return type(self).__new__, (type(self), *self.args), self.__dict__


E = TypeVar("E", bound=EbbeFlutError)


def with_phrase(error: E, key: str, /, **facts: object) -> E:
    """Tell ``explain`` how to word an error for players, and return the error.

    ``key`` names a phrase in ``_assets/phrases/game.json``, and ``facts`` fill its
    placeholders. A tuple is shown as "a, b or c". No fact may depend on the face-down
    cards.
    """
    error._phrase = key, facts
    return error


class InvalidValueError(EbbeFlutError, ValueError):
    """A value that the game does not have, such as pile 6, card F9 or a bad deal."""


class InvalidStateError(InvalidValueError):
    """A position that breaks the rules. The message lists every defect.

    Attributes:
        defects (tuple[str, ...]): One sentence for each thing that is wrong.
    """

    def __init__(self, defects: Iterable[str]) -> None:
        self.defects: tuple[str, ...] = tuple(defects)
        super().__init__("invalid position: " + "; ".join(self.defects))


class NotationError(EbbeFlutError, ValueError):
    """Text that cannot be read. The message quotes it.

    Attributes:
        line (int | None): The line of the fault in a record or a position text,
            from 1. ``None`` for a card, square, move or board, and for JSON data.
        column (int | None): The column in that line, from 1.
    """

    def __init__(
        self, message: str, line: int | None = None, column: int | None = None
    ) -> None:
        known = {"line": line, "column": column}
        place = ", ".join(f"{name} {n}" for name, n in known.items() if n is not None)
        super().__init__(f"{place}: {message}" if place else message)
        self.line = line
        self.column = column


class SearchLimitError(EbbeFlutError):
    """A search has reached its limit of positions before it was complete."""
