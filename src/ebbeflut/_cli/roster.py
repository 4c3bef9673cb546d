"""Players by name."""

import importlib
import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, redirect_stdout, suppress
from functools import cache, reduce
from pathlib import Path
from random import Random
from typing import TextIO, cast

import attrs

import ebbeflut as ef
from ebbeflut._cli.mistakes import MistakeError
from ebbeflut._cli.signals import stop_if_signalled
from ebbeflut.players import GreedyPlayer, Player, RandomPlayer, SearchPlayer

BUILT_IN: dict[str, Player] = {
    "random": RandomPlayer(),
    "greedy": GreedyPlayer(),
    **{level: SearchPlayer(level) for level in SearchPlayer.LEVELS},
}


def usual_name(name: str) -> str:
    """Return a player's name in its one spelling: case counts only in a module's."""
    return name.lower() if name.lower() in BUILT_IN else name


@attrs.frozen(repr=False)
class NamedPlayer:
    """A player that travels to worker processes by name, so that any kind can."""

    name: str = attrs.field(eq=usual_name)

    def __attrs_post_init__(self) -> None:
        with prints_on_stderr():
            _load(self.name)

    def __call__(self, observation: ef.Observation, rng: Random) -> Sequence[ef.Move]:
        """Ask the player of that name."""
        with redirect_stdout(sys.stderr):
            answer = _load(self.name)(observation, rng)
        stop_if_signalled()
        return answer

    def __reduce__(self) -> tuple[object, ...]:
        return NamedPlayer, (self.name,)  # So that it is loaded when it arrives.

    @property
    def __name__(self) -> str:
        return self.name

    def __repr__(self) -> str:
        return self.name


@contextmanager
def prints_on_stderr() -> Iterator[None]:
    """Keep stdout for the command, also from C libraries and programs that bots run."""
    with ExitStack() as stack:
        if (real := sys.__stdout__) and sys.__stderr__:
            _flush(real)
            kept = os.dup(real.fileno())
            stack.callback(os.close, kept)
            stack.callback(os.dup2, kept, real.fileno())
            stack.callback(_flush, real)
            os.dup2(sys.__stderr__.fileno(), real.fileno())
        with redirect_stdout(sys.stderr):
            yield


def _flush(stdout: TextIO) -> None:
    stdout.flush()
    with suppress(ImportError, OSError, TypeError):  # Not every system can.
        importlib.import_module("ctypes").CDLL(None).fflush(None)  # C's own buffer.


@cache
def _load(name: str) -> Player:
    if name.lower() in BUILT_IN:
        return BUILT_IN[name.lower()]
    module, _, attribute = name.partition(":")
    if not (module and attribute):
        raise MistakeError(
            f"there is no player {name!r}; "
            f"take {', '.join(BUILT_IN)}, your own as module:name, or in play human"
        )
    # `python -m ebbeflut` finds modules in the current folder; so should `ebbeflut`.
    if str(Path.cwd()) not in sys.path:
        sys.path.insert(0, str(Path.cwd()))
    try:
        found = reduce(
            getattr,
            attribute.split("."),
            cast("object", importlib.import_module(module)),
        )
        player = found() if isinstance(found, type) else found
    except (Exception, SystemExit) as error:
        raise MistakeError(
            f"cannot load the player {name!r}: {type(error).__name__}: {error}"
        ) from None
    if not callable(player):
        raise MistakeError(f"{name!r} is no player, since it cannot be called")
    return cast("Player", player)
