"""Playing a turn as people do: a few moves at a time, by what one can see."""

from random import Random
from typing import TypeAlias

from ebbeflut._core.kernel import (
    OpenPushes,
    PlanMove,
    Reach,
    first_reaches,
    next_reaches,
)
from ebbeflut._core.plans import Plan, PlanMaker, turn_start
from ebbeflut._core.sides import Side
from ebbeflut._core.states import Observation
from ebbeflut.players._baselines import plain_value

SIGHTS = {"beginner": 1, "easy": 3}
"""How many pushes ahead each of the gentle levels sees."""

_Line: TypeAlias = tuple[list[PlanMove], Reach, OpenPushes]


def shortsighted_plan(observation: Observation, sight: int, rng: Random) -> Plan:
    """Play the best line in sight, and look again, until no clash is left."""
    side = observation.to_move
    lines = list(first_reaches(*turn_start(observation), set()))
    while True:
        for _ in range(sight):
            seen: set[bytes] = set()
            lines = [longer for line in lines for longer in _extended(line, side, seen)]
        rng.shuffle(lines)  # Or ties would send every card the same way.
        moves, reach, pushes = max(lines, key=lambda line: plain_value(line[1], side))
        if not pushes:
            return PlanMaker(observation).plan(moves, reach, pushes)
        lines = [(moves, reach, pushes)]


def _extended(line: _Line, side: Side, seen: set[bytes]) -> list[_Line]:
    """Return the lines that are one push longer, or the line itself if it has ended."""
    moves, reach, pushes = line
    if not pushes:
        return [line]
    return [
        ([*moves, route.move], after, pushes_after)
        for route, after, pushes_after in next_reaches(reach, side, pushes, seen)
    ]
