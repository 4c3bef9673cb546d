"""The SVG elements that pictures are made of.

They use presentation attributes and no CSS or ids, so that any number of pictures
can share a page.
"""

import math
from collections.abc import Iterable
from typing import NamedTuple

from ebbeflut._core.components import Card, Side
from ebbeflut._render.markup import element, plain

Point = tuple[float, float]

PAPER = "#fbf6ea"
INK = "#3b3324"
FAINT = "#756a55"
CLASH = "#d6362b"
ARROW = "#17693a"
LOSS = "#b3261e"
HIGHLIGHT = "#8a2bc2"
SAND, SEA = (238, 212, 152), (140, 200, 216)
CARD_WIDTH, CARD_HEIGHT = 42, 52
ARROW_LENGTH, _HEAD_LENGTH = 34, 13
_SHAFT_WIDTH, _HEAD_WIDTH = 7, 20


class Look(NamedTuple):
    """The look of a side's cards. They differ in shape as well as in colour."""

    face: str
    edge: str
    text: str
    corner: int
    ornament: str
    """The SVG path of the line under the card's name, from its left end."""
    ornament_width: float
    ornament_dashes: str


LOOKS = {
    # Light cards with square corners and grains of sand.
    Side.EBBE: Look(
        face="#fffaf0",
        edge="#8a6420",
        text="#5c3f0a",
        corner=3,
        ornament="h25",
        ornament_width=2.4,
        ornament_dashes="0 6",
    ),
    # Dark, round cards with a wave of four arcs.
    Side.FLUT: Look(
        face="#14507a",
        edge="#0a2c45",
        text="#fff",
        corner=12,
        ornament="q3-5 6 0t6 0 6 0 6 0",
        ornament_width=1.6,
        ornament_dashes="none",
    ),
}


def group(parts: Iterable[str], **data: object) -> str:
    """Write a group; ``card=...`` becomes ``data-card="..."``."""
    attributes = {f"data_{name}": str(value) for name, value in data.items()}
    return element("g", "".join(parts), **attributes)


def label(text: object, at: Point, size: int, fill: str, **style: str) -> str:
    """Write text that is vertically centred on a point."""
    x, y = at
    content = plain(str(text))
    return element(
        "text", content, x=x, y=y + size * 0.35, font_size=size, fill=fill, **style
    )


def box(at: Point, width: float, height: float, **style: str | float) -> str:
    """Draw a rectangle that is centred on a point."""
    x, y = at
    corner = {"x": x - width / 2, "y": y - height / 2}
    return element("rect", "", **corner, width=width, height=height, **style)


def click_area(at: Point, size: float) -> str:
    """Draw an invisible square that receives clicks."""
    return box(at, size, size, rx=7, fill="none", pointer_events="all")


def frame(at: Point, width: float, height: float, colour: str, rx: int = 5) -> str:
    """Draw a thick outline with round corners."""
    return box(at, width, height, rx=rx, fill="none", stroke=colour, stroke_width=3)


def highlight(at: Point, size: float) -> str:
    """Tint and outline a square. The outline is inset, to leave room for a frame."""
    style = {"fill": HIGHLIGHT, "fill_opacity": "0.25", "stroke": HIGHLIGHT}
    return box(at, size - 9, size - 9, rx=5, stroke_width=3, **style)


def card_outline(side: Side, at: Point) -> str:
    """Draw a blank card."""
    look = LOOKS[side]
    return box(
        at, CARD_WIDTH, CARD_HEIGHT, rx=look.corner, fill=look.face, stroke=look.edge
    )


def card_face(card: Card, at: Point, *, clashes: bool = False) -> str:
    """Draw a face-up card, with a red rim if it clashes."""
    (x, y), look = at, LOOKS[card.side]
    ornament = element(
        "path",
        d=f"M{x - 12:g} {y + 16:g}{look.ornament}",
        fill="none",
        stroke=look.text,
        stroke_width=look.ornament_width,
        stroke_dasharray=look.ornament_dashes,
        opacity=0.7,
    )
    name = label(card, (x, y - 4), 22, look.text, font_weight="bold")
    parts = [card_outline(card.side, at), name, ornament]
    if clashes:
        parts.append(frame(at, CARD_WIDTH + 3, CARD_HEIGHT + 3, CLASH, look.corner + 1))
    return group(parts, card=card)


def badge(text: object, at: Point, fill: str) -> str:
    """Draw a short text on a coloured pill."""
    width = 11 + 7 * len(str(text))
    pill = box(at, width, 17, rx=8.5, fill=fill, stroke=PAPER)
    return pill + label(text, at, 11, PAPER, font_weight="bold")


def arrow(tail: Point, dx: int, dy: int, fill: str) -> str:
    """Draw an arrow, with a light rim that sets it off against any card."""
    (x, y), angle = tail, math.degrees(math.atan2(dy, dx))
    # The outline points to the right from the origin, and is then turned into place.
    neck = ARROW_LENGTH - _HEAD_LENGTH
    one_half = [
        (0, _SHAFT_WIDTH / 2),
        (neck, _SHAFT_WIDTH / 2),
        (neck, _HEAD_WIDTH / 2),
    ]
    other_half = [(along, -across) for along, across in reversed(one_half)]
    outline = coordinates([*one_half, (ARROW_LENGTH, 0), *other_half])
    return element(
        "path",
        d=f"M{outline}Z",
        transform=f"translate({x:g} {y:g}) rotate({angle:g})",
        fill=fill,
        stroke=PAPER,
        stroke_width=1.5,
    )


def dotted_line(start: Point, end: Point, colour: str) -> str:
    """Draw a line of round dots."""
    path = f"M{coordinates([start])}L{coordinates([end])}"
    return element(
        "path", d=path, stroke=colour, stroke_width=3, stroke_dasharray="1 6"
    )


def coordinates(points: Iterable[Point]) -> str:
    """Write points as a polygon or a path takes them."""
    return " ".join(f"{x:g},{y:g}" for x, y in points)


def blend(share_of_sea: float) -> str:
    """Return a colour between Ebbe's sand (0) and Flut's sea (1)."""
    pairs = zip(SAND, SEA, strict=True)
    return "#" + "".join(f"{round(a + (b - a) * share_of_sea):02x}" for a, b in pairs)
