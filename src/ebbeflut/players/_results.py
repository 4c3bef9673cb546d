"""The results of a match, and what they say about the players."""

import math
from collections import defaultdict
from collections.abc import Iterable
from statistics import NormalDist, fmean
from typing import final

import attrs

from ebbeflut._formats.record import Record
from ebbeflut._rules.outcomes import Outcome
from ebbeflut._values.base import Value
from ebbeflut._values.checks import require_all
from ebbeflut._values.errors import InvalidValueError
from ebbeflut._values.sides import Side

_Z = NormalDist().inv_cdf(0.975)


@final
@attrs.frozen
class GameResult(Value):
    """One game of a match."""

    seed: int
    """The seed with which :func:`play_game` repeats it."""
    first_side: Side
    """The side that the match's first player had."""
    outcome: Outcome
    """The points of both sides."""
    record: Record | None = attrs.field(default=None, repr=False)
    """The whole game, if the match keeps its records."""

    @property
    def score(self) -> float:
        """For the first player, 1 for a win, 0.5 for a tie and 0 for a loss."""
        winner = self.outcome.winner
        return 0.5 if winner is None else float(winner is self.first_side)


def _some_games(games: Iterable[GameResult]) -> tuple[GameResult, ...]:
    if not (checked := require_all("games", games, GameResult)):
        raise InvalidValueError("a match's result needs at least one game")
    return checked


@final
@attrs.frozen(repr=False)
class MatchResult(Value):
    """The games of a match, summed up for its first player. ``str`` gives a summary."""

    games: tuple[GameResult, ...] = attrs.field(converter=_some_games)
    """Each game, in order."""

    @property
    def wins(self) -> int:
        """How many games the first player has won."""
        return sum(game.score == 1 for game in self.games)

    @property
    def ties(self) -> int:
        """How many games were ties."""
        return len(self.games) - self.wins - self.losses

    @property
    def losses(self) -> int:
        """How many games the first player has lost."""
        return sum(game.score == 0 for game in self.games)

    @property
    def mean_points(self) -> tuple[float, float]:
        """The cards scored in a game by the first player and by the second."""
        return (
            fmean(game.outcome.score(game.first_side) for game in self.games),
            fmean(game.outcome.score(game.first_side.opponent) for game in self.games),
        )

    @property
    def score(self) -> float:
        """The first player's share of the games from 0 to 1, a tie being a half."""
        return fmean(game.score for game in self.games)

    @property
    def interval(self) -> tuple[float, float]:
        """A 95% confidence interval for :attr:`score`.

        The games on one deal are not independent, so the variance is taken between
        deals. It tells how many independent games the match is worth, and that number
        goes into Wilson's formula. One more deal of the greatest possible variance is
        counted in, so that a short, one-sided match does not claim certainty.
        """
        share = self.score
        by_deal: defaultdict[int, float] = defaultdict(float)
        for game in self.games:
            by_deal[game.seed] += game.score - share
        spread, deals = share * (1 - share), len(by_deal)
        variance = sum(d * d for d in by_deal.values()) / len(self.games) ** 2
        worth = spread / (variance + spread / deals**2) if spread else deals
        centre = (share * worth + _Z**2 / 2) / (worth + _Z**2)
        radius = _Z * math.sqrt(spread * worth + _Z**2 / 4) / (worth + _Z**2)
        return max(0.0, min(share, centre - radius)), min(
            1.0, max(share, centre + radius)
        )

    def __str__(self) -> str:
        (low, high), (first, second) = self.interval, self.mean_points
        return (
            f"+{self.wins} ={self.ties} -{self.losses}, score {self.score:.1%} "
            f"({low:.1%} to {high:.1%}), points {first:.1f} to {second:.1f}"
        )

    def __repr__(self) -> str:
        return f"<MatchResult {self}>"
