"""Loading computer players by name, and keeping what they print off stdout."""

import io
import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, redirect_stdout, suppress
from functools import cache
from importlib import import_module
from operator import attrgetter
from pathlib import Path
from random import Random
from typing import Any, TextIO, cast

import attrs

import ebbeflut as ef
from ebbeflut._cli.errors import CommandError
from ebbeflut._cli.signals import stop_if_signalled
from ebbeflut._frontend.seating import COMPUTERS, HUMAN
from ebbeflut.players import Player


def usual_name(name: str) -> str:
    """Return a built-in player's name in lower case, and any other name as it is."""
    return name.lower() if name.lower() in (HUMAN, *COMPUTERS) else name


@attrs.frozen(repr=False)
class NamedPlayer:
    """A player that is loaded by name, so a worker can run one that does not pickle."""

    name: str = attrs.field(eq=usual_name)

    def __call__(self, observation: ef.Observation, rng: Random) -> Sequence[ef.Move]:
        with _own_stdout():
            answer = _load(self.name)(observation, rng)
        stop_if_signalled()
        return answer

    @property
    def __name__(self) -> str:
        """The name that records and errors give to this player."""
        return self.name

    def __repr__(self) -> str:
        return self.name


def load_player(name: str) -> NamedPlayer:
    """Load a built-in player or ``module:name`` now, so that a failure shows early."""
    with prints_on_stderr(), _own_stdout():
        _load(name)
    return NamedPlayer(name)


@cache
def _load(name: str) -> Player:
    if usual_name(name) in COMPUTERS:
        return COMPUTERS[usual_name(name)]
    module, _, attribute = name.partition(":")
    if not (module and attribute):
        raise CommandError(
            f"there is no player {name!r}: "
            f"choose {', '.join(COMPUTERS)}, or module:name; play also takes human"
        )
    # `python -m ebbeflut` finds modules in the current folder. Let the `ebbeflut`
    # command find them too.
    if str(Path.cwd()) not in sys.path:
        sys.path.insert(0, str(Path.cwd()))
    with reporting_failure(f"cannot load the player {name!r}"):
        # Do not use `pkgutil.resolve_name`, which refuses a module such as my-bot.py.
        found = attrgetter(attribute)(import_module(module))
        player = found() if isinstance(found, type) else found
    if not callable(player):
        raise CommandError(f"{name!r} is not a player, since it cannot be called")
    return cast("Player", player)


@contextmanager
def reporting_failure(context: str) -> Iterator[None]:
    """Turn whatever a bot's code raises, even ``SystemExit``, into a one-line error."""
    try:
        yield
    except KeyboardInterrupt:
        raise
    except BaseException as error:
        raise CommandError(f"{context}: {type(error).__name__}: {error}") from None


class _ToStderr(io.RawIOBase):
    name = "<stdout>"

    def writable(self) -> bool:
        return True

    def write(self, data: Any) -> int:  # noqa: ANN401
        sys.stderr.write(bytes(data).decode(errors="replace"))
        return len(data)

    def fileno(self) -> int:
        return sys.stderr.fileno()


def _own_stdout() -> redirect_stdout[TextIO]:
    """Give a bot a ``sys.stdout`` that leads to stderr, and that it may close."""
    stream = io.TextIOWrapper(
        _ToStderr(), "utf-8", "backslashreplace", newline="", write_through=True
    )
    return redirect_stdout(stream)


@contextmanager
def prints_on_stderr() -> Iterator[None]:
    """Point file descriptor 1 at stderr, for C libraries and programs that bots run."""
    with ExitStack() as stack:
        if sys.__stdout__ and sys.__stderr__:
            _flush_stdout()
            kept = os.dup(1)
            stack.callback(os.close, kept)
            stack.callback(os.dup2, kept, 1)
            stack.callback(_flush_stdout)
            os.dup2(2, 1)
        yield


def _flush_stdout() -> None:
    print(end="", file=sys.__stdout__, flush=True)
    with suppress(ImportError, OSError):  # Also flush what C extensions have printed.
        libc = import_module("ctypes").CDLL("ucrtbase" if os.name == "nt" else None)
        libc.fflush(None)
