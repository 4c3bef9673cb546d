"""A beam search of a turn, by the caller's own measure."""

from collections.abc import Callable, Iterable
from heapq import nlargest
from operator import attrgetter
from typing import NamedTuple, SupportsIndex, TypeAlias

from ebbeflut._kernel.clashes import OpenPushes
from ebbeflut._kernel.turn import PlanMove, Reach, first_reaches, next_reaches
from ebbeflut._plans.plans import Plan, PlanMaker, turn_start
from ebbeflut._rules.hidden import observe
from ebbeflut._values.checks import require_int, wrong_type
from ebbeflut._values.observation import Observation
from ebbeflut._values.position import Position

_Merit: TypeAlias = float | tuple[float, ...]


class _Candidate(NamedTuple):
    rank: tuple[_Merit, int, int]
    plan: Plan
    reach: Reach
    pushes: OpenPushes


_by_rank = attrgetter("rank")


def best_plans(
    state: Position,
    key: Callable[[Observation], float | tuple[float, ...]],
    *,
    width: SupportsIndex = 100,
    count: SupportsIndex = 1,
) -> tuple[Plan, ...]:
    """Search the turn for the plans that ``key`` likes best; return them best first.

    This is a beam search: of all positions after so many moves, only the best
    ``width`` are pushed further. Equal keys go by fewer lost cards, then by more open
    pushes, which keeps chains alive that have yet to pay. If ``width`` is never
    reached, the result is the best of :func:`plans`. A finished game has no plan.

    >>> board = ef.Board.parse("v3=B1 y3=B4")
    >>> state = ef.build_state(board, to_move=ef.Side.EBBE, phase=ef.Phase.PUSH)
    >>> (best,) = ef.best_plans(state, lambda seen: seen.score(ef.Side.EBBE))
    >>> print(*best.answer)
    up:v3 end

    Args:
        state: A state or an observation.
        key: Gives a number or a tuple of numbers, higher is better, for positions at
            the end of a plan and within one. Take your side from ``state``: after a
            set-up card the other side may be to move.
        width: How many positions go on after each move. Time grows in step with it.
        count: How many plans at most.
    """
    start = observe(state)
    if not callable(key):
        raise wrong_type("key", "a function of an observation", key)
    width, count = require_int("width", width, 1), require_int("count", count, 1)
    if start.is_over:
        return ()
    maker, seen = PlanMaker(start), set[bytes]()

    def rate(moves: Iterable[PlanMove], reach: Reach, pushes: OpenPushes) -> _Candidate:
        plan, (_, lost) = maker.plan(moves, reach, pushes), reach
        merit = _require_merit(key(plan.observation))
        return _Candidate((merit, -len(lost), pushes.bit_count()), plan, reach, pushes)

    best: list[_Candidate] = []
    level = [rate(*first) for first in first_reaches(*turn_start(start), seen)]
    while level:
        ends = [each for each in level if start.owes_draw or not each.pushes]
        best = nlargest(count, best + ends, key=_by_rank)
        beam = nlargest(width, [each for each in level if each.pushes], key=_by_rank)
        level = [
            rate((*plan.moves, route.move), after, pushes_after)
            for _, plan, reach, pushes in beam
            for route, after, pushes_after in next_reaches(
                reach, start.to_move, pushes, seen
            )
        ]
    return tuple(each.plan for each in best)


def _require_merit(merit: _Merit) -> _Merit:
    """Refuse ``None`` and NaN, which would spoil the order without an error."""
    for number in merit if isinstance(merit, tuple) else (merit,):
        if number is None or number != number:
            raise wrong_type("the result of key", "a number or a tuple of them", number)
    return merit
