"""The benchmark's frame. Today's source stands in for the release."""

import csv
import importlib
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import ebbeflut as ef

SCRIPTS = Path(__file__).parent.parent / "scripts"


@pytest.fixture(autouse=True)
def scripts_on_the_path(monkeypatch):
    monkeypatch.syspath_prepend(SCRIPTS)


def test_a_row_has_the_medians_and_the_range_of_the_timed_rounds(monkeypatch):
    comparing = importlib.import_module("benchmarks.comparing")
    monkeypatch.setattr(comparing, "rate", lambda workload: workload())
    ours, theirs = iter([1, 12_345, 30_000, 10_000]), iter([1, 5_000, 10_000, 10_000])
    yardsticks = {"that": theirs.__next__, "another": lambda: 1_000}
    comparison = comparing.Comparison("This", ours.__next__, yardsticks)
    lines = [comparing.HEADER, *comparison.rows(rounds=3)]
    header, first, second = csv.reader(lines, skipinitialspace=True)
    assert first == ["This", "12,300", "that", "**2.47**", "1.00 to 3.00"]
    assert second == ["", "", "another", "**12.35**", "10.00 to 30.00"]
    assert len(header) == len(first)


def test_the_docs_have_the_benchmarks_columns():
    header = importlib.import_module("benchmarks.comparing").HEADER
    text = (SCRIPTS.parent / "docs/speed.rst").read_text(encoding="utf-8")
    assert f":header: {header}\n" in text


def test_an_unpacked_release_needs_nothing_of_todays_package(tmp_path):
    release = importlib.import_module("benchmarks.release")
    zipped = shutil.make_archive(tmp_path / "old", "zip", Path(ef.__file__).parent)
    release.unpack(Path(zipped).read_bytes(), tmp_path / "ebbeflut_release")
    code = """
import pickle, sys
sys.modules["ebbeflut"] = None
import ebbeflut_release as old, ebbeflut_release.players
assert pickle.loads(pickle.dumps(old.IllegalMoveError)) is old.IllegalMoveError
print(old.format_position(old.new_game(7)))
"""
    environment = os.environ | {"PYTHONPATH": str(tmp_path)}
    output = subprocess.check_output([sys.executable, "-c", code], env=environment)
    assert ef.parse_position(output.decode()) == ef.new_game(7)


def test_an_unknown_topic_is_refused():
    command = [sys.executable, SCRIPTS / "benchmark.py", "chess"]
    run = subprocess.run(command, capture_output=True, text=True)
    assert run.returncode == 2
    assert "there is no topic 'chess'; choose from imports, " in run.stderr
