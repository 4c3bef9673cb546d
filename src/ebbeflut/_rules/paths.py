"""Where a push takes a card (rules 10 to 12)."""

from typing import NamedTuple

from ebbeflut._values.layout import SQUARE_CELL
from ebbeflut._values.moves import PUSHES, Push
from ebbeflut._values.sides import Side, neighbour
from ebbeflut._values.squares import Direction


class Path(NamedTuple):
    """One push by one side, worked out in advance."""

    move: Push
    flag: int
    """The push's place in ``PUSHES``, and so in ``push_flags``."""
    origin: int
    destination: int | None
    """The cell that the card lands on, or ``None`` if it leaves the board."""
    scores: bool


def _path(side: Side, move: Push) -> Path:
    target = neighbour(move.square, move.direction, side)
    scores = target in side.goal_squares
    destination = None if target is None or scores else SQUARE_CELL[target]
    return Path(move, PUSHES.index(move), SQUARE_CELL[move.square], destination, scores)


PATHS = {side: tuple(_path(side, move) for move in PUSHES) for side in Side}

# Look a path up as PATH_OF[side][move.direction][move.square].
PATH_OF = {
    side: {
        direction: {p.move.square: p for p in paths if p.move.direction is direction}
        for direction in Direction
    }
    for side, paths in PATHS.items()
}
