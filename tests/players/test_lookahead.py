"""The look ahead against a brute force, on endgames that are small enough."""

import random
from functools import cache, reduce
from statistics import fmean

import pytest

import ebbeflut as ef
from ebbeflut.players import SearchPlayer
from ebbeflut.players._search import lookahead
from ebbeflut.players._search.beam import Beam
from ebbeflut.players._search.model import fitted_model
from ebbeflut.players._search.network import POINT
from ebbeflut.players._search.turns import turn_of

BOUNDLESS = lookahead.Effort(*[10**6] * len(lookahead.Effort._fields))


def endgame(seed, on_board, undrawn):
    rng, board, piles = random.Random(seed), {}, {}
    for side in ef.Side:
        deck = [ef.Card(side, letter, n) for letter in "ABC" for n in (1, 2, 3, 4)]
        rng.shuffle(deck)
        piles[side] = [[deck.pop() for _ in range(undrawn)]]
        for card in deck[:on_board]:
            squares = [s for s in ef.Square if s not in side.goal_squares]
            board.setdefault(rng.choice(squares), []).append(card)
    return ef.build_state(board, to_move=ef.Side.EBBE, piles=piles, lose_rest=True)


@cache
def final_lead(state):
    """The mover's expected lead with best play, if every side draws at once."""
    side = state.to_move
    if state.is_over:
        return state.score(side) - state.score(side.opponent)
    if ef.is_legal(state, ef.Draw(1)):
        draws = [
            ef.with_next_card(state, 1, card) for card in state.undrawn_cards(side)
        ]
        return fmean(final_lead(ef.apply_move(each, ef.Draw(1))) for each in draws)
    turns = [(*plan.moves, ef.EndTurn()) for plan in ef.plans(state)]
    return max(-final_lead(reduce(ef.apply_move, turn, state)) for turn in turns)


@pytest.fixture
def search(monkeypatch):
    for limit in ("_MARGIN", "_LATER_FINALISTS", "_LATER_RIVALS"):
        monkeypatch.setattr(lookahead, limit, 10**6)
    return lookahead.Lookahead(Beam(fitted_model()), BOUNDLESS, random.Random(0))


@pytest.mark.parametrize("seed", range(8))
def test_without_its_limits_it_values_replies_exactly(search, seed):
    state = ef.apply_move(endgame(seed, on_board=4, undrawn=1), ef.Draw(1))
    for node in search.rank_ends(turn_of(ef.observe(state))):
        after = reduce(ef.apply_move, [*node.moves(), ef.EndTurn()], state)
        assert node.value / POINT == pytest.approx(-final_lead(after), abs=0.001)


@pytest.mark.parametrize("seed", range(8))
def test_without_its_limits_it_values_early_pushes_exactly(search, seed):
    state = endgame(seed, on_board=4, undrawn=1)
    for node in search.rank_early_pushes(turn_of(ef.observe(state))):
        after = reduce(ef.apply_move, node.moves(), state)
        assert node.value / POINT == pytest.approx(final_lead(after), abs=0.001)


def test_it_pushes_before_the_draw_when_any_placing_would_spoil_the_chain(seat):
    state = seat.state(
        """
        .  D4  .  B2  B1
        .  .   .  D2  D1
        """,
        left="A3",
    )
    *pushes, draw = SearchPlayer()(ef.observe(state), random.Random(0))
    assert draw == ef.Draw(1)
    assert final_lead(state) == 0
    assert final_lead(reduce(ef.apply_move, pushes, state)) == 1
