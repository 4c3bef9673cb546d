"""Measure what the ways to search a turn score in the biggest turns of real games."""

import argparse
from collections import deque
from collections.abc import Callable, Iterator
from itertools import count, islice
from statistics import fmean

import ebbeflut as ef
from ebbeflut.players import SearchPlayer, play_game

BIG = 20_000

Key = Callable[[ef.Observation], int]
SEARCHES: dict[str, Callable[[ef.GameState, Key], ef.Plan]] = {
    "The best of the first 1,000 ``plans``": lambda turn, key: max(
        islice(ef.plans(turn), 1000), key=lambda plan: key(plan.observation)
    ),
    "``best_plans`` at width 10": lambda t, key: ef.best_plans(t, key, width=10)[0],
    "``best_plans`` at width 100": lambda turn, key: ef.best_plans(turn, key)[0],
}


def big_turns() -> Iterator[ef.GameState]:
    """Yield the states after a draw from which too many positions can be reached."""
    player = SearchPlayer("fast")
    for seed in count():
        for state in play_game(player, player, seed=seed).states():
            if state.drawn_card is None:
                continue
            try:
                deque(ef.plans(state, max_positions=BIG), maxlen=0)
            except ef.SearchLimitError:
                yield state


def points(turn: ef.GameState, search: Callable[[ef.GameState, Key], ef.Plan]) -> int:
    """Return what the plan that a search chooses scores in this turn."""

    def score(seen: ef.Position) -> int:
        return seen.score(turn.to_move)

    return score(search(turn, score).observation) - score(turn)


def main() -> None:
    """Print a row for each search."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--turns", type=int, default=60)
    turns = list(islice(big_turns(), parser.parse_args().turns))
    for name, search in SEARCHES.items():
        print(f'"{name}", {fmean(points(turn, search) for turn in turns):.1f}')


if __name__ == "__main__":
    main()
