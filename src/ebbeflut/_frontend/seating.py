"""Who plays which side, and how a record's tags ``Ebbe`` and ``Flut`` store that."""

import re
from collections.abc import Callable, Mapping
from typing import NamedTuple

import ebbeflut as ef
from ebbeflut.players import GreedyPlayer, Player, RandomPlayer, SearchPlayer

HUMAN = "human"
COMPUTERS: dict[str, Player] = {
    "random": RandomPlayer(),
    "greedy": GreedyPlayer(),
    **{level: SearchPlayer(level) for level in SearchPlayer.LEVELS},
}
DEFAULT_COMPUTER = "normal"


def built_in(name: str) -> Player:
    if name not in COMPUTERS:
        choices = ", ".join([HUMAN, *COMPUTERS])
        raise ef.InvalidValueError(f"there is no player {name!r}; choose {choices}")
    return COMPUTERS[name]


class Seating(NamedTuple):
    """The players of a game."""

    tags: Mapping[str, str]
    """The values of the tags ``Ebbe`` and ``Flut``."""
    computers: Mapping[ef.Side, Player]
    """The computer player, under its side; empty if two people play."""

    def user_side(self, if_two_people: ef.Side) -> ef.Side:
        """Return the side that plays against the computer."""
        return next((side.opponent for side in self.computers), if_two_people)


def seat(
    record: ef.Record,
    side: ef.Side | None = None,
    opponent: str | None = None,
    *,
    default: str = HUMAN,
    load: Callable[[str], Player] = built_in,
) -> Seating:
    """Seat the user and an opponent. A person's name stays if a person takes that seat.

    Args:
        record: The game so far.
        side: The user's side. By default it follows from the tags, or else is Ebbe.
        opponent: ``HUMAN`` or a computer player's name. By default the tags decide.
        default: The opponent if the tags name none.
        load: Returns the computer player for a name.
    """
    tagged_side = _side_in_tags(record)
    side = side or tagged_side
    if opponent is None:
        opponent = _player_for(record.tags.get(str(tagged_side.opponent), default))
    tags = {}
    for each in ef.Side:
        player = HUMAN if each is side else opponent
        name = record.tags.get(str(each), HUMAN)
        tags[str(each)] = name if player == HUMAN and _is_person(name) else player
    return Seating(tags, {} if opponent == HUMAN else {side.opponent: load(opponent)})


def seat_for_retry(record: ef.Record) -> Seating:
    """Seat the user on the side to move, against the player of the other side."""
    side = record.final_state.to_move
    return seat(record, side, _player_for(player_names(record)[str(side.opponent)]))


def player_names(record: ef.Record) -> dict[str, str]:
    """Return the tags that name the players."""
    return {side: record.tags.get(side, HUMAN) for side in map(str, ef.Side)}


def only_person(record: ef.Record) -> ef.Side | None:
    """Return the side that, by the tags, a person plays against a computer."""
    people = [side for side in ef.Side if _is_person(record.tags.get(str(side), HUMAN))]
    return people[0] if len(people) == 1 else None


def _player_for(tag: str) -> str:
    """Return ``HUMAN`` or the built-in computer player that a tag stands for."""
    if re.fullmatch(r"\S+:[\w.]+", tag):
        # The tag has the form module:name. A file must not make us import code, so a
        # built-in player takes that seat.
        return DEFAULT_COMPUTER
    return tag if tag in COMPUTERS else HUMAN


def _is_person(tag: str) -> bool:
    return _player_for(tag) == HUMAN


def _side_in_tags(record: ef.Record) -> ef.Side:
    """Return Ebbe, unless the tags make Flut the only person."""
    if "Ebbe" not in record.tags and record.tags.get("Flut") == HUMAN:
        return ef.Side.FLUT
    return only_person(record) or ef.Side.EBBE
