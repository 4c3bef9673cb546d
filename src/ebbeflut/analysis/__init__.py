"""What positions are worth, and where a game was won or lost."""

from ebbeflut.analysis._best_play import Effort
from ebbeflut.analysis._evaluation import (
    Evaluation,
    Solution,
    estimate,
    evaluate,
    solve,
)
from ebbeflut.analysis._review import Review, review
from ebbeflut.analysis._turns import Decision, TurnReview

__all__ = [
    "Decision",
    "Effort",
    "Evaluation",
    "Review",
    "Solution",
    "TurnReview",
    "estimate",
    "evaluate",
    "review",
    "solve",
]
