"""A board or position as an SVG picture, with arrows and frames for moves.

The origin is the centre of the board, and y grows towards the near seat.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import TypeAlias

from ebbeflut._core.board import Board
from ebbeflut._core.checks import require, require_int, require_items, wrong_type
from ebbeflut._core.components import (
    COLUMNS,
    ROWS,
    Card,
    Direction,
    Side,
    Square,
    names,
)
from ebbeflut._core.effects import Effect
from ebbeflut._core.errors import InvalidValueError
from ebbeflut._core.moves import Draw, Move, Place, Push
from ebbeflut._core.plans import Plan
from ebbeflut._core.position import Position
from ebbeflut._core.states import Observation
from ebbeflut._records.record import Record
from ebbeflut._render import shapes
from ebbeflut._render.markup import element, plain, start_tag
from ebbeflut._render.phrases import Language, say
from ebbeflut._render.scene import Scene, scene_of
from ebbeflut._render.sentences import board_in_words, stack_in_words
from ebbeflut._render.shapes import FAINT, INK, LOOKS, Point, box, label

_Arrow: TypeAlias = Move | Effect | Plan

CELL = 76
HALF = 2.5 * CELL
WIDTH = 2 * (HALF + 28)
PANEL_Y = HALF + 52
STATUS_Y = PANEL_Y + 46
PILE_WIDTH, PILE_HEIGHT = 34, 44
_VISIBLE_BELOW = 3  # How many covered cards show their edges under a top card.
_ARROW_GAP = 22  # From the centre of a square to the tail of its arrow.
# The distance from the middle of an arrow to its numbers. They lie beside a vertical
# arrow, and above or below a horizontal one.
_NUMBERS_OFFSET_X, _NUMBERS_OFFSET_Y = 21, 19

# A plan's moves are numbered up to these limits. More numbers would hide the cards.
_NUMBERED_MOVES = 20
_NUMBERS_ON_A_MARK = 2


def render_svg(
    value: Board | Position | Record,
    *,
    seat: Side = Side.EBBE,
    mark_clashes: bool = False,
    arrows: Plan | Iterable[Move | Effect | Plan] = (),
    highlight: Iterable[Square] = (),
    title: str | None = None,
    width: int = 436,
    language: Language = "en",
) -> str:
    """Return an SVG picture of a board or position.

    The picture has its own background and uses no CSS or ids, so any number of them
    can be inlined in one page. A script can find its parts by their
    :ref:`data attributes <svg-parts>`.

    >>> state = ef.new_game(seed=7)
    >>> ef.render_svg(state, arrows=ef.legal_moves(state), title="Anna & Ben")
    '<svg xmlns=...<title>Anna &amp; Ben</title>...<g data-move="draw:5">...</svg>'

    Args:
        value: A board, state or observation; or a record, which gives its last
            position and, unlike that state, tells of a forfeit.
        seat: The side that sits at the bottom.
        mark_clashes: Whether to outline and join the cards that clash.
        arrows: The moves to show. A push gets an arrow, which is red if it loses the
            card; a placing or a draw gets a frame; other moves get nothing. A move is
            drawn for the side to move or, on a bare board, for the owner of the pushed
            card. For a move that has been made, pass its :class:`Effect`, which names
            the side. The moves of a :class:`Plan` are numbered.
        highlight: The squares to mark in violet, whether or not they hold cards.
        title: The title for screen readers; by default it says who is to do what.
        width: The width in pixels.
        language: The language of the picture's text, ``"en"`` or ``"de"``.

    Raises:
        InvalidValueError: If the language is unknown, the width is not from 1 to
            100,000, or a push on a bare board starts on an empty square.

    .. versionadded:: 2.0.0
        Records, and ``highlight``.
    """
    scene = scene_of(value, seat, mark_clashes, language, highlight)
    width = require_int("width", width, 1, 100_000)
    if title is not None:
        require("title", title, str)
    return "".join(svg_pieces(scene, _require_arrows(arrows), title, width))


def _require_arrows(arrows: object) -> list[_Arrow]:
    if isinstance(arrows, Plan):
        return [arrows]
    checked = []
    for item in require_items("arrows", arrows, "moves or a Plan"):
        if not isinstance(item, Move | Effect | Plan):
            expected = "a Move, an Effect or a Plan"
            raise wrong_type("each arrow", expected, item, "Move.parse")
        checked.append(item)
    return checked


def svg_pieces(
    scene: Scene,
    arrows: Iterable[_Arrow],
    title: str | None = None,
    width: float = WIDTH,
) -> list[str]:
    """Return a picture's markup as a list of pieces.

    The pictures of all positions have the same pieces in the same order, so the viewer
    can store only those that a move changes.
    """
    table = scene.table
    if title is None:
        title = f"Ebbe & Flut. {scene.caption}" if scene.caption else "Ebbe & Flut"
    top, bottom = (-(PANEL_Y + 38), STATUS_Y + 22) if table else (-WIDTH / 2, WIDTH / 2)
    return [
        _root_tag(top, bottom, width),
        element("title", plain(title)),
        element("desc", board_in_words(scene.board, scene.highlight, scene.language)),
        box((0, (top + bottom) / 2), WIDTH, bottom - top, rx=14, fill=shapes.PAPER),
        _empty_board(scene.seat),
        "".join(_clash_lines(scene)),
        *(_square_group(scene, square) for square in Square),
        *(_around_the_board(scene, table) if table else ()),
        "".join(_marks(scene, arrows)),
        "</svg>",
    ]


def _root_tag(top: float, bottom: float, pixels_wide: float) -> str:
    height = bottom - top
    return start_tag(
        "svg",
        xmlns="http://www.w3.org/2000/svg",
        viewBox=f"{-WIDTH / 2:g} {top:g} {WIDTH:g} {height:g}",
        width=pixels_wide,
        height=round(pixels_wide * height / WIDTH),
        role="img",
        font_family="Verdana, 'DejaVu Sans', sans-serif",
        text_anchor="middle",
        stroke_linecap="round",
        stroke_linejoin="round",
    )


def _around_the_board(scene: Scene, table: Observation) -> Iterator[str]:
    for side in Side:
        yield _tally(scene, table, side)
        for number, size in enumerate(table.pile_sizes(side), start=1):
            yield _pile_group(scene.seat, side, number, size)
    in_hand = HALF - 24, PANEL_Y * _facing(scene.seat, table.to_move)
    yield shapes.card_face(table.drawn_card, in_hand) if table.drawn_card else ""
    yield label(scene.caption, (0, STATUS_Y), 15, INK)


def _facing(seat: Side, side: Side) -> int:
    """Return 1 for the side at the near seat, and -1 for the far one."""
    return 1 if side is seat else -1


def _square_centre(seat: Side, square: Square) -> Point:
    step = CELL * _facing(seat, Side.EBBE)
    return (COLUMNS.index(square.column) - 2) * step, (3 - square.row) * step


def _pile_centre(seat: Side, side: Side, number: int) -> Point:
    return (number - 3) * (PILE_WIDTH + 9) + 18, PANEL_Y * _facing(seat, side)


@lru_cache(maxsize=len(Side))
def _empty_board(seat: Side) -> str:
    """Draw the empty board, which shades from Ebbe's sand to Flut's sea."""
    return "".join([*_tiles(seat), *_row_and_column_names(seat), *_start_frames(seat)])


def _tiles(seat: Side) -> Iterator[str]:
    for square in Square:
        steps_from_z1 = COLUMNS[::-1].index(square.column) + square.row - 1
        colour = shapes.blend(steps_from_z1 / 8)
        yield box(_square_centre(seat, square), CELL - 3, CELL - 3, rx=7, fill=colour)


def _row_and_column_names(seat: Side) -> Iterator[str]:
    # Walk the diagonal from v1 to z5. Each square gives a column's x and a row's y.
    for column, row in zip(COLUMNS, ROWS, strict=True):
        x, y = _square_centre(seat, Square(f"{column}{row}"))
        yield label(column, (x, HALF + 12), 14, FAINT)
        yield label(row, (-HALF - 13, y), 14, FAINT)


def _start_frames(seat: Side) -> Iterator[str]:
    for side in Side:
        dashed = {"fill": "none", "stroke": LOOKS[side].edge, "stroke_dasharray": "3 4"}
        for square in side.start_squares:
            yield box(_square_centre(seat, square), CELL - 8, CELL - 8, rx=5, **dashed)


def _clash_lines(scene: Scene) -> Iterator[str]:
    """Draw a dotted line between the two cards of each marked clash."""
    for clash in scene.marked:
        one, other = (_square_centre(scene.seat, square) for square in clash.squares)
        yield shapes.dotted_line(one, other, shapes.CLASH)


def _square_group(scene: Scene, square: Square) -> str:
    """Draw a square's cards, in a group that is clickable on the whole square."""
    stack = scene.board[square]
    content = _contents(scene.seat, square, stack, scene.is_marked(square))
    if square in scene.highlight:
        content = shapes.highlight(_square_centre(scene.seat, square), CELL) + content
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
            return label(text, _square_centre(scene.seat, square), 10, INK)
    return ""


# The cache pays off within one game, since each move changes only a few squares.
@lru_cache(maxsize=256)
def _contents(seat: Side, square: Square, stack: tuple[Card, ...], marked: bool) -> str:
    """Draw a stack: the edges of the covered cards, the top card, and its height."""
    at, below = _square_centre(seat, square), stack[-1 - _VISIBLE_BELOW : -1]
    x, y = at[0] - 1.5 * len(below), at[1] - 1.5 * len(below)
    parts = [shapes.click_area(at, CELL - 3)]
    for depth, card in zip(range(len(below), 0, -1), below, strict=True):
        parts.append(shapes.card_outline(card.side, (x + 3.5 * depth, y + 3.5 * depth)))
    if stack:
        parts.append(shapes.card_face(stack[-1], (x, y), clashes=marked))
    if below:
        parts.append(shapes.badge(len(stack), (x + 25, y - 22), INK))
    return "".join(parts)


def _tally(scene: Scene, table: Observation, side: Side) -> str:
    """Write a side's name, score and lost cards."""
    y, start = PANEL_Y * _facing(scene.seat, side), {"text_anchor": "start"}
    score = say(scene.language, "picture.score", count=table.score(side))
    lost = say(scene.language, "picture.lost", count=len(table.lost_cards(side)))
    return (
        label(side, (-HALF, y - 17), 17, LOOKS[side].edge, font_weight="bold", **start)
        + label(score, (-HALF, y + 3), 13, INK, font_weight="bold", **start)
        + label(lost, (-HALF, y + 19), 11, FAINT, **start)
    )


@lru_cache(maxsize=128)
def _pile_group(seat: Side, side: Side, number: int, size: int) -> str:
    """Draw a face-down pile, with its size."""
    at, look = _pile_centre(seat, side, number), LOOKS[side]
    style = {"fill": look.face} if size else {"fill": "none", "stroke_dasharray": "2 3"}
    style |= {"stroke": look.edge, "pointer_events": "all"}
    back = box(at, PILE_WIDTH, PILE_HEIGHT, rx=look.corner * 0.6, **style)
    count = label(size, at, 15, look.text if size else FAINT)
    return shapes.group([back, count], pile=number, side=side.value)


def _marks(scene: Scene, arrows: Iterable[_Arrow]) -> Iterator[str]:
    """Draw an arrow or a frame for each move."""
    for item in arrows:
        match item:
            case Plan():
                yield from _plan(scene, item)
            case Effect():
                yield _mark(scene, item.move, item.side)
            case Move():
                yield _mark(scene, item, _mover(scene, item))


def _mover(scene: Scene, move: Move) -> Side:
    if scene.table is not None:
        return scene.table.to_move
    if not isinstance(move, Push):
        # Any side will do: on a bare board, only a push's mark depends on the side.
        return scene.seat
    if card := scene.board.top(move.square):
        return card.side
    raise InvalidValueError(f"no card shows whose move '{move}' is; pass its Effect")


def _plan(scene: Scene, plan: Plan) -> Iterator[str]:
    """Draw each distinct move of a plan once, numbered by its places in the plan."""
    numbered = plan.moves[:_NUMBERED_MOVES] if len(plan.moves) > 1 else ()
    for move in dict.fromkeys(plan.moves):
        places = [n for n, each in enumerate(numbered, start=1) if each == move]
        yield _mark(scene, move, plan.observation.to_move, places)


def _mark(scene: Scene, move: Move, side: Side, numbers: Sequence[int] = ()) -> str:
    match move:
        case Push():
            return shapes.group(_push_arrow(scene.seat, move, side, numbers), move=move)
        case Place(square):
            x, y = _square_centre(scene.seat, square)
            shape = shapes.frame((x, y), CELL - 5, CELL - 5, shapes.ARROW)
            return shapes.group([shape, _numbers(numbers, (x + 28, y + 28))], move=move)
        case Draw(pile) if scene.table:
            at = _pile_centre(scene.seat, side, pile)
            shape = shapes.frame(at, PILE_WIDTH + 1, PILE_HEIGHT + 1, shapes.ARROW)
            return shapes.group([shape], move=move)
        case _:
            return ""


def _push_arrow(
    seat: Side, push: Push, side: Side, numbers: Sequence[int]
) -> list[str]:
    """Return the arrow of a push, the area that takes its clicks, and its numbers."""
    x, y = _square_centre(seat, push.square)
    # For the side at the bottom of the picture, a push left decreases x, and a push up
    # decreases y. For the other side, they increase.
    sign = -_facing(seat, side)
    dx, dy = (sign, 0) if push.direction is Direction.LEFT else (0, sign)
    to_middle = _ARROW_GAP + shapes.ARROW_LENGTH / 2
    tail = x + _ARROW_GAP * dx, y + _ARROW_GAP * dy
    middle = x + to_middle * dx, y + to_middle * dy
    beside = middle[0] + _NUMBERS_OFFSET_X * dy, middle[1] - _NUMBERS_OFFSET_Y * dx
    stays_on_board = push.square.neighbour(push.direction, side) is not None
    return [
        shapes.arrow(tail, dx, dy, shapes.ARROW if stays_on_board else shapes.LOSS),
        shapes.click_area(middle, shapes.ARROW_LENGTH),
        _numbers(numbers, beside),
    ]


def _numbers(numbers: Sequence[int], at: Point) -> str:
    if not numbers:
        return ""
    text = ",".join(map(str, numbers[:_NUMBERS_ON_A_MARK]))
    if len(numbers) > _NUMBERS_ON_A_MARK:
        text += "+"
    return shapes.badge(text, at, shapes.ARROW)
