"""Submitting games to an executor a few at a time, and collecting their results."""

import math
import os
import pickle
import secrets
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from itertools import islice
from queue import Empty, SimpleQueue

from ebbeflut._core.checks import require, require_int
from ebbeflut.players._results import GameResult

# Executors do not tell their size. Two games per CPU keep a local pool busy.
_DEFAULT_IN_FLIGHT = max(32, 2 * (os.cpu_count() or 1))


class Dispatcher:
    """One run through the games of a match."""

    def __init__(
        self,
        play: Callable[[int], GameResult],
        executor: Executor | None,
        in_flight: object,
        on_error: Callable[[int, Exception], object] | None,
    ) -> None:
        if executor is not None:
            require("executor", executor, Executor)
        # Dask answers a call that it has seen before from its cache, even a failed one.
        # The token makes the calls of this run differ from those of any other.
        self._play = partial(_call, secrets.token_hex(), play)
        self._executor = executor
        in_flight = _DEFAULT_IN_FLIGHT if in_flight is None else in_flight
        limit = require_int("in_flight", in_flight, 1)
        self._in_flight = 1 if executor is None else limit
        self._on_error = on_error
        self._numbers: dict[Future[GameResult], int] = {}
        self._ended: SimpleQueue[Future[GameResult]] = SimpleQueue()
        self._failures: dict[int, Exception] = {}

    def run(self, numbers: Iterable[int]) -> Generator[GameResult, None, None]:
        """Yield the games of these ascending numbers as they end.

        After a failure, only games with lower numbers are awaited. So the error that is
        raised does not depend on which worker was quicker.
        """
        waiting = iter(numbers)
        try:
            while self._top_up(waiting):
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

    def uncollected(self) -> list[GameResult]:
        """Remove and return the finished games that have not been yielded."""
        ended = [future for future in self._numbers if _has_result(future)]
        for future in ended:
            del self._numbers[future]
        return [future.result() for future in ended]

    def _top_up(self, waiting: Iterator[int]) -> bool:
        """Submit games up to the limit, and tell whether any is left to wait for."""
        if not self._failures:
            for number in islice(waiting, self._in_flight - len(self._numbers)):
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
            return self._executor.submit(self._play, number)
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


def _has_result(future: Future[GameResult]) -> bool:
    return future.done() and not future.cancelled() and future.exception() is None
