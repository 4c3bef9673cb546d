"""The quick ways to read a position, against the slow and obvious ones."""

from itertools import combinations

import pytest
from hypothesis import given

import ebbeflut as ef
from tests.support.strategies import any_states


@given(any_states)
def test_stacks_and_tops_agree_with_single_squares(state):
    board = state.board
    items = [(square, board[square]) for square in ef.Square]
    assert list(board.items()) == items
    assert list(board.values()) == [stack for _, stack in items]
    assert board.stacks() == tuple((square, stack) for square, stack in items if stack)
    tops = [(square, stack[-1]) for square, stack in items if stack]
    assert board.tops() == tuple(tops)
    for side in ef.Side:
        assert board.tops(side) == tuple(top for top in tops if top[1].side is side)


def test_values_and_items_are_views_that_can_be_read_again():
    board = ef.Board.parse("z1=A1")
    values, items = board.values(), board.items()
    assert (len(values), len(items), list(values)) == (25, 25, list(values))
    assert items - ef.Board().items() == set(board.stacks())


@given(any_states)
def test_clashes_come_column_by_column_and_then_row_by_row(state):
    for side in ef.Side:
        pairs = [
            (one, other)
            for (one, card), (other, second) in combinations(state.board.tops(side), 2)
            if card.matches(second)
        ]
        in_columns = [pair for pair in pairs if pair[0].column == pair[1].column]
        in_rows = sorted(
            (pair for pair in pairs if pair[0].row == pair[1].row),
            key=lambda pair: pair[0].row,
        )
        assert ef.clashes(state.board, side) == (
            *(ef.Clash(pair, ef.Direction.LEFT) for pair in in_columns),
            *(ef.Clash(pair, ef.Direction.UP) for pair in in_rows),
        )


@given(any_states)
def test_distinct_moves_leave_out_only_the_later_draws(state):
    legal = ef.legal_moves(state)
    later_draws = [move for move in legal if isinstance(move, ef.Draw)][1:]
    expected = tuple(move for move in legal if move not in later_draws)
    assert ef.distinct_moves(state) == ef.distinct_moves(ef.observe(state)) == expected


def test_lead():
    scored = map(ef.Card.parse, ["A1", "A2", "A3", "a1"])
    state = ef.build_state({}, to_move=ef.Side.FLUT, scored=scored)
    assert [state.lead(side) for side in ef.Side] == [2, -2]


@pytest.mark.parametrize("method", [ef.new_game(7).lead, ef.Board().tops])
def test_a_side_is_not_its_name(method):
    with pytest.raises(TypeError, match=r"use Side\.parse"):
        method("ebbe")
