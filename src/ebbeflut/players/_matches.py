"""Playing a whole match, and keeping its games whatever happens."""

import logging
from collections.abc import Callable, Iterable
from concurrent.futures import Executor
from contextlib import closing, suppress
from typing import SupportsIndex

import attrs

from ebbeflut._core.checks import require_all, wrong_type
from ebbeflut._core.errors import InvalidValueError
from ebbeflut._core.position import DEFAULT_RULES, Rules
from ebbeflut.players._player import Player
from ebbeflut.players._results import GameResult, MatchResult
from ebbeflut.players._schedule import Match


def play_match(
    first: Player,
    second: Player,
    *,
    games: SupportsIndex,
    seed: SupportsIndex | None = None,
    executor: Executor | None = None,
    rules: Rules = DEFAULT_RULES,
    keep_records: bool = False,
    progress: Callable[[GameResult], object] | None = None,
    fresh_deals: bool = False,
    finished: Iterable[GameResult] = (),
    in_flight: SupportsIndex | None = None,
) -> MatchResult:
    """Play each of a number of deals twice, with the players changing sides.

    >>> from ebbeflut.players import GreedyPlayer, RandomPlayer, play_match
    >>> play_match(GreedyPlayer(), RandomPlayer(), games=4, seed=1).wins
    4

    Whatever breaks a match off, be it Ctrl-C or a worker that dies, the exception
    gets the attributes ``finished`` and ``match_seed``, with which the match
    :ref:`can be resumed <resuming>`.

    Args:
        first: The player for whom the result is summed up.
        second: Its opponent.
        games: How many games; an even number, unless the deals are fresh.
        seed: Fixes all deals and rngs. By default it is a fresh one.
        executor: Where to run the games, such as a process pool. It does not change
            the result, as long as the players keep no state between calls.
        rules: The rule settings.
        keep_records: Whether each game's result holds its record.
        progress: Called with each new game's result, in order and in this process.
            If the match breaks off, it also gets those that ended after a gap.
        fresh_deals: Whether each game has a deal of its own. Without it, a player
            against itself plays each game twice, move for move.
        finished: Games of this match that need not be played again.
        in_flight: As in :meth:`Match.as_completed`.

    Raises:
        PlayerError: If a player fails. The executor's errors are passed on too.
        InvalidValueError: If a game in ``finished`` is not of this match.
    """
    match = Match(
        first,
        second,
        games=games,
        seed=seed,
        rules=rules,
        fresh_deals=fresh_deals,
        keep_records=keep_records,
    )
    if progress is not None and not callable(progress):
        raise wrong_type("progress", "a function", progress)
    tally = _Tally(_by_number(finished, match), progress)
    dispatcher = match._dispatcher(executor, in_flight, None)
    _advise_on_self_play(match)
    missing = (n for n in range(1, match.games + 1) if n not in tally.games)
    try:
        with closing(dispatcher.run(missing)) as stream:
            for game in stream:
                tally.add(game)
                tally.report_up_to_a_gap()
    except BaseException as error:
        for game in dispatcher.uncollected():
            tally.add(game)
        _attach(error, tally, match)
        try:
            tally.report_the_rest()
        except BaseException as later:
            _attach(later, tally, match)
            raise
        raise
    return MatchResult(tally.in_order(), match.seed)


class _Tally:
    """The games that have ended, which ``progress`` is to get in order."""

    def __init__(
        self,
        games: dict[int, GameResult],
        progress: Callable[[GameResult], object] | None,
    ) -> None:
        self.games = games
        self._progress = progress
        self._unreported: set[int] = set()
        self._next = 1

    def add(self, game: GameResult) -> None:
        assert game.number is not None
        self.games[game.number] = game
        self._unreported.add(game.number)

    def in_order(self) -> tuple[GameResult, ...]:
        return tuple(self.games[number] for number in sorted(self.games))

    def report_up_to_a_gap(self) -> None:
        while self._next in self.games:
            if self._next in self._unreported:
                self._report(self._next)
            self._next += 1

    def report_the_rest(self) -> None:
        for number in sorted(self._unreported):
            self._report(number)

    def _report(self, number: int) -> None:
        self._unreported.remove(number)
        if self._progress is not None:
            try:
                self._progress(self.games[number])
            except BaseException:
                self._progress = None  # It has broken the match off, and wants no more.
                raise


def _advise_on_self_play(match: Match) -> None:
    with suppress(Exception):  # Players that hold arrays may refuse to be compared.
        if not match.fresh_deals and match.first == match.second:
            # Not a warning, which would break programs that turn those into errors.
            logging.getLogger("ebbeflut.players").warning(
                "A player against itself plays each game twice, move for move; "
                "pass fresh_deals=True for a new deal in every game."
            )


def _attach(error: BaseException, tally: _Tally, match: Match) -> None:
    # The error keeps its class, by which programs catch it. That may forbid `setattr`.
    vars(error).update(finished=tally.in_order(), match_seed=match.seed)


def _by_number(finished: Iterable[GameResult], match: Match) -> dict[int, GameResult]:
    """Check that the games are of this match, and shape them as it would."""
    games = {}
    for game in require_all("finished", finished, GameResult):
        if (number := game.number) is None:
            raise InvalidValueError("a game in finished has no number")
        if not (
            1 <= number <= match.games
            and game.seed == match.game_seed(number)
            and game.first_side is match.first_side(number)
            and (game.record is None or game.record.rules == match.rules)
        ):
            raise InvalidValueError(
                f"game {number} in finished is of another match; "
                "pass the seed and the settings that it was played with"
            )
        if match.keep_records and game.record is None:
            raise InvalidValueError(f"game {number} in finished has no record to keep")
        games[number] = game if match.keep_records else attrs.evolve(game, record=None)
    return games
