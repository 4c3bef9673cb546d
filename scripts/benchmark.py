"""Measure speed and memory. Every speed is a ratio within this one run.

Run ``python scripts/benchmark.py``, with the ``scripts`` dependency group installed.
"""

import argparse
import platform
import random
import statistics
import time
import tracemalloc
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from functools import partial, reduce
from typing import TypeVar

import chess

import ebbeflut as ef

T = TypeVar("T")

CHESS_PLIES = 200
TURN_LIMIT = 2_000

# A workload does a round's share of work, and returns how many units that was.
Workload = Callable[[], int]


def random_record(rng: random.Random) -> ef.Record:
    """Return a random game."""
    record = ef.Record(ef.Deal.from_seed(rng.getrandbits(64)), [])
    while moves := ef.legal_moves(record.final_state):
        record = record.play(rng.choice(moves))
    return record


def play_ebbeflut(rng: random.Random, games: int) -> int:
    """Play random games on fresh deals through the checked API; count the moves."""
    count = 0
    for _ in range(games):
        state = ef.new_game(rng.getrandbits(64))
        while moves := ef.legal_moves(state):
            state = ef.apply_move(state, rng.choice(moves))
            count += 1
    return count


def play_chess(rng: random.Random, games: int) -> int:
    """Play random games of python-chess in the same way; count the moves."""
    count = 0
    for _ in range(games):
        board = chess.Board()
        for _ in range(CHESS_PLIES):
            if not (moves := list(board.legal_moves)):
                break
            board.push(rng.choice(moves))
            count += 1
    return count


def repeat(action: Callable[[T], object], items: Sequence[T]) -> Workload:
    """Make a workload that does one thing to each item."""

    def workload() -> int:
        for item in items:
            action(item)
        return len(items)

    return workload


def plain_search(start: ef.GameState, limit: int, *, tuned: bool = False) -> int:
    """Search a turn through the public API; count the positions, up to a limit.

    Like the search in the tests it keeps a set of states. Tuned, it keeps only what a
    turn can change, which is quicker to hash.
    """
    side, todo = start.to_move, [start]
    seen: set[object] = set()
    while todo and len(seen) < limit:
        state = todo.pop()
        for move in ef.legal_moves(state):
            if isinstance(move, ef.Place | ef.Push):
                after = ef.apply_move(state, move)
                key = (after.board, after.lost_cards(side)) if tuned else after
                if key not in seen:
                    seen.add(key)
                    todo.append(after)
    return min(len(seen), limit)


def exhaust_plans(start: ef.GameState, limit: int) -> None:
    """Make every plan of a turn, until the limit."""
    passes_the_limit(ef.plans(start, max_positions=limit))


def compare_plans(records: Sequence[ef.Record], rounds: int) -> None:
    """Compare the searches on the same turns, which have the same positions."""
    turns = [s for r in records for s in r.states() if s.drawn_card and not s.in_setup]
    positions = sum(plain_search(turn, TURN_LIMIT) for turn in turns)

    def search_all(search: Callable[[ef.GameState, int], object]) -> int:
        for turn in turns:
            search(turn, TURN_LIMIT)
        return positions

    for kind, tuned in {"plain": False, "tuned": True}.items():
        compare(
            f"Positions of plans against a {kind} search's",
            partial(search_all, exhaust_plans),
            partial(search_all, partial(plain_search, tuned=tuned)),
            rounds,
        )


def megabytes_at_the_limit(records: Sequence[ef.Record]) -> float:
    """Return the peak memory of plans on the first turn that is over its limit."""
    turns = (s for r in records for s in r.states() if s.drawn_card)
    huge = next(turn for turn in turns if passes_the_limit(ef.plans(turn)))
    tracemalloc.start()
    passes_the_limit(ef.plans(huge))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6


def passes_the_limit(plans: Iterator[ef.Plan]) -> bool:
    """Make all the plans, and tell whether their limit has cut them short."""
    try:
        deque(plans, maxlen=0)
    except ef.SearchLimitError:
        return True
    return False


def rate(workload: Workload) -> float:
    """Return the units of work done per second of CPU time."""
    start = time.process_time()
    count = workload()
    return count / (time.process_time() - start)


def compare(title: str, ours: Workload, yardstick: Workload, rounds: int) -> None:
    """Run two workloads in turn, and print their median rates and ratio."""
    pairs = [(rate(ours), rate(yardstick)) for _ in range(rounds)]
    ratios = [a / b for a, b in pairs]
    a, b = (statistics.median(rates) for rates in zip(*pairs, strict=True))
    print(
        f"{title}: {a:,.0f} against {b:,.0f} a second, "
        f"ratio {statistics.median(ratios):.2f} "
        f"(rounds {min(ratios):.2f} to {max(ratios):.2f})"
    )


def bytes_per_kept_state(games: int) -> float:
    """Return the memory that is freed, per state, when whole games are dropped."""
    rng = random.Random(0)
    records = [random_record(rng) for _ in range(games)]
    tracemalloc.start()
    kept = [record.states() for record in records]
    count, with_states = sum(map(len, kept)), tracemalloc.get_traced_memory()[0]
    kept.clear()
    without = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    return (with_states - without) / count


def main() -> None:
    """Print all measurements."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=15)
    rounds = parser.parse_args().rounds
    print(f"Python {platform.python_version()}, python-chess {chess.__version__}")

    rng = random.Random(0)
    compare(
        "Random moves against python-chess's",
        lambda: play_ebbeflut(rng, games=100),
        lambda: play_chess(rng, games=25),
        rounds,
    )
    records = [random_record(rng) for _ in range(40)]
    steps = [step for r in records for step in zip(r.states(), r.moves, strict=False)]
    compare(
        "observe against apply_move",
        repeat(lambda step: ef.observe(step[0]), steps),
        repeat(lambda step: ef.apply_move(*step), steps),
        rounds,
    )
    texts = [ef.format_record(record) for record in records]
    for title, workload in {
        "Record": repeat(lambda r: ef.Record(r.deal, r.moves), records),
        "parse_record": repeat(ef.parse_record, texts),
    }.items():
        compare(
            f"Games replayed by {title} against a bare apply_move loop",
            workload,
            repeat(
                lambda r: reduce(ef.apply_move, r.moves, ef.new_game(deal=r.deal)),
                records,
            ),
            rounds,
        )
    compare_plans(records[:8], rounds)
    print(f"plans at its default limit: {megabytes_at_the_limit(records):.0f} MB")
    print(f"A kept state: {bytes_per_kept_state(games=50):.0f} bytes")


if __name__ == "__main__":
    main()
