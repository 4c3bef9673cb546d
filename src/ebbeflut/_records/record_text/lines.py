"""Dropping a line's decoration (rule 1), and telling its kind from its look alone."""

import csv
import enum
import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ebbeflut._records.record_text.phrases import CARD, MOVE_WORD, SIDE, SQUARE, pattern
from ebbeflut._records.record_text.tags import UNFINISHED_TAG, tag_name
from ebbeflut._records.source import Span

PLAYERS = ("Ebbe", "Flut")
VERSION = "ebbeflut record:"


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
    """Its moves, in their columns, and its comment with the ``#``."""
    value: Span
    """What a tag, header or name says."""
    key: str = ""
    """What a game states only once: a tag's name, ``title:``, ``rules:`` and so on."""
    paragraph: int = 0
    """The number of the first line below the last blank one."""

    @property
    def follows_gap(self) -> bool:
        """Whether the line above is blank, or counts as blank."""
        return self.paragraph == self.whole.line

    @property
    def is_footer(self) -> bool:
        """Whether the line gives a result or a winner."""
        return self.key.lower() in ("result:", "result", "ergebnis", "winner", "sieger")


# Decoration.
_MARGIN = re.compile(r"^(?:[\s>\ufeff]|[-*+•◦·\u2013\u2014](?=\s|$))++")
_RULED = pattern(r"""(?: ``` | ~~~ ) [`~]*+ \s*+ [a-z]*+ | [-=_*|:+.,;"\s]*+ | sep=.""")
_BORDERS = re.compile('[;|"“”„`*]')
_FIRST_HEADING = r"(?: turn | zug | move | n[or]\.? | number | side | seite | player )"
_HEADINGS = pattern(
    rf"""ebbe \s*+ [,;|\t] \s*+ flut
       | (?! \w++ ,\ \w++ $ ) (?: {_FIRST_HEADING} | pile ) (?: \ *+ [,;|\t] \ *+
           (?: {_FIRST_HEADING} | {SIDE} | pile | card | square | draw | place | push
             | comment | spieler | stapel | karte | feld | ziehen | legen | kommentar )
           (?: e?s )? (?: \ [0-9] )? )++"""
)
# Cells are read from left to right, and a row's first number is its turn's.
_WRONG_COLUMNS = pattern(
    r"""(?! turn | zug | move | n ) .* (?: pile | stapel )
      | (?: (?! pile | stapel ) . )* (?: card | karte ) .* (?: pile | stapel )
      | (?: (?! card|karte|draw|zieh ) . )* (?: square | feld ) .* (?: card | karte )"""
)

# The kinds of line.
FORFEIT = rf"""(?P<loser> {SIDE} ) [\s:]++
               (?: (?: has \s++ )? resigned | resigns | g(?: ibt | ab ) \s++ auf
                 | hat \s++ aufgegeben | (?P<time> lost \s++ on \s++ time ) ) [.!]?"""
# The last two alternatives also match a mistyped header, so that its error names the
# right form.
_HEADER = pattern(
    rf"""[\s,]*+
         (?: (?P<key> ebbeflut \s++ record \b
                    | (?: rules | deal \s++ {SIDE} ) (?= \s*+ : )
                    | start (?= \s*+ : [\s,]*+ ef[0-9] ) )
           | (?: result | ergebnis ) (?= \s*+ : | \s++ {SIDE} )
           | (?= .*? \b {FORFEIT} )
           | (?= (?P<rules> (?: \w++ \W++ )? oversights? \W*+ $ ) ) )
         \s*+ :? [\s,]*+ (?P<value> (?s: .* ) )"""
)
_WRITTEN_TURN = re.compile(r"[0-9]++\. (?:Ebbe|Flut) \w++:[\w:= ]++")
_DATE = r".*? (?: [0-9]{4} | [0-9] (?! \.0\b ) [-./:] [0-9] )"
_PAIRING = rf"\W*+ (?: {SIDE} [\W\d]*+ ){{2}} $"
# The last alternative matches a mistyped card or square, so that its line is an error
# and is not read as a title or a name.
_MOVES = pattern(
    rf"""\b (?: {CARD} | [a-e]? {SQUARE} ) (?: [v-z]\w )*+ \b       # C4, z1, C4z1
       | ^ \s*+ (?: \(? [0-9]++ [\s.):]++ {SIDE} \b | variation \s*+ : )  # 1. Ebbe
       | ^ (?! {_DATE} | {_PAIRING} ) (?: {MOVE_WORD} | [0-9\s.,:=()/] )++ $  # end
       | (?: = | {SIDE} \  | \b [a-z] \ ?[0-9] \  ) [a-z] \ ?[0-9] \b  # F4 z9"""
)
NAME = pattern(
    rf"""(?P<name> (?: {SIDE} | winner | sieger ) (?= \ *+ [:;|\t] | ,\S )
                 | [^\W\d] [\w-]*+ (?= : [\s;,|] ) )
         [:\s;,|]++ (?P<value> .++ )"""
)
# After a colon, these are names although they look like moves: '?', 'Drew', 'Team A1'.
_NAME_LIKE_A_MOVE = pattern(
    rf"""[-?]++ | (?! ende? $ | challenge | reklamier ) (?-i: [A-Z] [a-z]++ )
       | (?! {MOVE_WORD} ) [^\W\d]{{2}} \D* \b (?-i: [A-Z] ) [0-9] \D*+"""
)
_TITLE = pattern(r"\W*+ (?: game | spiel | partie ) \W*+ [0-9]++ (?P<more> \s*+ \w )?")

# A header that lacks its end goes on in the next line, unless that begins a new thing.
_UNFINISHED = pattern(
    rf"""\s*+ (?! (?: .*+ \n ){{100}} )
         (?: {UNFINISHED_TAG} | ebbeflut (?: \s++ record )? | (?: rules | start ) \ ?:
           | deal (?: \s++ {SIDE} \s*+ : (?: [\s,/]*+ \w\w \b ){{0,24}} [\s,/]*+ )?
           | start \ ?: \s*+ ef[0-9] (?! (?= [^#]* ebbe= ) [^#]* flut= ) [^#]*+
           | (?: result | ergebnis ) \ ?: (?! [^#]* flut \s++ [0-9] )
             (?: [\s,] | {SIDE} | [0-9] | after | moves? | lost | on | gibt )*+ )"""
)
_NEW_THING = pattern(
    rf"\s*+ (?: $ | [\[#] | ebbeflut\ record | (?:deal|rules) .*: | \d++\.\ {SIDE} )"
)


def classified_lines(lines: Iterable[Span]) -> Iterator[Line]:
    """Yield the lines that hold something, each with its kind."""
    paragraph, kind_above, is_written = 0, None, False
    for span in _unwrapped(lines):
        if line := _classified(span, is_written):
            paragraph, kind_above = paragraph or span.line, line.kind
            yield Line(*line[:-1], paragraph)
            if line.key == VERSION:  # A spreadsheet adds quotes or cells to it.
                is_written = span.text[-1].isdigit()
        elif not (kind_above is Kind.TEXT and span.text.strip(' \t,;"')):
            paragraph = 0  # But an underline or headings do not cut off their title.


def _unwrapped(lines: Iterable[Span]) -> Iterator[Span]:
    """Turn margins into spaces, and join the pieces of each header or tag."""
    above = Span("", 0)
    for line in lines:
        text = _MARGIN.sub(lambda margin: " " * len(margin[0]), line.text)
        if _UNFINISHED.fullmatch(above.text) and not _NEW_THING.match(text):
            both = f"{above.text}\n{text}"
            if _HEADER.match(both) or "[" in above.text:
                above = Span(both, above.line)
                continue
        yield above
        above = Span(text, line.line)
    yield above


def _classified(line: Span, is_written: bool) -> Line | None:
    """Try the kinds in the order of the manual's grammar. Decoration gives ``None``."""
    margin = len(line.text) - len(line.text.lstrip())
    whole = line.slice(margin) if margin else line
    if _WRITTEN_TURN.fullmatch(whole.text):  # Most lines need no closer look.
        return Line(Kind.MOVES, whole, line.text, whole)
    if _RULED.fullmatch(whole.text):
        return None
    row = re.sub(r"\n *", " ", whole.text)
    # The library writes tags and comments as they are, and never as cells.
    if not row.startswith(("[", "#") if is_written else "["):
        row = _without_padding(row)
    if _HEADINGS.fullmatch(row):
        # As a header, wrong columns are refused later, and spoil only their own game.
        is_wrong = _WRONG_COLUMNS.match(row[:500])
        return Line(Kind.HEADER, whole, "", whole, "columns:") if is_wrong else None
    if row.startswith("["):
        return Line(Kind.TAG, whole, "", whole._replace(text=row), tag_name(row))

    words = row.partition("#")[0]
    comment, title = row[len(words) :], _TITLE.match(row)
    # Here borders become spaces, so that an error can name its column.
    content = line.text.partition("#")[0]
    plain = _BORDERS.sub(" ", content)
    if not words:
        key = "title:" if title and not title["more"] else ""
        return Line(Kind.COMMENT, whole, plain + comment, whole, key)
    if header := _HEADER.match(plain.rstrip(", \t")):
        key = header["key"] or ("rules" if header["rules"] else "result")
        key = " ".join(key.lower().split()) + ":"
        value = line._replace(text=plain).part(header, "value")
        return Line(Kind.HEADER, whole, comment, value, key)
    name = NAME.match(words.rstrip())
    is_name = name and _NAME_LIKE_A_MOVE.fullmatch(name["value"])
    # A comma with a space after it separates two moves, and one without only cells.
    moves = _BORDERS.sub(" ", re.sub(r",(?=\S)", " ", content))
    if _MOVES.search(moves) and not is_name:
        return Line(Kind.MOVES, whole, moves + comment, whole)
    if name:
        key = player_or_tag(name["name"])
        return Line(Kind.NAME, whole, comment, whole._replace(text=words), key)
    return Line(Kind.TEXT, whole, f"#{row}", whole, "title:" if title else "")


def _without_padding(row: str) -> str:
    """Return a row of a table without its quotes and its empty cells."""
    unquoted = re.sub('"[^"]*+"', "", row)
    found = re.search(r"[,;|]$", unquoted) or re.search(r"[\t;|]", unquoted)
    border = found[0] if found else ","
    # A comma before a space, or alone at the end, is punctuation.
    before = re.sub(",( |$)", "", row).partition("#")[0]
    if not (border in before or '"' in before or row.endswith(2 * border)):
        return row
    try:
        cells = next(csv.reader([row], delimiter=border, strict=True))
    except csv.Error:  # These quotes are part of the text.
        cells = row.split(border)
    return border.join(cell for cell in cells if cell.strip()).strip()


def player_or_tag(name: str) -> str:
    """Return the tag that a line such as ``EBBE: Anna`` sets."""
    return name.title() if name.title() in PLAYERS else name
