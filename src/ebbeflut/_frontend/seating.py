"""Who plays which side, and how a record's tags ``Ebbe`` and ``Flut`` store that."""

import re
from collections.abc import Callable

import attrs

import ebbeflut as ef
from ebbeflut.players import GreedyPlayer, Player, RandomPlayer, SearchPlayer, Session

HUMAN = "human"
COMPUTERS: dict[str, Player] = {
    "random": RandomPlayer(),
    "greedy": GreedyPlayer(),
    **{level: SearchPlayer(level) for level in SearchPlayer.LEVELS},
}
DEFAULT_COMPUTER = "normal"
_RESULT_TAGS = ("Winner", "Result")


def built_in(name: str) -> Player:
    if name not in COMPUTERS:
        choices = ", ".join([HUMAN, *COMPUTERS])
        raise ef.InvalidValueError(f"there is no player {name!r}; choose {choices}")
    return COMPUTERS[name]


def start_session(
    record: ef.Record,
    side: ef.Side | None = None,
    opponent: str | None = None,
    *,
    default: str = HUMAN,
    load: Callable[[str], Player] = built_in,
) -> Session:
    """Seat the user and an opponent, and write both into the record's tags.

    A person's name stays in the tags as long as a person plays that side. A finished
    game keeps its tags, unless ``side`` or ``opponent`` is given.

    Args:
        record: The game so far.
        side: The user's side. By default it follows from the tags, or else is Ebbe.
        opponent: ``HUMAN`` or a computer player's name. By default the tags decide.
        default: The opponent if the tags name none.
        load: Returns the computer player for a name.
    """
    keeps_tags = record.outcome and side is None and opponent is None
    tagged_side = _side_in_tags(record)
    side = side or tagged_side
    if opponent is None:
        opponent = _player_for(record.tags.get(str(tagged_side.opponent), default))
    tags = dict(record.tags)
    for each in ef.Side:
        player = HUMAN if each is side else opponent
        name = tags.get(str(each), HUMAN)
        tags[str(each)] = name if player == HUMAN and _is_person(name) else player
    computers = {} if opponent == HUMAN else {side.opponent: load(opponent)}
    seated = record if keeps_tags else attrs.evolve(record, tags=tags)
    return Session(seated, computers)


def take_back(session: Session) -> Session:
    """Like `Session.undo`, but a reopened game loses the tags that give its result."""
    if (earlier := session.undo()) is session or session.record.outcome is None:
        return earlier
    tags = {k: v for k, v in earlier.record.tags.items() if k not in _RESULT_TAGS}
    return Session(attrs.evolve(earlier.record, tags=tags), earlier.computers)


def resign(session: Session, came_with_deal: bool) -> Session:
    """Give the game up for the user.

    A game from a table does not keep the order that was made up to play it on.
    """
    side = user_side(session, if_two_people=session.record.final_state.to_move)
    record = session.record if came_with_deal else session.record.without_deal()
    return Session(record.forfeit(side), session.computers)


def user_side(session: Session, if_two_people: ef.Side) -> ef.Side:
    """Return the side that plays against the computer."""
    return next((side.opponent for side in session.computers), if_two_people)


def only_person(record: ef.Record) -> ef.Side | None:
    """Return the side that, by the tags, a person plays against a computer."""
    people = [side for side in ef.Side if _is_person(record.tags.get(str(side), HUMAN))]
    return people[0] if len(people) == 1 else None


def _player_for(tag: str) -> str:
    """Return who takes the seat of the player in a tag."""
    if re.fullmatch(r"\S+:[\w.]+", tag):  # A file must not make us import module:name.
        return DEFAULT_COMPUTER
    return tag if tag in COMPUTERS else HUMAN


def _is_person(tag: str) -> bool:
    return _player_for(tag) == HUMAN


def _side_in_tags(record: ef.Record) -> ef.Side:
    """Return Ebbe, unless the tags make Flut the only person."""
    if "Ebbe" not in record.tags and record.tags.get("Flut") == HUMAN:
        return ef.Side.FLUT
    return only_person(record) or ef.Side.EBBE
