"""The look ahead and the solved endgame, against a brute force."""

import random
from functools import reduce

import pytest

import ebbeflut as ef
from ebbeflut._engine.levels import LEVELS
from ebbeflut._engine.lookahead import race
from ebbeflut._engine.networks import POINT
from ebbeflut.players import SearchPlayer
from tests.support.expectimax import exact_lead, lead_after, small_endgame
from tests.support.games import GAMES

HOARD = ef.parse_position(
    "ef1 flut place drawn=e4 v3=a3,c4 v5=e1,e2,d5 w4=d4 x2=A5,b1 x3=C4,d2,B1,D2 "
    "y1=C3,B5,D5 y2=E4,E5,e3 y3=E3 y4=a1 z1=B4,C2,A4,E1,B2,E2 "
    "z2=D3,A3,B3,C5,A1,A2,D4,C1 scored=a2,a4,a5,b2,b3,b4,b5,c1,c2,c3,c5,d3,e5 "
    "ebbe=-/-/-/-/D1 flut=-/-/-/-/d1"
)


class Runner:
    def __init__(self, points):
        self.value = round(points * POINT)


def test_a_plan_outside_the_race_keeps_its_distance_from_the_lead():
    first, second, outsider = plans = [Runner(1), Runner(0.75), Runner(0)]
    worth = {first: 3 * POINT, second: 5 * POINT}
    ranked = race(plans, [first, second], [25], lambda plan, _: worth[plan], prior=1)
    assert ranked == [second, first, outsider]
    assert [plan.value / POINT for plan in ranked] == [2.875, 2, 1.875]


def test_a_race_ends_when_one_candidate_is_left():
    plans, cards = [Runner(0), Runner(0)], iter(range(25, 50))
    race(plans, plans, cards, lambda plan, _: 9 * POINT * (plan is plans[0]), prior=0)
    assert next(cards) == 26


@pytest.mark.parametrize("seed", range(8))
def test_the_last_turns_are_played_and_valued_exactly(seed):
    start = small_endgame(seed, on_board=3, undrawn=(1, 1))
    for state in start, ef.apply_move(start, ef.Draw(1)):
        answer = SearchPlayer()(ef.observe(state), random.Random(0))
        (best,) = SearchPlayer().rank_plans(state, count=1)
        assert best.plan.answer == answer
        assert best.value == lead_after(best.plan.observation, answer[-1])
        assert best.value == exact_lead(state)


@pytest.mark.parametrize("level", ["fast", "normal"])
@pytest.mark.parametrize(
    "state", [HOARD, *GAMES[1].states[100:108]], ids=["hoard", *range(8)]
)
def test_a_value_does_not_jump_when_only_a_forced_move_is_left(state, level):
    player = SearchPlayer(level)
    for ranked in player.rank_plans(state, count=2):
        end = ranked.plan.observation
        if not ef.clashes(end.board, end.to_move):
            assert [each.value for each in player.rank_plans(end)] == [ranked.value]


def check_that_it_pushes_first(player, state):
    *pushes, draw = player(ef.observe(state), random.Random(0))
    assert draw == ef.Draw(1)
    assert lead_after(state, draw) == 0
    assert lead_after(reduce(ef.apply_move, pushes, state), draw) == 1


@pytest.mark.parametrize("solving", [(), (1000, 1000)], ids=["searched", "solved"])
def test_it_pushes_before_the_draw_when_any_placing_would_spoil_the_chain(
    seat, solving, monkeypatch
):
    monkeypatch.setitem(
        LEVELS, "normal", LEVELS["normal"]._replace(solver_budgets=solving)
    )
    state = seat.state(
        """
        .   D3 .  B1  .
        B3  .  .  .   .
        .   .  .  .   .
        .   .  .  D1  .
        """,
        left="B2",
    )
    check_that_it_pushes_first(SearchPlayer(), state)


def test_the_strong_level_finds_such_pushes_among_thousands_of_positions(seat):
    state = seat.state(". D4 . B2 B1\n. . . D2 D1", left="A3")
    check_that_it_pushes_first(SearchPlayer("strong"), state)


def test_out_of_time_a_plan_is_not_flattered_by_a_hasty_reply():
    (late,) = SearchPlayer(time_limit=1e-9).rank_plans(HOARD, count=1)
    (judged,) = SearchPlayer("fast").rank_plans(late.plan.observation)
    assert late.value == judged.value
