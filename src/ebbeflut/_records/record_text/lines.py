"""Telling the kind of a line from its look alone."""

import enum
import re
from typing import NamedTuple

from ebbeflut._records.record_text import cells
from ebbeflut._records.record_text.phrases import (
    CARD_OR_PATH,
    MOVE_WORD,
    SIDE,
    VARIATION_WORD,
    pattern,
)
from ebbeflut._records.record_text.tags import tag_name
from ebbeflut._records.source import Span

PLAYERS = ("Ebbe", "Flut")
VERSION = "ebbeflut record:"
# The keys of titles. There are two, since one game can have 'Round 2' above 'Game 5'.
_GAME_TITLE, _ROUND_TITLE = "game title:", "round title:"


class Kind(enum.Enum):
    """What a line holds. Each value is an example."""

    TAG = '[Ebbe "Anna"]'
    COMMENT = "# Well played."
    HEADER = "rules: default"
    MOVES = "1. Ebbe draw:1=B3 place:z1"
    NAME = "Ebbe: Anna"
    TEXT = "Friday's game"


class Line(NamedTuple):
    """A line that is neither blank nor decoration."""

    kind: Kind
    whole: Span
    body: str
    """The line's moves, each at its original column, and its comment with the ``#``."""
    value: Span
    """What a tag, header or name says."""
    key: str = ""
    """What the line sets, if a game can set that only once. Examples are a tag's name,
    ``rules:`` and ``game title:``."""
    paragraph: int = 0
    """The number of the line at which this line's paragraph begins."""
    row: cells.Row | None = None
    """The content of the line's cells, if it is a row of a table with headings."""

    @property
    def follows_gap(self) -> bool:
        """Whether the line above is blank, or counts as blank."""
        return self.paragraph == self.whole.line

    @property
    def is_footer(self) -> bool:
        """Whether the line gives a result or a winner."""
        return self.key.lower() in ("result:", "result", "ergebnis", "winner", "sieger")

    @property
    def is_title(self) -> bool:
        """Whether the line is a title that can begin a game, such as ``Game 2``."""
        return self.key in (_GAME_TITLE, _ROUND_TITLE)


# Decoration.

# Matches '```text'.
_CODE_FENCE = r"(?: ``` | ~~~ ) [`~]*+ \s*+ [a-z]*+"
# Matches '-----', '|---|---|' or ';;;'.
_RULED_LINE = r"""[-=_*|:+.,;"\s]*+"""
_DECORATION = pattern(f"{_CODE_FENCE} | {_RULED_LINE} | {cells.SEPARATOR_HINT}")

# Headers.

# Matches 'resigned', 'gibt auf' or 'lost on time'.
GIVES_UP = r"""(?: (?: has \s++ )? resigned | resigns | g(?: ibt | ab ) \s++ auf
                 | hat \s++ aufgegeben | (?P<time> lost \s++ on \s++ time ) )"""
# Matches 'Flut resigned'.
FORFEIT = rf"(?P<loser> {SIDE} ) [\s:]++ {GIVES_UP} [.!]?"
# Matches 'ebbeflut record', or the key of 'rules:', 'deal Ebbe:' or 'start: ef1'.
_HEADER_KEY = rf"""ebbeflut \s++ record \b
                 | (?: rules | deal \s++ {SIDE} ) (?= \s*+ : )
                 | start (?= \s*+ : [\s,]*+ ef[0-9] )"""
# Matches the first word of 'result: Ebbe 4, Flut 1' or 'Ergebnis Ebbe 4, Flut 1'.
_RESULT_KEY = rf"(?: result | ergebnis ) (?= \s*+ : | \s++ {SIDE} )"
# Matches 'Flut resigned', and also 'reslut: Flut resigned' so that the typo is refused.
_ANY_FORFEIT = rf".*? \b {FORFEIT}"
# Matches 'Regeln: oversights'. Such a line counts as a header so that it gets an error.
# Otherwise it would become a tag, and the rules would silently stay the default ones.
_MISTYPED_RULES = r"(?: \w++ \W++ )? oversights? \W*+ $"
HEADER = pattern(
    rf"""[\s,]*+
         (?: (?P<key> {_HEADER_KEY} ) | {_RESULT_KEY} | (?= {_ANY_FORFEIT} )
           | (?= (?P<rules> {_MISTYPED_RULES} ) ) )
         \s*+ :? [\s,]*+ (?P<value> (?s: .* ) )"""
)

# Moves.

# Matches '1. Ebbe'.
_NUMBER_AND_SIDE = rf"\(? [0-9]++ [\s.):]++ {SIDE} \b"
# Matches a text with '2027' or '3.1.' in it, but not the turn number '3.0'.
_DATE = r".*? (?: [0-9]{4} | [0-9] (?! \.0\b ) [-./:] [0-9] )"
# Matches the title 'Ebbe - Flut'.
_PAIRING = rf"\W*+ (?: {SIDE} [\W\d]*+ ){{2}} $"
# Matches 'end', 'draw 3' or 'Flut kommt'.
_ONLY_MOVE_WORDS = rf"""
    (?! {_DATE} | {_PAIRING} ) (?: {MOVE_WORD} | [0-9\s.,:=()/] )++ $"""
# Matches the typo in 'draw=F4', 'Ebbe F4' or 'F4 z9'. Such a line counts as moves so
# that it gets an error. Otherwise it would pass for a title.
_MISTYPED_MOVE = rf"(?: = | {SIDE} \  | \b [a-z] \ ?[0-9] \  ) [a-z] \ ?[0-9] \b"
# Matches 'Ebbe: 15 Punkte' or 'Ebbe: 15, Flut: 10'. Such a line counts as moves so that
# it gets an error in its own game. Otherwise it would pass for a player's name, and
# begin the next game.
_POINTS_OF_A_SIDE = rf"""
    {SIDE} (?= \ *+ [:\t] | \ \ ? [0-9]++ \ *+ p ) [:\s]++ [0-9]{{1,2}}
    (?: \s*+ (?: punkte? | points? | pts | pkt | p ) \b \.? )?
    (?: \W++ {SIDE} \W++ [0-9] .*+ | \W*+ ) $"""
_MOVES = pattern(
    rf"""{CARD_OR_PATH} | {_MISTYPED_MOVE}
       | ^ \s*+ (?: {_NUMBER_AND_SIDE} | {VARIATION_WORD} | {_POINTS_OF_A_SIDE} )
       | ^ {_ONLY_MOVE_WORDS}"""
)

# Names and titles.

# Matches the first word of 'Ebbe: Anna' or 'Winner;Anna'.
_PERSON_KEY = rf"(?: {SIDE} | winner | sieger ) (?= \ *+ [:;|\t] | ,\S )"
# Matches the first word of 'Date: Friday'.
_ANY_KEY = r"[^\W\d] [\w-]*+ (?= : [\s;,|] )"
NAME = pattern(rf"(?P<name> {_PERSON_KEY} | {_ANY_KEY} ) [:\s;,|]++ (?P<value> .++ )")
# Matches '?', '-' or '#7'.
_SIGN_AS_NAME = r"[-?]++ | \# [0-9]++"
# Matches 'Drew', but not 'End' or 'Challenge'.
_WORD_AS_NAME = r"(?! ende? $ | challenge | reklamier ) (?-i: [A-Z] [a-z]++ )"
# Matches 'Team A1', but not 'Draw A1'.
_NAME_WITH_CARD = (
    rf"(?! {MOVE_WORD} ) [^\W\d]{{2}} \D* \b (?-i: [A-Z] ) [0-9] [^\d\#]*+"
)
# Matches a value that makes its line a name, even if the line could be read as moves.
_NAME_LIKE_A_MOVE = pattern(
    rf"{_SIGN_AS_NAME} | (?: {_WORD_AS_NAME} | {_NAME_WITH_CARD} ) (?: \ *+ \# .*+ )?"
)
# Matches the '#' of 'Ida # host', but not that of 'Club night #12'.
_COMMENT_IN_NAME = re.compile("#(?![0-9])")
# Matches 'Game 2' or '## Runde 2'. The group `more` is set if words follow the number,
# as in 'Game 2 of the cup'.
_TITLE = pattern(
    r"""\W*+ (?: game | spiel | partie | (?P<round> round | runde ) )
        \W*+ [0-9]++ (?P<more> \s*+ \w )?"""
)


def classified(line: Span, is_verbatim: bool) -> Line | None:
    """Return a line with its kind, or ``None`` for decoration.

    The kinds are tried in the order of the manual's grammar.

    Args:
        line: The line, with its margin turned into spaces.
        is_verbatim: Whether its quotes and separators are text, and mark no cells.
    """
    margin = len(line.text) - len(line.text.lstrip())
    whole = line.slice(margin) if margin else line
    text = _on_one_line(line.text)
    if not (is_verbatim or text.startswith("[")):
        line = line._replace(text=cells.without_dashes(line.text))
        text = cells.without_padding(_on_one_line(line.text))
    if _DECORATION.fullmatch(line.text.lstrip()):
        return None
    if text.startswith("["):
        return Line(Kind.TAG, whole, "", whole._replace(text=text), tag_name(text))

    # Comments, names and titles come from `text`, which has lost its empty cells. Moves
    # and headers come from `in_place`, so that an error can name a word's column.
    in_place = line.text.partition("#")[0]
    _, hash_sign, remark = text.partition("#")
    comment = hash_sign + remark
    borderless = cells.without_borders(in_place)
    if text == comment:
        return Line(Kind.COMMENT, whole, borderless + comment, whole, _title_key(text))
    if header := HEADER.match(borderless.rstrip(", \t")):
        value = line._replace(text=borderless).part(header, "value")
        return Line(Kind.HEADER, whole, comment, value, _header_key(header))

    name_words = _COMMENT_IN_NAME.split(text, maxsplit=1)[0]
    name = NAME.match(name_words.rstrip())
    moves = cells.as_words(in_place)
    is_surely_a_name = name and _NAME_LIKE_A_MOVE.fullmatch(name["value"])
    if _MOVES.search(moves) and not is_surely_a_name:
        return Line(Kind.MOVES, whole, moves + comment, whole)
    if name:
        value, comment = whole._replace(text=name_words), text[len(name_words) :]
        return Line(Kind.NAME, whole, comment, value, player_or_tag(name["name"]))
    return Line(Kind.TEXT, whole, f"#{text}", whole, _title_key(text))


def player_or_tag(name: str) -> str:
    """Return the tag that a line such as ``EBBE: Anna`` sets."""
    return name.title() if name.title() in PLAYERS else name


def _on_one_line(text: str) -> str:
    """Return a line without its margin, and without the breaks of a wrapped header."""
    return " ".join(map(str.lstrip, text.split("\n")))


def _header_key(header: re.Match[str]) -> str:
    words = header["key"] or ("rules" if header["rules"] else "result")
    return " ".join(words.lower().split()) + ":"


def _title_key(text: str) -> str:
    """Return a title's key, or "" for other text such as ``# Game 2 was better``."""
    title = _TITLE.match(text)
    if not title or (title["more"] and text.startswith("#")):
        return ""
    return _ROUND_TITLE if title["round"] else _GAME_TITLE
