"""The exact solver: expectimax with null-window alpha-beta, in the manner of MTD(f).

Each probe asks whether the mover can reach a ``target``. It returns a bound on the
value: a lower bound if that is at least the target, and otherwise an upper bound.

A value is the mover's future points less the opponent's, summed over every order in
which the undrawn cards can come. So values are integers, a draw is worth the plain sum
over its cards, and positions that differ only in the score are solved as one.

The recursion takes one frame for each push or ``end``, and four for a draw with its
placing. The longest game just fits within Python's default limit, so do not add a
call between one push and the next.
"""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import cache
from itertools import count
from math import comb, factorial, prod
from typing import TypeAlias

import ebbeflut as ef
from ebbeflut._core import kernel
from ebbeflut._core.kernel import Cell, Layout, OpenPushes, Route, card_under, push
from ebbeflut._core.moves import PLACINGS
from ebbeflut._core.turn_search import PlanMove, turn_start

_Move: TypeAlias = Route | ef.Place | None
"""``None`` means the draw, or the end of the turn."""
_Entry: TypeAlias = tuple[int, int, _Move]
"""A lower bound, an upper bound, and the move that reaches the lower bound."""

_NO_PUSHES = OpenPushes(0)
_POSITIONS_BETWEEN_CLOCK_CHECKS = 1_000


class Table:
    """The transposition table for all positions that differ only in their board.

    Attributes:
        point: The value of one point: the number of orders of the undrawn cards.
        unknown: The entry for a board that has not been searched.
        placings: The ways to place the card in hand, the one that last caused a
            cut-off first.
    """

    def __init__(
        self, side: ef.Side, in_hand: Cell, owes_draw: bool, undrawn: frozenset[Cell]
    ) -> None:
        self.side, self.in_hand = side, in_hand
        self.owes_draw, self.undrawn = owes_draw, undrawn
        self.point = prod(factorial(len(self._undrawn_of(each))) for each in ef.Side)
        self.entries: dict[Layout, _Entry] = {}
        whole_deck = len(kernel.DECK_CELLS[side]) * self.point
        self.unknown: _Entry = (-whole_deck, whole_deck, None)
        self.placings = list(PLACINGS[side])

    def entry(self, layout: Layout) -> _Entry:
        """Return a board's entry, which has the widest bounds until it is searched."""
        return self.entries.get(layout, self.unknown)

    def store_lower(self, layout: Layout, bound: int, move: _Move) -> int:
        """Store and return a lower bound."""
        self.entries[layout] = bound, self.entry(layout)[1], move
        return bound

    def store_upper(self, layout: Layout, bound: int) -> int:
        """Store and return an upper bound."""
        low, _, move = self.entry(layout)
        self.entries[layout] = low, bound, move
        return bound

    def next_keys(self) -> list[tuple[ef.Side, Cell, bool, frozenset[Cell]]]:
        """Return the keys of the tables that follow a draw, a placing or ``end``."""
        side, undrawn = self.side, self.undrawn
        if self.owes_draw:
            return [(side, c, False, undrawn - {c}) for c in self._undrawn_of(side)]
        if self.in_hand:
            return [(side, kernel.NOTHING, False, undrawn)]
        owes_draw = bool(self._undrawn_of(side.opponent))
        return [(side.opponent, kernel.NOTHING, owes_draw, undrawn)]

    def _undrawn_of(self, side: ef.Side) -> list[Cell]:
        return [card for card in kernel.DECK_CELLS[side] if card in self.undrawn]


class _BudgetSpentError(Exception):
    """Unwinds the search. The tables hold only proven bounds, so they stay valid."""


class Solver:
    """Solves positions by the default rules, and keeps its tables between calls.

    Attributes:
        positions: How many positions it has searched, over all calls.
        max_positions: The node budget for all calls together.
    """

    def __init__(
        self, max_positions: int, is_late: Callable[[], bool] | None = None
    ) -> None:
        self.positions = self._pause_at = 0
        self.max_positions, self._is_late = max_positions, is_late
        # Keep `self` out of both caches: a reference cycle would delay freeing them.
        self._table = table = cache(Table)
        self._next = cache(lambda last: [table(*key) for key in last.next_keys()])
        self._history = _History()

    def lead(self, position: ef.Position) -> Fraction | None:
        """Return the mover's exact final lead, or ``None`` past the budget or time."""
        if position.in_setup or _fewest_positions(position) > self.max_positions:
            return None
        table, layout = self._locate(position)
        batch = _POSITIONS_BETWEEN_CLOCK_CHECKS if self._is_late else self.max_positions
        while not (self._is_late and self._is_late()):
            self._pause_at = min(self.positions + batch, self.max_positions)
            try:
                gain = Fraction(self._value(table, layout), table.point)
            except _BudgetSpentError:
                # Either the whole budget is spent, or it is time to look at the clock.
                if self.positions >= self.max_positions:
                    break
            else:
                return position.lead(position.to_move) + gain
        return None

    def plan(self, solved: ef.Observation) -> ef.Plan:
        """Read a best plan from the tables, once :meth:`lead` has succeeded."""
        table, layout = self._locate(solved)
        moves: list[PlanMove] = []
        while (step := table.entry(layout)[2]) is not None:
            moves.append(step if isinstance(step, ef.Place) else step.move)
            solved = ef.advance(solved, moves[-1])
            table, layout = self._locate(solved)
        return ef.Plan(tuple(moves), solved)

    def _locate(self, position: ef.Position) -> tuple[Table, Layout]:
        layout, side, in_hand = turn_start(position)
        cards = (card for each in ef.Side for card in position.undrawn_cards(each))
        undrawn = frozenset(kernel.CARD_CELL[card] for card in cards)
        return self._table(side, in_hand, position.owes_draw, undrawn), layout

    def _value(self, table: Table, layout: Layout) -> int:
        """Probe, starting at zero, until the lower and upper bounds meet."""
        low, high, _ = table.entry(layout)
        bound = 0
        while low < high:
            target = _clamp(bound, low + 1, high)
            bound = self._probe(table, layout, target)
            low, high = (bound, high) if bound >= target else (low, bound)
        return low

    def _probe(
        self,
        table: Table,
        layout: Layout,
        target: int,
        came_by: Route | None = None,
        before: OpenPushes = _NO_PUSHES,
    ) -> int:
        """Return a bound that tells whether the mover can reach the target.

        After a push, pass its route and the pushes that were open, to save time.
        """
        low, high, _ = table.entries.get(layout, table.unknown)
        if low >= target:
            return low
        if high < target:
            return high
        if table.in_hand:
            return self._place(table, layout, target)
        side = table.side
        if came_by:
            pushes = came_by.recheck(before, layout)
        else:
            pushes = kernel.open_pushes(layout, side)
        if not (pushes or table.owes_draw):
            if kernel.nobody_can_act(layout, bool(table.undrawn)):
                return 0
            return -self._probe(self._next(table)[0], layout, 1 - target)

        self._count_position()
        best = self._draw(table, layout, target) if table.owes_draw else low
        if best >= target:
            return table.store_lower(layout, best, None)
        for route in self._history.ordered(layout, side, pushes):
            after, won = push(layout, route), table.point if route.scores else 0
            bound = won + self._probe(table, after, target - won, route, pushes)
            if bound >= target:
                self._history.note_cut_off(layout, route)
                return table.store_lower(layout, bound, route)
            if bound > best:
                best = bound
        return table.store_upper(layout, best)

    def _place(self, table: Table, layout: Layout, target: int) -> int:
        self._count_position()
        (placed,), bounds = self._next(table), []
        for move in table.placings:
            after = kernel.put(layout, table.in_hand, kernel.SQUARE_CELL[move.square])
            bound = self._probe(placed, after, target)
            if bound >= target:
                table.placings.remove(move)
                table.placings.insert(0, move)
                return table.store_lower(layout, bound, move)
            bounds.append(bound)
        return table.store_upper(layout, max(bounds))

    def _draw(self, table: Table, layout: Layout, target: int) -> int:
        """Probe card by card, until the summed bounds reach or rule out the target."""
        cards = self._next(table)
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
        if self.positions >= self._pause_at:
            raise _BudgetSpentError
        self.positions += 1


def _even_share(entries: Sequence[_Entry], target: int) -> int:
    """Split a draw's target among its cards, and return the target for each.

    This is the least value that, clamped to each card's bounds, adds up to ``target``.
    """
    lows, highs, _ = zip(*entries, strict=True)

    def total(share: int) -> int:
        return sum(_clamp(share, low, high) for low, high, _ in entries)

    shares = range(min(lows), max(highs) + 1)
    return shares[bisect_left(shares, target, key=total)]


def _clamp(value: int, low: int, high: int) -> int:
    return min(max(value, low), high)


def _fewest_positions(position: ef.Position) -> int:
    """Return a lower bound on the work, so that a hopeless search need not begin.

    The search visits at least one position for each way in which both sides can draw
    equally many of their cards. The binomial coefficient counts those ways.
    """
    ebbe, flut = (sum(position.pile_sizes(side)) for side in ef.Side)
    return comb(ebbe + flut, ebbe)


# Move ordering changes how long a search takes, never the value. A push that has no
# history is rated by whose cards it covers and uncovers, and by scoring or losing.
#
# Three other optimisations save no more time than they cost: trying the table's move
# first, ordering by the clashes that a push opens, and bounding the points by the
# cards left.
_ON_TOP = {
    side: {kernel.NOTHING: 0}
    | {cell: 1 if card.side is side else -1 for cell, card in kernel.CARD_AT.items()}
    for side in ef.Side
}
_POINT = 2
_ABOVE_ANY_GUESS = _POINT + 2


class _History:
    """History heuristic: try first the pushes that caused recent cut-offs."""

    def __init__(self) -> None:
        self._clock = count(_ABOVE_ANY_GUESS)
        self._last_cut_off = defaultdict[Route, dict[Cell, int]](dict)

    def ordered(
        self, layout: Layout, side: ef.Side, pushes: OpenPushes
    ) -> Sequence[Route]:
        """Return the open routes, the most promising first."""
        routes = kernel.open_routes(side, pushes)
        if len(routes) == 1:
            return routes
        last_cut_off = self._last_cut_off

        def promise(route: Route) -> int:
            card = card_under(layout, route.origin)
            return last_cut_off[route].get(card) or _guess(layout, side, route, card)

        return sorted(routes, key=promise, reverse=True)

    def note_cut_off(self, layout: Layout, route: Route) -> None:
        """Remember the push, together with the card that it moved."""
        self._last_cut_off[route][card_under(layout, route.origin)] = next(self._clock)


def _guess(layout: Layout, side: ef.Side, route: Route, card: Cell) -> int:
    uncovered = _ON_TOP[side][card_under(layout, card)]
    if route.destination is None:
        return uncovered + (_POINT if route.scores else -_POINT)
    return uncovered - _ON_TOP[side][card_under(layout, route.destination)]
