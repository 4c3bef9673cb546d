"""The arrows and frames that stand for moves."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import TypeAlias

from ebbeflut._core.checks import require_items, wrong_type
from ebbeflut._core.effects import Effect
from ebbeflut._core.errors import InvalidValueError
from ebbeflut._core.moves import Draw, Move, Place, Push
from ebbeflut._core.plans import Plan
from ebbeflut._core.sides import Side
from ebbeflut._core.squares import Direction
from ebbeflut._render import shapes
from ebbeflut._render.geometry import (
    CELL,
    PILE_HEIGHT,
    PILE_WIDTH,
    facing,
    pile_centre,
    square_centre,
)
from ebbeflut._render.scene import Scene
from ebbeflut._render.shapes import Point

Arrows: TypeAlias = Plan | Iterable[Move | Effect | Plan]

# More numbers than these would hide the cards.
_NUMBERED_MOVES = 20
_NUMBERS_ON_A_MARK = 2


def marks(scene: Scene, arrows: Arrows) -> Iterator[str]:
    """Draw what has been passed as ``arrows``."""
    if isinstance(arrows, Plan):
        arrows = [arrows]
    for item in require_items("arrows", arrows, "moves or a Plan"):
        match item:
            case Plan():
                yield from _plan(scene, item)
            case Effect():
                yield _mark(scene, item.move, item.side)
            case Move():
                yield _mark(scene, item, _mover(scene, item))
            case _:
                expected = "a Move, an Effect or a Plan"
                raise wrong_type("each arrow", expected, item, "Move.parse")


def _mover(scene: Scene, move: Move) -> Side:
    if scene.table is not None:
        return scene.table.to_move
    if not isinstance(move, Push):
        return scene.seat  # On a bare board, only a push looks different for the sides.
    if card := scene.board.top(move.square):
        return card.side
    raise InvalidValueError(f"no card shows whose move '{move}' is; pass its Effect")


def _plan(scene: Scene, plan: Plan) -> Iterator[str]:
    """Draw each of a plan's moves once, with its places in the order."""
    places = defaultdict(list)
    for place, move in enumerate(plan.moves, start=1):
        places[move].append(place)
    for move, numbers in places.items():
        shown = [n for n in numbers if n <= _NUMBERED_MOVES and len(plan.moves) > 1]
        yield _mark(scene, move, plan.observation.to_move, shown)


def _mark(scene: Scene, move: Move, side: Side, numbers: Sequence[int] = ()) -> str:
    match move:
        case Push(square, direction):
            (x, y), back = square_centre(scene.seat, square), -facing(scene.seat, side)
            dx, dy = (back, 0) if direction is Direction.LEFT else (0, back)
            shape = shapes.arrow((x + 22 * dx, y + 22 * dy), (x + 56 * dx, y + 56 * dy))
            x, y = x + 39 * dx, y + 39 * dy
            badge = _numbers(numbers, (x + 21 * dy, y - 19 * dx))
            return shapes.group(
                [shape, shapes.click_area((x, y), 34), badge], move=move
            )
        case Place(square):
            x, y = square_centre(scene.seat, square)
            shape = _frame((x, y), CELL - 5, CELL - 5)
            return shapes.group([shape, _numbers(numbers, (x + 28, y + 28))], move=move)
        case Draw(pile) if scene.table:
            at = pile_centre(scene.seat, side, pile)
            return shapes.group(
                [_frame(at, PILE_WIDTH + 1, PILE_HEIGHT + 1)], move=move
            )
        case _:
            return ""


def _frame(at: Point, width: float, height: float) -> str:
    return shapes.box(
        at, width, height, rx=5, fill="none", stroke=shapes.ARROW, stroke_width=3
    )


def _numbers(numbers: Sequence[int], at: Point) -> str:
    if not numbers:
        return ""
    text = ",".join(map(str, numbers[:_NUMBERS_ON_A_MARK]))
    if len(numbers) > _NUMBERS_ON_A_MARK:
        text += "+"
    return shapes.badge(text, at, shapes.ARROW)
