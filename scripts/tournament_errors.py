"""Measure how often the test in ``docs/examples/tournament.py`` gives a wrong verdict.

Run ``python scripts/tournament_errors.py``, or name the values of ``hope`` to try.
The matches are simulated: the new bot's true score is either 50% or ``hope``.
"""

import argparse
import math
from itertools import product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

HOPES = (0.51, 0.52, 0.53, 0.54, 0.55, 0.56, 0.57, 0.58, 0.59, 0.6)

Scores = NDArray[np.float64]


class Games(NamedTuple):
    """What the games of a simulated match are like."""

    ties: float  # The share of games that are ties.
    alike: float  # How often the second game of a deal repeats the first one's score.


KINDS = [Games(ties, alike) for ties, alike in product((0, 0.22, 0.5), (0, 0.5))]


def deals(rng: np.random.Generator, count: int, truth: float, games: Games) -> Scores:
    """Draw the scores of some deals, with the two games of each in a row."""
    chances = (truth - games.ties / 2, games.ties, 1 - truth - games.ties / 2)
    scores = rng.choice((1, 0.5, 0), (count, 2), p=chances)
    is_repeated = rng.random(count) < games.alike
    scores[is_repeated, 1] = scores[is_repeated, 0]
    return scores


def first_verdict(scores: Scores, hope: float) -> tuple[bool, int] | None:
    """Return the recipe's first verdict on these deals, and its number of games.

    This computes the recipe's ``verdict`` after every deal at once, since calling it
    would take hours. A test compares the two.
    """
    added = [0, 0.5, 0.5, 1]
    means = np.concatenate([added, scores.mean(axis=1)])
    count = np.arange(1, len(means) + 1)
    mean = means.cumsum() / count
    variance = (means**2).cumsum() / count - mean**2
    count, mean, variance = (row[len(added) :] for row in (count, mean, variance))
    log_ratio = count * (hope - 0.5) * (mean - (hope + 0.5) / 2) / variance
    decided = np.flatnonzero(abs(log_ratio) > math.log(0.95 / 0.05))
    if not len(decided):
        return None
    return bool(log_ratio[decided[0]] > 0), 2 * int(decided[0] + 1)


def simulate(
    rng: np.random.Generator, hope: float, truth: float, games: Games
) -> tuple[bool, int]:
    """Play one match until it is decided; return the verdict and its length."""
    scores = deals(rng, round(1 / (hope - 0.5) ** 2), truth, games)
    while (result := first_verdict(scores, hope)) is None:
        scores = np.concatenate([scores, deals(rng, len(scores), truth, games)])
    return result


def main() -> None:
    """Print the share of wrong verdicts for each hope and each kind of games."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("hopes", type=float, nargs="*", default=HOPES)
    parser.add_argument("--matches", type=int, default=5000, help="for each figure")
    options = parser.parse_args()
    if not all(0.5 < hope <= 0.75 for hope in options.hopes):
        parser.error("a hope must be above 0.5, and at most 0.75 if half are ties")
    print("hope  ties  alike  wrong at 50%  wrong at hope  mean games")
    rng = np.random.default_rng(0)
    for hope, games in product(options.hopes, KINDS):
        even = [simulate(rng, hope, 0.5, games) for _ in range(options.matches)]
        better = [simulate(rng, hope, hope, games) for _ in range(options.matches)]
        accepted = np.mean([verdict for verdict, _ in even])
        rejected = np.mean([not verdict for verdict, _ in better])
        length = np.mean([length for _, length in even + better])
        print(
            f"{hope:4}  {games.ties:4.0%}  {games.alike:5.0%}  "
            f"{accepted:12.1%}  {rejected:13.1%}  {length:10.0f}",
            flush=True,
        )


if __name__ == "__main__":
    main()
