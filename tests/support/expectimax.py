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


# A board, and a last card for which Ebbe must push before it draws.
_TENSE = (
    ("z2=A4 w2=B2 w4=D4 z5=A3", "B4"),
    ("y1=D2,B4 y5=B3 v3=A3 w4=D3", "D4"),
    ("y1=D1 v3=B3 y4=B1 w4=D3", "B2"),
    ("y1=C3 v1=B3 x5=B1 w4=A2", "C1"),
    ("z2=D1 y4=B3 v3=C4 z5=D4", "C1"),
    ("z2=B4 y1=A4 v2=D2 x5=A1 y5=A3", "C3"),
)


def tense_endgame(seed, *, a_turn_earlier=False):
    """Add chance to an endgame that needs a push before the draw.

    Among scattered cards, only about one in a hundred does.
    """
    rng = random.Random(seed)
    text, last = rng.choice(_TENSE)
    own, other = (
        rng.sample([ef.Card(side, x, n) for x in "ABCDE" for n in range(1, 6)], 25)
        for side in ef.Side
    )
    second = next(card for card in own if str(card) not in text + last)
    squares = rng.sample(["w1", "x1", "x2", "x3", "x4", "y2", "y3", "z3", "z4"], 2)
    others = (f"{square}={other.pop()}" for square in squares[: rng.randint(0, 2)])
    board = ef.Board.parse(" ".join([text, *others]))
    piles = {
        ef.Side.EBBE: [[ef.Card.parse(last), second]],
        ef.Side.FLUT: [other[: rng.randint(0, 1)]],
    }
    mover = ef.Side.FLUT if a_turn_earlier else ef.Side.EBBE
    state = ef.build_state(board, to_move=mover, piles=piles, lose_rest=True)
    return ef.swap_sides(state) if seed % 2 else state
