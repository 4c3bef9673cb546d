"""The vectors hold for the library, and a port with a typical error fails them.

test_guide.py runs them on the plain rules, with the guide's own command.
"""

import json
import subprocess
import sys

import pytest

import ebbeflut as ef
from tests.porting.planted_errors import PLANTED_ERRORS
from tests.support.plain import KIT

TEXT = (KIT / "vectors.jsonl").read_text(encoding="utf-8")
VECTORS = [json.loads(line) for line in TEXT.splitlines()]


def perft(state, depth):
    if depth == 0:
        return 1
    return sum(perft(ef.apply_move(state, m), depth - 1) for m in ef.legal_moves(state))


def test_the_library_passes_every_vector():
    for vector in VECTORS:
        state = ef.parse_position(vector["position"])
        assert vector["moves"] == [
            [str(move), ef.format_position(ef.apply_move(state, move))]
            for move in ef.legal_moves(state)
        ]
        depths = range(1, len(vector["perft"]) + 1)
        assert vector["perft"] == [perft(state, depth) for depth in depths]


def test_the_file_is_what_the_script_prints():
    script = KIT.parent.parent / "scripts/vectors.py"
    assert subprocess.check_output([sys.executable, script], text=True) == TEXT


def test_the_kit_stays_small():
    assert 300 <= len({vector["position"] for vector in VECTORS}) == len(VECTORS)
    assert len(TEXT) < 500_000
    source = (KIT / "plain_rules.py").read_text(encoding="utf-8")
    assert len(source.splitlines()) <= 220
    assert "ebbeflut" not in source


def test_each_situation_after_set_up_comes_for_both_sides():
    movers = {}
    for vector in VECTORS:
        situation = vector["shows"].partition(" (")[0]
        movers.setdefault(situation, set()).add(vector["position"].split()[1])
    assert len(movers) == 65
    # Rule 7 applies to Flut's opening card, which is always the second.
    assert all(len(sides) == 2 or "rule 7" in name for name, sides in movers.items())


@pytest.mark.parametrize("name", PLANTED_ERRORS)
def test_a_planted_error_fails_a_vector_of_its_rule(name):
    error = PLANTED_ERRORS[name]
    port = {"__name__": __name__}
    exec(error.source(), port)

    def passes(vector):
        game = port["parse_position"](vector["position"])
        return port["legal_moves"](game) == [m for m, _ in vector["moves"]] and all(
            port["format_position"](port["play"](game, move)) == after
            for move, after in vector["moves"]
        )

    of_its_rule = [v for v in VECTORS if v["shows"].startswith(f"rule {error.rule}:")]
    assert not all(map(passes, of_its_rule))
