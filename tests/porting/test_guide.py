"""The commands of "Port the rules", run in a folder with the guide's downloads."""

import json
import re
import shlex
import shutil
import subprocess
import sys

import pytest

import ebbeflut as ef
from tests.porting.planted_errors import PLANTED_ERRORS
from tests.support.plain import KIT

GUIDE = KIT.with_suffix(".rst").read_text(encoding="utf-8")


@pytest.fixture
def downloads(tmp_path):
    for name in re.findall(r":download:`[^`]*<porting/(.+?)>`", GUIDE):
        shutil.copy(KIT / name, tmp_path)
    return tmp_path


def run(command, folder, typed=""):
    words = [
        sys.executable if word == "python" else word for word in shlex.split(command)
    ]
    return subprocess.run(
        words, cwd=folder, input=typed, capture_output=True, text=True
    )


def is_in_guide(text):
    """Tell whether the guide shows a text, in which it may shorten lines with '...'."""
    shown = re.findall(r"^   (\S.*)$", GUIDE, re.MULTILINE)
    patterns = [re.escape(line).replace(r"\.\.\.", ".*") for line in shown]
    lines = text.splitlines()
    return bool(lines) and any(
        all(map(re.fullmatch, patterns[first:], lines))
        for first in range(len(patterns) - len(lines) + 1)
    )


@pytest.mark.parametrize(
    "command",
    [
        "python check_vectors.py vectors.jsonl",
        "python compare_port.py --vectors vectors.jsonl python follow_games.py",
        "python compare_port.py --games 20 python follow_games.py",
    ],
)
def test_the_plain_rules_pass(command, downloads):
    result = run(command, downloads)
    assert result.returncode == 0, result.stderr
    assert is_in_guide(f"$ {command}\n{result.stdout}")


def test_a_wrong_port_fails_both_checks_as_the_guide_shows(downloads):
    source = PLANTED_ERRORS["only an empty goal scores"].source()
    (downloads / "plain_rules.py").write_text(source, encoding="utf-8")
    assert run("python check_vectors.py vectors.jsonl", downloads).returncode == 1
    result = run("python compare_port.py --games 20 python follow_games.py", downloads)
    assert result.returncode == 1
    assert is_in_guide(result.stderr), result.stderr


def test_games_can_start_from_a_position_whose_perft_is_wrong(downloads):
    source = PLANTED_ERRORS["only an empty goal scores"].source()
    (downloads / "plain_rules.py").write_text(source, encoding="utf-8")
    board = ef.Board.parse("v4=c3 v2=B1 x2=D1 x3=B5")
    start = ef.format_position(
        ef.build_state(board, to_move=ef.Side.EBBE, lose_rest=True)
    )
    command = f"python compare_port.py --start '{start}' python follow_games.py"
    assert re.match(r"Game \d+, move 2: up:v3\n", run(command, downloads).stderr)


def test_a_port_that_stops_early_fails(downloads):
    result = run("python compare_port.py --games 1 python -c pass", downloads)
    assert result.returncode == 1
    assert result.stderr.startswith("Game 1, at the start\n")
    assert "got:      (nothing)\n" in result.stderr


def test_the_sample_dialogue(downloads):
    others = [str(card) for side in ef.Side for card in side.cards]
    others = ",".join(name for name in others if name not in ("B1", "D1"))
    guide = GUIDE.replace("lost=...", f"lost={others}")
    sent, answers = (
        "".join(re.findall(f"^   {mark} (.*\n)", guide, re.MULTILINE)) for mark in "><"
    )
    assert ef.parse_position(sent.splitlines()[0])
    assert run("python follow_games.py", downloads, typed=sent).stdout == answers


def test_the_sample_vector_is_in_the_file():
    sample = re.search(r"code-block:: json\n\n((?:   .*\n)+)", GUIDE)[1]
    pattern = re.escape(json.dumps(json.loads(sample))).replace(r"\.\.\.", '[^"]*')
    assert re.search(pattern, (KIT / "vectors.jsonl").read_text(encoding="utf-8"))
