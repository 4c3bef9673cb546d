import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

import ebbeflut as ef
from ebbeflut.strategies import built_states, cards, moves, states

NEW = ef.new_game(seed=7)
HOLDING = ef.apply_move(NEW, ef.Draw(1))
CLASHING = ef.parse_record("B3 z1 d5 v5 B1 y1").final_state
DONE = ef.apply_move(CLASHING, ef.Move.parse("up:z1"))
COVERED = ef.build_state(ef.Board.parse("x3=B3,a1"), to_move=ef.Side.EBBE)


@pytest.mark.parametrize(
    ("state", "code", "texts"),
    [
        (NEW, "draw:3", ["draw:3", "ziehen 3", "zieht Stapel 3", " DRAW : 3\n"]),
        (HOLDING, "place:z1", ["z1", "B3 z1", "b3 auf Z1", "z1 legen", "place z 1"]),
        (CLASHING, "up:z1", ["B3 up", "z1-z2", "hoch z1", "B3 z2", "up:z1!?"]),
        (DONE, "end", ["Ende", "end.", "Flut kommt"]),
    ],
)
def test_forms(state, code, texts):
    assert {str(ef.parse_move(state, text)) for text in texts} == {code}


@pytest.mark.parametrize(
    ("state", "text", "cause"),
    [
        *((NEW, t, "cannot name its card") for t in ("A1", "B3", "draw:1=B3", "B3 z1")),
        (NEW, "draw", "could mean 'draw:1' or 'draw:2'"),
        (NEW, "", "not a move"),
        (NEW, "variation: draw:1", "not a move"),
        (NEW, "hello", "'hello' is not a move"),
        (NEW, "draw 1 z1", "more than one move"),
        (HOLDING, "draw 3 z1", "more than one move"),
        (HOLDING, "push z1", "needs a direction"),
        (HOLDING, "z1-z2", "more than one move"),
        (HOLDING, "A1", "has drawn B3, not A1"),
        (HOLDING, "B3", "B3 is not on the board"),
        (HOLDING, "A1 z1", "has drawn B3, not A1"),
        (CLASHING, "up", "could mean 'up:y1' or 'up:z1'"),
        (CLASHING, "z1-y2", "one push at a time"),
        (CLASHING, "d5 up", "Ebbe's D5 is not on the board"),
        (CLASHING, "z1-z3", "no push"),
    ],
)
def test_unreadable_or_ambiguous(state, text, cause):
    with pytest.raises(ef.NotationError, match=cause):
        ef.parse_move(state, text)


@pytest.mark.parametrize(
    ("state", "text", "reason"),
    [
        (NEW, "z1", ef.Reason.NOTHING_TO_PLACE),
        (HOLDING, "x3", ef.Reason.NOT_A_START_SQUARE),
        (HOLDING, "ziehen", ef.Reason.PLACE_OWED),
        (CLASHING, "B3 links", ef.Reason.NO_CLASH),
        (CLASHING, "Ende", ef.Reason.CLASH_LEFT),
        (COVERED, "B3 up", ef.Reason.COVERED_CARD),
    ],
)
def test_illegal(state, text, reason):
    with pytest.raises(ef.IllegalMoveError) as caught:
        ef.parse_move(state, text)
    assert caught.value.reason is reason


def answer(state, text):
    try:
        return ef.parse_move(state, text)
    except (ef.NotationError, ef.IllegalMoveError) as error:
        return type(error), str(error)


WORDS = st.one_of(
    (cards() | moves() | st.sampled_from(ef.Square)).map(str),
    st.sampled_from(["draw", "ziehen", "legen", "up", "links", "-", "=", "2", "Ende"]),
)


@given(states() | built_states(), st.lists(st.lists(WORDS, max_size=3), min_size=5))
def test_the_answer_depends_only_on_the_observation(state, texts):
    seen = ef.observe(state)
    twin = ef.sample_state(seen, random.Random(0))
    for text in map(" ".join, texts):
        assert answer(state, text) == answer(twin, text) == answer(seen, text)
    for move in ef.legal_moves(state):
        assert ef.parse_move(state, str(move)) == move
