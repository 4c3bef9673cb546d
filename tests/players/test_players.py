import pickle
import random
from functools import reduce

import pytest
from hypothesis import assume, given, settings

import ebbeflut as ef
from ebbeflut.players import (
    GreedyPlayer,
    RandomPlayer,
    SearchPlayer,
    play_game,
    play_match,
)
from tests.support.diagrams import OVERSIGHTS
from tests.support.games import GAMES, HUGE_TURNS
from tests.support.strategies import any_states

PLAYERS = [RandomPlayer(), GreedyPlayer(), SearchPlayer("fast"), SearchPlayer()]
each_player = pytest.mark.parametrize("player", PLAYERS, ids=repr)


def answer(player, state, seed=0):
    return player(ef.observe(state), random.Random(seed))


@each_player
@given(state=any_states)
@settings(max_examples=settings.default.max_examples // 2)
def test_answers_are_legal_and_repeat(player, state):
    assume(not state.is_over)
    moves = answer(player, state)
    assert reduce(ef.apply_move, moves, state) != state
    assert all(isinstance(move, ef.Place | ef.Push) for move in moves[:-1])
    assert answer(pickle.loads(pickle.dumps(player)), state) == moves


@pytest.mark.parametrize("player", [*PLAYERS, SearchPlayer("strong")], ids=repr)
def test_huge_turns(player):
    for state in HUGE_TURNS:
        assert reduce(ef.apply_move, answer(player, state), state) != state


@each_player
def test_players_challenge_when_they_can(player, seat):
    state = seat.state("a1 a2 . . .", rules=OVERSIGHTS)
    assert answer(player, state) == (ef.Challenge(),)


@each_player
def test_a_whole_game_with_oversights(player):
    record = play_game(RandomPlayer(), player, seed=3, rules=OVERSIGHTS)
    assert record.final_state.is_over
    assert ef.Challenge() in record.moves


@each_player
def test_players_are_values_that_see_only_observations(player):
    twin = pickle.loads(pickle.dumps(player))
    assert (twin, hash(twin)) == (player, hash(player))
    with pytest.raises(TypeError, match="must be an Observation, not GameState"):
        player(ef.new_game(), random.Random())
    with pytest.raises(ef.InvalidValueError, match="the game is over"):
        answer(player, GAMES[0].states[-1])


@pytest.mark.parametrize("player", PLAYERS[1:3], ids=repr)
def test_a_short_match_against_random_play(player):
    assert play_match(player, RandomPlayer(), games=6, seed=1).wins == 6


def value_of_2004(plan, side):
    after = plan.observation
    covered = [card.side for stack in after.board.values() for card in stack[:-1]]
    return (
        3 * len(plan.moves)
        + 60 * (after.score(side) - len(after.lost_cards(side)))
        + 2 * (covered.count(side.opponent) - covered.count(side))
        + sum(not after.board[square] for square in side.start_squares)
    )


@pytest.mark.parametrize("game", [GAMES[1], GAMES[3]], ids=["tie", "with losses"])
def test_greedy_takes_the_first_best_plan_by_the_stated_weights(game):
    states, checked = game.states, 0
    for count, plans in game.data["plans"].items():
        state = states[int(count)]
        if state.drawn_card and not state.in_setup and plans < 300:
            best = max(ef.plans(state), key=lambda p: value_of_2004(p, state.to_move))
            assert answer(GreedyPlayer(), state) == (*best.moves, ef.EndTurn())
            checked += 1
    assert checked > 25


def test_greedy_draws_at_once(seat):
    assert answer(GreedyPlayer(), seat.state("A1 A2 . . .")) == (ef.Draw(1),)
