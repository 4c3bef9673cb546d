"""Playing a match in workers, where a bot that crashes or hangs loses only its game."""

import faulthandler
import time
from collections.abc import Callable, Container, Iterable
from concurrent.futures import Future
from contextlib import suppress
from ctypes import Structure, c_double, c_int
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


class _Slot(Structure):
    """How a game stood when a player was last asked. Ebbe is side 0, and Flut 1."""

    _fields_ = (
        ("asked", c_int),
        ("asked_at", c_double),
        ("scores", c_int * 2),
        ("seconds", c_double * 2),  # What each side's finished answers have taken.
        ("slowest", c_double),  # The seconds of the slowest of those answers.
    )

    def note(self, observation: ef.Observation) -> None:
        now = time.perf_counter()
        taken = now - (self.asked_at or now)
        self.seconds[self.asked] += taken
        self.slowest = max(self.slowest, taken)
        self.asked, self.asked_at = int(observation.to_move is ef.Side.FLUT), now
        self.scores = tuple(map(observation.score, ef.Side))

    def forfeit(self, limit: float | None) -> ef.Outcome:
        """Return the outcome after ``limit`` seconds have run out, or after a crash.

        The side being asked loses a crash, and loses on time if its open answer is the
        slowest of the game, as a hung bot's is. Otherwise the slower side loses.
        """
        loser = self.asked
        if limit and (pending := max(limit - sum(self.seconds), 0)) < self.slowest:
            self.seconds[self.asked] += pending
            loser = self.seconds[1] > self.seconds[0]
        return ef.Outcome(*self.scores, ef.Side.FLUT if loser else ef.Side.EBBE)


_slots: list[_Slot] = []  # In a worker, those of its pool.


class MatchPool(Pool):
    """A pool for the games of one match, which turns a failed game into a forfeit.

    Each game in flight has a slot of shared memory, which outlives a crash.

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
        self._slots = RawArray(_Slot, 2 * workers)
        self._numbers: list[int | None] = [None] * len(self._slots)  # By slot.
        super().__init__(workers, timeout, partial(_start, self._slots, names, limit))

    def play(self, skip: Container[int], add: Callable[[GameResult, str], Any]) -> None:
        """Pass each game to ``add`` as it ends, with its cause of failure or ``""``."""
        match = self._match

        def forfeit(number: int, error: Exception) -> None:
            cause = _cause_of(error, self._timeout)
            limit = self._timeout if isinstance(error, TimeoutError) else None
            outcome = self._release(number).forfeit(limit)
            seed, side = match.game_seed(number), match.first_side(number)
            add(GameResult(seed, side, outcome, number=number), cause)

        for game in match.as_completed(
            self, skip=skip, in_flight=len(self._slots), on_error=forfeit
        ):
            self._release(game.number)
            add(game, "")

    def submit(self, play: Callable[[int], Any], number: int, /) -> Future[Any]:  # type: ignore[override]
        index = self._numbers.index(None)
        self._numbers[index], self._slots[index] = number, _Slot()
        return super().submit(_play, play, number, index)

    def _release(self, number: int | None) -> _Slot:
        index = self._numbers.index(number)
        self._numbers[index] = None
        return self._slots[index]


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


def _start(slots: Iterable[_Slot], names: Iterable[str], limit: float | None) -> None:
    """Prepare a worker. Pebble does not time this, so it has a watchdog of its own."""
    _slots.extend(slots)
    for name in names:
        if limit:
            faulthandler.dump_traceback_later(limit, exit=True)
        with suppress(CommandError):  # The first game tries again, and reports it.
            bots.load_player(name)
    faulthandler.cancel_dump_traceback_later()


def _play(play: Callable[[int], object], number: int, index: int) -> object:
    bots.on_question = _slots[index].note
    return play(number)
