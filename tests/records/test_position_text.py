import pytest
from hypothesis import given

import ebbeflut as ef
from tests.support.games import each_game
from tests.support.strategies import any_states

STATE = ef.build_state(ef.Board.parse("y1=A1 x3=c3,A4"), to_move=ef.Side.FLUT)
TEXT = ef.format_position(STATE)


@given(any_states)
def test_round_trip(state):
    text = ef.format_position(state)
    assert text.isascii()
    assert text.isprintable()
    assert ef.parse_position(text) == state


@each_game
def test_round_trip_in_every_phase_of_a_game(game):
    for state in game.states:
        assert ef.parse_position(ef.format_position(state)) == state


@pytest.mark.parametrize(
    "text",
    [
        f"\ufeff {TEXT}\r\n",
        TEXT.replace(" ", "\xa0\n\t"),
        TEXT.replace("ef1 flut start x3", "EF1 Flut START X3"),
        TEXT.replace(" y1=A1", "") + " y1=A1 scored=-",
    ],
)
def test_what_is_tolerated(text):
    assert ef.parse_position(text) == STATE


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (TEXT, " ", "column 1: the text is empty"),
        (TEXT, "ef1", "column 4: '' is not a side: expected 'Ebbe' or 'Flut'"),
        ("ef1", "fen", "column 1: expected position text"),
        ("ef1", "ef2", "column 1: version 2 is newer"),
        ("ef1", "ef0", "column 1: there is no version 0"),
        ("start", "go", "column 10: 'go' is not a phase: expected 'start', 'place', "),
        ("c3,A4", "c3,F9", "column 22: 'F9' is not a card"),
        ("y1=", "x3=", "column 25: 'x3' is given twice"),
        ("y1=", "y6=", "column 25: expected a flag, or a field .* 'y6=A1'"),
        (TEXT[TEXT.index(" flut=") :], "", r"column \d+: Flut's piles are missing"),
    ],
)
def test_faults_have_a_place_and_a_cause(old, new, message):
    with pytest.raises(ef.NotationError, match=f"^line 1, {message}"):
        ef.parse_position(TEXT.replace(old, new))


@given(any_states)
def test_an_observation_round_trips_and_shows_no_face_down_card(state):
    seen = ef.observe(state)
    text = ef.format_position(seen)
    assert ef.parse_observation(text) == seen
    assert ef.parse_observation(ef.format_position(state)) == seen
    assert text.count("?") == sum(len(seen.undrawn_cards(side)) for side in ef.Side)


def test_hidden_cards_give_no_state():
    with pytest.raises(ef.NotationError, match="read it with parse_observation"):
        ef.parse_position(ef.format_position(ef.observe(STATE)))


def test_the_hidden_cards_must_be_as_many_as_are_missing():
    text = ef.format_position(ef.observe(STATE))
    with pytest.raises(ef.InvalidStateError, match="do not add up"):
        ef.parse_observation(text.replace("?,", "", 1))


def test_case_tells_the_side():
    with pytest.raises(ef.InvalidStateError, match="Flut's piles hold Ebbe's"):
        ef.parse_position(TEXT.upper())


def test_no_shortened_text_passes():
    for length in range(len(TEXT)):
        with pytest.raises(ef.EbbeFlutError):
            ef.parse_position(TEXT[:length])


def test_a_flood_of_defects_gives_a_short_message():
    with pytest.raises(ef.InvalidStateError) as caught:
        ef.parse_position(TEXT + "/A1,A1,A1,A1,A1,A1" * 500)
    assert len(str(caught.value)) < 300


def test_a_faulty_position_is_no_faulty_record():
    with pytest.raises(
        ef.NotationError, match=r"^line 1, column 5: 'tide' is not a side"
    ) as caught:
        ef.parse_position("ef1 tide")
    assert type(caught.value) is ef.NotationError
