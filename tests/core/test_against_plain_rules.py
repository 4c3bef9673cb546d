"""The library plays the same game as ``docs/porting/plain_rules.py``.

The two share no code. One is written for speed, and the other to be read beside the
rule book, so an error would have to be made twice to go unnoticed.
"""

from itertools import combinations
from random import Random

import attrs
import pytest
from hypothesis import given, note, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    precondition,
    rule,
    run_state_machine_as_test,
)

import ebbeflut as ef
from ebbeflut.strategies import moves
from tests.support import plain
from tests.support.games import EVERY_MOVE
from tests.support.strategies import any_states, in_each_situation


class InStep(RuleBasedStateMachine):
    """Makes each move three times: in a state, an observation and the plain rules."""

    def __init__(self, starts):
        super().__init__()
        self.starts = starts

    @initialize(data=st.data())
    def set_up(self, data):
        self.state = data.draw(self.starts, label="start")
        self.seen = ef.observe(self.state)
        self.game = plain.game_of(self.state)
        self.compare()

    @precondition(lambda self: not self.state.is_over)
    @rule(data=st.data())
    def make_a_legal_move(self, data):
        self.make(data.draw(moves(self.state), label="move"))

    @rule(move=moves())
    def try_any_move(self, move):
        if str(move) in plain.rules.legal_moves(self.game):
            self.make(move)
        else:
            with pytest.raises(ef.IllegalMoveError):
                ef.apply_move(self.state, move)
            with pytest.raises(ef.IllegalMoveError):
                ef.advance(self.seen, move)

    @precondition(lambda self: not self.state.is_over)
    @rule(length=st.integers(1, 100), rng=st.builds(Random, st.integers(0, 999)))
    def play_on(self, length, rng):
        """Make many moves in one step, so that runs get to the end of the game."""
        for _ in range(length):
            if legal := ef.legal_moves(self.state):
                self.make(rng.choice(legal))

    def make(self, move):
        note(f"# {self.state.to_move} plays {move}")
        self.state = ef.apply_move(self.state, move)
        self.seen = ef.advance(self.seen, move, card=self.state.drawn_card)
        self.game = plain.rules.play(self.game, str(move))
        self.compare()

    def compare(self):
        """Not an `invariant`, since it must also hold in the middle of `play_on`."""
        state, game = self.state, self.game
        assert ef.format_position(state) == plain.rules.format_position(game)
        assert self.seen == ef.observe(state)

        legal = plain.rules.legal_moves(game)
        for position in (state, self.seen):
            assert [str(move) for move in ef.legal_moves(position)] == legal
        assert {str(m) for m in EVERY_MOVE if ef.is_legal(state, m)} == set(legal)

        if state.is_over:
            winner = ef.outcome(state).winner
            assert (winner and winner.value) == plain.rules.winner(game)

    def teardown(self):
        # Moves do not validate what they make, so let the constructor do it.
        if hasattr(self, "state"):
            assert attrs.evolve(self.state) == self.state


@in_each_situation
def test_both_play_the_same_game(situation):
    runs = settings(max_examples=settings().max_examples // 4, stateful_step_count=25)
    run_state_machine_as_test(lambda: InStep(situation), settings=runs)


@given(any_states, st.sampled_from(ef.Side))
def test_both_find_the_same_clashes(state, side):
    game = plain.game_of(state)
    expected = {
        ef.Clash((a, b), ef.Direction.LEFT if a.column == b.column else ef.Direction.UP)
        for a, b in combinations(ef.Square, 2)
        if a.column == b.column or a.row == b.row
        if plain.rules.clash(game, side.value, a.value, b.value)
    }
    found = ef.clashes(state.board, side)
    assert set(found) == expected
    assert len(found) == len(expected)
