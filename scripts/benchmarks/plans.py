"""Listing the plans of whole turns."""

import tracemalloc
from collections import deque
from collections.abc import Iterator
from types import ModuleType

import ebbeflut as ef
from benchmarks.comparing import Comparison, Workload
from benchmarks.games import after_each_draw

GAMES = 8
TURN_LIMIT = 2_000


def plain_search(start: ef.GameState, *, tuned: bool) -> int:
    """Search a turn through the public API; count the positions, up to the limit.

    Like the search in the tests it keeps a set of states. Tuned, it keeps only what a
    turn can change, which is quicker to hash.
    """
    side, todo = start.to_move, [start]
    seen: set[object] = set()
    while todo and len(seen) < TURN_LIMIT:
        state = todo.pop()
        for move in ef.legal_moves(state):
            if isinstance(move, ef.Place | ef.Push):
                after = ef.apply_move(state, move)
                key = (after.board, after.lost_cards(side)) if tuned else after
                if key not in seen:
                    seen.add(key)
                    todo.append(after)
    return min(len(seen), TURN_LIMIT)


def searching(*, tuned: bool) -> Workload:
    """Search each turn without ``plans``; count the positions."""
    turns = after_each_draw(GAMES)
    return lambda: sum(plain_search(turn, tuned=tuned) for turn in turns)


def planning(library: ModuleType) -> Workload:
    """Make every plan of the same turns; count their positions."""
    turns, positions = after_each_draw(GAMES, library), searching(tuned=True)()

    def workload() -> int:
        for turn in turns:
            passes_the_limit(library.plans(turn, max_positions=TURN_LIMIT), library)
        return positions

    return workload


def passes_the_limit(plans: Iterator[ef.Plan], library: ModuleType = ef) -> bool:
    """Make all the plans, and tell whether their limit has cut them short."""
    try:
        deque(plans, maxlen=0)
    except library.SearchLimitError:
        return True
    return False


def megabytes_at_the_limit() -> float:
    """Return the peak memory of plans on the first turn that is over its limit."""
    huge = next(t for t in after_each_draw(40) if passes_the_limit(ef.plans(t)))
    tracemalloc.start()
    passes_the_limit(ef.plans(huge))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6


WORKLOADS = {"Positions in ``plans``": planning}


def measurements() -> Iterator[Comparison | str]:
    """Yield what this topic measures."""
    searches = {
        "a plain search": searching(tuned=False),
        "a tuned search": searching(tuned=True),
    }
    yield Comparison("Positions in ``plans``", planning(ef), searches)
    yield f"At its default limit, plans holds {megabytes_at_the_limit():.0f} MB."
