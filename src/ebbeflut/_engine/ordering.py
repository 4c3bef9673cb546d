"""Which push to try first. This changes how long a search takes, never its result."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import count

from ebbeflut._core.kernel import (
    CARD_AT,
    NOTHING,
    Cell,
    Layout,
    OpenPushes,
    Route,
    card_under,
    open_routes,
)
from ebbeflut._core.sides import Side

# What it is worth to a side that a card lies on top.
_ON_TOP = {
    side: {NOTHING: 0} | {c: 1 if CARD_AT[c].side is side else -1 for c in CARD_AT}
    for side in Side
}
_POINT = 2
_ABOVE_ANY_GUESS = _POINT + 2


class Ordering:
    """Prefers the pushes that have succeeded most lately with the same card.

    What answered one line of play mostly answers its neighbours too.
    """

    def __init__(self) -> None:
        self._clock = count(_ABOVE_ANY_GUESS)
        self._last_success = defaultdict[Route, dict[Cell, int]](dict)

    def routes(self, layout: Layout, side: Side, pushes: OpenPushes) -> Sequence[Route]:
        """Return the open routes, the most promising first."""
        routes = open_routes(side, pushes)
        if len(routes) == 1:
            return routes
        last_success = self._last_success

        def promise(route: Route) -> int:
            card = card_under(layout, route.origin)
            return last_success[route].get(card) or _guess(layout, side, route, card)

        return sorted(routes, key=promise, reverse=True)

    def note_success(self, layout: Layout, route: Route) -> None:
        """Remember a push that has reached its target."""
        self._last_success[route][card_under(layout, route.origin)] = next(self._clock)


def _guess(layout: Layout, side: Side, route: Route, card: Cell) -> int:
    """Rate a push by what it uncovers, and by what it covers, scores or loses."""
    uncovered = _ON_TOP[side][card_under(layout, card)]
    if route.destination is None:
        return uncovered + (_POINT if route.scores else -_POINT)
    return uncovered - _ON_TOP[side][card_under(layout, route.destination)]
