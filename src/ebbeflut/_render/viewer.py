"""A game as a page to step through. ``_assets/viewer.js`` brings it to life.

A *moment* is a number of moves made: 0 is the start.
"""

import base64
import json
import re
import zlib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

from ebbeflut._core.checks import require
from ebbeflut._core.plans import Plan
from ebbeflut._core.sides import Side
from ebbeflut._records.record import Record
from ebbeflut._records.steps import Step
from ebbeflut._render.markup import element, html_element, plain, start_tag
from ebbeflut._render.phrases import read_asset, say
from ebbeflut._render.scene import scene_of
from ebbeflut._render.sentences import describe
from ebbeflut._render.svg import svg_pieces


class Note(NamedTuple):
    """What a review has to say at one moment."""

    text: str
    plan: Plan | None = None
    """Shown as arrows, in place of the last move."""
    link: str = ""
    """If given, the label of a button that leads to this moment."""


class Commentary(NamedTuple):
    """What a review adds to the viewer."""

    summary: str = ""
    chart: str = ""
    """An SVG picture. A shape with ``data-at="MOMENT"`` leads there when clicked, and
    is tinted from that moment until the next shape's."""
    notes: Mapping[int, Note] = {}


def render_html(
    record: Record,
    *,
    seat: Side = Side.EBBE,
    language: str = "en",
    fragment: bool = False,
) -> str:
    """Return one self-contained page that :ref:`steps through a game <viewer>`.

    It shows what the players have seen, and the tags and comments, but not the deal.

    >>> ef.render_html(ef.parse_record("draw:3=C4 place:z1"))
    '<!doctype html>...Ebbe places C4 on z1...'

    Args:
        record: The game, finished or not.
        seat: The side that sits at the bottom.
        language: ``"en"`` or ``"de"``.
        fragment: Whether to return only what goes into the body of another page,
            which can hold any number of them. This is what Jupyter shows.
    """
    return viewer(record, Commentary(), seat=seat, language=language, fragment=fragment)


def viewer(
    record: Record, commentary: Commentary, *, seat: Side, language: str, fragment: bool
) -> str:
    """Do as :func:`render_html` does, with a commentary."""
    steps = require("record", record, Record).steps()
    require("fragment", fragment, bool)
    pictures = list(_pictures(record, steps, commentary.notes, seat, language))
    # Where scripts may not run, the last position stays, beside the list of moves.
    stage = _div("board", "".join(pictures[-1])) + controls(len(steps), language)
    links = (
        html_element("button", plain(note.link), type="button", data_at=moment)
        for moment, note in commentary.notes.items()
        if note.link
    )
    story = [
        _div("tags", *map(_tag, record.tags.items())),
        _div("summary", plain(commentary.summary)),
        _div("chart", commentary.chart),
        _div("links", *links),
        _div("moves", *_moves(record, steps, commentary.notes, language)),
        _div("keys", say(language, "viewer.keys")),
    ]
    body = html_element(
        "ebbeflut-viewer",
        _div("stage", stage) + _div("story", *story),
        class_="tex2jax_ignore mathjax_ignore",  # A notebook would typeset "$x$".
        lang=language,
        role="group",
        aria_label=say(language, "viewer.name"),
        tabindex=0,
        data_pictures=_pack(pictures),
        **({} if fragment else {"autofocus": ""}),
    )
    if fragment:
        return _style() + body + _script()
    return read_asset("viewer.html").format(
        language=language,
        title=plain(_title(record)),
        body=_style() + body + _script(),
    )


def _pictures(
    record: Record,
    steps: Sequence[Step],
    notes: Mapping[int, Note],
    seat: Side,
    language: str,
) -> Iterator[list[str]]:
    """Yield the picture of each moment, with the move that has led to it."""
    moments = [(record.start, []), *((step.after, [step.effect]) for step in steps)]
    for moment, (state, last_move) in enumerate(moments):
        plan = notes[moment].plan if moment in notes else None
        yield svg_pieces(scene_of(state, seat, True, language), plan or last_move)


def _pack(pictures: Iterable[list[str]]) -> str:
    """Keep of each picture the pieces that differ from the last, and compress them."""
    changes = []
    last: dict[int, str] = {}
    for pieces in pictures:
        changed = {n: piece for n, piece in enumerate(pieces) if piece != last.get(n)}
        changes.append(changed)
        last |= changed
    return base64.b64encode(zlib.compress(json.dumps(changes).encode())).decode()


def _moves(
    record: Record, steps: Sequence[Step], notes: Mapping[int, Note], language: str
) -> Iterator[str]:
    """Tell the game turn by turn, with a line for each moment."""

    def line(moment: int, text: str) -> str:
        remarks = _div("comment", plain(record.comments.get(moment, "")))
        if moment in notes:
            remarks += _div("note", plain(notes[moment].text))
        return html_element("li", plain(text) + remarks, data_at=moment)

    yield html_element("ol", line(0, say(language, "viewer.start")))
    moment = 0
    for number, turn in groupby(steps, attrgetter("turn")):
        start, lines = moment, []
        for moment, step in enumerate(turn, start=start + 1):
            sentence = describe(
                step.effect, language=language, state=step.before, card=step.drawn_card
            )
            lines.append(line(moment, sentence))
        side = steps[start].before.to_move
        heading = say(language, "viewer.turn", number=number, side=side)
        kind = f"ef-turn ef-{side.value}"
        yield html_element("div", heading, class_=kind, data_at=start)
        yield html_element("ol", "".join(lines))


def _tag(tag: tuple[str, str]) -> str:
    name, value = map(plain, tag)
    return html_element("b", name) + html_element("span", value)


def _title(record: Record) -> str:
    names = [record.tags[str(side)] for side in Side if str(side) in record.tags]
    return f"Ebbe & Flut: {' - '.join(names)}" if names else "Ebbe & Flut"


def _div(kind: str, *parts: str) -> str:
    """Write one part of the viewer, unless it is empty."""
    content = "".join(parts)
    return content and html_element("div", content, class_=f"ef-{kind}")


def _style() -> str:
    return html_element("style", read_asset("board.css") + read_asset("viewer.css"))


def _script() -> str:
    # A script inside a page has no file to import from, so the two become one.
    own = re.sub(r"(?m)^import .*$", "", read_asset("viewer.js"))
    return html_element("script", read_asset("board.js") + own, type="module")


# The second shape of "play" is shown while it plays.
_ICONS = {
    "first": ["M2 2h2v12H2zM14 2v12L5 8z"],
    "backTurn": ["M8 3v10L1 8zM15 3v10L8 8z"],
    "back": ["M10 2l1.5 1.5L7 8l4.5 4.5L10 14L4 8z"],
    "play": ["M4 2v12l10-6z", "M3 2h4v12H3zM9 2h4v12H9z"],
    "next": ["M6 2L4.5 3.5L9 8l-4.5 4.5L6 14l6-6z"],
    "nextTurn": ["M1 3v10l7-5zM8 3v10l7-5z"],
    "last": ["M12 2h2v12h-2zM2 2v12l9-6z"],
}
_SPEEDS = (1, 2, 4)


def controls(last_moment: int, language: str) -> str:
    """Write the controls for a game of so many moves."""
    buttons = "".join(_button(action, language) for action in _ICONS)
    options = "".join(html_element("option", f"{n}&times;", value=n) for n in _SPEEDS)
    speed = html_element("select", options, aria_label=say(language, "viewer.speed"))
    slider = start_tag(
        "input",
        type="range",
        min=0,
        max=last_moment,
        value=0,
        aria_label=say(language, "viewer.move"),
    )
    parts = [
        buttons,
        speed,
        html_element("label", slider + html_element("output", aria_live="off")),
        html_element("div", role="status"),
    ]
    return html_element("div", "".join(parts), class_="ef-controls")


def _button(action: str, language: str) -> str:
    paths = "".join(element("path", d=shape) for shape in _ICONS[action])
    icon = element("svg", paths, viewBox="0 0 16 16", aria_hidden="true")
    name = say(language, f"viewer.{action}")
    state = {"aria_pressed": "false"} if action == "play" else {}
    return html_element(
        "button",
        icon,
        type="button",
        data_action=action,
        title=name,
        aria_label=name,
        **state,
    )
