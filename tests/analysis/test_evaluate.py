"""`evaluate`: exact where it says so, and one measure everywhere."""

from functools import reduce
from random import Random
from statistics import fmean

import pytest

import ebbeflut as ef
from ebbeflut.analysis import evaluate
from ebbeflut.analysis._best_play import EFFORTS
from ebbeflut.analysis._evaluation import _exact_chances
from tests.support.diagrams import OVERSIGHTS, moves
from tests.support.expectimax import exact_lead, small_endgame
from tests.support.games import random_steps

HOARD = ef.parse_position(
    "ef1 flut place drawn=e4 v3=a3,c4 v5=e1,e2,d5 w4=d4 x2=A5,b1 x3=C4,d2,B1,D2 "
    "y1=C3,B5,D5 y2=E4,E5,e3 y3=E3 y4=a1 z1=B4,C2,A4,E1,B2,E2 "
    "z2=D3,A3,B3,C5,A1,A2,D4,C1 scored=a2,a4,a5,b2,b3,b4,b5,c1,c2,c3,c5,d3,e5 "
    "ebbe=-/-/-/-/D1 flut=-/-/-/-/d1"
)


def prospects(state, side):
    value = evaluate(state, effort="fast")
    if side is state.to_move:
        return value.lead, value.win, value.loss
    return -value.lead, value.loss, value.win


def chances_along_best_play(seen, side):
    if seen.is_over:
        lead = seen.score(side) - seen.score(side.opponent)
        return lead > 0, lead == 0, lead < 0
    move = evaluate(seen).best[0]
    cards = seen.undrawn_cards(seen.to_move) if isinstance(move, ef.Draw) else [None]
    ends = [
        chances_along_best_play(ef.advance(seen, move, card=c), side) for c in cards
    ]
    return tuple(map(fmean, zip(*ends, strict=True)))


@pytest.mark.parametrize("seed", [25, 32])
def test_small_endgames_are_exact_in_lead_and_chances(seed):
    for state, _, _ in random_steps(small_endgame(seed, 4, (2, 1)), seed):
        value = evaluate(state)
        assert value.is_exact
        assert value.lead == float(exact_lead(state))
        expected = chances_along_best_play(state, state.to_move)
        assert (value.win, value.tie, value.loss) == pytest.approx(expected)


def test_chances_are_counted_even_past_the_solvers_limit(endgame):
    start, effort = ef.observe(endgame.start), EFFORTS["fast"]
    short = effort._replace(solver_budget=1)
    assert _exact_chances(ef.Side.EBBE, start, short) == (1, 0, 0)


def test_a_finished_game_has_its_result(seat):
    board = ef.Board.parse(seat.turn("v3=B1 y3=B4"))
    start = ef.build_state(board, to_move=seat.side, lose_rest=True, rules=OVERSIGHTS)
    value = evaluate(seat.play(start, "up:v3 end"))
    assert (value.lead, value.is_exact, value.loss, value.best) == (-1, True, 1, ())


def test_a_hoard_has_the_value_of_the_end_of_its_plan():
    value, side = evaluate(HOARD, effort="fast"), HOARD.to_move
    last = reduce(ef.advance, value.best[:-1], HOARD)
    assert ef.legal_moves(last) == (ef.EndTurn(),)
    for position in (last, ef.advance(last, ef.EndTurn())):
        assert prospects(position, side)[0] == value.lead


def test_an_evaluation_is_easy_to_read(endgame):
    assert repr(evaluate(endgame.start)) == (
        "<Evaluation lead=+1.50 exact win=100% tie=0% loss=0% best='draw:1'>"
    )


@pytest.mark.parametrize(
    "start",
    [ef.new_game(seed=4), small_endgame(3, 3, (2, 2), rules=OVERSIGHTS)],
    ids=["whole game", "oversights"],
)
def test_no_forced_move_and_no_best_plan_changes_the_value(start):
    checked = set()
    for state, move, after in random_steps(start, 4):
        side, left = state.to_move, len(state.undrawn_cards(state.to_move))
        if left not in (0, 1, 12, 23, 24):
            continue
        if ef.legal_moves(state) == (move,) and not (state.owes_draw and left > 1):
            assert prospects(state, side) == prospects(after, side)
            checked.add(type(move))
        elif state.drawn_card:
            end = reduce(ef.advance, evaluate(state, effort="fast").best, state)
            assert prospects(state, side)[0] == prospects(end, side)[0]
            checked.add(ef.Place)
    assert checked >= {ef.EndTurn, ef.Place}


def test_drawing_a_last_card_does_not_change_an_estimate():
    piles = {ef.Side.EBBE: [[ef.Card.parse("A1")]]}
    piles[ef.Side.FLUT] = [
        [ef.Card(ef.Side.FLUT, x, n) for n in range(1, 6)] for x in "ABC"
    ]
    board = ef.Board.parse("x3=A4 w2=B1")
    state = ef.build_state(board, to_move=ef.Side.EBBE, piles=piles, lose_rest=True)
    after = ef.apply_move(state, ef.Draw(1))
    assert not evaluate(state, effort="fast").is_exact
    assert prospects(state, ef.Side.EBBE) == prospects(after, ef.Side.EBBE)


def test_estimated_chances_follow_the_lead():
    scored = ["A1", "A2", "A3", "A4", "A5", "B1"]
    level, ahead = (
        evaluate(
            ef.build_state({}, to_move=ef.Side.EBBE, scored=map(ef.Card.parse, cards)),
            effort="fast",
        )
        for cards in ([], scored)
    )
    for value in (level, ahead):
        assert not value.is_exact
        assert value.win + value.tie + value.loss == pytest.approx(1)
    assert min(level.win, level.tie, level.loss) > 0.05
    assert ahead.lead > level.lead + 3
    assert ahead.win > 0.9


def test_the_deal_plays_no_part():
    state = ef.build_state(ef.Board.parse("y1=C1 w4=d2"), to_move=ef.Side.FLUT)
    other = ef.sample_state(ef.observe(state), Random(1))
    assert other != state
    assert evaluate(state, effort="fast") == evaluate(other, effort="fast")


def test_with_oversights_a_solved_position_is_an_estimate():
    board = ef.Board.parse("v3=B1 y3=B4")
    state = ef.build_state(
        board, to_move=ef.Side.EBBE, lose_rest=True, rules=OVERSIGHTS
    )
    value = evaluate(state)
    assert (value.lead, value.is_exact, value.best) == (1, False, moves("up:v3 end"))


def test_bad_arguments():
    with pytest.raises(TypeError, match="state must be"):
        evaluate("ef1 ebbe start")
    with pytest.raises(ef.InvalidValueError, match="'normal' or 'strong', not 'deep'"):
        evaluate(HOARD, effort="deep")
    with pytest.raises(TypeError, match="effort must be a str"):
        evaluate(HOARD, effort=3)
