"""A pool of processes in which a job that hangs or dies costs only itself.

``ProcessPoolExecutor`` cannot stop a job, and breaks for good when a worker dies.
"""

import threading
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial
from types import TracebackType
from typing import ParamSpec, TypeVar

from ebbeflut._cli.worker import Worker, WorkerDiedError

P = ParamSpec("P")
T = TypeVar("T")


class Pool(ThreadPoolExecutor):
    """Threads that each hand their jobs to a worker process, and replace a dead one.

    A job that is lost raises :class:`WorkerDiedError`.

    Args:
        workers: How many processes.
        prepare: What a new worker runs first, off the clock.
        timeout: The seconds after which a job's worker is killed.
    """

    def __init__(
        self, workers: int, prepare: Callable[[], object], timeout: float | None
    ) -> None:
        super().__init__(workers)
        self._prepare = prepare
        self._timeout = timeout
        self._workers: dict[int, Worker] = {}  # By the thread that uses it.
        self._lock = threading.Lock()
        self._is_closed = False

    def submit(
        self, fn: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs
    ) -> Future[T]:
        """Have a worker process make this call."""
        return super().submit(self._run, partial(fn, *args, **kwargs))

    def __exit__(
        self,
        kind: type[BaseException] | None,
        error: BaseException | None,
        traceback: TracebackType | None,
    ) -> None:
        with self._lock:
            self._is_closed = True
            if error is not None:  # A game might never end.
                for worker in self._workers.values():
                    worker.kill()
        self.shutdown(cancel_futures=True)
        for worker in self._workers.values():
            worker.close()

    def _run(self, job: Callable[[], T]) -> T:
        try:
            return self._run_in_time(self._own_worker(), job)
        except WorkerDiedError:
            self._drop_own_worker()
            raise

    def _run_in_time(self, worker: Worker, job: Callable[[], T]) -> T:
        if self._timeout is None:
            return worker.run(job)
        is_late = threading.Event()

        def stop() -> None:
            is_late.set()
            worker.kill()

        timer = threading.Timer(self._timeout, stop)
        timer.start()
        try:
            return worker.run(job)
        finally:
            timer.cancel()
            timer.join()
            if is_late.is_set():  # Also if the result came first: the worker is gone.
                raise WorkerDiedError(f"the limit of {self._timeout:g} s has run out")

    def _own_worker(self) -> Worker:
        with self._lock:
            if worker := self._workers.get(threading.get_ident()):
                return worker
            if self._is_closed:
                raise WorkerDiedError("the pool is closed")
            worker = self._workers[threading.get_ident()] = Worker()
        worker.run(self._prepare)
        return worker

    def _drop_own_worker(self) -> None:
        with self._lock:
            worker = self._workers.pop(threading.get_ident(), None)
        if worker is not None:
            worker.kill()
            worker.close()
