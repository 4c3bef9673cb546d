"""How hard each level of ``SearchPlayer`` searches."""

from typing import NamedTuple

# With this many undrawn cards or fewer, players set off the long chains that they have
# prepared, so a wider search is worth its time.
_LATE = 12


class Limits(NamedTuple):
    """The limits of a search. All are node counts, so play is deterministic."""

    width: int
    """The beam width in the mover's own turn."""
    finalists: int
    """How many of that beam's plans the judge network evaluates."""
    candidates: int
    """How many of those are compared by looking ahead."""
    early_pushes: int
    """How many single pushes, and how many chains, are tried before the draw."""
    lookahead_budget: int
    """The lookahead's node budget. Once it is spent, no further card is tried."""
    solver_budgets: tuple[int, ...]
    """The solver's node budget with no card undrawn, with one, and so on."""
    lookahead_width: int = 4
    """The beam width, and the number of finalists, when looking ahead."""
    late_factor: int = 1
    """By how much the beams and the lookahead budget grow late in the game."""

    def with_undrawn(self, cards: int) -> "Limits":
        """Return the limits for a position with so many cards undrawn."""
        factor = self.late_factor if cards <= _LATE else 1
        return self._replace(
            width=factor * self.width,
            finalists=factor * self.finalists,
            lookahead_budget=factor * self.lookahead_budget,
            lookahead_width=factor * self.lookahead_width,
        )


LEVELS = {
    "fast": Limits(
        width=12,
        finalists=8,
        candidates=1,
        early_pushes=0,
        lookahead_budget=600,
        solver_budgets=(),
    ),
    "normal": Limits(
        width=16,
        finalists=24,
        candidates=4,
        early_pushes=2,
        lookahead_budget=400,
        solver_budgets=(5_000,) * 4,
        late_factor=2,
    ),
    "strong": Limits(
        width=32,
        finalists=48,
        candidates=8,
        early_pushes=3,
        lookahead_budget=2_000,
        solver_budgets=(40_000,) * 5,
        late_factor=5,
    ),
}
