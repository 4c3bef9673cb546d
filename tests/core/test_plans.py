import pickle
from functools import reduce
from itertools import islice

import attrs
import pytest
from hypothesis import assume, given

import ebbeflut as ef
from tests.support.diagrams import OVERSIGHTS
from tests.support.games import GAMES, HUGE_TURNS, each_game
from tests.support.strategies import any_states


def table(position):
    cards = [(position.scored_cards(s), position.lost_cards(s)) for s in ef.Side]
    return position.board, *cards


def plain_search(start, limit=400):
    """The tables at which a plan may stop, through the public API alone."""
    stops, seen, todo = set(), {start}, [start]
    while todo:
        assume(len(seen) < limit)
        state = todo.pop()
        moves = ef.legal_moves(state)
        has_set_up = start.in_setup and state.board != start.board
        may_draw = any(isinstance(move, ef.Draw) for move in moves)
        may_end = ef.EndTurn() in moves and not ef.clashes(state.board, state.to_move)
        if has_set_up or may_draw or may_end:
            stops.add(table(state))
        steps = [
            m for m in moves if isinstance(m, ef.Place | ef.Push) and not has_set_up
        ]
        fresh = {ef.apply_move(state, move) for move in steps} - seen
        seen |= fresh
        todo += fresh
    return stops


def check_replays(state, plans):
    for plan in plans:
        assert ef.observe(reduce(ef.apply_move, plan.moves, state)) == plan.observation


@each_game
def test_the_conformance_counts(game):
    states = game.states
    counts = {n: len(list(ef.plans(states[int(n)]))) for n in game.data["plans"]}
    assert counts == game.data["plans"]


@each_game
def test_plans_replay_at_every_step_of_a_game(game):
    for state in game.states:
        check_replays(state, islice(ef.plans(state), 6))


@given(any_states)
def test_plans_are_those_of_a_plain_search(state):
    expected = plain_search(state)
    plans = list(ef.plans(state))
    assert {table(plan.observation) for plan in plans} == expected
    assert len(plans) == len(expected)
    assert list(ef.plans(ef.observe(state))) == plans
    check_replays(state, plans)


def test_before_the_draw_a_plan_may_stop_anywhere():
    state = ef.build_state(ef.Board.parse("y1=A1 z1=A2"), to_move=ef.Side.EBBE)
    assert [str(plan) for plan in ef.plans(state)] == ["", "up:y1", "up:z1"]


def test_a_plan_leaves_no_clash_even_with_oversights(seat):
    plans = ef.plans(seat.pushing(". . . A1 A2", rules=OVERSIGHTS))
    assert {seat.turn(str(plan)) for plan in plans} == {"up:y1", "up:z1"}


def test_scoring_and_losing_a_card_are_different_plans(seat):
    state = seat.pushing("B1 B4 . . .\n. . . . .\nB2 . . . .")
    plans = {seat.turn(str(plan)): plan.observation for plan in ef.plans(state)}
    assert plans["up:v3"].board == plans["left:v3"].board
    assert [plans[m].score(seat.side) for m in ("up:v3", "left:v3")] == [1, 0]


def test_a_finished_game_has_no_plan():
    assert list(ef.plans(GAMES[0].states[-1])) == []


def test_the_limit_counts_positions_exactly():
    state = ef.build_state(ef.Board.parse("y1=A1 z1=A2"), to_move=ef.Side.EBBE)
    assert len(list(ef.plans(state, max_positions=3))) == 3
    with pytest.raises(ef.SearchLimitError, match="more than 2 positions") as caught:
        list(ef.plans(state, max_positions=2))
    assert not isinstance(pickle.loads(pickle.dumps(caught.value)), ValueError)


def test_bad_arguments_are_refused_before_the_iteration():
    with pytest.raises(TypeError):
        ef.plans(None)
    with pytest.raises(ef.InvalidValueError, match="at least 1"):
        ef.plans(ef.new_game(), max_positions=0)


@pytest.mark.parametrize("state", HUGE_TURNS, ids=range(len(HUGE_TURNS)))
def test_a_huge_turn_is_lazy_and_ends_at_the_limit(state):
    plans = ef.plans(state, max_positions=500)
    first = next(plans)
    check_replays(state, [first])
    assert attrs.evolve(first.observation) == first.observation
    with pytest.raises(ef.SearchLimitError):
        list(plans)
