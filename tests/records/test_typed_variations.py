"""Variations in record text: their short forms, their comments and their place."""

import io

import attrs
import pytest
from hypothesis import example, given
from hypothesis import strategies as st

import ebbeflut as ef

SET_UP = "1. Ebbe B2 z2\n2. Flut e4 w5\n"
DRAWN = SET_UP + "3. Ebbe draw=B5\n"
PLACED = SET_UP + "3. Ebbe B5 z1\n"
DEALT = ef.format_record(ef.Record(ef.Deal.from_seed(7), [])).split("\n", 1)[1]


def variations(record):
    return {
        count: [(" ".join(map(str, each)), each.comment) for each in lines]
        for count, lines in record.variations.items()
    }


def error_of(text):
    with pytest.raises(ef.RecordError) as caught:
        ef.parse_record(text)
    return caught.value


def test_a_comment_belongs_to_the_variation_on_its_line():
    record = ef.parse_record(
        "1. Ebbe draw=C4 # At last.\n"
        "variation: place:y1 # too passive\n"
        "variation: place:z2 #best\n"
        "# Ida takes a third way.\n"
        "    z1"
    )
    assert variations(record) == {
        1: [("place:y1", "too passive"), ("place:z2", "best")]
    }
    assert record.comments == {1: "At last.\nIda takes a third way."}


@pytest.mark.parametrize(
    ("above", "line", "moves", "comment"),
    [
        (DRAWN, "variation: y1", "place:y1", ""),
        (DRAWN, "Variante: B5 auf y1, Ende", "place:y1 end", ""),
        (DRAWN, "VARIATION : z1-y1", "place:z1 left:z1", ""),
        (DRAWN, "variation: z1, B2 left", "place:z1 left:z2", ""),
        (DRAWN, "variation: y1 draw 4", "place:y1 end draw:4", ""),
        (DRAWN, "variation: 3. Ebbe y1 4. Flut zieht", "place:y1 end draw:1", ""),
        (DRAWN, "variation: y1!", "place:y1", "!"),
        (
            DRAWN,
            "variation: z1!? B2 left (!) # Bold.",
            "place:z1 left:z2",
            "!? (!) Bold.",
        ),
        (DRAWN, "> - variation: y1 # a; b", "place:y1", "a; b"),
        (DRAWN, '"variation: y1 # a; b";;;', "place:y1", "a; b"),
        (DRAWN, 'Moves;Note\nvariation: y1;"a\nb"', "place:y1", "a b"),
        (PLACED, "variation: B5 links", "left:z1", ""),
        (PLACED + "B5 left\n", "variation: Flut draw 2?", "end draw:2", "?"),
        (DEALT, "variation: ziehen 4", "draw:4", ""),
    ],
    ids=range(14),
)
def test_short_forms_are_read_against_the_variations_position(
    above, line, moves, comment
):
    record, plain = ef.parse_record(above + line), ef.parse_record(above)
    assert variations(record) == {len(plain.moves): [(moves, comment)]}
    assert (record, record.comments) == (plain, {})


def test_the_main_line_goes_on_as_if_the_variation_were_not_there():
    text = DRAWN + "{}z1, B5 left\n{}4. Flut a3 v5"
    study = text.format("variation: y1 4. Flut draw 3\n", "variation: end\n")
    assert ef.parse_record(study) == ef.parse_record(text.format("", ""))


@pytest.mark.parametrize(
    ("above", "moves", "cause"),
    [
        (SET_UP, "D1 y1", "its draw cannot name a card"),
        (DEALT, "A1", "its draw cannot name a card"),
        (DEALT, "B3", "its draw cannot name a card"),
        (DEALT, "draw", "name a pile"),
        (SET_UP, "draw 2 y1", "must end at 'draw:2'"),
        (SET_UP, "draw 2, y1", "must end at 'draw:2'"),
        (DRAWN, "y6", "'y6' is not a square"),
        (DRAWN, "z1 4. Flut draw 1", "cannot end: Ebbe must push"),
        (DRAWN, "y1 variation: z1", "a line of its own"),
        (DRAWN, "! # Hm.", "has no move"),
    ],
    ids=range(10),
)
def test_a_bad_variation(above, moves, cause):
    error = error_of(f"{above}variation: {moves}")
    assert error.problem.startswith("a variation after move")
    assert cause in error.problem
    assert (error.line, error.record) == (above.count("\n") + 1, ef.parse_record(above))


@pytest.mark.parametrize(
    ("upper", "lower", "moves", "replaced"),
    [
        (SET_UP + "3. Ebbe B5", "z1, B5 left", "y1", "place:z1"),
        (SET_UP + "3. Ebbe B5 z1", "B5 left, end", "B2 left", "left:z1"),
        (SET_UP + "3. Ebbe", "D1 y1", "draw 2", "draw:1=D1"),
        ("1. Ebbe B2", "z2", "place:y1", "place:z2"),
    ],
)
def test_a_variation_from_earlier_in_the_turn_needs_a_break(
    upper, lower, moves, replaced
):
    problem = error_of(f"{upper} {lower}\nvariation: {moves}").problem
    assert f"in place of '{replaced}', so break the turn's line before" in problem
    record = ef.parse_record(f"{upper}\nvariation: {moves}\n{lower}")
    (count,) = record.variations
    assert str(record.steps()[count]) == replaced


def test_a_variation_begins_before_an_implied_end():
    text = SET_UP + "3. Ebbe D1 y1\nvariation: {}\n4. Flut a3 v5"
    assert "if it is Flut's, begin it with 'end'" in str(
        error_of(text.format("draw 2"))
    )
    assert variations(ef.parse_record(text.format("end draw 2"))) == {
        6: [("end draw:2", "")]
    }


def test_a_variation_of_an_earlier_turn_gets_no_advice():
    assert "break" not in str(error_of(SET_UP + "D1 y1\na3 v5\nvariation: place:z1"))


LOOKALIKES = [
    "# a # b",
    "[review] 3 %",
    "a,,",
    '";"',
    "a,Turn,Side,Card",
    "x;-",
    "!",
    "İ",
]


@given(st.text().map(lambda text: " ".join(text.split())) | st.sampled_from(LOOKALIKES))
@example("Flut resigned, 4. Flut a3 v5 variation: y1")
def test_any_comment_is_read_back(text):
    variation = ef.Variation([ef.Place(ef.Square.Y1)], text)
    record = attrs.evolve(ef.parse_record(PLACED), variations={5: [variation] * 2})
    ef.write_records(file := io.StringIO(), [record, record])
    file.seek(0)
    for twin in (*ef.read_records(file), ef.parse_record(ef.format_record(record))):
        assert (twin, twin.comments) == (record, {})
        assert variations(twin) == {5: [("place:y1", variation.comment)] * 2}
