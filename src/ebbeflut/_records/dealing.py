"""Converting between deals and positions.

A position's pile is what is left of the dealt pile, once its top cards are drawn.
"""

from collections.abc import Iterable, Iterator
from itertools import chain, islice, takewhile

from ebbeflut._core.building import new_game
from ebbeflut._core.components import Card, Side
from ebbeflut._core.deal import (
    FULL_PILE,
    NO_PILES,
    UNSEEN,
    Deal,
    Piles,
    StatePile,
    cards_in,
    fill_piles,
    padded,
    unchecked_deal,
)
from ebbeflut._core.hidden import observe
from ebbeflut._core.position import Draft, Position
from ebbeflut._core.states import GameState

UNKNOWN_DEAL = unchecked_deal((NO_PILES, NO_PILES))


def with_piles_of(deal: Deal, position: Position) -> GameState:
    """Return the position with the face-down cards where the deal has them."""
    ebbe, flut = (
        tuple(pile[count:] for pile, count in zip(padded(piles), counts, strict=True))
        for piles, counts in _with_drawn_counts(deal, position)
    )
    state = Draft(position)
    state._piles = ebbe, flut
    return state.freeze(GameState)


def drawn_part(deal: Deal, position: Position) -> Deal:
    """Return only the cards of a deal that were drawn before a position."""
    return unchecked_deal(
        tuple(pile[:count] for pile, count in zip(piles, counts, strict=True))
        for piles, counts in _with_drawn_counts(deal, position)
    )


def _with_drawn_counts(
    deal: Deal, position: Position
) -> Iterator[tuple[Piles, list[int]]]:
    """Yield each side's dealt piles, and how many cards were drawn from each."""
    yield deal.ebbe, _drawn_counts(position, Side.EBBE)
    yield deal.flut, _drawn_counts(position, Side.FLUT)


def _drawn_counts(position: Position, side: Side) -> list[int]:
    return [FULL_PILE - size for size in position.pile_sizes(side)]


def deal_behind(position: Position) -> Deal:
    """Return a deal that leads to a position.

    A position does not tell which pile each drawn card came from, so those cards are
    put back on top of the piles in sorted order. Under them lie each pile's face-down
    cards, as far as they are known.
    """

    def dealt_piles(side: Side) -> Piles:
        face_up = iter(sorted(set(side.cards) - set(position.undrawn_cards(side))))
        counts, known = _drawn_counts(position, side), _known_tops(position, side)
        return tuple(
            (*islice(face_up, count), *face_down)
            for count, face_down in zip(counts, known, strict=True)
        )

    return unchecked_deal(map(dealt_piles, Side))


def _known_tops(position: Position, side: Side) -> Piles:
    """Return each of a side's piles down to its first unseen card."""
    if not isinstance(position, GameState):
        return NO_PILES
    return tuple(map(_known_top, position._piles_of(side)))


def _known_top(pile: StatePile) -> tuple[Card, ...]:
    return tuple(cards_in(takewhile(lambda card: card is not UNSEEN, pile)))


def completed(deal: Deal, order: Deal) -> Deal:
    """Fill up a deal's short piles with the missing cards, in another deal's order."""

    def filled(piles: Piles, supply: Iterable[Card]) -> Piles:
        listed = set(chain(*piles))
        return fill_piles(piles, (card for card in supply if card not in listed))

    return unchecked_deal(
        (filled(deal.ebbe, chain(*order.ebbe)), filled(deal.flut, chain(*order.flut)))
    )


def is_new_game(position: Position) -> bool:
    """Tell whether a position is the first of a new game, whatever its deal."""
    opening = new_game(deal=UNKNOWN_DEAL, rules=position.rules)
    return observe(position) == observe(opening)
