import math
from functools import reduce
from itertools import islice
from pathlib import Path
from pkgutil import resolve_name
from random import Random

import pytest
from hypothesis import assume, given

import ebbeflut as ef
from ebbeflut.analysis import solve
from ebbeflut.players import play_answer
from tests.support.games import GAMES, HUGE_TURNS, each_game
from tests.support.strategies import any_states


def score_of(side):
    return lambda seen: seen.score(side)


@given(any_states)
def test_with_room_it_finds_the_best_of_all_plans(state):
    try:
        everything = list(ef.plans(state, max_positions=400))
    except ef.SearchLimitError:
        assume(False)
    side = state.to_move

    def key(seen):
        return seen.score(side), sum(map(bool, seen.board.values()))

    def rank(plan):
        return key(plan.observation), -len(plan.observation.lost_cards(side))

    found = ef.best_plans(state, key, width=400, count=400)
    assert {p.observation for p in found} == {p.observation for p in everything}
    assert [*map(rank, found)] == sorted(map(rank, everything), reverse=True)
    assert ef.best_plans(ef.observe(state), key, width=400, count=2) == found[:2]
    for plan in found:
        assert ef.observe(reduce(ef.apply_move, plan.moves, state)) == plan.observation


def test_equal_keys_go_by_fewer_lost_cards(seat):
    state = seat.pushing(". . . . .\nB1 . . . .\nB2 . . B3 .")
    plans = ef.best_plans(state, lambda seen: 0, count=9)
    losses = [len(plan.observation.lost_cards(seat.side)) for plan in plans]
    assert losses == sorted(losses)
    assert losses[0] < losses[-1]


def test_equal_keys_then_go_by_more_open_pushes(seat):
    def first_move(diagram):
        (plan,) = ef.best_plans(seat.state(diagram), lambda seen: 0)
        return seat.turn(str(plan.moves[0]))

    assert first_move(". A3 B2 . .\n. . . A1 A2") == "up:z1"
    assert first_move(". A3 B1 . .\n. . . A1 A2") == "up:y1"


@pytest.mark.parametrize("state", HUGE_TURNS, ids=range(len(HUGE_TURNS)))
def test_in_a_huge_turn_it_beats_the_first_thousand_plans(state):
    key = score_of(state.to_move)
    (best,) = ef.best_plans(state, key, width=20)
    first = islice(ef.plans(state), 1000)
    assert key(best.observation) > max(key(plan.observation) for plan in first)


@each_game
def test_an_answer_is_legal_and_ends_with_a_draw_or_a_hand_over(game):
    for state in game.states[:8] + game.states[8:-1:5]:
        for plan in islice(ef.plans(state), 2):
            after = reduce(ef.apply_move, plan.answer, state)
            closing = plan.answer[len(plan.moves) :]
            if state.owes_draw:
                assert after.drawn_card is not None
            else:
                assert closing == (() if state.in_setup else (ef.EndTurn(),))


def test_a_finished_game_has_no_best_plan():
    assert ef.best_plans(GAMES[0].states[-1], score_of(ef.Side.EBBE)) == ()


def test_the_empty_plan_of_a_finished_game_has_an_empty_answer():
    assert solve(GAMES[0].states[-1]).plan.answer == ()


@pytest.mark.parametrize(
    ("options", "error", "cause"),
    [
        ({"key": 3}, TypeError, "key must be a function"),
        ({"key": lambda seen: None}, TypeError, "result of key must be a number"),
        ({"key": lambda seen: (1, None)}, TypeError, "result of key .*, not None"),
        ({"key": lambda seen: math.nan}, TypeError, "result of key .*, not float nan"),
        ({"key": lambda seen: (1, math.nan)}, TypeError, "not float nan"),
        ({"width": 0}, ef.InvalidValueError, "width must be at least 1"),
        ({"count": 0}, ef.InvalidValueError, "count must be at least 1"),
    ],
)
def test_bad_arguments(options, error, cause):
    with pytest.raises(error, match=cause):
        ef.best_plans(ef.new_game(1), **{"key": score_of(ef.Side.EBBE)} | options)


@pytest.mark.parametrize("name", ["my_bot:bot", "chance:wary_bot"])
def test_the_guides_bots_answer_legally_in_every_phase(name, monkeypatch):
    monkeypatch.syspath_prepend(Path(__file__).parents[2] / "docs/examples")
    bot = resolve_name(name)
    for game in GAMES:
        for state in game.states[:7] + game.states[-3:-1]:
            record = play_answer(ef.Record.from_state(state), bot, Random(0))
            assert record.final_state.drawn_card or ends_the_turn(record)


def ends_the_turn(record):
    return record.start.in_setup or record.moves[-1] == ef.EndTurn()
