"""Fitting the chances to self-play games, and checking them on other games."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, pairwise
from random import Random
from statistics import fmean
from typing import NamedTuple

import ebbeflut as ef
from calibrating.tables import paragraph, table
from ebbeflut.analysis import Effort, evaluate
from ebbeflut.analysis._chances import Calibration, Chances, cards_to_come
from ebbeflut.players import Level, SearchPlayer, play_game

# Neither the fitting of the weights nor strength.py uses these deals.
FIRST_SEED = 2_000_000
LEVEL: Level = "fast"
# Each game gives one position from each stage. Games are mostly decided late, so the
# late stages are shorter.
STAGES = (range(25, 49), range(11, 25), range(5, 11), range(1, 5))
FOLDS = 5
BOUNDS = (0, 0.1, 0.3, 0.5, 0.7, 0.9, 1)


class Sample(NamedTuple):
    """An estimate for the side to move, and the game's final result."""

    lead: float
    cards_to_come: int
    final_lead: int

    def result(self) -> Chances:
        """Return the game's result as chances of 0 and 1."""
        return Chances(self.final_lead > 0, self.final_lead == 0, self.final_lead < 0)

    def forecast(self, calibration: Calibration) -> "Forecast":
        """Add the chances that ``evaluate`` gives with a calibration."""
        return Forecast(self, calibration.chances(self.lead, self.cards_to_come))


class Forecast(NamedTuple):
    """A sample, and the chances that were given for it."""

    sample: Sample
    chances: Chances


def fit_and_check(games: int, effort: Effort) -> tuple[Calibration, str]:
    """Return the calibration, and a report on how its method does on unseen games."""
    by_game = [list(samples_of(FIRST_SEED + n, effort)) for n in range(games)]
    forecasts = list(cross_validated(by_game))
    method = (
        f"These are {len(forecasts)} unsolved positions from {games} games of the "
        f"level ``{LEVEL}`` against itself, at the effort ``{effort}``. The games are "
        f"cut into {FOLDS} parts, and each is forecast by constants fitted to the "
        "others alone. A position gives three forecasts: of a win, a tie and a loss."
    )
    parts = (
        paragraph(method),
        table("Forecast, Count, Mean forecast, Came true", by_size(forecasts)),
        table(
            "Cards to come, Positions, Mean error of the lead, Brier score, "
            "Brier score of the base rates",
            by_stage(forecasts),
        ),
    )
    return fit(list(chain(*by_game))), "\n".join(parts)


def samples_of(seed: int, effort: Effort) -> Iterator[Sample]:
    """Play a game, and estimate the start of one turn in each of its stages."""
    record = play_game(SearchPlayer(LEVEL), SearchPlayer(LEVEL), seed=seed)
    starts = [ef.observe(s.after) for s in record.steps() if s.move == ef.EndTurn()]
    rng, score = Random(seed), record.final_state.score
    for stage in STAGES:
        start = rng.choice([s for s in starts if cards_to_come(s) in stage])
        value, side = evaluate(start, effort=effort), start.to_move
        if not value.is_exact:
            final_lead = score(side) - score(side.opponent)
            yield Sample(value.lead, cards_to_come(start), final_lead)


def fit(samples: Sequence[Sample]) -> Calibration:
    """Find the likeliest calibration, by ever smaller steps."""

    def surprise(calibration: Calibration) -> float:
        pairs = each_chance(sample.forecast(calibration) for sample in samples)
        return -sum(math.log(max(chance, 1e-9)) for chance, came in pairs if came)

    best = Calibration(0.5, 0.5, 0.5)
    for step in (0.16, 0.04, 0.01):
        while (better := min([best, *neighbours(best, step)], key=surprise)) != best:
            best = better
    return best


def neighbours(calibration: Calibration, step: float) -> Iterator[Calibration]:
    """Yield the calibrations that are one step away, within sensible bounds."""
    for name, value in calibration._asdict().items():
        for changed in (round(value - step, 2), round(value + step, 2)):
            if 0.05 <= changed <= 10:
                yield calibration._replace(**{name: changed})


def cross_validated(by_game: Sequence[Sequence[Sample]]) -> Iterator[Forecast]:
    """Forecast each sample by a fit that has seen nothing of its game."""
    for fold in range(FOLDS):
        others = (game for n, game in enumerate(by_game) if n % FOLDS != fold)
        calibration = fit(list(chain(*others)))
        for sample in chain(*by_game[fold::FOLDS]):
            yield sample.forecast(calibration)


def by_size(forecasts: Sequence[Forecast]) -> Iterator[list[str]]:
    """Group the forecasts by probability, and count how often they came true."""
    for low, high in pairwise(BOUNDS):
        if pairs := [pair for pair in each_chance(forecasts) if low < pair[0] <= high]:
            means = (f"{fmean(column):.0%}" for column in zip(*pairs, strict=True))
            yield [f"{low:.0%} to {high:.0%}", str(len(pairs)), *means]


def by_stage(forecasts: Sequence[Forecast]) -> Iterator[list[str]]:
    """Score each stage's forecasts, and the best one that ignores the position."""
    for stage in STAGES:
        if some := [f for f in forecasts if f.sample.cards_to_come in stage]:
            error = fmean(abs(f.sample.lead - f.sample.final_lead) for f in some)
            brier = sum((p - came) ** 2 for p, came in each_chance(some)) / len(some)
            counts = Counter(f.sample.result() for f in some).values()
            base = 1 - sum((count / len(some)) ** 2 for count in counts)
            figures = (f"{figure:.2f}" for figure in (error, brier, base))
            yield [f"{stage[-1]} to {stage[0]}", str(len(some)), *figures]


def each_chance(forecasts: Iterable[Forecast]) -> Iterator[tuple[float, float]]:
    """Yield each chance that is given, and 1 or 0 for whether it came true."""
    for sample, chances in forecasts:
        yield from zip(chances, sample.result(), strict=True)
