"""The face-down piles, and the deal: where every card lies before the game."""

from collections.abc import Iterable, Iterator
from hashlib import sha256
from itertools import chain, islice
from random import Random, SystemRandom
from typing import Final, SupportsIndex, TypeAlias, final

import attrs

from ebbeflut._core.base import Value, ValueEnum
from ebbeflut._core.checks import (
    quote,
    require,
    require_all,
    require_int,
    require_items,
)
from ebbeflut._core.components import CARDS, DECKS, Card, Side, names, repeats
from ebbeflut._core.errors import InvalidValueError


class Unseen(ValueEnum):
    """Marks a place in a pile whose card nobody knows. Nothing public returns it."""

    UNSEEN = "?"

    def __repr__(self) -> str:
        return self.value  # For tools that show private fields, such as pytest.


UNSEEN: Final = Unseen.UNSEEN

Piles: TypeAlias = tuple[tuple[Card, ...], ...]
"""One side's piles, each with its top card first."""
StatePile: TypeAlias = tuple[Card | Unseen, ...]
StatePiles: TypeAlias = tuple[StatePile, ...]
"""One side's piles in a state. If the deal is unknown, some places are ``UNSEEN``."""

PILE_NUMBERS = range(1, 6)
FULL_PILE = 5
NO_PILES: Piles = ((),) * len(PILE_NUMBERS)


def pile_number(value: SupportsIndex) -> int:
    """Return ``value`` if it is the number of a pile."""
    return require_int("a pile's number", value, PILE_NUMBERS[0], PILE_NUMBERS[-1])


def require_piles(piles: Iterable[Iterable[Card]]) -> Piles:
    """Check the types in a side's piles, and freeze them."""
    items = require_items("a side's piles", piles, "five sequences of cards")
    return tuple(require_all("a pile", pile, Card) for pile in items)


def fill_piles(piles: Piles, cards: Iterable[Card]) -> Piles:
    """Add cards at the bottom of pile 1 until it is full, then of pile 2, and so on."""
    supply = iter(cards)
    return tuple(
        (*pile, *islice(supply, max(0, FULL_PILE - len(pile)))) for pile in piles
    )


def padded(piles: Piles) -> StatePiles:
    """Fill up the short piles of a deal with a marker for each unseen card."""
    return tuple([pile + (UNSEEN,) * (FULL_PILE - len(pile)) for pile in piles])


def cards_in(places: Iterable[Card | Unseen]) -> list[Card]:
    """List the cards among some places of the piles, without the markers."""
    return [card for card in places if card is not UNSEEN]


def pile_defects(side: Side, piles: StatePiles) -> Iterator[str]:
    """Describe what is wrong with a side's piles, at any time in a game."""
    yield from size_defects(side, tuple(map(len, piles)))
    cards = cards_in(chain(*piles))
    if strays := sorted({card for card in cards if card.side is not side}):
        yield f"{side}'s piles hold {side.opponent}'s {names(strays)}"


def size_defects(side: Side, sizes: tuple[int, ...]) -> Iterator[str]:
    """Describe what is wrong with the number and heights of a side's piles."""
    if len(sizes) != len(PILE_NUMBERS):
        yield f"{side} must have {len(PILE_NUMBERS)} piles, not {len(sizes)}"
    for number, size in zip(PILE_NUMBERS, sizes, strict=False):
        if size > FULL_PILE:
            yield f"{side}'s pile {number} has {quote(size)} cards, over {FULL_PILE}"


def piles_text(piles: StatePiles) -> str:
    """Write piles for people to read, top card first."""
    return " / ".join(" ".join(map(str, pile)) or "-" for pile in piles)


@final
@attrs.frozen(repr=False)
class Deal(Value):
    """Each side's five piles of five cards, top card first.

    Lists are accepted, and frozen into tuples.

    The :attr:`~Record.deal` of a game from a table lists only the cards that were seen,
    so its piles are short. Its repr has a ``?`` for each missing card. Only a record
    makes such a deal; the constructor wants all 50 cards.

    >>> deal = ef.Deal.from_seed(7)
    >>> ef.Deal(deal.ebbe[::-1], deal.flut).ebbe[0] == deal.ebbe[4]
    True

    Args:
        ebbe: Ebbe's piles 1 to 5.
        flut: Flut's piles 1 to 5.

    Raises:
        InvalidValueError: Unless each side has each of its cards exactly once, in
            five piles of five.

    .. versionchanged:: 3.0.0
       The deal of a game from a table leaves out the cards that were not seen.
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
    def from_seed(cls, seed: SupportsIndex) -> "Deal":
        """Return the deal for a seed. It is the same on every Python, in every release.

        Each card gets a key: the SHA-256 digest of the ASCII text
        ``f"ebbeflut deal {seed:x} {card}"``, so ``ebbeflut deal ff c4`` for Flut's c4
        under seed 255. A side's cards are sorted by ascending key. The first five
        are pile 1 from the top down, the next five pile 2, and so on.

        >>> print(*ef.Deal.from_seed(7).ebbe[0])
        B3 D5 A1 B5 C4

        Args:
            seed: Any integer.
        """
        prefix = f"ebbeflut deal {require_int('seed', seed):x} ".encode()

        def piles(deck: dict[bytes, Card]) -> Piles:
            order = sorted(deck, key=lambda name: sha256(prefix + name).digest())
            cards = tuple([deck[name] for name in order])
            return tuple([cards[top : top + FULL_PILE] for top in _TOPS_OF_PILES])

        return unchecked_deal(map(piles, _NAMED_DECKS))

    @classmethod
    def shuffled(cls, rng: Random | None = None) -> "Deal":
        """Return a random deal.

        >>> import random
        >>> ef.Deal.shuffled(random.Random(1)) == ef.Deal.shuffled(random.Random(1))
        True

        Args:
            rng: The source of randomness. By default it is the operating system's, so
                nobody can guess the deal.

        .. versionadded:: 1.1.0
        """
        rng = SystemRandom() if rng is None else require("rng", rng, Random)
        return cls.from_seed(rng.getrandbits(256))

    def __repr__(self) -> str:
        ebbe, flut = (piles_text(padded(piles)) for piles in (self.ebbe, self.flut))
        return f"<Deal ebbe={ebbe!r} flut={flut!r}>"


_TOPS_OF_PILES = range(0, len(PILE_NUMBERS) * FULL_PILE, FULL_PILE)
_NAMED_DECKS = [{str(card).encode(): card for card in DECKS[side]} for side in Side]


def unchecked_deal(piles: Iterable[Piles]) -> Deal:
    """Make a deal from Ebbe's and Flut's piles, which are valid but may be short."""
    deal = object.__new__(Deal)
    ebbe, flut = piles
    object.__setattr__(deal, "ebbe", ebbe)
    object.__setattr__(deal, "flut", flut)
    return deal


def is_complete(deal: Deal) -> bool:
    """Tell whether a deal lists all 50 cards."""
    return sum(map(len, deal.ebbe + deal.flut)) == len(CARDS)


def deal_defects(side: Side, piles: Piles) -> Iterator[str]:
    """Describe what is wrong with one side's half of a deal."""
    yield from pile_defects(side, piles)
    yield from repeats(chain(*piles))
    if missing := sorted(set(DECKS[side]).difference(*piles)):
        yield f"{side}'s piles lack {names(missing)}"
