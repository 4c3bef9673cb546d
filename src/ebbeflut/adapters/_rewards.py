"""The reward that both adapters give."""

import ebbeflut as ef


def reward(position: ef.Position, side: ef.Side) -> float:
    """Return 1 if the side has won, -1 if it has lost, and otherwise 0."""
    result = ef.outcome(position)
    if result is None or result.winner is None:
        return 0.0
    return 1.0 if result.winner is side else -1.0
