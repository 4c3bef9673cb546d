"""The manual's recipe for comparing several bots."""

import importlib
import itertools
import math
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest

from ebbeflut.players import GreedyPlayer, RandomPlayer
from scripts import tournament_errors as simulation

ROOT = Path(__file__).parents[2]
EXAMPLES = ROOT / "docs/examples"


@pytest.fixture
def recipe(monkeypatch):
    monkeypatch.syspath_prepend(EXAMPLES)
    return importlib.import_module("tournament")


def test_it_prints_what_the_manual_shows():
    command = [sys.executable, EXAMPLES / "tournament.py"]
    lines = subprocess.check_output(command, text=True).splitlines()
    manual = (ROOT / "docs/matches.rst").read_text(encoding="utf-8")
    assert "".join(f"   {line}\n" for line in lines) in manual
    assert len(lines) == 5


def test_the_ratings_are_those_behind_the_scores(recipe):
    true = {"a": 250, "b": 0, "c": -50, "d": -200}
    scores = {
        a: {b: 1 / (1 + 10 ** ((true[b] - true[a]) / 400)) for b in true if b != a}
        for a in true
    }
    assert recipe.elo(scores, 10_000) == pytest.approx(true, abs=0.1)


def test_the_verdict_does_not_depend_on_the_executor(recipe):
    alone = recipe.is_better(RandomPlayer(), GreedyPlayer(), None, hope=0.6)
    with ThreadPoolExecutor(3) as pool:
        assert recipe.is_better(RandomPlayer(), GreedyPlayer(), pool, hope=0.6) == alone
    assert alone[0] is False


@pytest.mark.parametrize("hope", [0.45, 0.5, 0.509, 0.601, 0.8, 55, math.nan])
def test_a_hope_outside_the_simulated_range_is_refused_before_any_game(recipe, hope):
    def unused(observation, rng):
        raise AssertionError

    with pytest.raises(ValueError, match=f"from 0.51 to 0.6, not {hope}"):
        recipe.is_better(unused, unused, None, hope)
    with pytest.raises(ValueError, match="hope must be"):
        recipe.verdict([1, 1], hope)


@pytest.mark.parametrize("hope", simulation.HOPES)
def test_the_simulation_decides_as_the_recipe_does(recipe, hope):
    rng = np.random.default_rng(0)
    # The true scores are far from `hope`, so that the matches are short.
    for truth, games in itertools.product((0.35, 0.7), simulation.KINDS):
        deals = simulation.deals(rng, 2000, truth, games)
        scores, played = deals.ravel().tolist(), 0
        while (verdict := recipe.verdict(scores[:played], hope)) is None:
            played += 2
        assert simulation.first_verdict(deals, hope) == (verdict, played)


@pytest.mark.parametrize("hope", [0.51, 0.55, 0.6])
@pytest.mark.parametrize("is_better", [False, True])
def test_the_test_errs_about_once_in_twenty(hope, is_better):
    rng, truth = np.random.default_rng(0), hope if is_better else 0.5
    verdicts = [
        simulation.simulate(rng, hope, truth, games)[0]
        for games in simulation.KINDS * 150
    ]
    assert 0.03 < verdicts.count(not is_better) / len(verdicts) < 0.075
