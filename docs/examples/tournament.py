"""Rate several bots in a round robin, and test whether one is better than another."""

import math
from concurrent.futures import Executor, ProcessPoolExecutor
from contextlib import suppress
from itertools import combinations

from ebbeflut.players import (
    GameResult,
    GreedyPlayer,
    Player,
    RandomPlayer,
    SearchPlayer,
    play_match,
)

Scores = dict[str, dict[str, float]]  # Each bot's score against each other one.


def round_robin(bots: dict[str, Player], games: int, pool: Executor | None) -> Scores:
    """Let each pair of bots play a match, all on the same deals."""
    scores: Scores = {name: {} for name in bots}
    for a, b in combinations(bots, 2):
        score = play_match(bots[a], bots[b], games=games, seed=1, executor=pool).score
        scores[a][b], scores[b][a] = score, 1 - score
    return scores


def elo(scores: Scores, games: int) -> dict[str, float]:
    """Fit Bradley-Terry ratings with a mean of 0."""
    strength = dict.fromkeys(scores, 1.0)
    for _ in range(10_000):
        for a, row in scores.items():
            # Add a tie to each match, so that a clean sweep gets a finite rating.
            won = sum((score * games + 0.5) / (games + 1) for score in row.values())
            strength[a] = won / sum(1 / (strength[a] + strength[b]) for b in row)
    ratings = {name: 400 * math.log10(value) for name, value in strength.items()}
    mean = sum(ratings.values()) / len(ratings)
    return {name: rating - mean for name, rating in ratings.items()}


def check_hope(hope: float) -> None:
    """Refuse a score for which the test's error rate is unknown or too high."""
    if not 0.51 <= hope <= 0.6:
        raise ValueError(f"hope must be a score from 0.51 to 0.6, not {hope}")


def verdict(scores: list[float], hope: float) -> bool | None:
    """Test whether the true score is ``hope`` or 0.5; ``None`` means play on."""
    check_hope(hope)
    # The mean of the two games on a deal counts as one observation.
    deals = [(a + b) / 2 for a, b in zip(scores[::2], scores[1::2], strict=False)]
    # Add a loss, two ties and a win, so that the variance is never 0.
    deals += [0, 0.5, 0.5, 1]
    mean = sum(deals) / len(deals)
    variance = sum((deal - mean) ** 2 for deal in deals) / len(deals)
    log_ratio = len(deals) * (hope - 0.5) * (mean - (hope + 0.5) / 2) / variance
    return log_ratio > 0 if abs(log_ratio) > math.log(0.95 / 0.05) else None


class DecidedError(Exception):
    """Ends a match early."""


def is_better(
    new: Player, old: Player, pool: Executor | None, hope: float = 0.55
) -> tuple[bool, int]:
    """Play until the test has decided; return its verdict and the number of games."""
    check_hope(hope)
    scores: list[float] = []

    # `progress` gets the games in order, so quick games cannot bias the test.
    def watch(game: GameResult) -> None:
        scores.append(game.score)
        if verdict(scores, hope) is not None:
            raise DecidedError

    with suppress(DecidedError):
        play_match(new, old, games=10**9, seed=2, executor=pool, progress=watch)
    return verdict(scores, hope) is True, len(scores)


if __name__ == "__main__":
    bots: dict[str, Player] = {
        "fast": SearchPlayer("fast"),
        "greedy": GreedyPlayer(),
        "random": RandomPlayer(),
    }
    with ProcessPoolExecutor(2) as pool:
        scores = round_robin(bots, 10, pool)
        print(" " * 8, *(f"{name:>8}" for name in (*bots, "Elo")))
        for a, rating in elo(scores, 10).items():
            cells = (f"{scores[a][b]:8.0%}" if b != a else " " * 8 for b in bots)
            print(f"{a:8}", *cells, f"{rating:+8.0f}")
        better, games = is_better(bots["greedy"], bots["random"], pool)
        print(f"greedy is {'better' if better else 'no better'}, after {games} games")
