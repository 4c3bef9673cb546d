"""Checked moves, observing, reading the board, and the size of a state."""

import tracemalloc
from collections.abc import Callable, Iterator
from functools import partial
from random import Random
from types import ModuleType
from typing import Any

import chess

import ebbeflut as ef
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


def on_each_step(action: Callable[..., object], library: ModuleType) -> Workload:
    """Call ``action(library, state, move)`` for each move of 40 random games."""
    records = random_records(40, library)
    steps = [step for r in records for step in zip(r.states(), r.moves, strict=False)]
    return repeat(lambda step: action(library, *step), steps)


# Every round can time these calls on the same states, since a board caches nothing.
_CALLS: dict[str, Callable[[Any, Any, Any], object]] = {
    "observe": lambda library, state, _: library.observe(state),
    "clashes": lambda library, state, _: library.clashes(state.board, state.to_move),
    "list(board.values())": lambda _, state, __: list(state.board.values()),
    "list(board.items())": lambda _, state, __: list(state.board.items()),
}
WORKLOADS = {"Moves in random games": random_moves} | {
    f"Calls of ``{name}``": partial(on_each_step, call) for name, call in _CALLS.items()
}


def measurements() -> Iterator[Comparison | str]:
    """Yield what this topic measures."""
    yield Comparison(
        "Moves in random games",
        random_moves(ef),
        {f"python-chess {chess.__version__}": partial(play_chess, Random(0), games=25)},
    )
    moves = on_each_step(lambda _, state, move: ef.apply_move(state, move), ef)
    calls = _CALLS | {"board.stacks()": lambda _, state, __: state.board.stacks()}
    for name, call in calls.items():
        workload = on_each_step(call, ef)
        yield Comparison(f"Calls of ``{name}``", workload, {"``apply_move``": moves})
    yield f"A kept state costs {bytes_per_kept_state(games=50):.0f} bytes."
