"""Cutting a text into games, by the kinds of its lines alone."""

import re
from collections.abc import Iterable, Iterator
from itertools import dropwhile, islice

from ebbeflut._records.errors import RecordError
from ebbeflut._records.record_text.lines import PLAYERS, Kind, Line, classified_lines
from ebbeflut._records.record_text.shorthand import DRAW, SIDE, SQUARE, TURN
from ebbeflut._records.source import MAX_INPUT, TOO_LARGE, Span

_VERSION, _RESULT, _TITLE = "ebbeflut record:", "result:", "title:"
_FOOTERS = ("Winner", "Result")
_GAME_TITLE = re.compile(r"(?i)\W*+(?:game|spiel|partie)\W*+[0-9]++(?P<more>\s*+\w)?")
# A bare number may be a pile's, where a line was broken after 'draw'.
_TURN_NUMBER = re.compile(
    rf"""(?<! \S ) (?P<word> {TURN} \s++ )? \(? (?P<number> [0-9]{{1,9}} )
         (?(word) \b | (?: \s*+ [.):] | [\s/]++ (?: {SIDE} | {DRAW} ) ) )""",
    re.VERBOSE | re.IGNORECASE,
)
_MARKUP = re.compile(r"(?i)<(?:!doctype html|svg\b)")


class GameText:
    """The lines of one game: its head, its moves, and the tail below them."""

    def __init__(self) -> None:
        self.lines: list[Line] = []
        self.fault: RecordError | None = None
        self.unclear: list[Line] = []  # These could belong to a neighbouring game.
        self.next_game: Line | None = None
        self._head: dict[str, int] = {}  # The index of each header, and of the title.
        self._tail = 0  # The index below the last line of moves, if there is one.
        self._size = self._last_gap = 0
        self._has_square = self._is_past_turn_1 = False

    def add(self, line: Line) -> None:
        """Take a line. Past the size limit, only the latest is kept."""
        self._size += len(line.whole.text)
        if self.fault:
            self.lines.pop()
        elif self._size > MAX_INPUT:
            self.fault = line.whole.error(TOO_LARGE)
        index = len(self.lines)
        self.lines.append(line)
        self._last_gap = index if line.follows_gap else self._last_gap
        if line.kind is Kind.MOVES:
            text, self._tail = line.content.text, index + 1
            turns = (int(match["number"]) for match in _TURN_NUMBER.finditer(text))
            self._is_past_turn_1 = self._is_past_turn_1 or any(n > 1 for n in turns)
            self._has_square = self._has_square or bool(re.search(SQUARE, text.lower()))
        elif not (self._tail or self.fault) and (key := _key(line)):
            self._head.setdefault(key, index)

    def ends_before(self, line: Line) -> bool:
        """Tell whether a line can only belong to another game."""
        if line.kind is Kind.MOVES:
            return bool(self._tail) and self._starts_again(line)
        key = _key(line)
        if key == _TITLE and (self._tail or _VERSION in self._head):
            return line.kind is Kind.TEXT and line.follows_gap
        if not self._tail:
            return key in self._head and self._repeats_head(line, key)
        if line.kind is Kind.FIELD:
            return key != _RESULT
        return key in PLAYERS or (line.kind is Kind.TAG and key in self._head)

    def _starts_again(self, moves: Line) -> bool:
        if (turn := _first_turn(moves)) > 1:
            return False
        tail = [*self.lines[self._tail :], moves]
        apart = list(dropwhile(lambda line: not line.follows_gap, tail))
        has_head = any(map(_key, apart)) or any(line.kind is Kind.TAG for line in tail)
        is_past_set_up = self._is_past_turn_1 or bool(apart and self._has_square)
        return has_head or (turn == 1 and is_past_set_up)

    def _repeats_head(self, line: Line, key: str) -> bool:
        """Tell a second head from a header that is given twice by mistake."""
        first = self._head[key]
        if key == _TITLE:
            titles = (self.lines[first].whole.text, line.whole.text)
            old, new = (re.findall("[0-9]+", title)[0] for title in titles)
            return line.follows_gap and old != new
        is_complete = self._head.keys() >= PLAYERS and key == next(iter(self._head))
        is_apart = line.follows_gap or first < self._last_gap
        return key == _VERSION or is_complete or is_apart

    def cut_before(self, line: Line) -> "tuple[GameText, list[Line]]":
        """End the game. Return the next one, and the lines that it has yet to take."""
        start = self._tail or self._head_end(line)
        tail, head = [*self.lines[start:], line], {_TITLE, *self._head}
        # The seam between the games ends where a title or this game's head comes again.
        openers = head - {_RESULT}
        repeats = (i for i, x in enumerate(tail, start=1) if _key(x) in openers)
        seam = tail[: next(repeats, None)]
        cut = _count_own(self.lines[start - 1], seam, head)
        successor = GameText()
        successor.unclear = list(islice(_unclear(seam, cut), 1))
        self.unclear += successor.unclear
        self.next_game = tail[cut]
        del self.lines[start + cut :]
        return successor, tail[cut:]

    def _head_end(self, again: Line) -> int:
        """Return the index below the head of a game without moves."""
        own = self.lines
        if self._head.get(_key(again), 0) < self._last_gap and not again.follows_gap:
            own = own[: self._last_gap]
        # Release 1.1.0 wrote the comment of such a game below a blank line.
        kind = Kind.COMMENT if own[0].key == _VERSION and again.follows_gap else None
        return max(i for i, x in enumerate(own, start=1) if _key(x) or x.kind is kind)


def _count_own(above: Line, seam: list[Line], head: set[str]) -> int:
    """Count the first game's lines in a seam, whose last line is the second's."""
    gaps = [index for index, line in enumerate(seam) if line.follows_gap]
    count = min(gaps, default=0)
    is_title = seam[0].kind is Kind.TEXT or seam[0].key == "Date"
    moves_go_on = any(line.kind is Kind.UNCLEAR for line in seam[:count])
    if is_title and not (above.comment or seam[0].follows_gap or moves_go_on):
        return 0
    if not gaps and (above.comment or not seam[0].key):  # A comment can go on.
        stops = (i for i, x in enumerate(seam) if x.kind is Kind.TAG or x.key == "Date")
        count = next(stops, len(seam) - 1)
    for index, line in enumerate(seam[:-1]):
        is_footer = line.key.title() in _FOOTERS and (not gaps or index < gaps[-1])
        if is_footer or (line.key == _RESULT and _RESULT not in head):
            count = max(count, index + 1)
    return next((gap for gap in gaps if gap >= count), count)


def _unclear(seam: list[Line], cut: int) -> Iterator[Line]:
    """Yield the lines of a seam that could belong to either game."""
    gaps = [index for index, line in enumerate(seam) if line.follows_gap] or [0]
    may_go_on = seam[-1].kind is Kind.MOVES and not _first_turn(seam[-1])
    for index, line in enumerate(seam[:-1]):
        is_name = line.kind in (Kind.NAME, Kind.TAG)
        if index < gaps[0]:  # It touches only the first game.
            is_unclear = index >= cut or (is_name and may_go_on)
        elif index < gaps[-1]:  # It touches neither.
            is_unclear = is_name or (line.kind, _key(seam[-1])) == (Kind.TEXT, _TITLE)
        else:
            is_unclear = is_name and line.key != "Date"
        if is_unclear:
            yield line


def games_in(lines: Iterable[Span]) -> Iterator[GameText]:
    """Yield each game as soon as the next begins."""
    game = GameText()
    try:
        for first in classified_lines(lines):
            if not game.lines and _MARKUP.match(first.whole.text):
                raise first.whole.error("this is a web page or a picture, not a record")
            waiting = [first]
            while waiting:
                if game.ends_before(line := waiting.pop()):
                    successor, head = game.cut_before(line)
                    yield game
                    game = successor
                    waiting += reversed(head)
                else:
                    game.add(line)
    except RecordError as error:
        game.fault = error
    if game.lines or game.fault:
        yield game


def _key(line: Line) -> str:
    """Return a header's key, or one for a title such as ``Game 2`` or ``# Game 2``."""
    if line.key or not (title := _GAME_TITLE.match(line.whole.text)):
        return line.key
    is_heading = not title["more"] and (line.follows_gap or line.whole.line == 1)
    return _TITLE if line.kind is Kind.TEXT or is_heading else ""


def _first_turn(line: Line) -> int:
    """Return the turn number that a line of moves begins with, or 0."""
    if match := _TURN_NUMBER.match(text := line.content.text.lstrip()):
        return int(match["number"])
    return int(line.follows_gap and text.startswith("1 "))
