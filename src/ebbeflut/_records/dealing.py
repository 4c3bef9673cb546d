"""Converting between deals and states. A state's pile is the rest of a dealt one."""

from collections.abc import Mapping, Sequence
from itertools import islice

import attrs

from ebbeflut._core.building import new_game
from ebbeflut._core.cards import DECKS, Card
from ebbeflut._core.deal import (
    FULL_PILE,
    NO_PILES,
    Deal,
    Origin,
    Piles,
    fill_piles,
    unchecked_deal,
)
from ebbeflut._core.hidden import observe
from ebbeflut._core.position import Rules
from ebbeflut._core.sides import Side
from ebbeflut._core.states import GameState

UNKNOWN_DEAL = unchecked_deal(
    (fill_piles(NO_PILES, DECKS[side]) for side in Side), Origin.MADE_UP
)


def is_new_game(state: GameState) -> bool:
    """Tell whether a state is the first of a new game, whatever its deal."""
    return observe(state) == observe(new_game(deal=UNKNOWN_DEAL, rules=state.rules))


def dealt_piles(deal: Deal) -> dict[Side, Piles]:
    """Return the piles of a deal by side."""
    return {Side.EBBE: deal.ebbe, Side.FLUT: deal.flut}


def redealt(state: GameState, deal: Deal, rules: Rules) -> GameState:
    """Return the state with the face-down cards where the deal has them.

    Raises:
        InvalidStateError: If the deal has other cards there.
    """
    piles = [
        tuple(
            pile[FULL_PILE - size :]
            for pile, size in zip(dealt, state.pile_sizes(side), strict=True)
        )
        for side, dealt in dealt_piles(deal).items()
    ]
    if rules == state.rules and piles == [state._piles_of(side) for side in Side]:
        return state
    return attrs.evolve(state, piles=piles, rules=rules)


def deal_behind(state: GameState) -> Deal:
    """Return a deal that leaves a state's piles, with the other cards on top."""

    def dealt(side: Side) -> Piles:
        gone = iter(sorted(set(DECKS[side]).difference(state.undrawn_cards(side))))
        return tuple(
            (*islice(gone, FULL_PILE - len(pile)), *pile)
            for pile in state._piles_of(side)
        )

    return Deal(*map(dealt, Side))


def drawn_piles(
    dealt: Mapping[Side, Sequence[Sequence[Card]]], state: GameState
) -> dict[Side, Piles]:
    """Return the part of each pile that was drawn before a state."""
    return {
        side: tuple(
            tuple(pile[: FULL_PILE - size])
            for pile, size in zip(dealt[side], state.pile_sizes(side), strict=True)
        )
        for side in Side
    }


def made_up_deal(
    dealt: Mapping[Side, Sequence[Sequence[Card]]], state: GameState
) -> Deal:
    """Keep the cards that were drawn before a state, and deal the rest in order."""
    drawn = drawn_piles(dealt, state)
    piles = (fill_piles(drawn[side], state.undrawn_cards(side)) for side in Side)
    return unchecked_deal(piles, Origin.MADE_UP)


def with_origin(deal: Deal, origin: Origin) -> Deal:
    """Return the same piles, marked with another origin."""
    return unchecked_deal((deal.ebbe, deal.flut), origin)
