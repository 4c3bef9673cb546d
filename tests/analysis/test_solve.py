"""`solve` against a brute force, and at its edges."""

import pytest

import ebbeflut as ef
from ebbeflut.analysis import solve
from tests.support.expectimax import exact_lead, small_endgame
from tests.support.games import random_steps


def assert_solved(state):
    solution = solve(state)
    assert solution.lead == exact_lead(state)
    assert solution.plan.observation in {p.observation for p in ef.plans(state)}
    assert exact_lead(solution.plan.observation) == solution.lead


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize(
    ("on_board", "undrawn"), [(6, (0, 0)), (3, (1, 1)), (1, (2, 1))]
)
def test_every_position_of_a_built_endgame(seed, on_board, undrawn):
    for state, _, _ in random_steps(small_endgame(seed, on_board, undrawn), seed):
        assert_solved(state)
