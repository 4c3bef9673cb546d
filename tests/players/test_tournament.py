"""The manual's recipe for comparing several bots."""

import importlib
import random
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from ebbeflut.players import GreedyPlayer, RandomPlayer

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


def simulate(recipe, rng, *, truth, hope, ties, alike):
    """Run the test on made-up games; `alike` is how often a deal's two are the same."""
    chances, scores = (truth - ties / 2, ties, 1 - truth - ties / 2), []
    while (verdict := recipe.verdict(scores, hope)) is None:
        one, other = rng.choices((1, 0.5, 0), chances, k=2)
        scores += one, one if rng.random() < alike else other
    return verdict, len(scores)


@pytest.mark.parametrize(("ties", "alike"), [(0.22, 0), (0, 0.5)])
@pytest.mark.parametrize("truth", [0.5, 0.6])
def test_the_test_errs_about_once_in_twenty(recipe, truth, ties, alike):
    rng, options = random.Random(0), {"hope": 0.6, "ties": ties, "alike": alike}
    verdicts = [simulate(recipe, rng, truth=truth, **options)[0] for _ in range(400)]
    assert 0.02 < verdicts.count(truth == 0.5) / 400 < 0.08
