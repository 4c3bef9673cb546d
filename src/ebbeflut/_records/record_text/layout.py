"""The layout of a text: its paragraphs, its tables, and its ordinary lines."""

import re
from collections.abc import Iterable, Iterator

from ebbeflut._records.record_text.lines import PLAYERS, VERSION, Kind, Line, classified
from ebbeflut._records.record_text.lookahead import Lookahead
from ebbeflut._records.record_text.table import Table, table_under
from ebbeflut._records.record_text.wrapping import unwrapped
from ebbeflut._records.source import Span

# Matches a turn as the library writes it, such as '1. Ebbe draw:1=B3 place:z1'. Also
# matches the indented line in which a turn goes on below a comment.
_WRITTEN_TURN = re.compile(
    r"[0-9]++\. (?:Ebbe|Flut) \w++:[\w:= ]++| {4}(?:place|left|up):[v-z][1-5][\w:= ]*+"
)
# Matches the start of a tag, comment, variation or header as the library writes it.
# Such a line is never split into cells, even if a user's text in it has separators.
_WRITTEN_LINE = re.compile(r"[\s>]*+(?:[\[#]|(?:variation|rules|result|deal \w++): )")


def lines_in(spans: Iterable[Span]) -> Iterator[Line]:
    """Yield the lines that hold something, each with its kind and its paragraph."""
    below = Lookahead(spans)
    table: Table | None = None
    # Whether the library wrote this game, judging by the look of its version line.
    is_written = False
    # The number of the paragraph's first line, or 0 right below a blank line.
    paragraph = 0
    kind_above: Kind | None = None
    # True if a line of this paragraph has named a player, and no line of moves has
    # followed it.
    is_below_players = False
    for span in below:
        if _WRITTEN_TURN.fullmatch(span.text):  # Most lines need no closer look.
            paragraph = paragraph or span.line
            kind_above, is_below_players = Kind.MOVES, False
            yield Line(Kind.MOVES, span, span.text, span, "", paragraph)
            continue
        is_verbatim = is_written and bool(_WRITTEN_LINE.match(span.text))
        if not is_verbatim and (new_table := table_under(span, below, table)):
            table = new_table
            # A row of headings counts as a blank line, unless a title or the players'
            # names stand right above it.
            if not (kind_above is Kind.TEXT or is_below_players):
                paragraph = 0
            continue
        row = table.read(span, below) if table and not is_verbatim else None
        line = row or classified(unwrapped(span, below), is_verbatim)
        if line is None:
            is_blank = not span.text.strip(' \t,;">')
            is_titles_underline = kind_above is Kind.TEXT and not is_blank
            if not is_titles_underline:
                paragraph, is_below_players = 0, False
            continue
        if line.key in PLAYERS or line.kind is Kind.MOVES:
            is_below_players = line.key in PLAYERS
        if line.key == VERSION:
            table = None
            # Tell whether the library wrote this game. If it did, the version line ends
            # in a digit. In a spreadsheet's export, a quote or a separator follows the
            # digit.
            is_written = span.text[-1].isdigit()
        paragraph, kind_above = paragraph or span.line, line.kind
        yield line._replace(paragraph=paragraph)
