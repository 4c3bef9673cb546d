"""The guide's loop, and its recipe for training one agent."""

import importlib
import re
import subprocess
import sys
from pathlib import Path
from random import Random

import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

import ebbeflut as ef
from ebbeflut.adapters.encoding import ACTION_COUNT, action_mask, to_tensor
from ebbeflut.players import RandomPlayer

EXAMPLES = Path(__file__).parents[2] / "docs/examples"
SIDES = {"ebbe_0": ef.Side.EBBE, "flut_0": ef.Side.FLUT}


@pytest.fixture
def recipe(monkeypatch):
    monkeypatch.syspath_prepend(EXAMPLES)
    return importlib.import_module("train_agent")


def episode(game, seed):
    """Play at random; return the rewards, checking what is shown at each step."""
    tensor, _ = game.reset(seed=seed)
    side, rng, rewards, is_over = SIDES[game.agent], Random(seed), [], False
    while not is_over:
        position = game.game.position
        assert position.to_move is side
        assert np.array_equal(tensor, to_tensor(position, side))
        assert np.array_equal(game.action_masks(), action_mask(position))
        action = rng.choice(np.flatnonzero(game.action_masks()).tolist())
        tensor, reward, is_over, _, _ = game.step(action)
        rewards.append(reward)
    return rewards


def test_the_learner_is_paid_its_own_result_whoever_moves_last(recipe):
    game, endings = recipe.AgainstPlayer(RandomPlayer()), set()
    for seed in range(16):
        *before, last = episode(game, seed)
        side, final = SIDES[game.agent], game.game.position
        assert not any(before)
        assert last == np.sign(final.score(side) - final.score(side.opponent))
        endings.add((final.to_move is side, last))
    assert endings >= {(True, 1), (True, -1), (False, 1), (False, -1)}


def test_gymnasium_accepts_the_environment(recipe):
    check_env(recipe.AgainstPlayer(RandomPlayer()), skip_render_check=True)


def test_an_illegal_action_loses(recipe):
    game = recipe.AgainstPlayer(RandomPlayer())
    game.reset(seed=1)
    assert game.step(game.action_masks().argmin())[1:3] == (-1, True)


def test_a_seed_fixes_the_whole_episode(recipe):
    game, finals = recipe.AgainstPlayer(RandomPlayer()), []
    for seed in (1, 2, 1):
        episode(game, seed)
        finals.append(game.game.position)
    assert finals[0] == finals[2] != finals[1]


def test_the_gradient_leads_to_the_choices_that_were_made(recipe):
    game = recipe.AgainstPlayer(RandomPlayer())
    weights = np.zeros(ACTION_COUNT)
    choices, step = [], game.step

    def noting_step(action):
        choices.append((action, game.action_masks()))
        return step(action)

    def log_likelihood(weights):
        odds = np.exp(weights)
        return sum(np.log(odds[action] / odds[mask].sum()) for action, mask in choices)

    game.step = noting_step
    _, gradient = recipe.play(game, weights, seed=0)
    gain = log_likelihood(1e-4 * gradient) - log_likelihood(weights)
    assert gain == pytest.approx(1e-4 * gradient @ gradient, rel=0.01)
    assert gain > 0


class OneChoice:
    """A game of one step, in which action 0 wins and action 1 loses."""

    def reset(self, seed):
        pass

    def action_masks(self):
        return np.arange(ACTION_COUNT) < 2

    def step(self, action):
        return None, 1 - 2 * action, True, False, {}


def test_training_finds_the_action_that_pays(recipe, monkeypatch):
    monkeypatch.setattr(recipe, "AgainstPlayer", lambda opponent: OneChoice())
    rewards = recipe.train(600)
    assert np.mean(rewards[:50]) < 0.6 < np.mean(rewards[-100:])


@pytest.mark.parametrize(
    ("command", "output"),
    [
        (["pettingzoo_loop.py"], r"((ebbe|flut)_0 gets [+-][01]\n){2}"),
        (["train_agent.py", "10"], r"(mean reward of 2 episodes: [+-][\d.]+\n){5}"),
    ],
)
def test_the_examples_run(command, output):
    printed = subprocess.check_output(
        [sys.executable, *command], cwd=EXAMPLES, text=True
    )
    assert re.fullmatch(output, printed)
