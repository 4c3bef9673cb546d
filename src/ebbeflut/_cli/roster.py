"""Players by name."""

import importlib
import sys
from collections.abc import Sequence
from contextlib import redirect_stdout
from functools import cache, reduce
from pathlib import Path
from random import Random
from typing import cast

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


@attrs.frozen(repr=False)
class NamedPlayer:
    """A player that travels to worker processes by name, so that any kind can."""

    name: str

    def __attrs_post_init__(self) -> None:
        _load(self.name)

    def __call__(self, observation: ef.Observation, rng: Random) -> Sequence[ef.Move]:
        """Ask the player of that name."""
        with redirect_stdout(sys.stderr):  # Its prints would spoil --json.
            answer = _load(self.name)(observation, rng)
        stop_if_signalled()
        return answer

    def __repr__(self) -> str:
        return self.name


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
