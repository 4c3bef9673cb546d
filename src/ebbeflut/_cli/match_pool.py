"""Playing a match in workers, where a bot that crashes or hangs loses only its game."""

import faulthandler
import time
from collections.abc import Callable, Container, Iterable
from concurrent.futures import Future
from contextlib import suppress
from functools import partial
from multiprocessing import RawArray
from typing import Any

from pebble import ProcessExpired

import ebbeflut as ef
from ebbeflut._cli import bots
from ebbeflut._cli.errors import CommandError
from ebbeflut._cli.pool import Pool
from ebbeflut._cli.signals import interruptible
from ebbeflut._frontend.seating import COMPUTERS
from ebbeflut.players import GameResult, Match

# Loading a model may take much longer than a game, so it gets these seconds on top.
_EXTRA_SECONDS_TO_LOAD = 30

_slots: list[Any] = []  # In a worker, those of its pool.


class MatchPool(Pool):
    """A pool for the games of one match, which turns a failed game into a forfeit.

    Each game in flight has a slot of shared memory, which outlives a crash. It holds
    the side that would lose by a crash, the side that would lose on time, and both
    scores. Ebbe is side 0, and Flut 1.

    Args:
        match: The match. Each worker loads its players before its first game.
        workers: How many processes.
        timeout: The seconds that a game may take.
    """

    def __init__(self, match: Match, workers: int, timeout: float | None) -> None:
        names = [str(p) for p in (match.first, match.second) if str(p) not in COMPUTERS]
        limit = timeout and timeout + _EXTRA_SECONDS_TO_LOAD
        if names:
            _try_loading(names, limit)
        self._match = match
        self._slots = [RawArray("b", 4) for _ in range(2 * workers)]
        self._numbers: list[int | None] = [None] * len(self._slots)  # By slot.
        super().__init__(workers, timeout, partial(_start, self._slots, names, limit))

    def play(self, skip: Container[int], add: Callable[[GameResult, str], Any]) -> None:
        """Pass each game to ``add`` as it ends, with its cause of failure or ``""``."""
        match = self._match

        def forfeit(number: int, error: Exception) -> None:
            cause = _cause_of(error, self._timeout)
            by_crash, on_time, ebbe, flut = self._release(number)
            is_flut = on_time if isinstance(error, TimeoutError) else by_crash
            outcome = ef.Outcome(ebbe, flut, ef.Side.FLUT if is_flut else ef.Side.EBBE)
            seed, side = match.game_seed(number), match.first_side(number)
            add(GameResult(seed, side, outcome, number=number), cause)

        for game in match.as_completed(
            self, skip=skip, in_flight=len(self._slots), on_error=forfeit
        ):
            self._release(game.number)
            add(game, "")

    def submit(self, play: Callable[[int], Any], number: int, /) -> Future[Any]:  # type: ignore[override]
        index = self._numbers.index(None)
        self._numbers[index], self._slots[index][:] = number, (0, 0, 0, 0)
        return super().submit(_play, play, number, index, self._timeout or 0)

    def _release(self, number: int | None) -> list[int]:
        index = self._numbers.index(number)
        self._numbers[index] = None
        return list(self._slots[index])


def _cause_of(error: BaseException, limit: float | None) -> str:
    """Say why a job has failed, or raise an error that ends the whole match."""
    if isinstance(error, TimeoutError):
        return f"the limit of {limit:g} s has run out"
    if isinstance(error, ProcessExpired):
        return "a worker process has died"
    raise error


def _try_loading(names: Iterable[str], limit: float | None) -> None:
    """Load players in a worker of their own, since an import may hang or crash too."""
    with Pool(1, limit) as pool, interruptible():
        for name in names:
            if error := pool.submit(bots.load_player, name).exception():
                cause = _cause_of(error, limit)
                raise CommandError(f"cannot load the player {name!r}: {cause}")


def _start(slots: list[Any], names: Iterable[str], limit: float | None) -> None:
    """Prepare a worker. Pebble does not time this, so it has a watchdog of its own."""
    _slots.extend(slots)
    for name in names:
        if limit:
            faulthandler.dump_traceback_later(limit, exit=True)
        with suppress(CommandError):  # The first game tries again, and reports it.
            bots.load_player(name)
    faulthandler.cancel_dump_traceback_later()


def _play(play: Callable[[int], Any], number: int, index: int, limit: float) -> object:
    """Play a game in a worker, and update its slot before each question to a player."""
    slot, seconds = _slots[index], [0.0, 0.0]
    slowest, asked_at = 0.0, time.perf_counter()

    def note(observation: ef.Observation) -> None:
        nonlocal slowest, asked_at
        now = time.perf_counter()
        seconds[slot[0]] += now - asked_at
        slowest, asked_at = max(slowest, now - asked_at), now
        asked, waiting = (0, 1) if observation.to_move is ef.Side.EBBE else (1, 0)
        left = max(limit - sum(seconds), 0)
        # Suppose that time runs out in the coming answer. If that makes it the game's
        # slowest, the bot hangs and loses. Otherwise the slower side loses.
        is_spared = left < slowest and seconds[asked] + left < seconds[waiting]
        on_time = waiting if is_spared else asked
        slot[:] = asked, on_time, *map(observation.score, ef.Side)

    bots.on_question = note
    return play(number)
