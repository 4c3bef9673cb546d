"""Measure how strong SearchPlayer is, and what that costs in CPU time.

Run ``python scripts/strength.py normal greedy --games 400``. With one name, that player
plays itself, which shows whether the side that begins has an edge. With ``--release``
and a commit, the second player is that commit's level, taken from git.
"""

import argparse
import statistics
import time
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from random import Random

import attrs
from benchmarks.release import ReleaseSearchPlayer, load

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
}
# Measure on unseen deals. The players were tuned on lower seeds only, and training does
# not use seeded deals.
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


def play_deal(pair: Sequence[Player], seed: int) -> tuple[MatchResult, float, float]:
    """Play one deal from both seats; return that, and each player's CPU time."""
    first, second = map(Timed, pair)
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
    parser.add_argument("--release", metavar="COMMIT", help="of the second player")
    parser.add_argument("--jobs", type=int, help="processes; by default one a core")
    options = parser.parse_args()
    if options.games < 2 or options.games % 2:
        parser.error("--games must be even")
    if options.release and options.second not in SearchPlayer.LEVELS:
        parser.error("with --release, the second player must be a level")
    seeds = range(options.first_seed, options.first_seed + options.games)

    with ProcessPoolExecutor(options.jobs) as pool:
        if options.second is None:
            games = pool.map(partial(play_alone, options.first), seeds)
            print(f"The side that begins, {options.first}: {MatchResult(games)}")
            return
        pair = [PLAYERS[options.first], PLAYERS[options.second]]
        if options.release:
            load(options.release)  # Unpack the release before the workers need it.
            pair[1] = ReleaseSearchPlayer(options.release, options.second)
        deals = pool.map(partial(play_deal, pair), seeds[: options.games // 2])
        results, *seconds = zip(*deals, strict=True)
    result = MatchResult(game for each in results for game in each.games)
    print(options.first, "against", options.second, result)
    ours, theirs = (statistics.fmean(each) / 2 for each in seconds)
    print(f"CPU a game: {ours:.3f} s against {theirs:.3f} s, ratio {ours / theirs:.2f}")


if __name__ == "__main__":
    main()
