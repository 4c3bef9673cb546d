"""Where a push takes a card (rules 10 to 12)."""

from functools import partial

import attrs

from ebbeflut._kernel.clashes import (
    ALL_LEFTS,
    ALL_UPS,
    OpenPushes,
    Recheck,
    make_recheck,
)
from ebbeflut._kernel.layout import NOTHING, SQUARE_CELL, Cell, Layout
from ebbeflut._kernel.memo import Memo
from ebbeflut._values.moves import PUSHES, Push
from ebbeflut._values.sides import Side, neighbour
from ebbeflut._values.squares import Direction


@attrs.frozen(eq=False)
class Route:
    """One push by one side, worked out in advance."""

    move: Push
    bit: int
    """The push's bit among the open pushes."""
    origin: Cell
    destination: Cell | None
    """The square that the card lands on, or ``None`` if it leaves the board."""
    scores: bool
    loses: bool
    recheck: Recheck


def _route(side: Side, move: Push) -> Route:
    target = neighbour(move.square, move.direction, side)
    origin, scores = SQUARE_CELL[move.square], target in side.goal_squares
    destination = None if target is None or scores else SQUARE_CELL[target]
    bit, recheck = 1 << PUSHES.index(move), make_recheck(side, origin, destination)
    return Route(move, bit, origin, destination, scores, target is None, recheck)


def _routes_among(side: Side, pushes: int) -> tuple[Route, ...]:
    return tuple([route for route in ROUTES[side] if route.bit & pushes])


ROUTES = {side: tuple(_route(side, move) for move in PUSHES) for side in Side}
_ROUTES_AMONG = {side: Memo(partial(_routes_among, side), size=2**15) for side in Side}
# Look a route up as ROUTE_OF[side][move.direction][move.square].
ROUTE_OF = {
    side: {
        way: {r.move.square: r for r in routes if r.move.direction is way}
        for way in Direction
    }
    for side, routes in ROUTES.items()
}


def open_routes(side: Side, pushes: OpenPushes) -> tuple[Route, ...]:
    """Return the routes of a side's open pushes, in the order of the legal moves."""
    routes = _ROUTES_AMONG[side]  # The halves recur far more often than the whole.
    return routes[pushes & ALL_LEFTS] + routes[pushes & ALL_UPS]


def push(layout: Layout, route: Route) -> Layout:
    """Take a square's top card along a route."""
    cells, origin, destination = bytearray(layout), route.origin, route.destination
    card = cells[origin]
    cells[origin] = cells[card]
    if destination is None:
        cells[card] = NOTHING
    else:
        cells[card] = cells[destination]
        cells[destination] = card
    return bytes(cells)  # type: ignore[return-value]  # Naming the type costs a call.
