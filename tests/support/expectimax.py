"""Best play by brute force, move by move on the public API, and endgames to try."""

import random
from fractions import Fraction
from functools import lru_cache
from statistics import mean

import ebbeflut as ef


def exact_lead(state, side=None):
    """The lead that a side, by default the mover, can expect with best play."""
    lead = _movers_lead(ef.observe(state))
    return lead if side in (None, state.to_move) else -lead


def lead_after(state, move):
    """The mover's exact lead if it makes this move; for a draw, over all its cards."""
    side = state.to_move
    cards = state.undrawn_cards(side) if isinstance(move, ef.Draw) else [None]
    return mean(exact_lead(ef.advance(state, move, card=card), side) for card in cards)


@lru_cache(maxsize=2**17)
def _movers_lead(seen):
    if seen.is_over:
        return Fraction(seen.score(seen.to_move) - seen.score(seen.to_move.opponent))
    return max(lead_after(seen, move) for move in ef.legal_moves(seen))


def small_endgame(seed, on_board, undrawn, **options):
    """Scatter cards that often match. `undrawn` has a count for each side."""
    rng, board, piles = random.Random(seed), {}, {}
    for side, count in zip(ef.Side, undrawn, strict=True):
        deck = [ef.Card(side, letter, n) for letter in "ABC" for n in (1, 2, 3, 4)]
        rng.shuffle(deck)
        piles[side] = [[deck.pop() for _ in range(count)]]
        squares = [square for square in ef.Square if square not in side.goal_squares]
        for card in deck[:on_board]:
            stack = board.setdefault(rng.choice(squares), [])
            stack.insert(rng.randint(0, len(stack)), card)
    mover = rng.choice(list(ef.Side))
    return ef.build_state(board, to_move=mover, piles=piles, lose_rest=True, **options)
