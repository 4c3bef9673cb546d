"""A game as an HTML page to step through; ``_assets/viewer.js`` is its script.

A *moment* is a number of moves made: 0 is the start. A *side line* is a better plan
from a review, with moments of its own that count from the decision that it replaces.
"""

import base64
import json
import re
import zlib
from collections.abc import Iterable, Iterator, Mapping
from itertools import chain, groupby
from operator import attrgetter
from random import Random
from typing import NamedTuple, TypeAlias

from ebbeflut._core.checks import require
from ebbeflut._core.effects import Effect, effect
from ebbeflut._core.hidden import observe, sample_state
from ebbeflut._core.moves import AnyMove, Draw
from ebbeflut._core.position import Position
from ebbeflut._core.sides import Side
from ebbeflut._core.states import Observation
from ebbeflut._core.transitions import advance
from ebbeflut._records.position_text import format_position
from ebbeflut._records.record import Record
from ebbeflut._render.markup import element, html_element, plain, start_tag
from ebbeflut._render.phrases import read_asset, require_language, say
from ebbeflut._render.scene import scene_of
from ebbeflut._render.sentences import describe
from ebbeflut._render.svg import svg_pieces

_Moment: TypeAlias = tuple[Position, Effect | None]
"""A position, and the move that has led to it."""

# The names that the front ends give to computer players in a record's tags.
_COMPUTERS = ("random", "greedy", "beginner", "easy", "fast", "normal", "strong")


class SideLine(NamedTuple):
    """A better way to play from one moment."""

    start: Observation
    moves: tuple[AnyMove, ...]
    text: str
    """What it gains."""
    played_end: int
    """The moment of the game to compare its end with."""
    may_retry: bool
    """Whether to offer "Try again from here", on a page that asks for it."""


class Commentary(NamedTuple):
    """What a review adds to the viewer."""

    overview: str = ""
    """HTML above the moves. An element with ``data-at="MOMENT"`` leads there."""
    summary: str = ""
    """HTML below everything else."""
    notes: Mapping[int, str] = {}
    side_lines: Mapping[int, SideLine] = {}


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

    Raises:
        InvalidValueError: For another language.

    .. versionadded:: 1.1.0
    """
    return viewer(record, Commentary(), seat=seat, language=language, fragment=fragment)


def viewer(
    record: Record, commentary: Commentary, *, seat: Side, language: str, fragment: bool
) -> str:
    """Do as :func:`render_html` does, with a commentary."""
    require("record", record, Record)
    require("seat", seat, Side)
    require_language(language)
    require("fragment", fragment, bool)
    game: list[_Moment] = [(record.start, None)]
    game += ((step.after, step.effect) for step in record.steps())
    lines = [game, *map(_side_line_moments, commentary.side_lines.values())]
    frames = [[_frame(*each, seat, language) for each in line] for line in lines]
    *last_picture, last_text = frames[0][-1]
    # Where scripts may not run, the last position stays, beside the list of moves.
    stage = [
        div("board", *last_picture),
        _controls(len(record.moves), language),
        _side_line_buttons(language) if commentary.side_lines else "",
        html_element("div", role="status", class_="ef-now"),
    ]
    story = [
        div("tags", *(_tag(record, name, language) for name in record.tags)),
        commentary.overview,
        div("moves", *_moves(record, commentary.notes, language)),
        div("help", say(language, "viewer.directions", side=seat.opponent)),
        div("keys", say(language, "viewer.keys")),
        _position_box(last_text, language),
    ]
    templates = (_template(*each, language) for each in commentary.side_lines.items())
    parts = [div("stage", *stage), div("story", *story), commentary.summary, *templates]
    body = html_element(
        "ebbeflut-viewer",
        "".join(parts),
        class_="tex2jax_ignore mathjax_ignore",  # A notebook would typeset "$x$".
        lang=language,
        role="group",
        aria_label=say(language, "viewer.name"),
        tabindex=0,
        data_frames=_pack(chain(*frames)),
        **({} if fragment else {"autofocus": "", "data_whole_page": "yes"}),
    )
    body = _style() + body + _script()
    if fragment:
        return body
    title = plain(_title(record, language))
    return read_asset("viewer.html").format(language=language, title=title, body=body)


def _side_line_moments(line: SideLine) -> list[_Moment]:
    position = line.start
    moments: list[_Moment] = [(position, None)]
    for move in line.moves:
        made = effect(position, move)
        if not isinstance(move, Draw):  # A draw ends the line; its card stays unknown.
            position = advance(position, move)
        moments.append((position, made))
    return moments


def _frame(
    position: Position, last_move: Effect | None, seat: Side, language: str
) -> list[str]:
    """Return the pieces of a moment's picture, and last its position text."""
    scene = scene_of(position, seat, True, language)
    without_deal = sample_state(observe(position), Random(0))
    picture = svg_pieces(scene, [last_move] if last_move else [])
    return [*picture, format_position(without_deal)]


def _pack(frames: Iterable[list[str]]) -> str:
    """Keep of each frame the pieces that differ from the last, and compress them."""
    changes = []
    last: dict[int, str] = {}
    for pieces in frames:
        changed = {n: piece for n, piece in enumerate(pieces) if piece != last.get(n)}
        changes.append(changed)
        last |= changed
    return base64.b64encode(zlib.compress(json.dumps(changes).encode())).decode()


def _moves(record: Record, notes: Mapping[int, str], language: str) -> Iterator[str]:
    """List the game turn by turn, with an item for each moment."""

    def item(moment: int, text: str) -> str:
        remarks = div("comment", plain(record.comments.get(moment, "")))
        remarks += div("note", plain(notes.get(moment, "")))
        if moment == len(record.moves):
            remarks += div("forfeit", forfeit_sentence(record, language))
        return html_element("li", plain(text) + remarks, data_at=moment)

    yield html_element("ol", item(0, say(language, "viewer.start")))
    moment = 0
    for number, turn in groupby(record.steps(), attrgetter("turn")):
        start, items = moment, []
        for moment, step in enumerate(turn, start=start + 1):
            sentence = describe(
                step.effect, language=language, state=step.before, card=step.drawn_card
            )
            items.append(item(moment, sentence))
        side = step.before.to_move
        heading = say(language, "viewer.turn", number=number, side=side)
        kind = f"ef-turn ef-{side.value}"
        yield html_element("div", heading, class_=kind, data_at=start)
        yield html_element("ol", "".join(items))


def _template(moment: int, line: SideLine, language: str) -> str:
    """List a side line, for the script to show in place of the game's moves."""
    texts = [div("note", plain(line.text))]
    for (before, _), move in zip(_side_line_moments(line), line.moves, strict=False):
        sentence = describe(effect(before, move), language=language, state=before)
        texts.append(plain(sentence))
    items = (html_element("li", text, data_at=n) for n, text in enumerate(texts))
    title = say(language, "viewer.side_line")
    heading = html_element("div", title, class_="ef-turn ef-better", data_at=0)
    return html_element(
        "template",
        heading + html_element("ol", "".join(items)),
        data_start=moment,
        data_played_end=line.played_end,
        data_may_retry=line.may_retry,
    )


def forfeit_sentence(record: Record, language: str) -> str:
    """Say who has forfeited the game and why, or return ``""``."""
    if record.outcome is None or (side := record.outcome.forfeited_by) is None:
        return ""
    key = f"viewer.{record.forfeit_reason}"
    return say(language, key, side=side, winner=side.opponent)


def _position_box(text: str, language: str) -> str:
    parts = [
        html_element("summary", say(language, "viewer.position")),
        html_element("code", text),
        div("help", say(language, "viewer.position_help")),
    ]
    return html_element("details", "".join(parts), class_="ef-position")


def _tag(record: Record, name: str, language: str) -> str:
    value = _tag_value(record, name, language)
    return html_element("b", plain(name)) + html_element("span", plain(value))


def _tag_value(record: Record, name: str, language: str) -> str:
    """Return a tag's value, with the front ends' codes for players put into words."""
    value, is_player = record.tags[name], name in map(str, Side)
    if is_player and value in _COMPUTERS:
        return say(language, "page.computer", level=say(language, f"level.{value}"))
    return say(language, "page.person") if is_player and value == "human" else value


def _title(record: Record, language: str) -> str:
    names = [
        _tag_value(record, n, language) for n in map(str, Side) if n in record.tags
    ]
    return f"Ebbe & Flut: {' - '.join(names)}" if names else "Ebbe & Flut"


def div(kind: str, *parts: str) -> str:
    """Write one part of the viewer, with the class ``ef-KIND``, unless it is empty."""
    content = "".join(parts)
    return content and html_element("div", content, class_=f"ef-{kind}")


def _style() -> str:
    return html_element("style", read_asset("board.css") + read_asset("viewer.css"))


def _script() -> str:
    # A script inside a page has no file to import from, so the two files are joined.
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


def _controls(last_moment: int, language: str) -> str:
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
    label = html_element("label", slider + html_element("output", aria_live="off"))
    return div("controls", buttons, speed, label)


def _side_line_buttons(language: str) -> str:
    # "leave" takes the place of "better", so a double tap cannot hit "retry".
    buttons = (
        html_element(
            "button",
            say(language, f"viewer.{action}"),
            type="button",
            data_action=action,
            hidden="",
        )
        for action in ("better", "retry", "leave", "betterEnd", "playedEnd")
    )
    return div("choices", *buttons)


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
