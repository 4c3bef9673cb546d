"""What a player knows of a game."""

from collections.abc import Iterable, Iterator
from typing import final

import attrs

from ebbeflut._values.cards import repeats
from ebbeflut._values.checks import require, require_int
from ebbeflut._values.defects import open_cards, position_defects
from ebbeflut._values.piles import require_pair, size_defects
from ebbeflut._values.position import Position, position_repr
from ebbeflut._values.sides import SEAT, Side

_Sizes = tuple[int, ...]


def _both_sides_sizes(pair: Iterable[Iterable[int]]) -> tuple[_Sizes, _Sizes]:
    ebbe, flut = (
        tuple(require_int("a pile's size", n, 0) for n in s) for s in require_pair(pair)
    )
    return ebbe, flut


@final
@attrs.frozen(kw_only=True, repr=False)
class Observation(Position):
    """A :class:`Position` that does not know where the face-down cards lie.

    Both sides know the same, so one observation serves both. Get it from
    :func:`observe`; the constructor is not part of the API.
    """

    _piles: tuple[_Sizes, _Sizes] = attrs.field(converter=_both_sides_sizes)

    def _defects(self) -> Iterator[str]:
        yield from repeats(open_cards(self))
        for side in Side:
            sizes, unseen = self.pile_sizes(side), len(self.undrawn_cards(side))
            yield from size_defects(side, sizes)
            if sum(sizes) != unseen:
                yield f"{side}'s piles do not add up to its {unseen} unseen cards"
        yield from position_defects(self)

    def pile_sizes(self, side: Side) -> tuple[int, ...]:
        """Return how many cards lie in each of a side's piles 1 to 5."""
        return self._piles[SEAT[require("side", side, Side)]]

    def __repr__(self) -> str:
        sizes = {side: " ".join(map(str, self.pile_sizes(side))) for side in Side}
        return position_repr(self, sizes)
