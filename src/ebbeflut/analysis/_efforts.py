"""How hard an analysis tries. All is counted in positions, so results repeat."""

from typing import NamedTuple

from ebbeflut._core.checks import quote, require
from ebbeflut._core.errors import InvalidValueError


class Effort(NamedTuple):
    """The limits of the searches behind a value."""

    width: int
    """The width of the beam in the mover's own turn."""
    rivals: int
    """How many of that beam's plans are valued in full."""
    early_rivals: int
    """How many ways to push before the draw are compared with drawing at once."""
    draw_width: int
    """The width that the beams for the cards of one draw share. So the late turns,
    which are the big ones, get the widest."""
    solver_positions: int
    """How many positions the solver may take for an endgame without chance."""


EFFORTS = {
    "fast": Effort(
        width=12, rivals=1, early_rivals=1, draw_width=12, solver_positions=3_000
    ),
    "normal": Effort(
        width=48, rivals=3, early_rivals=1, draw_width=48, solver_positions=20_000
    ),
    "strong": Effort(
        width=200, rivals=5, early_rivals=3, draw_width=160, solver_positions=150_000
    ),
}


def effort_named(name: str) -> Effort:
    """Return the effort that a user has asked for."""
    if require("effort", name, str) not in EFFORTS:
        names = ", ".join(map(repr, EFFORTS))
        raise InvalidValueError(f"effort must be one of {names}, not {quote(name)}")
    return EFFORTS[name]
