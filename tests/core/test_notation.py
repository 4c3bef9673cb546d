import pytest

import ebbeflut as ef
from tests.support.diagrams import cards
from tests.support.games import EVERY_MOVE
from tests.support.models import ALL_CARDS


def test_every_move_square_and_card_reads_back():
    assert tuple(ef.Move.parse(str(move)) for move in EVERY_MOVE) == EVERY_MOVE
    assert [ef.Square.parse(str(square)) for square in ef.Square] == list(ef.Square)
    assert [ef.Card.parse(str(card)) for card in ALL_CARDS] == ALL_CARDS


@pytest.mark.parametrize(
    "text",
    ["LEFT:Z1", " left:z1\n", "left z1", "Left  :  z1", "left\tz1", "left:\xa0z 1"],
)
def test_moves_in_any_case_and_with_stray_spaces(text):
    assert ef.Move.parse(text) == ef.Push(ef.Square.Z1, ef.Direction.LEFT)


@pytest.mark.parametrize(
    "text",
    [
        *("", "draw", "draw:", "draw:0", "draw:6", "draw:12", "draw:1 2", "draw:01"),
        *(
            "draw:+1",
            "draw:\uff13",
            "draw3",
            "leftz1",
            "left::z1",
            "left:z6",
            "le ft:z1",
        ),
        *("left:a1", "left:z11", "right:z1", "place:1z", "up:z1 end", "end:", "end 1"),
        *("e nd", "ends", "z1", ":end"),
    ],
)
def test_a_near_miss_is_refused_and_quoted(text):
    with pytest.raises(ef.NotationError, match="is not a move") as caught:
        ef.Move.parse(text)
    assert repr(text) in str(caught.value)


@pytest.mark.parametrize("text", ["z1", "Z1", " z1 ", "z 1"])
def test_squares_in_any_case_and_with_stray_spaces(text):
    assert ef.Square.parse(text) is ef.Square.Z1


@pytest.mark.parametrize("parse", [ef.Square.parse, ef.Card.parse])
@pytest.mark.parametrize("text", ["", "F9", "z0", "z12", "1z", "A6", "A11", "A1 z1"])
def test_bad_squares_and_cards(parse, text):
    with pytest.raises(ef.NotationError, match=f"^{text!r} is not a "):
        parse(text)


def test_sides_read_back():
    assert [ef.Side.parse(f" {side} ") for side in ef.Side] == list(ef.Side)
    with pytest.raises(ef.NotationError, match="'tide' is not a side"):
        ef.Side.parse("tide")


def test_a_long_input_is_quoted_in_part():
    with pytest.raises(ef.NotationError) as caught:
        ef.Move.parse("x" * 10_000)
    assert len(str(caught.value)) < 200


def test_a_board_reads_bottom_card_first():
    expected = {ef.Square.X3: cards("A1 c3"), ef.Square.Z1: cards("B2")}
    assert ef.Board.parse(" Z1=B2\nx3=A1,c3 ") == ef.Board(expected)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("z1", "not a stack"),
        ("z1=A1, B2", "not a stack"),
        ("z1=A1 z1=B2", "a second time"),
        ("z9=A1", "not a square"),
        ("z1=F1", "not a card"),
    ],
)
def test_bad_boards(text, cause):
    with pytest.raises(ef.NotationError, match=cause):
        ef.Board.parse(text)
