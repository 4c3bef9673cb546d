"""A board or position as an SVG picture."""

from collections.abc import Iterable, Iterator

from ebbeflut._pictures import shapes
from ebbeflut._pictures.scene import Scene, scene_of, status
from ebbeflut._pictures.shapes import FAINT, INK, LOOKS, Point, box, element, label
from ebbeflut._rules.effects import Effect
from ebbeflut._values.board import Board
from ebbeflut._values.checks import require, require_int, require_items, wrong_type
from ebbeflut._values.errors import InvalidValueError
from ebbeflut._values.moves import Draw, Move, Place, Push
from ebbeflut._values.observation import Observation
from ebbeflut._values.position import Position
from ebbeflut._values.sides import Side
from ebbeflut._values.squares import COLUMNS, Direction, Square

# The origin is the middle of the board, and y grows towards the near seat.
_CELL = 76
_HALF = 2.5 * _CELL
_MARGIN = 28
_WIDTH = 2 * (_HALF + _MARGIN)
_PANEL_Y = _HALF + _MARGIN + 24
_STATUS_Y = _PANEL_Y + 46
_VISIBLE_BELOW = 3


def render_svg(
    value: Board | Position,
    *,
    seat: Side = Side.EBBE,
    mark_clashes: bool = False,
    arrows: Iterable[Move | Effect] = (),
    title: str | None = None,
    width: int = 436,
) -> str:
    """Draw a board, state or observation as SVG; this is what Jupyter shows.

    The picture has a background of its own, and no CSS or ids, so it can stand inline
    on any page, beside others.

    >>> state = ef.new_game(seed=7)
    >>> ef.render_svg(state, arrows=ef.legal_moves(state), title="Anna & Ben")
    '<svg xmlns=...<title>Anna &amp; Ben</title>...</svg>'

    Args:
        value: What to draw.
        seat: The side that sits at the bottom.
        mark_clashes: Whether to outline and join the cards that clash.
        arrows: Moves to show: an arrow for a push, a frame for a placing or a draw,
            nothing for the others. A move counts as the mover's, or on a bare board
            as that of the top card's side. For a move that has been made, pass its
            :class:`Effect`, which knows the side.
        title: The title for screen readers; by default it says who is to do what.
        width: The width in pixels.
    """
    scene = scene_of(value, seat, mark_clashes)
    table = scene.table
    if title is None:
        title = "Ebbe & Flut" + (f". {status(table)}" if table else "")
    top = -(_PANEL_Y + 34) if table else -_WIDTH / 2
    height = _STATUS_Y + 22 - top if table else _WIDTH
    parts = [
        element("title", shapes.plain(require("title", title, str))),
        element("desc", _description(scene)),
        box((0, top + height / 2), _WIDTH, height, rx=14, fill=shapes.PAPER),
        *_ground(scene),
        *_clash_lines(scene),
        *(part for square in Square for part in _stack(scene, square)),
        *(_panels(scene, table) if table else ()),
        *(_mark(scene, item) for item in require_items("arrows", arrows, "moves")),
    ]
    return element(
        "svg",
        "".join(parts),
        xmlns="http://www.w3.org/2000/svg",
        viewBox=f"{-_WIDTH / 2:g} {top:g} {_WIDTH:g} {height:g}",
        width=require_int("width", width, 1, 100_000),
        height=round(width * height / _WIDTH),
        role="img",
        font_family="Verdana, 'DejaVu Sans', sans-serif",
        text_anchor="middle",
        stroke_linecap="round",
        stroke_linejoin="round",
    )


def _description(scene: Scene) -> str:
    tops = [(square, stack[-1]) for square, stack in scene.board.items() if stack]
    cards = ", ".join(f"{card.side} {card} on {square}" for square, card in tops)
    return f"Top cards: {cards or 'none'}."


def _facing(scene: Scene, side: Side) -> int:
    """Return 1 for the side at the near seat, and -1 for the far one."""
    return 1 if side is scene.seat else -1


def _centre(scene: Scene, square: Square) -> Point:
    step = _CELL * _facing(scene, Side.EBBE)
    return (COLUMNS.index(square.column) - 2) * step, (3 - square.row) * step


def _pile_centre(scene: Scene, side: Side, number: int) -> Point:
    return (number - 3) * 36 + 22, _PANEL_Y * _facing(scene, side)


def _ground(scene: Scene) -> Iterator[str]:
    for square in Square:
        steps_from_z1 = COLUMNS[::-1].index(square.column) + square.row - 1
        colour = shapes.blend(steps_from_z1 / 8)
        yield box(_centre(scene, square), _CELL - 3, _CELL - 3, rx=7, fill=colour)
    for side in Side:
        for square in side.start_squares:
            at, edge = _centre(scene, square), LOOKS[side].edge
            size = _CELL - 8
            yield box(
                at, size, size, rx=5, fill="none", stroke=edge, stroke_dasharray="3 4"
            )
            if not (scene.board[square] or scene.marked):  # Lines would cross it out.
                yield label(side, at, 12, edge)
    for square in scene.rows[-1]:
        yield label(square.column, (_centre(scene, square)[0], _HALF + 12), 14, FAINT)
    for square, *_ in scene.rows:
        yield label(square.row, (-_HALF - 13, _centre(scene, square)[1]), 14, FAINT)


def _clash_lines(scene: Scene) -> Iterator[str]:
    for clash in scene.marked:
        (x1, y1), (x2, y2) = (_centre(scene, square) for square in clash.squares)
        path = f"M{x1:g} {y1:g}L{x2:g} {y2:g}"
        yield element(
            "path", d=path, stroke=shapes.CLASH, stroke_width=3, stroke_dasharray="1 6"
        )


def _stack(scene: Scene, square: Square) -> Iterator[str]:
    if not (stack := scene.board[square]):
        return
    x, y = _centre(scene, square)
    below = stack[-1 - _VISIBLE_BELOW : -1]
    x, y = x - 1.5 * len(below), y - 1.5 * len(below)
    for depth, card in zip(range(len(below), 0, -1), below, strict=True):
        yield shapes.card_outline(card.side, (x + 3.5 * depth, y + 3.5 * depth))
    yield shapes.card_face(stack[-1], (x, y))
    if any(square in clash.squares for clash in scene.marked):
        size = shapes.CARD_WIDTH + 3, shapes.CARD_HEIGHT + 3
        corner = LOOKS[stack[-1].side].corner + 1
        yield box(
            (x, y), *size, rx=corner, fill="none", stroke=shapes.CLASH, stroke_width=3
        )
    if below:
        badge = x + 25, y - 22
        yield box(badge, 19, 17, rx=8.5, fill=INK, stroke=shapes.PAPER)
        yield label(len(stack), badge, 11, shapes.PAPER, font_weight="bold")


def _panels(scene: Scene, table: Observation) -> Iterator[str]:
    for side in Side:
        look, y = LOOKS[side], _PANEL_Y * _facing(scene, side)
        yield label(
            side,
            (-_HALF, y - 9),
            18,
            look.edge,
            text_anchor="start",
            font_weight="bold",
        )
        tally = f"score {table.score(side)}, lost {len(table.lost_cards(side))}"
        yield label(tally, (-_HALF, y + 12), 11, INK, text_anchor="start")
        for number, size in enumerate(table.pile_sizes(side), start=1):
            at = _pile_centre(scene, side, number)
            fill, text = (look.face, look.text) if size else ("none", FAINT)
            dashes = "none" if size else "2 3"
            yield box(
                at,
                29,
                38,
                rx=look.corner * 0.7,
                fill=fill,
                stroke=look.edge,
                stroke_dasharray=dashes,
            )
            yield label(size, at, 14, text)
        if side is table.to_move and table.drawn_card is not None:
            yield shapes.card_face(table.drawn_card, (_HALF - 24, y))
    yield label(status(table), (0, _STATUS_Y), 15, INK)


def _mark(scene: Scene, item: object) -> str:
    if not isinstance(item, Move | Effect):
        raise wrong_type("each arrow", "a Move or an Effect", item, "Move.parse")
    move = item.move if isinstance(item, Effect) else item
    frame: dict[str, str | float] = {
        "rx": 7,
        "fill": "none",
        "stroke": shapes.ARROW,
        "stroke_width": 3,
    }
    match move:
        case Push():
            side = _side_of(scene, item)
            (x, y), back = _centre(scene, move.square), -_facing(scene, side)
            dx, dy = (back, 0) if move.direction is Direction.LEFT else (0, back)
            return shapes.arrow((x + 22 * dx, y + 22 * dy), (x + 56 * dx, y + 56 * dy))
        case Place():
            return box(_centre(scene, move.square), _CELL - 5, _CELL - 5, **frame)
        case Draw() if scene.table:
            at = _pile_centre(scene, _side_of(scene, item), move.pile)
            return box(at, 34, 43, **frame)
        case _:
            return ""


def _side_of(scene: Scene, item: Move | Effect) -> Side:
    if isinstance(item, Effect):
        return item.side
    if scene.table is not None:
        return scene.table.to_move
    if isinstance(item, Push) and (card := scene.board.top(item.square)):
        return card.side
    raise InvalidValueError(f"no card shows whose move '{item}' is; pass its Effect")
