"""Handing games to an executor a few at a time, and taking them as they end."""

import math
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from contextlib import suppress
from itertools import islice
from queue import SimpleQueue
from typing import Any, TypeAlias

from ebbeflut._core.checks import require, require_int
from ebbeflut.players._results import GameResult

OnError: TypeAlias = Callable[[int, Exception], object]

_GAMES_PER_WORKER = 2  # One to play, and one to go on with at once.
_WORKERS_IF_UNKNOWN = 16


class Dispatcher:
    """One run through the games of a match."""

    def __init__(
        self,
        play: Callable[[int], GameResult],
        executor: Executor | None,
        in_flight: object,
        on_error: OnError,
    ) -> None:
        if executor is not None:
            require("executor", executor, Executor)
        self._play = play
        self._executor = executor
        self._in_flight = (
            None if in_flight is None else require_int("in_flight", in_flight, 1)
        )
        self._on_error = on_error
        self._numbers: dict[Future[GameResult], int] = {}
        self._ended: SimpleQueue[Future[GameResult]] = SimpleQueue()
        self._failures: dict[int, Exception] = {}

    def run(self, numbers: Iterable[int]) -> Generator[GameResult, None, None]:
        """Yield the games of these ascending numbers as they end.

        After a failure only the games before it are waited for. So the error is that
        of the first game to fail by number, whichever worker was quicker.
        """
        waiting = iter(numbers)
        try:
            while self._top_up(waiting):
                yield from self._collect(self._ended.get())
            if self._failures:
                yield from self.uncollected()
                raise self._failures[min(self._failures)]
        finally:
            self._cancel()

    def uncollected(self) -> list[GameResult]:
        """Take the games that have ended well but have not been yielded."""
        ended = [future for future in self._numbers if _has_result(future)]
        for future in ended:
            del self._numbers[future]
        return [future.result() for future in ended]

    def _top_up(self, waiting: Iterator[int]) -> bool:
        """Start as many games as may be, and tell whether one is worth waiting for."""
        if not self._failures:
            for number in islice(waiting, self._room()):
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
                self._on_error(number, error)
            except Exception as failure:
                self._failures[number] = failure
        else:
            yield game

    def _room(self) -> int:
        """Return how many more games may be in flight."""
        if self._executor is None:
            return 1
        limit = self._in_flight or _GAMES_PER_WORKER * _workers(self._executor)
        return max(0, limit - len(self._numbers))

    def _cancel(self) -> None:
        # Other executors are left to play their few games. A process pool of Python
        # 3.11 that holds a cancelled future hangs when a worker dies, and Dask prints
        # a traceback for one that was about to end.
        if isinstance(self._executor, ThreadPoolExecutor):
            for future in self._numbers:
                future.cancel()


def _workers(executor: Any) -> int:  # noqa: ANN401
    """Ask an executor for its present size, for which there is no public way."""
    with suppress(Exception):  # The standard pools, and their kin.
        return int(executor._max_workers)
    with suppress(Exception):  # Dask, whose clusters grow and shrink.
        return max(1, sum(map(int, executor._client.nthreads().values())))
    return _WORKERS_IF_UNKNOWN


def _has_result(future: Future[GameResult]) -> bool:
    return future.done() and not future.cancelled() and future.exception() is None
