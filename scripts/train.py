"""Train SearchPlayer's two networks by self-play, starting from random weights.

``python scripts/train.py`` makes the shipped weights. It needs the ``scripts``
dependency group, and takes about an hour on one core. The same command resumes an
interrupted run from its checkpoint, and gives the same weights as an unbroken one.
"""

import argparse
import json
import sys
import time
from pathlib import Path

import numpy as np
from training.features import GUIDE_INPUTS, JUDGE_INPUTS
from training.network import EXAMPLE, Learner, Network
from training.search import GUIDE_UNITS, Player, new_search
from training.selfplay import MAX_TURNS, play_games, play_match

from ebbeflut._engine.networks import SCALE

ROOT = Path(__file__).parent.parent
WEIGHTS = ROOT / "src/ebbeflut/_engine/weights.json"

JUDGE_UNITS = 96
GAMES_A_ROUND = 250
GUIDE_RATE, JUDGE_RATE = 4e-3, 2.5e-3  # They fall linearly to zero.
WARM_UP_ROUNDS = 10  # At the full rate from the start, half of the hidden units die.
FIRST_WIDTH, LAST_WIDTH = 10, 16  # Narrower beams are quicker, but teach far less.


class Training:
    """A run of so many games, which goes on one round at a time."""

    def __init__(self, games: int, seed: int) -> None:
        self.games, self.seed, self.played = games, seed, 0
        rng = np.random.default_rng(seed)
        self._guide = Learner(GUIDE_INPUTS, GUIDE_UNITS, rng)
        self._judge = Learner(JUDGE_INPUTS, JUDGE_UNITS, rng)
        self._tables = [*self._guide.tables, *self._judge.tables]
        self._examples = np.zeros((2, GAMES_A_ROUND * MAX_TURNS), EXAMPLE)

    def player(self) -> Player:
        """Return the networks as they are now."""
        return Player(self._guide.network(), self._judge.network())

    def play_round(self) -> None:
        """Play the next games, and learn from them."""
        rng = np.random.default_rng([self.seed, 1 + self.played])
        games = min(GAMES_A_ROUND, self.games - self.played)
        progress = self.played / self.games
        width = round(FIRST_WIDTH + progress * (LAST_WIDTH - FIRST_WIDTH))
        for_guide, for_judge = self._examples
        for_guide, for_judge = play_games(
            new_search(), self.player(), games, width, for_guide, for_judge, rng
        )
        self.played += games
        warmth = min(1, self.played / (WARM_UP_ROUNDS * GAMES_A_ROUND))
        share = warmth * (1 - progress)
        self._guide.learn(for_guide, share * GUIDE_RATE, rng)
        self._judge.learn(for_judge, share * JUDGE_RATE, rng)

    def save(self, path: Path) -> None:
        """Write a checkpoint. An interruption leaves the previous one whole."""
        unfinished = path.with_name(path.name + ".part")
        with unfinished.open("wb") as file:
            np.savez(file, *self._tables, run=[self.games, self.seed, self.played])
        unfinished.replace(path)

    def resume(self, path: Path) -> None:
        """Go on from a checkpoint of the same run."""
        with np.load(path) as checkpoint:
            games, seed, self.played = checkpoint["run"].tolist()
            if (games, seed) != (self.games, self.seed):
                sys.exit(
                    f"{path} is from a run with --games {games} --seed {seed}; "
                    "delete it, or name another --checkpoint"
                )
            for number, table in enumerate(self._tables):
                table[:] = checkpoint[f"arr_{number}"]


def read_player(path: Path) -> Player:
    """Read a file of weights in the library's format."""
    weights = json.loads(path.read_text("ascii"))

    def network(tables: dict[str, list[list[int]]]) -> Network:
        rows = (np.array(tables[name], np.float32) for name in Network._fields)
        return Network(*(table / np.float32(SCALE) for table in rows))

    return Player(network(weights["guide"]), network(weights["judge"]))


def write_player(player: Player, path: Path) -> None:
    """Write a file of weights in the library's format."""

    def tables(network: Network) -> dict[str, object]:
        named = network._asdict().items()
        return {k: np.rint(v * SCALE).astype(int).tolist() for k, v in named}

    weights = {"guide": tables(player.guide), "judge": tables(player.judge)}
    path.write_text(json.dumps(weights, separators=(",", ":")) + "\n", "ascii")


def parse_arguments() -> argparse.Namespace:
    """Read the command line."""
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("--games", type=int, default=300_000)
    add("--seed", type=int, default=0)
    add("--output", type=Path, default=WEIGHTS, help="written at the end")
    add("--checkpoint", type=Path, default=ROOT / "build/training.npz")
    add("--every", type=int, default=10_000, help="games from checkpoint to checkpoint")
    add("--rival", type=Path, default=WEIGHTS, help="weights to report a score against")
    add("--rival-games", type=int, default=500, help="games for each such score")
    options = parser.parse_args()
    if min(options.games, options.every, options.rival_games) < 1 or options.seed < 0:
        parser.error("numbers of games must be positive, and the seed not negative")
    return options


def main() -> None:
    """Train, with a checkpoint and a line of progress every so often."""
    options = parse_arguments()
    training, rival = Training(options.games, options.seed), read_player(options.rival)
    for path in (options.checkpoint, options.output):
        path.parent.mkdir(parents=True, exist_ok=True)
    if options.checkpoint.exists():
        training.resume(options.checkpoint)
        print(f"Resuming {options.checkpoint} after {training.played:,} games")
    while training.played < training.games:
        goal = min(training.played + options.every, training.games)
        while training.played < goal:
            training.play_round()
        training.save(options.checkpoint)
        players, rng = (training.player(), rival), np.random.default_rng(0)
        score = play_match(new_search(), players, options.rival_games, rng)
        print(
            f"{training.played:,} games, {time.process_time() / 60:.1f} CPU minutes: "
            f"{score:.1%} against the rival",
            flush=True,
        )
    write_player(training.player(), options.output)


if __name__ == "__main__":
    main()
