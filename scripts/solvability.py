"""Measure how many endgames from self-play the solver finishes, and at what cost.

Run ``python scripts/solvability.py 0 1 2 3 4``. Each game gives at most one
position for each number of undrawn cards: the first turn that starts with so many.
"""

import argparse
import statistics
import time
from collections.abc import Sequence

import ebbeflut as ef
from ebbeflut._engine.solver import Solver
from ebbeflut.players import SearchPlayer, play_game

# Measure on unseen games: the solver was tuned on games with lower seeds.
FIRST_SEED = 1_000_000


def turn_starts(seed: int) -> dict[int, ef.Position]:
    """Play a game; return its first turn start for each number of undrawn cards."""
    player, starts = SearchPlayer("fast"), dict[int, ef.Position]()
    for step in play_game(player, player, seed=seed).steps():
        if isinstance(step.move, ef.EndTurn) and not step.after.is_over:
            undrawn = sum(len(step.after.undrawn_cards(side)) for side in ef.Side)
            starts.setdefault(undrawn, step.after)
    return starts


def measure(states: Sequence[ef.Position], limit: int) -> str:
    """Solve each position afresh, and sum up."""
    if not states:
        return "no positions"
    solved, costs, start = 0, list[int](), time.process_time()
    for state in states:
        solver = Solver(limit)
        is_solved = solver.lead(state) is not None
        solved += is_solved
        costs.append(solver.positions if is_solved else limit + 1)
    seconds, median = time.process_time() - start, statistics.median_high(costs)
    return (
        f"solved {solved} of {len(states)} ({solved / len(states):.0%}), "
        f"median {f'{median:,}' if median <= limit else f'over {limit:,}'} positions, "
        f"{seconds:.1f} s of CPU time in all"
    )


def main() -> None:
    """Print a line for each number of undrawn cards."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("undrawn", type=int, nargs="+", help="cards, of both sides")
    parser.add_argument("--games", type=int, default=60)
    parser.add_argument("--max-positions", type=int, default=100_000)
    options = parser.parse_args()
    games = [turn_starts(FIRST_SEED + number) for number in range(options.games)]
    for undrawn in options.undrawn:
        states = [starts[undrawn] for starts in games if undrawn in starts]
        print(f"{undrawn} undrawn:", measure(states, options.max_positions), flush=True)


if __name__ == "__main__":
    main()
