"""A chat host. All that it tells a player comes from the library, in their language."""

import ebbeflut as ef
from ebbeflut.players import SearchPlayer, Session


def obey(session: Session, side: ef.Side, text: str) -> Session:
    """Return the session after a command or a move, and the computer's reply."""
    match text.strip().lower():
        case "new" | "neu" if session.computers or session.record.outcome:
            return Session(ef.Record(ef.Deal.shuffled(), []), session.computers).reply()
        case "undo" | "zurück" if session.computers:  # Only in practice games.
            return session.undo()
        case _ if session.record.outcome:
            return session
        case "resign" | "aufgeben":
            return Session(session.record.forfeit(side), session.computers)
        case _:
            return session.play(side, text).reply()


def respond(
    session: Session, side: ef.Side, text: str, language: ef.Language
) -> tuple[Session, str]:
    """Handle one message of a side. Return the new session, and what to send back."""
    try:
        after = obey(session, side, text)
    except ef.EbbeFlutError as error:
        return session, ef.explain(error, language=language)
    news = after.record.steps()[len(session.record.moves) :]
    story = ef.describe_turn(news, language=language)
    board = ef.render_text(
        after.record, seat=side, mark_clashes=True, language=language
    )
    return after, f"{story}\n{board}".strip()


def answer(
    games: dict[str, Session], user: str, text: str, language: ef.Language
) -> str:
    """Let each user play Ebbe against the computer, in a game of their own."""
    if user not in games:
        record = ef.Record(ef.Deal.shuffled(), [])
        games[user] = Session(record, {ef.Side.FLUT: SearchPlayer("easy")})
    games[user], reply = respond(games[user], ef.Side.EBBE, text, language)
    return reply
