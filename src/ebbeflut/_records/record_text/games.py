"""Cutting a text into games (reading rule 4), by the kinds of its lines alone."""

import re
from collections.abc import Iterable, Iterator
from itertools import takewhile

from ebbeflut._records.errors import RecordError
from ebbeflut._records.record_text.layout import lines_in
from ebbeflut._records.record_text.lines import PLAYERS, VERSION, Kind, Line
from ebbeflut._records.record_text.lookahead import MOST_LINES, Lookahead
from ebbeflut._records.record_text.phrases import turn_number
from ebbeflut._records.source import MAX_INPUT, TOO_LARGE, Span

_OTHER_FORMATS = {
    r"<(!doctype )?html\b": "a web page, not a record",
    r"<(!doctype )?svg\b": "an SVG picture, not a record",
    r"<\?xml\b": "an SVG picture or another XML file, not a record",
    r"%PDF-": "a PDF file; copy its moves into a plain text file",
    r"\{\\rtf": "an RTF file; save it as plain text",
    r'[\[\s]*\{\s*("|$)': "JSON, not record text; read it with from_dict",
    r"ef[0-9]+ (ebbe|flut) ": "position text; to make it a record, put 'start:' first",
}
# Any of these headers makes a game, even if no move follows.
_STARTS = (VERSION, "start:", "deal ebbe:", "deal flut:")


class GameText:
    """The lines of one game. Its head is what stands above the first move."""

    def __init__(self) -> None:
        self.lines: list[Line] = []
        self.fault: RecordError | None = None
        # The first line that could belong to either this game or the next.
        self.unclear: Line | None = None
        self.name_below: Line | None = None  # A player's name, typed below the moves.
        self.next_game: Line | None = None
        self._size = 0
        self._head: dict[str, int] = {}  # The line number of each key in the head.
        self._last_moves = 0  # The number of the last line of moves, or 0.

    def add(self, line: Line) -> None:
        """Append a line to the game."""
        self._size += len(line.whole.text)
        if self._size > MAX_INPUT:
            # The game is too large. Drop its lines, and read on only to find its end.
            self.fault = self.fault or line.whole.error(TOO_LARGE)
            self.lines.clear()
        elif line.key and not self._last_moves:
            self._head.setdefault(line.key, line.whole.line)
        if line.kind is Kind.MOVES:
            self._last_moves = line.whole.line
        self.lines.append(line)

    def note_name(self, name: Line, below: Lookahead[Line]) -> None:
        """Mark a player's name as misplaced, unless it belongs to a game below it."""
        if not self._last_moves or self.name_below:
            return
        rest = below.ahead()
        if name.paragraph <= self._last_moves:
            # No blank line lies between the moves and this name, so look for the name's
            # game only in the rest of this paragraph.
            rest = takewhile(lambda line: line.paragraph == name.paragraph, rest)
        elif name.key in self._head:
            return  # This game names that player already, so the line begins another.
        for count, line in enumerate(rest, start=1):
            if line.kind is Kind.MOVES or line.key in _STARTS or count == MOST_LINES:
                return
        self.name_below = name

    def ends_before(self, line: Line, below: Lookahead[Line]) -> bool:
        """Tell whether a line can only belong to another game."""
        if line.kind is Kind.MOVES:
            if not 0 < self._last_moves < line.paragraph:
                return False
            number = turn_number(line.body)
            return number == 1 or (number is None and self.name_below is not None)
        if self.name_below and line.paragraph == self.name_below.paragraph:
            return False
        is_repeated = line.key in self._head
        if not self._last_moves:
            if line.kind is Kind.COMMENT and VERSION in self._head:
                return False  # The library writes any comment here, also '# Game 2'.
            # A second version line always begins a new game. Any other repeated key
            # does so only after a blank line, since without one it was more likely
            # given twice by mistake.
            return is_repeated and (line.key == VERSION or self._is_apart(line))
        if line.is_title:
            return line.follows_gap
        if line.kind is Kind.NAME and line.paragraph <= self._last_moves:
            after = below.peek()
            if after and after.kind is Kind.MOVES and turn_number(after.body) != 1:
                return False  # 'Flut: good move' is a remark that lacks its '#'.
        is_header = line.kind is Kind.HEADER or (line.kind is Kind.TAG and is_repeated)
        return (is_header or line.key in PLAYERS) and not line.is_footer

    def cut_before(self, opener: Line) -> list[Line]:
        """End this game, and remove and return the lines that belong to the next.

        ``opener`` is the first line that can only belong to the next game, but some
        lines above it may belong there too. They are shared out as the manual's table
        "Lines between two games" says.
        """
        numbered = enumerate(self.lines, start=1)
        own = [count for count, line in numbered if self._owns(line, opener)]
        rest = [*self.lines[max(own, default=0) :], opener]
        # Split `rest`: the lines above `first` belong to this game, and those from
        # `cut` on to the next. Any line between the two is unclear.
        if gaps := [i for i, line in enumerate(rest) if line.follows_gap]:
            heads = (i for i in gaps if rest[i].is_title or rest[i].key in self._head)
            first, cut = gaps[0], next(heads, gaps[-1])
            if rest[cut].is_footer and rest[cut].key not in self._head:
                # This result touches the next game, but could also be that of this one.
                # So count it as unclear.
                cut += 1
        else:
            first = next(i for i, x in enumerate(rest) if x.kind is not Kind.COMMENT)
            cut = len(rest) - 1
        self.unclear = rest[first] if first < cut else None
        self.next_game = rest[cut]
        del self.lines[len(self.lines) - len(rest[cut:-1]) :]
        return rest[cut:-1]

    def _owns(self, line: Line, opener: Line) -> bool:
        """Tell whether a line is surely this game's."""
        if self._last_moves:
            touches_only_opener = self._last_moves < line.paragraph == opener.paragraph
            is_footer = line.is_footer and line.key not in self._head
            return line.kind is Kind.MOVES or (is_footer and not touches_only_opener)
        if line.kind is Kind.COMMENT and self.lines[0].key == opener.key == VERSION:
            # Files of 1.0.0 and 1.1.0 have a blank line above the comment of a game
            # without moves.
            return True
        is_header = line.kind is Kind.HEADER or line.key in (*PLAYERS, opener.key)
        touches_opener = line.paragraph == opener.paragraph and self._is_apart(opener)
        return is_header and not touches_opener

    def _is_apart(self, repeated: Line) -> bool:
        """Tell whether a blank line lies between a line and the one that it repeats."""
        return self._head[repeated.key] < repeated.paragraph


def games_in(lines: Iterable[Span]) -> Iterator[GameText]:
    """Yield each game as soon as the next begins."""
    game = GameText()
    try:
        below = Lookahead(lines_in(lines))
        for line in below:
            if not game.lines:
                _refuse_other_formats(line.whole)
            if line.key in PLAYERS:
                game.note_name(line, below)
            if game.ends_before(line, below):
                head = game.cut_before(line)
                yield game
                game = GameText()
                for each in head:
                    game.add(each)
            game.add(line)
    except RecordError as error:
        game.fault = error
    if game.lines or game.fault:
        yield game


def _refuse_other_formats(first_line: Span) -> None:
    for start, name in _OTHER_FORMATS.items():
        if re.match(start, first_line.text, re.IGNORECASE):
            raise first_line.error(f"this is {name}")
