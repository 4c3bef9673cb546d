"""The exceptions, and the reasons why a move can be illegal."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from ebbeflut._core.base import ValueEnum

if TYPE_CHECKING:
    from ebbeflut._core.moves import AnyMove


class Reason(ValueEnum):
    """Why a move is illegal; see :attr:`.IllegalMoveError.reason`."""

    GAME_OVER = "game over"
    """The game has ended."""
    PLACE_OWED = "place owed"
    """A card has been drawn, and placing it is the only thing to do."""
    DRAW_OWED = "draw owed"
    """The mover cannot end the turn before it has drawn."""
    DRAW_NOT_DUE = "draw not due"
    """The turn has had its draw, or is one that has none."""
    EMPTY_PILE = "empty pile"
    """The pile has no card left."""
    NOTHING_TO_PLACE = "nothing to place"
    """No card has been drawn."""
    NOT_A_START_SQUARE = "not a start square"
    """The square is not one of the mover's three start squares."""
    EMPTY_SQUARE = "empty square"
    """There is no card on the square."""
    OPPONENTS_CARD = "opponent's card"
    """The square holds only the opponent's cards."""
    COVERED_CARD = "covered card"
    """The mover's card on the square lies under one of the opponent's."""
    NO_CLASH = "no clash"
    """The card has no clash that allows a push in this direction."""
    CLASH_LEFT = "clash left"
    """The mover cannot end the turn while its cards clash."""
    NO_OVERSIGHTS = "no oversights"
    """Challenges need ``Rules(oversights=True)``."""
    CHALLENGE_TOO_LATE = "challenge too late"
    """A challenge must be the first move of a turn, and not of a correction."""
    NOTHING_TO_CHALLENGE = "nothing to challenge"
    """The opponent has left no clash."""


class EbbeFlutError(Exception):
    """Base of all the library's errors. Each survives pickling with its attributes."""

    # Tracebacks should show the name that users import, not a private module.
    __module__ = "ebbeflut"

    def __init_subclass__(cls) -> None:
        if cls.__module__.startswith("ebbeflut._"):
            cls.__module__ = "ebbeflut"

    def __reduce__(self) -> tuple[object, ...]:
        # The default calls the class with the message alone, which the
        # constructors of the subclasses do not accept.
        return type(self).__new__, (type(self), *self.args), self.__dict__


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


class IllegalMoveError(EbbeFlutError, ValueError):
    """A well-formed move that the rules forbid here.

    The message names the rule, and any draw, placing or push that is owed.

    Attributes:
        move (AnyMove): The move that was refused.
        reason (Reason): The cause, for programs to act on.
    """

    def __init__(self, message: str, move: AnyMove, reason: Reason) -> None:
        super().__init__(message)
        self.move = move
        self.reason = reason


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
    """A search has reached its limit before it was complete."""
