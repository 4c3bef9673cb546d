"""A board or position as an SVG picture."""

from collections.abc import Iterable, Iterator

from ebbeflut._core.board import Board
from ebbeflut._core.checks import require, require_int
from ebbeflut._core.effects import Effect
from ebbeflut._core.moves import Move
from ebbeflut._core.plans import Plan
from ebbeflut._core.position import Position
from ebbeflut._core.sides import Side
from ebbeflut._core.squares import Square
from ebbeflut._core.states import Observation
from ebbeflut._render import shapes
from ebbeflut._render.geometry import PANEL_Y, STATUS_Y, WIDTH
from ebbeflut._render.marks import Arrows, marks
from ebbeflut._render.markup import element, plain, start_tag
from ebbeflut._render.scene import Scene, scene_of
from ebbeflut._render.sentences import status, tops_in_words
from ebbeflut._render.shapes import box, label
from ebbeflut._render.table import (
    clash_lines,
    ground,
    hand,
    pile_group,
    square_group,
    tally,
)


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
    """Draw a board, state or observation as SVG; this is what Jupyter shows.

    The picture has a background of its own, and no CSS or ids, so it can stand inline
    on any page, beside others. Its parts carry :ref:`data attributes <svg-parts>`, by
    which a script can find them.

    >>> state = ef.new_game(seed=7)
    >>> ef.render_svg(state, arrows=ef.legal_moves(state), title="Anna & Ben")
    '<svg xmlns=...<title>Anna &amp; Ben</title>...<g data-move="draw:5">...</svg>'

    Args:
        value: What to draw.
        seat: The side that sits at the bottom.
        mark_clashes: Whether to outline and join the cards that clash.
        arrows: Moves to show: an arrow for a push, a frame for a placing or a draw,
            nothing for the others. A move counts as the mover's, or on a bare board
            as that of the top card's side. For a move that has been made, pass its
            :class:`Effect`, which knows the side. A :class:`Plan` gets
            numbers that give the order of its moves.
        title: The title for screen readers; by default it says who is to do what.
        width: The width in pixels.
        language: That of the words in the picture, ``"en"`` or ``"de"``.
    """
    scene = scene_of(value, seat, mark_clashes, language)
    if title is not None:
        require("title", title, str)
    width = require_int("width", width, 1, 100_000)
    return "".join(svg_pieces(scene, arrows, title, width))


def svg_pieces(
    scene: Scene, arrows: Arrows, title: str | None = None, width: float = WIDTH
) -> list[str]:
    """Return a picture's text in pieces.

    The pictures of all positions have the same pieces in the same order, so the viewer
    can store only those that a move changes.
    """
    table = scene.table
    if title is None:
        title = "Ebbe & Flut" + (f". {status(table, scene.language)}" if table else "")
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
        ground(scene.seat),
        "".join(clash_lines(scene)),
        *(square_group(scene, square) for square in Square),
        *(_around_the_board(scene, table) if table else ()),
        "".join(marks(scene, arrows)),
        "</svg>",
    ]


def _around_the_board(scene: Scene, table: Observation) -> Iterator[str]:
    for side in Side:
        yield tally(scene, table, side)
        for number, size in enumerate(table.pile_sizes(side), start=1):
            yield pile_group(scene.seat, side, number, size)
    yield hand(scene, table)
    yield label(status(table, scene.language), (0, STATUS_Y), 15, shapes.INK)
