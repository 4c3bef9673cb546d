"""Checked moves, observing, and the size of a state."""

import tracemalloc
from collections.abc import Iterator
from functools import partial
from random import Random
from types import ModuleType

import chess

import ebbeflut as ef
from benchmarks import release
from benchmarks.comparing import Comparison, Workload, repeat
from benchmarks.games import random_records

CHESS_PLIES = 200


def random_moves(library: ModuleType, games: int = 100) -> Workload:
    """Play random games on fresh deals through the checked API; count the moves."""
    rng = Random(0)

    def workload() -> int:
        count = 0
        for _ in range(games):
            state = library.new_game(rng.getrandbits(64))
            while moves := library.legal_moves(state):
                state = library.apply_move(state, rng.choice(moves))
                count += 1
        return count

    return workload


def play_chess(rng: Random, games: int) -> int:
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


def bytes_per_kept_state(games: int) -> float:
    """Return the memory that is freed, per state, when whole games are dropped."""
    records = random_records(games)
    tracemalloc.start()
    kept = [record.states() for record in records]
    count, with_states = sum(map(len, kept)), tracemalloc.get_traced_memory()[0]
    kept.clear()
    without = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    return (with_states - without) / count


def measurements() -> Iterator[Comparison | str]:
    """Yield what this topic measures."""
    yield Comparison(
        "Moves in random games",
        random_moves(ef),
        f"python-chess {chess.__version__}",
        partial(play_chess, Random(0), games=25),
    )
    yield release.compare("Moves in random games", random_moves)
    records = random_records(40)
    steps = [step for r in records for step in zip(r.states(), r.moves, strict=False)]
    yield Comparison(
        "Calls of ``observe``",
        repeat(lambda step: ef.observe(step[0]), steps),
        "``apply_move``",
        repeat(lambda step: ef.apply_move(*step), steps),
    )
    yield f"A kept state costs {bytes_per_kept_state(games=50):.0f} bytes."
