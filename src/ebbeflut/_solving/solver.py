"""Exact values of situations, within a budget of positions."""

from fractions import Fraction
from functools import cache

from ebbeflut._kernel.clashes import OpenPushes, open_pushes
from ebbeflut._kernel.layout import DECK_CELLS, Layout, off_board
from ebbeflut._kernel.routes import OPEN_ROUTES, push
from ebbeflut._kernel.turn import PlanMove, first_reaches
from ebbeflut._solving.situations import Situation
from ebbeflut._solving.stages import Entry, Stage
from ebbeflut._values.sides import Side


class _OutOfPositionsError(Exception):
    """Unwinds the search."""


class Solver:
    """Solves situations, and keeps what it learns for the next ones.

    Attributes:
        positions: How many positions it has searched, over all calls.
        max_positions: Where it gives up. Raise it to go on; nothing learnt is lost.
    """

    def __init__(self, max_positions: int) -> None:
        self.positions = 0
        self.max_positions = max_positions
        stage = self._stage = cache(Stage)
        self._following = cache(lambda s: [stage(*key) for key in s.following()])

    def gain(self, situation: Situation) -> Fraction | None:
        """Return how many more points than its opponent the mover has yet to score.

        Past the limit, return ``None``.
        """
        stage = self._stage(*situation[1:])
        try:
            return Fraction(self._value(stage, situation.layout), stage.point)
        except _OutOfPositionsError:
            return None

    def best_moves(self, situation: Situation) -> tuple[PlanMove, ...] | None:
        """Return the moves of a best plan, or ``None`` past the limit."""
        try:
            return self._best_moves(self._stage(*situation[1:]), situation.layout)
        except _OutOfPositionsError:
            return None

    def _best_moves(self, stage: Stage, layout: Layout) -> tuple[PlanMove, ...]:
        value, moves = self._value(stage, layout), list[PlanMove]()
        pushes = open_pushes(layout, stage.side)
        if stage.in_hand:
            placings = first_reaches(layout, stage.side, stage.in_hand, set())
            (stage,) = self._following(stage)
            moves, layout, pushes = next(
                (placing, after, pushes)
                for placing, (after, _), pushes in placings
                if self._probe(stage, after, pushes, value) >= value
            )
        while pushes:
            if stage.owes_draw and self._draw(stage, layout, pushes, value) >= value:
                break
            for route in OPEN_ROUTES[stage.side][pushes]:
                after, rest = push(layout, route), value - route.scores * stage.point
                pushes_after = route.recheck(pushes, after)
                if self._probe(stage, after, pushes_after, rest) >= rest:
                    break
            moves.append(route.move)
            layout, pushes, value = after, pushes_after, rest
        return tuple(moves)

    def _value(self, stage: Stage, layout: Layout) -> int:
        pushes = open_pushes(layout, stage.side)
        low, high, _ = self._entry(stage, layout)
        guess = 0
        while low < high:
            target = max(low + 1, min(guess, high))
            guess = self._probe(stage, layout, pushes, target)
            if guess >= target:
                low = guess
            else:
                high = guess
        return low

    def _entry(self, stage: Stage, layout: Layout) -> Entry:
        def most(side: Side) -> int:
            on_board = 25 - len(off_board(layout, DECK_CELLS[side]))
            return (on_board + len(stage.undrawn) + 1) * stage.point

        side = stage.side
        return stage.table.get(layout) or (-most(side.opponent), most(side), None)

    def _probe(
        self, stage: Stage, layout: Layout, pushes: OpenPushes, target: int
    ) -> int:
        low, high, first = self._entry(stage, layout)
        if low >= target:
            return low
        if high < target:
            return high
        if self.positions >= self.max_positions:
            raise _OutOfPositionsError
        self.positions += 1
        best, side = low, stage.side
        if stage.in_hand:
            (placed,) = self._following(stage)
            for _, (after, _), opened in first_reaches(
                layout, side, stage.in_hand, set()
            ):
                best = max(best, self._probe(placed, after, opened, target))
                if best >= target:
                    break
        elif pushes or stage.owes_draw:
            if stage.owes_draw:
                best = max(best, self._draw(stage, layout, pushes, target))
            for route in sorted(
                OPEN_ROUTES[side][pushes],
                key=lambda r: (r is not first, not r.scores, r.loses),
            ):
                if best >= target:
                    break
                after, won = push(layout, route), route.scores * stage.point
                opened = route.recheck(pushes, after)
                value = won + self._probe(stage, after, opened, target - won)
                if value > best:
                    best, first = value, route
        elif (replies := open_pushes(layout, side.opponent)) or stage.undrawn:
            (reply,) = self._following(stage)
            best = -self._probe(reply, layout, replies, 1 - target)
        else:
            stage.table[layout] = (0, 0, None)
            return 0
        stage.table[layout] = (
            (best, high, first) if best >= target else (low, best, first)
        )
        return best

    def _draw(
        self, stage: Stage, layout: Layout, pushes: OpenPushes, target: int
    ) -> int:
        return sum(self._value(drawn, layout) for drawn in self._following(stage))
