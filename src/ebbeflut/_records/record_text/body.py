"""The part of a game's text that is no header."""

from ebbeflut._records.record_text.lines import Kind, Line
from ebbeflut._records.source import Span, joined


class Body:
    """The moves and comments of a game. Prose is a comment where no move can be."""

    def __init__(self) -> None:
        self._pieces: list[tuple[Span, bool]] = []  # Each with whether it is a comment.
        self.has_moves = self._ends_in_comment = False
        self._postscript: list[Span] = []

    def add(self, line: Line) -> None:
        """Take a line of moves, prose or comment."""
        if line.kind is Kind.PROSE:
            self._add_prose(line)
            return
        if line.kind is Kind.MOVES:
            # Prose between moves is read as moves, and so reported.
            self._pieces += [(prose, False) for prose in self._postscript]
            self._pieces.append((line.content, False))
            self.has_moves, self._postscript = True, []
        if line.comment is not None:
            self._pieces.append((line.comment, True))
        self._ends_in_comment = line.comment is not None

    def _add_prose(self, line: Line) -> None:
        if self._ends_in_comment and not line.follows_gap:
            wrapped = self._pieces[-1][0]
            text = f"{wrapped.text} {line.content.text}"
            self._pieces[-1] = wrapped._replace(text=text), True
            return
        self._ends_in_comment = False
        if self.has_moves and (line.follows_gap or self._postscript):
            self._postscript.append(line.content)
        else:
            self._pieces.append((line.content, not self.has_moves))

    def text_and_comments(self) -> tuple[Span, dict[int, Span]]:
        """Return the moves with a ``#`` for each comment, and those by its offset."""
        pieces = self._pieces + [(prose, True) for prose in self._postscript]
        spans, comments, offset = [], {}, 0
        for span, is_comment in pieces:
            if is_comment:
                comments[offset] = span
            # A '#' in prose that is read as moves must not pass for a comment.
            text = "#" if is_comment else span.text.partition("#")[0]
            spans.append(Span(text, span.line, span.column))
            offset += len(text) + 1
        return joined(spans or [Span("", 1, 1)], "\n"), comments
