"""Converting between deals and positions. Each pile is a suffix of its dealt pile."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import chain, islice
from typing import TypeAlias
from zlib import crc32

from ebbeflut._core.building import new_game
from ebbeflut._core.components import CARDS, Card, Side
from ebbeflut._core.deal import (
    FULL_PILE,
    NO_PILES,
    Deal,
    Piles,
    fill_piles,
    piles_text,
    unchecked_deal,
)
from ebbeflut._core.hidden import observe
from ebbeflut._core.position import Draft, Position
from ebbeflut._core.states import GameState

BothPiles: TypeAlias = tuple[Piles, ...]
"""Ebbe's piles and Flut's."""


def with_piles_of(deal: Deal, position: Position) -> GameState:
    """Return the position with the face-down cards where the deal has them."""
    ebbe, flut = (
        tuple(pile[drawn:] for pile, drawn in _with_counts(deal, position, side))
        for side in Side
    )
    state = Draft(position)
    state._piles = ebbe, flut
    return state.freeze(GameState)


def drawn_piles(deal: Deal, position: Position) -> BothPiles:
    """Return the part of each dealt pile that was drawn before a position."""
    return tuple(
        tuple(pile[:drawn] for pile, drawn in _with_counts(deal, position, side))
        for side in Side
    )


def _with_counts(
    deal: Deal, position: Position, side: Side
) -> Iterator[tuple[tuple[Card, ...], int]]:
    """Pair each of a side's dealt piles with the number of cards drawn from it."""
    piles = deal.ebbe if side is Side.EBBE else deal.flut
    counts = (FULL_PILE - size for size in position.pile_sizes(side))
    return zip(piles, counts, strict=True)


def deal_behind(position: Position) -> Deal:
    """Return a deal that leads to a position, with the face-up cards on top, sorted."""

    def drawn(side: Side) -> Piles:
        face_up = iter(sorted(set(side.cards) - set(position.undrawn_cards(side))))
        sizes = position.pile_sizes(side)
        return tuple(tuple(islice(face_up, FULL_PILE - size)) for size in sizes)

    tops = tuple(map(drawn, Side))
    if not isinstance(position, GameState):
        return made_up_deal(tops)
    return filled_deal(tops, position._piles)


def filled_deal(drawn: BothPiles, order: Iterable[Piles]) -> Deal:
    """Deal the undrawn cards under the drawn ones, in the order of other piles."""
    return unchecked_deal(
        fill_piles(tops, _without(chain(*piles), tops))
        for tops, piles in zip(drawn, order, strict=True)
    )


@lru_cache(maxsize=16)  # A game asks for the same one until its next draw.
def made_up_deal(drawn: BothPiles) -> Deal:
    """Deal the undrawn cards in a shuffled order that depends only on the drawn."""
    if not (undrawn := _without(CARDS, chain(*drawn))):
        return unchecked_deal(drawn)
    order = Deal.from_seed(crc32(piles_text(tuple(chain(*drawn))).encode()))
    deal = filled_deal(drawn, (order.ebbe, order.flut))
    return unchecked_deal((deal.ebbe, deal.flut), made_up=frozenset(undrawn))


def _without(cards: Iterable[Card], piles: Iterable[Iterable[Card]]) -> list[Card]:
    taken = set(chain(*piles))
    return [card for card in cards if card not in taken]


UNKNOWN_DEAL = made_up_deal((NO_PILES, NO_PILES))


def is_new_game(position: Position) -> bool:
    """Tell whether a position is the first of a new game, whatever its deal."""
    opening = new_game(deal=UNKNOWN_DEAL, rules=position.rules)
    return observe(position) == observe(opening)
