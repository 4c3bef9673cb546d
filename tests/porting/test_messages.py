"""What the porting kit's scripts say about a wrong port or a wrong command."""

import json
import shutil

import pytest

import ebbeflut as ef
from tests.porting.planted_errors import PLANTED_ERRORS
from tests.porting.test_guide import run
from tests.support.plain import KIT


@pytest.fixture
def downloads(tmp_path):
    return shutil.copytree(KIT, tmp_path / "kit")


def test_a_wrong_move_is_reported_before_any_count_that_it_spoils(downloads):
    source = PLANTED_ERRORS["only an empty goal scores"].source()
    (downloads / "plain_rules.py").write_text(source, encoding="utf-8")
    error = run("python check_vectors.py vectors.jsonl", downloads).stderr
    heading, expected, got = error.splitlines()
    move, position = heading.split(" in ")
    state, move = ef.parse_position(position), ef.Move.parse(move)
    assert ef.effect(state, move).scored
    assert expected == f"expected: {ef.format_position(ef.apply_move(state, move))}"
    assert got.startswith("got:      ef1 ")


def test_a_wrong_count_names_the_position_to_start_from(downloads):
    vector = json.loads((KIT / "vectors.jsonl").read_bytes().splitlines()[0])
    vector["perft"][1] += 1
    (downloads / "vectors.jsonl").write_text(json.dumps(vector), encoding="utf-8")
    error = run("python check_vectors.py vectors.jsonl", downloads).stderr
    assert error.startswith(f"Perft 2 of {vector['position']}\n")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("--games 0 python follow_games.py", "--games must be at least 1"),
        ("--start 'ef1 ebbe push' python follow_games.py", "Ebbe's piles are missing"),
        ("--games 1 'python follow_games.py'", "No such file or directory: 'python f"),
    ],
)
def test_a_wrong_command_names_the_cause(arguments, cause, downloads):
    result = run(f"python compare_port.py {arguments}", downloads)
    assert result.returncode == 2
    assert cause in result.stderr.splitlines()[-1]
