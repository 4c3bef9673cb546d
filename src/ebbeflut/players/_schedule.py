"""A match before it is played: which games it has."""

import pickle
from collections.abc import Callable, Container, Generator
from concurrent.futures import Executor
from typing import SupportsIndex, final

import attrs

from ebbeflut._core.base import Value
from ebbeflut._core.checks import is_a, require, require_int, wrong_type
from ebbeflut._core.errors import InvalidValueError
from ebbeflut._core.position import DEFAULT_RULES, Rules
from ebbeflut._core.sides import Side
from ebbeflut.players._dispatch import Dispatcher, OnError
from ebbeflut.players._games import (
    derive_seed,
    play_game,
    require_player,
    seed_or_fresh,
)
from ebbeflut.players._player import Player
from ebbeflut.players._results import GameResult


def _count(games: SupportsIndex) -> int:
    return require_int("games", games)


@final
@attrs.frozen
class Match(Value):
    """The games of a match, numbered from 1, to be played singly or as a stream.

    These are the games of :func:`play_match` with the same arguments.

    >>> from ebbeflut.players import GreedyPlayer, Match, RandomPlayer
    >>> match = Match(GreedyPlayer(), RandomPlayer(), games=10_000_000, seed=1)
    >>> match.play_game(9_999_999).first_side
    Side.EBBE
    """

    first: Player
    """The player for whom results are told. It is Ebbe in the odd games."""
    second: Player
    """Its opponent."""
    games: int = attrs.field(converter=_count, kw_only=True)
    """How many games; an even number, unless the deals are fresh."""
    seed: int = attrs.field(default=None, converter=seed_or_fresh, kw_only=True)
    """Fixes all deals and rngs. By default it is a fresh one."""
    rules: Rules = attrs.field(
        default=DEFAULT_RULES, validator=is_a(Rules), kw_only=True
    )
    """The rule settings."""
    fresh_deals: bool = attrs.field(default=False, validator=is_a(bool), kw_only=True)
    """Whether each game has a deal of its own, and not each pair of games. Without
    it, a player against itself plays each game twice, move for move."""
    keep_records: bool = attrs.field(default=False, validator=is_a(bool), kw_only=True)
    """Whether each game's result holds its record."""

    def __attrs_post_init__(self) -> None:
        require_player("first", self.first)
        require_player("second", self.second)
        require_int("games", self.games, 1 if self.fresh_deals else 2)
        if self.games % 2 and not self.fresh_deals:
            raise InvalidValueError(
                f"games must be even, since each deal is played twice, not {self.games}"
            )

    def game_seed(self, number: SupportsIndex) -> int:
        """Return the seed with which :func:`play_game` repeats a game."""
        index = self._checked(number) - 1
        deal = index if self.fresh_deals else index // 2
        return derive_seed(self.seed, f"match {deal}")

    def first_side(self, number: SupportsIndex) -> Side:
        """Return the side that the first player has in a game."""
        return Side.EBBE if self._checked(number) % 2 else Side.FLUT

    def play_game(self, number: SupportsIndex) -> GameResult:
        """Play one of the games, in this process.

        Raises:
            PlayerError: If a player fails.
        """
        number = self._checked(number)
        seed, side = self.game_seed(number), self.first_side(number)
        players = {side: self.first, side.opponent: self.second}
        ebbe, flut = players[Side.EBBE], players[Side.FLUT]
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
        """Play the games, and yield each as it ends. Nothing is kept of it here.

        When a game fails, no more are started. The games before it are waited for,
        and all that have ended are yielded; then its error is raised.

        Args:
            executor: Where to run the games. By default they run here, in order.
            skip: The numbers of games that are not to be played.
            in_flight: The most games that the executor holds at a time. By default
                it is two for each worker of a standard pool or of Dask, or else 32.
            on_error: Called with the number and the error of a game that has failed.
                Unless it raises, the match goes on without that game.

        Raises:
            PlayerError: If a player fails. The executor's errors are passed on too.
        """
        require("skip", skip, Container)
        if on_error is not None and not callable(on_error):
            raise wrong_type("on_error", "a function", on_error)
        dispatcher = self._dispatcher(executor, in_flight, on_error)
        return dispatcher.run(n for n in range(1, self.games + 1) if n not in skip)

    def _dispatcher(
        self, executor: Executor | None, in_flight: object, on_error: OnError | None
    ) -> Dispatcher:
        def report(number: int, error: Exception) -> None:
            if self._fails_to_pickle_with(error):
                error.add_note(
                    "A player on a pool must pickle; define it at a module's top level."
                )
            if on_error is None:
                raise error
            on_error(number, error)

        return Dispatcher(self.play_game, executor, in_flight, report)

    def _fails_to_pickle_with(self, error: Exception) -> bool:
        """Try it out, since the kind and wording of the error vary with the Python."""
        if isinstance(error, pickle.PicklingError | AttributeError | TypeError):
            try:
                pickle.dumps(self)
            except Exception:
                return True
        return False

    def _checked(self, number: SupportsIndex) -> int:
        return require_int("a game's number", number, 1, self.games)
