import ast
import copy
import pickle
import warnings
from importlib import resources

import numpy as np
import pytest
from pettingzoo.utils import wrappers

import ebbeflut as ef
from ebbeflut.adapters.encoding import action_to_move, move_to_action
from ebbeflut.adapters.pettingzoo import env, raw_env
from tests.support.games import random_steps

with warnings.catch_warnings():
    # Where pygame is installed, this imports one of PettingZoo's games the old way.
    warnings.filterwarnings("ignore", "The old environment creation API")
    from pettingzoo.test import api_test, render_test, seed_test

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
    final = steps[-1][-1]
    assert (game.position, game.render()) == (ef.observe(final), str(final))
    lead = final.score(ef.Side.EBBE) - final.score(ef.Side.FLUT)
    assert leave(game) == {"ebbe_0": np.sign(lead), "flut_0": -np.sign(lead)}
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


@pytest.mark.parametrize("resets", [0, 1])
def test_copies_that_nobody_has_seeded_deal_different_games(resets):
    game = env()
    for _ in range(resets):
        game.reset()
    workers = [pickle.loads(pickle.dumps(game)) for _ in range(3)]
    for worker in workers:
        worker.reset()
    assert len({play_on(worker, 40) for worker in workers}) == 3


def test_a_seed_keeps_its_series_of_deals_from_release_1_2():
    game = env()
    game.reset(seed=7)
    game.reset()
    assert [str(play_on(game, n).drawn_card) for n in (1, 2, 2)] == ["A4", "a1", "a3"]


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
    with pytest.raises(ef.InvalidValueError, match="not 'video'"):
        env(render_mode="video")


def test_each_render_mode_passes_pettingzoos_test():
    assert raw_env.metadata["render_modes"] == ["ansi", "human", "rgb_array"]
    render_test(raw_env)


def test_frames_have_one_size_and_name_the_cards():
    frames = []
    for seed in (7, 7, 8):  # Ebbe draws different cards.
        game = env(render_mode="rgb_array")
        game.reset(seed=seed)
        play_on(game, 2)
        frames.append(game.render())
    first, again, other = frames
    assert np.array_equal(first, again)
    assert 0 < (first != other).any(axis=2).sum() < 1000  # Only in the card's name.
    while not game.position.is_over:
        play_on(game, 1)
    assert game.render().shape == first.shape


def test_raw_env_goes_into_pettingzoos_usual_wrappers():
    game = wrappers.TerminateIllegalWrapper(raw_env(), illegal_reward=-1)
    game = wrappers.OrderEnforcingWrapper(wrappers.AssertOutOfBoundsWrapper(game))
    game.reset(seed=1)
    play_on(game, 3)
    game.last()
    game.step(58)
    assert leave(game) == {"ebbe_0": 0, "flut_0": -1}


def test_type_checkers_are_told_of_all_that_the_environment_has():
    stub = resources.files("ebbeflut.adapters").joinpath("_bases.pyi").read_text()
    base = next(n for n in ast.parse(stub).body if getattr(n, "name", "") == "AECEnv")
    declared = {*(method.name for method in base.body), *vars(raw_env)}
    declared |= raw_env.__annotations__.keys()
    assert public(declared) == public(dir(env()))


def public(names):
    return {name for name in names if not name.startswith("_")}


def leave(game):
    """Take the last step of each agent, and return what they were paid."""
    paid = {}
    for agent in game.agent_iter():
        paid[agent] = game.last()[1]
        game.step(None)
    return paid


@pytest.mark.parametrize("agents", [["ebbe_0"], ["ebbe_0", "flut_0"]])
@pytest.mark.parametrize(
    ("flags", "word"), [("truncations", "truncated"), ("terminations", "terminated")]
)
def test_an_agent_that_is_stopped_from_outside_can_only_leave(agents, flags, word):
    game = env()
    getattr(game, flags).update(dict.fromkeys(agents, True))
    before = game.position
    with pytest.raises(ef.InvalidValueError, match=f"ebbe_0 has been {word}"):
        game.step(0)
    assert game.position == before
    assert leave(game) == {"ebbe_0": 0, "flut_0": 0}


def test_the_waiting_agent_stays_stopped_until_its_turn():
    game = env()
    game.terminations["flut_0"] = True
    play_on(game, 2)
    assert (game.agent_selection, game.last()[2]) == ("flut_0", True)


def test_an_action_after_the_end_is_an_illegal_move():
    game = env()
    while not game.position.is_over:
        play_on(game, 1)
    with pytest.raises(ef.IllegalMoveError, match="over"):
        game.step(58)
