"""The table in SVG: the board, stacks, piles and scores, and their coordinates.

The origin is the centre of the board, and y grows towards the near seat.
"""

from collections.abc import Iterator
from functools import lru_cache

from ebbeflut._core.cards import Card, names
from ebbeflut._core.sides import Side
from ebbeflut._core.squares import COLUMNS, ROWS, Square
from ebbeflut._core.states import Observation
from ebbeflut._render import shapes
from ebbeflut._render.markup import element
from ebbeflut._render.phrases import say
from ebbeflut._render.scene import Scene
from ebbeflut._render.sentences import stack_in_words
from ebbeflut._render.shapes import FAINT, INK, LOOKS, Point, box, label

CELL = 76
HALF = 2.5 * CELL
WIDTH = 2 * (HALF + 28)
PANEL_Y = HALF + 52
STATUS_Y = PANEL_Y + 46
PILE_WIDTH, PILE_HEIGHT = 34, 44
_VISIBLE_BELOW = 3


def facing(seat: Side, side: Side) -> int:
    """Return 1 for the side at the near seat, and -1 for the far one."""
    return 1 if side is seat else -1


def square_centre(seat: Side, square: Square) -> Point:
    """Return the centre of a square."""
    step = CELL * facing(seat, Side.EBBE)
    return (COLUMNS.index(square.column) - 2) * step, (3 - square.row) * step


def pile_centre(seat: Side, side: Side, number: int) -> Point:
    """Return the centre of a pile."""
    return (number - 3) * (PILE_WIDTH + 9) + 18, PANEL_Y * facing(seat, side)


@lru_cache(maxsize=len(Side))
def empty_board(seat: Side) -> str:
    """Draw the empty board, which shades from Ebbe's sand to Flut's sea."""
    parts = []
    for square in Square:
        x, y = at = square_centre(seat, square)
        steps_from_z1 = COLUMNS[::-1].index(square.column) + square.row - 1
        colour = shapes.blend(steps_from_z1 / 8)
        parts.append(box(at, CELL - 3, CELL - 3, rx=7, fill=colour))
        if square.row == ROWS[0]:
            parts.append(label(square.column, (x, HALF + 12), 14, FAINT))
        if square.column == COLUMNS[0]:
            parts.append(label(square.row, (-HALF - 13, y), 14, FAINT))
    for side in Side:
        outline = {
            "fill": "none",
            "stroke": LOOKS[side].edge,
            "stroke_dasharray": "3 4",
        }
        parts += [
            box(square_centre(seat, square), CELL - 8, CELL - 8, rx=5, **outline)
            for square in side.start_squares
        ]
    return "".join(parts)


def clash_lines(scene: Scene) -> Iterator[str]:
    """Draw a dotted line between the two cards of each marked clash."""
    for clash in scene.marked:
        (x1, y1), (x2, y2) = (square_centre(scene.seat, s) for s in clash.squares)
        path = f"M{x1:g} {y1:g}L{x2:g} {y2:g}"
        yield element(
            "path", d=path, stroke=shapes.CLASH, stroke_width=3, stroke_dasharray="1 6"
        )


def square_group(scene: Scene, square: Square) -> str:
    """Draw a square's cards, in a group that is clickable on the whole square."""
    stack = scene.board[square]
    content = _contents(scene.seat, square, stack, scene.is_marked(square))
    if not (stack or _is_crossed(scene, square)):
        content += _corner_label(scene, square)
    if len(stack) < 2:
        return shapes.group([content], square=square)
    tooltip = element("title", stack_in_words(scene.board, square, scene.language))
    return shapes.group([tooltip, content], square=square, stack=names(stack))


def _is_crossed(scene: Scene, square: Square) -> bool:
    """Tell whether the line of a clash runs over a square."""
    return any(
        one < square < other and (one.column == other.column or one.row == square.row)
        for one, other in (clash.squares for clash in scene.marked)
    )


def _corner_label(scene: Scene, square: Square) -> str:
    """Label a corner square as the start or the goal of the side at the near seat."""
    for side in Side:
        if square in side.start_squares:
            key = "picture.start" if side is scene.seat else "picture.goal"
            text = say(scene.language, key, side=scene.seat)
            return label(text, square_centre(scene.seat, square), 10, INK)
    return ""


# A move changes few squares, so the pictures of one game share most of them.
@lru_cache(maxsize=256)
def _contents(seat: Side, square: Square, stack: tuple[Card, ...], marked: bool) -> str:
    at = square_centre(seat, square)
    area = shapes.click_area(at, CELL - 3)
    return area + "".join(_stack(stack, at, marked) if stack else ())


def _stack(stack: tuple[Card, ...], at: Point, marked: bool) -> Iterator[str]:
    below = stack[-1 - _VISIBLE_BELOW : -1]
    x, y = at[0] - 1.5 * len(below), at[1] - 1.5 * len(below)
    for depth, card in zip(range(len(below), 0, -1), below, strict=True):
        yield shapes.card_outline(card.side, (x + 3.5 * depth, y + 3.5 * depth))
    yield shapes.card_face(stack[-1], (x, y), clashes=marked)
    if below:
        yield shapes.badge(len(stack), (x + 25, y - 22), INK)


def tally(scene: Scene, table: Observation, side: Side) -> str:
    """Write a side's name, score and lost cards."""
    y, start = PANEL_Y * facing(scene.seat, side), {"text_anchor": "start"}
    score = say(scene.language, "picture.score", count=table.score(side))
    lost = say(scene.language, "picture.lost", count=len(table.lost_cards(side)))
    return (
        label(side, (-HALF, y - 17), 17, LOOKS[side].edge, font_weight="bold", **start)
        + label(score, (-HALF, y + 3), 13, INK, font_weight="bold", **start)
        + label(lost, (-HALF, y + 19), 11, FAINT, **start)
    )


@lru_cache(maxsize=128)
def pile_group(seat: Side, side: Side, number: int, size: int) -> str:
    """Draw a face-down pile, with its size."""
    at, look = pile_centre(seat, side, number), LOOKS[side]
    back = box(
        at,
        PILE_WIDTH,
        PILE_HEIGHT,
        rx=look.corner * 0.6,
        fill=look.face if size else "none",
        stroke=look.edge,
        stroke_dasharray="none" if size else "2 3",
        pointer_events="all",
    )
    count = label(size, at, 15, look.text if size else FAINT)
    return shapes.group([back, count], pile=number, side=side.value)


def hand(scene: Scene, table: Observation) -> str:
    """Draw the card that the mover has drawn and not yet placed, if any."""
    if table.drawn_card is None:
        return ""
    y = PANEL_Y * facing(scene.seat, table.to_move)
    return shapes.card_face(table.drawn_card, (HALF - 24, y))
