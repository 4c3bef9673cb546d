"""Submitting games to an executor a few at a time, and collecting their results."""

import math
import os
import pickle
import secrets
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from itertools import islice
from queue import Empty, SimpleQueue

import attrs
from attrs.validators import optional

from ebbeflut._core.checks import is_a, require_int
from ebbeflut.players._results import GameResult


def _limit(in_flight: object) -> int:
    # Executors do not tell their size. Two games per CPU keep a local pool busy.
    default = max(32, 2 * (os.cpu_count() or 1))
    return default if in_flight is None else require_int("in_flight", in_flight, 1)


@attrs.define
class Dispatcher:
    """One run through the games of a match."""

    _play: Callable[[int], GameResult]
    _executor: Executor | None = attrs.field(validator=optional(is_a(Executor)))
    _in_flight: int = attrs.field(converter=_limit)
    _on_error: Callable[[int, Exception], object] | None = None
    _numbers: dict[Future[GameResult], int] = attrs.Factory(dict)
    _ended: SimpleQueue[Future[GameResult]] = attrs.Factory(SimpleQueue)
    _failures: dict[int, Exception] = attrs.Factory(dict)

    def run(self, numbers: Iterator[int]) -> Generator[GameResult, None, None]:
        """Yield the games of these ascending numbers as they end.

        After a failure, only games with lower numbers are awaited. So the error that is
        raised does not depend on which worker was quicker.
        """
        try:
            while self._top_up(numbers):
                yield from self._collect(self._next_ended())
            if self._failures:
                yield from self.uncollected()
                raise self._failures[min(self._failures)]
        finally:
            # Only thread pools cancel safely. In Python 3.11, a process pool with a
            # cancelled future hangs when a worker dies; Dask may print a traceback.
            if isinstance(self._executor, ThreadPoolExecutor):
                for future in self._numbers:
                    future.cancel()

    def uncollected(self) -> Iterator[GameResult]:
        """Remove and yield the finished games that ``run`` has not yielded."""
        for future in list(self._numbers):
            if future.done() and not future.cancelled() and future.exception() is None:
                del self._numbers[future]
                yield future.result()

    def _top_up(self, waiting: Iterator[int]) -> bool:
        """Submit games up to the limit, and tell whether any is left to wait for."""
        if not self._failures:
            limit = 1 if self._executor is None else self._in_flight
            for number in islice(waiting, limit - len(self._numbers)):
                try:
                    future = self._submit(number)
                except Exception as error:  # The executor is broken, or shut down.
                    self._failures[number] = error
                    break
                self._numbers[future] = number
                future.add_done_callback(self._ended.put)
        first_failure = min(self._failures, default=math.inf)
        return any(number < first_failure for number in self._numbers.values())

    def _submit(self, number: int) -> Future[GameResult]:
        if self._executor is not None:
            # Dask answers a call that it has seen before from its cache, even a failed
            # one. The token makes this call differ from any other.
            play = partial(_call, secrets.token_hex(), self._play)
            return self._executor.submit(play, number)
        future: Future[GameResult] = Future()
        try:
            future.set_result(self._play(number))
        except Exception as error:
            future.set_exception(error)
        return future

    def _collect(self, future: Future[GameResult]) -> Iterator[GameResult]:
        number = self._numbers.pop(future)
        try:
            game = future.result()
        except Exception as error:
            try:
                self._advise_on_pickling(error)
                if self._on_error is None:
                    raise
                self._on_error(number, error)
            except Exception as failure:
                self._failures[number] = failure
        else:
            yield game

    def _advise_on_pickling(self, error: Exception) -> None:
        """Try to pickle the game, since the error differs between Python versions."""
        if isinstance(error, pickle.PicklingError | AttributeError | TypeError):
            try:
                pickle.dumps(self._play)
            except Exception:
                error.add_note(
                    "A player on a pool must pickle; define it at a module's top level."
                )

    def _next_ended(self) -> Future[GameResult]:
        while True:
            # On Windows, Ctrl-C cannot interrupt a wait that has no timeout.
            with suppress(Empty):
                return self._ended.get(timeout=0.2)


def _call(_token: str, play: Callable[[int], GameResult], number: int) -> GameResult:
    return play(number)
