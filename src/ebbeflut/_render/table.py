"""The things on the table, in SVG: the ground, the stacks and the piles."""

from collections.abc import Iterator
from functools import lru_cache

from ebbeflut._core.cards import Card, names
from ebbeflut._core.sides import Side
from ebbeflut._core.squares import COLUMNS, ROWS, Square
from ebbeflut._core.states import Observation
from ebbeflut._render import shapes
from ebbeflut._render.geometry import (
    CELL,
    HALF,
    PANEL_Y,
    PILE_HEIGHT,
    PILE_WIDTH,
    facing,
    pile_centre,
    square_centre,
)
from ebbeflut._render.markup import element
from ebbeflut._render.phrases import say
from ebbeflut._render.scene import Scene
from ebbeflut._render.sentences import stack_in_words
from ebbeflut._render.shapes import FAINT, INK, LOOKS, Point, box, label

_VISIBLE_BELOW = 3


@lru_cache(maxsize=len(Side))
def ground(seat: Side) -> str:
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
    """Join the cards that are marked as clashing."""
    for clash in scene.marked:
        (x1, y1), (x2, y2) = (square_centre(scene.seat, s) for s in clash.squares)
        path = f"M{x1:g} {y1:g}L{x2:g} {y2:g}"
        yield element(
            "path", d=path, stroke=shapes.CLASH, stroke_width=3, stroke_dasharray="1 6"
        )


def square_group(scene: Scene, square: Square) -> str:
    """Draw what lies on a square, in a group that takes clicks anywhere on it."""
    stack = scene.board[square]
    content = _contents(scene.seat, square, stack, scene.is_marked(square))
    if not (stack or _is_crossed(scene, square)):
        content += _purpose(scene, square)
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


def _purpose(scene: Scene, square: Square) -> str:
    """Say what a corner square is to the side at the near seat."""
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
    """Draw the card that waits to be placed, if there is one."""
    if table.drawn_card is None:
        return ""
    y = PANEL_Y * facing(scene.seat, table.to_move)
    return shapes.card_face(table.drawn_card, (HALF - 24, y))
