"""A game as an HTML page to step through; see also ``_assets/viewer.*``.

A *moment* is a number of moves made: 0 is the start. A variation has moments of its
own, which count from where it leaves the game.
"""

import base64
import json
import re
import zlib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import count, pairwise
from typing import NamedTuple

from ebbeflut._core.checks import require
from ebbeflut._core.components import Card, Side
from ebbeflut._core.effects import Effect, effect
from ebbeflut._core.moves import AnyMove, Draw, moves_text
from ebbeflut._core.position import Position
from ebbeflut._core.transitions import advance, ends_turn
from ebbeflut._records.position_text import format_position
from ebbeflut._records.record import Record
from ebbeflut._records.steps import Step, by_turn
from ebbeflut._records.variations import Variation
from ebbeflut._render.markup import element, plain
from ebbeflut._render.phrases import Language, has_phrase, read_asset, say
from ebbeflut._render.scene import scene_of
from ebbeflut._render.sentences import describe, forfeit_sentence
from ebbeflut._render.svg import svg_pieces


class BetterPlan(NamedTuple):
    """What a review would have played instead of a mistake."""

    moment: int
    moves: tuple[AnyMove, ...]
    advice: str
    """Why it is better than the moves played."""


class Commentary(NamedTuple):
    """What a review adds to the viewer."""

    overview: str = ""
    """HTML above the moves. An element with ``data-at="MOMENT"`` leads there."""
    summary: str = ""
    """HTML below everything else."""
    notes: Mapping[int, str] = {}
    better_plans: Sequence[BetterPlan] = ()
    side: Side | None = None
    """The only side whose mistakes offer "Try again from here"; by default both."""


class _Branch(NamedTuple):
    """A line to step through in place of the game: a variation or a better plan."""

    key: str
    """The ``data-line`` that ties a variation's button to its list of moves."""
    moment: int
    moves: tuple[AnyMove, ...]
    comment: str = ""
    advice: str = ""
    """Only a better plan has this."""


def render_html(
    record: Record,
    *,
    seat: Side = Side.EBBE,
    language: Language = "en",
    fragment: bool = False,
    hide_moves: bool = False,
) -> str:
    """Return one self-contained page that :ref:`steps through a game <viewer>`.

    It shows the tags, comments and variations, but no card that is still face down.
    The tags ``Seed`` and ``MatchSeed`` would reveal those, so only the page of a game
    that was played to its end has them.

    >>> ef.render_html(ef.parse_record("draw:3=C4 place:z1"))
    '<!doctype html>...Ebbe places C4 on z1...'

    Args:
        record: The game, finished or not.
        seat: The side that sits at the bottom.
        language: ``"en"`` or ``"de"``.
        fragment: Whether to return only what goes into the body of another page,
            which can hold any number of them. This is what Jupyter shows.
        hide_moves: Whether to show moves, comments, variations and the result only
            as the reader steps on, :ref:`as a puzzle needs <hide-moves>`.

    Raises:
        InvalidValueError: For another language.

    .. versionadded:: 1.1.0
    .. versionchanged:: 2.0.0
       Added ``hide_moves`` and the variations. Hides the seeds.
    .. versionchanged:: 3.0.0
       Shows the comment of each variation.
    """
    return viewer(record, Commentary(), seat, language, fragment, hide_moves)


def viewer(
    record: Record,
    commentary: Commentary,
    seat: Side,
    language: Language,
    fragment: bool,
    hide_moves: bool = False,
) -> str:
    """Return the page of :func:`render_html`, with a review's commentary in it."""
    require("record", record, Record)
    require("fragment", fragment, bool)
    if require("hide_moves", hide_moves, bool) or not record.final_state.is_over:
        record = record.without_deal()
    steps = record.steps()
    states = [*(step.before for step in steps), record.final_state]
    effects = [step.effect for step in steps]
    # Draw the last frame from the record, since a state does not know of a forfeit.
    frames = [*_frames([*states[:-1], record], effects, seat, language)]
    # The page shows this frame if scripts cannot run.
    *picture, position = frames[0 if hide_moves else -1]
    templates = []
    for branch in _branches(record, commentary):
        positions = _positions_along(states[branch.moment], branch.moves)
        effects = list(map(effect, positions, branch.moves))
        frames += _frames(positions, effects, seat, language)
        played = steps[branch.moment :]
        templates.append(_template(branch, positions, played, commentary, language))
    tags = {name: _tag_value(record, name, language) for name in record.tags}
    body = _fill(
        "viewer.html",
        language,
        whole_page="" if fragment else "autofocus data-whole-page",
        hide_moves="data-hide-moves" if hide_moves else "",
        frames=_pack(frames),
        picture="".join(picture),
        position=position,
        side=str(seat.opponent),
        tags=div("tags", *map(_tag, tags, tags.values())),
        moves="".join(_moves(record, commentary, language)),
        overview=commentary.overview,
        summary=commentary.summary,
        variations="".join(templates),
    )
    style = read_asset("board.css") + read_asset("viewer.css")
    body = element("style", style) + body + _script()
    if fragment:
        return body
    names = " - ".join(tags[name] for name in map(str, Side) if name in tags)
    title = f"Ebbe & Flut: {names}" if names else "Ebbe & Flut"
    return _fill("document.html", language, title=plain(title), body=body)


def _branches(record: Record, commentary: Commentary) -> Iterator[_Branch]:
    for moment, variations in record.variations.items():
        for index, variation in enumerate(variations):
            yield _Branch(_key(moment, index), moment, variation, variation.comment)
    for moment, moves, advice in commentary.better_plans:
        yield _Branch(f"{moment} better", moment, moves, advice=advice)


def _positions_along(start: Position, moves: Iterable[AnyMove]) -> list[Position]:
    """Return the start and the position after each move of a variation."""
    positions = [start]
    for move in moves:
        if isinstance(move, Draw):
            # A variation's draw shows no card, so the position stays as it is.
            positions.append(positions[-1])
        else:
            positions.append(advance(positions[-1], move))
    return positions


def _key(moment: int, index: int) -> str:
    """Name a variation by its place, since two may have the same moves."""
    return f"{moment} {index}"


def _fill(asset: str, language: Language, **parts: str) -> str:
    """Fill a template. A gap is the name of a part, or else the key of a phrase."""
    parts["language"] = language

    def text(gap: re.Match[str]) -> str:
        key = gap[1]
        return parts[key] if key in parts else plain(say(language, key, **parts))

    return re.sub(r"{([\w.]+)}", text, read_asset(asset))


def _frames(
    values: Iterable[Position | Record],
    effects: Sequence[Effect],
    seat: Side,
    language: Language,
) -> Iterator[list[str]]:
    """Yield for each moment of a line the pieces of its picture, and its position text.

    Each picture but the first marks the move that has led to it.
    """
    for moment, value in enumerate(values):
        scene = scene_of(value, seat, True, language)
        picture = svg_pieces(scene, [effects[moment - 1]] if moment else [])
        assert scene.table is not None
        yield [*picture, format_position(scene.table)]


def _pack(frames: Sequence[list[str]]) -> str:
    """Store each frame as its differences from the one before, and compress that."""
    changes = [dict(enumerate(frames[0]))]
    for old, new in pairwise(frames):
        changes.append({n: piece for n, piece in enumerate(new) if piece != old[n]})
    return base64.b64encode(zlib.compress(json.dumps(changes).encode())).decode()


def _moves(record: Record, commentary: Commentary, language: Language) -> Iterator[str]:
    """List the game turn by turn, with an item for each moment."""

    def item(moment: int, text: str) -> str:
        remarks = div("comment", plain(record.comments.get(moment, "")))
        remarks += div("note", plain(commentary.notes.get(moment, "")))
        for index, variation in enumerate(record.variations.get(moment, ())):
            remarks += _offer(variation, _key(moment, index), language)
        if moment == len(record.moves):
            remarks += div("forfeit", forfeit_sentence(record, language))
        return element("li", text + remarks, data_at=moment)

    yield element("ol", item(0, say(language, "viewer.start")))
    for start, turn in by_turn(record.steps()):
        side = turn[0].before.to_move
        heading = say(language, "viewer.turn", number=turn[0].turn, side=side)
        kind = f"ef-turn ef-{side.value}"
        yield element("div", heading, class_=kind, data_at=start)
        texts = (_sentence(s.before, s.move, language, s.drawn_card) for s in turn)
        yield element("ol", "".join(map(item, count(start + 1), texts)))


def _offer(variation: Variation, key: str, language: Language) -> str:
    """Write the button that opens a variation, with the variation's comment on it."""
    label = say(language, "viewer.variation", moves=moves_text(variation))
    if variation.comment:
        label += " " + element("span", plain(variation.comment), class_="ef-comment")
    return element("button", label, type="button", data_line=key)


def _sentence(
    before: Position, move: AnyMove, language: Language, card: Card | None = None
) -> str:
    text = describe(effect(before, move), language=language, state=before, card=card)
    return plain(text)


def _template(
    branch: _Branch,
    positions: Sequence[Position],
    played: Sequence[Step],
    commentary: Commentary,
    language: Language,
) -> str:
    """List a variation, for the script to show in place of the moves played."""
    if branch.advice:
        title = say(language, "viewer.better_plan")
        texts = [div("note", plain(branch.advice))]
    else:
        title = say(language, "viewer.variation_heading")
        texts = [say(language, "viewer.variation", moves=moves_text(branch.moves))]
    for before, move in zip(positions, branch.moves, strict=False):
        texts.append(_sentence(before, move, language))
    items = (element("li", text, data_at=n) for n, text in enumerate(texts))
    heading = element("div", title, class_="ef-turn ef-other-line", data_at=0)
    turns = 1 + sum(map(ends_turn, positions, branch.moves[:-1]))
    return element(
        "template",
        heading + element("ol", "".join(items)),
        data_line=branch.key,
        data_comment=branch.comment,
        data_played_end=branch.moment + _moves_to_compare(played, turns),
        data_is_better=bool(branch.advice),
        data_may_retry=commentary.side in (None, positions[0].to_move),
    )


def _moves_to_compare(played: Sequence[Step], turns: int) -> int:
    """Count the moves played in that many turns, but stop before the next draw."""
    for number, step in enumerate(played):
        if step.drawn_card or step.turn >= played[0].turn + turns:
            return number
    return len(played)


def _tag(name: str, value: str) -> str:
    pair = element("b", plain(name)) + element("span", plain(value))
    return div("result" if name.title() in ("Result", "Winner") else "tag", pair)


def _tag_value(record: Record, name: str, language: Language) -> str:
    """Return a tag's value, with the front ends' codes for players put into words."""
    value, is_player = record.tags[name], name in map(str, Side)
    if is_player and has_phrase("level", value):
        return say(language, "page.computer", level=say(language, f"level.{value}"))
    return say(language, "page.person") if is_player and value == "human" else value


def div(kind: str, *parts: str) -> str:
    """Write one part of the viewer, with the class ``ef-KIND``, unless it is empty."""
    content = "".join(parts)
    return content and element("div", content, class_=f"ef-{kind}")


def _script() -> str:
    # A script inside a page has no file to import from, so the two files are joined.
    own = re.sub(r"(?m)^import .*$", "", read_asset("viewer.js"))
    return element("script", read_asset("board.js") + own, type="module")
