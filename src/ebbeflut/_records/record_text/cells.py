"""Removing the cell borders from a line that has no headings above it.

For a line below headings, `Row` holds the content of the cells.
"""

import csv
import re
from typing import NamedTuple

from ebbeflut._records.errors import RecordError
from ebbeflut._records.record_text.phrases import SIDE, pattern
from ebbeflut._records.source import Span

# Matches 'sep=;', a first line that tells Excel the separator.
SEPARATOR_HINT = "sep=."
DASH = r"[-\u2013\u2014]++"
# Matches the '-' in '1;Ebbe;-;z1', also in quotes.
_DASH_CELL = re.compile(rf'(?:^|(?<=[\t;|,])) *+"?{DASH}"? *+(?=[\t;|,]|$)')
# Matches 'Ebbe;-', where the dash stands for a name.
_DASH_AS_NAME = pattern(rf"""\W*+ {SIDE} [;,|\s"]++ - [;,|\s"]*+ """)
# Matches ';', '|', a quote, or one of Markdown's signs for bold and code.
_BORDER = re.compile('[;|"“”„`*]')
# Matches a comma between cells, as in 'C4,z1'. A comma with a space after it separates
# two moves instead.
_TIGHT_COMMA = re.compile(r",(?=\S)")


class Row(NamedTuple):
    """The content of a table's row, sorted by what the headings say it is."""

    moves: tuple[Span, ...] = ()
    """The turn's number, side and moves, in the order in which they are read."""
    remarks: tuple[Span, ...] = ()
    details: tuple[Span, ...] = ()
    """Dates, times and points."""
    is_unused: bool = False
    """Whether the row has a turn's number or a side, but no move."""
    fault: RecordError | None = None


def without_borders(text: str) -> str:
    """Turn borders and quotes into spaces, so that each word keeps its column."""
    return _BORDER.sub(" ", text)


def as_words(text: str) -> str:
    """Turn borders, quotes and the commas between cells into spaces."""
    return without_borders(_TIGHT_COMMA.sub(" ", text))


def has_tight_comma(text: str) -> bool:
    """Tell whether a comma looks like a separator of cells, and not like prose."""
    return bool(_TIGHT_COMMA.search(text))


def without_dashes(text: str) -> str:
    """Turn each cell that is only a dash into spaces. A comment stays as it is."""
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
    # Ignore a comma before a space or at the end, since it is usually punctuation.
    words = re.sub(",( |$)", "", row).partition("#")[0]
    if row.endswith(", ,"):
        # In a row such as 'Ebbe, Anna, , ,', the commas do separate cells.
        return without_padding(re.sub(", ++", ",", row))
    if not (separator in words or '"' in words or row.endswith(2 * separator)):
        return row
    try:
        cells = next(csv.reader([row], delimiter=separator, strict=True))
    except csv.Error:
        # The quotes are not valid CSV, so keep them as part of the text.
        cells = row.split(separator)
    return separator.join(cell for cell in cells if cell.strip()).strip()
