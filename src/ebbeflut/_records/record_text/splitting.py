"""Splitting a row of a CSV file or a Markdown table into its cells."""

import csv
import re
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import NamedTuple

from ebbeflut._records.record_text.cells import DASH
from ebbeflut._records.record_text.lookahead import Lookahead
from ebbeflut._records.source import Span

SEPARATORS = "\t;|,"
# A *soft break* ends a line of text, but no row of a CSV file, so spreadsheets put no
# quotes around it. Word processors write one for Shift+Enter.
_SOFT_BREAKS = "\v\f\x1c\x1d\x1e\x85\u2028\u2029"
_SOFT_BREAK = "\u2028"
# Matches '> ' or a bullet before a row. A leading tab is not part of the margin, since
# it may be the separator after an empty first cell.
_MARGIN = re.compile(r"(?:[ >]|[-*+•◦·\u2013\u2014] )*+")
# Matches '|:--|---|'.
_MARKDOWN_RULE = re.compile(r"[\s>|:]*+-[-\s|:]*+")
# Matches a '|' that no backslash escapes.
_MARKDOWN_BORDER = re.compile(r"(?<!\\)\|")
_OPEN_QUOTE = (
    'a quote opens a cell in this row, and none closes it; within a cell, write ""'
)


class Dialect(NamedTuple):
    """How a table is written, as detected from its row of headings."""

    separator: str
    is_markdown: bool
    """Whether the table is Markdown, in which quotes are ordinary text."""
    soft_breaks_end_rows: bool


def split_row(
    line: Span, below: Lookahead[Span], dialect: Dialect
) -> tuple[Span, list[Span]]:
    """Return the whole row that begins in a line, and its cells.

    A cell may go on in the lines below, which are not consumed. A cell that is only a
    dash comes back empty.

    Raises:
        RecordError: If a quoted cell has no end.
    """
    lines = _RowLines(line, below, dialect)
    texts = _markdown_cells(lines) if dialect.is_markdown else _csv_cells(lines)
    row = Span("\n".join(each.text for each in lines.taken), line.line)
    return row, _located([text.replace(_SOFT_BREAK, "\n") for text in texts], row)


def row_text(line: Span) -> str:
    """Return a line without its margin, and with the tabs of its last empty cells."""
    return _without_break(line).removeprefix(_margin(line))


def ends_softly(line: Span) -> bool:
    """Tell whether a line ends in a soft break."""
    return line.source.endswith(tuple(_SOFT_BREAKS))


def is_markdown_rule(line: Span | None) -> bool:
    """Tell whether a line is the rule below the headings of a Markdown table."""
    return bool(line and "|" in line.text and _MARKDOWN_RULE.fullmatch(line.text))


class _RowLines:
    """Feeds `csv` a row's first line and those below it, joined at soft breaks."""

    def __init__(self, first: Span, below: Lookahead[Span], dialect: Dialect) -> None:
        self.first = first
        self.dialect = dialect
        self.taken: list[Span] = []
        """The lines that the latest iteration has read, which make up the row."""
        self._below = below

    def __iter__(self) -> Iterator[str]:
        self.taken, text = [], ""
        # Strip only the first line's margin from each line. If a later line has a
        # bullet of its own, that bullet is part of a cell.
        margin = _margin(self.first)
        for line in chain([self.first], self._below.ahead()):
            self.taken.append(line)
            text += _without_break(line).removeprefix(margin)
            may_go_on = text.strip() and not self.dialect.soft_breaks_end_rows
            if may_go_on and ends_softly(line):
                text += _SOFT_BREAK
            else:
                yield text + "\n"
                text = ""
        if text:
            yield text


def _markdown_cells(lines: _RowLines) -> list[str]:
    texts = _MARKDOWN_BORDER.split(next(iter(lines)).strip().removeprefix("|"))
    if not texts[-1]:
        texts.pop()  # The empty text after the closing '|' is not a cell.
    return [text.replace(r"\|", "|") for text in texts]


def _csv_cells(lines: _RowLines) -> list[str]:
    def read(texts: Iterable[str], strict: bool) -> list[str]:
        separator = lines.dialect.separator
        return next(
            csv.reader(texts, delimiter=separator, skipinitialspace=True, strict=strict)
        )

    text, limit = next(iter(lines)), csv.field_size_limit()
    if len(text) > limit:
        raise lines.first.error(f"this row has over {limit:,} characters")
    try:
        return read(lines, strict=True)
    except csv.Error:
        if text.count('"') % 2:
            raise lines.first.error(_OPEN_QUOTE) from None
        # The quotes are balanced, so try again without `strict`. That accepts text
        # after a closing quote, as in the cell '"Moin" he said'.
        return read([next(iter(lines))], strict=False)


def _margin(line: Span) -> str:
    margin = _MARGIN.match(line.source)
    return margin[0] if margin else ""


def _without_break(line: Span) -> str:
    return line.source.rstrip("\r\n" + _SOFT_BREAKS)


def _located(texts: list[str], row: Span) -> list[Span]:
    """Find each cell in its row, since `csv` does not tell where it stands."""
    cells, start = [], 0
    for text in map(str.strip, texts):
        # Search only for the cell's text up to its first quote, bar or line break. The
        # row may have those escaped, as in "a ""b""".
        head = re.split(r'["|\n]', text, maxsplit=1)[0].strip()
        start = max(row.text.find(head, start), start)
        content = "" if re.fullmatch(DASH, text) else text
        cells.append(Span(content, row.line, row.text, start))
        start += len(text)
    return cells
