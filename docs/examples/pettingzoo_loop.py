"""One game of random actions in the PettingZoo environment."""

from ebbeflut.adapters.pettingzoo import env

game = env()
game.reset(seed=7)
for agent in game.agent_iter():
    observation, reward, terminated, truncated, info = game.last()
    if terminated or truncated:
        print(f"{agent} gets {reward:+.0f}")
        game.step(None)
    else:
        game.step(game.action_space(agent).sample(observation["action_mask"]))
