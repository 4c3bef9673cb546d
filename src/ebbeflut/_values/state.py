"""The whole state of a game, face-down cards included."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import chain
from typing import SupportsIndex, final

import attrs

from ebbeflut._values.cards import CARDS, Card, names, repeats
from ebbeflut._values.checks import require, wrong_type
from ebbeflut._values.defects import open_cards, position_defects
from ebbeflut._values.piles import (
    Piles,
    pile_defects,
    pile_number,
    piles_text,
    require_pair,
    require_piles,
)
from ebbeflut._values.position import Position, position_repr
from ebbeflut._values.sides import SEAT, Side


def _both_sides_piles(pair: Iterable[Iterable[Iterable[Card]]]) -> tuple[Piles, Piles]:
    ebbe, flut = require_pair(pair)
    return require_piles(ebbe), require_piles(flut)


@final
@attrs.frozen(kw_only=True, repr=False)
class GameState(Position):
    """A :class:`Position` together with the order of the face-down cards.

    Get states from :func:`new_game`, :func:`build_state` and :func:`apply_move`; the
    constructor is not part of the API. :func:`attrs.evolve` works on the documented
    attributes, and checks its result as :func:`build_state` does.

    The ``repr`` shows where the face-down cards lie, so keep it from the players.

    >>> state = ef.new_game(seed=7)
    >>> state.to_move, state.phase, state.in_setup
    (Side.EBBE, Phase.START, True)
    >>> state.pile_sizes(ef.Side.FLUT)
    (5, 5, 5, 5, 5)
    """

    _piles: tuple[Piles, Piles] = attrs.field(converter=_both_sides_piles)

    def _defects(self) -> Iterator[str]:
        for side in Side:
            yield from pile_defects(side, self._piles_of(side))
        cards = [*open_cards(self), *chain(*self._piles[0], *self._piles[1])]
        yield from repeats(cards)
        if missing := sorted(set(CARDS).difference(cards)):
            yield f"there is no place for {names(missing)}"
        yield from position_defects(self)

    def pile(self, side: Side, number: SupportsIndex) -> tuple[Card, ...]:
        """Return one of a side's piles 1 to 5, top card first."""
        return self._piles_of(side)[pile_number(number) - 1]

    def pile_sizes(self, side: Side) -> tuple[int, ...]:
        """Return how many cards lie in each of a side's piles 1 to 5."""
        return tuple(map(len, self._piles_of(side)))

    def _piles_of(self, side: Side) -> Piles:
        return self._piles[SEAT[require("side", side, Side)]]

    def __repr__(self) -> str:
        return position_repr(self, {s: piles_text(self._piles_of(s)) for s in Side})


def not_a_state(value: object) -> TypeError:
    """Make the error for something that stands where a whole state belongs."""
    error = wrong_type("state", "a GameState", value)
    if isinstance(value, Position):
        return TypeError(f"{error}; sample_state makes one that fits, or use advance")
    return error
