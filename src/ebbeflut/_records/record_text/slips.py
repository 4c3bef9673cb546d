"""The causes of common slips in typed games, and their remedies."""

import re
from collections.abc import Iterable, Mapping
from difflib import get_close_matches

from ebbeflut._core.checks import quote
from ebbeflut._core.components import Card, Square
from ebbeflut._core.errors import NotationError
from ebbeflut._core.legality import is_legal, objection
from ebbeflut._core.moves import END_TURN, Draw, Move
from ebbeflut._core.refusals import Reason, refusal
from ebbeflut._core.states import GameState
from ebbeflut._core.transitions import apply_move
from ebbeflut._records.errors import RecordError
from ebbeflut._records.record_text.body import Body
from ebbeflut._records.record_text.lines import GIVES_UP, PLAYERS, Kind, Line
from ebbeflut._records.record_text.phrases import (
    CARD,
    LABELS,
    SIDE,
    SQUARE,
    VERB,
    forms_in,
    holds_a_move,
    pattern,
)
from ebbeflut._records.source import Span

ONE_GAME = "a record holds only one game"
SIDE_FOR_NAME = "write Ebbe or Flut in place of a player's name"
NEEDS_OVERSIGHTS = "a challenge needs the line 'rules: oversights' above the moves"
HOW_TO_SCORE = (
    "this looks like a score; write a finished game's result in one line, "
    "as 'result: Ebbe 4, Flut 1', or leave it out"
)
_MAY_BE_OVERLOOKED = (
    "if the players overlooked this, write the line 'rules: oversights' above the moves"
)
_NEEDS_A_HASH = "if this is a title or a remark, put a '#' before it"

# Matches 'B6', 'z9' or 'zl', but no valid card or square.
_MISTYPED = pattern(
    rf"""(?<! [^\W\d] ) (?! (?: {CARD} | {SQUARE} ) (?! [0-9] ) )
         (?: [a-z] [0-9]++ | [v-z] [il] ) (?! [^\W\d_v-z] )"""
)
# Matches text after which a square is expected, such as 'C4 ', 'C4-' or 'place:'.
_BEFORE_A_SQUARE = pattern(rf"(?: {CARD} | {SQUARE} - | place | legen ) [-:\s]*+ $")
# Matches a letter with a digit, in either order, as in 'C4', 'C 4', '4C' or 'leftC4'.
_LIKE_A_CARD = pattern(
    r"[^\W\d] [0-9] | [0-9] [a-z] \b | \b (?: [b-z] | (?-i: A ) ) \ [0-9] \b"
)
# Matches a card or a square with one character missing or mistyped: 'C', 'Cl' or '4'.
_FRAGMENT = pattern(r"[\W_]*+ (?: [a-ev-z] [a-z]? | [0-9] ) [\W_]*+")
# Matches the start of '3. Ebbe', '(3) Anna' or '3;Ebbe'.
_NUMBERED = pattern(r'\W*+ [0-9]{1,3} [.):]? [\s,;|"]++ [^\W\d]')
_VERB = pattern(rf"\b {VERB} \b")
# These words need no card or square, so a typo in one can be recognised only by
# comparing spellings.
_SHORT_WORDS = ("end", "ende", "draw", "ziehen", "kommt")
_LONG_WORDS = ("challenge", "reklamiert", "resigned", "aufgegeben")
_LIKE_VARIATION = ("variation", "variante", "alternative", "var")
# Matches 'Ben resigned' or '4. Ben challenges', where a name stands in place of a side.
_NAME_AND_DEED = pattern(
    rf"""[\W\d]*+ (?P<name> [^\W\d] [\w.-]*+ (?: \ [\w.-]++ ){{0,2}}? ) [\s:;,]++
         (?: {GIVES_UP} | challenges? | reklamiert | kommt ) \W*+"""
)
_SCORE_WORDS = {
    *("ebbe", "flut", "score", "final", "points", "point", "pts", "total", "to", "p"),
    *("punkte", "punkt", "pkt", "stand", "endstand", "spielstand", "summe", "zu"),
}
# Matches '15:10' or '15 - 10'.
_TWO_NUMBERS = re.compile(r"\W*+[0-9]{1,2} ?[-:\u2013] ?[0-9]{1,2}\W*+")
# Matches the start of 'Ebbe: 15' or 'Flut 10 Punkte', which count as lines of moves.
_SIDE_AND_NUMBER = pattern(rf"\W*+ {SIDE} \W++ [0-9]")


def with_hash_advice(problem: str, line: Line) -> str:
    """Add the advice to make the line a comment, unless that could hide a move."""
    if line.kind is Kind.COMMENT or is_like_a_move(_without_comment(line)):
        return problem
    return f"{problem}; {_NEEDS_A_HASH}"


def is_like_a_move(text: str) -> bool:
    """Tell whether a text could be a move or a forfeit, even one with a typo."""
    if holds_a_move(text) or _LIKE_A_CARD.search(text) or _NUMBERED.match(text):
        return True
    rest, verbs = _VERB.subn("", re.sub(SIDE, "", text.lower()))
    words = _words(rest)
    # Verbs such as 'end' and 'up' occur in prose too. Count them as a move only if the
    # line has hardly any other words.
    long_words = [word for word in words if len(word) > 2]
    if (verbs and len(long_words) <= 1) or _FRAGMENT.fullmatch(rest):
        return True
    is_short_word = _resembles(["".join(words)], _SHORT_WORDS, cutoff=0.66)
    candidates = ["".join(words), *_words(text)]  # A space may have split a word.
    return is_short_word or _resembles(candidates, _LONG_WORDS, cutoff=0.8)


def _resembles(words: list[str], known: Iterable[str], cutoff: float) -> bool:
    # Comparing is slow, so a very long line or word is cut short.
    starts = (word[:20] for word in words[:200])
    return any(get_close_matches(start, known, cutoff=cutoff) for start in starts)


def stray_line(line: Line, tags: Mapping[str, str]) -> str:
    """Say what is wrong with a line below the first move that is no move or comment."""
    text = _without_comment(line)
    if _is_score(text, _names(tags)):
        return HOW_TO_SCORE
    deed = _NAME_AND_DEED.fullmatch(text)
    if deed and not re.search(SIDE, deed["name"], re.IGNORECASE):
        return f"{quote(deed['name'])} is not a side; {SIDE_FOR_NAME}"
    if typo := _MISTYPED.search(text):
        return _why_mistyped(typo[0], text[: typo.start()])
    problem = f"{quote(line.whole.text)} is not a move"
    if is_like_a_move(text) and _names(tags).intersection(_words(text)):
        return f"{problem}; {SIDE_FOR_NAME}"
    return with_hash_advice(problem, line)


def bad_result(line: Line, tags: Mapping[str, str]) -> str:
    """Say how to write a result."""
    text = line.value.text
    examples = "'result: Ebbe 4, Flut 1' or 'Flut resigned'"
    problem = f"expected a result such as {examples}, not {quote(text)}"
    if _names(tags).intersection(_words(text)):
        return f"{problem}; {SIDE_FOR_NAME}"
    if holds_a_move(text) or _NUMBERED.match(line.whole.text):
        return f"{problem}; give the result a line of its own"
    return with_hash_advice(problem, line)


def is_score_line(line: Line) -> bool:
    """Tell whether a line of moves gives only points, as ``Ebbe: 15`` does."""
    return bool(_SIDE_AND_NUMBER.match(line.body)) and _is_score(_without_comment(line))


def unknown_word(
    body: Body, match: re.Match[str], tags: Mapping[str, str]
) -> RecordError:
    """Make the error for a word among the moves that the grammar does not have."""
    whole, word = body.part(match, "UNKNOWN"), body.part(match, "word")
    before = body.line_before(match.start("word"))
    if _names(tags).intersection(_words(word.text)) and not holds_a_move(word.text):
        problem = f"{quote(word.text)} is not a move or a side"
        return word.error(f"{problem}; {SIDE_FOR_NAME}")
    if typo := _MISTYPED.search(whole.text):
        cause = _why_mistyped(typo[0], before + whole.text[: typo.start()])
        return whole.part(typo).error(cause)
    try:
        move = Move.parse(word.text)
    except NotationError as error:
        return word.error(f"{error}{_hint_at_line_start(word, before)}")
    if match["shown"] is not None:
        shown = body.part(match, "shown")
        if not isinstance(move, Draw):
            return shown.error(f"only a draw shows a card, not '{move}'")
        shown.read(Card.parse)
    return whole.unexpected("one move, then a space")


def why_turn_cannot_end(state: GameState) -> str:
    """Say what the mover must still do, in a state in which ``end`` is illegal."""
    reason = objection(state, END_TURN)
    assert reason is not None
    return str(refusal(state, END_TURN, reason)).removeprefix("'end' is illegal: ")


def oversights_hint(state: GameState, reason: Reason | None) -> str:
    """Return the advice to write ``rules: oversights`` if that may help, or else ""."""
    if reason is Reason.NO_OVERSIGHTS:
        return f"; in record text, {NEEDS_OVERSIGHTS}"
    if reason is Reason.CLASH_LEFT and not state.rules.oversights:
        return f"; {_MAY_BE_OVERLOOKED}"
    return ""


def why_game_goes_on(state: GameState) -> str:
    """Say what must be done next in a game that is not over."""
    while is_legal(state, END_TURN):
        state = apply_move(state, END_TURN)
    return why_turn_cannot_end(state)


def who_begins(state: GameState) -> str:
    """Say why the mover has the first turn after the set-up."""
    first, second = (
        next(card for square in side.start_squares for card in state.board[square])
        for side in (state.to_move, state.to_move.opponent)
    )
    if (first.letter, first.number) == (second.letter, second.number):
        return "the lower card begins, and with equal cards Ebbe does (rule 7)"
    return f"the lower card begins, and {first} is lower than {second} (rule 7)"


def _hint_at_line_start(word: Span, before: str) -> str:
    """Return a hint for an unknown word that has at most labels before it in its line.

    Such a word may be a mistyped ``variation:``, a player's name, or part of a title.
    """
    name = word.text.removesuffix(":")
    if len(name) < 2 or not name.isalpha() or not forms_in(before) <= LABELS:
        return ""
    if _resembles([name.lower()], _LIKE_VARIATION, cutoff=0.8):
        return "; a variation's line begins with 'variation:' or 'Variante:'"
    if not name[0].isupper():
        return ""
    hint = "; if it is a player's name, write Ebbe or Flut in place of it"
    if before.strip() or word.heading or word.text.endswith(":"):
        return hint
    return f"{hint}; keep cards and squares out of a title"


def _why_mistyped(word: str, before: str) -> str:
    """Return the strict parser's error for a word that is no card and no square."""
    letter = word[0].lower()
    square_is_due = _BEFORE_A_SQUARE.search(before[-20:])
    is_square = letter in "vwxyz" or (letter not in "abcde" and square_is_due)
    try:
        (Square.parse if is_square else Card.parse)(word)
    except NotationError as error:
        return str(error)
    raise AssertionError(f"{word} is not mistyped")


def _is_score(text: str, names: Iterable[str] = ()) -> bool:
    numbers, words = re.findall("[0-9]++", text), set(_words(text))
    if not words:
        return bool(_TWO_NUMBERS.fullmatch(text))
    has_points = len(numbers) in (1, 2) and all(len(each) <= 2 for each in numbers)
    return has_points and words <= {*_SCORE_WORDS, *names} and not holds_a_move(text)


def _names(tags: Mapping[str, str]) -> set[str]:
    """Return the words of the players' names, without initials."""
    words = (word for side in PLAYERS for word in _words(tags.get(side, "")))
    return {word for word in words if len(word) > 1}


def _words(text: str) -> list[str]:
    return re.findall(r"[^\W\d_]++", text.lower())


def _without_comment(line: Line) -> str:
    return line.whole.text.partition("#")[0]
