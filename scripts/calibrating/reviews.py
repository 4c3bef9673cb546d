"""What reviews say of players whose strength is known, and what they cost."""

import time
from collections import defaultdict
from collections.abc import Iterator, Sequence
from statistics import fmean
from typing import NamedTuple

import ebbeflut as ef
from calibrating.tables import mean_and_error, paragraph, table
from ebbeflut.analysis import Effort, Review, review
from ebbeflut.players import GreedyPlayer, Player, RandomPlayer, SearchPlayer, play_game

FIRST_SEED = 3_000_000
PLAYERS: dict[str, Player] = {
    "random": RandomPlayer(),
    "greedy": GreedyPlayer(),
    "normal": SearchPlayer("normal"),
    "strong": SearchPlayer("strong"),
}
PAIRS = (("random", "greedy"), ("greedy", "normal"), ("normal", "strong"))


class Reviewed(NamedTuple):
    """The review of a game between two players, Ebbe first, and its CPU time."""

    names: tuple[str, ...]
    review: Review
    seconds: float


def measure(games: int, effort: Effort) -> str:
    """Review so many games of each pair, and report."""
    by_pair = {pair: list(review_games(pair, games, effort)) for pair in PAIRS}
    everything = [game for some in by_pair.values() for game in some]
    turns = [turn for game in everything for turn in game.review.turns]
    luck = [turn.luck for turn in turns if turn.drawn_card]
    method = (
        f"These are {games} games of each pair, in changing seats, at the effort "
        f"``{effort}``. Over all {len(luck)} draws, luck averages "
        f"{mean_and_error(luck, 3)} points. The figure after ± is the "
        "standard error."
    )
    parts = (
        paragraph(method),
        table("Player, Games, Points given away per game", losses(everything)),
        table(
            "Pair, CPU seconds per review, Longest, Solved turns per game, "
            "Mean unforeseen points (absolute)",
            (costs(pair, some) for pair, some in by_pair.items()),
        ),
    )
    return "\n".join(parts)


def review_games(
    pair: tuple[str, str], games: int, effort: Effort
) -> Iterator[Reviewed]:
    """Play and review games, each on a deal of its own."""
    for number in range(games):
        names = pair[::-1] if number % 2 else pair
        seed = FIRST_SEED + number * len(PAIRS) + PAIRS.index(pair)
        record = play_game(PLAYERS[names[0]], PLAYERS[names[1]], seed=seed)
        start = time.process_time()
        result = review(record, effort=effort)
        yield Reviewed(names, result, time.process_time() - start)


def losses(games: Sequence[Reviewed]) -> Iterator[tuple[object, ...]]:
    """Yield a row for each player."""
    by_player = defaultdict(list)
    for game in games:
        for name, side in zip(game.names, ef.Side, strict=True):
            by_player[name].append(game.review.loss(side))
    for name in PLAYERS:
        yield f"``{name}``", len(by_player[name]), mean_and_error(by_player[name], 1)


def costs(pair: tuple[str, str], games: Sequence[Reviewed]) -> tuple[str, ...]:
    """Return the row of a pair."""
    seconds = [game.seconds for game in games]
    exact = fmean(sum(turn.is_exact for turn in game.review.turns) for game in games)
    unforeseen = fmean(abs(game.review.unforeseen(ef.Side.EBBE)) for game in games)
    figures = fmean(seconds), max(seconds), exact, unforeseen
    return f"``{' '.join(pair)}``", *(f"{figure:.1f}" for figure in figures)
