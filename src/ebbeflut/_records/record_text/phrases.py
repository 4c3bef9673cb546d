"""The grammar of a line of moves: a row of phrases, such as ``3.`` or ``C4 z1``."""

import enum
import re
from collections.abc import Iterator
from functools import lru_cache, partial
from typing import NamedTuple

from ebbeflut._core.components import Card, Direction, Side, Square
from ebbeflut._core.moves import AnyMove, Challenge, Draw, EndTurn, Place, Push

pattern = partial(re.compile, flags=re.VERBOSE | re.IGNORECASE)

SIDE = "(?:ebbe|flut)"
CARD = "(?:[a-e][1-5])"
SQUARE = "[v-z][1-5]"
_TURN = r"(?:turn|move|zug|nr\.?)"
_DRAW = "(?:draws?|drew|zieh(?:en|e|t)?)"
_PILE = "(?:pile|stapel)"
_PLACE = "(?:place[sd]?|leg(?:en|e|t))"
_PUSH = "(?:push(?:e[sd])?|schieb(?:en|e|t))"
_LEFT = r"(?:left|(?:nach\s++)?links)"
_WAY = rf"(?:{_LEFT}|up|hoch|(?:nach\s++)?oben)"
_FROM = "(?:from|von)"
_TO = r"(?:->|[-\u2013\u2014→>@]|\b(?:to|on|auf|nach)\b)"
_END = "ende?"
_CHALLENGE = "(?:challenges?|reklamier(?:en|e|t))"
_MARK = "[!?‼⁇⁈⁉]"
MOVE_WORD = rf"""(?: (?: {SIDE} | {_TURN} | {_DRAW} | {_PILE} | {_PLACE} | {_PUSH}
    | {_WAY} | {_FROM} | {_END} | {_CHALLENGE} | kommt ) \b | {_TO} | {_MARK} )"""

_STOP = r"(?! [\w:] | \s*+ = )"
_PATH = rf"(?:{SQUARE})++ {_STOP} (?: \s*+ {_TO} \s*+ (?:{SQUARE})++ {_STOP} )*+"
_TO_PATH = rf"(?: \s*+ (?: {_TO} \s*+ )? {_PATH} )"
_ONTO = rf"(?: {_TO_PATH} (?: \s++ {_PLACE} \b )? )"


class Form(enum.Enum):
    """The kinds of phrase. Each value is a pattern, and they are tried in order."""

    NUMBER = rf"""(?: {_TURN} \s++ | \( )? [0-9]{{1,9}}
                  (?: \. \s*+ zug \b :? | \.0 \b | \s*+ [.):]++ | {_STOP} )"""
    END = rf"{_END} {_STOP}"
    HANDOVER = rf"{SIDE} \s++ kommt \b [!:]?"
    SIDE_LABEL = rf"(?: {SIDE} \b | \( {SIDE} \) ) (?: \s*+ : )?"
    PUSH = rf"""(?: {_PUSH} \s++ )?
                (?> {_WAY} (?: [\s:]++ (?: {SQUARE} | {CARD} ) )?
                  | (?: {SQUARE} | {CARD} ) [\s:]*+ {_WAY} ) {_STOP}"""
    DRAW = rf"""(?> {_DRAW} \b (?: [\s:]++ (?: {_PILE} \s++ )? [1-5] )?
                    (?: [\s:=]++ {CARD} | \s*+ \( {CARD} \) )? {_ONTO}?
                  | {CARD} \s++ {_DRAW} \b {_ONTO}? ) {_STOP}"""
    PLACE = rf"{_PLACE} [\s:]++ {CARD}? {_TO_PATH} | {_TO_PATH} \s++ {_PLACE} \b"
    # 'C4 from z1 to z2' and 'push C4 to z2' can only be pushes.
    PUSH_FROM = rf"(?: {_PUSH} \s++ )? (?: {CARD} \s++ )? {_FROM} \s++ {_PATH}"
    PUSH_TO = rf"{_PUSH} \s++ (?> {CARD} {_TO_PATH}? | {_TO_PATH} ) {_STOP}"
    # Without a verb, the position tells what 'C4 z1' or 'z1-z2' is.
    PATH = rf"(?> {CARD} {_ONTO}? | {_TO_PATH} ) {_STOP}"
    CHALLENGE = rf"{_CHALLENGE} {_STOP}"
    MARK = rf"{_MARK}++ | \( {_MARK}++ \)"
    COMMENT = r"\# [^\n]*+"
    VARIATION = r"variation [ \t]*+ : (?P<moves> [^\n#]*+ )"
    UNKNOWN = rf"""(?P<word> (?: {_DRAW} | {_PLACE} | {_WAY} ) [ :]++ [^\s=,#]++
                           | \S [^\s=,#]*+ )
                   (?: \s*+ = \s*+ (?P<shown> [^\s,#]*+ ) )?"""


# One slash may follow a phrase. At the start of a line, or twice, it begins a remark.
_BETWEEN = r"(?: (?<= \S ) [ \t]*+ / (?! / ) )? (?: [\s.,]++ | [-\u2013\u2014] \s )*+"
_FORMS = " | ".join(f"(?P<{form.name}> {form.value} )" for form in Form)
# The commonest gap, a single space, is tried first.
_PHRASE = re.compile(rf"(?: \ (?= \w ) | {_BETWEEN} ) (?: {_FORMS} | \Z )", re.VERBOSE)
# A draw and its placing, with a label or no text before them, and only moves after.
WHOLE_TURN = pattern(
    rf"""(?: ^ | (?<= ^\  ) | (?: \b [0-9]{{1,4}} \W{{1,2}} )? \b {SIDE} \W{{1,2}} )
         (?: draw:[1-5]= )? {CARD} [ ,;]++ (?: place: )? {SQUARE}
         (?: {MOVE_WORD} | \W | [a-z]? [0-9] ){{0,500}}+ $"""
)
_LONGEST_CACHED = 30
_PLACERS = {square: side for side in Side for square in side.start_squares}
# The context tells a card's side, whatever the case of its letter.
CARDS = {side: {str(card).lower(): card for card in side.cards} for side in Side}


class Phrase(NamedTuple):
    """What a phrase names. Its meaning may depend on the position."""

    form: Form
    number: int | None = None
    """The number of a turn or a pile."""
    side: Side | None = None
    cards: dict[Side, Card] | None = None
    """The named card, for either side."""
    squares: tuple[Square, ...] = ()
    direction: Direction | None = None
    says_place: bool = False
    move: AnyMove | None = None
    """The move, if it does not depend on the position."""

    @property
    def placer(self) -> Side | None:
        """The side that may place a card on the first square."""
        return _PLACERS.get(self.squares[0]) if self.squares else None


def phrases_in(text: str) -> Iterator[tuple[Phrase, re.Match[str]]]:
    """Yield each phrase with its match, which has a group named after its form."""
    # This is faster than ignoring case. Only 'İ' would change the offsets.
    for match in _PHRASE.finditer(text.replace("İ", "I").lower()):
        if form := match.lastgroup:
            words = match[form]
            read = _read_cached if len(words) <= _LONGEST_CACHED else _read
            yield read(form, words), match


def turn_number(line: str) -> int | None:
    """Return the turn number that a line of moves begins with, if it has one."""
    first = next((phrase for phrase, _ in phrases_in(line)), None)
    return first.number if first and first.form is Form.NUMBER else None


def _read(name: str, text: str) -> Phrase:
    if (form := Form[name]) in (Form.UNKNOWN, Form.COMMENT, Form.VARIATION):
        return Phrase(form)
    find = partial(re.findall, string=text)
    numbers, sides, cards = find(r"\b[0-9]+"), find(SIDE), find(CARD)
    direction = Direction.LEFT if find(_LEFT) else Direction.UP
    phrase = Phrase(
        form,
        number=int(numbers[0]) if numbers else None,
        side=Side(sides[0]) if sides else None,
        cards={side: CARDS[side][cards[0]] for side in Side} if cards else None,
        squares=tuple(map(Square, find(SQUARE))),
        direction=direction if form is Form.PUSH else None,
        says_place=bool(find(_PLACE)),
    )
    return phrase._replace(move=_fixed_move(phrase))


_read_cached = lru_cache(maxsize=2**11)(_read)


def _fixed_move(phrase: Phrase) -> AnyMove | None:
    match phrase:
        case Phrase(Form.DRAW, number=int(pile), squares=()):
            return Draw(pile)
        case Phrase(Form.PLACE, cards=None, squares=(square,)):
            return Place(square)
        case Phrase(Form.PUSH, squares=(square,), direction=Direction() as way):
            return Push(square, way)
        case Phrase(Form.END | Form.CHALLENGE as form):
            return EndTurn() if form is Form.END else Challenge()
    return None
