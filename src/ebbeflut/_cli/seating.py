"""Who plays which side, and how a record's tags remember that."""

from collections.abc import Mapping
from typing import NamedTuple

import ebbeflut as ef
from ebbeflut._cli.roster import BUILT_IN

HUMAN = "human"
_OWN_NAMES = (HUMAN, *BUILT_IN)


class Seating(NamedTuple):
    """The user's side, and the name of the player on the other."""

    side: ef.Side
    opponent: str

    @classmethod
    def from_tags(cls, tags: Mapping[str, str]) -> "Seating":
        """Return what the tags say, or else the default.

        Only built-in names count, since a file must never make us import a module.
        """
        ebbe, flut = (tags.get(str(side)) for side in ef.Side)
        if ebbe == flut == HUMAN:
            return cls(ef.Side.EBBE, HUMAN)
        if flut == HUMAN or (ebbe in BUILT_IN and flut not in BUILT_IN):
            side, other = ef.Side.FLUT, ebbe
        else:
            side, other = ef.Side.EBBE, flut
        return cls(side, other if other in BUILT_IN else "normal")

    def with_flags(self, side: ef.Side | None, opponent: str | None) -> "Seating":
        """Return the seating with whatever the user has asked for."""
        if opponent is not None and opponent.lower() in _OWN_NAMES:
            opponent = opponent.lower()
        return Seating(side or self.side, opponent or self.opponent)

    def written_into(self, tags: Mapping[str, str]) -> dict[str, str]:
        """Return the tags with the players' names. People's names are kept."""
        result = dict(tags)
        for side in ef.Side:
            old = tags.get(str(side), HUMAN)
            if old in _OWN_NAMES or ":" in old:
                result[str(side)] = HUMAN if side is self.side else self.opponent
        return result

    def __str__(self) -> str:
        if self.opponent == HUMAN:
            return "Two people play."
        return f"You are {self.side}, against the computer player '{self.opponent}'."
