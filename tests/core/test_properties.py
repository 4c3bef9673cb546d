import copy
import pickle
import random

import attrs
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

import ebbeflut as ef
from ebbeflut.strategies import built_states, deals
from tests.support import models
from tests.support.diagrams import half_turn
from tests.support.games import EVERY_MOVE, each_game, random_steps
from tests.support.strategies import any_states


def successors(state):
    return [(move, ef.apply_move(state, move)) for move in ef.legal_moves(state)]


@given(any_states)
def test_every_card_is_in_exactly_one_place(state):
    for _, after in [(None, state), *successors(state)]:
        assert models.every_card(after) == models.ALL_CARDS


@given(any_states)
def test_each_push_lowers_the_pushes_left_and_no_move_raises_them(state):
    before = models.pushes_left(state)
    for move, after in successors(state):
        assert 0 <= models.pushes_left(after) <= before - isinstance(move, ef.Push)


@given(any_states)
def test_every_move_lowers_the_moves_left(state):
    for _, after in successors(state):
        assert 0 <= models.moves_left(after) < models.moves_left(state)


def test_the_stated_bound_is_the_measure_of_a_new_game():
    assert models.moves_left(ef.new_game(seed=0)) == ef.MAX_GAME_LENGTH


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
def test_moves_come_in_the_documented_order(state):
    def place(move):
        is_up = isinstance(move, ef.Push) and move.direction is ef.Direction.UP
        verb = ["challenge", "draw", "place", "left", "up", "end"]
        return verb.index(str(move).split(":")[0]), is_up and move.square.row, str(move)

    assert list(ef.legal_moves(state)) == sorted(ef.legal_moves(state), key=place)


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


@given(any_states)
def test_clashes_and_pushes_agree_with_a_naive_finder(state):
    for side in ef.Side:
        found = ef.clashes(state.board, side)
        assert len(set(found)) == len(found)
        assert set(found) == models.naive_clashes(state.board, side)
    if state.phase is not ef.Phase.PLACE:
        assert {m for m in ef.legal_moves(state) if isinstance(m, ef.Push)} == {
            ef.Push(square, clash.direction)
            for clash in models.naive_clashes(state.board, state.to_move)
            for square in clash.squares
        }


@given(any_states)
def test_an_effect_is_enough_to_update_a_front_end(state):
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


@given(built_states(), st.integers(0, 1000))
def test_built_positions_play_to_an_end_through_valid_states(state, seed):
    steps = list(random_steps(state, seed))
    assert len(steps) <= models.moves_left(state)
    for _, _, after in steps[::7] + steps[-3:]:
        assert attrs.evolve(after) == after


class WholeGames(RuleBasedStateMachine):
    @initialize(deal=deals(), rules=st.builds(ef.Rules, st.booleans()))
    def deal(self, deal, rules):
        self.state = ef.new_game(deal=deal, rules=rules)
        self.length = 0

    # Several moves a step, so that a run reaches the end of its game.
    @rule(choices=st.lists(st.integers(0, 60), min_size=15, max_size=25))
    def play(self, choices):
        for choice in choices:
            if legal := ef.legal_moves(self.state):
                self.make(legal[choice % len(legal)])

    @rule(move=st.sampled_from(EVERY_MOVE))
    def try_any_move(self, move):
        if ef.is_legal(self.state, move):
            self.make(move)
        else:
            with pytest.raises(ef.IllegalMoveError):
                ef.apply_move(self.state, move)

    def make(self, move):
        before, self.state = self.state, ef.apply_move(self.state, move)
        self.length += 1
        if move == ef.EndTurn() and not before.rules.oversights:
            assert not models.naive_clashes(self.state.board, before.to_move)

    @invariant()
    def is_valid_and_within_the_bound(self):
        assert attrs.evolve(self.state) == self.state
        assert models.every_card(self.state) == models.ALL_CARDS
        assert self.length + models.moves_left(self.state) <= ef.MAX_GAME_LENGTH

    def teardown(self):
        if hasattr(self, "state"):
            for _, move, _ in list(random_steps(self.state, seed=0)):
                self.make(move)
            self.is_valid_and_within_the_bound()
            assert ef.outcome(self.state) is not None


TestWholeGames = WholeGames.TestCase
TestWholeGames.settings = settings(max_examples=settings.default.max_examples // 3)
