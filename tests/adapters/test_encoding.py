import hashlib
import random

import numpy as np
import pytest
from hypothesis import assume, given

import ebbeflut as ef
from ebbeflut.adapters.encoding import (
    ACTION_COUNT,
    TENSOR_SIZE,
    action_mask,
    action_to_move,
    move_to_action,
    to_tensor,
)
from tests.support import models
from tests.support.diagrams import OVERSIGHTS, Seat
from tests.support.games import GAMES, each_game
from tests.support.strategies import any_states


def test_actions_round_trip(seat):
    moves = [
        action_to_move(np.int64(action), seat.side) for action in range(ACTION_COUNT)
    ]
    assert [move_to_action(move, seat.side) for move in moves] == list(range(60))


def test_the_documented_numbers(seat):
    numbers = {"draw:1": 0, "draw:5": 4, "place:y1": 5, "place:z1": 6, "place:z2": 7}
    numbers |= {"left:v1": 8, "left:v2": 9, "left:z5": 32, "up:v1": 33, "up:z5": 57}
    numbers |= {"end": 58, "challenge": 59}
    assert {m: move_to_action(seat.move(m), seat.side) for m in numbers} == numbers


def test_what_has_no_action():
    with pytest.raises(ef.InvalidValueError, match="Flut can never play 'place:z1'"):
        move_to_action(ef.Move.parse("place:z1"), ef.Side.FLUT)
    for action in (-1, 60):
        with pytest.raises(ef.InvalidValueError, match="from 0 to 59"):
            action_to_move(action, ef.Side.EBBE)
    with pytest.raises(TypeError, match="must be a GameState or an Observation"):
        action_mask(None)


@each_game
def test_the_mask_is_the_legal_moves(game):
    for state in game.states:
        moves = {
            action_to_move(a, state.to_move) for a in action_mask(state).nonzero()[0]
        }
        assert moves == set(ef.legal_moves(state))


def test_the_documented_layout(seat):
    state = seat.state("B2,c3,A1 . . . .", scored="a1", drawn="E5", left="A2 b1 b2")
    tensor = to_tensor(state)
    assert (tensor.shape, tensor.dtype) == ((TENSOR_SIZE,), np.float32)
    rows = tensor[:1550].reshape(50, 31)

    def filled(row):
        return {int(c): round(float(rows[row, c]), 2) for c in rows[row].nonzero()[0]}

    assert filled(0) == {0: 1, 29: 1}  # A1, on top of v1
    assert filled(25 + 12) == {0: 1, 30: 0.02}  # c3, under one card
    assert filled(6) == {0: 1, 30: 0.04}  # B2, under two
    assert [filled(row) for row in (1, 24, 25, 2)] == [
        {25: 1},
        {26: 1},
        {27: 1},
        {28: 1},
    ]
    piles = [0.2, 0, 0, 0, 0, 0.4, 0, 0, 0, 0]
    assert tensor[1550:] == pytest.approx([*piles, 0, 1, 0, 0, 1, 0, 0, 0, 0])


@given(any_states)
def test_a_tensor_has_no_trace_of_the_face_down_cards(state):
    twin = ef.sample_state(ef.observe(state), random.Random(0))
    assert np.array_equal(to_tensor(twin), to_tensor(state))


@given(any_states)
def test_both_seats_see_alike(state):
    assume(not state.in_setup)
    assert np.array_equal(to_tensor(models.turned(state)), to_tensor(state))
    assert np.array_equal(action_mask(models.turned(state)), action_mask(state))


@each_game
def test_different_observations_give_different_tensors(game):
    tensors = {to_tensor(state, ef.Side.EBBE).tobytes() for state in game.states}
    assert len(tensors) == len(game.states)


@pytest.mark.parametrize(
    ("row", "options", "flags"),
    [
        (". . . . .", {"in_setup": True}, [1, 0, 0, 0]),
        ("a1 a2 . . .", {"rules": OVERSIGHTS}, [0, 1, 1, 0]),
        ("A1 A2 . . .", {"rules": OVERSIGHTS, "owes_correction": True}, [0, 1, 0, 1]),
    ],
)
def test_the_documented_flags(row, options, flags):
    assert list(to_tensor(Seat(ef.Side.EBBE).state(row, **options))[1565:]) == flags


def test_the_waiting_seat_sees_that_it_is_not_to_move(seat):
    state = seat.state("A1 . . . .")
    assert [to_tensor(state, s)[1564] for s in (seat.side, seat.side.opponent)] == [
        1,
        0,
    ]


# Release 1.0.0's tensors for all states of each game, from Ebbe's seat and from Flut's.
# Trained networks depend on them, so these digests must never change.
RELEASED = [
    ["3476756a24d3ef3e", "b1f067f391af26b4"],
    ["f8ce5e90d03c4239", "030c6c377e89f5e2"],
    ["d8618df9b1904dcf", "f140cf467531a05c"],
    ["709af272719e3544", "944d4a7cdf04524b"],
    ["5febdb9d5b16869a", "e29d486a643a27b5"],
]


def digest(positions, side):
    tensors = np.array([to_tensor(position, side) for position in positions], "<f4")
    return hashlib.sha256(tensors.tobytes()).hexdigest()[:16]


@pytest.mark.parametrize(("game", "digests"), list(zip(GAMES, RELEASED, strict=True)))
def test_tensors_keep_their_released_values(game, digests):
    states = game.states
    assert [digest(states, side) for side in ef.Side] == digests
    assert [digest(map(ef.observe, states), side) for side in ef.Side] == digests
