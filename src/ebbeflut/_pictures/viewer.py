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

from ebbeflut._pictures.controls import controls
from ebbeflut._pictures.markup import html_element, plain
from ebbeflut._pictures.scene import scene_of
from ebbeflut._pictures.svg import svg_pieces
from ebbeflut._plans.plans import Plan
from ebbeflut._records.record import Record
from ebbeflut._records.steps import Step
from ebbeflut._values.checks import require
from ebbeflut._values.sides import Side
from ebbeflut._wording.assets import read_asset
from ebbeflut._wording.moves import describe
from ebbeflut._wording.phrases import say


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
    """Return one self-contained page that :doc:`steps through a game <viewer>`.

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
