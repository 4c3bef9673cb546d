"""The positions within a turn.

Such a position is a *reach*: the board's layout, and the cards that the turn has lost,
sorted. Any other card that has left the board has scored. So two reaches are equal
exactly when board, scored and lost cards are.
"""

from collections.abc import Iterator
from typing import TypeAlias

from ebbeflut._kernel.clashes import OpenPushes, open_pushes
from ebbeflut._kernel.layout import SQUARE_CELL, Cell, Layout, put
from ebbeflut._kernel.routes import Route, open_routes, push
from ebbeflut._values.moves import PLACINGS, Place, Push
from ebbeflut._values.sides import Side

Reach: TypeAlias = tuple[Layout, bytes]
PlanMove: TypeAlias = Place | Push


def first_reaches(
    layout: Layout, side: Side, in_hand: Cell, seen: set[bytes]
) -> Iterator[tuple[list[PlanMove], Reach, OpenPushes]]:
    """Yield each placing of the card in hand, or without one the turn as it stands."""
    if not in_hand:
        yield [], (layout, b""), open_pushes(layout, side)
        return
    for move in PLACINGS[side]:
        after = put(layout, in_hand, SQUARE_CELL[move.square])
        if after not in seen:  # A push from another start square may lead here.
            seen.add(after)
            yield [move], (after, b""), open_pushes(after, side)


def next_reaches(
    reach: Reach, side: Side, pushes: OpenPushes, seen: set[bytes]
) -> Iterator[tuple[Route, Reach, OpenPushes]]:
    """Yield what is one push on and not yet in ``seen``, and add it there."""
    layout, lost = reach
    for route in open_routes(side, pushes):
        after = push(layout, route)
        gone = bytes(sorted([*lost, layout[route.origin]])) if route.loses else lost
        if (key := after + gone) not in seen:  # A set of tuples takes far more memory.
            seen.add(key)
            yield route, (after, gone), route.recheck(pushes, after)


def walk(
    layout: Layout, side: Side, in_hand: Cell
) -> Iterator[tuple[list[PlanMove], Reach, OpenPushes]]:
    """Yield each reach of a turn once: depth first, in the order of the legal moves.

    The moves to it come in a list that the walk goes on to change.
    """
    seen: set[bytes] = set()
    for moves, start, pushes in first_reaches(layout, side, in_hand, seen):
        yield moves, start, pushes
        # For each reach on the way here, what is still to be tried from it.
        pending = [next_reaches(start, side, pushes, seen)]
        while pending:
            for route, reach, pushes in pending[-1]:
                moves.append(route.move)
                yield moves, reach, pushes
                if pushes:
                    pending.append(next_reaches(reach, side, pushes, seen))
                    break
                moves.pop()  # Nothing follows, so there is no need to step down.
            else:
                pending.pop()
                del moves[-1:]  # A start may have no move to take back.
