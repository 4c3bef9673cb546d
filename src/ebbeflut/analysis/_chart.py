"""A chart of the lead over a game, in SVG."""

import math
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from ebbeflut._core.components import Side
from ebbeflut._render.markup import element
from ebbeflut._render.phrases import Language, say
from ebbeflut._render.shapes import CLASH, Point, box, coordinates, label
from ebbeflut.analysis._figures import signed
from ebbeflut.analysis._turns import TurnReview

_WIDTH, _HEIGHT = 420, 150
_LEFT, _RIGHT, _TOP, _BOTTOM = 30, 412, 8, 130
_INK = "currentColor"  # Use the page's text colour, which suits light and dark.
_FILLS = {Side.EBBE: "#d9a636", Side.FLUT: "#2f86bd"}


class _Scale(NamedTuple):
    turns: int
    top: int
    """The greatest lead that fits, for either side."""

    def at(self, turns: float, lead: float) -> Point:
        """Return the point for a lead after so many turns."""
        x = _LEFT + (_RIGHT - _LEFT) * turns / self.turns
        y = (_TOP + _BOTTOM) / 2 - (_BOTTOM - _TOP) / 2 * lead / self.top
        return round(x, 1), round(y, 1)


def chart(
    turns: Sequence[TurnReview],
    seat: Side,
    marked: Mapping[int, TurnReview],
    language: Language,
) -> str:
    """Draw the lead of ``seat`` after each turn. A game without turns has no chart.

    ``marked`` maps moments to turns. Each such turn gets a dot that links to its
    moment.
    """
    if not turns:
        return ""
    points = [(turns[0].side, turns[0].lead_before)]
    points += ((turn.side, turn.lead_after) for turn in turns)
    leads = [lead if side is seat else -lead for side, lead in points]
    scale = _Scale(len(turns), max(2, math.ceil(max(map(abs, leads)))))
    line = coordinates(scale.at(*point) for point in enumerate(leads))
    dots = {
        moment: scale.at(t.number - 0.5, (leads[t.number - 1] + leads[t.number]) / 2)
        for moment, t in marked.items()
    }
    parts = (
        *_areas(leads, seat, scale),
        *_axes(seat, scale, language),
        element("polyline", points=line, fill="none", stroke=_INK, stroke_width=1.5),
        *(_column(turn, scale, language) for turn in turns),
        # Invisible circles enlarge the tap targets. They come first, so that none
        # of them takes a click from a neighbour's dot.
        *(
            element("circle", cx=x, cy=y, r=radius, fill=fill, data_at=moment)
            for radius, fill in ((12, "transparent"), (4, CLASH))
            for moment, (x, y) in dots.items()
        ),
    )
    name = say(language, "review.chart", side=seat)
    size = f"0 0 {_WIDTH} {_HEIGHT}"
    return element("svg", "".join(parts), viewBox=size, role="img", aria_label=name)


def _areas(leads: list[float], seat: Side, scale: _Scale) -> Iterator[str]:
    """Fill the space under the line in the colour of the side that is ahead."""
    outline: list[Point] = [(0, 0), (0, leads[0])]
    for turns, (lead, following) in enumerate(pairwise(leads)):
        if lead * following < 0:
            outline.append((turns + lead / (lead - following), 0))
        outline.append((turns + 1, following))
    outline.append((scale.turns, 0))
    for side, clip in ((seat, max), (seat.opponent, min)):
        corners = coordinates(scale.at(x, clip(lead, 0)) for x, lead in outline)
        yield element("polygon", points=corners, fill=_FILLS[side], fill_opacity=0.55)


def _axes(seat: Side, scale: _Scale, language: Language) -> Iterator[str]:
    for lead in (scale.top, 0, -scale.top):
        _, y = scale.at(0, lead)
        path = f"M{_LEFT} {y}H{_RIGHT}"
        yield element("path", d=path, stroke=_INK, stroke_opacity=0.15 if lead else 0.5)
        text = f"{lead:+}" if lead else "0"
        yield label(text, (_LEFT - 5, y), 10, _INK, text_anchor="end")
    for side, y in ((seat, _TOP + 10), (seat.opponent, _BOTTOM - 10)):
        text = say(language, "review.ahead", side=side)
        yield label(text, (_LEFT + 4, y), 10, _INK, text_anchor="start")
    gap = 10 if scale.turns > 12 else 1
    for number in range(gap, scale.turns + 1, gap):
        x, _ = scale.at(number, 0)
        yield label(number, (x, _BOTTOM + 11), 10, _INK, text_anchor="middle")


def _column(turn: TurnReview, scale: _Scale, language: Language) -> str:
    """Draw an invisible column that links to a turn, with its figures as a tooltip."""
    points = {"luck": turn.luck, "loss": -turn.loss, "lead": turn.lead_after}
    figures = {name: signed(value, language) for name, value in points.items()}
    text = say(language, "review.turn", number=turn.number, side=turn.side, **figures)
    centre, width = scale.at(turn.number - 0.5, 0), (_RIGHT - _LEFT) / scale.turns
    area = box(centre, width, _BOTTOM - _TOP, fill="transparent", data_at=turn.moment)
    return element("g", element("title", text) + area)
