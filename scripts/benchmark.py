"""Measure speed and memory. Every speed is a ratio within this one run.

Run ``python scripts/benchmark.py``, with the ``scripts`` dependency group installed.
"""

import argparse
import platform
import random
import statistics
import time
import tracemalloc
from collections.abc import Callable

import chess

import ebbeflut as ef

CHESS_PLIES = 200

# A workload does a round's share of work, and returns how many units that was.
Workload = Callable[[], int]


def random_game(rng: random.Random) -> list[ef.GameState]:
    """Return every state of a random game."""
    states = [ef.new_game(rng.getrandbits(64))]
    while moves := ef.legal_moves(states[-1]):
        states.append(ef.apply_move(states[-1], rng.choice(moves)))
    return states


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
    tracemalloc.start()
    kept = [random_game(rng) for _ in range(games)]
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
    print(f"A kept state: {bytes_per_kept_state(games=50):.0f} bytes")


if __name__ == "__main__":
    main()
