"""The grammar of a line of moves, which is made of phrases like ``3.`` or ``C4 z1``."""

import enum
import re
from collections.abc import Iterable
from functools import lru_cache, partial
from typing import NamedTuple, TypeAlias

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
VERB = rf"(?: {_DRAW} | {_PLACE} | {_PUSH} | {_WAY} | {_END} | {_CHALLENGE} | kommt )"
MOVE_WORD = rf"""(?: (?: {SIDE} | {_TURN} | {_PILE} | {_FROM} | {VERB} ) \b
                   | {_TO} | {_MARK} )"""
VARIATION_WORD = r"(?: variation | variante ) [ \t]*+ :"
# Matches 'C4', 'z1' or 'C4z1z2'.
CARD_OR_PATH = rf"\b (?: {CARD} | [a-e]? {SQUARE} ) (?: [v-z]\w )*+ \b"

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
    # These two match 'C4 from z1 to z2' and 'push C4 to z2', which can only be pushes.
    PUSH_FROM = rf"(?: {_PUSH} \s++ )? (?: {CARD} \s++ )? {_FROM} \s++ {_PATH}"
    PUSH_TO = rf"{_PUSH} \s++ (?> {CARD} {_TO_PATH}? | {_TO_PATH} ) {_STOP}"
    # Matches 'C4 z1' or 'z1-z2'. With no verb, the meaning depends on the position.
    PATH = rf"(?> {CARD} {_ONTO}? | {_TO_PATH} ) {_STOP}"
    CHALLENGE = rf"{_CHALLENGE} {_STOP}"
    MARK = rf"{_MARK}++ | \( {_MARK}++ \)"
    COMMENT = r"\# (?P<remark> [^\n]*+ )"
    VARIATION = rf"""{VARIATION_WORD} (?P<moves> [^\n#]*+ )
                    (?: \# (?P<own_remark> [^\n]*+ ) )?"""
    UNKNOWN = rf"""(?P<word> (?: {_DRAW} | {_PLACE} | {_WAY} ) [ :]++ [^\s=,#]++
                           | \S [^\s=,#]*+ )
                   (?: \s*+ = \s*+ (?P<shown> [^\s,#]*+ ) )?"""


LABELS = frozenset({Form.NUMBER, Form.SIDE_LABEL})
NOTES = (Form.COMMENT, Form.MARK, Form.VARIATION)
_NO_MOVES = {*LABELS, Form.COMMENT, Form.MARK}

# Matches the gap between two phrases, which may begin with one slash. A slash at the
# start of a line, or '//', was probably meant to begin a remark, so it gets an error.
_BETWEEN = r"(?: (?<= \S ) [ \t]*+ / (?! / ) )? (?: [\s.,]++ | [-\u2013\u2014] \s )*+"
_FORMS = " | ".join(f"(?P<{form.name}> {form.value} )" for form in Form)
# The commonest gap, a single space, is tried first.
_PHRASE = re.compile(rf"(?: \ (?= \w ) | {_BETWEEN} ) (?: {_FORMS} | \Z )", re.VERBOSE)
# Matches a draw and its placing with nothing around them but labels and moves, as in
# '4 Flut a5 w5'. The reader warns of such a turn in a game's last comment.
WHOLE_TURN = pattern(
    rf"""(?: ^ | (?<= ^\  ) | (?: \b [0-9]{{1,4}} \W{{1,2}} )? \b {SIDE} \W{{1,2}} )
         (?: draw:[1-5]= )? {CARD} [ ,;]++ (?: place: )? {SQUARE}
         (?: {MOVE_WORD} | \W | [a-z]? [0-9] ){{0,500}}+ $"""
)
_CARD_OR_PATH = pattern(CARD_OR_PATH)
_LONGEST_CACHED = 30
_PLACERS = {square: side for side in Side for square in side.start_squares}
# Each side's cards by their names in lower case. In a record, the context tells whose
# card is meant, so the case of its letter is ignored.
CARDS = {side: {str(card).lower(): card for card in side.cards} for side in Side}


class Phrase(NamedTuple):
    """The parts of a phrase. Which moves they mean may depend on the position."""

    form: Form
    number: int | None = None
    """The number of a turn or a pile."""
    side: Side | None = None
    cards: dict[Side, Card] | None = None
    """The card that the phrase names, once as Ebbe's and once as Flut's."""
    squares: tuple[Square, ...] = ()
    direction: Direction | None = None
    says_place: bool = False
    move: AnyMove | None = None
    """The move, if it does not depend on the position."""

    @property
    def placer(self) -> Side | None:
        """The side that may place a card on the first square."""
        return _PLACERS.get(self.squares[0]) if self.squares else None


Found: TypeAlias = tuple[Phrase, re.Match[str]]
"""A phrase with its match, which has a group named after its form."""


def phrases_in(text: str) -> list[Found]:
    """Return the phrases of a text."""
    return _phrases(_PHRASE.finditer(_in_lower_case(text)))


def phrases_of_variation(match: re.Match[str]) -> list[Found]:
    """Return the phrases within a variation, with their offsets in the whole text."""
    return _phrases(_PHRASE.finditer(match.string, *match.span("moves")))


def _in_lower_case(text: str) -> str:
    """Lower the case for `_PHRASE`, which would be slower if it ignored case itself."""
    # Replace 'İ' first: `lower` turns it into two characters, which shifts the offsets.
    return text.replace("İ", "I").lower()


def _phrases(matches: Iterable[re.Match[str]]) -> list[Found]:
    found = []
    for match in matches:
        if form := match.lastgroup:
            words = match[form]
            read = _read_cached if len(words) <= _LONGEST_CACHED else _read
            found.append((read(form, words), match))
    return found


def forms_in(text: str) -> set[Form]:
    """Return the kinds of phrase that a text has."""
    return {phrase.form for phrase, _ in phrases_in(text)}


def holds_a_move(text: str) -> bool:
    """Tell whether a text names a card or a square, or is all moves, as ``end`` is."""
    if _CARD_OR_PATH.search(text):
        return True
    forms = forms_in(text) - _NO_MOVES
    return bool(forms) and Form.UNKNOWN not in forms


def turn_number(line: str) -> int | None:
    """Return the turn number that a line of moves begins with, if it has one."""
    match = _PHRASE.match(_in_lower_case(line))
    if match is None or match.lastgroup != Form.NUMBER.name:
        return None
    return _read(match.lastgroup, match[match.lastgroup]).number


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
