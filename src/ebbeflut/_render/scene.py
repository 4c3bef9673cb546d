"""What a picture shows. It is built from an observation, so it hides the deal."""

from collections.abc import Iterable
from typing import NamedTuple

from ebbeflut._core.board import Board, Clash, clashes
from ebbeflut._core.checks import require, require_unordered
from ebbeflut._core.components import Side, Square
from ebbeflut._core.hidden import observe
from ebbeflut._core.position import Position
from ebbeflut._core.states import Observation
from ebbeflut._records.record import Record
from ebbeflut._render.phrases import Language, require_language
from ebbeflut._render.sentences import forfeit_sentence, status


class Scene(NamedTuple):
    """A board, and the rest of the table if there is one, seen from one seat."""

    board: Board
    table: Observation | None
    seat: Side
    marked: tuple[Clash, ...]
    language: Language
    caption: str
    """What the mover has to do, or how the game has ended; ``""`` for a board."""
    highlight: tuple[Square, ...]

    def is_marked(self, square: Square) -> bool:
        """Tell whether the square's top card is to be shown as clashing."""
        return any(square in clash.squares for clash in self.marked)


def scene_of(
    value: Board | Position | Record,
    seat: Side,
    mark_clashes: bool,
    language: Language,
    highlight: Iterable[Square] = (),
) -> Scene:
    """Check a renderer's arguments, and work out what to draw."""
    require_language(language)
    forfeit = ""
    if isinstance(value, Record):
        forfeit = forfeit_sentence(value, language)
        value = value.final_state
    if isinstance(value, Board):
        board, table, caption = value, None, ""
    else:
        require("value", value, Position, "a Board, GameState, Observation or Record")
        board, table = value.board, observe(value)
        caption = forfeit or status(table, language)
    require("seat", seat, Side)
    marked: tuple[Clash, ...] = ()
    if require("mark_clashes", mark_clashes, bool):
        marked = clashes(board, Side.EBBE) + clashes(board, Side.FLUT)
    highlight = require_unordered("highlight", highlight, Square)
    return Scene(board, table, seat, marked, language, caption, highlight)
