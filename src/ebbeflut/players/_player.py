"""What a player is."""

from collections.abc import Callable, Sequence
from functools import partial
from random import Random
from typing import TypeAlias

from ebbeflut._core.checks import require
from ebbeflut._core.errors import InvalidValueError
from ebbeflut._core.moves import AnyMove, Move
from ebbeflut._core.plans import Plan
from ebbeflut._core.states import Observation

Player: TypeAlias = Callable[[Observation, Random], Sequence[Move]]


def check_request(observation: Observation, rng: Random) -> None:
    """Check what a player has been asked."""
    require("rng", rng, Random)
    if require("observation", observation, Observation).is_over:
        raise InvalidValueError("the game is over, so there is no move to choose")


def draw_at_once(observation: Observation) -> tuple[AnyMove, ...]:
    """Return the answer that pushes nothing before the draw."""
    return Plan((), observation).answer


def name_of(player: Player) -> str:
    """Return a name that is the same in every process."""
    if isinstance(player, partial):
        return name_of(player.func)
    if isinstance(name := getattr(player, "__name__", None), str):
        return name
    text = repr(player)
    return type(player).__name__ if " at 0x" in text or len(text) > 100 else text
