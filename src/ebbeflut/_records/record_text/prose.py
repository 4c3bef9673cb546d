"""Telling moves from other text, so that no move is ever taken for a remark."""

import re
from difflib import get_close_matches
from itertools import islice

from ebbeflut._records.record_text.phrases import Form, Phrase, phrases_in
from ebbeflut._records.record_text.words import CARD, SIDE, SQUARE

_SURE_SIGN = re.compile(
    rf"""^ \(? [0-9]++ [\s.):]++ {SIDE} \b    # 1. Ebbe
       | \b (?: {CARD} | {SQUARE} )++ \b
       | = \s*+ \w [0-9] \b                   # =F4
       | \b [a-z][0-9] \s++ [a-z][0-9] \b     # F4 q1""",
    re.VERBOSE | re.IGNORECASE,
)
# A draw and a placing that are mistyped, in place of a sure sign.
_GARBLED = re.compile(
    rf"""\b (?: {CARD} \w{{1,3}} | (?: \w? [0-9] | [a-e] \w? ) {SQUARE} ) \b  # C4zl
       | ^ (?: [0-9]++ [.):] \s*+ )? (?: {SIDE} \W++ )?+                  # C 4 z 1
         (?= .* [0-9] ) (?= .* [^\W0-9] ) \w\w? (?: \W++ \w\w? )++ \W*+ $""",
    re.VERBOSE | re.IGNORECASE,
)
_WITH_AN_ARGUMENT = re.compile(r"\b([a-z]{2,12}+)[\s:=]*+[a-z]?[0-9]\b")
_LIKE_A_HEADER = re.compile(r"([a-z]++)(?:\s*+:|\s++(?:default|oversights?|\w+ \d)$)")
_VERBS = ("draw", "place", "left", "up", "ziehen", "legen", "links", "oben")
_LONE_WORDS = ("end", "challenge", "ebbe kommt", "flut kommt")
_HEADERS = ("rules", "result", "ebbeflut")
_NO_TURN_NUMBER = 1000
_LABELS = (Form.NUMBER, Form.SIDE)


def has_a_sure_sign(text: str) -> bool:
    """Tell whether a line has what no title has, such as a card or a square."""
    return bool(_SURE_SIGN.search(text))


def may_be_moves(text: str) -> bool:
    """Tell whether a line is moves, or could be if it were typed right."""
    if has_a_sure_sign(text):
        return True
    phrases = [phrase for phrase, _ in phrases_in(text)]
    if all(phrase.form is not Form.UNKNOWN for phrase in phrases):
        return not _is_date_or_pairing(phrases)
    return _has_a_slip(text)


def _is_date_or_pairing(phrases: list[Phrase]) -> bool:
    """Tell '24.12.2026' and 'Ebbe - Flut' from the labels of a turn."""
    if any(phrase.form not in _LABELS for phrase in phrases):
        return False
    numbers = {phrase.number for phrase in phrases if phrase.number is not None}
    sides = {phrase.side for phrase in phrases if phrase.side}
    return max(len(numbers), len(sides)) > 1 or sum(numbers) >= _NO_TURN_NUMBER


def _has_a_slip(line: str) -> bool:
    def is_like(word: str, known: tuple[str, ...], likeness: float = 0.75) -> bool:
        return len(word) < 20 and bool(get_close_matches(word, known, 1, likeness))

    text = line.lower()
    # Three letters are soon alike: "edn" is a slip, but "Ben" and "Ebbe: Ed" are not.
    likeness = 0.66 if line.islower() else 0.9 if ":" in line else 0.8
    verbs = islice(_WITH_AN_ARGUMENT.finditer(text), 20)
    header = _LIKE_A_HEADER.match(text)
    return (
        bool(_GARBLED.search(line))
        or any(is_like(verb[1], _VERBS) for verb in verbs)
        or is_like(re.sub(rf"^{SIDE}[\s:]++(?!ko)", "", text), _LONE_WORDS, likeness)
        or (header is not None and is_like(header[1], _HEADERS))
    )


def offset_of_a_turn(comment: str, turn: int) -> int | None:
    """Return where a comment seems to go on with the game, which is in that turn."""
    found = list(phrases_in(comment.replace(",", " ").replace(";", " ")))
    forms = [phrase.form for phrase, _ in found]
    last_prose = max((i for i, f in enumerate(forms) if f is Form.UNKNOWN), default=-1)
    for index, (phrase, match) in enumerate(found):
        is_numbered = phrase.form is Form.NUMBER and phrase.number in (turn, turn + 1)
        is_all_moves = index > last_prose and (index == 0 or phrase.form is Form.SIDE)
        if is_numbered or is_all_moves:
            after = [p for p, _ in found[index : index + 3] if p.form not in _LABELS]
            if after and _is_surely_a_move(after[0]):
                return match.start(phrase.form.name)
    return None


def _is_surely_a_move(phrase: Phrase) -> bool:
    """Tell 'up:z1' and 'C4 z1' from a mere mention of a card, a square or the end."""
    if phrase.form is Form.PATH:
        return len(phrase.squares) + bool(phrase.cards) > 1
    is_whole = bool(phrase.move or phrase.cards or phrase.squares)
    return is_whole and phrase.form is not Form.END
