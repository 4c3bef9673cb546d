"""Giving each line of a text its kind, by its look alone."""

import enum
import re
from collections.abc import Iterable, Iterator
from difflib import get_close_matches
from functools import lru_cache, partial
from itertools import islice
from typing import NamedTuple

from ebbeflut._records.record_text.shorthand import (
    CARD,
    LABELS,
    OPENER,
    SIDE,
    SQUARE,
    Form,
    Phrase,
    phrases_in,
)
from ebbeflut._records.record_text.tags import is_unfinished_tag, tag_name
from ebbeflut._records.source import Span, joined


class Kind(enum.Enum):
    """What a line holds. Each value is an example."""

    FIELD = "rules: default"
    TAG = '[Ebbe "Anna"]'
    NAME = "Ebbe: Anna"
    MOVES = "1. Ebbe draw:1=B3 place:z1"
    UNCLEAR = "plcae z1"  # It is read as moves, but says nothing about where games end.
    TEXT = "Friday's game"
    COMMENT = "# Well played."


class Line(NamedTuple):
    """A line that is neither blank nor decoration."""

    kind: Kind
    whole: Span
    content: Span
    """The part before any ``#``. In moves and fields, cell borders are spaces."""
    comment: Span | None = None
    key: str = ""
    """The name of a tag or name, or that of a field with a colon after it."""
    follows_gap: bool = False


_pattern = partial(re.compile, flags=re.VERBOSE | re.IGNORECASE)
PLAYERS = {"Ebbe", "Flut"}
FIELD = _pattern(
    rf"""(?P<key> ebbeflut \s++ record \b
                | (?: rules | result | deal \s++ {SIDE} ) (?= \s*+ : )
                | start (?= \s*+ : [\s,]*+ ef[0-9] ) )
         \s*+ :? [\s,]*+ (?P<value> .* )"""
)
NAME = _pattern(
    rf"""(?P<name> {SIDE} (?= [^\S\t]*+ [:;\t] ) | [^\W\d] [\w-]*+ (?= : [\s;,] ) )
         [^\S\t]*+ [:;\t] [:\s;,]*+ (?P<value> .++ )"""
)
_MARGIN = re.compile(r"^(?:[\s>\ufeff]|[-*+•◦·\u2013\u2014](?=\s|$))*+")
_WRITTEN_TURN = re.compile(r"[0-9]++\. (?:Ebbe|Flut) [\w:= ]++")
# Each becomes a space, so that the columns stay as they are.
_CELL_BORDERS = re.compile('[;|"“”„`*]')
_REST_OF_CELL = re.compile(r'((?:[^"]|"")*+)"[",;\t]*+')
_EMPTY_CELLS = re.compile(r"(?<![,;])[,;]{2,}+$")

_FIRST_HEADING = r"(?: turn | zug | move | n[or]\.? | number | side | seite | player )"
_TABLE_ROW = _pattern(rf'["|\s]*+ {_FIRST_HEADING} "? \ * [,;|\t] [^,;|\t]*+ [,;|\t]')
_DECORATION = _pattern(
    rf"""(?: ``` | ~~~ ) [`~]*+ \s*+ [a-z]*+ | [-=_*|:+,;"\s]++ | sep=.
       | ["|\s]*+ ebbe "? (?: \ *+ [;|\t] \s*+ | , ) "? flut ["|,;\s]*+
       | ["|\s]*+ {_FIRST_HEADING} (?: "? \ *+ [,;|\t] ["|,;\s]*+
           (?: {_FIRST_HEADING} | {SIDE} | pile | card | square | draw | place | push
             | comment | spieler | stapel | karte | feld | ziehen | legen | kommentar )
           (?: e?s )? \b (?: \ [0-9] )? ){{2,}}+ ["|,;\s]*+"""
)

_SURELY_MOVES = _pattern(
    rf"""^ \(? [0-9]++ [\s.):]++ {SIDE} \b | = \s*+ \w [0-9] \b
       | \b [a-z][0-9] \s++ [a-z][0-9]"""
)
_NAME_OR_MOVE = _pattern(rf"{SIDE} [:\s]++ (?: {CARD} | [0-9]++ | {OPENER} )")
_CARD_OR_SQUARE = _pattern(rf"\b (?: {CARD} | {SQUARE} )++ \b")

# A header that is not complete, a line break, and a line that can continue it.
_CARDS = r"(?: (?: [^\S\n] | [,/] )*+ \w\w \b )"  # Also mistyped ones, to name them.
_RESULT = rf"(?: [ ,]*+ (?: {SIDE} | [0-9]++ | after | moves? | lost | on ) \b )"
_BROKEN_HEADER = _pattern(
    rf"""(?: ebbeflut \n record \b .* | ebbeflut \s record [ :]*+ \n [0-9]++
           | rules [ ]?: \n \w++
           | result [ ]?: (?! .* flut [ ] [0-9] ) {_RESULT}*+ ,?
             \n (?: {_RESULT} | \s*+ (?: resigned | time ) | \s )++ ,?
           | deal \n {SIDE} \s*+ : .*
           | deal \s \w++ [ ]?: {_CARDS}{{0,24}} [ ,/]*+
             \n (?: {_CARDS}++ [\s,/]*+ | / )
           | start [ ]?: \n ef[0-9] .*
           | start [ :]++ ef[0-9] (?! (?=.*ebbe=) .*flut= ) [^\#\n]*+ \n [a-z][^:]*+
         ) \s*+ (?: \# .* )?"""
)
_MAY_BE_BROKEN = _pattern(r"\[ | ebbeflut | rules | result | deal | start")
_MOST_PIECES = 100


def classified_lines(lines: Iterable[Span]) -> Iterator[Line]:
    """Yield the lines that hold something, each with its kind."""
    follows_gap = False
    for span in _unwrapped(map(_without_margin, lines)):
        if line := _classified(span):
            yield line._replace(follows_gap=True) if follows_gap else line
        follows_gap = line is None


def _without_margin(line: Span) -> Span:
    text = _MARGIN.sub("", line.text, count=1)
    return Span(text.rstrip(), line.line, line.column + len(line.text) - len(text))


def _unwrapped(lines: Iterable[Span]) -> Iterator[Span]:
    """Join the pieces of each header. Moves are read across line ends anyway."""
    pieces: list[Span] = []
    for line in lines:
        if pieces and not _continues(pieces, line.text):
            yield joined(pieces)
            pieces = []
        if pieces or _MAY_BE_BROKEN.match(line.text):
            pieces.append(line)
        else:
            yield line
    if pieces:
        yield joined(pieces)


def _continues(pieces: list[Span], line: str) -> bool:
    if not line or len(pieces) >= _MOST_PIECES:
        return False
    text = " ".join(word for piece in pieces for word in piece.text.split())
    if text.startswith("["):
        return is_unfinished_tag(text) and not line.startswith(("[", "ebbeflut record"))
    return bool(_BROKEN_HEADER.fullmatch(f"{text}\n{line}"))


def _classified(line: Span) -> Line | None:
    if _WRITTEN_TURN.fullmatch(line.text):  # Most lines need no closer look.
        return Line(Kind.MOVES, line, line)
    if len(line.text) < 20 and line.text.isalpha():
        return Line(_kind_of_word(line.text), line, line)
    if line.text.startswith(("[", '"[')):
        return Line(Kind.TAG, line, line, key=tag_name(line.text))
    if _DECORATION.fullmatch(line.text):
        return None
    content, comment = _split_off_comment(line)
    cells = _CELL_BORDERS.sub(" ", content.text)
    if not (words := cells.replace(",", " ").strip()):
        return comment and Line(Kind.COMMENT, line, content, comment)
    if field := FIELD.match(words):
        value = content._replace(text=cells.rstrip(", \t")).slice(cells.find(words[0]))
        key = " ".join(field["key"].lower().split()) + ":"
        return Line(Kind.FIELD, line, value.stripped(), comment, key)
    plain = content.text.replace('"', "") if line.text[0] == '"' else content.text
    name = NAME.match(plain)
    key = player_or_tag(name["name"]) if name else ""
    kind = _kind(words, is_labelled=key in PLAYERS)
    if name and kind is Kind.TEXT:
        return Line(Kind.NAME, line, content._replace(text=plain), comment, key)
    line = line._replace(text=_EMPTY_CELLS.sub("", line.text))
    if _TABLE_ROW.match(line.text) and not _CARD_OR_SQUARE.search(line.text):
        return Line(Kind.COMMENT, line, content, line)  # Such as 'Player,Anna,Ben'.
    # A comma parts two phrases if a space follows it, and otherwise only two cells.
    moves = _CELL_BORDERS.sub(" ", re.sub(",(?= |$)", "/", content.text))
    return Line(kind, line, content._replace(text=moves.replace(",", " ")), comment)


def _split_off_comment(line: Span) -> tuple[Span, Span | None]:
    if "#" not in line.text:
        return line, None
    content, comment = line.split("#", 1)
    if content.text.count('"') % 2 and (cell := _REST_OF_CELL.fullmatch(comment.text)):
        comment = comment._replace(text=cell[1].replace('""', '"'))
    return content, comment


def player_or_tag(name: str) -> str:
    """Return the tag that a line such as ``EBBE: Anna`` sets."""
    return name.title() if name.title() in PLAYERS else name


def _kind(text: str, *, is_labelled: bool = False) -> Kind:
    """Tell moves from text. What may be mistyped moves is never taken for text."""
    if _SURELY_MOVES.search(text):
        return Kind.MOVES
    phrases = [phrase for phrase, _ in phrases_in(text)]
    if is_labelled and _is_a_player(text[4:].lstrip(": \t"), phrases[1:]):
        return Kind.TEXT
    if is_labelled and _NAME_OR_MOVE.fullmatch(text):
        return Kind.UNCLEAR
    if any(phrase.form is Form.UNKNOWN for phrase in phrases):
        is_typo = _CARD_OR_SQUARE.search(text) or _resembles_a_move(text)
        return Kind.UNCLEAR if is_typo else Kind.TEXT
    if any(phrase.form not in LABELS for phrase in phrases):
        return Kind.MOVES
    # '24.12.2026' and 'Ebbe - Flut' are no labels of a turn, but '7 3' may be.
    numbers = {p.number for p in phrases if p.number is not None}
    is_date = len(numbers) > 1 + bool(re.search(r"[\w.] [1-5]$", text))
    is_pairing = len({p.side for p in phrases if p.side}) > 1
    return Kind.TEXT if is_date or is_pairing or sum(numbers) >= 1000 else Kind.MOVES


_kind_of_word = lru_cache(maxsize=2**10)(_kind)


def _is_a_player(text: str, phrases: list[Phrase]) -> bool:
    """Tell whether the text after ``Ebbe:`` is a name, as ``Team A1`` and ``Drew``."""
    if not (phrases and re.match("[A-Z][a-z]", text)):
        return set(text) == {"?"}
    if phrases[0].form is Form.UNKNOWN:
        return all(sign.isupper() for sign in _CARD_OR_SQUARE.findall(text))
    return text.isalpha() and phrases[0].move is None


_GARBLED = _pattern(
    rf"""\b (?: {CARD} \w{{1,3}} | (?: \w? [0-9] | [a-e] \w? ) {SQUARE} ) \b  # C4zl
       | ^ (?: [0-9]++ [.):] \s*+ )? (?: {SIDE} \W++ )?+                  # C 4 z 1
         (?= .* [0-9] ) (?= .* [^\W0-9] ) \w\w? (?: \W++ \w\w? )++ \W*+ $"""
)
_WITH_AN_ARGUMENT = re.compile(r"\b([a-z]{2,12}+)[\s:=]*+[a-z]?[0-9]\b")
_LIKE_A_HEADER = re.compile(r"([a-z]++)(?:\s*+:|\s++(?:default|oversights?|\w+ \d)$)")
_VERBS = ("draw", "place", "left", "up", "ziehen", "legen", "links", "oben")
_LONE_WORDS = ("end", "challenge", "ebbe kommt", "flut kommt")
_HEADERS = ("rules", "result", "ebbeflut")


def _resembles_a_move(line: str) -> bool:
    def is_like(word: str, known: tuple[str, ...], cutoff: float = 0.75) -> bool:
        return 1 < len(word) < 20 and bool(get_close_matches(word, known, 1, cutoff))

    text = line.lower()
    # Short words are soon alike: "edn" is a typo, but "Ben" and "Ebbe: Ed" are not.
    cutoff = 0.66 if line.islower() else 0.9 if ":" in line else 0.8
    verbs = islice(_WITH_AN_ARGUMENT.finditer(text), 20)
    header = _LIKE_A_HEADER.match(text)
    return (
        bool(_GARBLED.search(line))
        or any(is_like(verb[1], _VERBS) for verb in verbs)
        or is_like(re.sub(rf"^{SIDE}[\s:]++(?!ko)", "", text), _LONE_WORDS, cutoff)
        or (header is not None and is_like(header[1], _HEADERS))
    )
