"""How hard each level searches."""

from typing import NamedTuple


class Effort(NamedTuple):
    """The limits of a search. None is a time, so games repeat."""

    width: int
    """The width of the beam in the mover's own turn."""
    finalists: int
    """How many of that beam's plans the judge sees."""
    rivals: int
    """How many of those are compared by looking ahead."""
    early_pushes: int
    """How many single pushes, and how many chains, are weighed before the draw."""
    positions: int
    """After how many positions of looking ahead no further card is tried."""
    later_width: int
    """The width of the beam in turns that are only imagined, and their finalists."""
    solving: tuple[int, ...]
    """How many positions the solver gets with no card undrawn, with one, and so on."""


EFFORTS = {
    "fast": Effort(
        width=12,
        finalists=8,
        rivals=1,
        early_pushes=0,
        positions=600,
        later_width=4,
        solving=(),
    ),
    "normal": Effort(
        width=24,
        finalists=32,
        rivals=4,
        early_pushes=2,
        positions=600,
        later_width=4,
        solving=(5_000,) * 4,
    ),
    "strong": Effort(
        width=64,
        finalists=100,
        rivals=8,
        early_pushes=3,
        positions=6_000,
        later_width=12,
        solving=(40_000,) * 5,
    ),
}
