"""A board or position as plain text."""

from ebbeflut._core.board import Board
from ebbeflut._core.checks import require
from ebbeflut._core.components import COLUMNS, ROWS, Side, Square
from ebbeflut._core.position import Position
from ebbeflut._core.states import Observation
from ebbeflut._records.record import Record
from ebbeflut._render.phrases import Language, say
from ebbeflut._render.scene import Scene, scene_of
from ebbeflut._render.sentences import stack_in_words

_CELL = len("A1*:12")


def render_text(
    value: Board | Position | Record,
    *,
    seat: Side = Side.EBBE,
    mark_clashes: bool = False,
    stacks: bool = False,
    language: Language = "en",
) -> str:
    """Draw a board or position as text; this is what ``print`` shows.

    Each square shows its top card, and after a colon the height of a stack. Start
    squares are in brackets. In English, the text is pure ASCII.

    >>> board = ef.Board.parse("y1=A1 z1=C3,A4 v5=b2")
    >>> state = ef.build_state(board, to_move=ef.Side.EBBE)
    >>> print(ef.render_text(state, mark_clashes=True, stacks=True))
    Flut   score 0   lost 0   piles 5 5 5 5 4
        v        w        x        y        z
    5  [b2    ] [.     ]  .        .        .
    4  [.     ]  .        .        .        .
    3   .        .        .        .        .
    2   .        .        .        .       [.     ]
    1   .        .        .       [A1*   ] [A4*:2 ]
    Ebbe   score 0   lost 0   piles 5 5 5 5 2
    Ebbe to push or draw
    z1: A4 covers C3

    Args:
        value: A board, state or observation; or a record, which gives its last
            position and, unlike that state, tells of a forfeit.
        seat: The side that sits at the bottom.
        mark_clashes: Whether to put a star on each card that clashes.
        stacks: Whether to list the covered cards too, each stack from the top down.
        language: The language of the words, ``"en"`` or ``"de"``.

    Raises:
        InvalidValueError: For another language.

    .. versionadded:: 1.2.0
        ``language``.
    .. versionadded:: 2.0.0
        Records.
    """
    scene = scene_of(value, seat, mark_clashes, language)
    step = 1 if seat is Side.EBBE else -1
    lines = ["   " + " ".join(f" {column:{_CELL}} " for column in COLUMNS[::step])]
    for row in ROWS[::-step]:
        cells = (_cell(scene, Square(f"{column}{row}")) for column in COLUMNS[::step])
        lines.append(f"{row}  " + " ".join(cells))
    if (table := scene.table) is not None:
        far, near = (_tally(table, side, language) for side in (seat.opponent, seat))
        lines = [far, *lines, near, scene.caption]
    if require("stacks", stacks, bool):
        lines += [
            stack_in_words(scene.board, square, scene.language)
            for square, stack in scene.board.stacks()
            if len(stack) > 1
        ]
    return "\n".join(line.rstrip() for line in lines)


def _cell(scene: Scene, square: Square) -> str:
    stack = scene.board[square]
    text = str(stack[-1]) if stack else "."
    if scene.is_marked(square):
        text += "*"
    if len(stack) > 1:
        text += f":{len(stack)}"
    is_start = any(square in side.start_squares for side in Side)
    return f"[{text:{_CELL}}]" if is_start else f" {text:{_CELL}} "


def _tally(table: Observation, side: Side, language: Language) -> str:
    piles = " ".join(map(str, table.pile_sizes(side)))
    lost = len(table.lost_cards(side))
    facts = {"side": side, "score": table.score(side), "lost": lost, "piles": piles}
    return say(language, "picture.tally", **facts)
