"""The row of headings above a table, and what each says about its column."""

import enum
import re
from collections.abc import Sequence
from typing import NamedTuple

from ebbeflut._core.checks import quote
from ebbeflut._records.record_text.phrases import (
    CARD,
    SQUARE,
    VARIATION_WORD,
    holds_a_move,
    pattern,
)

KNOWN_HEADINGS = (
    "Turn, Side, Pile, Card, Square, Pushes, Moves and Comment, "
    "or Zug, Seite, Stapel, Karte, Feld, Schieben and Kommentar"
)


class Role(enum.IntEnum):
    """What a column holds. The cells of a row are read in this order."""

    TURN = enum.auto()
    SIDE = enum.auto()
    BEFORE_DRAW = enum.auto()
    PILE = enum.auto()
    CARD = enum.auto()
    SQUARE = enum.auto()
    PUSHES = enum.auto()
    ONE_SIDES_TURN = enum.auto()
    """A side's whole turn, under the heading ``Ebbe`` or ``Flut``."""
    REMARK = enum.auto()
    DETAIL = enum.auto()
    """A date, a time or points."""
    UNKNOWN = enum.auto()

    @property
    def is_played(self) -> bool:
        """Whether the column holds moves, turn numbers or sides, and not comments."""
        return self < Role.REMARK


_PUSH = "push(?:es|ed)?|schieben|geschoben|schub|schübe|schuebe|verschiebung(?:en)?"
_PLAYER = "players?|spielers?|spielerin"
_WORDS = {
    # 'Move' and 'Zug' can mean a turn's number or its moves; each cell shows which.
    Role.TURN: "turns?|moves?|zug(?:nummer|nr)?|züge|zuege|actions?|aktion(?:en)?",
    Role.SIDE: f"sides?|seiten?|{_PLAYER}",
    Role.BEFORE_DRAW: f"(?:{_PUSH}) (?:before|vorher)(?: draw)?|vorher (?:{_PUSH})",
    Role.PILE: "(?:draw )?piles?|stapel",
    Role.CARD: "cards?(?: drawn)?|drawn(?: card)?|draws?"
    "|(?:gezogene )?karten?|ziehen|gezogen",
    Role.SQUARE: "squares?|place[sd]?(?: on)?|feld(?:er)?|legen|gelegt",
    Role.PUSHES: f"(?:{_PUSH})(?: after(?: draw)?| nachher| danach)?",
    Role.ONE_SIDES_TURN: "ebbe|flut",
    Role.REMARK: "(?:comment|remark|note|annotation)s?|kommentare?"
    "|(?:bemerkung|anmerkung|notiz)(?:en)?",
    Role.DETAIL: "dates?|datum|times?|clock|(?:uhr)?zeit|points?|scores?|punkte?",
}
_DRAW_AND_PLACING = (Role.PILE, Role.CARD, Role.SQUARE)
_TURNS_AND_MOVES = {Role.TURN, Role.BEFORE_DRAW, Role.PUSHES, *_DRAW_AND_PLACING}
_LABELS = (Role.SIDE, Role.ONE_SIDES_TURN, Role.DETAIL)
_NUMBER_WORDS = {"no", "nr", "number", "nummer", "#"}
# Matches the '(A1 to E5)' of 'Card (A1 to E5)'.
_IN_BRACKETS = re.compile(r"\([^()]*+\)")
# Matches 'C4' or 'z1'.
_CARD_OR_SQUARE = pattern(rf"\b (?: {CARD} | {SQUARE} ) \b")
# Matches '3', '# Side' or 'variation: end'.
_UNLIKE_A_HEADING = pattern(rf"^ [0-9.\s]++ $ | \# \s*+ \w | {VARIATION_WORD}")


class Column(NamedTuple):
    """A column of a table."""

    heading: str
    role: Role

    @property
    def name(self) -> str:
        """How an error names the column, after the word "under"."""
        return quote(self.heading) if self.heading else "no heading"

    @property
    def words(self) -> str:
        """The heading in lower case, without signs, numbers and what is in brackets."""
        return _words(self.heading)

    @property
    def number(self) -> int:
        """The number in a heading such as ``Push 2``, or 0 if it has none."""
        digits = re.search("[0-9]{1,4}", self.heading)
        return int(digits[0]) if digits else 0


def columns_under(cells: Sequence[str]) -> list[Column] | None:
    """Read a row as headings and return its columns, or ``None`` if it is no such row.

    Use `are_surely_headings` or `may_be_headings` to judge the result.
    """
    texts = [_IN_BRACKETS.sub("", cell) for cell in cells if cell]
    if len(texts) < 2 or any(map(_CARD_OR_SQUARE.search, texts)):
        return None
    if _UNLIKE_A_HEADING.search(texts[0]):  # Such a row is a turn or a comment.
        return None
    columns = [Column(" ".join(c.strip("*`_").split()), _role(c)) for c in cells]
    columns = _with_one_column_of_sides(_with_side_headings_resolved(columns))
    if any(map(_UNLIKE_A_HEADING.search, texts)) and _count_known(columns) < 3:
        return None
    if _are_labels_with_values(columns):
        return None
    return _with_pushes_before_the_draw(columns)


def are_surely_headings(columns: list[Column], is_like_prose: bool) -> bool:
    """Tell whether a row has enough known words to be headings, whatever follows it.

    A line that is like prose, such as ``No, no, your turn``, needs more of them.
    """
    if _count_known(columns) < (3 if is_like_prose else 2):
        return False
    roles = {column.role for column in columns if column.heading}
    has_only_sides = roles <= {Role.SIDE, Role.ONE_SIDES_TURN, Role.REMARK}
    return has_only_sides or bool(roles & _TURNS_AND_MOVES)


def may_be_headings(columns: list[Column], is_markdown: bool) -> bool:
    """Tell whether a row counts as headings, provided that a turn follows it.

    An example is ``Moves,Thoughts``, which has only one known word.
    """
    for column in columns:
        is_a_turns_word = column.words in ("ebbe", "flut") or holds_a_move(column.words)
        if column.role is Role.UNKNOWN and is_a_turns_word:
            return False  # A row such as 'Flut,challenge,note' is a turn.
    return is_markdown or _count_known(columns) > 0


def _count_known(columns: list[Column]) -> int:
    return len({column.words for column in columns if column.role is not Role.UNKNOWN})


def _are_labels_with_values(columns: list[Column]) -> bool:
    """Tell whether a row is like ``Player;Anna;Date;Friday;Place;Hamburg``."""
    filled = [column for column in columns if column.heading]
    known = [i for i, column in enumerate(filled) if column.role is not Role.UNKNOWN]
    for index in known:
        label = filled[index]
        is_label = label.role in _LABELS or label.words == "place"
        has_value = index + 1 < len(filled) and index + 1 not in known
        if not (is_label and has_value):
            return False
    return bool(known)


def is_left_of_the_draw(columns: Sequence[Column], index: int) -> bool:
    """Tell whether no column for a pile, card or square comes before this one."""
    return not any(column.role in _DRAW_AND_PLACING for column in columns[:index])


def _words(heading: str) -> str:
    words = re.findall(r"[^\W\d_]++|#", _IN_BRACKETS.sub("", heading).lower())
    if words and _NUMBER_WORDS.issuperset(words):
        return "turn number"
    return " ".join(word for word in words if word not in _NUMBER_WORDS)


def _role(heading: str) -> Role:
    words = _words(heading).removesuffix(" number")
    roles = (role for role, known in _WORDS.items() if re.fullmatch(known, words))
    return next(roles, Role.UNKNOWN)


def _with_side_headings_resolved(columns: list[Column]) -> list[Column]:
    """Decide whether the columns ``Ebbe`` and ``Flut`` hold moves.

    They do if the table has both, and no column for piles, cards or squares. Otherwise
    they are more likely to hold names or points, and their role becomes unknown.
    """
    sides = {column.words for column in columns if column.role is Role.ONE_SIDES_TURN}
    if len(sides) == 2 and is_left_of_the_draw(columns, len(columns)):
        return columns
    return [
        column._replace(role=Role.UNKNOWN) if column.words in sides else column
        for column in columns
    ]


def _with_one_column_of_sides(columns: list[Column]) -> list[Column]:
    """Next to a column ``Side``, take a column ``Player`` to hold names."""
    sides = [column for column in columns if column.role is Role.SIDE]
    players = [column for column in sides if re.fullmatch(_PLAYER, column.words)]
    if players == sides:
        return columns
    return [
        column._replace(role=Role.UNKNOWN) if column in players else column
        for column in columns
    ]


def _with_pushes_before_the_draw(columns: list[Column]) -> list[Column]:
    """In ``Push,Card,Square,Push``, take the first pushes to come before the draw."""
    draw = [i for i, column in enumerate(columns) if column.role in _DRAW_AND_PLACING]
    if not draw or all(each.role is not Role.PUSHES for each in columns[draw[-1] :]):
        return columns
    left = [
        column._replace(role=Role.BEFORE_DRAW) if column.role is Role.PUSHES else column
        for column in columns[: draw[0]]
    ]
    return left + columns[draw[0] :]
