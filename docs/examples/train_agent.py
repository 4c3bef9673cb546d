"""Train a tiny policy against RandomPlayer: ``python train_agent.py [episodes]``."""

import sys

import numpy as np
from numpy.typing import NDArray
from one_agent import AgainstPlayer

from ebbeflut.adapters.encoding import ACTION_COUNT
from ebbeflut.players import RandomPlayer

Weights = NDArray[np.float64]
LEARNING_RATE = 0.02


def play(game: AgainstPlayer, weights: Weights, seed: int) -> tuple[float, Weights]:
    """Play an episode; return its reward, and what makes its choices likelier."""
    rng = np.random.default_rng(seed)
    gradient = np.zeros_like(weights)
    game.reset(seed=seed)
    while True:
        odds = np.exp(weights) * game.action_masks()
        chances = odds / odds.sum()
        action = rng.choice(ACTION_COUNT, p=chances)
        gradient -= chances
        gradient[action] += 1
        _, reward, is_over, _, _ = game.step(action)
        if is_over:
            return reward, gradient


def train(episodes: int) -> list[float]:
    """Learn one weight for each action, by REINFORCE; return each episode's reward."""
    game, weights = AgainstPlayer(RandomPlayer()), np.zeros(ACTION_COUNT)
    rewards: list[float] = []
    usual = 0.0
    for seed in range(episodes):
        reward, gradient = play(game, weights, seed)
        weights += LEARNING_RATE * (reward - usual) * gradient
        usual += (reward - usual) / 20
        rewards.append(reward)
    return rewards


if __name__ == "__main__":
    episodes = int(sys.argv[1]) if len(sys.argv) > 1 else 3000
    for part in np.array_split(train(episodes), 5):
        print(f"mean reward of {len(part)} episodes: {part.mean():+.2f}")
