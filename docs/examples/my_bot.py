"""A bot that takes, of its first thousand plans, the one that gets furthest."""

import itertools
import random

import ebbeflut as ef


def bot(observation: ef.Observation, rng: random.Random) -> list[ef.Move]:
    """Draw if a draw is due, and otherwise play out the turn."""
    draws = [m for m in ef.legal_moves(observation) if isinstance(m, ef.Draw)]
    if draws:
        return [rng.choice(draws)]

    def progress(plan: ef.Plan) -> tuple[int, int]:
        return plan.observation.score(observation.to_move), len(plan.moves)

    best = max(itertools.islice(ef.plans(observation), 1000), key=progress)
    return [*best.moves] if observation.in_setup else [*best.moves, ef.EndTurn()]
