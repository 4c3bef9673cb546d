"""Hiding the face-down cards, and making them up again."""

from itertools import islice
from random import Random
from typing import SupportsIndex

from ebbeflut._rules.draft import Draft
from ebbeflut._rules.legality import not_a_position
from ebbeflut._values.cards import Card
from ebbeflut._values.checks import require
from ebbeflut._values.errors import InvalidValueError
from ebbeflut._values.observation import Observation
from ebbeflut._values.piles import Piles, pile_number
from ebbeflut._values.position import Position
from ebbeflut._values.sides import SEAT, Side, with_seat
from ebbeflut._values.state import GameState


def observe(state: Position) -> Observation:
    """Return all of a state but where the face-down cards lie.

    An observation comes back as it is.

    >>> ef.observe(ef.new_game(seed=1)) == ef.observe(ef.new_game(seed=2))
    True
    """
    if isinstance(state, Observation):
        return state
    if not isinstance(state, GameState):
        raise not_a_position(state)
    ebbe, flut = state._piles
    seen = Draft(state)
    seen._piles = (tuple(map(len, ebbe)), tuple(map(len, flut)))
    return seen.freeze(Observation)


def sample_state(observation: Observation, rng: Random) -> GameState:
    """Return one of the states that fit an observation, each with the same chance.

    >>> import random
    >>> seen = ef.observe(ef.new_game(seed=7))
    >>> ef.observe(ef.sample_state(seen, random.Random(1))) == seen
    True
    """
    require("observation", observation, Observation)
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
    """Return the state in which the mover's pile has that card on top.

    The card changes places with the pile's top card. This makes chance explicit: for
    a search over the cards that may come, or to follow a game at a real table.

    >>> state = ef.with_next_card(ef.new_game(seed=7), 2, ef.Card.parse("A1"))
    >>> print(ef.apply_move(state, ef.Draw(2)).drawn_card)
    A1

    Raises:
        InvalidValueError: If the pile is empty, or the card is not one that the
            mover has yet to draw.
    """
    side = require("state", state, GameState).to_move
    number = pile_number(pile)
    if require("card", card, Card).side is not side:
        raise InvalidValueError(f"{card} is {card.side}'s, but {side} is to move")
    piles = state._piles[SEAT[side]]
    if not any(card in cards for cards in piles):
        raise InvalidValueError(f"{card} has been drawn already")
    if not piles[number - 1]:
        raise InvalidValueError(f"{side}'s pile {number} is empty")
    top = piles[number - 1][0]
    swap = {top: card, card: top}
    piles = tuple(tuple(swap.get(each, each) for each in cards) for cards in piles)
    after = Draft(state)
    after._piles = with_seat(state._piles, SEAT[side], piles)
    return after.freeze(GameState)
