"""The errors and warnings of reading records."""

import inspect
import warnings

from ebbeflut._core.errors import NotationError
from ebbeflut._records.record import Record, ReplayError


class RecordError(NotationError):
    """Any fault in a record's text or file.

    Attributes:
        record (Record | None): The valid part of the game, up to the fault. ``None``
            if the fault lies in the header, or in the file's bytes.
        game (int | None): The game's number, from 1, in a file of many.
        problem (str): The message without the game, line and column.
        several_games (bool): Whether one game was asked for, and the text has more.

    .. versionadded:: 1.1.0
    .. versionadded:: 1.2.0
       ``problem`` and ``several_games``.
    """

    record: Record | None = None
    game: int | None = None
    several_games: bool = False

    def __init__(
        self, message: str, line: int | None = None, column: int | None = None
    ) -> None:
        NotationError.__init__(self, message, line, column)
        self.problem = message


class RecordTextError(ReplayError, RecordError):
    """An illegal move in a record's text, with the attributes of both bases."""

    record: Record

    def __init__(self, error: ReplayError, line: int, column: int) -> None:
        RecordError.__init__(self, str(error), line, column)
        vars(self).update(vars(error))


class RecordWarning(RecordError, UserWarning):  # noqa: N818
    """Record text that can be read, but probably not as it was meant.

    Where warnings are errors, as with ``python -W error``, it is raised and caught
    like any other fault in a record.

    Attributes:
        line (int): The line in the text or file, from 1.
        column (int): The column in that line, from 1.

    .. versionadded:: 1.1.0
    """

    line: int
    column: int


def warn(message: str, line: int, column: int) -> None:
    """Issue a :class:`RecordWarning` that points to the code that called the reader."""
    frame, level = inspect.currentframe(), 1
    while frame and frame.f_globals.get("__name__", "").startswith(__package__):
        frame, level = frame.f_back, level + 1
    warnings.warn(RecordWarning(message, line, column), stacklevel=level)
