"""What holds in every state, whichever move is made.

See also test_against_plain_rules.py and test_termination.py.
"""

import copy
import pickle
import random

import attrs
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

import ebbeflut as ef
from tests.support import models
from tests.support.diagrams import half_turn
from tests.support.games import EVERY_MOVE, each_game, successors
from tests.support.strategies import any_states, in_each_situation


@in_each_situation
@given(data=st.data())
def test_every_move_leaves_a_valid_state_with_each_card_in_one_place(situation, data):
    state = data.draw(situation)
    for _, after in [(None, state), *successors(state)]:
        assert models.every_card(after) == models.ALL_CARDS
        assert attrs.evolve(after) == after  # The constructor checks all else.


@given(any_states)
def test_listing_checking_and_applying_agree_on_every_move(state):
    legal = ef.legal_moves(state)
    assert len(set(legal)) == len(legal)
    assert (not legal) == state.is_over
    for move in EVERY_MOVE:
        assert ef.is_legal(state, move) == (move in legal)
        for function in (ef.apply_move, ef.effect):
            if move in legal:
                function(state, move)
            else:
                with pytest.raises(ef.IllegalMoveError, match=r"\(rule \d+\)"):
                    function(state, move)


@given(any_states)
def test_inputs_never_change(state):
    before, global_rng = pickle.dumps(state), random.getstate()
    for move, _ in successors(state):
        ef.effect(state, move)
    assert state == pickle.loads(before)
    assert random.getstate() == global_rng


@given(any_states)
def test_the_half_turn_maps_legal_play_to_legal_play(state):
    assume(not state.in_setup)
    expected = {half_turn(str(m)): models.turned(s) for m, s in successors(state)}
    assert {str(m): s for m, s in successors(models.turned(state))} == expected


@given(any_states)
def test_equal_states_hash_alike_however_they_were_made(state):
    for twin in (
        pickle.loads(pickle.dumps(state)),
        copy.deepcopy(state),
        attrs.evolve(state, board=ef.Board(dict(state.board))),
    ):
        assert type(twin) is ef.GameState
        assert twin == state
        assert hash(twin) == hash(state)
    assert all(after != state for _, after in successors(state))


@in_each_situation
@given(data=st.data())
def test_an_effect_is_enough_to_update_a_front_end(situation, data):
    state = data.draw(situation)
    check_effects(state)


@each_game
def test_the_effects_of_whole_games(game):
    for state in game.states:
        check_effects(state)


def check_effects(state):
    for move, after in successors(state):
        seen = ef.effect(state, move)
        assert (seen.move, seen.side) == (move, state.to_move)
        stacks = {square: [None, *stack] for square, stack in state.board.items()}
        if seen.origin:
            assert stacks[seen.origin].pop() == seen.card
            assert stacks[seen.origin][-1] == seen.uncovers
        if seen.destination and not seen.scored:
            assert stacks[seen.destination][-1] == seen.covers
            stacks[seen.destination].append(seen.card)
        assert ef.Board({s: stack[1:] for s, stack in stacks.items()}) == after.board
        for side in ef.Side:
            own = {seen.card} if seen.card and seen.card.side is side else set()
            scored, lost = set(state.scored_cards(side)), set(state.lost_cards(side))
            scored = scored | own if seen.scored else scored - own
            lost |= own if seen.lost or seen.fined else set()
            assert (scored, lost) == (
                set(after.scored_cards(side)),
                set(after.lost_cards(side)),
            )
