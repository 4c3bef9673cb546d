"""A board or position as an SVG picture, with arrows and frames for moves."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import TypeAlias

from ebbeflut._core.board import Board
from ebbeflut._core.checks import require, require_int, require_items, wrong_type
from ebbeflut._core.effects import Effect
from ebbeflut._core.errors import InvalidValueError
from ebbeflut._core.moves import Draw, Move, Place, Push
from ebbeflut._core.plans import Plan
from ebbeflut._core.position import Position
from ebbeflut._core.sides import Side, neighbour
from ebbeflut._core.squares import Direction, Square
from ebbeflut._core.states import Observation
from ebbeflut._render import shapes
from ebbeflut._render.markup import element, plain, start_tag
from ebbeflut._render.scene import Scene, scene_of
from ebbeflut._render.sentences import status, tops_in_words
from ebbeflut._render.shapes import Point, box, label
from ebbeflut._render.table import (
    CELL,
    PANEL_Y,
    PILE_HEIGHT,
    PILE_WIDTH,
    STATUS_Y,
    WIDTH,
    clash_lines,
    empty_board,
    facing,
    hand,
    pile_centre,
    pile_group,
    square_centre,
    square_group,
    tally,
)

Arrows: TypeAlias = Plan | Iterable[Move | Effect | Plan]

# More numbers than these would hide the cards.
_NUMBERED_MOVES = 20
_NUMBERS_ON_A_MARK = 2


def render_svg(
    value: Board | Position,
    *,
    seat: Side = Side.EBBE,
    mark_clashes: bool = False,
    arrows: Plan | Iterable[Move | Effect | Plan] = (),
    title: str | None = None,
    width: int = 436,
    language: str = "en",
) -> str:
    """Return an SVG picture of a board, state or observation.

    The picture has its own background and uses no CSS or ids, so any number of them
    can be inlined in one page. A script can find its parts by their
    :ref:`data attributes <svg-parts>`.

    >>> state = ef.new_game(seed=7)
    >>> ef.render_svg(state, arrows=ef.legal_moves(state), title="Anna & Ben")
    '<svg xmlns=...<title>Anna &amp; Ben</title>...<g data-move="draw:5">...</svg>'

    Args:
        value: What to draw.
        seat: The side that sits at the bottom.
        mark_clashes: Whether to outline and join the cards that clash.
        arrows: The moves to show. A push gets an arrow, which is red if it loses the
            card; a placing or a draw gets a frame; other moves get nothing. A move is
            drawn for the side to move or, on a bare board, for the owner of the pushed
            card. For a move that has been made, pass its :class:`Effect`, which names
            the side. The moves of a :class:`Plan` are numbered.
        title: The title for screen readers; by default it says who is to do what.
        width: The width in pixels.
        language: The language of the picture's text, ``"en"`` or ``"de"``.

    Raises:
        InvalidValueError: If the language is unknown, the width is not from 1 to
            100,000, or a push on a bare board starts on an empty square.
    """
    scene = scene_of(value, seat, mark_clashes, language)
    if title is not None:
        require("title", title, str)
    width = require_int("width", width, 1, 100_000)
    return "".join(svg_pieces(scene, arrows, title, width))


def svg_pieces(
    scene: Scene, arrows: Arrows, title: str | None = None, width: float = WIDTH
) -> list[str]:
    """Return a picture's markup as a list of pieces.

    The pictures of all positions have the same pieces in the same order, so the viewer
    can store only those that a move changes.
    """
    table = scene.table
    caption = scene.forfeit or (status(table, scene.language) if table else "")
    if title is None:
        title = f"Ebbe & Flut. {caption}" if caption else "Ebbe & Flut"
    top = -(PANEL_Y + 38) if table else -WIDTH / 2
    height = STATUS_Y + 22 - top if table else WIDTH
    start = start_tag(
        "svg",
        xmlns="http://www.w3.org/2000/svg",
        viewBox=f"{-WIDTH / 2:g} {top:g} {WIDTH:g} {height:g}",
        width=width,
        height=round(width * height / WIDTH),
        role="img",
        font_family="Verdana, 'DejaVu Sans', sans-serif",
        text_anchor="middle",
        stroke_linecap="round",
        stroke_linejoin="round",
    )
    return [
        start,
        element("title", plain(title)),
        element("desc", tops_in_words(scene.board, scene.language)),
        box((0, top + height / 2), WIDTH, height, rx=14, fill=shapes.PAPER),
        empty_board(scene.seat),
        "".join(clash_lines(scene)),
        *(square_group(scene, square) for square in Square),
        *(_around_the_board(scene, table, caption) if table else ()),
        "".join(_marks(scene, arrows)),
        "</svg>",
    ]


def _around_the_board(scene: Scene, table: Observation, caption: str) -> Iterator[str]:
    for side in Side:
        yield tally(scene, table, side)
        for number, size in enumerate(table.pile_sizes(side), start=1):
            yield pile_group(scene.seat, side, number, size)
    yield hand(scene, table)
    yield label(caption, (0, STATUS_Y), 15, shapes.INK)


def _marks(scene: Scene, arrows: Arrows) -> Iterator[str]:
    """Draw an arrow or a frame for each move in ``arrows``."""
    items = [arrows] if isinstance(arrows, Plan) else arrows
    for item in require_items("arrows", items, "moves or a Plan"):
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
    """Draw each distinct move of a plan once, numbered by its places in the plan."""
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
            colour = shapes.ARROW if neighbour(square, direction, side) else shapes.LOSS
            tail, tip = (x + 22 * dx, y + 22 * dy), (x + 56 * dx, y + 56 * dy)
            shape = shapes.arrow(tail, tip, colour)
            x, y = x + 39 * dx, y + 39 * dy
            badge = _numbers(numbers, (x + 21 * dy, y - 19 * dx))
            area = shapes.click_area((x, y), 34)
            return shapes.group([shape, area, badge], move=move)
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
    return box(
        at, width, height, rx=5, fill="none", stroke=shapes.ARROW, stroke_width=3
    )


def _numbers(numbers: Sequence[int], at: Point) -> str:
    if not numbers:
        return ""
    text = ",".join(map(str, numbers[:_NUMBERS_ON_A_MARK]))
    if len(numbers) > _NUMBERS_ON_A_MARK:
        text += "+"
    return shapes.badge(text, at, shapes.ARROW)
