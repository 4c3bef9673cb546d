"""A process pool in which a job that hangs or crashes does not affect the others.

Pebble runs the jobs, times them and replaces dead workers. It knows nothing of the
programs that a bot starts, so the workers here take care of those.
"""

import multiprocessing
import os
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, Executor, Future
from contextlib import contextmanager, suppress
from multiprocessing.context import SpawnContext, SpawnProcess
from multiprocessing.synchronize import RLock
from typing import ParamSpec, TypeVar

import pebble
import psutil

from ebbeflut._cli.errors import CommandError

P = ParamSpec("P")
T = TypeVar("T")

WORKER_DIED = "a worker process has died"


class Pool(Executor):
    """Pebble's pool as an executor. Leaving its ``with`` block ends all workers.

    The job of a worker that dies fails with Pebble's ``ProcessExpired``.

    Args:
        workers: How many processes.
        timeout: The seconds after which a job fails with ``TimeoutError``.
        prepare: What each worker does before its first job. It is not timed.
    """

    def __init__(
        self,
        workers: int,
        timeout: float | None = None,
        prepare: Callable[[], None] | None = None,
    ) -> None:
        self._timeout = timeout
        self._pool = pebble.ProcessPool(
            workers, initializer=prepare, context=_Context()
        )
        # Pebble's locks start multiprocessing's resource tracker, a process of its own.
        # Silence the warnings that it prints if we are killed, and start it with the
        # terminal's signals blocked, so that it survives a hang-up.
        sys.warnoptions.append("ignore:resource_tracker")
        with _terminal_signals_blocked():
            self._pool.schedule(int)  # The first job starts the pool.

    def submit(
        self, fn: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs
    ) -> Future[T]:
        return self._pool.schedule(fn, args, kwargs, self._timeout)

    def __exit__(self, _kind: object, error: object, _traceback: object) -> None:
        for worker in multiprocessing.active_children():
            if isinstance(worker, _Worker) and error is None:
                worker.seconds_to_exit = 2  # Give the bots' exit handlers time to run.
        self._pool.stop()  # type: ignore[no-untyped-call]
        if os.name == "nt":
            # Wait until Pebble has stopped polling the pipe that `join` closes.
            time.sleep(3 * pebble.CONSTS.sleep_unit)
        self._pool.join()
        if isinstance(error, pebble.ProcessExpired | BrokenExecutor):
            raise CommandError(WORKER_DIED)


class _Worker(SpawnProcess):
    """A process that ends with its parent. The programs it started end with it."""

    seconds_to_exit = 0
    _is_terminated = False

    def start(self) -> None:
        self._start_time = time.time()
        # The worker inherits the blocked signals. `run` unblocks them once `setsid` has
        # detached the worker from the terminal.
        with _terminal_signals_blocked():
            super().start()

    def run(self) -> None:
        if sys.platform != "win32":
            os.setsid()
            signal.signal(signal.SIGINT, signal.SIG_IGN)
            signal.pthread_sigmask(signal.SIG_SETMASK, ())
        threading.Thread(target=self._end_with_parent, daemon=True).start()
        super().run()

    def terminate(self) -> None:
        self._is_terminated = True
        self.join(self.seconds_to_exit)
        self.kill()

    def kill(self) -> None:
        self._kill_programs()
        super().kill()

    def is_alive(self) -> bool:
        if not (alive := super().is_alive()) and not self._is_terminated:
            self.terminate()
            # Give Pebble time to read the worker's last message. It would lose a job if
            # it saw the death before the message that the worker has taken that job.
            time.sleep(0.2)
        return alive

    @property
    def exitcode(self) -> int | None:
        # Report 0 as 1. If a worker exits with 0 during a job, Pebble waits for that
        # job for ever.
        return 1 if super().exitcode == 0 else super().exitcode

    def _end_with_parent(self) -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            self._kill_programs()
            os._exit(1)

    def _kill_programs(self) -> None:
        """Kill what the worker has started, even if the worker is dead already."""
        assert self.pid is not None
        for child in psutil.process_iter():
            with suppress(psutil.Error):
                # Windows reuses process ids, so there a true child must also be younger
                # than the worker.
                if child.ppid() == self.pid and (
                    os.name != "nt" or child.create_time() > self._start_time
                ):
                    for program in (child, *child.children(recursive=True)):
                        with suppress(psutil.Error):
                            program.kill()
        if sys.platform != "win32":
            # Also kill the process group, which still holds any orphaned programs.
            with suppress(OSError):
                os.killpg(self.pid, signal.SIGKILL)


class _Context(SpawnContext):
    Process = _Worker

    def __init__(self) -> None:
        self._locks: list[RLock] = []

    def RLock(self) -> RLock:  # noqa: N802
        # Keep each lock alive. Pebble drops its locks before it stops the workers. That
        # would remove their semaphores, and a worker that is still starting would print
        # a traceback.
        self._locks.append(super().RLock())
        return self._locks[-1]


@contextmanager
def _terminal_signals_blocked() -> Iterator[None]:
    """Block Ctrl-C and hang-ups, also in the processes that are started meanwhile."""
    if sys.platform == "win32":
        yield
    else:
        signals = (signal.SIGINT, signal.SIGHUP, signal.SIGQUIT)
        before = signal.pthread_sigmask(signal.SIG_BLOCK, signals)
        try:
            yield
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, before)
