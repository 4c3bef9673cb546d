"""A side's five face-down piles."""

from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import SupportsIndex, TypeAlias, TypeVar

from ebbeflut._values.cards import Card, names
from ebbeflut._values.checks import (
    quote,
    require_all,
    require_int,
    require_items,
    wrong_type,
)
from ebbeflut._values.sides import Side

T = TypeVar("T")
Piles: TypeAlias = tuple[tuple[Card, ...], ...]

PILE_NUMBERS = range(1, 6)
FULL_PILE = 5
NO_PILES: Piles = ((),) * len(PILE_NUMBERS)


def pile_number(value: SupportsIndex) -> int:
    """Return ``value`` if it numbers a pile."""
    return require_int("a pile's number", value, PILE_NUMBERS[0], PILE_NUMBERS[-1])


def require_piles(piles: Iterable[Iterable[Card]]) -> Piles:
    """Check the types in a side's piles, and freeze them."""
    items = require_items("a side's piles", piles, "five sequences of cards")
    return tuple(require_all("a pile", pile, Card) for pile in items)


def require_pair(piles: Iterable[T]) -> tuple[T, T]:
    """Return Ebbe's piles and Flut's."""
    match tuple(piles):
        case (ebbe, flut):
            return ebbe, flut
    raise wrong_type("piles", "a pair of Ebbe's piles and Flut's", piles)


def fill_piles(piles: Piles, cards: Iterable[Card]) -> Piles:
    """Add cards at the bottom of pile 1 until it is full, then of pile 2, and so on."""
    supply = iter(cards)
    return tuple(
        (*pile, *islice(supply, max(0, FULL_PILE - len(pile)))) for pile in piles
    )


def pile_defects(side: Side, piles: Piles) -> Iterator[str]:
    """Describe what is wrong with a side's piles, at any time in a game."""
    yield from size_defects(side, tuple(map(len, piles)))
    if strays := sorted({card for card in chain(*piles) if card.side is not side}):
        yield f"{side}'s piles hold {side.opponent}'s {names(strays)}"


def size_defects(side: Side, sizes: tuple[int, ...]) -> Iterator[str]:
    """Describe what is wrong with the number and heights of a side's piles."""
    if len(sizes) != len(PILE_NUMBERS):
        yield f"{side} must have {len(PILE_NUMBERS)} piles, not {len(sizes)}"
    for number, size in zip(PILE_NUMBERS, sizes, strict=False):
        if size > FULL_PILE:
            yield f"{side}'s pile {number} has {quote(size)} cards, over {FULL_PILE}"


def piles_text(piles: Piles) -> str:
    """Write piles for people to read, top card first."""
    return " / ".join(names(pile) or "-" for pile in piles)
