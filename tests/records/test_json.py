import json

import attrs
import pytest
from hypothesis import given

import ebbeflut as ef
from tests.support.games import DATA, GAMES
from tests.support.strategies import any_states

STATE = GAMES[0].states[100]


def check_round_trips(state):
    effects = [ef.effect(state, move) for move in ef.legal_moves(state)]
    for value in filter(None, [state, ef.observe(state), ef.outcome(state), *effects]):
        data = ef.to_dict(value, reveal=value is state)
        assert json.loads(json.dumps(data)) == data
        assert ef.from_dict(data) == value


@given(any_states)
def test_round_trips(state):
    check_round_trips(state)


def test_round_trips_in_every_phase_of_a_game_with_oversights():
    for state in GAMES[2].states[:5] + GAMES[2].states[230:]:
        check_round_trips(state)


def test_a_state_must_be_revealed_on_purpose():
    with pytest.raises(ef.InvalidValueError, match=r"observe\(state\)"):
        ef.to_dict(STATE)
    with pytest.raises(TypeError, match="reveal must be a bool"):
        ef.to_dict(STATE, reveal="no")
    with pytest.raises(TypeError, match="not Board"):
        ef.to_dict(STATE.board)


@pytest.mark.parametrize(
    "value",
    [STATE, ef.observe(STATE), ef.Outcome(1, 1), ef.Effect(ef.EndTurn(), ef.Side.EBBE)],
    ids=lambda value: type(value).__name__,
)
def test_each_missing_key_and_wrong_type_is_named(value):
    data = ef.to_dict(value, reveal=True)
    for key in data:
        with pytest.raises(ef.NotationError, match=f"the key '{key}' is missing"):
            ef.from_dict({k: v for k, v in data.items() if k != key})
        with pytest.raises(ef.NotationError, match=rf"^data\.{key}: "):
            ef.from_dict(data | {key: 1.5})


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"version": 5}, "data.version: version 5 is newer"),
        ({"version": True}, "data.version: expected an integer, not true or false"),
        ({"type": "game"}, "data.type: expected 'observation' or"),
        ({"colour": 1}, "data: the key 'colour' is unknown"),
        ({"board": {"z9": []}}, "data.board: 'z9' is not a square"),
        ({"board": {"z1": [], "Z1": []}}, "data.board: the key 'Z1' names z1 a second"),
        ({"board": {"z1": ["A1", "F9"]}}, r"data.board.z1\[1\]: 'F9' is not a card"),
        ({"rules": {}}, "data.rules: the key 'oversights' is missing"),
        ({"undrawn": {"ebbe": [], "flut": []}}, "data.undrawn.ebbe: the rest of the"),
    ],
)
def test_faults_name_the_key(change, message):
    with pytest.raises(ef.NotationError, match=message):
        ef.from_dict(ef.to_dict(ef.observe(STATE)) | change)


def test_data_cannot_make_an_invalid_position():
    with pytest.raises(ef.InvalidStateError, match="do not add up"):
        ef.from_dict(ef.to_dict(ef.observe(STATE)) | {"board": {}})


def test_a_wrong_winner_is_refused():
    with pytest.raises(ef.NotationError, match=r"data.winner: .* makes this 'ebbe'"):
        ef.from_dict(ef.to_dict(ef.Outcome(2, 1)) | {"winner": "flut"})


def test_json_text_is_not_data():
    with pytest.raises(ef.NotationError, match="expected an object, not a string"):
        ef.from_dict("{}")


def test_a_huge_number_is_our_own_error():
    sizes = {"ebbe": [10**5000, 0, 0, 0, 0], "flut": [0] * 5}
    with pytest.raises(ef.InvalidStateError, match="a huge number"):
        ef.from_dict(ef.to_dict(ef.observe(STATE)) | {"pile_sizes": sizes})


def test_the_expected_kind_is_checked():
    seen = ef.observe(ef.new_game(7))
    assert ef.from_dict(ef.to_dict(seen), ef.Position) == seen
    with pytest.raises(ef.NotationError, match="data of Record, not 'observation'"):
        ef.from_dict(ef.to_dict(seen), ef.Record)


def test_a_step_has_its_turn_its_effect_and_the_drawn_card():
    draw, place, reply = ef.parse_record("draw:3=C4 place:z1 draw:1=a2").steps()
    for step, turn, card in [(draw, 1, "C4"), (place, 1, None), (reply, 2, "a2")]:
        assert ef.to_dict(step) == {
            "type": "step",
            "version": 1,
            "turn": turn,
            "effect": ef.to_dict(step.effect),
            "drawn_card": card,
        }


def test_steps_do_not_depend_on_the_face_down_cards():
    record = GAMES[2].record.undo(200)
    cards = [step.drawn_card for step in record.steps() if step.drawn_card]
    table = ef.Record.from_play(record.moves, cards, record.rules)
    assert table.final_state != record.final_state
    for real, seen in zip(record.steps(), table.steps(), strict=True):
        assert ef.to_dict(real) == ef.to_dict(real, reveal=True) == ef.to_dict(seen)


def test_a_client_can_follow_a_game_by_its_steps():
    record = GAMES[2].record
    seen = ef.observe(record.start)
    for step in record.steps():
        data = json.loads(json.dumps(ef.to_dict(step)))
        card = data["drawn_card"] and ef.Card.parse(data["drawn_card"])
        seen = ef.advance(seen, ef.from_dict(data["effect"]).move, card=card)
        assert seen == ef.observe(step.after)


@pytest.mark.parametrize("kind", [object, ef.Step, ef.Effect])
def test_a_step_is_not_read_back_and_the_error_says_what_can_be(kind):
    data = ef.to_dict(GAMES[0].record.steps()[0])
    with pytest.raises(ef.NotationError, match=r"no states; pass data\['effect'\]"):
        ef.from_dict(data, kind)


TABLE = ef.parse_record("draw:3=C4 place:z1")
VARIED = attrs.evolve(
    TABLE, variations={1: [[ef.Place(ef.Square.Y1), ef.Draw(2)]], 2: [[ef.Draw(5)]]}
)


@pytest.mark.parametrize("record", [VARIED, VARIED.forfeit(ef.Side.FLUT, "time")])
def test_variations_are_stored_in_version_3(record):
    data = json.loads(json.dumps(ef.to_dict(record, reveal=True)))
    assert data["version"] == 3
    assert data["variations"] == {"1": [["place:y1", "draw:2"]], "2": [["draw:5"]]}
    twin = ef.from_dict(data)
    assert (twin, twin.variations) == (record, record.variations)


def test_stored_json_of_version_3_opens():
    text = (DATA / "version3/variations.jsonl").read_text(encoding="utf-8")
    records = [ef.from_dict(json.loads(line)) for line in text.splitlines()]
    assert records == [VARIED, VARIED.forfeit(ef.Side.FLUT, "time")]
    assert [record.variations for record in records] == [VARIED.variations] * 2


def test_a_record_that_has_lost_its_variations_is_version_1_again():
    data = ef.to_dict(VARIED.undo(2), reveal=True)
    assert (data["version"], "variations" in data) == (1, False)


@pytest.mark.parametrize(
    ("variations", "error", "message"),
    [
        ({}, ef.NotationError, "data.variations: expected a variation"),
        ({"3": [["end"]]}, ef.NotationError, "move counts up to 2, not '3'"),
        ({"2": [["draw:5=a1"]]}, ef.NotationError, r"variations\['2'\]\[0\]\[0\]: "),
        ({"2": [["end"]]}, ef.IllegalMoveError, "a variation after move 2: 'end' is"),
        ({"2": [["draw:5", "place:v5"]]}, ef.InvalidValueError, "must end at 'draw:5'"),
    ],
)
def test_a_bad_variation_is_named(variations, error, message):
    with pytest.raises(error, match=message):
        ef.from_dict(ef.to_dict(VARIED, reveal=True) | {"variations": variations})


REMARKED = attrs.evolve(
    TABLE,
    variations={
        1: [[ef.Place(ef.Square.Y1)], ef.Variation([ef.Place(ef.Square.Z2)], "best")],
        2: [[ef.Draw(5)]],
    },
)


def test_stored_json_of_version_4_opens():
    text = (DATA / "version4/remarks.jsonl").read_text(encoding="utf-8")
    stored = [json.loads(line) for line in text.splitlines()]
    records = [REMARKED, REMARKED.forfeit(ef.Side.FLUT, "time")]
    assert stored == [ef.to_dict(record) for record in records]
    assert stored[0]["variation_comments"] == {"1": ["", "best"], "2": [""]}
    for data, record in zip(stored, records, strict=True):
        twin = ef.from_dict(data)
        assert (twin, repr(twin.variations)) == (record, repr(record.variations))


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"version": 3}, "the key 'variation_comments' is unknown"),
        ({"variation_comments": {"1": ["", "best"]}}, "the key '2' is missing"),
        (
            {"variation_comments": {"1": ["best"], "2": [""]}},
            "for each variation, so 2",
        ),
        ({"variation_comments": {"1": ["", None], "2": [""]}}, "expected a string"),
        ({"variation_comments": {"1": ["", ""], "2": [""]}}, "expected a comment"),
        ({"variation_comments": {"0": ["lost"]}}, "the key '0' is unknown"),
    ],
)
def test_a_bad_comment_on_a_variation_is_named(change, message):
    with pytest.raises(ef.NotationError, match=message):
        ef.from_dict(ef.to_dict(REMARKED) | change)


@pytest.mark.parametrize("view", [lambda state: state, ef.observe])
def test_sets_of_cards_and_squares_are_read_in_any_order_and_spelling(view):
    position = view(
        ef.build_state(
            ef.Board.parse("z1=A1 x3=c2"),
            to_move=ef.Side.EBBE,
            scored=map(ef.Card.parse, ["B1", "B2", "b1", "b2"]),
            lost=map(ef.Card.parse, ["D1", "D2", "d1", "d2"]),
        )
    )
    data = ef.to_dict(position, reveal=True)
    data["board"] = {name.upper(): stack for name, stack in data["board"].items()}
    for key in ("scored", "lost", "undrawn"):
        data[key] = {side: cards[::-1] for side, cards in data[key].items()}
    assert ef.from_dict(data) == position

    swapped = {"ebbe": data["scored"]["flut"], "flut": data["scored"]["ebbe"]}
    twice = {side: cards + cards[:1] for side, cards in data["undrawn"].items()}
    for change in ({"scored": swapped}, {"undrawn": twice}):
        with pytest.raises(ef.NotationError, match="the rest of the data makes this"):
            ef.from_dict(data | change)


def unknown_deals():
    real = GAMES[0].record.undo(100)
    table = real.without_deal()
    return {
        "from a table": TABLE,
        "without its deal": table,
        "undone": table.undo(50),
        "forfeited": table.forfeit(ef.Side.EBBE),
        "with variations": VARIED,
        "built on such a deal": ef.Record(table.deal, table.moves[:9], table.rules),
        "from a position": ef.Record.from_state(real.final_state).without_deal(),
    }


@pytest.mark.parametrize("name", unknown_deals())
def test_an_unknown_deal_is_written_as_an_observation(name):
    record = unknown_deals()[name]
    data = ef.to_dict(record, reveal=True)
    assert data["start"] == ef.to_dict(ef.observe(record.start))
    assert '"piles"' not in json.dumps(data)
    assert (ef.from_dict(data), ef.from_dict(data).deal_is_known) == (record, False)
