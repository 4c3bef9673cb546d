"""Controlling where a signal may stop a command.

Inside the context managers here, every signal to stop is treated as Ctrl-C.
"""

import signal
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext

_REQUESTS_TO_STOP = ("SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT", "SIGBREAK")


class _Gate:
    """Decides whether a signal stops the command now or later.

    At an open gate, a signal raises ``KeyboardInterrupt`` and closes the gate, so that
    a second signal cannot interrupt the cleanup. At a closed gate, it is remembered
    until the gate opens or the outermost block ends.
    """

    is_open: bool | None = None  # `None` while our handlers are not installed.
    was_signalled = False

    @contextmanager
    def set_to(self, *, is_open: bool) -> Iterator[None]:
        was_open = self.is_open
        with self._handling_signals() if was_open is None else nullcontext():
            try:
                self.is_open = is_open
                self._let_through()
                yield
            finally:
                self.is_open = was_open
            self._let_through()

    @contextmanager
    def _handling_signals(self) -> Iterator[None]:
        before = {
            number: signal.signal(number, self._on_signal)
            for number in signal.Signals
            # Ignored signals stay ignored, or `nohup` would not work.
            if number.name in _REQUESTS_TO_STOP
            and signal.getsignal(number) not in (signal.SIG_IGN, None)
        }
        try:
            yield
        finally:
            for number, handler in before.items():
                signal.signal(number, handler)
            was_signalled, self.was_signalled = self.was_signalled, False
        if was_signalled:
            raise KeyboardInterrupt

    def _on_signal(self, *_: object) -> None:
        self.was_signalled = True
        self._let_through()

    def _let_through(self) -> None:
        if self.is_open and self.was_signalled:
            self.is_open = False
            raise KeyboardInterrupt


_GATE = _Gate()


def uninterrupted() -> AbstractContextManager[None]:
    """Defer signals until the block has ended."""
    return _GATE.set_to(is_open=False)


def interruptible() -> AbstractContextManager[None]:
    """Let the first signal raise ``KeyboardInterrupt``, and defer later ones."""
    return _GATE.set_to(is_open=True)


def run_then(work: Callable[[], None], last_step: Callable[[], None]) -> None:
    """Run ``work``, which a signal may stop, and then always all of ``last_step``."""
    with uninterrupted():
        try:
            with interruptible():
                work()
        finally:
            last_step()


def stop_if_signalled() -> None:
    """Raise ``KeyboardInterrupt`` again, after code that may have swallowed it."""
    if _GATE.was_signalled:
        raise KeyboardInterrupt
