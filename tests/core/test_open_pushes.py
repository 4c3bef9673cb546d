"""A position carries its mover's open pushes, and ``==`` does not look at them.

So each way to make a position is compared here with the constructor, which works them
out afresh.
"""

import pickle
from itertools import islice
from random import Random

import attrs
from hypothesis import given

import ebbeflut as ef
from tests.support.games import GAMES
from tests.support.strategies import any_states


def made_from(state):
    seen = ef.observe(state)
    yield from (state, seen, ef.transpose(state), ef.sample_state(seen, Random(0)))
    yield pickle.loads(pickle.dumps(state))
    yield ef.from_dict(ef.to_dict(seen))
    if not state.in_setup:
        yield ef.swap_sides(seen)
    for move in ef.legal_moves(state):
        if isinstance(move, ef.Draw):
            card = state.undrawn_cards(state.to_move)[0]
            yield ef.with_next_card(state, move.pile, card)
            yield ef.advance(seen, move, card=card)
        else:
            yield from (ef.apply_move(state, move), ef.advance(seen, move))
    for plan in (*islice(ef.plans(state), 3), *ef.best_plans(state, no_key, width=1)):
        yield plan.observation


def no_key(seen):
    return 0


def check(positions):
    for position in positions:
        assert position._open_pushes == attrs.evolve(position)._open_pushes


@given(any_states)
def test_in_any_position(state):
    check(made_from(state))


def test_in_set_up_and_around_a_challenge():
    game = next(game for game in GAMES if ef.Challenge() in game.moves)
    states, challenge = game.states, game.moves.index(ef.Challenge())
    for state in states[:5] + states[challenge - 1 : challenge + 3]:
        check(made_from(state))


def test_in_a_record():
    record = next(game for game in GAMES if ef.Challenge() in game.moves).record
    check([record.start, record.undo(40).final_state])
    check(step.after for step in record.steps())
