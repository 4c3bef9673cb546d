"""Every game ends, however the players try to drag it out.

The proof is a measure, `moves_left`, that is never negative and that every move lowers.
For a new game it is `MAX_GAME_LENGTH`. The last test breaks the rules on purpose, to
show that these properties would notice.
"""

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

import ebbeflut as ef
from tests.support.games import successors
from tests.support.strategies import SITUATIONS, in_each_situation


def pushes_left(state):
    """The most pushes that can still come: 7 for each card in play, less its steps."""
    total = 7 * (cards_to_draw(state) + bool(state.drawn_card))
    for square, stack in state.board.items():
        steps_from_z1 = "zyxwv".index(square.column) + square.row - 1
        steps = {ef.Side.EBBE: steps_from_z1, ef.Side.FLUT: 8 - steps_from_z1}
        total += sum(7 - steps[card.side] for card in stack)
    return total


def moves_left(state):
    """An upper bound on the number of moves that are still to come.

    Each draw, placing and push counts as one move. Each placing and push counts two
    more: the `end` of its turn, and a challenge or an idle turn that may follow.
    """
    total = 3 * pushes_left(state) + 4 * cards_to_draw(state)
    total += 3 * bool(state.drawn_card)
    if state.in_setup:  # An opening card is followed by neither of the two.
        return total - (4 if state.to_move is ef.Side.EBBE else 2)
    if state.phase is ef.Phase.PUSH and not state.owes_correction:
        return total + 2  # Both may yet follow the last placing or push.
    is_idle = ef.EndTurn() in ef.legal_moves(state)
    return total + (state.may_challenge or is_idle)


def cards_to_draw(state):
    return sum(len(state.undrawn_cards(side)) for side in ef.Side)


def test_the_stated_bound_is_the_measure_of_a_new_game():
    assert moves_left(ef.new_game(seed=0)) == ef.MAX_GAME_LENGTH


@in_each_situation
@given(data=st.data())
def test_every_move_lowers_the_measure(situation, data):
    state = data.draw(situation)
    for move, after in successors(state):
        assert 0 <= pushes_left(after) <= pushes_left(state) - isinstance(move, ef.Push)
        assert 0 <= moves_left(after) < moves_left(state)


@in_each_situation
@given(data=st.data())
def test_players_who_stall_cannot_keep_a_game_going(situation, data):
    """They push only if they must, and some of them challenge whenever they can."""
    state = data.draw(situation)
    liking = data.draw(st.permutations([ef.EndTurn, ef.Challenge, ef.Draw, ef.Place]))
    liking.append(ef.Push)
    for _ in range(moves_left(state)):
        if state.is_over:
            break
        move = min(ef.legal_moves(state), key=lambda move: liking.index(type(move)))
        state = ef.apply_move(state, move)
    assert state.is_over


def passing_needs_no_push(state):
    return state.rules.oversights and not state.owes_correction


def a_correction_needs_no_push(state):
    return state.rules.oversights and state.phase is ef.Phase.PUSH


@pytest.mark.parametrize(
    ("wrong_rule_18", "situation"),
    [
        (passing_needs_no_push, "turn without a draw"),
        (a_correction_needs_no_push, "correction"),
    ],
)
@pytest.mark.parametrize(
    "test",
    [
        test_every_move_lowers_the_measure,
        test_players_who_stall_cannot_keep_a_game_going,
    ],
)
def test_each_property_fails_if_a_game_can_go_on_for_ever(
    test, wrong_rule_18, situation, monkeypatch
):
    monkeypatch.setattr(ef.Position, "_may_overlook", property(wrong_rule_18))

    @given(st.data())
    @settings(phases=[Phase.generate], database=None, report_multiple_bugs=False)
    def without_shrinking(data):
        test.hypothesis.inner_test(SITUATIONS[situation], data)

    with pytest.raises(AssertionError):
        without_shrinking()
