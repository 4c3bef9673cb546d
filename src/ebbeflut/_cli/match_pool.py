"""Playing a match in workers, where a bot that crashes or hangs loses only its game."""

import faulthandler
from collections.abc import Callable, Sequence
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

# Loading a model may take much longer than a game, so it gets these seconds on top.
_EXTRA_SECONDS_TO_LOAD = 30

_slots: list[Any] = []  # In a worker, those of its pool.


class MatchPool(Pool):
    """A pool that can tell which side was being asked when a game failed.

    Each game in flight has a slot of shared memory, which outlives a crash. Its worker
    uses that slot as ``bots.last_question``.

    Args:
        workers: How many processes.
        timeout: The seconds that a game may take.
        names: The players that each worker loads before its first game.
    """

    def __init__(self, workers: int, timeout: float | None, names: list[str]) -> None:
        limit = timeout and timeout + _EXTRA_SECONDS_TO_LOAD
        if own_bots := [name for name in names if name not in COMPUTERS]:
            _try_loading(own_bots, limit)
        self.in_flight = 2 * workers
        self._slots = [RawArray("b", 3) for _ in range(self.in_flight)]
        self._numbers: list[int | None] = [None] * self.in_flight  # By slot.
        super().__init__(workers, timeout, partial(_start, self._slots, names, limit))

    def submit(self, play: Callable[[int], Any], number: int, /) -> Future[Any]:  # type: ignore[override]
        index = self._numbers.index(None)
        self._numbers[index] = number
        self._slots[index][:] = 0, 0, 0
        return super().submit(_play, play, number, index)

    def release(self, number: int | None) -> ef.Outcome:
        """Free the slot of a game that has ended; return its outcome as a forfeit."""
        index = self._numbers.index(number)
        self._numbers[index] = None
        is_flut, ebbe, flut = self._slots[index]
        return ef.Outcome(ebbe, flut, ef.Side.FLUT if is_flut else ef.Side.EBBE)


def cause_of(error: BaseException, limit: float | None) -> str:
    """Say why a job has failed, or raise an error that ends the whole match."""
    if isinstance(error, TimeoutError):
        return f"the limit of {limit:g} s has run out"
    if isinstance(error, ProcessExpired):
        return "a worker process has died"
    raise error


def _try_loading(names: Sequence[str], limit: float | None) -> None:
    """Load players in a worker of their own, since an import may hang or crash too."""
    with Pool(1, limit) as pool, interruptible():
        for name in names:
            if error := pool.submit(bots.load_player, name).exception():
                cause = cause_of(error, limit)
                raise CommandError(f"cannot load the player {name!r}: {cause}")


def _start(slots: list[Any], names: Sequence[str], limit: float | None) -> None:
    """Prepare a worker. Pebble does not time this, so it has a watchdog of its own."""
    _slots.extend(slots)
    for name in names:
        if limit:
            faulthandler.dump_traceback_later(limit, exit=True)
        with suppress(CommandError):  # The first game tries again, and reports it.
            bots.load_player(name)
    faulthandler.cancel_dump_traceback_later()


def _play(play: Callable[[int], object], number: int, index: int) -> object:
    bots.last_question = _slots[index]
    return play(number)
