"""Reading a record from text, as people write it."""

from ebbeflut._core.errors import NotationError
from ebbeflut._records.errors import record_error, warn
from ebbeflut._records.record import Record
from ebbeflut._records.record_text.body import Body
from ebbeflut._records.record_text.follower import ONE_GAME, Follower
from ebbeflut._records.record_text.games import GameText, games_in
from ebbeflut._records.record_text.header import Header
from ebbeflut._records.record_text.lines import Kind, Line, tidy_lines
from ebbeflut._records.record_text.prose import offset_of_a_turn
from ebbeflut._records.source import Span, lines_of


def parse_record(text: str) -> Record:
    """Read one game from :doc:`record text <record-text>`, and check it.

    >>> record = ef.parse_record("draw:3=C4 place:z1")
    >>> record.final_state.board
    Board.parse('z1=C4')
    >>> ef.parse_record("Ebbe C4 z1").final_state.board
    Board.parse('z1=C4')

    Raises:
        RecordTextError: For an illegal move.
        RecordError: For any other fault, such as a second game. Both have the line,
            the column and the valid part of the game.

    Warns:
        RecordWarning: For text that probably does not mean what it says.
    """
    try:
        games = games_in(tidy_lines(lines_of(text)))
        return read_game(next(games, GameText()), next(games, None))
    except NotationError as error:
        raise record_error(error) from None


def read_game(game: GameText, unwanted: GameText | None = None) -> Record:
    """Read a game's lines. ``unwanted`` is a game that should not have followed."""
    if game.lines and game.lines[0].content.text.lower().startswith("<!doctype html"):
        raise game.lines[0].content.error("this is a web page, not a record")
    if game.fault is not None:
        raise game.fault
    header, body = Header(), Body()
    for line in game.lines:
        is_prose = line.kind is Kind.NAME and body.has_moves
        body.add(_as_prose(line) if is_prose else _take_header(line, header))
    follower = Follower(header.empty_record(), *body.text_and_comments())
    try:
        follower.follow()
        if unwanted is not None:
            raise _second_game(unwanted.lines[0].content)
        if header.has_result:
            follower.end_if_due()
        record = header.with_result(follower.record())
        _check_the_end(game, header, follower)
    except NotationError as cause:
        error = record_error(cause)
        error.record = follower.record()
        raise error from None
    return record


def _second_game(start: Span) -> NotationError:
    message = "a second game begins here, or else this must come before the moves"
    error = record_error(start.error(f"{message}: {ONE_GAME}"))
    error.several_games = True
    error.add_note("read_records reads a file of many games.")
    return error


def _as_prose(line: Line) -> Line:
    text = line.content.text + (f"#{line.comment.text}" if line.comment else "")
    return Line(Kind.PROSE, line.content._replace(text=text), None, line.follows_gap)


def _take_header(line: Line, header: Header) -> Line:
    """Give the header what is its own, and return the rest of the line."""
    comment = line.comment
    if line.kind is Kind.TAG:
        comment = header.read_tag(line.content)
    elif line.kind is Kind.NAME:
        header.read_name(line.content)
    elif line.kind is Kind.FIELD:
        header.read_field(line.content)
    else:
        return line
    return Line(Kind.COMMENT, line.content, comment, line.follows_gap)


def _check_the_end(game: GameText, header: Header, follower: Follower) -> None:
    """Refuse a text with no game, and warn if a comment has swallowed the rest."""
    swallowed = None if follower.game.state.is_over else _swallowed_turn(follower)
    if not (header.has_start or follower.game.moves):
        message = "there is no game here: no deal and no move"
        if swallowed:
            message += "; all that follows a '#' is a comment"
        raise NotationError(message, game.lines[0].content.line if game.lines else 1, 1)
    if swallowed:
        warn(
            "this comment looks like the game's next turn, but all that follows a '#' "
            "is a comment; to have it played, put it on a line without one",
            swallowed.line,
            swallowed.column,
        )


def _swallowed_turn(follower: Follower) -> Span | None:
    for comment in follower.remarks.get(len(follower.game.moves), ()):
        if (offset := offset_of_a_turn(comment.text, follower.turn)) is not None:
            return comment.slice(offset)
    return None
