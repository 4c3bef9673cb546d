"""The script that fits the chances, and measures them and reviews."""

import importlib
import json
import math
import sys
from pathlib import Path
from random import Random

import pytest

from ebbeflut.analysis._chances import Calibration
from ebbeflut.players import RandomPlayer, play_game
from tests.support.expectimax import small_endgame

SCRIPTS = Path(__file__).parents[2] / "scripts"


@pytest.fixture
def calibrate(monkeypatch):
    monkeypatch.syspath_prepend(SCRIPTS)
    return importlib.import_module("calibrate")


def made_up_samples(chances, rng, count):
    """The final lead is logistic around the estimate, with a scale of 0.8."""
    for _ in range(count):
        lead, share = rng.uniform(-2, 2), rng.random()
        final_lead = round(lead + 0.8 * math.log(share / (1 - share)))
        yield chances.Sample(lead, rng.choice([0, 50]), final_lead)


def test_the_fit_finds_the_constants_behind_its_samples(calibrate):
    samples = list(made_up_samples(calibrate.chances, Random(1), 800))
    assert calibrate.chances.fit(samples) == pytest.approx((0.5, 0.8, 0.8), abs=0.15)


def test_no_game_is_forecast_by_a_fit_that_has_seen_it(calibrate):
    chances, rng = calibrate.chances, Random(1)
    games = [list(made_up_samples(chances, rng, 4)) for _ in range(10)]
    upset = [sample._replace(final_lead=-sample.final_lead) for sample in games[0]]
    one, other = (
        [forecast.chances for forecast in chances.cross_validated(each)]
        for each in (games, [upset, *games[1:]])
    )
    assert one[:4] == other[:4]
    assert one != other


def test_both_commands_write_their_files(calibrate, monkeypatch, tmp_path):
    # Whole games of good players would take minutes.
    def short_game(*_, seed):
        start = small_endgame(seed, 2, (4, 4))
        return play_game(RandomPlayer(), RandomPlayer(), seed=seed, start=start)

    monkeypatch.setattr(calibrate.chances, "STAGES", [range(7, 8)])
    for what in ("chances", "reviews"):
        monkeypatch.setattr(getattr(calibrate, what), "play_game", short_game)
        flags = ["--games=2", "--effort=fast", f"--root={tmp_path}"]
        monkeypatch.setattr(sys, "argv", ["calibrate.py", what, *flags])
        calibrate.main()
    constants = json.loads((tmp_path / calibrate.CALIBRATION).read_text())
    assert min(Calibration(**constants)) > 0
    figures = tmp_path / "docs/figures"
    assert "positions from 2 games" in (figures / "chances.txt").read_text("utf-8")
    assert "``greedy``, 4, " in (figures / "reviews.txt").read_text("utf-8")
