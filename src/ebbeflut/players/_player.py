"""What a player is."""

from collections.abc import Callable, Sequence
from functools import partial
from random import Random
from typing import TypeAlias

from ebbeflut._plans.walk import Step
from ebbeflut._rules.legality import legal_moves, owes_draw
from ebbeflut._values.checks import require
from ebbeflut._values.errors import InvalidValueError
from ebbeflut._values.moves import END_TURN, AnyMove, Draw, Move
from ebbeflut._values.observation import Observation

Player: TypeAlias = Callable[[Observation, Random], Sequence[Move]]


def check_request(observation: Observation, rng: Random) -> None:
    """Check what a player has been asked."""
    require("rng", rng, Random)
    if require("observation", observation, Observation).is_over:
        raise InvalidValueError("the game is over, so there is no move to choose")


def closed(observation: Observation, steps: Sequence[Step]) -> tuple[AnyMove, ...]:
    """Add to a plan's moves the draw or the ``end`` that follows them."""
    if owes_draw(observation):
        # Nobody knows what lies where, so one pile is as good as another.
        draws = (move for move in legal_moves(observation) if isinstance(move, Draw))
        return (*steps, next(draws))
    return tuple(steps) if observation.in_setup else (*steps, END_TURN)


def name_of(player: Player) -> str:
    """Return a name that is the same in every process."""
    if isinstance(player, partial):
        return name_of(player.func)
    if isinstance(name := getattr(player, "__name__", None), str):
        return name
    text = repr(player)
    return type(player).__name__ if " at 0x" in text or len(text) > 100 else text
