import copy
import json
import pickle

import attrs
import pytest
from hypothesis import given
from hypothesis import strategies as st

import ebbeflut as ef
from ebbeflut.strategies import built_states, records
from tests.support.diagrams import moves

GAME = ef.Record(ef.Deal.from_seed(7), moves("draw:1 place:z1 draw:2 place:v5"))
LINES = {3: (moves("place:v4 draw:5"), moves("place:w5")), 0: (moves("draw:4"),)}
STUDY = attrs.evolve(GAME, variations=LINES)


def test_variations_are_frozen_in_order_and_do_not_count_in_equality():
    given = {3: [[*line] for line in LINES[3]], 1: [], 0: [iter(LINES[0][0])]}
    record = attrs.evolve(GAME, variations=given)
    assert list(record.variations.items()) == sorted(LINES.items())
    assert (record, hash(record)) == (GAME, hash(GAME))
    assert pickle.loads(pickle.dumps(record)).variations == LINES
    with pytest.raises(TypeError):
        record.variations[1] = ()


def test_they_stay_through_play_and_go_with_undo():
    assert STUDY.play(ef.Draw(1)).forfeit(ef.Side.EBBE).variations == LINES
    assert STUDY.undo().variations == LINES
    assert STUDY.undo(2).variations == {0: LINES[0]}


@pytest.mark.parametrize(
    ("variations", "kind", "cause"),
    [
        ({5: [moves("draw:1")]}, ef.InvalidValueError, "move 5, but there are 4"),
        ({-1: [moves("draw:1")]}, ef.InvalidValueError, "at least 0"),
        ({1: [()]}, ef.InvalidValueError, "after move 1 has no move"),
        ({0: [moves("draw:1 place:z1")]}, ef.InvalidValueError, "end at 'draw:1'"),
        ({1: [moves("place:v5")]}, ef.IllegalMoveError, "after move 1: 'place:v5'"),
        ({1: [moves("end draw:1")]}, ef.IllegalMoveError, "after move 1: 'end'"),
        ({1: moves("place:y1")}, TypeError, "a variation must be a sequence"),
        ({1: [["place:y1"]]}, TypeError, "Move.parse"),
        ([moves("draw:1")], TypeError, "must be a mapping"),
    ],
)
def test_they_are_checked_when_the_record_is_made(variations, kind, cause):
    with pytest.raises(kind, match=cause):
        attrs.evolve(GAME, variations=variations)


REMARK = ef.Variation(moves("place:w5"), "best")
REMARKED = attrs.evolve(GAME, variations={3: [moves("place:v4"), REMARK]})


def remarks(record):
    return {n: [line.comment for line in each] for n, each in record.variations.items()}


def test_a_variation_is_a_tuple_whose_comment_does_not_count():
    plain = moves("place:w5")
    assert (plain, hash(plain)) == (REMARK, hash(REMARK))
    assert ef.Variation(plain, "worst") == REMARK
    assert (ef.Variation(plain).comment, REMARK.comment) == ("", "best")
    assert repr(REMARK) == "Variation([Place(Square.W5)], 'best')"


def test_a_variation_is_immutable():
    with pytest.raises(AttributeError):
        REMARK.comment = "worst"
    with pytest.raises(AttributeError):
        del REMARK.comment


def test_a_variations_comment_is_one_line_of_text():
    assert ef.Variation([], " too\r\n\n  passive\x1b ").comment == "too passive"
    with pytest.raises(TypeError, match="a variation's comment must be a str"):
        ef.Variation([], None)


@pytest.mark.parametrize(
    "change",
    [
        lambda record: pickle.loads(pickle.dumps(record)),
        copy.deepcopy,
        lambda record: attrs.evolve(record, tags={"Ebbe": "Anna"}),
        ef.Record.undo,
        ef.Record.without_deal,
        lambda record: record.play(ef.Draw(1)).forfeit(ef.Side.EBBE),
    ],
)
def test_the_comment_stays_with_its_variation(change):
    record = change(REMARKED)
    assert (remarks(record), record.comments) == ({3: ["", "best"]}, {})


TRICKY = ["! best", "# 1", "[review]", "up:z1 # end", "Ebbe: Anna", "variation: y1"]


@st.composite
def studies(draw):
    record = draw(records(max_moves=12) | records(starts=built_states(), max_moves=8))
    moments, variations = st.integers(0, len(record.moves)), {}
    for moment in draw(st.lists(moments, max_size=4)):
        state, line = record.states()[moment], []
        for _ in range(draw(st.integers(1, 6))):
            if not (state.is_over or ef.Draw in map(type, line)):
                line.append(draw(st.sampled_from(ef.legal_moves(state))))
                state = ef.apply_move(state, line[-1])
        remark = draw(st.just("") | st.sampled_from(TRICKY) | st.text())
        if line:
            variations.setdefault(moment, []).append(ef.Variation(line, remark))
    comments = draw(st.dictionaries(moments, st.just("Or so."), max_size=3))
    record = attrs.evolve(record, variations=variations, comments=comments)
    return record.without_deal() if draw(st.booleans()) else record


@given(studies())
def test_text_and_json_keep_them_in_versions_of_their_own(record):
    text, data = ef.format_record(record), ef.to_dict(record, reveal=True)
    has_remarks = any(map(any, remarks(record).values()))
    needed = 5 if has_remarks else 4 if record.variations else None
    version = int(text.splitlines()[0].removeprefix("ebbeflut record "))
    if needed:
        assert (version, data["version"]) == (needed, needed - 1)
    else:
        assert (version <= 2, data["version"]) == (True, 1)
    for twin in (ef.parse_record(text), ef.from_dict(json.loads(json.dumps(data)))):
        assert (twin, twin.variations) == (record, record.variations)
        assert (twin.comments, remarks(twin)) == (record.comments, remarks(record))
