"""The scripts reach into the search, so see that they still run."""

import json
import subprocess
import sys
from importlib.resources import files
from pathlib import Path

from ebbeflut._engine import networks

SCRIPTS = Path(__file__).parent.parent / "scripts"


def run(script, *arguments):
    return subprocess.check_output(
        [sys.executable, SCRIPTS / script, *arguments], text=True
    )


def test_a_tiny_fit_gives_usable_weights_and_repeats(tmp_path):
    paths = tmp_path / "one.json", tmp_path / "other.json"
    start = f"--start={files(networks.__package__) / 'weights.json'}"
    for path in paths:
        run(
            "fit_weights.py",
            "--rounds=2",
            "--jobs=2",
            "--games=1",
            start,
            f"--output={path}",
        )
    one, other = (json.loads(path.read_text()) for path in paths)
    assert one == other
    assert len(networks.Model(**one).guide) == 2


def test_measuring_strength():
    assert "fast against greedy +" in run("strength.py", "fast", "greedy", "--games=2")
    assert "The side that begins" in run("strength.py", "greedy", "--games=2")


def test_measuring_big_turns():
    assert '"``best_plans`` at width 100", ' in run("big_turns.py", "--turns=1")
