"""How hard each level of ``SearchPlayer`` searches."""

from typing import NamedTuple


class Level(NamedTuple):
    """The limits of a search. All are node counts, so play is deterministic."""

    width: int
    """The beam width in the mover's own turn."""
    finalists: int
    """How many of that beam's plans the judge values."""
    candidates: int
    """How many of those are compared by looking ahead."""
    early_pushes: int
    """How many single pushes, and how many chains, are tried before the draw."""
    lookahead_budget: int
    """After this many positions of looking ahead, no further card is tried."""
    lookahead_width: int
    """The beam width, and the number of finalists, when looking ahead."""
    solver_budgets: tuple[int, ...]
    """The solver's node budget with no card undrawn, with one, and so on."""


LEVELS = {
    "fast": Level(
        width=12,
        finalists=8,
        candidates=1,
        early_pushes=0,
        lookahead_budget=600,
        lookahead_width=4,
        solver_budgets=(),
    ),
    "normal": Level(
        width=24,
        finalists=32,
        candidates=4,
        early_pushes=2,
        lookahead_budget=600,
        lookahead_width=4,
        solver_budgets=(5_000,) * 4,
    ),
    "strong": Level(
        width=64,
        finalists=100,
        candidates=8,
        early_pushes=3,
        lookahead_budget=6_000,
        lookahead_width=12,
        solver_budgets=(40_000,) * 5,
    ),
}
