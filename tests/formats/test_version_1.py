"""Every release must open these files. Never write them anew."""

import json

import ebbeflut as ef
from tests.support.games import DATA, GAMES

FOLDER = DATA / "version1"
GAME = GAMES[2]
COUNTS = (0, 1, 3, 6, 140, 141, 242, 274)


def test_a_record():
    record = ef.read_record(FOLDER / "record.txt")
    tags = {"Ebbe": "Jürgen", "A note": '"Moin" # 1\n\\\x1b'}
    assert record == ef.Record(GAME.deal, GAME.moves, GAME.rules, tags)
    assert record.comments == {0: "Before.", 5: "Within\na turn."}


def test_a_record_from_a_table():
    record = ef.read_record(FOLDER / "table.txt")
    assert ef.observe(record.final_state) == ef.observe(GAME.states[30])


def test_positions():
    lines = (FOLDER / "positions.txt").read_text(encoding="utf-8").splitlines()
    assert list(map(ef.parse_position, lines)) == [GAME.states[n] for n in COUNTS]


def stored_values():
    states = [GAME.states[n] for n in COUNTS]
    effects = [ef.effect(GAME.states[n], GAME.moves[n]) for n in range(236, 246)]
    return [*states, *map(ef.observe, states), *effects, ef.outcome(states[-1])]


def test_json():
    lines = (FOLDER / "values.jsonl").read_text(encoding="utf-8").splitlines()
    assert [ef.from_dict(json.loads(line)) for line in lines] == stored_values()
