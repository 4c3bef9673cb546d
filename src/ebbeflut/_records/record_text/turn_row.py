"""A row of a table that holds a turn.

A row becomes the line that a person would have typed for it. Under the headings
``Square;Card;Pile;Turn;Note``, the row ``z1;C4;3;1;bold`` becomes
``1. draw:3 C4 z1 # bold``.
"""

import re
from typing import NamedTuple

from ebbeflut._core.checks import quote
from ebbeflut._core.components import Card, Square
from ebbeflut._records.record_text.cells import Row, without_borders
from ebbeflut._records.record_text.headings import (
    KNOWN_HEADINGS,
    Column,
    Role,
    is_left_of_the_draw,
)
from ebbeflut._records.record_text.lines import Kind, Line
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
from ebbeflut._records.source import Span

# Matches '3' or 'pile 3', also as a spreadsheet formats it: '3.0' or '3,00'.
_NUMBER = pattern(r"(?: (?: pile | stapel ) \s*+ )? ( [0-9]{1,9} ) (?: [.,] 0*+ )?")
_CARD_OR_SQUARE = pattern(rf"(?P<card> {CARD} ) | (?P<square> {SQUARE} )")
# Matches 'up C4' or 'left:z1'.
_DIRECTION_FIRST = pattern(rf"[a-z]{{2}} [a-z\s:]*? \b (?: {CARD} | {SQUARE} )")
_VARIATION = pattern(VARIATION_WORD)
_VARIATION_ENDS_ROW = (
    "a variation reaches to the end of its row; put the moves below it in the next row"
)
_ONCE_IN_A_TURN = (Role.SIDE, Role.PILE, Role.CARD, Role.SQUARE)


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
    def lines(self) -> list[str]:
        """Its lines without their comments, and without those that are then empty."""
        lines = (line.partition("#")[0] for line in self.span.text.splitlines())
        return [line for line in lines if line]

    @property
    def words(self) -> str:
        """Its text on one line, without a comment and without Markdown's signs."""
        return without_borders(", ".join(self.lines)).strip()

    @property
    def is_label(self) -> bool:
        """Whether it gives no more than a turn's number or a side."""
        is_for_labels = self.role in (Role.TURN, Role.SIDE)
        return is_for_labels and forms_in(_as_turn_number(self.words)) <= LABELS


def turn_in(whole: Span, cells: list[Cell], columns: list[Column]) -> Line:
    """Return a row as a line of moves, or as a comment if it has nothing else.

    Raises:
        RecordError: If a cell does not fit its heading.
    """
    played = [cell for cell in cells if cell.role.is_played and cell.words]
    if not _has_several_turns(columns):
        played.sort(key=lambda cell: _rank(cell, columns))
    moves = tuple(cell.span._replace(text=_as_typed(cell)) for cell in played)
    text = " ".join(move.text for move in moves)

    with_comment = [
        cell for cell in cells if not cell.role.is_played or "#" in cell.span.text
    ]
    remarks = [
        comment_in(cell) for cell in with_comment if cell.role is not Role.DETAIL
    ]
    details = [comment_in(cell) for cell in with_comment if cell.role is Role.DETAIL]
    if _VARIATION.search(text) and (comments := remarks + details):
        # Join the comments, since a variation takes only the comment on its own line.
        one_line = " ".join(word for each in comments for word in each.text.split())
        remarks, details = [comments[0]._replace(text=one_line)], []

    is_unused = bool(played) and all(cell.is_label for cell in played)
    row = Row(moves, tuple(remarks), tuple(details), is_unused)
    return Line(Kind.MOVES if moves else Kind.COMMENT, whole, text, whole, row=row)


def _has_several_turns(columns: list[Column]) -> bool:
    """Tell whether the headings repeat, as in ``Card,Square,Card,Square``.

    Then only the order of the columns tells which square belongs to which card.
    """
    once = [column.words for column in columns if column.role in _ONCE_IN_A_TURN]
    return len(set(once)) < len(once)


def _rank(cell: Cell, columns: list[Column]) -> tuple[Role, int]:
    """Return a key that sorts the cells of a row as its moves were made."""
    role = cell.role
    if role in (Role.TURN, Role.SIDE) and not cell.is_label:
        # The cell holds moves, although its column is for turn numbers or sides. They
        # come before the draw if the column is left of those for the draw.
        is_early = is_left_of_the_draw(columns, cell.position)
        role = Role.BEFORE_DRAW if is_early else Role.PUSHES
    elif _is_pile(cell):
        role = Role.PILE
    return role, cell.column.number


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
    if any(map(_VARIATION.search, cell.lines[:-1])):
        raise span.error(_VARIATION_ENDS_ROW)
    if role is Role.TURN:
        words = _as_turn_number(words)
        if Form.UNKNOWN in forms_in(words) and not is_like_a_move(words):
            raise span.unexpected("a turn's number or moves")
        return words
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
    if role is Role.PUSHES and _DIRECTION_FIRST.match(words):
        # Add a comma, or the two cells 'z1' and 'up C4' would be read as 'z1 up'.
        return f", {words}"
    return words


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


def comment_in(cell: Cell) -> Span:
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
