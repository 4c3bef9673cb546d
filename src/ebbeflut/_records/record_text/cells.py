"""The cells in a line that a spreadsheet or a Markdown table has written."""

import csv
import re
from collections.abc import Iterable
from itertools import chain, islice
from typing import NamedTuple

from ebbeflut._records.errors import RecordError
from ebbeflut._records.record_text.lookahead import Lookahead
from ebbeflut._records.record_text.phrases import SIDE, pattern
from ebbeflut._records.source import Span

SEPARATORS = "\t;|,"
# 'sep=;', a first line that tells Excel the separator.
SEPARATOR_HINT = "sep=."
_DASH = r"[-\u2013\u2014]++"
# The '-' in '1;Ebbe;-;z1', also in quotes.
_DASH_CELL = re.compile(rf'(?:^|(?<=[\t;|,])) *+"?{_DASH}"? *+(?=[\t;|,]|$)')
# 'Ebbe;-', where the dash stands for a name.
_DASH_AS_NAME = pattern(rf"""\W*+ {SIDE} [;,|\s"]++ - [;,|\s"]*+ """)
# All that stands around a cell's text, with Markdown's signs for bold and code.
_BORDER = re.compile('[;|"“”„`*]')
# A comma between cells, as in 'C4,z1'. With a space after it, it separates two moves.
_TIGHT_COMMA = re.compile(r",(?=\S)")
# '> ' or a bullet. A tab is not part of it, since it may follow an empty cell.
_ROW_MARGIN = re.compile(r"(?:[ >]|[-*+•◦·\u2013\u2014] )*+")
# '|:--|---|'
_MARKDOWN_RULE = re.compile(r"[\s>|:]*+-[-\s|:]*+")
# A '|' that no backslash escapes.
_MARKDOWN_BORDER = re.compile(r"(?<!\\)\|")
_OPEN_QUOTE = (
    'a quote opens a cell in this row, and none closes it; within a cell, write ""'
)


class Row(NamedTuple):
    """What a row says under the headings of its table."""

    moves: tuple[Span, ...] = ()
    """The turn's number, side and moves, in the order in which they are read."""
    remarks: tuple[Span, ...] = ()
    details: tuple[Span, ...] = ()
    """Dates, times and points."""
    is_unused: bool = False
    """Whether it has a number or a side, but no move."""
    fault: RecordError | None = None


def without_borders(text: str) -> str:
    """Turn borders and quotes into spaces, so that each word keeps its column."""
    return _BORDER.sub(" ", text)


def as_words(text: str) -> str:
    """Like `without_borders`, and also for the commas between cells."""
    return without_borders(_TIGHT_COMMA.sub(" ", text))


def has_tight_comma(text: str) -> bool:
    """Tell whether a comma looks like a separator of cells, and not like prose."""
    return bool(_TIGHT_COMMA.search(text))


def without_dashes(text: str) -> str:
    """Turn each cell that is only a dash into spaces, up to a comment."""
    if _DASH_AS_NAME.fullmatch(text):
        return text
    cells, hash_sign, comment = text.partition("#")
    cells = _DASH_CELL.sub(lambda dash: " " * len(dash[0]), cells)
    return (cells + hash_sign + comment).rstrip()


def without_padding(row: str) -> str:
    """Drop the quotes and the empty cells of a line, as in ``"Friday";;;``.

    No headings tell the separator here, so it is guessed. Prose stays as it is.
    """
    unquoted = re.sub('"[^"]*+"', "", row)
    found = re.search(r"[,;|]$", unquoted) or re.search(r"[\t;|]", unquoted)
    separator = found[0] if found else ","
    # A comma before a space, or alone at the end, is punctuation.
    words = re.sub(",( |$)", "", row).partition("#")[0]
    if row.endswith(", ,"):  # As in 'Ebbe, Anna, , ,', where the commas separate cells.
        return without_padding(re.sub(", ++", ",", row))
    if not (separator in words or '"' in words or row.endswith(2 * separator)):
        return row
    try:
        cells = next(csv.reader([row], delimiter=separator, strict=True))
    except csv.Error:  # These quotes are part of the text.
        cells = row.split(separator)
    return separator.join(cell for cell in cells if cell.strip()).strip()


def row_text(line: Span) -> str:
    """Return a line without its margin, and with the tabs of its last empty cells."""
    text = line.source.rstrip("\r\n")
    margin = _ROW_MARGIN.match(text)
    return text[margin.end() :] if margin else text


def is_markdown_rule(line: Span | None) -> bool:
    """Tell whether a line is the rule below the headings of a Markdown table."""
    return bool(line and "|" in line.text and _MARKDOWN_RULE.fullmatch(line.text))


def split_markdown_row(line: Span) -> tuple[Span, list[Span]]:
    """Like `split_row`, for a table in which quotes are text."""
    texts = _MARKDOWN_BORDER.split(row_text(line).strip().removeprefix("|"))
    if not texts[-1]:  # This is what follows the closing border.
        texts.pop()
    return line, _located([text.replace(r"\|", "|") for text in texts], line)


def split_row(
    line: Span, below: Lookahead[Span], separator: str
) -> tuple[Span, list[Span]]:
    """Return the whole row that begins in a line, and its cells.

    A quoted cell may go on in the lines below, which are not consumed. A cell that is
    only a dash comes back empty.

    Raises:
        RecordError: If a quoted cell has no end.
    """
    texts, count = _csv_row(line, below, separator)
    lines = [line, *islice(below.ahead(), count - 1)]
    row = Span("\n".join(each.text for each in lines), line.line)
    return row, _located(texts, row)


def _csv_row(
    line: Span, below: Lookahead[Span], separator: str
) -> tuple[list[str], int]:
    """Return the texts of a row's cells, and the number of lines that it takes."""

    def read(lines: Iterable[Span], strict: bool) -> tuple[list[str], int]:
        texts = (row_text(each) + "\n" for each in lines)
        rows = csv.reader(
            texts, delimiter=separator, skipinitialspace=True, strict=strict
        )
        return next(rows), rows.line_num

    if len(line.text) > csv.field_size_limit():
        raise line.error(f"this row has over {csv.field_size_limit():,} characters")
    try:
        return read(chain([line], below.ahead()), strict=True)
    except csv.Error:
        if line.text.count('"') % 2:
            raise line.error(_OPEN_QUOTE) from None
        return read([line], strict=False)  # A typed cell, such as: "Moin" he said


def _located(texts: list[str], row: Span) -> list[Span]:
    """Find each cell in its row, since `csv` does not tell where it stands."""
    cells, start = [], 0
    for text in map(str.strip, texts):
        # The row may spell the rest of the text in another way, as in "a ""b""".
        head = re.split(r'["|\n]', text, maxsplit=1)[0].strip()
        start = max(row.text.find(head, start), start)
        content = "" if re.fullmatch(_DASH, text) else text
        cells.append(Span(content, row.line, row.text, start))
        start += len(text)
    return cells
