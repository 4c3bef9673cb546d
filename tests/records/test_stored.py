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


PUZZLE = ef.Record.from_state(
    GAME.states[242], GAME.moves[242:], tags={"Puzzle": "Flut to win"}
)


def from_the_table(count):
    drawn = [state.drawn_card for state in GAME.states[: count + 1] if state.drawn_card]
    return ef.Record.from_play(GAME.moves[:count], drawn, GAME.rules)


def test_records_and_plans_as_json():
    lines = (FOLDER / "records-and-plans.jsonl").read_text(encoding="utf-8")
    puzzle, table, plan = map(ef.from_dict, map(json.loads, lines.splitlines()))
    assert (puzzle, puzzle.comments) == (PUZZLE, {1: "The key."})
    assert (table, table.deal_is_known) == (from_the_table(30), False)
    assert plan in ef.plans(GAME.states[144])


def test_a_record_from_a_position():
    record = ef.read_record(DATA / "version2" / "position.txt")
    assert (record, record.comments) == (PUZZLE, {1: "The key."})


def test_a_record_from_a_position_with_hidden_piles():
    record = ef.read_record(DATA / "version2" / "hidden.txt")
    seen = list(map(ef.observe, GAME.states[140:161]))
    assert (list(map(ef.observe, record.states())), record.deal_is_known) == (
        seen,
        False,
    )


def test_a_file_of_many_games():
    records = list(ef.read_records(DATA / "version2" / "games.txt"))
    assert records == [GAME.record.undo(264), PUZZLE, from_the_table(30)]


def test_variations_with_comments():
    record = ef.read_record(DATA / "version5" / "study.txt")
    assert (record, record.comments) == (from_the_table(7), {5: "Where to?"})
    assert [(*line, line.comment) for line in record.variations[5]] == [
        (move, comment)
        for move, comment in zip(
            ef.legal_moves(GAME.states[5]),
            ['[review] "safe"; # 1,,', "", "zu früh"],
            strict=True,
        )
    ]


def test_forfeits():
    resigned, timed_out = ef.read_records(DATA / "version3" / "forfeits.txt")
    assert resigned == GAME.record.undo(264).forfeit(ef.Side.FLUT)
    assert resigned.comments == {10: "Enough."}
    assert timed_out == from_the_table(7).forfeit(ef.Side.EBBE, "time")
