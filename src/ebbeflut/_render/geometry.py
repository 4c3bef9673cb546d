"""Where things lie in an SVG picture.

The origin is the middle of the board, and y grows towards the near seat.
"""

from ebbeflut._core.sides import Side
from ebbeflut._core.squares import COLUMNS, Square
from ebbeflut._render.shapes import Point

CELL = 76
HALF = 2.5 * CELL
WIDTH = 2 * (HALF + 28)
PANEL_Y = HALF + 52
STATUS_Y = PANEL_Y + 46
PILE_WIDTH, PILE_HEIGHT = 34, 44


def facing(seat: Side, side: Side) -> int:
    """Return 1 for the side at the near seat, and -1 for the far one."""
    return 1 if side is seat else -1


def square_centre(seat: Side, square: Square) -> Point:
    """Return the middle of a square."""
    step = CELL * facing(seat, Side.EBBE)
    return (COLUMNS.index(square.column) - 2) * step, (3 - square.row) * step


def pile_centre(seat: Side, side: Side, number: int) -> Point:
    """Return the middle of a pile."""
    return (number - 3) * (PILE_WIDTH + 9) + 18, PANEL_Y * facing(seat, side)
