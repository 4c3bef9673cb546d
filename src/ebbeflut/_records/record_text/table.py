"""Finding a table's headings, and giving each cell below them its column."""

import re
from collections.abc import Iterator
from itertools import islice

from ebbeflut._core.checks import quote
from ebbeflut._records.errors import RecordError
from ebbeflut._records.record_text.cells import Row, has_tight_comma
from ebbeflut._records.record_text.headings import (
    Column,
    Role,
    are_surely_headings,
    columns_under,
    may_be_headings,
)
from ebbeflut._records.record_text.lines import Kind, Line, classified
from ebbeflut._records.record_text.lookahead import Lookahead
from ebbeflut._records.record_text.phrases import holds_a_move
from ebbeflut._records.record_text.slips import is_score_line
from ebbeflut._records.record_text.splitting import (
    SEPARATORS,
    Dialect,
    ends_softly,
    is_markdown_rule,
    row_text,
    split_row,
)
from ebbeflut._records.record_text.turn_row import Cell, comment_in, turn_in
from ebbeflut._records.source import Span, is_text

# Matches '#REF!', '#DIV/0!' or '#NV', which would otherwise pass for a comment.
_FAILED_FORMULA = re.compile(r"#(?:N/A|NV|[A-Z/0]{3,8}[!?])(?![^\t;|,])")
_NO_COLUMN = Column("", Role.UNKNOWN)
_TOO_MANY_CELLS = (
    "this row has more cells than there are headings, so this could be a move or a "
    "remark; put quotes around each cell that holds a {!r}"
)
_UNCLEAR_BREAK = (
    "this line ends in an unusual line break, which could end a row or stand in a "
    "cell; replace it with an ordinary one, and put quotes around a cell that holds it"
)


def table_under(
    line: Span, below: Lookahead[Span], current: "Table | None"
) -> "Table | None":
    """Return the table that a row of headings opens, and consume that row's lines."""
    separators = [each for each in SEPARATORS if each in line.text]
    if current and current.separator in separators:
        # Within a table, the other separators are just text in its cells.
        separators = [current.separator]
    for separator in separators:
        is_markdown = separator == "|" and is_markdown_rule(below.peek())
        dialect = Dialect(separator, is_markdown, ends_softly(line))
        try:
            row, cells = split_row(line, below, dialect)
        except RecordError:
            continue
        columns = columns_under([cell.text for cell in cells])
        # If the row has invalid bytes, leave it as an ordinary line, so that the reader
        # reports them.
        if columns is None or not is_text(row):
            continue
        is_like_prose = _is_like_prose(row, dialect)
        further_lines = 1 if is_markdown else row.text.count("\n")
        rows_below = islice(below.ahead(), further_lines, None)
        if are_surely_headings(columns, is_like_prose) or (
            not is_like_prose
            and may_be_headings(columns, is_markdown)
            and _fit_a_turn(columns, rows_below, dialect)
        ):
            below.skip(further_lines)
            return Table(columns, dialect, is_like_prose)
    return None


def _fit_a_turn(columns: list[Column], lines: Iterator[Span], dialect: Dialect) -> bool:
    """Tell whether the next row has a move, and a heading above each of its cells."""
    if (first := next(lines, None)) is None:
        return False
    try:
        _, cells = split_row(first, Lookahead(lines), dialect)
    except RecordError:
        return False
    filled = [index for index, cell in enumerate(cells) if cell.text]
    headed = [index for index, column in enumerate(columns) if column.heading]
    has_move = any(holds_a_move(cell.text) for cell in cells)
    return has_move and len(cells) > 1 and set(filled) <= set(headed)


def _is_like_prose(row: Span, dialect: Dialect) -> bool:
    """Tell whether a row is separated by commas, and a space follows each."""
    return dialect.separator == "," and not has_tight_comma(row.text)


class Table:
    """The headings that apply to the rows below them."""

    def __init__(
        self, columns: list[Column], dialect: Dialect, is_like_prose: bool
    ) -> None:
        self._columns = columns
        self._dialect = dialect
        self.separator = dialect.separator
        self._is_like_prose = is_like_prose
        self._leftmost = next(i for i, column in enumerate(columns) if column.heading)

    def read(self, line: Span, below: Lookahead[Span]) -> Line | None:
        """Return the row that begins in a line, and consume the rest of that row.

        Return ``None`` for a line that is blank, or was not written as cells.
        """
        text = row_text(line)
        is_typed_note = text.startswith(("#", "[")) and not _FAILED_FORMULA.match(text)
        if is_typed_note and self._columns[0].role.is_played:
            return None
        try:
            whole, spans = split_row(line, below, self._dialect)
        except RecordError as error:
            return _faulty(line, error, turn=text.partition(self.separator)[0])
        fits_headings = len(spans) == len(self._columns)
        if not fits_headings and (is_typed_note or self._is_typed_line(whole, spans)):
            return None
        below.skip(whole.text.count("\n"))
        if not (cells := self._cells(spans)):
            return None
        try:
            _require_no_failed_formula(cells)
            if len(spans) > len(self._columns):
                if ends_softly(line) and not self._dialect.soft_breaks_end_rows:
                    raise line.error(_UNCLEAR_BREAK)
                self._require_clear_remarks(cells)
            return self._as_other_line(whole, cells) or turn_in(
                whole, cells, self._columns
            )
        except RecordError as error:
            turns = (cell.words for cell in cells if cell.role is Role.TURN)
            return _faulty(whole, error, turn=next(turns, ""))

    def _is_typed_line(self, whole: Span, spans: list[Span]) -> bool:
        """Tell whether a line has no separator, or commas that are only punctuation."""
        if len(spans) < 2:
            return True
        is_written_like_headings = self._is_like_prose and holds_a_move(whole.text)
        return _is_like_prose(whole, self._dialect) and not is_written_like_headings

    def _cells(self, spans: list[Span]) -> list[Cell]:
        """Give each cell its column. Join a cell to its left one if it continues it."""
        cells: list[Cell] = []
        for index, span in enumerate(spans):
            if not span.text:
                continue
            column = self._columns[index] if index < len(self._columns) else _NO_COLUMN
            has_neighbour = index > 0 and spans[index - 1].text
            if has_neighbour and (
                self._is_in_typed_comment(cells[-1], span)
                or (not column.heading and _goes_on(cells[-1], span.text))
            ):
                left = cells.pop()
                both = left.span._replace(text=f"{left.span.text}, {span.text}")
                cells.append(left._replace(span=both))
            else:
                cells.append(Cell(span._replace(heading=column.name), column, index))
        return cells

    def _is_in_typed_comment(self, left: Cell, span: Span) -> bool:
        """Tell whether the comma before a cell is punctuation within a typed comment.

        In ``y1 # or, C4 up``, the space after the comma shows this. A spreadsheet
        writes no space after a separator.
        """
        has_comment = left.role.is_played and "#" in left.span.text
        has_tight_commas = self.separator == "," and not self._is_like_prose
        follows_a_space = span.source.endswith(", ", 0, span.offset)
        return has_comment and has_tight_commas and follows_a_space

    def _require_clear_remarks(self, cells: list[Cell]) -> None:
        """Refuse a move that an unquoted separator may have shifted into a remark."""
        for cell in cells:
            is_comment = cell.role in (Role.REMARK, Role.DETAIL)
            if is_comment and holds_a_move(cell.words.partition(",")[0]):
                raise cell.span.error(_TOO_MANY_CELLS.format(self.separator))

    def _as_other_line(self, whole: Span, cells: list[Cell]) -> Line | None:
        """Read a row that is no turn, such as ``Game 2;;;``, without the headings."""
        first, *others = cells
        is_leftmost = first.position <= self._leftmost
        if first.role is Role.REMARK or not (is_leftmost or first.role.is_played):
            return None
        if any(cell.role.is_played and _plays(cell) for cell in others):
            return None
        texts = [cell.span.text for cell in cells if cell.role is not Role.REMARK]
        text = " ".join(self.separator.join(texts).splitlines())
        line = classified(Span(text, whole.line), is_verbatim=True)
        if line is None:
            return None
        # The row 'Ebbe;4' is a score, unless 'Ebbe' stands in the column for sides.
        is_score = first.role is not Role.SIDE and is_score_line(line)
        if line.kind is Kind.MOVES and not is_score:
            return None
        if line.kind is Kind.TEXT:
            # Text like 'Game 2' is a title in any column. Other text is a title if it
            # begins in the first column, and some of it stands in a column for moves.
            # But a row with a turn's number or a side is never a title.
            is_among_moves = any(cell.role.is_played for cell in cells)
            may_be_title = line.is_title or (is_leftmost and is_among_moves)
            if not may_be_title or any(cell.is_label for cell in cells):
                return None
        remarks = [cell for cell in cells if cell.role is Role.REMARK]
        row = Row(remarks=tuple(map(comment_in, remarks)))
        return line._replace(whole=whole, row=row)


def _faulty(whole: Span, error: RecordError, turn: str) -> Line:
    """Return a line of moves that carries an error, for the reader to raise later.

    The line keeps the turn's number, which helps to tell the game that it belongs to.
    """
    return Line(Kind.MOVES, whole, turn, whole, row=Row(fault=error))


def _require_no_failed_formula(cells: list[Cell]) -> None:
    for cell in cells:
        if cell.role.is_played and _FAILED_FORMULA.fullmatch(cell.span.text):
            problem = f"a formula has failed with {quote(cell.span.text)}"
            raise cell.span.error(f"{problem}; type the value in its place")


def _goes_on(left: Cell, text: str) -> bool:
    """Tell whether a text without a heading is the rest of the cell to its left."""
    if left.role is Role.REMARK or "#" in left.span.text:
        return True
    has_moves = left.role in (Role.PUSHES, Role.TURN) and not left.is_label
    return has_moves and holds_a_move(text)


def _plays(cell: Cell) -> bool:
    """Tell whether a cell has a move. Under ``Side``, ``Team A1`` is a name."""
    return cell.role is not Role.SIDE and holds_a_move(cell.words)
