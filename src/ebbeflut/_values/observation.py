"""What a player knows of a game."""

from collections.abc import Iterable, Iterator
from typing import final

import attrs

from ebbeflut._values.cards import DECKS, Card, repeats
from ebbeflut._values.checks import require, require_int
from ebbeflut._values.defects import open_cards, position_defects
from ebbeflut._values.errors import InvalidStateError
from ebbeflut._values.layout import CARD_CELL
from ebbeflut._values.piles import require_pair, size_defects
from ebbeflut._values.position import Position, describe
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

    def __attrs_post_init__(self) -> None:
        if defects := list(self._defects()):
            raise InvalidStateError(defects)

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

    def undrawn_cards(self, side: Side) -> tuple[Card, ...]:
        """Return the cards in a side's piles: sorted, not in the order they lie."""
        off_board = {self.drawn_card, *self._scored, *self._lost}
        return tuple(
            card
            for card in DECKS[require("side", side, Side)]
            if CARD_CELL[card] not in self.board._layout and card not in off_board
        )

    def __repr__(self) -> str:
        sizes = {side: " ".join(map(str, self.pile_sizes(side))) for side in Side}
        return describe(self, sizes)
