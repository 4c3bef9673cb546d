"""Matches: their seeds and seats, and playing them so that they can be resumed."""

import logging
from collections.abc import Callable, Container, Generator, Iterable
from concurrent.futures import Executor
from contextlib import closing, suppress
from heapq import heappop, heappush
from typing import SupportsIndex, final

import attrs

import ebbeflut as ef
from ebbeflut._core.base import Value
from ebbeflut._core.checks import is_a, require, require_all, require_int, wrong_type
from ebbeflut._core.position import DEFAULT_RULES
from ebbeflut.players._dispatch import Dispatcher
from ebbeflut.players._games import (
    Player,
    derive_seed,
    play_game,
    require_player,
    seed_or_fresh,
)
from ebbeflut.players._names import name_of
from ebbeflut.players._results import GameResult, MatchResult


def _count(games: SupportsIndex) -> int:
    return require_int("games", games)


@final
@attrs.frozen
class Match(Value):
    """The games of a match, numbered from 1, to be played singly or as a stream.

    These are the games of :func:`play_match` with the same arguments.

    >>> from ebbeflut.players import GreedyPlayer, Match, RandomPlayer
    >>> Match(GreedyPlayer(), RandomPlayer(), games=10).first_side(2)
    Side.FLUT

    Args:
        first: The player from whose view results are given. It is Ebbe in odd games.
        second: Its opponent.
        games: How many games; an even number, unless the deals are fresh.
        seed: Fixes all deals and rngs. By default it is random.
        rules: The rule settings.
        fresh_deals: Give each game its own deal. By default two games share one.
        keep_records: Whether each game's result holds its record.

    Raises:
        InvalidValueError: If ``games`` is too small, or odd without fresh deals.

    .. versionadded:: 1.1.0
    """

    first: Player
    """The player from whose view results are given."""
    second: Player
    """Its opponent."""
    games: int = attrs.field(converter=_count, kw_only=True)
    """The number of games."""
    seed: int = attrs.field(default=None, converter=seed_or_fresh, kw_only=True)
    """The seed that fixes all deals and rngs."""
    rules: ef.Rules = attrs.field(
        default=DEFAULT_RULES, validator=is_a(ef.Rules), kw_only=True
    )
    """The rule settings."""
    fresh_deals: bool = attrs.field(default=False, validator=is_a(bool), kw_only=True)
    """Whether each game has its own deal."""
    keep_records: bool = attrs.field(default=False, validator=is_a(bool), kw_only=True)
    """Whether each game's result holds its record."""

    def __attrs_post_init__(self) -> None:
        require_player("first", self.first)
        require_player("second", self.second)
        require_int("games", self.games, 1 if self.fresh_deals else 2)
        if self.games % 2 and not self.fresh_deals:
            raise ef.InvalidValueError(
                f"games must be even, since each deal is played twice, not {self.games}"
            )

    def game_seed(self, number: SupportsIndex) -> int:
        """Return the seed with which :func:`play_game` repeats a game."""
        index = self._checked(number) - 1
        deal = index if self.fresh_deals else index // 2
        return derive_seed(self.seed, f"match {deal}")

    def first_side(self, number: SupportsIndex) -> ef.Side:
        """Return the side that the first player has in a game."""
        return ef.Side.EBBE if self._checked(number) % 2 else ef.Side.FLUT

    def play_game(self, number: SupportsIndex) -> GameResult:
        """Play one of the games, in this process, and return its result.

        >>> from ebbeflut.players import GreedyPlayer, Match, RandomPlayer
        >>> match = Match(GreedyPlayer(), RandomPlayer(), games=10_000_000, seed=1)
        >>> match.play_game(9_999_999).score
        1.0

        Args:
            number: The game's number, from 1.

        Raises:
            PlayerError: If a player fails.
            InvalidValueError: If the match has no such game.
        """
        number = self._checked(number)
        seed, side = self.game_seed(number), self.first_side(number)
        players = {side: self.first, side.opponent: self.second}
        ebbe, flut = players[ef.Side.EBBE], players[ef.Side.FLUT]
        record = play_game(ebbe, flut, seed=seed, rules=self.rules)
        assert record.outcome is not None
        kept = record if self.keep_records else None
        return GameResult(seed, side, record.outcome, kept, number=number)

    def as_completed(
        self,
        executor: Executor | None = None,
        *,
        skip: Container[int] = (),
        in_flight: SupportsIndex | None = None,
        on_error: Callable[[int, Exception], object] | None = None,
    ) -> Generator[GameResult, None, None]:
        """Play the games, and yield each as it ends. No result is kept in memory.

        When a game fails, no more are started. The games with lower numbers are
        awaited, all finished games are yielded, and then the error is raised.

        >>> from ebbeflut.players import Match, RandomPlayer
        >>> match = Match(RandomPlayer(), RandomPlayer(), games=4)
        >>> [game.number for game in match.as_completed(skip={2})]
        [1, 3, 4]

        Args:
            executor: Where to run the games. By default they run here, in order.
            skip: The numbers of games that are not to be played.
            in_flight: The most games that the executor holds at a time. By default
                it is 32, or two for each of this machine's CPUs if that is more.
            on_error: Called with the number and the error of a game that has failed.
                Unless it raises, the match goes on without that game.

        Raises:
            PlayerError: If a player fails. The executor's errors are passed on too.
            InvalidValueError: If ``in_flight`` is less than 1.
        """
        require("skip", skip, Container)
        if on_error is not None and not callable(on_error):
            raise wrong_type("on_error", "a function", on_error)
        dispatcher = Dispatcher(self.play_game, executor, in_flight, on_error)
        return dispatcher.run(n for n in range(1, self.games + 1) if n not in skip)

    def _checked(self, number: SupportsIndex) -> int:
        return require_int("a game's number", number, 1, self.games)


def play_match(
    first: Player,
    second: Player,
    *,
    games: SupportsIndex,
    seed: SupportsIndex | None = None,
    executor: Executor | None = None,
    rules: ef.Rules = DEFAULT_RULES,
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

    If any exception interrupts the match, such as Ctrl-C or a worker's death, it gets
    the attributes ``finished`` and ``match_seed``, with which the match
    :ref:`can be resumed <resuming>`.

    Args:
        first: The player from whose view the result is given.
        second: Its opponent.
        games: How many games; an even number, unless the deals are fresh.
        seed: Fixes all deals and rngs. By default it is random.
        executor: Where to run the games, such as a process pool. It does not change
            the result, as long as the players keep no state between calls.
        rules: The rule settings.
        keep_records: Whether each game's result holds its record.
        progress: Called with each new game's result, in order and in this process.
            If the match is interrupted, it gets all other finished games too.
        fresh_deals: Whether each game has a deal of its own. Without it, a player
            against itself plays each game twice, move for move.
        finished: Games of this match that need not be played again.
        in_flight: As in :meth:`Match.as_completed`.

    Returns:
        The games in order, and their totals.

    Raises:
        PlayerError: If a player fails. The executor's errors are passed on too.
        InvalidValueError: If ``games`` is too small or odd, or a game in ``finished``
            is not of this match.

    .. versionadded:: 1.1.0
       ``fresh_deals``, ``finished`` and ``in_flight``.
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
    dispatcher = Dispatcher(match.play_game, executor, in_flight)
    _advise_on_self_play(match)
    missing = (n for n in range(1, match.games + 1) if n not in tally.games)
    try:
        try:
            with closing(dispatcher.run(missing)) as stream:
                for game in stream:
                    tally.add(game)
                    tally.report(past_gaps=False)
        finally:
            for game in dispatcher.uncollected():
                tally.add(game)
            tally.report(past_gaps=True)
    except BaseException as error:
        # Use `vars`, since a frozen exception class would refuse `setattr`.
        vars(error).update(finished=tally.in_order(), match_seed=match.seed)
        raise
    names = f"{name_of(first)} against {name_of(second)}"
    return MatchResult(tally.in_order(), match.seed, _names=names)


class _Tally:
    """The finished games by number. New ones are passed to ``progress`` in order."""

    def __init__(
        self,
        games: dict[int, GameResult],
        progress: Callable[[GameResult], object] | None,
    ) -> None:
        self.games = games
        self._progress = progress
        self._unreported: list[int] = []  # A heap of numbers.
        self._first_gap = 1  # The lowest number of a game that is still missing.

    def add(self, game: GameResult) -> None:
        assert game.number is not None
        self.games[game.number] = game
        heappush(self._unreported, game.number)

    def in_order(self) -> tuple[GameResult, ...]:
        return tuple(self.games[number] for number in sorted(self.games))

    def report(self, *, past_gaps: bool) -> None:
        """Pass on the new games up to the first missing one, or all of them."""
        while self._first_gap in self.games:
            self._first_gap += 1
        while self._progress is not None and self._unreported:
            if self._unreported[0] > self._first_gap and not past_gaps:
                return
            try:
                self._progress(self.games[heappop(self._unreported)])
            except BaseException:
                # The callback has ended the match, so do not call it again.
                self._progress = None
                raise


def _advise_on_self_play(match: Match) -> None:
    with suppress(Exception):  # Players that hold arrays may refuse to be compared.
        if not match.fresh_deals and match.first == match.second:
            # Log the advice, since `warnings.warn` would stop a program that turns
            # warnings into errors.
            logging.getLogger("ebbeflut.players").warning(
                "A player against itself plays each game twice, move for move; "
                "pass fresh_deals=True for a new deal in every game."
            )


def _by_number(finished: Iterable[GameResult], match: Match) -> dict[int, GameResult]:
    """Check that the games are of this match, and drop unwanted records."""
    games = {}
    for game in require_all("finished", finished, GameResult):
        if (number := game.number) is None:
            raise ef.InvalidValueError("a game in finished has no number")
        if not (
            1 <= number <= match.games
            and game.seed == match.game_seed(number)
            and game.first_side is match.first_side(number)
            and (game.record is None or game.record.rules == match.rules)
        ):
            raise ef.InvalidValueError(
                f"game {number} in finished is of another match; "
                "pass the seed and the settings that it was played with"
            )
        if match.keep_records and game.record is None:
            raise ef.InvalidValueError(
                f"game {number} in finished has no record to keep"
            )
        games[number] = game if match.keep_records else attrs.evolve(game, record=None)
    return games
