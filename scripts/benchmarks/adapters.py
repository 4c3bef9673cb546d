"""Random play through PettingZoo and OpenSpiel."""

from collections.abc import Iterator
from random import Random
from types import ModuleType
from typing import Any

import numpy as np
import pettingzoo
from pettingzoo.classic.connect_four import connect_four

from benchmarks import release
from benchmarks.comparing import Comparison, Workload
from ebbeflut.adapters.pettingzoo import env


def observed_steps(game: Any, steps: int = 5_000) -> Workload:  # noqa: ANN401
    """Play whole episodes, with an observation before each step; count the steps."""
    rng = Random(0)

    def workload() -> int:
        count = 0
        while count < steps:
            game.reset(seed=rng.getrandbits(32))
            for _ in game.agent_iter():
                observation, _, is_over, _, _ = game.last()
                legal = np.flatnonzero(observation["action_mask"]).tolist()
                game.step(None if is_over else rng.choice(legal))
                count += 1
        return count

    return workload


def openspiel_games(library: ModuleType, games: int = 10) -> Workload:
    """Play random games, chance included, through OpenSpiel's methods; count them."""
    game = release.module_of(library, "adapters.openspiel").EbbeFlutGame()
    rng = Random(0)

    def workload() -> int:
        for _ in range(games):
            state = game.new_initial_state()
            while not state.is_terminal():
                if state.is_chance_node():
                    state.apply_action(rng.choice(state.chance_outcomes())[0])
                else:
                    state.apply_action(rng.choice(state.legal_actions()))
        return games

    return workload


def pettingzoo_steps(library: ModuleType) -> Workload:
    """Play episodes in a library's environment."""
    return observed_steps(release.module_of(library, "adapters.pettingzoo").env())


WORKLOADS = {"PettingZoo steps": pettingzoo_steps, "OpenSpiel games": openspiel_games}


def measurements() -> Iterator[Comparison]:
    """Yield what this topic measures."""
    theirs = f"PettingZoo {pettingzoo.__version__}"
    yardsticks = {
        f"``connect_four.env`` of {theirs}": observed_steps(connect_four.env()),
        "its ``raw_env``": observed_steps(connect_four.raw_env()),
    }
    yield Comparison("PettingZoo steps", observed_steps(env()), yardsticks)
