"""The moves and comments of a game as one text, and where each part came from."""

import re
from bisect import bisect_left, bisect_right

from ebbeflut._records.record_text.cells import Row
from ebbeflut._records.source import Span


class Body:
    """A game's moves and comments, joined since a move may span lines or cells."""

    def __init__(self, pieces: list[Span]) -> None:
        self._pieces = pieces
        self._starts: list[int] = []
        length = 0
        for piece in pieces:
            self._starts.append(length)
            length += len(piece.text)
        self.text = "".join([piece.text for piece in pieces])

    def slice(self, start: int, end: int) -> Span:
        """Return the text between two offsets, with its place in the file."""
        first = bisect_right(self._starts, start) - 1
        piece, text = self._pieces[first], self.text[start:end]
        if not piece.heading:
            return piece.slice(start - self._starts[first])._replace(text=text)
        # The cells' text was rewritten as moves, so exact columns are lost. Point to
        # the start of the first cell, and name the cells' headings.
        cells = self._pieces[first : max(first + 1, bisect_left(self._starts, end))]
        headings = dict.fromkeys(cell.heading for cell in cells if cell.heading)
        return piece._replace(text=text, heading=" and ".join(headings))

    def part(self, match: re.Match[str], group: str) -> Span:
        """Return a group of a match in this text, with its place in the file."""
        return self.slice(*match.span(group))

    def line_before(self, offset: int) -> str:
        """Return the text from the start of a line up to an offset in it."""
        return self.text[self.text.rfind("\n", 0, offset) + 1 : offset]


def pieces_of(row: Row) -> list[Span]:
    """Return a row's moves on one line, and then its comments."""
    pieces = [cell._replace(text=f"{cell.text} ") for cell in row.moves]
    for cell in (*row.remarks, *row.details):
        lines = (f"#{line}\n" for line in cell.text.splitlines())
        pieces.append(cell._replace(text="".join(lines)))
    return [*pieces, Span("\n", 0)]
