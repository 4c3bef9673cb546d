"""Where a card lies, where a push leads, and what the cards are."""

import pytest
from hypothesis import given

import ebbeflut as ef
from tests.support.strategies import any_states

CARDS = ef.Side.EBBE.cards + ef.Side.FLUT.cards
EBBE, FLUT = ef.Side
LEFT, UP = ef.Direction


def test_each_side_has_its_cards_in_order():
    names = [letter + number for letter in "ABCDE" for number in "12345"]
    assert [str(card) for card in CARDS] == names + [name.lower() for name in names]
    assert tuple(sorted(CARDS)) == CARDS


@given(any_states)
def test_find_agrees_with_the_stacks(state):
    homes = {card: square for square, stack in state.board.items() for card in stack}
    assert [state.board.find(card) for card in CARDS] == [*map(homes.get, CARDS)]


@pytest.mark.parametrize("square", [ef.Square.V1, ef.Square.Z5])
def test_find_reaches_the_bottom_of_the_tallest_stack(square):
    board = ef.Board({square: CARDS})
    assert {board.find(card) for card in CARDS} == {square}


@pytest.mark.parametrize("card", ["A1", "B2"])
def test_in_refuses_a_card_and_points_to_find(card):
    board = ef.Board.parse("z1=A1")
    with pytest.raises(TypeError, match=r"board\.find\(card\)"):
        _ = ef.Card.parse(card) in board
    assert ef.Square.V1 in board
    assert None not in board


@pytest.mark.parametrize("key", ["v3", 12, ("v", 3)])
def test_only_a_square_can_be_looked_for_among_a_boards_keys(key):
    with pytest.raises(TypeError, match="a key of a Board must be a Square"):
        _ = key in ef.Board.parse("v3=A1")


@pytest.mark.parametrize(
    ("side", "direction", "path"),
    [
        (EBBE, LEFT, [f"z{n} y{n} x{n} w{n} v{n}" for n in "12345"]),
        (FLUT, LEFT, [f"v{n} w{n} x{n} y{n} z{n}" for n in "12345"]),
        (EBBE, UP, [f"{c}1 {c}2 {c}3 {c}4 {c}5" for c in "vwxyz"]),
        (FLUT, UP, [f"{c}5 {c}4 {c}3 {c}2 {c}1" for c in "vwxyz"]),
    ],
)
def test_neighbours_lead_along_each_line_and_over_the_edge(side, direction, path):
    for line in path:
        squares = [ef.Square.parse(name) for name in line.split()]
        following = [square.neighbour(direction, side) for square in squares]
        assert following == [*squares[1:], None]


@pytest.mark.parametrize(
    ("call", "remedy"),
    [
        (lambda: ef.Board().find("A1"), "Card.parse"),
        (lambda: ef.Square.X3.neighbour("up", EBBE), "Direction.parse"),
        (lambda: ef.Square.X3.neighbour(UP, "ebbe"), "Side.parse"),
        (lambda: ef.Square.X3.neighbour(EBBE, UP), "side must be a Side"),
    ],
)
def test_arguments_of_the_wrong_type(call, remedy):
    with pytest.raises(TypeError, match=remedy):
        call()
