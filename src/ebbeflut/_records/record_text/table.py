"""Reading the rows of a table by its headings.

A row becomes the line that a person would have typed for it. Under the headings
``Square;Card;Pile;Turn;Note``, the row ``z1;C4;3;1;bold`` becomes
``1. draw:3 C4 z1 # bold``.
"""

import re
from typing import NamedTuple

from ebbeflut._core.checks import quote
from ebbeflut._core.components import Card, Square
from ebbeflut._records.errors import RecordError
from ebbeflut._records.record_text.cells import (
    SEPARATORS,
    has_tight_comma,
    is_markdown_rule,
    row_text,
    split_markdown_row,
    split_row,
    without_borders,
)
from ebbeflut._records.record_text.headings import (
    KNOWN_HEADINGS,
    Column,
    Role,
    columns_under,
    is_left_of_the_draw,
)
from ebbeflut._records.record_text.lines import Kind, Line, Row, classified
from ebbeflut._records.record_text.lookahead import Lookahead
from ebbeflut._records.record_text.phrases import (
    CARD,
    LABELS,
    SQUARE,
    VARIATION_WORD,
    Form,
    forms_in,
    holds_a_move,
    pattern,
)
from ebbeflut._records.record_text.slips import SIDE_FOR_NAME, is_like_a_move
from ebbeflut._records.source import Span, is_text

# '3', also as a spreadsheet formats it: '3.0' or '3,00'.
_NUMBER = pattern(r"(?: (?: pile | stapel ) \s*+ )? ( [0-9]{1,9} ) (?: [.,] 0*+ )?")
_CARD_OR_SQUARE = pattern(rf"(?P<card> {CARD} ) | (?P<square> {SQUARE} )")
_VARIATION = pattern(VARIATION_WORD)
# '#REF!', '#DIV/0!' or '#NV', which would otherwise pass for a comment.
_FAILED_FORMULA = re.compile(r"#(?:N/A|NV|[A-Z/0]{3,8}[!?])(?![^\t;|,])")
_NO_COLUMN = Column("", Role.UNKNOWN)
_ONCE_IN_A_TURN = (Role.SIDE, Role.PILE, Role.CARD, Role.SQUARE)
_TOO_MANY_CELLS = (
    "this row has more cells than there are headings, so this could be a move or a "
    "remark; put quotes around each cell that holds a {!r}"
)


class Cell(NamedTuple):
    """A cell that is not empty."""

    span: Span
    column: Column
    position: int
    """The index of its column."""

    @property
    def role(self) -> Role:
        """What its heading says that it holds."""
        return self.column.role

    @property
    def words(self) -> str:
        """Its text on one line, without a comment and without Markdown's signs."""
        lines = (line.partition("#")[0] for line in self.span.text.splitlines())
        return without_borders(", ".join(filter(None, lines))).strip()

    @property
    def is_label(self) -> bool:
        """Whether it gives no more than a turn's number or a side."""
        is_for_labels = self.role in (Role.TURN, Role.SIDE)
        return is_for_labels and forms_in(_as_turn_number(self.words)) <= LABELS


def table_under(line: Span, below: Lookahead[Span]) -> "Table | None":
    """Return the table that a row of headings opens, and consume that row's lines."""
    for separator in filter(line.text.__contains__, SEPARATORS):
        is_markdown = separator == "|" and is_markdown_rule(below.peek())
        try:
            row, cells = _split(line, below, separator, is_markdown)
        except RecordError:
            continue
        is_like_prose = separator == "," and not has_tight_comma(row.text)
        columns = columns_under([cell.text for cell in cells], is_like_prose)
        if columns and is_text(row):  # Bad bytes are refused as an ordinary line.
            below.skip(1 if is_markdown else row.text.count("\n"))
            return Table(columns, separator, is_markdown)
    return None


class Table:
    """The headings that apply to the rows below them."""

    def __init__(
        self, columns: list[Column], separator: str, is_markdown: bool
    ) -> None:
        self._is_markdown = is_markdown
        self._columns = columns
        self._separator = separator
        self._first = next(i for i, column in enumerate(columns) if column.heading)
        # With two columns of cards, a row has two turns, and only its order tells
        # which square belongs to which card.
        once = [column.words for column in columns if column.role in _ONCE_IN_A_TURN]
        self._is_read_in_order = len(set(once)) < len(once)

    def read(self, line: Span, below: Lookahead[Span]) -> Line | None:
        """Return the row that begins in a line, and consume the rest of that row.

        Return ``None`` for a line that is blank, or was not written as cells.
        """
        text = row_text(line)
        is_typed_note = text.startswith(("#", "[")) and not _FAILED_FORMULA.match(text)
        if is_typed_note and self._columns[0].role.is_played:
            return None
        try:
            whole, spans = _split(line, below, self._separator, self._is_markdown)
        except RecordError as error:
            return _faulty(line, error, turn=text.partition(self._separator)[0])
        if len(spans) != len(self._columns):
            is_prose = self._separator == "," and not has_tight_comma(whole.text)
            if len(spans) < 2 or is_prose or is_typed_note:
                return None
        below.skip(whole.text.count("\n"))
        if not (cells := self._cells(spans)):
            return None
        try:
            _require_no_failed_formula(cells)
            if len(spans) > len(self._columns):
                self._require_clear_remarks(cells)
            return self._as_other_line(whole, cells) or self._as_turn(whole, cells)
        except RecordError as error:
            turns = (cell.words for cell in cells if cell.role is Role.TURN)
            return _faulty(whole, error, turn=next(turns, ""))

    def _cells(self, spans: list[Span]) -> list[Cell]:
        """Give each cell its column. Without a heading, it may continue the last."""
        cells: list[Cell] = []
        for index, span in enumerate(spans):
            if not span.text:
                continue
            column = self._columns[index] if index < len(self._columns) else _NO_COLUMN
            has_neighbour = index > 0 and spans[index - 1].text
            if has_neighbour and not column.heading and _goes_on(cells[-1], span.text):
                left = cells.pop()
                both = left.span._replace(text=f"{left.span.text}, {span.text}")
                cells.append(left._replace(span=both))
            else:
                cells.append(Cell(span._replace(heading=column.name), column, index))
        return cells

    def _require_clear_remarks(self, cells: list[Cell]) -> None:
        """Refuse a move that an unquoted separator may have shifted into a remark."""
        for cell in cells:
            is_comment = cell.role in (Role.REMARK, Role.DETAIL)
            if is_comment and holds_a_move(cell.words.partition(",")[0]):
                raise cell.span.error(_TOO_MANY_CELLS.format(self._separator))

    def _as_other_line(self, whole: Span, cells: list[Cell]) -> Line | None:
        """Read a row that is no turn, such as ``Game 2;;;``, without the headings."""
        first, *others = cells
        is_leftmost = first.position <= self._first
        if first.role is Role.REMARK or not (is_leftmost or first.role.is_played):
            return None
        if any(cell.role.is_played and _plays(cell) for cell in others):
            return None
        texts = [cell.span.text for cell in cells if cell.role is not Role.REMARK]
        text = " ".join("\t".join(texts).splitlines())
        line = classified(Span(text, whole.line), is_verbatim=True)
        if line is None or line.kind is Kind.MOVES:
            return None
        if line.kind is Kind.TEXT and not line.is_title:
            played = [cell for cell in cells if cell.role.is_played]
            if not (is_leftmost and played) or any(c.is_label for c in played):
                return None
        remarks = [cell for cell in cells if cell.role is Role.REMARK]
        row = Row(remarks=tuple(map(_comment, remarks)))
        return line._replace(whole=whole, row=row)

    def _as_turn(self, whole: Span, cells: list[Cell]) -> Line:
        played = [cell for cell in cells if cell.role.is_played and cell.words]
        if not self._is_read_in_order:
            played.sort(key=self._rank)
        moves = tuple(cell.span._replace(text=_as_typed(cell)) for cell in played)
        remarks = [
            _comment(cell)
            for cell in cells
            if cell.role is not Role.DETAIL
            and ("#" in cell.span.text or not cell.role.is_played)
        ]
        details = [_comment(cell) for cell in cells if cell.role is Role.DETAIL]
        text = " ".join(move.text for move in moves)
        if _VARIATION.search(text) and (comments := remarks + details):
            one_line = " ".join(" ".join(each.text for each in comments).split())
            remarks, details = [comments[0]._replace(text=one_line)], []
        is_unused = bool(played) and all(cell.is_label for cell in played)
        row = Row(moves, tuple(remarks), tuple(details), is_unused)
        return Line(Kind.MOVES if moves else Kind.COMMENT, whole, text, whole, row=row)

    def _rank(self, cell: Cell) -> tuple[Role, int]:
        """Return a key that sorts the cells of a row as its moves were made."""
        role = cell.role
        if role in (Role.TURN, Role.SIDE) and not cell.is_label:  # It holds moves.
            is_early = is_left_of_the_draw(self._columns, cell.position)
            role = Role.BEFORE_DRAW if is_early else Role.PUSHES
        elif _is_pile(cell):
            role = Role.PILE
        return role, cell.column.number


def _split(
    line: Span, below: Lookahead[Span], separator: str, is_markdown: bool
) -> tuple[Span, list[Span]]:
    return (
        split_markdown_row(line) if is_markdown else split_row(line, below, separator)
    )


def _faulty(whole: Span, error: RecordError, turn: str) -> Line:
    """Keep an error for later. The turn's number tells which game it spoils."""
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


def _is_pile(cell: Cell) -> bool:
    """Tell whether a cell is a pile's number, which may also stand under ``Draw``."""
    is_draw = cell.column.words in ("draw", "draws", "ziehen")
    return (is_draw or cell.role is Role.PILE) and bool(_NUMBER.fullmatch(cell.words))


def _as_turn_number(words: str) -> str:
    """Add the full stop that tells a turn's number from a pile's."""
    number = _NUMBER.fullmatch(words)
    return f"{number[1]}." if number else words


def _as_typed(cell: Cell) -> str:
    """Return a cell as it would stand in a line of moves, if it fits its heading."""
    role, words, span = cell.role, cell.words, cell.span._replace(text=cell.words)
    if role is Role.TURN:
        if Form.UNKNOWN in forms_in(words) and not (
            cell.is_label or is_like_a_move(words)
        ):
            raise span.unexpected("a turn's number or moves")
        return _as_turn_number(words)
    if role is Role.ONE_SIDES_TURN:
        return f"{cell.column.words} {words}"
    if _is_pile(cell) and (pile := int(_NUMBER.sub(r"\1", words))) in range(1, 6):
        return f"draw:{pile}"
    if _is_pile(cell) or (role is Role.PILE and not holds_a_move(words)):
        raise span.unexpected("a pile from 1 to 5")
    if role is Role.SIDE:
        if not (forms_in(words) == {Form.SIDE_LABEL} or holds_a_move(words)):
            raise span.error(f"{quote(words)} is not a side; {SIDE_FOR_NAME}")
        return words
    _require_fitting_word(role, span)
    # The comma keeps 'z1' and 'up C4' in two cells from being read as 'z1 up'.
    is_whole_push = role is Role.PUSHES and _CARD_OR_SQUARE.search(words)
    return f", {words}" if is_whole_push and words[0].isalpha() else words


def _require_fitting_word(role: Role, cell: Span) -> None:
    """Refuse a word that is no card under ``Card``, or no square under ``Square``.

    Other moves may stand there, such as ``challenge`` or ``draw=C4``.
    """
    forms = forms_in(_as_turn_number(cell.text))
    is_no_move = " " not in cell.text and forms <= {Form.UNKNOWN, Form.NUMBER}
    found = _CARD_OR_SQUARE.fullmatch(cell.text)
    if role is Role.CARD and (is_no_move or (found and found["square"])):
        cell.read(Card.parse)
    elif role is Role.SQUARE and (is_no_move or (found and found["card"])):
        cell.read(Square.parse)
    elif forms == {Form.NUMBER}:
        raise cell.unexpected("pushes, such as 'C4 up', or an empty cell")


def _comment(cell: Cell) -> Span:
    """Return the comment that a cell gives. A date or the like keeps its heading."""
    text = cell.span.text
    if cell.role.is_played:
        text = "\n".join(line.partition("#")[2] for line in text.splitlines())
    elif cell.role is Role.UNKNOWN and holds_a_move(cell.words):
        raise cell.span.error(
            f"{quote(text)} could be a move or a remark, so its column needs a heading "
            f"that says which; the headings are {KNOWN_HEADINGS}"
        )
    elif cell.column.heading and cell.role is not Role.REMARK:
        text = f"{cell.column.heading.removesuffix(':')}: {text}"
    else:
        text = re.sub("^#(?![0-9])", "", text)
    return cell.span._replace(text=text)
