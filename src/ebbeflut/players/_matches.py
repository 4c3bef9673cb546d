"""Many games between two players."""

from collections.abc import Callable, Generator, Sequence
from concurrent.futures import Executor
from contextlib import closing, suppress
from functools import partial
from typing import SupportsIndex

from ebbeflut._rules.outcomes import outcome
from ebbeflut._values.checks import require, require_int, wrong_type
from ebbeflut._values.errors import InvalidValueError
from ebbeflut._values.position import DEFAULT_RULES, Rules
from ebbeflut._values.sides import Side
from ebbeflut.players._games import (
    PlayerError,
    derive_seed,
    play_game,
    require_player,
    seed_or_fresh,
)
from ebbeflut.players._player import Player
from ebbeflut.players._results import GameResult, MatchResult

_Job = Callable[[], GameResult]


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
) -> MatchResult:
    """Play each of a number of deals twice, with the players changing sides.

    >>> from ebbeflut.players import GreedyPlayer, RandomPlayer, play_match
    >>> play_match(GreedyPlayer(), RandomPlayer(), games=4, seed=1).wins
    4

    Args:
        first: The player for whom the result is summed up.
        second: Its opponent.
        games: How many games; an even number.
        seed: Fixes all deals and rngs. By default it is a fresh one.
        executor: Where to run the games, such as a process pool. It does not change
            the result, as long as the players keep no state between calls.
        rules: The rule settings.
        keep_records: Whether each game's result holds its record.
        progress: Called with each game's result, in order and in this process. What
            it has been given is safe from Ctrl-C or a worker that dies.

    Raises:
        PlayerError: If a player fails. It holds the games that were finished.
    """
    require_player("first", first)
    require_player("second", second)
    require("rules", rules, Rules)
    require("keep_records", keep_records, bool)
    if executor is not None:
        require("executor", executor, Executor)
    if progress is not None and not callable(progress):
        raise wrong_type("progress", "a function", progress)
    deals, odd = divmod(require_int("games", games, 2), 2)
    if odd:
        raise InvalidValueError(
            f"games must be even, since each deal is played twice, not {games}"
        )
    seed = seed_or_fresh(seed)
    jobs = [
        partial(
            _play,
            first,
            second,
            derive_seed(seed, f"match {deal}"),
            side,
            rules,
            keep_records,
        )
        for deal in range(deals)
        for side in Side
    ]
    finished = []
    try:
        with closing(_results(jobs, executor)) as results:
            for result in results:
                finished.append(result)
                if progress is not None:
                    progress(result)
    except PlayerError as error:
        error.finished = tuple(finished)
        raise
    except Exception as error:
        if executor is not None and "pickle" in str(error).lower():
            error.add_note(
                "A player on a pool must pickle; define it at a module's top level."
            )
        raise
    return MatchResult(finished, seed)


def _results(
    jobs: Sequence[_Job], executor: Executor | None
) -> Generator[GameResult, None, None]:
    if executor is None:
        yield from (job() for job in jobs)
        return
    futures = [executor.submit(job) for job in jobs]
    try:
        for index, future in enumerate(futures):
            try:
                yield future.result()
            except PlayerError:
                # Other workers have got further. Keep what they have, or soon will.
                for later in [f for f in futures[index + 1 :] if not f.cancel()]:
                    with suppress(Exception):
                        yield later.result()
                raise
    finally:
        for future in futures:
            future.cancel()


def _play(
    first: Player, second: Player, seed: int, side: Side, rules: Rules, keep: bool
) -> GameResult:
    ebbe, flut = (first, second) if side is Side.EBBE else (second, first)
    record = play_game(ebbe, flut, seed=seed, rules=rules)
    result = outcome(record.final_state)
    assert result is not None
    return GameResult(seed, side, result, record if keep else None)
