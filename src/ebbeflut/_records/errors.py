"""The error of a game that does not replay."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ebbeflut._values.errors import IllegalMoveError

if TYPE_CHECKING:
    from ebbeflut._records.record import Record


class ReplayError(IllegalMoveError):
    """An illegal move among the moves of a :class:`Record`.

    Attributes:
        turn (int): The number of the turn, as a record's text counts them.
        record (Record): The valid part of the game, up to that move.
    """

    def __init__(self, error: IllegalMoveError, turn: int, record: Record) -> None:
        super().__init__(f"turn {turn}: {error}", error.move, error.reason)
        self.turn = turn
        self.record = record
