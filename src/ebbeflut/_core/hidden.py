"""Hiding the face-down cards, and sampling them again."""

from collections.abc import Hashable
from itertools import islice
from random import Random
from typing import SupportsIndex

from ebbeflut._core.checks import require
from ebbeflut._core.components import SEAT, Card, Side
from ebbeflut._core.deal import Piles, StatePiles, pile_number
from ebbeflut._core.errors import InvalidValueError
from ebbeflut._core.kernel import CARD_CELL, square_of
from ebbeflut._core.position import Draft, Position, not_a_position
from ebbeflut._core.states import GameState, Observation, require_observation


def observe(state: Position) -> Observation:
    """Return what the players can see: the state without the order of the piles.

    >>> ef.observe(ef.new_game(seed=1)) == ef.observe(ef.new_game(seed=2))
    True

    Args:
        state: A state. An observation is returned unchanged.
    """
    if not isinstance(state, GameState):
        if isinstance(state, Observation):
            return state
        raise not_a_position(state)
    ebbe, flut = state._piles
    seen = Draft(state)
    seen._piles = (_sizes(ebbe), _sizes(flut))
    return seen.freeze(Observation)


def _sizes(piles: StatePiles) -> tuple[int, ...]:
    # Unpacking is twice as quick as `map`, and searches call `observe` at every step.
    one, two, three, four, five = piles
    return len(one), len(two), len(three), len(four), len(five)


def search_key(state: Position) -> Hashable:
    """Return an opaque key for a transposition table.

    Two keys are equal exactly when the positions differ at most in how their undrawn
    cards are spread over the piles, which changes no probability. For a key that you
    can store, use :func:`format_position` instead.

    >>> start, card = ef.new_game(), ef.Card.parse("C4")
    >>> one, other = (ef.advance(start, ef.Draw(n), card=card) for n in (1, 2))
    >>> one == other, ef.search_key(one) == ef.search_key(other)
    (False, True)

    Args:
        state: A state or an observation.

    .. versionadded:: 1.1.0
    """
    if not isinstance(state, Position):
        raise not_a_position(state)
    return (
        state.board._layout,
        bytes(map(CARD_CELL.__getitem__, state._scored)),
        bytes(map(CARD_CELL.__getitem__, state._lost)),
        *(state.to_move, state.phase, state.drawn_card, state.rules.oversights),
        *(state.in_setup, state.may_challenge, state.owes_correction),
    )


def sample_state(observation: Observation, rng: Random) -> GameState:
    """Shuffle the undrawn cards into a random state that fits an observation.

    >>> import random
    >>> seen = ef.observe(ef.new_game(seed=7))
    >>> ef.observe(ef.sample_state(seen, random.Random(1))) == seen
    True

    Args:
        observation: What the players can see.
        rng: Shuffles the cards. Every state that fits is equally likely.
    """
    require_observation(observation)
    require("rng", rng, Random)

    def shuffled(side: Side) -> Piles:
        cards = list(observation.undrawn_cards(side))
        rng.shuffle(cards)
        supply = iter(cards)
        return tuple(tuple(islice(supply, n)) for n in observation.pile_sizes(side))

    state = Draft(observation)
    state._piles = (shuffled(Side.EBBE), shuffled(Side.FLUT))
    return state.freeze(GameState)


def with_next_card(state: GameState, pile: SupportsIndex, card: Card) -> GameState:
    """Return the state with a chosen card on top of one of the mover's piles.

    The card changes places with the pile's top card. This makes chance explicit: for
    a search over the cards that may come, or to follow a game at a real table. If the
    deal is unknown, the other unseen cards stay unseen.

    >>> state = ef.with_next_card(ef.new_game(seed=7), 2, ef.Card.parse("A1"))
    >>> print(ef.apply_move(state, ef.Draw(2)).drawn_card)
    A1

    Args:
        state: A state, not an observation.
        pile: The number of one of the mover's piles, 1 to 5.
        card: The card to put on top.

    Raises:
        InvalidValueError: If the pile is empty, or the card is not one that the
            mover has yet to draw.
    """
    side = require("state", state, GameState).to_move
    number = pile_number(pile)
    require_undrawn(state, card)
    piles = list(state._piles[SEAT[side]])
    if not piles[number - 1]:
        raise InvalidValueError(f"{side}'s pile {number} is empty")
    # Move the old top card to where this card lay. If that place is unknown, the old
    # top card becomes unseen too.
    for home, cards in enumerate(piles):
        if card in cards:
            depth = cards.index(card)
            piles[home] = cards[:depth] + piles[number - 1][:1] + cards[depth + 1 :]
            break
    piles[number - 1] = (card, *piles[number - 1][1:])
    after = Draft(state)
    ebbe, flut = state._piles
    after._piles = (ebbe, tuple(piles)) if SEAT[side] else (tuple(piles), flut)
    return after.freeze(GameState)


def require_undrawn(position: Position, card: Card) -> None:
    """Check that the mover's next draw can show this card."""
    side = position.to_move
    if require("card", card, Card).side is not side:
        raise InvalidValueError(f"{card} is {card.side}'s, but {side} is to move")
    elsewhere = (position.drawn_card, *position._scored, *position._lost)
    if square_of(position.board._layout, CARD_CELL[card]) or card in elsewhere:
        raise InvalidValueError(f"{card} has been drawn already")
