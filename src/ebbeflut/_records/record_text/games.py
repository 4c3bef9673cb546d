"""Cutting a text into games (rule 4), by the kinds of its lines alone."""

import re
from collections.abc import Iterable, Iterator

from ebbeflut._records.errors import RecordError
from ebbeflut._records.record_text.lines import Kind, Line, classified_lines
from ebbeflut._records.record_text.phrases import turn_number
from ebbeflut._records.source import MAX_INPUT, TOO_LARGE, Span

_VERSION = "ebbeflut record:"
_OTHER_FORMATS = {
    r"<(!doctype html|svg\b)": "a web page or a picture, not a record",
    r'[\[\s]*\{\s*("|$)': "JSON, not record text; read it with from_dict",
    r"ef[0-9]+ (ebbe|flut) ": "position text; to make it a record, put 'start:' first",
}


class GameText:
    """The lines of one game. Its head is what stands above the first move."""

    def __init__(self) -> None:
        self.lines: list[Line] = []
        self.fault: RecordError | None = None
        self.unclear: Line | None = None  # It could also belong to the next game.
        self.next_game: Line | None = None
        self._head: dict[str, int] = {}  # The line number of each key in the head.
        self._last_moves = self._last_gap = 0  # Line numbers too, or 0.
        self.size = 0

    def add(self, line: Line) -> None:
        """Take a line."""
        number = line.whole.line
        self.size += len(line.whole.text)
        if self.size > MAX_INPUT:  # Only find the end of this game, in bounded memory.
            self.fault = self.fault or line.whole.error(TOO_LARGE)
            self.lines.clear()
        elif line.key and not self._last_moves:
            self._head.setdefault(line.key, number)
        self.lines.append(line)
        if line.follows_gap:
            self._last_gap = number
        if line.kind is Kind.MOVES:
            self._last_moves = number

    def ends_before(self, line: Line) -> bool:
        """Tell whether a line can only belong to another game."""
        gap = line.whole.line if line.follows_gap else self._last_gap
        if line.kind is Kind.MOVES:
            return 0 < self._last_moves < gap and turn_number(line.body) == 1
        if not self._last_moves:
            # Without a blank line, a header is more likely given twice by mistake.
            is_apart = self._head.get(line.key, gap) < gap
            is_comment = line.kind is Kind.COMMENT and _VERSION in self._head
            is_second_version = line.key == _VERSION and _VERSION in self._head
            return is_second_version or (is_apart and not is_comment)
        if line.key == "title:":
            return line.follows_gap
        is_repeated_tag = line.kind is Kind.TAG and line.key in self._head
        is_header = line.kind is Kind.HEADER or line.is_player or is_repeated_tag
        return is_header and not line.is_footer

    def cut_before(self, opener: Line) -> list[Line]:
        """End the game, and return the first lines of the next, up to its opener."""
        own = [i for i, x in enumerate(self.lines, start=1) if self._owns(x, opener)]
        rest = [*self.lines[max(own, default=0) :], opener]
        gaps = [i for i, line in enumerate(rest) if line.follows_gap]
        no_comments = [i for i, x in enumerate(rest) if x.kind is not Kind.COMMENT]
        # Releases before 1.2.0 wrote the comment of such a game below a blank line.
        is_unplayed = (
            self.lines[0].key == opener.key == _VERSION and not self._last_moves
        )
        if is_unplayed:
            gaps = [i for i in gaps if i >= no_comments[0]]
        # The lines above `first` touch this game, and those from `cut` on the next.
        if gaps:
            heads = (i for i in gaps if rest[i].key in ("title:", *self._head))
            first, cut = gaps[0], next(heads, gaps[-1])
        else:
            first, cut = no_comments[0], len(rest) - 1
        self.unclear = rest[first] if first < cut else None
        self.next_game = rest[cut]
        del self.lines[len(self.lines) - len(rest[cut:-1]) :]
        return rest[cut:]

    def _owns(self, line: Line, opener: Line) -> bool:
        """Tell whether a line cannot belong to the game that ``opener`` is part of."""
        if self._last_moves:
            is_footer = line.is_footer and line.key not in self._head
            return line.kind is Kind.MOVES or is_footer
        gap = opener.whole.line if opener.follows_gap else self._last_gap
        touches_opener = self._head[opener.key] < gap <= line.whole.line
        is_header = line.kind is Kind.HEADER or line.is_player or line.key == opener.key
        return is_header and not touches_opener


def games_in(lines: Iterable[Span]) -> Iterator[GameText]:
    """Yield each game as soon as the next begins."""
    game = GameText()
    try:
        for line in classified_lines(lines):
            if not game.lines:
                _refuse_other_formats(line.whole)
            if game.ends_before(line):
                head = game.cut_before(line)
                yield game
                game = GameText()
                for each in head[:-1]:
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
