"""A Gymnasium environment in which one agent meets a fixed player."""

from random import Random
from typing import Any, SupportsIndex

import gymnasium
import numpy as np
from numpy.typing import NDArray

from ebbeflut.adapters.encoding import move_to_action
from ebbeflut.adapters.pettingzoo import env
from ebbeflut.players import Player

Tensor = NDArray[np.float32]


class AgainstPlayer(gymnasium.Env[Tensor, np.int64]):
    """The learner takes a seat by chance, and the opponent moves within its steps."""

    def __init__(self, opponent: Player) -> None:
        self.game = env()
        self.opponent = opponent
        self.agent = self.game.agent_selection
        self.action_space = self.game.action_space(self.agent)
        self.observation_space = self.game.observation_space(self.agent)["observation"]

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Tensor, dict[str, Any]]:
        """Start a game. The seed fixes the deal, the seat and the opponent's luck."""
        super().reset(seed=seed)
        self.rng = Random(self.np_random.bytes(16))
        self.agent = self.rng.choice(self.game.possible_agents)
        self.game.reset(seed=self.rng.getrandbits(64))
        self.let_opponent_move()
        return self.game.observe(self.agent)["observation"], {}

    def step(
        self, action: SupportsIndex
    ) -> tuple[Tensor, float, bool, bool, dict[str, Any]]:
        """Make the learner's move, and any of the opponent's. An illegal one loses."""
        if not self.action_masks()[action]:
            # Lose instead of raising, since Gymnasium's `check_env` ignores the mask.
            return self.game.observe(self.agent)["observation"], -1, True, False, {}
        self.game.step(action)
        self.let_opponent_move()
        # Ask for the learner's own reward, whoever has made the last move.
        reward = self.game.rewards[self.agent]
        tensor = self.game.observe(self.agent)["observation"]
        return tensor, reward, self.game.position.is_over, False, {}

    def action_masks(self) -> NDArray[np.bool_]:
        """Tell for each action whether it is legal."""
        return self.game.observe(self.agent)["action_mask"].astype(bool)

    def let_opponent_move(self) -> None:
        """Play the opponent's answers for as long as it is to move."""
        while self.game.agent_selection != self.agent:
            position = self.game.position
            if position.is_over:
                return
            for move in self.opponent(position, self.rng):
                self.game.step(move_to_action(move, position.to_move))
