"""Cutting a text into games, by the kinds of its lines alone."""

import re
from collections.abc import Iterable, Iterator
from itertools import dropwhile, pairwise

from ebbeflut._core.errors import NotationError
from ebbeflut._records.record_text.lines import PLAYERS, Kind, Line, sorted_lines
from ebbeflut._records.record_text.shorthand import DRAW, SIDE, SQUARE, TURN
from ebbeflut._records.source import MAX_INPUT, TOO_LARGE, Span

_VERSION, _RESULT, _TITLE = "ebbeflut record:", "result:", "title:"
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
        self.fault: NotationError | None = None
        self.unclear: list[Line] = []  # These could belong to a neighbouring game.
        self.next_game: Line | None = None
        self._head: dict[str, int] = {}  # The index of each header, and of the title.
        self._size = self._last_turn = self._last_gap = self._tail = 0
        self._has_square = False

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
            if self._last_turn <= 1:  # Only whether it is past turn 1 matters.
                turns = (int(match["number"]) for match in _TURN_NUMBER.finditer(text))
                self._last_turn = max([self._last_turn, *turns])
            self._has_square = self._has_square or bool(re.search(SQUARE, text.lower()))
        elif not (self._tail or self.fault) and (key := _key(line)):
            self._head.setdefault(key, index)

    def ends_before(self, line: Line) -> bool:
        """Tell whether a line can only belong to another game."""
        if self._tail and line.kind is Kind.MOVES:
            tail, turn = [*self.lines[self._tail :], line], _first_turn(line)
            apart = list(dropwhile(lambda each: not each.follows_gap, tail))
            if any(map(_key, apart)) or any(each.kind is Kind.TAG for each in tail):
                return turn <= 1  # Below a head, only a later turn continues the game.
            return turn == 1 and (self._last_turn > 1 or bool(apart) & self._has_square)
        key, head = _key(line), self._head
        if key == _TITLE and line.kind is Kind.TEXT and line.follows_gap:
            return bool(self._tail) or key in head or _VERSION in head
        if self._tail:
            is_field = line.kind is Kind.FIELD and key != _RESULT
            return is_field or key in PLAYERS or (line.kind is Kind.TAG and key in head)
        # A game without moves ends only where its head is repeated.
        if key not in head or (key == _TITLE and _VERSION in head):
            return False
        is_complete = head.keys() >= PLAYERS and key == next(iter(head))
        is_apart = line.follows_gap or head[key] < self._last_gap
        return key == _VERSION or is_complete or is_apart

    def cut_before(self, line: Line) -> tuple[list[Line], list[Line]]:
        """End the game. Return the next one's lines so far, and the unclear lines."""
        start = self._tail or self._head_end(line)
        tail = [*self.lines[start:], line]
        if any(each.follows_gap for each in tail):
            cut, unclear = self._cut_at_a_gap(tail)
        else:
            cut, unclear = self._cut_within_a_block(self.lines[start - 1], tail)
        del self.lines[start + cut :]
        self.next_game = tail[cut]
        self.unclear += unclear
        return tail[cut:], unclear

    def _head_end(self, again: Line) -> int:
        """Return the index below the head of a game without moves."""
        is_apart = self._head.get(_key(again), 0) < self._last_gap
        own = self.lines[
            : self._last_gap if is_apart and not again.follows_gap else None
        ]
        # Release 1.1.0 wrote the comment of such a game below a blank line.
        kind = Kind.COMMENT if own[0].key == _VERSION and again.follows_gap else None
        return max(i for i, x in enumerate(own, start=1) if _key(x) or x.kind is kind)

    def _cut_at_a_gap(self, tail: list[Line]) -> tuple[int, list[Line]]:
        """Share out the blocks that touch neither game.

        They go to the next game from the first that is like this game's head. Above
        that, a block with a name is this game's footer if the next has another head.
        """
        starts = [index for index, line in enumerate(tail) if line.follows_gap]
        cut, unclear = starts[0], []
        for start, end in pairwise(starts):
            block = [line for line in tail[start:end] if line.kind is not Kind.COMMENT]
            keys = set(map(_key, tail[start:end]))
            if keys & {_TITLE, *self._head} - {_RESULT}:
                break
            is_footer = any(keys) and tail[end].kind is not Kind.MOVES
            cut = end if is_footer or _RESULT in keys else cut
            if _RESULT not in keys and (
                any(keys) or self.lines[0].kind is not Kind.TEXT
            ):
                unclear += block[:1]
        last = tail[-1]
        if last.kind is Kind.MOVES and not _first_turn(last) and len(tail) == cut + 2:
            is_note = tail[cut].kind is Kind.NAME and tail[cut].key not in self._head
            unclear = [tail[cut]] if is_note else unclear
        return cut, unclear

    def _cut_within_a_block(
        self, above: Line, tail: list[Line]
    ) -> tuple[int, list[Line]]:
        """Leave this game its result, its comments, and all above the next's title."""
        keys, last = list(map(_key, tail)), len(tail) - 1
        cut = max((i + 1 for i in range(last) if keys[i] == _RESULT), default=0)
        if _TITLE in keys[cut:]:
            return keys.index(_TITLE, cut), []
        is_wrapped = above.comment is not None
        for line in tail[cut:last]:
            is_wrapped = is_wrapped or line.kind is Kind.COMMENT
            is_footer = line.key and keys[last] == _VERSION
            if not is_footer and (
                line.key or (line.kind is Kind.TEXT and not is_wrapped)
            ):
                break
            cut += 1
        is_unclear = cut < last and self._head and keys[cut] not in ("", *self._head)
        return cut, [tail[cut]] if is_unclear else []


def games_in(lines: Iterable[Span]) -> Iterator[GameText]:
    """Yield each game as soon as the next begins."""
    game = GameText()
    try:
        for first in sorted_lines(lines):
            if not game.lines and _MARKUP.match(first.whole.text):
                raise first.whole.error("this is a web page or a picture, not a record")
            waiting = [first]
            while waiting:
                if game.ends_before(line := waiting.pop()):
                    finished, game = game, GameText()
                    head, game.unclear = finished.cut_before(line)
                    waiting += reversed(head)
                    yield finished
                else:
                    game.add(line)
    except NotationError as error:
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
