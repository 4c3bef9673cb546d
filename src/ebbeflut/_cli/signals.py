"""Controlling where a signal may stop a command.

Inside the two context managers here, which can be nested, every signal to stop is
treated as Ctrl-C. A command uses them to make sure that its last step runs::

    with uninterrupted():
        try:
            with interruptible():
                work()
        finally:
            save()
"""

import signal
import threading
from collections.abc import Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager

_REQUESTS_TO_STOP = ("SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT", "SIGBREAK")


class _Gate:
    """While open, turns a signal into ``KeyboardInterrupt``, and then closes."""

    def __init__(self) -> None:
        self._is_installed = False
        self._is_open = False
        self.was_signalled = False

    @contextmanager
    def set_to(self, *, is_open: bool) -> Iterator[None]:
        if threading.current_thread() is not threading.main_thread():
            yield  # Python handles signals only in the main thread.
            return
        with ExitStack() as stack:
            if not self._is_installed:
                stack.enter_context(self._installed())
            was_open, self._is_open = self._is_open, is_open
            try:
                self._let_through()
                yield
            finally:
                self._is_open = was_open
            self._let_through()

    @contextmanager
    def _installed(self) -> Iterator[None]:
        before = {
            number: signal.signal(number, self._on_signal)
            for number in signal.Signals
            # Ignored signals stay ignored, or `nohup` would not work.
            if number.name in _REQUESTS_TO_STOP
            and signal.getsignal(number) not in (signal.SIG_IGN, None)
        }
        self._is_installed = True
        try:
            yield
        finally:
            self._is_installed = False
            for number, handler in before.items():
                signal.signal(number, handler)
            was_signalled, self.was_signalled = self.was_signalled, False
        if was_signalled:
            raise KeyboardInterrupt

    def _on_signal(self, *_: object) -> None:
        self.was_signalled = True
        self._let_through()

    def _let_through(self) -> None:
        if self._is_open and self.was_signalled:
            self._is_open = False
            raise KeyboardInterrupt


_GATE = _Gate()


def uninterrupted() -> AbstractContextManager[None]:
    """Defer signals until the block has ended."""
    return _GATE.set_to(is_open=False)


def interruptible() -> AbstractContextManager[None]:
    """Let the first signal raise ``KeyboardInterrupt``, and defer later ones."""
    return _GATE.set_to(is_open=True)


def stop_if_signalled() -> None:
    """Raise ``KeyboardInterrupt`` again, after code that may have swallowed it."""
    if _GATE.was_signalled:
        raise KeyboardInterrupt
