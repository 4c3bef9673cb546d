"""Cutting a text into games, by the look of its lines alone.

So a game that cannot be read has an end all the same, and the next can be found.
"""

import re
from collections.abc import Iterable, Iterator

from ebbeflut._core.errors import NotationError
from ebbeflut._records.record_text.lines import Kind, Line
from ebbeflut._records.record_text.words import DRAW, SIDE, TURN
from ebbeflut._records.source import MAX_INPUT, TOO_LARGE

# A bare number may be a pile's, where a line was broken after 'draw'.
_TURN_NUMBER = re.compile(
    rf"\s*+(?:{TURN}\s++|\()?([0-9]{{1,9}})(?:\s*+[.):]|[\s/]++(?:{SIDE}|{DRAW}))",
    re.IGNORECASE,
)
_PLAYER = re.compile(rf"{SIDE}\b", re.IGNORECASE)
_GAME_TITLE = re.compile(r"\W*+(?:game|spiel|partie)\W*+[0-9]", re.IGNORECASE)


class GameText:
    """The lines of one game, or what is wrong with them."""

    def __init__(self) -> None:
        self.lines: list[Line] = []
        self.fault: NotationError | None = None
        self._size = 0
        self._has_version = self._has_moves = self._is_past_turn_1 = False
        # Both count from the last line of moves.
        self._has_gap = self._has_name_below_gap = False

    def add(self, line: Line) -> None:
        """Take a line. Past the size limit, it is no longer kept."""
        if line.kind is Kind.MOVES:
            self._has_moves, self._has_gap = True, False
            self._is_past_turn_1 = self._is_past_turn_1 or _turn_number(line) > 1
        elif self._has_moves:
            self._has_gap |= line.follows_gap
            self._has_name_below_gap |= self._has_gap and line.kind is Kind.NAME
        elif _is_version(line):
            self._has_version = True
        self._size += len(line.content.text)
        if line.comment and line.kind is not Kind.COMMENT:
            self._size += len(line.comment.text)
        if self._size <= MAX_INPUT:
            self.lines.append(line)
        elif self.fault is None:
            self.fault = line.content.error(TOO_LARGE)

    def ends_before(self, line: Line) -> bool:
        """Tell whether a line can only belong to another game."""
        if line.kind is Kind.MOVES:
            return self._has_name_below_gap or (
                self._is_past_turn_1 and _turn_number(line) == 1
            )
        if not self._has_moves:
            return self._has_version and _is_version(line)
        if line.kind is Kind.PROSE:
            return line.follows_gap and bool(_GAME_TITLE.match(line.content.text))
        if line.kind is Kind.NAME:  # 'Note: a good move' does not cut a game in two.
            return bool(_PLAYER.match(line.content.text))
        if line.kind is Kind.FIELD:
            return not line.content.text.lower().startswith("result")
        return line.kind is not Kind.COMMENT

    def successor(self) -> "GameText":
        """Begin the next game, with the title or comment that stands above it."""
        start = len(self.lines)
        for index in reversed(range(start) if self._has_moves else ()):
            line, above = self.lines[index], self.lines[index - 1]
            if line.kind not in (Kind.PROSE, Kind.NAME, Kind.COMMENT):
                break
            is_title = line.kind is not Kind.COMMENT and above.comment is None
            if line.follows_gap or (is_title and above.kind is Kind.MOVES):
                start = index
        game = GameText()
        for line in self.lines[start:]:
            game.add(line)
        del self.lines[start:]
        return game


def games_in(lines: Iterable[Line | NotationError]) -> Iterator[GameText]:
    """Yield each game as soon as the next begins."""
    game = GameText()
    for line in lines:
        if isinstance(line, NotationError):
            game.fault = game.fault or line
            continue
        if game.ends_before(line):
            finished, game = game, game.successor()
            yield finished
        game.add(line)
    if game.lines or game.fault:
        yield game


def _is_version(line: Line) -> bool:
    return line.kind is Kind.FIELD and line.content.text[:8].lower() == "ebbeflut"


def _turn_number(line: Line) -> int:
    """Return the number that a line begins with, or 0."""
    match = _TURN_NUMBER.match(line.content.text)
    return int(match[1]) if match else 0
