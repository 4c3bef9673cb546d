"""The memory of a streamed match, and what a second worker gains."""

import statistics
import time
import tracemalloc
from collections import deque
from collections.abc import Iterator
from concurrent.futures import Executor, ProcessPoolExecutor

from ebbeflut.players import GreedyPlayer, Match, RandomPlayer, play_match

SIZES = (100, 1000)
ROUNDS = 5


def measurements() -> Iterator[str]:
    """Yield what this topic measures."""
    with ProcessPoolExecutor(2) as pool:
        seconds(pool)  # Start the workers before memory is traced.
        yield memory(pool)
        yield speed_up(pool)


def memory(pool: Executor) -> str:
    """Compare the peak memory of two streams, one ten times as long as the other."""
    small, large = (peak(pool, games) for games in SIZES)
    return (
        f"A stream of {SIZES[0]:,} games peaks at "
        f"{small / 1000:,.0f} kB, and one of {SIZES[1]:,} at {large / 1000:,.0f} kB: "
        f"{large / small:.2f} times as much."
    )


def peak(pool: Executor, games: int) -> int:
    """Return the most bytes that this process holds for a stream of games."""
    player = RandomPlayer()
    # Keep no records. Checking them would fill the cache of clashes, and that would
    # count as the stream's memory.
    match = Match(player, player, games=games, seed=1, fresh_deals=True)
    tracemalloc.start()
    try:
        deque(match.as_completed(pool), maxlen=0)
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


def speed_up(pool: Executor) -> str:
    """Compare a match in this process with the same match on the pool."""
    ratios = [seconds(None) / seconds(pool) for _ in range(ROUNDS)]
    return (
        f"Two workers play a match {statistics.median(ratios):.2f} times as fast as "
        f"one process ({min(ratios):.2f} to {max(ratios):.2f})."
    )


def seconds(executor: Executor | None) -> float:
    """Time a match by the clock on the wall, since workers spend the CPU time."""
    start = time.perf_counter()
    play_match(GreedyPlayer(), RandomPlayer(), games=40, seed=1, executor=executor)
    return time.perf_counter() - start
