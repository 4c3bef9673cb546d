"""The result of a game."""

from typing import SupportsIndex, final

import attrs

from ebbeflut._core.base import Value
from ebbeflut._core.checks import is_none_or, require, require_int
from ebbeflut._core.components import Side
from ebbeflut._core.position import Position, not_a_position

_MOST_POINTS = len(Side.EBBE.cards)


def _points(value: SupportsIndex) -> int:
    return require_int("a score", value, 0, _MOST_POINTS)


@final
@attrs.frozen(repr=False)
class Outcome(Value):
    """The result of a game that has been played out or forfeited.

    >>> print(ef.Outcome(ebbe=3, flut=5))
    Flut wins 5-3
    >>> print(ef.Outcome(ebbe=3, flut=5, forfeited_by=ef.Side.FLUT))
    Ebbe wins by forfeit at 3-5

    Args:
        ebbe: Ebbe's points.
        flut: Flut's points.
        forfeited_by: The side that has resigned or run out of time, if any.

    Raises:
        InvalidValueError: If a score is not from 0 to 25.
    """

    ebbe: int = attrs.field(converter=_points)
    """Ebbe's points."""
    flut: int = attrs.field(converter=_points)
    """Flut's points."""
    forfeited_by: Side | None = attrs.field(default=None, validator=is_none_or(Side))
    """The side that has resigned or run out of time, or ``None``.

    .. versionadded:: 1.2.0
    """

    @property
    def winner(self) -> Side | None:
        """The side that has won, by points or by a forfeit; ``None`` for a tie."""
        if self.forfeited_by:
            return self.forfeited_by.opponent
        return None if self.ebbe == self.flut else max(Side, key=self.score)

    def score(self, side: Side) -> int:
        """Return a side's points."""
        return self.ebbe if require("side", side, Side) is Side.EBBE else self.flut

    def __str__(self) -> str:
        if (winner := self.winner) is None:
            return f"Tie {self.ebbe}-{self.flut}"
        how = " by forfeit at" if self.forfeited_by else ""
        return f"{winner} wins{how} {self.score(winner)}-{self.score(winner.opponent)}"

    def __repr__(self) -> str:
        forfeit = f", forfeited_by={self.forfeited_by!r}" if self.forfeited_by else ""
        return f"Outcome(ebbe={self.ebbe}, flut={self.flut}{forfeit})"


def outcome(state: Position) -> Outcome | None:
    """Return the result of the game, or ``None`` while it goes on.

    >>> ef.outcome(ef.new_game()) is None
    True

    Args:
        state: A state or an observation. For forfeits, use :attr:`Record.outcome`.
    """
    if not isinstance(state, Position):
        raise not_a_position(state)
    if not state.is_over:
        return None
    return Outcome(state.score(Side.EBBE), state.score(Side.FLUT))
