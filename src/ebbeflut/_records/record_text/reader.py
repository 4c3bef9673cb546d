"""Reading one game from its lines."""

import re
from collections.abc import Iterator

from ebbeflut._records.errors import RecordError, warn
from ebbeflut._records.record import Record
from ebbeflut._records.record_text.games import GameText, games_in
from ebbeflut._records.record_text.header import Header
from ebbeflut._records.record_text.lines import Kind, Line
from ebbeflut._records.record_text.replay import ONE_GAME, Replay
from ebbeflut._records.source import Span, joined, lines_of

_EITHER_GAME = (
    "this line could belong to the game above or the one below; put a '#' before a "
    "remark, a footer right below its moves, and a name below its title or players"
)
_SECOND = f"a second game begins here, or this must come before the moves: {ONE_GAME}"
_NEXT_TURN = "this comment looks like the next turn; to have it played, drop the '#'"
_PLAYED = "this word is played; if it ends the comment above, put a '#' before it"
_NOT_PLAYED = "this line continues the comment above; for a move, write 'challenge'"
_LONE_WORD = re.compile(r"(?i)(?:ende?|challenges?|reklamier\w+)\W*")
_CHALLENGE = re.compile("(?i)challeng|reklam")
_NOTHING = Span("", 1, 1)


def parse_record(text: str) -> Record:
    """Read one game from :doc:`record text </record-text>`, and check its moves.

    >>> record = ef.parse_record("draw:3=C4 place:z1")
    >>> record.final_state.board
    Board.parse('z1=C4')
    >>> ef.parse_record("Ebbe C4 z1").final_state.board
    Board.parse('z1=C4')

    Args:
        text: The game, as the library writes it or in :ref:`shorthand <shorthand>`.

    Raises:
        RecordTextError: For an illegal move.
        RecordError: For any other fault, such as a second game. Both have the line,
            the column and the valid part of the game.

    Warns:
        RecordWarning: For text that may not mean what its writer intended.
    """
    return read_game(next(games_in(lines_of(text)), GameText()))


def read_game(game: GameText, number: int | None = None) -> Record:
    """Read the game that has this number in a file. Without one, it must be alone."""
    header, replay = Header(), None
    try:
        if game.fault is not None:
            raise game.fault
        body = joined([_NOTHING, *_body(game.lines, header)], "")
        replay = Replay(header.empty_record(), body)
        replay.play_all(is_finished=header.has_score)
        if number is None and game.next_game is not None:
            error = game.next_game.whole.error(_SECOND)
            error.several_games = True
            raise error
        for line in game.unclear:
            warn(_EITHER_GAME, line.whole)
        turn = replay.turn_in_comment()
        if not (header.has_start or replay.game.moves):
            hint = "; all that follows a '#' is a comment" if turn else ""
            first = game.lines[0].whole if game.lines else _NOTHING
            raise first.error(f"there is no game here: no deal and no move{hint}")
        if turn:
            warn(_NEXT_TURN, turn)
        return header.with_result(replay.record())
    except RecordError as error:
        error.record = replay.record() if replay else None
        if number is not None:
            error.game, error.args = number, (f"game {number}, {error}",)
        raise


def _body(lines: list[Line], header: Header) -> Iterator[Span]:
    """Give the header its lines, and yield the rest, with a ``#`` for each comment."""
    moves = [i for i, x in enumerate(lines) if x.kind in (Kind.MOVES, Kind.UNCLEAR)]
    first, last = (moves[0], moves[-1]) if moves else (len(lines), 0)
    above: Span | None = None  # The line before, if it ends in a comment with a '#'.
    is_footer = False
    for index, line in enumerate(lines):
        comment, is_note = line.comment, line.kind is Kind.NAME and index > first
        above = None if line.follows_gap else above
        is_footer = index > last and (is_footer or line.follows_gap or bool(line.key))
        is_apart = index < first or is_footer or (is_note and line.follows_gap)
        if (line.kind is Kind.TEXT or is_note) and (above or is_apart):
            yield _after(" " if above else "\n#", line.whole)
            if above and index > first and _CHALLENGE.search(line.whole.text):
                warn(_NOT_PLAYED, line.whole)
            above = above and Span(line.whole.text, above.line, above.column)
            continue
        if line.key and not is_note:
            comment = header.read(line)
        elif line.kind is not Kind.COMMENT:
            yield _after("\n", line.content)
            if above and _may_end_comment(line.whole, above):
                warn(_PLAYED, line.whole)
        if comment is not None:
            yield _after("\n#", comment)
        above = comment and line.whole


def _may_end_comment(line: Span, above: Span) -> bool:
    is_open = line.column <= above.column and above.text[-1] not in ".!?"
    return is_open and bool(_LONE_WORD.fullmatch(line.text))


def _after(prefix: str, piece: Span) -> Span:
    return Span(prefix + piece.text, piece.line, piece.column - len(prefix))
