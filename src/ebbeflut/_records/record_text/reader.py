"""Reading one game from its lines (reading rules 2 and 3)."""

from ebbeflut._records.errors import RecordError
from ebbeflut._records.record import Record
from ebbeflut._records.record_text import slips
from ebbeflut._records.record_text.body import Body, pieces_of
from ebbeflut._records.record_text.cells import Row
from ebbeflut._records.record_text.games import GameText, games_in
from ebbeflut._records.record_text.header import Header
from ebbeflut._records.record_text.lines import PLAYERS, Kind, Line
from ebbeflut._records.record_text.phrases import Form, forms_in, turn_number
from ebbeflut._records.record_text.replay import Replay
from ebbeflut._records.source import Span, lines_of, require_text

_EITHER_GAME = (
    "this line could belong to the game above or the one below; let it touch its own "
    "game, with a blank line between the two"
)
_NAME_BELOW = (
    "this name stands below the moves; put the players' names above the first move of "
    "their game, and a blank line between two games"
)
_SECOND_GAME = (
    f"a second game begins here, or this must come before the moves: {slips.ONE_GAME}"
)
_NEW_GAME = "a new game needs a header, or a blank line and then a title or turn 1"
_NO_GAME = "there is no game here: no deal and no move"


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

    .. versionchanged:: 3.0.0
       A :ref:`table <tables>` is read by its headings, and a comment on a variation's
       line belongs to that variation.
    """
    return read_game(next(games_in(lines_of(text)), GameText()))


def read_game(game: GameText, number: int | None = None) -> Record:
    """Read a game from its lines.

    ``number`` is the game's number in a file of many, and goes into any error. If it is
    ``None``, a second game in the text is an error.
    """
    header, replay = Header(game.lines), None
    try:
        if game.fault is not None:
            raise game.fault
        body, misplaced = _body(game, header)
        replay = Replay(header.empty_record(), body)
        replay.play_all()
        if misplaced:
            raise misplaced
        if header.implies_last_end:
            replay.end_the_game()
        if number is None and game.next_game is not None:
            error = game.next_game.whole.error(_SECOND_GAME)
            error.several_games = True
            raise error
        record = header.finish(replay.record())
        if not (header.has_start or record.moves):
            raise _no_game(game)
        replay.warn_of_turn_in_comment()
    except RecordError as error:
        error.record = replay.record() if replay else None
        if number is not None:
            error.game, error.args = number, (f"game {number}, {error}",)
        raise
    return record


def _no_game(game: GameText) -> RecordError:
    first = game.lines[0].whole if game.lines else Span("", 1)
    if "#" in first.text:
        return first.error(f"{_NO_GAME}; all that follows a '#' is a comment")
    if game.lines and game.lines[0].key in PLAYERS:
        return first.error(f"{_NO_GAME}; names belong above the moves of their game")
    return first.error(_NO_GAME)


def _body(game: GameText, header: Header) -> tuple[Body, RecordError | None]:
    """Pass tags, names and headers to ``header``, and return the moves and comments.

    Stop at the first misplaced line or faulty row. Return its error too instead of
    raising it, since a fault in the moves above it must be reported first.
    """
    for line in game.lines:
        require_text(line.whole)
    lines = _without_unused_rows(game.lines)
    pieces: list[Span] = []
    has_moves = False
    closing = None  # A result, winner or tag below the last line of moves.
    for index, line in enumerate(lines):
        problem = ""
        if line is game.name_below:
            problem = _name_below(line)
        elif line is game.unclear:
            problem = slips.with_hash_advice(_EITHER_GAME, line)
        elif line.kind is Kind.MOVES:
            if _gives_points(lines, index):
                problem = slips.HOW_TO_SCORE
            # No move may follow a result or a winner. After a tag, moves need a turn
            # number, or they might belong to a new game.
            elif closing and (closing.is_footer or not turn_number(line.body)):
                problem = f"line {closing.whole.line} has ended the game; {_NEW_GAME}"
            has_moves, closing = True, None
        elif has_moves and (line.is_footer or line.kind is Kind.TAG):
            closing = closing if closing and closing.is_footer else line
        elif has_moves and line.kind is not Kind.COMMENT:
            problem = slips.stray_line(line, header.tags)
        if problem:
            return Body(pieces), line.whole.error(problem)
        if line.row and line.row.fault:
            return Body(pieces), line.row.fault
        if not (line.row and line.row.moves):
            text = _text_of(line, header, has_moves)
            pieces.append(Span(text + "\n", line.whole.line))
        if line.row:
            pieces += pieces_of(line.row)
    return Body(pieces), None


def _text_of(line: Line, header: Header, is_below_moves: bool) -> str:
    """Return a line's moves and comment, and give anything else to the header."""
    if not line.key or line.is_title:
        return line.body
    if is_below_moves and line.kind is Kind.NAME:  # A winner is kept as a comment.
        return f"#{line.value.text}{line.body}"
    return header.read(line)


def _name_below(line: Line) -> str:
    # In 'Flut: good move', all is lower case after the four letters of the side.
    is_like_prose = line.kind is Kind.NAME and line.value.text[4:].islower()
    return slips.with_hash_advice(_NAME_BELOW, line) if is_like_prose else _NAME_BELOW


def _gives_points(lines: list[Line], index: int) -> bool:
    """Tell whether a line is a score.

    ``Ebbe 3`` is not a score if a line of moves follows, since the 3 may be a pile.
    """
    if not slips.is_score_line(lines[index]):
        return False
    below = lines[index + 1] if index + 1 < len(lines) else None
    goes_on = below and below.kind is Kind.MOVES and not slips.is_score_line(below)
    return not goes_on or Form.UNKNOWN in forms_in(lines[index].body)


def _without_unused_rows(lines: list[Line]) -> list[Line]:
    """Reduce the rows below the last move to their remarks.

    A score sheet may have such rows, with the turn's number or side filled in ahead.
    """
    kept = list(lines)
    for index, line in reversed(list(enumerate(lines))):
        if line.row and line.row.is_unused:
            row = Row(remarks=line.row.remarks)
            kept[index] = line._replace(kind=Kind.COMMENT, body="", row=row)
        elif line.kind is Kind.MOVES:
            break
    return kept
