import copy
import pickle

import numpy as np
import pytest
from pettingzoo.test import api_test, seed_test

import ebbeflut as ef
from ebbeflut.adapters.encoding import action_to_move, move_to_action
from ebbeflut.adapters.pettingzoo import env
from tests.support.games import random_steps

both_rules = pytest.mark.parametrize("rules", [ef.Rules(), ef.Rules(True)], ids=str)
AGENTS = {ef.Side.EBBE: "ebbe_0", ef.Side.FLUT: "flut_0"}


@both_rules
def test_pettingzoos_own_tests_pass_without_a_warning(rules):
    game = env(rules=rules, render_mode="ansi")
    for agent in game.possible_agents:
        game.action_space(agent).seed(0)
    api_test(game, num_cycles=700)
    seed_test(lambda: env(rules=rules))


@both_rules
@pytest.mark.parametrize("seed", range(3))
def test_an_episode_is_the_librarys_game(rules, seed):
    game = env(rules=rules, render_mode="ansi")
    game.reset(seed=np.int64(seed), options={"unknown": 1})
    for state, move, _ in (
        steps := list(random_steps(ef.new_game(seed, rules=rules), seed))
    ):
        observation, reward, is_over, _, _ = game.last()
        assert (game.agent_selection, reward, is_over) == (
            AGENTS[state.to_move],
            0,
            False,
        )
        actions = np.flatnonzero(observation["action_mask"])
        assert {action_to_move(a, state.to_move) for a in actions} == set(
            ef.legal_moves(state)
        )
        assert not game.observe(AGENTS[state.to_move.opponent])["action_mask"].any()
        game.step(move_to_action(move, state.to_move))
    final, paid = steps[-1][-1], {}
    assert (game.position, game.render()) == (ef.observe(final), str(final))
    for agent in game.agent_iter():
        paid[agent] = game.last()[1]
        game.step(None)
    lead = final.score(ef.Side.EBBE) - final.score(ef.Side.FLUT)
    assert paid == {"ebbe_0": np.sign(lead), "flut_0": -np.sign(lead)}
    with pytest.raises(ef.InvalidValueError, match="call reset"):
        game.step(None)


def play_on(game, steps):
    for _ in range(steps):
        game.step(np.flatnonzero(game.last()[0]["action_mask"])[0])
    return game.position


@pytest.mark.parametrize(
    "duplicate", [copy.deepcopy, copy.copy, lambda e: pickle.loads(pickle.dumps(e))]
)
def test_a_copy_made_mid_turn_goes_on_identically(duplicate):
    game = env()
    game.reset(seed=3)
    assert play_on(game, 5).phase is ef.Phase.PLACE
    twin = duplicate(game)
    assert play_on(twin, 60) == play_on(game, 60)
    game.reset()
    twin.reset()
    assert play_on(twin, 9) == play_on(game, 9)


def test_an_illegal_action_raises_and_changes_nothing():
    game = env()
    before = game.position
    with pytest.raises(ef.IllegalMoveError, match="must first draw"):
        game.step(58)
    with pytest.raises(TypeError, match="an action must be an int, not None"):
        game.step(None)
    assert game.position == before


def test_render_modes(capsys):
    env(render_mode="human").step(0)
    assert "Set-up: Ebbe to place" in capsys.readouterr().out
    with pytest.warns(UserWarning, match="render_mode"):
        env().render()
    with pytest.raises(ef.InvalidValueError, match="not 'rgb_array'"):
        env(render_mode="rgb_array")


def test_a_game_can_be_truncated_from_outside():
    game = env()
    game.truncations = dict.fromkeys(game.agents, True)
    for _ in game.agent_iter():
        game.step(None)
    assert game.agents == []
