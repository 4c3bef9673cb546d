"""Who has won."""

from typing import SupportsIndex, final

import attrs

from ebbeflut._core.base import Value
from ebbeflut._core.cards import DECKS
from ebbeflut._core.checks import require, require_int
from ebbeflut._core.position import Position, not_a_position
from ebbeflut._core.sides import Side


def _points(value: SupportsIndex) -> int:
    return require_int("a score", value, 0, len(DECKS[Side.EBBE]))


@final
@attrs.frozen
class Outcome(Value):
    """The result of a finished game.

    >>> print(ef.Outcome(ebbe=3, flut=5))
    Flut wins 5-3
    """

    ebbe: int = attrs.field(converter=_points)
    """Ebbe's points."""
    flut: int = attrs.field(converter=_points)
    """Flut's points."""

    @property
    def winner(self) -> Side | None:
        """The side with more points, or ``None`` for a tie."""
        return None if self.ebbe == self.flut else max(Side, key=self.score)

    def score(self, side: Side) -> int:
        """Return a side's points."""
        return self.ebbe if require("side", side, Side) is Side.EBBE else self.flut

    def __str__(self) -> str:
        points = f"{max(self.ebbe, self.flut)}-{min(self.ebbe, self.flut)}"
        return f"{self.winner} wins {points}" if self.winner else f"Tie {points}"


def outcome(state: Position) -> Outcome | None:
    """Return the result of the game, or ``None`` while it goes on.

    >>> ef.outcome(ef.new_game()) is None
    True
    """
    if not isinstance(state, Position):
        raise not_a_position(state)
    if not state.is_over:
        return None
    return Outcome(state.score(Side.EBBE), state.score(Side.FLUT))
