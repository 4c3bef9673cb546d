"""Submitting games to an executor a few at a time, and collecting their results."""

import math
import os
import pickle
import secrets
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from functools import partial
from itertools import islice
from queue import Empty, SimpleQueue
from typing import SupportsIndex

from ebbeflut._core.checks import require, require_int
from ebbeflut.players._results import GameResult


class Dispatcher:
    """One run through the games of a match.

    Args:
        play: Plays the game with a number.
        executor: Where to run the games, or ``None`` to run them here.
        in_flight: The most games that the executor holds, or ``None`` for the default.
        on_error: Gets the number and error of a failed game, in place of the caller.
    """

    def __init__(
        self,
        play: Callable[[int], GameResult],
        executor: Executor | None,
        in_flight: SupportsIndex | None,
        on_error: Callable[[int, Exception], object] | None = None,
    ) -> None:
        if executor is not None:
            require("executor", executor, Executor)
        if in_flight is None:
            # An executor does not say how many workers it has. Two games for each CPU
            # keep a local pool busy.
            in_flight = max(32, 2 * (os.cpu_count() or 1))
        self._play = play
        self._executor = executor
        self._in_flight = require_int("in_flight", in_flight, 1)
        self._on_error = on_error

        # The games that are submitted and not yet collected, with their numbers.
        self._numbers: dict[Future[GameResult], int] = {}
        self._ended: SimpleQueue[Future[GameResult]] = SimpleQueue()
        self._failures: dict[int, Exception] = {}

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
            self._advise_on_pickling(error)
            self._handle_failure(number, error)
        else:
            yield game

    def _handle_failure(self, number: int, error: Exception) -> None:
        """Keep an error for ``run`` to raise, unless ``on_error`` deals with it."""
        if self._on_error is None:
            self._failures[number] = error
            return
        try:
            self._on_error(number, error)
        except Exception as raised:
            self._failures[number] = raised

    def _advise_on_pickling(self, error: Exception) -> None:
        """Add a note to the error if the players do not pickle.

        The error itself does not tell, since it differs between Python versions.
        """
        if isinstance(error, pickle.PicklingError | AttributeError | TypeError):
            try:
                pickle.dumps(self._play)
            except Exception:
                error.add_note(
                    "A player on a pool must pickle; define it at a module's top level."
                )

    def _next_ended(self) -> Future[GameResult]:
        while True:
            try:
                # On Windows, Ctrl-C cannot interrupt a wait that has no timeout.
                return self._ended.get(timeout=0.2)
            except Empty:
                continue


def _call(_token: str, play: Callable[[int], GameResult], number: int) -> GameResult:
    return play(number)
