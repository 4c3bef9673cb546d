"""Train SearchPlayer's two networks by self-play, starting from random weights.

``python scripts/train.py`` makes the shipped weights. It needs the ``scripts``
dependency group, and takes about an hour on one core. The same command resumes an
interrupted run from its checkpoint, and gives the same weights as an unbroken one.
A finished run deletes its checkpoint.
"""

import argparse
import json
import signal
import sys
import time
from pathlib import Path
from zipfile import BadZipFile

import numpy as np
from training.features import GUIDE_INPUTS, JUDGE_INPUTS
from training.network import EXAMPLE, STAGES, Learner, Network
from training.search import GUIDE_UNITS, Player, new_search
from training.selfplay import MAX_TURNS, play_games, play_match

from ebbeflut._engine.networks import SCALE

ROOT = Path(__file__).parent.parent
WEIGHTS = ROOT / "src/ebbeflut/_engine/weights.json"

GAMES, SEED = 300_000, 0  # The run that makes the shipped weights.
JUDGE_UNITS = 96
GAMES_A_ROUND = 250
GUIDE_RATE, JUDGE_RATE = 4e-3, 2.5e-3  # Learning rates; they fall linearly to zero.
# The learning rates rise from zero over this many rounds. Without that, half of the
# hidden units would become inactive for good.
WARM_UP_ROUNDS = 10
# The beam width grows during the run. Narrower beams would be quicker, but the networks
# learn far less from them.
FIRST_WIDTH, LAST_WIDTH = 10, 16

BAD_FILE = (OSError, EOFError, BadZipFile, ValueError, LookupError, TypeError)


class Training:
    """A training run. Each round plays a batch of games and learns from them."""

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
        warm_up = min(1, self.played / (WARM_UP_ROUNDS * GAMES_A_ROUND))
        share = warm_up * (1 - progress)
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
        with path.open("rb") as file, np.load(file) as checkpoint:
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

    def network(name: str, inputs: int, units: int) -> Network:
        tables = [np.array(weights[name][key], np.float32) for key in Network._fields]
        shapes = [(inputs, units), (STAGES, units), (STAGES, units + 1)]
        # Check the shapes here, since the compiled code does not check its indices.
        if [table.shape for table in tables] != shapes:
            raise ValueError(f"the {name} must have {inputs} inputs and {units} units")
        return Network(*(table / np.float32(SCALE) for table in tables))

    judge_units = len(weights["judge"]["biases"][0])
    return Player(
        network("guide", GUIDE_INPUTS, GUIDE_UNITS),
        network("judge", JUDGE_INPUTS, judge_units),
    )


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
    add("--games", type=int, default=GAMES, help="to play (default: %(default)s)")
    add("--seed", type=int, default=SEED, help="of the run (default: %(default)s)")
    add(
        "--output",
        type=Path,
        help="the file for the weights; required with other --games or another --seed "
        "(default: the shipped weights)",
    )
    add(
        "--checkpoint",
        type=Path,
        default=ROOT / "build/training.npz",
        help="the file to save to and resume from (default: build/training.npz)",
    )
    add(
        "--every",
        type=int,
        default=10_000,
        help=f"games between checkpoints, rounded up to a multiple of {GAMES_A_ROUND} "
        "(default: %(default)s)",
    )
    add(
        "--rival",
        type=Path,
        default=WEIGHTS,
        help="weights to play a match against at each checkpoint, which does not "
        "affect the training (default: the shipped weights)",
    )
    add("--rival-games", type=int, default=500, help="per match (default: %(default)s)")
    options = parser.parse_args()
    if min(options.games, options.every, options.rival_games) < 1 or options.seed < 0:
        parser.error("numbers of games must be positive, and the seed not negative")
    if options.output is None:
        if (options.games, options.seed) != (GAMES, SEED):
            parser.error("name an --output, so that the shipped weights are kept")
        options.output = WEIGHTS
    if options.output.is_dir():
        parser.error(f"--output must be a file, but {options.output} is a directory")
    if options.output.resolve() == options.checkpoint.resolve():
        parser.error("--output and --checkpoint must be different files")
    return options


def main() -> None:
    """Train, with a checkpoint and a line of progress every so often."""
    options = parse_arguments()
    try:
        rival = read_player(options.rival)
    except BAD_FILE as error:
        sys.exit(f"{options.rival} holds no weights for a --rival: {error}")
    training = Training(options.games, options.seed)
    for path in (options.checkpoint, options.output):
        path.parent.mkdir(parents=True, exist_ok=True)
    if options.checkpoint.exists():
        try:
            training.resume(options.checkpoint)
        except BAD_FILE:
            sys.exit(
                f"{options.checkpoint} is damaged, or no checkpoint of these networks; "
                "delete it, or name another --checkpoint"
            )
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
    # Remove the checkpoint. Otherwise a changed trainer would resume from it, and write
    # the old weights again.
    options.checkpoint.unlink()
    print(f"Wrote {options.output}")


if __name__ == "__main__":
    # Stop at once on Ctrl-C. Numba would turn a KeyboardInterrupt into a SystemError.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    main()
