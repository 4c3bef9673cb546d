"""Cutting the text of the moves into phrases, each of which says one thing."""

import enum
import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from ebbeflut._core.cards import Card
from ebbeflut._core.moves import AnyMove, Challenge, Draw, EndTurn, Place, Push
from ebbeflut._core.sides import Side
from ebbeflut._core.squares import Direction, Square
from ebbeflut._records.record_text import words
from ebbeflut._records.record_text.words import CARD, DRAW, PLACE, SIDE, SQUARE, TO


class Form(enum.Enum):
    """What a phrase says."""

    DRAW = "draw:3=C4, draw=C4, ziehen C4 z1"
    PLACE = "place:z1, legen C4 auf z1"
    PUSH = "up:z1, C4 links"
    END = "end"
    HANDOVER = "Flut kommt"
    SIDE = "Ebbe:"
    PATH = "C4 z1, z1-z2"
    NUMBER = "3., (3), turn 3, 3. Zug, or a spreadsheet's 3.0"
    CHALLENGE = "challenge"
    MARK = "!?"
    COMMENT = "#, which stands in for a comment"
    UNKNOWN = "anything else"


class Phrase(NamedTuple):
    """A phrase's form, and what it names."""

    form: Form
    number: int | None = None
    side: Side | None = None
    cards: dict[Side, Card] | None = None
    """The named card for either side, since its letter's case does not count."""
    squares: tuple[Square, ...] = ()
    direction: Direction | None = None
    move: AnyMove | None = None
    """The move, if the phrase is one whatever the position."""


_WAY = f"(?:{words.LEFT}|{words.UP})"
_PATH = rf"""(?: {words.FROM} \s++ (?= {SQUARE} \s*+ {TO} ) )?
             {SQUARE} (?: (?: \s*+ {TO} \s*+ )? {SQUARE} )*+"""
_PUSH = rf"(?: {words.PUSH} \s++ )?"
_ONTO = rf"(?: \s*+ (?: {TO} \s*+ )? {_PATH} (?: \s++ {PLACE} \b )? )"
_STOP = r"(?! [\w:] | \s*+ = )"
_PATTERNS = {
    Form.DRAW: rf"""(?> {DRAW} \b (?: [\s:]++ (?: {words.PILE} \s++ )? [1-5] )?
                        (?: [\s:=]++ {CARD} | \s*+ \( {CARD} \) )? {_ONTO}?
                      | {CARD} \s++ {DRAW} \b {_ONTO}? ) {_STOP}""",
    Form.PLACE: rf"{PLACE} [\s:]++ (?: {CARD} \s*+ )? (?: {TO} \s*+ )? {_PATH} {_STOP}",
    Form.PUSH: rf"""{_PUSH} (?> {_WAY} (?: [\s:]++ (?: {SQUARE} | {CARD} ) )?
                              | (?: {SQUARE} | {CARD} ) [\s:]*+ {_WAY} ) {_STOP}""",
    Form.END: rf"{words.END} {_STOP}",
    Form.HANDOVER: rf"{SIDE} \s++ kommt \b [!:]?",
    Form.SIDE: rf"(?: {SIDE} \b | \( {SIDE} \) ) (?: \s*+ : )?",
    Form.PATH: rf"""{_PUSH} (?> (?: [1-5] [^\S\n]++ )? {CARD} {_ONTO} | {CARD}
                      | (?: {TO} \s*+ )? {_PATH} (?: \s++ {PLACE} \b )? ) {_STOP}""",
    Form.NUMBER: rf"""(?: {words.TURN} \s++ | \( )? [0-9]{{1,9}}
                      (?: \. \s*+ zug \b (?! \s*+ [0-9] ) :?
                        | \.0 \b | \s*+ [.):]++ | {_STOP} )""",
    Form.CHALLENGE: rf"{words.CHALLENGE} {_STOP}",
    Form.MARK: r"[!?‼⁇⁈⁉]++ | \( [!?]++ \)",
    Form.COMMENT: r"\#",
    Form.UNKNOWN: rf"""(?P<word> (?: {DRAW} | {PLACE} | {_WAY} ) [ :]++ [^\s=\#]++
                               | \S [^\s=]*+ )
                       (?: \s*+ = \s*+ (?P<shown> \S*+ ) )?""",
}
# Whatever is no filler is at least unknown, so nothing is skipped.
_PHRASE = re.compile(
    r"[\s./]*+ (?: [-\u2013\u2014] \s [\s./]*+ )*+ (?: "
    + " | ".join(f"(?P<{form.name}> {pattern} )" for form, pattern in _PATTERNS.items())
    + r" | \Z )",
    re.VERBOSE | re.IGNORECASE,
)
_LONGEST_CACHED = 30

Found = tuple[Phrase, re.Match[str]]
"""A phrase and its place: the match's last group is the phrase's text."""


def phrases_in(text: str) -> Iterator[Found]:
    """Yield the phrases of a text."""
    for match in _PHRASE.finditer(text):
        if form := match.lastgroup:
            said = match[form]
            read = _read_cached if len(said) <= _LONGEST_CACHED else _read
            yield read(form, said), match


def _read(name: str, text: str) -> Phrase:
    def find(pattern: str) -> list[str]:
        return [found.lower() for found in re.findall(pattern, text, re.IGNORECASE)]

    form = Form[name]
    if form is Form.UNKNOWN:
        return Phrase(form)
    numbers, sides, cards = find(r"\b[0-9]+"), find(SIDE), find(CARD)
    ways = [way for way, pattern in _DIRECTIONS.items() if find(pattern)]
    phrase = Phrase(
        form,
        number=int(numbers[0]) if numbers else None,
        side=Side(sides[0]) if sides else None,
        cards=_either_sides(cards[0]) if cards else None,
        squares=tuple(map(Square, find(SQUARE))),
        direction=ways[0] if ways else None,
    )
    return phrase._replace(move=_plain_move(phrase))


_read_cached = lru_cache(maxsize=2**11)(_read)
_DIRECTIONS = {Direction.LEFT: words.LEFT, Direction.UP: words.UP}


def _either_sides(name: str) -> dict[Side, Card]:
    """Return each side's card with this letter and number."""
    return {Side.EBBE: Card.parse(name.upper()), Side.FLUT: Card.parse(name.lower())}


def _plain_move(phrase: Phrase) -> AnyMove | None:
    match phrase:
        case Phrase(Form.END):
            return EndTurn()
        case Phrase(Form.CHALLENGE):
            return Challenge()
        case Phrase(Form.DRAW, number=int(pile), squares=()):
            return Draw(pile)
        case Phrase(Form.PLACE, cards=None, squares=(square,)):
            return Place(square)
        case Phrase(Form.PUSH, squares=(square,), direction=Direction() as way):
            return Push(square, way)
    return None
