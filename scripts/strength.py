"""Measure how strong SearchPlayer is, and what that costs in CPU time.

Run ``python scripts/strength.py normal greedy --games 400``. With one name, that player
plays itself, which shows whether the side that begins has an edge. ``release`` is the
default level of release 1.0.0, which is taken from git.
"""

import argparse
import statistics
import time
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from random import Random

import attrs
from benchmarks.release import ReleaseSearchPlayer

import ebbeflut as ef
from ebbeflut.players import (
    GameResult,
    GreedyPlayer,
    MatchResult,
    Player,
    RandomPlayer,
    SearchPlayer,
    play_game,
    play_match,
)

PLAYERS: dict[str, Player] = {
    "random": RandomPlayer(),
    "greedy": GreedyPlayer(),
    **{level: SearchPlayer(level) for level in SearchPlayer.LEVELS},
    "release": ReleaseSearchPlayer("b7c0391", "normal"),
}
# Tuning has used seeds below this one only, and fitting makes up its own.
FIRST_SEED = 1_000_000


@attrs.define
class Timed:
    """A player with a stopwatch."""

    player: Player
    seconds: float = 0

    def __call__(self, observation: ef.Observation, rng: Random) -> Sequence[ef.Move]:
        """Ask the player."""
        start = time.process_time()
        moves = self.player(observation, rng)
        self.seconds += time.process_time() - start
        return moves


def play_deal(names: Sequence[str], seed: int) -> tuple[MatchResult, float, float]:
    """Play one deal from both seats; return that, and each player's CPU time."""
    first, second = (Timed(PLAYERS[name]) for name in names)
    return play_match(first, second, games=2, seed=seed), first.seconds, second.seconds


def play_alone(name: str, seed: int) -> GameResult:
    """Play a player against itself, and count the side that begins as the first."""
    record = play_game(PLAYERS[name], PLAYERS[name], seed=seed)
    beginner = next(state.to_move for state in record.states() if not state.in_setup)
    outcome = ef.outcome(record.final_state)
    assert outcome is not None
    return GameResult(seed, beginner, outcome)


def main() -> None:
    """Play the games on a process pool, and print the result."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("first", choices=PLAYERS)
    parser.add_argument("second", choices=PLAYERS, nargs="?")
    parser.add_argument("--games", type=int, default=400)
    parser.add_argument("--first-seed", type=int, default=FIRST_SEED)
    options = parser.parse_args()
    if options.games < 2 or options.games % 2:
        parser.error("--games must be even")
    names = options.first, options.second
    seeds = range(options.first_seed, options.first_seed + options.games)

    with ProcessPoolExecutor() as pool:
        if options.second is None:
            games = pool.map(partial(play_alone, options.first), seeds)
            print(f"The side that begins, {options.first}: {MatchResult(games)}")
            return
        deals = pool.map(partial(play_deal, names), seeds[: options.games // 2])
        results, *seconds = zip(*deals, strict=True)
    print(" against ".join(names), MatchResult(g for r in results for g in r.games))
    ours, theirs = (statistics.fmean(each) / 2 for each in seconds)
    print(f"CPU a game: {ours:.3f} s against {theirs:.3f} s, ratio {ours / theirs:.1f}")


if __name__ == "__main__":
    main()
