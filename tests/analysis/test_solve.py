"""`solve` against a brute force, and at its edges."""

import gc
import pickle
import random
from fractions import Fraction
from functools import reduce

import pytest

import ebbeflut as ef
from ebbeflut._engine.solver import Solver, Table
from ebbeflut.analysis import solve
from tests.support.diagrams import OVERSIGHTS, cards
from tests.support.expectimax import (
    exact_lead,
    lead_after,
    small_endgame,
    tense_endgame,
)
from tests.support.games import random_steps

# From self-play: far too large for the brute force, but quickly solved.
FOUR_UNDRAWN = ef.parse_position(
    "ef1 flut start v3=b3 w4=b2,d5 x1=C3 x3=C1,d4 x4=A2,c2,E2 x5=b1 y2=E1,d1,A1 "
    "y3=a5,C2 y5=b4,A3,c5 z3=E4,e1,E5 z4=D4,b5,B1 "
    "scored=A5,B2,B3,B4,B5,C4,C5,D1,D3,D5,E3,a2,a3,a4,c1,c3,c4,d2,d3,e2,e3,e5 "
    "ebbe=-/-/-/-/D2,A4 flut=-/-/-/-/e4,a1"
)


def assert_solved(state):
    solution = solve(state)
    plan = solution.plan
    assert solution.lead == exact_lead(state)
    assert plan.observation == reduce(ef.advance, plan.moves, ef.observe(state))
    assert lead_after(plan.observation, plan.answer[-1]) == solution.lead
    if state.owes_draw:
        draw_at_once = lead_after(state, plan.answer[-1])
        assert bool(plan.moves) == (draw_at_once < solution.lead)


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize(
    ("on_board", "undrawn"),
    [(5, (0, 0)), (4, (1, 0)), (3, (1, 1)), (2, (0, 2)), (2, (2, 1))],
)
def test_every_position_of_a_built_endgame(seed, on_board, undrawn):
    for state, _, _ in random_steps(small_endgame(seed, on_board, undrawn), seed):
        assert_solved(state)


@pytest.mark.parametrize("seed", [85, 90, 101, 108])
def test_pushes_before_a_draw_that_can_go_two_ways(seed):
    state = tense_endgame(seed)
    solution = solve(state)
    assert solution.plan.moves
    assert solution.lead.denominator > 1
    assert_solved(state)
    assert_solved(tense_endgame(seed, a_turn_earlier=True))


@pytest.mark.parametrize("seed", [5, 11, 13])
def test_the_last_turns_of_a_played_game(seed):
    states = [state for state, _, _ in random_steps(ef.new_game(seed=seed), seed)]
    late = [s for s in states if sum(len(s.undrawn_cards(x)) for x in ef.Side) <= 1]
    assert any(state.owes_draw for state in late)
    for state in late:
        assert_solved(state)


def test_it_pushes_before_the_draw_when_any_placing_would_spoil_the_chain(seat):
    state = seat.state(
        """
        .  D4  .  B2  B1
        .  .   .  D2  D1
        """,
        left="A3",
    )
    assert (solve(seat.play(state, "draw:1")).lead, solve(state).lead) == (0, 1)
    while not state.is_over:
        state = reduce(ef.apply_move, solve(state).plan.answer, state)
    assert state.score(seat.side) == 1


def test_a_draw_is_the_mean_over_its_cards():
    drawn = [ef.advance(FOUR_UNDRAWN, ef.Draw(5), card=card) for card in cards("e4 a1")]
    solution = solve(FOUR_UNDRAWN)
    assert solution.plan.moves == ()
    assert solution.lead == sum(solve(each).lead for each in drawn) / 2
    assert solution.lead == Fraction(-1, 4)


def test_symmetric_positions_have_one_value():
    for mirror in (ef.swap_sides, ef.transpose):
        assert solve(mirror(FOUR_UNDRAWN)).lead == Fraction(-1, 4)


def test_where_the_cards_lie_plays_no_part():
    seen = ef.observe(FOUR_UNDRAWN)
    other = ef.with_next_card(FOUR_UNDRAWN, 5, ef.Card.parse("a1"))
    assert other != FOUR_UNDRAWN
    assert solve(other) == solve(FOUR_UNDRAWN) == solve(seen)


def test_a_solution_is_a_value():
    solution = solve(FOUR_UNDRAWN)
    assert {pickle.loads(pickle.dumps(solution))} == {solution}


@pytest.mark.parametrize("rules", [ef.Rules(), OVERSIGHTS])
def test_a_finished_game_has_its_result(rules):
    *_, (_, _, state) = random_steps(ef.new_game(seed=3, rules=rules), 3)
    solution = solve(state, max_positions=1)
    assert solution.lead == exact_lead(state)
    assert solution.plan == ef.Plan((), ef.observe(state))


def test_it_refuses_oversights_since_they_change_the_value():
    plain, lenient = (
        small_endgame(129, 3, (1, 0), rules=rules) for rules in (ef.Rules(), OVERSIGHTS)
    )
    assert (solve(plain).lead, exact_lead(lenient)) == (-1, 0)
    with pytest.raises(ef.InvalidValueError, match="oversights"):
        solve(lenient)


def test_set_up_is_past_any_limit():
    with pytest.raises(ef.SearchLimitError, match=r"set-up is past any limit.*: 50"):
        solve(ef.new_game(), max_positions=10**30)


def test_a_hopeless_search_does_not_begin():
    solver, state = Solver(2_000_000), ef.build_state({}, to_move=ef.Side.EBBE)
    assert (solver.lead(state), solver.positions) == (None, 0)


def test_the_limit_is_exact():
    solver = Solver(10**6)
    solver.lead(FOUR_UNDRAWN)
    assert solve(FOUR_UNDRAWN, max_positions=solver.positions).lead == Fraction(-1, 4)
    with pytest.raises(ef.SearchLimitError, match="undrawn cards: 4"):
        solve(FOUR_UNDRAWN, max_positions=solver.positions - 1)


def test_a_solver_goes_on_where_it_gave_up_and_keeps_what_it_knows():
    solver = Solver(100)
    while solver.lead(FOUR_UNDRAWN) is None:
        assert solver.positions == solver.max_positions < 10_000
        solver.max_positions += 100
    spent = solver.positions
    drawn = ef.apply_move(FOUR_UNDRAWN, ef.Draw(5))
    assert solver.lead(FOUR_UNDRAWN) == Fraction(-1, 4)
    assert solver.lead(drawn) == solve(drawn).lead
    assert 100 < spent == solver.positions


def test_a_kept_error_keeps_no_table():
    def tables():
        return sum(type(each) is Table for each in gc.get_objects())

    before = tables()
    with pytest.raises(ef.SearchLimitError) as caught:
        solve(FOUR_UNDRAWN, max_positions=100)
    assert caught.value.__context__ is None
    assert tables() <= before


def test_the_deepest_games_stay_within_the_recursion_limit():
    """All 50 cards have the whole board ahead of them."""
    board, piles = {}, {}
    for side in ef.Side:
        deck = [ef.Card(side, letter, n) for letter in "ABCDE" for n in range(1, 6)]
        random.Random(0).shuffle(deck)
        piles[side] = [deck[:3]]
        board |= {sq: deck[3 + n :: 3] for n, sq in enumerate(side.start_squares)}
    state = ef.build_state(board, to_move=ef.Side.EBBE, piles=piles)
    with pytest.raises(ef.SearchLimitError):
        solve(state, max_positions=3000)


@pytest.mark.parametrize(
    ("state", "limit", "error", "message"),
    [
        ("ef1", 1, TypeError, "state must be a GameState or an Observation"),
        (FOUR_UNDRAWN, 1e6, TypeError, "max_positions must be an int"),
        (FOUR_UNDRAWN, 0, ef.InvalidValueError, "max_positions must be at least 1"),
    ],
)
def test_bad_arguments(state, limit, error, message):
    with pytest.raises(error, match=message):
        solve(state, max_positions=limit)
