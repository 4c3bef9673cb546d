"""What positions are worth, and where a game was won or lost."""

from ebbeflut.analysis._solution import Solution, solve

__all__ = [
    "Solution",
    "solve",
]
