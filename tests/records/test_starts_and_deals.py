"""What text and JSON keep of a record's start, and of whether its deal is known."""

import json

import attrs
import pytest
from hypothesis import given

import ebbeflut as ef
from ebbeflut.strategies import built_states, records
from tests.support.diagrams import OVERSIGHTS
from tests.support.games import GAMES

PUZZLE = ef.Record.from_state(GAMES[2].states[140], GAMES[2].moves[140:150])
TEXT = ef.format_record(PUZZLE)
TABLE = ef.parse_record("draw:3=C4 place:z1")


def through_json(value):
    return ef.from_dict(json.loads(json.dumps(ef.to_dict(value, reveal=True))))


@given(records(starts=built_states(), max_moves=20))
def test_any_start_round_trips_with_and_without_its_piles(record):
    assert ef.parse_record(ef.format_record(record)) == through_json(record) == record
    hidden = ef.parse_record(ef.format_record(record, with_deal=False))
    assert [*map(ef.observe, hidden.states())] == [*map(ef.observe, record.states())]
    assert ef.parse_record(ef.format_record(hidden)) == through_json(hidden) == hidden


def test_starts_bring_their_own_rules():
    with pytest.raises(ef.InvalidValueError, match="not both"):
        records(rules=OVERSIGHTS, starts=built_states())


def test_text_without_the_deal_does_not_depend_on_it():
    other = ef.with_next_card(
        PUZZLE.start, 2, PUZZLE.start.undrawn_cards(PUZZLE.start.to_move)[0]
    )
    assert other != PUZZLE.start
    one, two = (ef.Record.from_state(state) for state in (PUZZLE.start, other))
    assert ef.format_record(one, with_deal=False) == ef.format_record(
        two, with_deal=False
    )


@pytest.mark.parametrize(
    ("record", "version"),
    [
        (ef.Record.from_state(ef.new_game(7)), 1),
        (TABLE, 1),
        (TABLE.undo(2), 2),
        (PUZZLE, 2),
    ],
)
def test_version_1_is_written_whenever_it_can_hold_the_game(record, version):
    text = ef.format_record(record)
    assert text.startswith(f"ebbeflut record {version}\n")
    for twin in (ef.parse_record(text), through_json(record)):
        assert (twin, twin.deal_is_known) == (record, record.deal_is_known)


def test_an_unknown_deal_is_never_written():
    assert "deal" not in ef.format_record(TABLE)
    assert ef.format_record(TABLE, with_deal=True) == ef.format_record(TABLE)


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        (TEXT.replace("record 2", "record 1"), 1, "a start needs version 2"),
        (TEXT.replace("rules: oversights", "rules: default"), 2, "as in the start"),
        (TEXT.replace("ef1", "ef2"), 3, "version 2 is newer"),
        (TEXT.replace("ef1", "ef1 ebbe"), 3, "'ebbe' is not a phase: expected 'start'"),
        (TEXT.replace(" oversights ", " setup "), 3, "invalid position"),
        (TEXT.replace("flut=", "flut=?,"), 3, "all are hidden or none"),
        (ef.format_record(GAMES[2].record.undo(274))[18:] + TEXT[36:], 4, "own piles"),
    ],
    ids=range(7),
)
def test_a_bad_start(text, line, cause):
    with pytest.raises(ef.RecordError, match=cause) as caught:
        ef.parse_record(text)
    assert (caught.value.line, caught.value.record) == (line, None)


@pytest.mark.parametrize("record", [PUZZLE, attrs.evolve(TABLE, tags={"Seed": "7"})])
def test_a_record_with_a_secret_becomes_data_only_on_purpose(record):
    with pytest.raises(ef.InvalidValueError, match=r"without_deal\(\).* reveal=True"):
        ef.to_dict(record)
    public = record.without_deal()
    assert ef.to_dict(public) == ef.to_dict(public, reveal=True)


def test_json_keeps_tags_and_comments():
    record = attrs.evolve(PUZZLE, tags={"board": "x"}, comments={0: "a", 10: "b"})
    assert (through_json(record), through_json(record).comments) == (
        record,
        record.comments,
    )


def test_plans_as_json():
    for plan in ef.best_plans(GAMES[2].states[144], lambda _: 0, count=3):
        assert ef.from_dict(json.loads(json.dumps(ef.to_dict(plan)))) == plan
    with pytest.raises(ef.NotationError, match=r"moves\[0\]: a plan has only"):
        ef.from_dict(ef.to_dict(plan) | {"moves": ["end"]})


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"drawn_cards": []}, "drawn_cards: expected 1 cards"),
        ({"drawn_cards": ["c4"]}, "c4 is Flut's"),
        ({"moves": ["draw:3", "end"]}, "'end' is illegal"),
        ({"comments": {"3": "late"}}, "move counts up to 2, not '3'"),
        ({"tags": {"Round": 1}}, r"tags\['Round'\]: expected a string"),
        ({"outcome": ef.to_dict(ef.Outcome(1, 0))}, "outcome: the rest of the data"),
    ],
)
def test_bad_record_data(change, cause):
    with pytest.raises(ef.EbbeFlutError, match=cause):
        ef.from_dict(ef.to_dict(TABLE, reveal=True) | change)
