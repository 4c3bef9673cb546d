"""A worker process: the program that it runs, and the handle by which it is used.

Jobs go to its stdin as pickles, and their results come back from its stdout.
"""

import os
import pickle
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from queue import SimpleQueue
from typing import IO, TypeVar, cast

T = TypeVar("T")

_SECONDS_TO_LEAVE = 2  # For the players' own exit handlers.


class WorkerDiedError(Exception):
    """A worker process has ended in the middle of a job."""


class Worker:
    """A process that runs one job at a time."""

    def __init__(self) -> None:
        # Not by PYTHONPATH, which would also reach any other Python that a player runs.
        program = (
            "import sys; sys.path[:] = sys.argv[1:]; del sys.argv[1:]; "
            f"from {__name__} import serve; serve()"
        )
        self._process = subprocess.Popen(
            [sys.executable, "-u", "-c", program, *sys.path],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            # The terminal's signals are for the command alone. And in a group of its
            # own, a worker can be killed with whatever its players have started.
            start_new_session=True,
        )
        self._jobs = cast("IO[bytes]", self._process.stdin)
        self._answers = cast("IO[bytes]", self._process.stdout)

    def run(self, job: Callable[[], T]) -> T:
        """Return what the job returns over there, or raise what it raises."""
        request = pickle.dumps(job)
        try:
            # Pickled twice, so that it is not the listening thread that unpacks it.
            pickle.dump(request, self._jobs)
            self._jobs.flush()
            result, error = pickle.load(self._answers)
        except (OSError, EOFError, pickle.UnpicklingError):
            raise WorkerDiedError("a worker process has died") from None
        if error is not None:
            raise error
        return cast("T", result)

    def kill(self) -> None:
        """End the process at once. Any thread may call this."""
        _kill_with_children(self._process.pid)

    def close(self) -> None:
        """Let the process end, and wait until it has."""
        with suppress(OSError):
            self._jobs.close()
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(_SECONDS_TO_LEAVE)
        self.kill()
        self._process.wait()
        self._answers.close()


def serve() -> None:
    """Be a worker, for as long as the command is there."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Windows has no sessions.
    requests, answers = _take_the_pipes()
    jobs: SimpleQueue[bytes] = SimpleQueue()
    threading.Thread(target=_listen, args=(requests, jobs), daemon=True).start()
    while job := jobs.get():
        try:
            answer = pickle.dumps((pickle.loads(job)(), None))
        except Exception as error:
            answer = pickle.dumps((None, error))
        with suppress(BrokenPipeError):
            answers.write(answer)
            answers.flush()


def _take_the_pipes() -> tuple[IO[bytes], IO[bytes]]:
    """Put stdin and stdout out of the players' reach. Their prints go to stderr."""
    requests, answers = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    if sys.platform != "win32":
        # If a player's fork held this open, nobody would notice the worker's death.
        os.register_at_fork(after_in_child=answers.close)
    return requests, answers


def _listen(requests: IO[bytes], jobs: SimpleQueue[bytes]) -> None:
    """Pass the jobs on. When the command has gone, end too, even in mid-game."""
    with suppress(EOFError, pickle.UnpicklingError):
        while True:
            jobs.put(pickle.load(requests))
    jobs.put(b"")
    time.sleep(_SECONDS_TO_LEAVE)
    _kill_with_children(os.getpid())


def _kill_with_children(pid: int) -> None:
    with suppress(OSError):  # It may have gone already.
        if sys.platform == "win32":
            os.kill(pid, signal.SIGTERM)
        else:
            os.killpg(pid, signal.SIGKILL)
