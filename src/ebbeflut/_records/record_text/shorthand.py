"""The forms in which people write moves, and what they mean in a position."""

import enum
import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from ebbeflut._core.cards import DECKS, Card
from ebbeflut._core.checks import quote, require
from ebbeflut._core.errors import InvalidValueError, NotationError
from ebbeflut._core.hidden import observe
from ebbeflut._core.legality import legal_moves, objection
from ebbeflut._core.moves import AnyMove, Challenge, Draw, EndTurn, Move, Place, Push
from ebbeflut._core.position import Position
from ebbeflut._core.refusals import refusal
from ebbeflut._core.sides import Side, neighbour
from ebbeflut._core.squares import Direction, Square
from ebbeflut._core.states import GameState

SIDE = "(?:ebbe|flut)"
CARD = "[a-e][1-5]"
SQUARE = "[v-z][1-5]"
DRAW = "(?:draws?|drew|zieh(?:en|e|t)?)"
TURN = r"(?:turn|move|zug|nr\.?)"
_PLACE = "(?:place[sd]?|leg(?:en|e|t))"
_PUSH_VERB = "(?:push(?:e[sd])?|schieb(?:en|e|t))"
_PUSH = rf"(?: {_PUSH_VERB} \s++ )?"
_WAYS = {
    Direction.LEFT: r"left|(?:nach\s++)?links",
    Direction.UP: r"up|hoch|(?:nach\s++)?oben",
}
_WAY = f"(?:{'|'.join(_WAYS.values())})"
_TO = r"(?:->|[-\u2013\u2014→>@]|\b(?:to|on|auf|nach)\b)"
_STOP = r"(?! [\w:] | \s*+ = )"
_PATH = rf"""(?: (?:from|von) \s++ (?= {SQUARE} \s*+ {_TO} ) )?
             (?:{SQUARE})++ {_STOP} (?: \s*+ {_TO} \s*+ (?:{SQUARE})++ {_STOP} )*+"""
_ONTO = rf"(?: \s*+ (?: {_TO} \s*+ )? {_PATH} (?: \s++ {_PLACE} \b )? )"

# These begin a move, but are none if the line ends after them.
OPENER = f"(?:{_PLACE}|{_PUSH_VERB}|from|von)"


class Form(enum.Enum):
    """The kinds of phrase. Each value is a pattern, and they are tried in order."""

    NUMBER = rf"""(?: {TURN} \s++ | \( )? [0-9]{{1,9}}
                  (?: \. \s*+ zug \b :? | \.0 \b | \s*+ [.):]++ | {_STOP} )"""
    DRAW = rf"""(?> {DRAW} \b (?: [\s:]++ (?: (?:pile|stapel) \s++ )? [1-5] )?
                    (?: [\s:=]++ {CARD} | \s*+ \( {CARD} \) )? {_ONTO}?
                  | {CARD} \s++ {DRAW} \b {_ONTO}? ) {_STOP}"""
    PLACE = rf"{_PLACE} [\s:]++ (?: {CARD} \s*+ )? (?: {_TO} \s*+ )? {_PATH}"
    PUSH = rf"""{_PUSH} (?> {_WAY} (?: [\s:]++ (?: {SQUARE} | {CARD} ) )?
                          | (?: {SQUARE} | {CARD} ) [\s:]*+ {_WAY} ) {_STOP}"""
    END = rf"ende? {_STOP}"
    HANDOVER = rf"{SIDE} \s++ kommt \b [!:]?"
    SIDE_LABEL = rf"(?: {SIDE} \b | \( {SIDE} \) ) (?: \s*+ : )?"
    PATH = rf"{_PUSH} (?> {CARD} {_ONTO}? | {_ONTO} ) {_STOP}"  # C4 z1, or z1-z2
    CHALLENGE = rf"(?: challenges? | reklamier(?:en|e|t) ) {_STOP}"
    MARK = r"[!?‼⁇⁈⁉]++ | \( [!?]++ \)"
    COMMENT = r"\# [^\n]*+"
    UNKNOWN = rf"""(?P<word> (?: {DRAW} | {_PLACE} | {_WAY} ) [ :]++ [^\s=\#]++
                           | \S [^\s=]*+ )
                   (?: \s*+ = \s*+ (?P<shown> \S*+ ) )?"""


LABELS = (Form.NUMBER, Form.SIDE_LABEL)
# Only spaces, full stops, slashes and lone dashes are skipped.
_PHRASE = re.compile(
    r"[\s./]*+ (?: [-\u2013\u2014] \s [\s./]*+ )*+ (?: "
    + " | ".join(f"(?P<{form.name}> {form.value} )" for form in Form)
    + r" | \Z )",
    re.VERBOSE | re.IGNORECASE,
)
_LONGEST_CACHED = 30
# The context tells a card's side, whatever the case of its letter.
CARDS = {side: {str(card).lower(): card for card in DECKS[side]} for side in Side}


class Phrase(NamedTuple):
    """A move, label or mark as it is written, such as ``C4 z1`` or ``3.``."""

    form: Form
    number: int | None = None
    side: Side | None = None
    cards: dict[Side, Card] | None = None
    """The named card, for either side."""
    squares: tuple[Square, ...] = ()
    direction: Direction | None = None
    move: AnyMove | None = None
    """The move, if it does not depend on the position."""

    @property
    def is_whole(self) -> bool:
        """Whether this is more than a mention of a card, a square or the end."""
        if self.form is Form.PATH:
            return len(self.squares) + bool(self.cards) > 1
        return self.form is not Form.END and any((self.move, self.cards, self.squares))


def phrases_in(text: str) -> Iterator[tuple[Phrase, re.Match[str]]]:
    """Yield each phrase with its match, which has a group named after its form."""
    for match in _PHRASE.finditer(text):
        if form := match.lastgroup:
            read = _read_cached if len(match[form]) <= _LONGEST_CACHED else _read
            yield read(form, match[form]), match


def _read(name: str, text: str) -> Phrase:
    def find(pattern: str) -> list[str]:
        return [found.lower() for found in re.findall(pattern, text, re.IGNORECASE)]

    if (form := Form[name]) in (Form.UNKNOWN, Form.COMMENT):
        return Phrase(form)
    numbers, sides, cards = find(r"\b[0-9]+"), find(SIDE), find(CARD)
    phrase = Phrase(
        form,
        number=int(numbers[0]) if numbers else None,
        side=Side(sides[0]) if sides else None,
        cards={side: CARDS[side][cards[0]] for side in Side} if cards else None,
        squares=tuple(map(Square, find(SQUARE))),
        direction=next((way for way in Direction if find(_WAYS[way])), None),
    )
    return phrase._replace(move=_fixed_move(phrase))


_read_cached = lru_cache(maxsize=2**11)(_read)


def _fixed_move(phrase: Phrase) -> AnyMove | None:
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


def parse_move(state: Position, text: str) -> AnyMove:
    """Return the legal move that a person's text means in this position.

    It takes every :ref:`short form <shorthand>` of a single move. Neither the result
    nor an error depends on the face-down cards, so a draw cannot name its card.

    >>> state = ef.apply_move(ef.new_game(seed=7), ef.Draw(1))
    >>> print(ef.parse_move(state, "z1"), ef.parse_move(state, "legt B3 auf y1"))
    place:z1 place:y1

    Args:
        state: A state or an observation.
        text: One move, such as ``ziehen 3``, ``z1``, ``B3 up``, ``z1-z2`` or ``Ende``.

    Raises:
        NotationError: If the text is unreadable, ambiguous, or more than one move.
        IllegalMoveError: If the rules forbid the move.

    .. versionadded:: 1.2.0
    """
    seen = observe(state)
    words = " ".join(require("text", text, str).split()).strip(",;")
    phrases = [p for p, _ in phrases_in(words) if p.form is not Form.MARK]
    no_moves = (*LABELS, Form.COMMENT, Form.UNKNOWN)
    if len(phrases) == 1 and phrases[0].form not in no_moves:
        try:
            move = _single_move(phrases[0], seen)
        except InvalidValueError as error:
            raise NotationError(f"{quote(text)}: {error}") from None
    else:
        move = Move.parse(text)  # Its error has advice.
    if (reason := objection(seen, move)) is not None:
        raise refusal(seen, move, reason)
    return move


def _single_move(phrase: Phrase, state: Position) -> AnyMove:
    if phrase.form is Form.HANDOVER:
        return EndTurn()
    # Only a draw without its card may ask for a pile, which needs no deal.
    moves = spelt_out(phrase, state, deal_is_known=phrase.cards is None)
    if phrase.cards and isinstance(moves[0], Draw):
        raise InvalidValueError("a draw cannot name its card; name a pile, as 'draw 3'")
    if len(moves) > 1:
        raise InvalidValueError("this is more than one move; give one at a time")
    return moves[0]


def spelt_out(phrase: Phrase, state: Position, deal_is_known: bool) -> list[AnyMove]:
    """Return the moves that a phrase stands for, which may yet be illegal.

    Raises:
        InvalidValueError: If it can mean nothing here, or more than one thing.
    """
    if phrase.move is not None:
        return [phrase.move]
    side, path = state.to_move, phrase.squares
    card = phrase.cards[side] if phrase.cards else None
    if phrase.direction is not None:
        if card is None:
            pushes = (m for m in legal_moves(state) if isinstance(m, Push))
            fitting = [push for push in pushes if push.direction is phrase.direction]
            raise _unclear(fitting, "a square or a card")
        return [Push(_square_of(card, state), phrase.direction)]
    if phrase.form is Form.PLACE or (path and state.drawn_card):
        if card and state.drawn_card not in (None, card):
            raise InvalidValueError(f"{side} has drawn {state.drawn_card}, not {card}")
        return _placing(path, side)
    if phrase.form is Form.DRAW or card in state.undrawn_cards(side):
        pile = phrase.number or _pile_for(card, state, deal_is_known)
        return [Draw(pile), *_placing(path, side)]
    if card is None:
        return list(_pushes(path, side)) or _placing(path, side)
    origin = _square_of(card, state)
    if path in ((), (origin,)):
        raise InvalidValueError(f"{card} has been drawn already, and lies on {origin}")
    return list(_pushes(path if path[0] is origin else (origin, *path), side))


def _placing(path: Sequence[Square], side: Side) -> list[AnyMove]:
    return [Place(path[0]), *_pushes(path, side)] if path else []


def _pushes(path: Sequence[Square], side: Side) -> Iterator[AnyMove]:
    for origin, target in pairwise(path):
        ways = _ways_from(origin, side)
        if target in ways:
            yield Push(origin, ways[target])
            continue
        between = [each for each in ways if target in _ways_from(each, side)]
        if len(between) > 1:
            routes = [f"{origin}-{each}-{target}" for each in between]
            raise _unclear(routes, "one push at a time")
        raise InvalidValueError(
            f"no push of {side}'s leads from {origin} to {target}; a card goes one "
            "square left or up"
        )


def _ways_from(square: Square, side: Side) -> dict[Square, Direction]:
    return {to: way for way in Direction if (to := neighbour(square, way, side))}


def _square_of(card: Card, state: Position) -> Square:
    for square, stack in state.board.items():
        # Under the opponent's card, the push itself is refused with the rule.
        if card in stack[:-1] and stack[-1].side is card.side:
            raise InvalidValueError(f"{card} lies under {stack[-1]} on {square}")
        if card in stack:
            return square
    if card in state.undrawn_cards(card.side) or card == state.drawn_card:
        raise InvalidValueError(f"{card.side}'s {card} is not on the board")
    raise InvalidValueError(f"{card} has been drawn already, and has left the board")


def _pile_for(card: Card | None, state: Position, deal_is_known: bool) -> int:
    """Return the pile that shows the card. Without a deal, that is the first."""
    sizes = enumerate(state.pile_sizes(state.to_move), start=1)
    piles = [number for number, size in sizes if size]
    if not (deal_is_known and state.owes_draw) or (card is None and len(piles) == 1):
        return min(piles, default=1)
    if card is None:
        raise _unclear([Draw(pile) for pile in piles], "a pile")
    assert isinstance(state, GameState)
    for pile in piles:
        if state.pile(state.to_move, pile)[0] == card:
            return pile
    raise InvalidValueError(f"by the deal, no pile has {card} on top")


def _unclear(readings: Sequence[object], missing: str) -> InvalidValueError:
    choice = " or ".join(f"'{reading}'" for reading in readings)
    start = f"this could mean {choice}" if readings else "this move is not complete"
    return InvalidValueError(f"{start}; name {missing}")
