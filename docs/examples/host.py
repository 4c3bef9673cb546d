"""A chat host in which each user plays Ebbe against the computer."""

import ebbeflut as ef
from ebbeflut.players import SearchPlayer, Session

USER = ef.Side.EBBE


def new_session() -> Session:
    """Deal a game."""
    record = ef.Record(ef.Deal.shuffled(), [])
    return Session(record, {USER.opponent: SearchPlayer("easy")})


def obey(session: Session, text: str) -> Session:
    """Return the session after a command or a move, and the computer's reply."""
    if text == "undo":  # Fine for practice, but it lets the user look at the piles.
        return session.undo()
    if session.record.outcome:
        return session
    if text == "resign":
        return Session(session.record.forfeit(USER), session.computers)
    move = ef.parse_move(session.record.final_state, text)
    return session.play(USER, move).reply()


def answer(games: dict[str, Session], user: str, text: str, language: str) -> str:
    """Handle one message of a user, and return what to send back."""
    if text == "new" or user not in games:
        games[user] = new_session()
    before = games[user]
    try:
        games[user] = before if text == "new" else obey(before, text)
    except ef.IllegalMoveError as error:
        return ef.explain(error, language=language)
    except ef.EbbeFlutError as error:
        return str(error)
    record = games[user].record
    news = record.steps()[len(before.record.moves) :]
    story = ef.describe_turn(news, language=language)
    board = ef.render_text(record.final_state, mark_clashes=True, language=language)
    return f"{story}\n{record.outcome if record.forfeit_reason else board}".strip()
