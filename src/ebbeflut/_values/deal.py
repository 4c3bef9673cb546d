"""The deal: where every card lies before the game."""

from __future__ import annotations

import hashlib
from collections.abc import Iterator
from itertools import chain
from random import Random, SystemRandom
from typing import SupportsIndex, final

import attrs

from ebbeflut._values.base import Value
from ebbeflut._values.cards import DECKS, Card, names, repeats
from ebbeflut._values.checks import require, require_int
from ebbeflut._values.errors import InvalidValueError
from ebbeflut._values.piles import (
    NO_PILES,
    Piles,
    fill_piles,
    pile_defects,
    piles_text,
    require_piles,
)
from ebbeflut._values.sides import Side


@final
@attrs.frozen(repr=False)
class Deal(Value):
    """Each side's five piles of five cards, top card first.

    Lists are accepted, and frozen into tuples.

    >>> deal = ef.Deal.from_seed(7)
    >>> ef.Deal(deal.ebbe[::-1], deal.flut).ebbe[0] == deal.ebbe[4]
    True

    Raises:
        InvalidValueError: Unless each side has each of its cards exactly once, in
            five piles of five.
    """

    ebbe: tuple[tuple[Card, ...], ...] = attrs.field(converter=require_piles)
    """Ebbe's piles 1 to 5."""
    flut: tuple[tuple[Card, ...], ...] = attrs.field(converter=require_piles)
    """Flut's piles 1 to 5."""

    def __attrs_post_init__(self) -> None:
        defects = [
            *deal_defects(Side.EBBE, self.ebbe),
            *deal_defects(Side.FLUT, self.flut),
        ]
        if defects:
            raise InvalidValueError("invalid deal: " + "; ".join(defects))

    @classmethod
    def from_seed(cls, seed: SupportsIndex) -> Deal:
        """Return the deal for an integer: the same on every Python, in every release.

        Each card gets a key: the SHA-256 digest of the ASCII text
        ``f"ebbeflut deal {seed:x} {card}"``, so ``ebbeflut deal ff c4`` for Flut's c4
        under seed 255. A side's cards are sorted by ascending key. The first five
        are pile 1 from the top down, the next five pile 2, and so on.

        >>> print(*ef.Deal.from_seed(7).ebbe[0])
        B3 D5 A1 B5 C4
        """
        prefix = f"ebbeflut deal {require_int('seed', seed):x} "
        deal = object.__new__(cls)  # Whole decks need no checking.
        for side, deck in _NAMED_DECKS.items():
            order = sorted(deck, key=lambda name: _digest(prefix + name))
            piles = fill_piles(NO_PILES, map(deck.__getitem__, order))
            object.__setattr__(deal, side.value, piles)
        return deal

    @classmethod
    def shuffled(cls, rng: Random | None = None) -> Deal:
        """Return a random deal: by ``rng``, or by default one that nobody can guess."""
        rng = SystemRandom() if rng is None else require("rng", rng, Random)
        return cls.from_seed(rng.getrandbits(256))

    def __repr__(self) -> str:
        return f"<Deal ebbe={piles_text(self.ebbe)!r} flut={piles_text(self.flut)!r}>"


_NAMED_DECKS = {side: {str(card): card for card in DECKS[side]} for side in Side}


def _digest(text: str) -> bytes:
    return hashlib.sha256(text.encode()).digest()


def deal_defects(side: Side, piles: Piles) -> Iterator[str]:
    """Describe what is wrong with one side's half of a deal."""
    yield from pile_defects(side, piles)
    yield from repeats(chain(*piles))
    if missing := sorted(set(DECKS[side]).difference(*piles)):
        yield f"{side}'s piles lack {names(missing)}"
