"""The results of a match, and what they say about the players."""

import math
from collections import defaultdict
from collections.abc import Iterable
from html import escape
from statistics import NormalDist, fmean
from typing import final

import attrs

import ebbeflut as ef
from ebbeflut._core.base import Value
from ebbeflut._core.checks import is_a, is_none_or, require_all

_Z = NormalDist().inv_cdf(0.975)  # For a two-sided 95% interval.


@final
@attrs.frozen
class GameResult(Value):
    """One game of a match.

    >>> from ebbeflut.players import GameResult
    >>> GameResult(7, ef.Side.FLUT, ef.Outcome(ebbe=2, flut=5)).score
    1.0

    Args:
        seed: The game's seed.
        first_side: The side of the match's first player.
        outcome: The points of both sides.
        record: The whole game.
        number: Its place in the match, from 1.
    """

    seed: int = attrs.field(validator=is_a(int))
    """The seed with which :func:`play_game` repeats it."""
    first_side: ef.Side = attrs.field(validator=is_a(ef.Side))
    """The side that the match's first player had."""
    outcome: ef.Outcome = attrs.field(validator=is_a(ef.Outcome))
    """The points of both sides."""
    record: ef.Record | None = attrs.field(default=None, repr=False)
    """The whole game, if the match keeps its records."""
    number: int | None = attrs.field(
        default=None,
        validator=is_none_or(int),
        eq=False,
        kw_only=True,
    )
    """Its place in the match, from 1. It does not count in equality."""

    @property
    def score(self) -> float:
        """For the first player, 1 for a win, 0.5 for a tie and 0 for a loss."""
        winner = self.outcome.winner
        return 0.5 if winner is None else float(winner is self.first_side)


def _some_games(games: Iterable[GameResult]) -> tuple[GameResult, ...]:
    if not (checked := require_all("games", games, GameResult)):
        raise ef.InvalidValueError("a match's result needs at least one game")
    return checked


@final
@attrs.frozen(repr=False)
class MatchResult(Value):
    """The games of a match, summed up for its first player. ``str`` gives a summary.

    >>> from ebbeflut.players import GameResult, MatchResult
    >>> print(MatchResult([GameResult(7, ef.Side.FLUT, ef.Outcome(2, 5))]))
    +1 =0 -0, score 100.0% (16.7% to 100.0%), points 5.0 to 2.0

    Args:
        games: The results of its games.
        seed: The match's seed, if it is known.

    Raises:
        InvalidValueError: If there is no game.
    """

    games: tuple[GameResult, ...] = attrs.field(converter=_some_games)
    """Each game, in order."""
    seed: int | None = None
    """The seed with which :func:`play_match` repeats them all."""
    # The players' names, which are used only in the caption of a notebook's table.
    _names: str = attrs.field(default="", eq=False, kw_only=True, alias="_names")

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

        The games on one deal are not independent, so each deal's mean score counts
        as one observation. As in the Agresti-Coull interval, about two won and two lost
        deals are added, so that a short or one-sided match gets a wide enough interval.
        """
        by_deal: defaultdict[int, list[float]] = defaultdict(list)
        for game in self.games:
            by_deal[game.seed].append(game.score)
        scores = [fmean(each) for each in by_deal.values()]
        # Add this many won deals, and as many lost ones.
        added = _Z**2 / 2
        count = len(scores) + 2 * added
        mean = (sum(scores) + added) / count
        variance = (sum(score**2 for score in scores) + added) / count - mean**2
        radius = _Z * math.sqrt(variance / count)
        return max(0.0, mean - radius), min(1.0, mean + radius)

    def rows(self) -> tuple[dict[str, int | float | str], ...]:
        """Return a dict of plain values for each game, for ``csv`` or a data frame.

        The seed is text, since its 64 bits overflow the integers of SQLite and Arrow,
        and a float would round it to the seed of another deal.

        >>> from ebbeflut.players import GameResult, MatchResult
        >>> MatchResult([GameResult(7, ef.Side.FLUT, ef.Outcome(2, 5))]).rows()
        ({'number': 1, 'seed': '7', 'first_side': 'Flut', 'first_points': 5,
          'second_points': 2, 'score': 1.0},)

        .. versionadded:: 1.1.0
        .. versionchanged:: 2.0.0
           The seed is text.
        """
        return tuple(
            {
                "number": game.number or place,
                "seed": str(game.seed),
                "first_side": str(game.first_side),
                "first_points": game.outcome.score(game.first_side),
                "second_points": game.outcome.score(game.first_side.opponent),
                "score": game.score,
            }
            for place, game in enumerate(self.games, start=1)
        )

    def _repr_html_(self) -> str:
        cells = {"Games": len(self.games), **_figures(self)}
        head = "".join(f"<th>{heading}</th>" for heading in cells)
        body = "".join(f"<td>{value}</td>" for value in cells.values())
        caption = escape(self._names or "The first player against the second")
        return (
            f"<table><caption>{caption}</caption>"
            f"<thead><tr>{head}</tr></thead><tbody><tr>{body}</tr></tbody></table>"
        )

    def __str__(self) -> str:
        won, tied, lost, points, score, interval = _figures(self).values()
        return f"+{won} ={tied} -{lost}, score {score} ({interval}), points {points}"

    def __repr__(self) -> str:
        return f"<MatchResult {self}>"


def _figures(result: MatchResult) -> dict[str, str]:
    """Return a result's figures as text, by the headings that they have in a table."""
    return {
        "Won": str(result.wins),
        "Tied": str(result.ties),
        "Lost": str(result.losses),
        "Points": " to ".join(f"{mean:.1f}" for mean in result.mean_points),
        "Score": f"{result.score:.1%}",
        "95% interval": " to ".join(f"{end:.1%}" for end in result.interval),
    }
