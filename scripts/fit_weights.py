"""Fit SearchPlayer's weights by self-play, going on from those of release 1.0.0.

Each round plays games with the current weights, and then trains both networks on the
latest games. The result depends on the arguments and on NumPy's arithmetic, but not on
the number of workers. Run ``python scripts/fit_weights.py``, with the ``scripts``
dependency group installed.
"""

import argparse
import gc
import json
from collections import deque
from collections.abc import Iterable, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from importlib.resources import files
from itertools import pairwise
from pathlib import Path

import numpy as np
from benchmarks import release
from fitting.learner import Floats, Learner
from fitting.selfplay import Games, Rows, play_games

WEIGHTS = Path(__file__).parent.parent / "src/ebbeflut/_engine/weights.json"
JUDGE_ROUNDS, GUIDE_ROUNDS = 10, 3  # How many rounds' games each network learns from.
JUDGE_RATES, GUIDE_RATES = (1e-3, 5e-4, 2e-5), (1.5e-3, 2e-5)
LAMBDA = 0.6


def judge_targets(games: Games, estimates: Floats) -> Floats:
    """Return, for each turn's end, the score difference still to come, by TD(lambda).

    This blends what really happened with the judge's later estimates, which takes out
    much of the luck of the draw.
    """
    scored, targets = games.ends.values, np.zeros_like(estimates)
    for turn in reversed(np.flatnonzero(~games.is_last)):
        reply = turn + 1
        later = LAMBDA * targets[reply] + (1 - LAMBDA) * estimates[reply]
        later *= not games.is_last[reply]
        targets[turn] = -(scored[reply] + games.regrets[reply] + later)
    return targets


def joined(parts: Iterable[Rows]) -> Rows:
    """Put tables of rows one after another."""
    return Rows(*map(np.concatenate, zip(*parts, strict=True)))


def train_judge(
    judge: Learner, batches: Sequence[Games], rates: Sequence[float]
) -> float:
    """Pass over the games from each rate to the next, with fresh targets each time."""
    inputs, stages, _ = joined(games.ends for games in batches)
    for span in pairwise(rates):
        targets = [judge_targets(g, judge.predict(*g.ends[:2])) for g in batches]
        error = judge.learn(inputs, stages, np.concatenate(targets), span)
    return error


def main() -> None:
    """Fit the weights, and write them at the end."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--rounds", type=int, default=2)
    parser.add_argument("--jobs", type=int, default=2, help="in a round")
    parser.add_argument("--games", type=int, default=800, help="in a job")
    parser.add_argument("--start", type=Path, help="other weights to go on from")
    parser.add_argument("--output", type=Path, default=WEIGHTS)
    options = parser.parse_args()

    rng = np.random.default_rng(options.seed)
    source = options.start or files(release.load("players._search")) / WEIGHTS.name
    start = json.loads(source.read_text("ascii"))
    guide, judge = Learner(start["guide"], rng), Learner(start["judge"], rng)
    history: deque[Games] = deque(maxlen=JUDGE_ROUNDS * options.jobs)
    # The search makes no cycles, and looking for them would take a third of its time.
    with ProcessPoolExecutor(initializer=gc.disable) as pool:
        for number in range(1, options.rounds + 1):
            play = partial(
                play_games, guide.weights(), judge.weights(), count=options.games
            )
            seeds = [
                f"fit {options.seed} {number} {job}" for job in range(options.jobs)
            ]
            history.extend(pool.map(play, seeds))

            judge_error = train_judge(judge, history, JUDGE_RATES)
            latest = list(history)[-GUIDE_ROUNDS * options.jobs :]
            guide_error = guide.learn(*joined(g.within for g in latest), GUIDE_RATES)

            points = history[-1].ends.values.sum() / options.games / 2
            print(
                f"round {number}: {points:.1f} points a side; "
                f"errors: judge {judge_error:.3f}, guide {guide_error:.3f}",
                flush=True,
            )
    weights = {"guide": guide.weights(), "judge": judge.weights()}
    options.output.write_text(json.dumps(weights, separators=(",", ":")) + "\n")


if __name__ == "__main__":
    main()
