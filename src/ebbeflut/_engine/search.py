"""Alpha-beta over single moves, with null windows.

Every search asks one question: can the mover reach this ``target``? The answer is a
bound on the value: a lower one if it is at least the target, and else an upper one.

The recursion takes one frame for each push or ``end``, and four for a draw with its
placing. So the longest game fits within Python's default limit; a further call on
the way from one push to the next could break that.
"""

from bisect import bisect_left
from collections.abc import Sequence
from functools import cache

from ebbeflut._core.kernel import (
    Layout,
    OpenPushes,
    Route,
    nobody_can_act,
    open_pushes,
    push,
)
from ebbeflut._engine.ordering import Ordering
from ebbeflut._engine.stages import Entry, Stage

_NO_PUSHES = OpenPushes(0)


class OutOfPositionsError(Exception):
    """Unwinds the search. The tables hold only what is proven, so they stay valid."""


class Search:
    """The stages with their tables, and the search that fills them."""

    def __init__(self, max_positions: int) -> None:
        self.positions = 0
        self.max_positions = max_positions
        # Neither cache refers to `self`, so the tables are freed as soon as it is.
        self._stage = stage = cache(Stage)
        self._following = cache(lambda s: [stage(*each) for each in s.following()])
        self._ordering = Ordering()

    def _value(self, stage: Stage, layout: Layout) -> int:
        """Move the target, from zero, until both bounds meet."""
        low, high, _ = stage.entry(layout)
        bound = 0
        while low < high:
            target = _clamp(bound, low + 1, high)
            bound = self._probe(stage, layout, target)
            low, high = (bound, high) if bound >= target else (low, bound)
        return low

    def _probe(
        self,
        stage: Stage,
        layout: Layout,
        target: int,
        came_by: Route | None = None,
        before: OpenPushes = _NO_PUSHES,
    ) -> int:
        """Return a bound that tells whether the mover can reach the target.

        After a push, pass its route and the pushes that were open, to save time.
        """
        low, high, _ = stage.table.get(layout, stage.unknown)
        if low >= target:
            return low
        if high < target:
            return high
        if stage.in_hand:
            return self._place(stage, layout, target)
        side = stage.side
        pushes = (
            came_by.recheck(before, layout) if came_by else open_pushes(layout, side)
        )
        if not (pushes or stage.owes_draw):
            if nobody_can_act(layout, bool(stage.undrawn)):
                return 0
            return -self._probe(self._following(stage)[0], layout, 1 - target)

        self._count_position()
        best = self._draw(stage, layout, target) if stage.owes_draw else low
        if best >= target:
            return stage.note_success(layout, best, None)
        for route in self._ordering.routes(layout, side, pushes):
            after, won = push(layout, route), stage.point if route.scores else 0
            bound = won + self._probe(stage, after, target - won, route, pushes)
            if bound >= target:
                self._ordering.note_success(layout, route)
                return stage.note_success(layout, bound, route)
            if bound > best:
                best = bound
        return stage.note_failure(layout, best)

    def _place(self, stage: Stage, layout: Layout, target: int) -> int:
        self._count_position()
        (placed,), bounds = self._following(stage), []
        for move in stage.placings:
            bound = self._probe(placed, stage.place(layout, move), target)
            if bound >= target:
                stage.placings.remove(move)
                stage.placings.insert(0, move)
                return stage.note_success(layout, bound, move)
            bounds.append(bound)
        return stage.note_failure(layout, max(bounds))

    def _draw(self, stage: Stage, layout: Layout, target: int) -> int:
        """Narrow the bounds of single cards until their sums decide."""
        cards = self._following(stage)
        if len(cards) == 1:
            return self._probe(cards[0], layout, target)
        while True:
            entries = [card.entry(layout) for card in cards]
            if (least := sum(low for low, _, _ in entries)) >= target:
                return least
            if (most := sum(high for _, high, _ in entries)) < target:
                return most
            share = _even_share(entries, target)
            for card, (low, high, _) in zip(cards, entries, strict=True):
                if low < share <= high:
                    self._probe(card, layout, share)
                    break

    def _count_position(self) -> None:
        if self.positions >= self.max_positions:
            raise OutOfPositionsError
        self.positions += 1


def _even_share(entries: Sequence[Entry], target: int) -> int:
    """Return the least that each card must bring, within its bounds, for the target."""
    lows, highs, _ = zip(*entries, strict=True)

    def total(share: int) -> int:
        return sum(_clamp(share, low, high) for low, high, _ in entries)

    shares = range(min(lows), max(highs) + 1)
    return shares[bisect_left(shares, target, key=total)]


def _clamp(value: int, low: int, high: int) -> int:
    return min(max(value, low), high)
