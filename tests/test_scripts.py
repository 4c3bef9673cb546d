"""The scripts reach into the search, so see that they still run."""

import subprocess
import sys
from pathlib import Path

SCRIPTS = Path(__file__).parent.parent / "scripts"


def run(script, *arguments):
    return subprocess.check_output(
        [sys.executable, SCRIPTS / script, *arguments], text=True
    )


def test_measuring_strength():
    assert "fast against greedy +" in run("strength.py", "fast", "greedy", "--games=2")
    assert "The side that begins" in run("strength.py", "greedy", "--games=2")


def test_measuring_big_turns():
    assert '"``best_plans`` at width 100", ' in run("big_turns.py", "--turns=1")
