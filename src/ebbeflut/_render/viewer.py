"""A game as an HTML page to step through; see also ``_assets/viewer.*``.

A *moment* is a number of moves made: 0 is the start. A *side line* is a better plan
from a review, with moments of its own that count from the decision that it replaces.
"""

import base64
import json
import re
import zlib
from collections.abc import Iterable, Iterator, Mapping, Sequence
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
from ebbeflut._render.markup import html_element, plain
from ebbeflut._render.phrases import Language, read_asset, require_language, say
from ebbeflut._render.scene import scene_of
from ebbeflut._render.sentences import describe
from ebbeflut._render.svg import svg_pieces

_Moment: TypeAlias = tuple[Position, Effect | None]
"""A position, and the move that has led to it."""

# The names that the front ends give to computer players in a record's tags.
_COMPUTERS = ("random", "greedy", "beginner", "easy", "fast", "normal", "strong")


class SideLine(NamedTuple):
    """A better way to play from one moment."""

    moment: int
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
    side_lines: Sequence[SideLine] = ()


def render_html(
    record: Record,
    *,
    seat: Side = Side.EBBE,
    language: Language = "en",
    fragment: bool = False,
) -> str:
    """Return one self-contained page that :ref:`steps through a game <viewer>`.

    It shows the tags and comments, but not the deal. A ``Seed`` tag reveals that.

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
    record: Record,
    commentary: Commentary,
    *,
    seat: Side,
    language: Language,
    fragment: bool,
) -> str:
    """Return the page of :func:`render_html`, with a review's commentary in it."""
    require("record", record, Record)
    require("seat", seat, Side)
    require_language(language)
    require("fragment", fragment, bool)
    game: list[_Moment] = [(record.start, None)]
    game += ((step.after, step.effect) for step in record.steps())
    lines = [game, *map(_side_line_moments, commentary.side_lines)]
    frames = [[_frame(*each, seat, language) for each in line] for line in lines]
    frames[0][-1] = _frame(
        *game[-1], seat, language, forfeit_sentence(record, language)
    )
    *picture, position = frames[0][-1]  # This stays where scripts may not run.
    tags = {name: _tag_value(record, name, language) for name in record.tags}
    body = _fill(
        "viewer.html",
        language,
        whole_page="" if fragment else "autofocus data-whole-page",
        frames=_pack(chain(*frames)),
        picture="".join(picture),
        position=position,
        side=str(seat.opponent),
        tags=div("tags", *map(_tag, tags, tags.values())),
        moves="".join(_moves(record, commentary.notes, language)),
        overview=commentary.overview,
        summary=commentary.summary,
        side_lines="".join(_template(line, language) for line in commentary.side_lines),
    )
    style = read_asset("board.css") + read_asset("viewer.css")
    body = html_element("style", style) + body + _script()
    if fragment:
        return body
    names = " - ".join(tags[name] for name in map(str, Side) if name in tags)
    title = f"Ebbe & Flut: {names}" if names else "Ebbe & Flut"
    return _fill("document.html", language, title=plain(title), body=body)


def _fill(asset: str, language: Language, **parts: str) -> str:
    """Fill a template. A gap is the name of a part, or else the key of a phrase."""
    parts["language"] = language

    def text(gap: re.Match[str]) -> str:
        key = gap[1]
        return parts[key] if key in parts else plain(say(language, key, **parts))

    return re.sub(r"{([\w.]+)}", text, read_asset(asset))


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
    position: Position,
    last_move: Effect | None,
    seat: Side,
    language: Language,
    forfeit: str = "",
) -> list[str]:
    """Return the pieces of a moment's picture, and last its position text."""
    scene = scene_of(position, seat, True, language)._replace(forfeit=forfeit)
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


def _moves(
    record: Record, notes: Mapping[int, str], language: Language
) -> Iterator[str]:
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


def _template(line: SideLine, language: Language) -> str:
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
        data_start=line.moment,
        data_played_end=line.played_end,
        data_may_retry=line.may_retry,
    )


def forfeit_sentence(record: Record, language: Language) -> str:
    """Say who has forfeited the game and why, or return ``""``."""
    if record.outcome is None or (side := record.outcome.forfeited_by) is None:
        return ""
    key = f"viewer.{record.forfeit_reason}"
    return say(language, key, side=side, winner=side.opponent)


def _tag(name: str, value: str) -> str:
    return html_element("b", plain(name)) + html_element("span", plain(value))


def _tag_value(record: Record, name: str, language: Language) -> str:
    """Return a tag's value, with the front ends' codes for players put into words."""
    value, is_player = record.tags[name], name in map(str, Side)
    if is_player and value in _COMPUTERS:
        return say(language, "page.computer", level=say(language, f"level.{value}"))
    return say(language, "page.person") if is_player and value == "human" else value


def div(kind: str, *parts: str) -> str:
    """Write one part of the viewer, with the class ``ef-KIND``, unless it is empty."""
    content = "".join(parts)
    return content and html_element("div", content, class_=f"ef-{kind}")


def _script() -> str:
    # A script inside a page has no file to import from, so the two files are joined.
    own = re.sub(r"(?m)^import .*$", "", read_asset("viewer.js"))
    return html_element("script", read_asset("board.js") + own, type="module")
