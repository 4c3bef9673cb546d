"""The layout of a text: its paragraphs, its tables, and its ordinary lines."""

import re
from collections.abc import Iterable, Iterator

from ebbeflut._records.record_text.lines import PLAYERS, VERSION, Kind, Line, classified
from ebbeflut._records.record_text.lookahead import Lookahead
from ebbeflut._records.record_text.table import Table, table_under
from ebbeflut._records.record_text.wrapping import unwrapped
from ebbeflut._records.source import Span

# '1. Ebbe draw:1=B3 place:z1', as the library writes it, or its rest below a comment.
_WRITTEN_TURN = re.compile(
    r"[0-9]++\. (?:Ebbe|Flut) \w++:[\w:= ]++| {4}(?:place|left|up):[v-z][1-5][\w:= ]*+"
)
# The start of the library's other lines. They have no cells, whatever a user's text in
# them looks like.
_WRITTEN_LINE = re.compile(r"[\s>]*+(?:[\[#]|(?:variation|rules|result|deal \w++): )")


def lines_in(spans: Iterable[Span]) -> Iterator[Line]:
    """Yield the lines that hold something, each with its kind and its paragraph."""
    below = Lookahead(spans)
    table: Table | None = None
    is_written = False  # Whether the last version line was as the library writes it.
    start, above, has_names = 0, None, False
    for span in below:
        if _WRITTEN_TURN.fullmatch(span.text):  # Most lines need no closer look.
            start, above, has_names = start or span.line, Kind.MOVES, False
            yield Line(Kind.MOVES, span, span.text, span, "", start)
            continue
        is_verbatim = is_written and bool(_WRITTEN_LINE.match(span.text))
        if not is_verbatim and (new_table := table_under(span, below)):
            table = new_table
            # Headings count as a blank line, but not below their title or players.
            if not (above is Kind.TEXT or has_names):
                start = 0
            continue
        row = table.read(span, below) if table and not is_verbatim else None
        if line := row or classified(unwrapped(span, below), is_verbatim):
            if line.key in PLAYERS or line.kind is Kind.MOVES:
                has_names = line.key in PLAYERS
            if line.key == VERSION:  # A spreadsheet adds quotes or cells to it.
                table, is_written = None, span.text[-1].isdigit()
            start, above = start or span.line, line.kind
            yield line._replace(paragraph=start)
        elif not (above is Kind.TEXT and span.text.strip(' \t,;">')):
            start, has_names = 0, False  # But an underline belongs to its title.
