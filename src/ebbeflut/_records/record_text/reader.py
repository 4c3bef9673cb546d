"""Reading one game from its lines: its head (rule 2), and what follows (rule 3)."""

from ebbeflut._core.checks import quote
from ebbeflut._core.errors import InvalidValueError
from ebbeflut._records.errors import RecordError
from ebbeflut._records.record import Record
from ebbeflut._records.record_text.games import GameText, games_in
from ebbeflut._records.record_text.header import Header
from ebbeflut._records.record_text.lines import Kind
from ebbeflut._records.record_text.phrases import turn_number
from ebbeflut._records.record_text.replay import NEEDS_A_HASH, ONE_GAME, Replay
from ebbeflut._records.record_text.writer import format_record
from ebbeflut._records.source import MAX_INPUT, Span, lines_of, require_text

_EITHER_GAME = (
    "this line could belong to the game above or the one below; let it touch its own "
    f"game, with a blank line between the two; {NEEDS_A_HASH}"
)
_SECOND = f"a second game begins here, or this must come before the moves: {ONE_GAME}"
_NEW_GAME = "a new game needs a header, or a blank line and then a title or turn 1"
_MOST_GROWTH = 20  # The writer makes fewer bytes than this of any character.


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
    first = game.lines[0].whole if game.lines else Span("", 1)
    try:
        if game.fault is not None:
            raise game.fault
        body, misplaced = _body(game, header)
        replay = Replay(header.empty_record(), Span(body, first.line))
        replay.play_all()
        if misplaced:
            raise misplaced
        if header.implies_last_end:
            replay.end_the_game()
        if number is None and game.next_game is not None:
            error = game.next_game.whole.error(_SECOND)
            error.several_games = True
            raise error
        record = header.finish(replay.record())
        if not (header.has_start or record.moves):
            hint = "; all that follows a '#' is a comment" * ("#" in first.text)
            raise first.error(f"there is no game here: no deal and no move{hint}")
        replay.warn_of_turn_in_comment()
        if game.size * _MOST_GROWTH > MAX_INPUT:
            _require_writable(record, first)
    except RecordError as error:
        error.record = replay.record() if replay else None
        if number is not None:
            error.game, error.args = number, (f"game {number}, {error}",)
        raise
    return record


def _body(game: GameText, header: Header) -> tuple[str, RecordError | None]:
    """Give the header its lines, and return the moves and comments, line for line.

    They form one text, since a move may be broken across lines. It stops at a line
    that may not stand where it does, whose error is returned too.
    """
    for line in game.lines:
        require_text(line.whole)
    body: list[str] = []
    above = last_moves = closing = None  # `closing` is a result or tag below the moves.
    for line in game.lines:
        text, problem = line.body, ""
        if line is game.unclear:
            problem = _EITHER_GAME
        elif line.kind is Kind.MOVES:
            # No move may follow a result or a winner. After a tag, moves need a turn
            # number, or they might belong to a new game.
            if closing and (closing.is_footer or not turn_number(text)):
                problem = f"line {closing.whole.line} has ended the game; {_NEW_GAME}"
            last_moves, closing = line, None
        elif last_moves and (line.is_footer or line.kind is Kind.TAG):
            closing = closing if closing and closing.is_footer else line
        elif last_moves and line.kind is not Kind.COMMENT:
            problem = f"{quote(line.whole.text)} is not a move; {NEEDS_A_HASH}"
        if problem:
            return "".join(body), line.whole.error(problem)
        if line.key not in ("", "title:"):
            is_winner = last_moves and line.kind is Kind.NAME
            text = f"#{line.value.text}{text}" if is_winner else header.read(line)
        body += ["\n" * (line.whole.line - (above or line).whole.line), text]
        above = line
    return "".join(body), None


def _require_writable(record: Record, place: Span) -> None:
    try:
        format_record(record)
    except InvalidValueError as error:
        raise place.error(f"this game could not be saved again: {error}") from None
