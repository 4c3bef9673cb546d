"""Other lines of play from a moment of a game."""

from collections.abc import Iterable, Mapping
from typing import Never, Self, TypeAlias, final

from attrs.exceptions import FrozenInstanceError

from ebbeflut._core.base import Value
from ebbeflut._core.checks import require, require_int
from ebbeflut._core.effects import effect
from ebbeflut._core.errors import InvalidValueError
from ebbeflut._core.moves import AnyMove, Draw, Move
from ebbeflut._core.position import Position
from ebbeflut._core.refusals import IllegalMoveError
from ebbeflut._core.transitions import advance
from ebbeflut._records.notes import FrozenMap, tidy_lines
from ebbeflut._records.steps import require_moves


@final
class Variation(tuple[AnyMove, ...], Value):
    """Another line of play in a :class:`Record`: a tuple of moves, with a comment.

    It equals any tuple of the same moves, since the comment does not count in equality.
    Slicing or ``+`` gives a plain tuple.

    >>> variation = ef.Variation([ef.Place(ef.Square.Y1)], "too passive")
    >>> variation.comment, variation == (ef.Place(ef.Square.Y1),)
    ('too passive', True)

    Args:
        moves: The moves. The record that takes the variation checks them.
        comment: A remark on them. It is kept as one line: line breaks and control
            codes become spaces, and space around it is dropped.

    .. versionadded:: 3.0.0
    """

    comment: str
    """The remark on this variation, or an empty string."""

    def __new__(cls, moves: Iterable[Move], comment: str = "") -> Self:
        """Check the types of the arguments."""
        variation = super().__new__(cls, require_moves(moves, "a variation"))
        lines = tidy_lines(require("a variation's comment", comment, str))
        object.__setattr__(variation, "comment", " ".join(filter(None, lines)))
        return variation

    def __setattr__(self, name: str, value: object) -> Never:
        raise FrozenInstanceError

    def __delattr__(self, name: str) -> Never:
        raise FrozenInstanceError

    def __reduce__(self) -> tuple[object, ...]:
        return Variation, (tuple(self), self.comment)

    def __repr__(self) -> str:
        comment = f", {self.comment!r}" if self.comment else ""
        return f"Variation({list(self)!r}{comment})"


Variations: TypeAlias = Mapping[int, tuple[Variation, ...]]


def frozen_variations(variations: Mapping[int, Iterable[Iterable[Move]]]) -> Variations:
    """Check the types in a record's variations, and freeze them."""
    require("variations", variations, Mapping, "a mapping of move counts to lines")
    frozen = {}
    for count, lines in variations.items():
        moment = require_int("a variation's move count", count, 0)
        if offered := tuple(map(_as_variation, lines)):
            frozen[moment] = offered
    return FrozenMap(dict(sorted(frozen.items())))


def _as_variation(line: Iterable[Move]) -> Variation:
    return line if isinstance(line, Variation) else Variation(line)


def have_comments(variations: Variations) -> bool:
    """Tell whether any variation has a comment, which the older formats cannot hold."""
    return any(line.comment for lines in variations.values() for line in lines)


def check_variation(position: Position, line: tuple[AnyMove, ...], count: int) -> None:
    """Check a variation from the position after ``count`` moves.

    Raises:
        IllegalMoveError: If one of its moves is illegal.
        InvalidValueError: If it has no move, or goes on after a draw.
    """
    place = f"a variation after move {count}"
    if not line:
        raise InvalidValueError(f"{place} has no move")
    try:
        for move in line[:-1]:
            if isinstance(move, Draw):
                raise InvalidValueError(
                    f"{place} must end at '{move}', since that card is unknown"
                )
            position = advance(position, move)
        effect(position, line[-1])
    except IllegalMoveError as error:
        error.args = (f"{place}: {error}",)
        raise
