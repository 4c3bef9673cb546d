"""Rules 1 to 7: cards, board and set-up."""

import pytest

import ebbeflut as ef
from tests.support.diagrams import cards, moves, play

EBBE, FLUT = ef.Side


def test_rule_1_a_side_has_every_pair_of_letter_and_number(seat):
    names = " ".join(letter + number for letter in "ABCDE" for number in "12345")
    assert ef.new_game(seed=1).undrawn_cards(seat.side) == seat.cards(names)


def test_rule_2_the_board_has_five_columns_and_five_rows():
    board = ef.new_game(seed=1).board
    assert [(s.column, s.row) for s in board] == [
        (column, row) for column in "vwxyz" for row in range(1, 6)
    ]
    assert not any(board.values())


def test_rule_3_start_squares_are_the_opponents_goal(seat):
    corner = {seat.square(name) for name in ("y1", "z1", "z2")}
    assert set(seat.side.start_squares) == corner
    assert set(seat.side.opponent.goal_squares) == corner


def test_rule_5_five_piles_of_five(seat):
    state = ef.new_game(seed=1)
    assert [len(state.pile(seat.side, n)) for n in range(1, 6)] == [5] * 5


def test_rule_6_ebbe_sets_up_first_then_flut_without_an_end():
    state = ef.new_game(seed=1)
    for side in (EBBE, FLUT):
        assert (state.to_move, state.in_setup) == (side, True)
        assert ef.legal_moves(state) == moves("draw:1 draw:2 draw:3 draw:4 draw:5")
        top = state.pile(side, 3)[0]
        state = play(state, "draw:3")
        assert ef.legal_moves(state) == tuple(map(ef.Place, side.start_squares))
        state = ef.apply_move(state, ef.Place(side.start_squares[0]))
        assert state.board.top(side.start_squares[0]) == top
    assert not state.in_setup


@pytest.mark.parametrize(
    ("ebbe", "flut", "beginner"),
    [
        ("A1", "a2", EBBE),
        ("A2", "a1", FLUT),
        ("A5", "b1", EBBE),
        ("B1", "a5", FLUT),
        ("C3", "c3", EBBE),
    ],
)
def test_rule_7_the_lower_card_begins_with_a_whole_turn(ebbe, flut, beginner):
    piles = {EBBE: [cards(ebbe)], FLUT: [cards(flut)]}
    state = ef.build_state({}, to_move=EBBE, in_setup=True, piles=piles)
    state = play(state, "draw:1 place:z1 draw:1 place:v5")
    assert (state.to_move, state.phase) == (beginner, ef.Phase.START)
    assert {type(move) for move in ef.legal_moves(state)} == {ef.Draw}
