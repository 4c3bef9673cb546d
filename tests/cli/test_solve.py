"""`ebbeflut solve`. Its examples in the manual are run with the others."""

import json
from pathlib import Path

import pytest

import ebbeflut as ef
from tests.support.diagrams import OVERSIGHTS
from tests.support.games import random_steps

ENDGAME = (Path(__file__).parents[2] / "docs/examples/endgame.txt").read_text("utf-8")


def test_a_whole_lead_has_no_decimals(run):
    board = ef.Board.parse("v3=B1 y3=B4")
    state = ef.build_state(board, to_move=ef.Side.FLUT, lose_rest=True)
    out = "Flut's lead with best play: -1\nPlan: end\n"
    assert run(f"solve {ef.format_position(state)}") == (0, out, "")


def test_a_finished_game_has_its_result_and_no_plan(run):
    *_, (_, _, state) = random_steps(ef.new_game(seed=7), 1)
    text = ef.format_position(state)
    assert run("solve -", text).out == "Game over: Flut wins 2-0\n"
    assert json.loads(run("solve --json -", text).out)["plan"] == []


@pytest.mark.parametrize(
    ("flags", "text", "status", "cause"),
    [
        ("--max-positions 5", ENDGAME, 1, "the limit of 5 (undrawn cards: 3)"),
        ("--max-positions 0", ENDGAME, 2, "must be at least 1"),
        ("--json", ef.format_position(ef.new_game(seed=1)), 1, "undrawn cards: 50"),
        ("", ef.format_position(ef.new_game(seed=1, rules=OVERSIGHTS)), 1, "oversig"),
        ("", "ef1 nobody", 1, "'nobody'"),
    ],
    ids=["limit", "bad limit", "set-up", "oversights", "bad text"],
)
def test_a_failure_is_one_line(run, flags, text, status, cause):
    result = run(f"solve {flags} -", text)
    assert (result.status, result.out, result.err.count("\n")) == (status, "", 1)
    assert cause in result.err
