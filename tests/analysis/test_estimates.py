"""Values with the solver off. They must hold for any well-trained weights."""

from statistics import fmean

import pytest

import ebbeflut as ef
from ebbeflut.analysis import estimate, evaluate, solve
from ebbeflut.analysis._best_play import EFFORTS
from ebbeflut.analysis._chances import Calibration, lead_bounds
from ebbeflut.players import GreedyPlayer, play_match
from tests.support.diagrams import OVERSIGHTS, cards
from tests.support.expectimax import small_endgame
from tests.support.games import random_steps

# Turn starts from self-play, in which one side will gain a point or more.
ENDGAMES = [
    ef.parse_position(text)
    for text in (
        "ef1 flut start v2=c1 w2=B5,d5 w4=e1,A5 w5=b3,e4 x1=B4,a5,D3,d3,D5 x3=c2 "
        "y2=D4 y4=e2 z2=B1,C5 z3=D2,e3,E4,b2,A4 scored=A1,A2,A3,B2,B3,C1,C2,C3,C4,D1,"
        "E1,E2,E5,a1,a2,a3,a4,b1,b4,b5,c3,c5,d2,d4,e5 ebbe=-/-/-/-/E3 "
        "flut=-/-/-/-/c4,d1",
        "ef1 flut start v4=a2,d5 v5=e1 w2=e3,A1 w4=c1,D2 w5=b4 x1=E1 x3=c2,B3 y2=D3 "
        "y4=d4,A4,C5 z3=C2 scored=A2,A3,A5,B1,B2,B4,B5,C1,C3,C4,D4,D5,E2,E3,E4,E5,a1,"
        "a3,a4,a5,b1,b2,b3,b5,c3,c4,c5,d2,d3,e2,e5 ebbe=-/-/-/-/D1 flut=-/-/-/-/e4,d1",
        "ef1 ebbe start v4=b5 w2=e5,C3,e3,E1,b4 w5=d5 x1=A1,e1,E3 x3=d4,D2,b1 y2=A3 "
        "y4=D5,e2,E4,c2 z3=C4,a2,A5 z5=E2 scored=A2,A4,B1,B2,B3,B4,B5,C2,C5,D1,D3,D4,"
        "a1,a3,a4,a5,b2,b3,c1,c3,c4,c5,d1,d2,d3 ebbe=-/-/-/-/E5,C1 flut=-/-/-/-/e4",
    )
]


@pytest.fixture(autouse=True)
def solver_off(monkeypatch):
    for name, effort in EFFORTS.items():
        monkeypatch.setitem(EFFORTS, name, effort._replace(solver_budget=0))


def mean_error(value_of):
    return fmean(abs(value_of(state) - solve(state).lead) for state in ENDGAMES)


def test_estimates_come_closer_to_the_solver_than_the_score_does():
    def searched(state):
        value = evaluate(state, effort="fast")
        assert not value.is_exact
        return value.lead

    by_score = mean_error(lambda state: state.lead(state.to_move))
    assert mean_error(searched) < 0.75 * by_score
    assert mean_error(estimate) < 0.75 * by_score


def test_ebbes_first_draw_is_worth_to_it_what_it_costs_flut():
    start = ef.observe(ef.new_game())
    drawn = [
        ef.advance(start, ef.Draw(1), card=card)
        for card in start.undrawn_cards(ef.Side.EBBE)
    ]
    placed = [ef.advance(each, ef.legal_moves(each)[0]) for each in drawn]
    for_flut = fmean(evaluate(each, effort="fast").lead for each in placed)
    assert for_flut != 0
    assert evaluate(start, effort="fast").lead == pytest.approx(-for_flut)


def test_it_pushes_before_the_draw_when_any_placing_would_spoil_the_chain(seat):
    EFFORTS["strong"] = EFFORTS["strong"]._replace(early_candidates=20)
    state = seat.state(". D3 . B1 .\nB3 . . . .\n. . . . .\n. . . D1 .", left="B2")
    value = evaluate(state, effort="strong")
    assert isinstance(value.best[0], ef.Push)
    assert value.lead == 1
    assert evaluate(seat.play(state, "draw:1"), effort="strong").lead == 0


def test_a_lead_is_safer_the_fewer_cards_are_to_come():
    calibration = Calibration(tie_margin=0.5, last_spread=0.5, first_spread=2)
    last, first = (calibration.chances(1.5, cards).win for cards in (0, 50))
    assert (last, first) == pytest.approx((0.881, 0.622), abs=0.001)


def test_estimate_follows_the_solver_through_a_whole_turn():
    errors, phases = [], set()
    for state in ENDGAMES:
        while not state.is_over:
            errors.append(abs(estimate(state) - solve(state).lead))
            phases.add(state.phase)
            state = ef.apply_move(state, solve(state).plan.answer[0])
        assert estimate(state) == state.lead(state.to_move)
    assert len(phases) == 3
    assert fmean(errors) < 0.6


@pytest.mark.parametrize("card", ["a1", "e5"], ids=["Flut begins", "Ebbe begins"])
def test_estimate_minds_who_moves_after_set_up(card):
    seen = ef.advance(ef.new_game(), ef.Draw(1), card=ef.Card.parse("C3"))
    placed = ef.advance(seen, ef.legal_moves(seen)[0])
    assert estimate(seen) == -estimate(placed) != 0
    drawn = ef.advance(placed, ef.Draw(1), card=ef.Card.parse(card))
    first = ef.advance(drawn, ef.legal_moves(drawn)[0])
    assert estimate(drawn) == estimate(first) * (1 if card == "a1" else -1) != 0
    assert abs(estimate(ef.new_game())) < 0.5


def test_estimate_counts_the_fine_of_a_challenge(seat):
    state = seat.state("a1 a2 . . .", left="", scored="b1", rules=OVERSIGHTS)
    assert estimate(state) >= -estimate(seat.play(state, "challenge")) > -1


def test_estimate_leaves_a_challenge_that_would_only_help_the_opponent(seat):
    # There is no card to fine, and the correction scores a1 before B1 can cover it.
    state = seat.state(". . a2 . a1\n. . . B2 B1\n. . . . .", rules=OVERSIGHTS)
    assert estimate(state) > -estimate(seat.play(state, "challenge")) + 0.1


def test_estimate_as_a_key_beats_the_baseline():
    def bot(seen, rng):
        return ef.best_plans(seen, estimate, width=4)[0].answer

    assert play_match(bot, GreedyPlayer(), games=4, seed=1).score >= 0.75


@pytest.mark.parametrize(
    "fluts_cards",
    [
        {},
        {"board": "x3=a1"},
        {"board": "x3=a1 y3=b2", "pile": "c3"},
        {"board": "x3=a1 y2=a2"},
    ],
    ids=["none", "one", "no match", "never in line"],
)
def test_a_result_that_cannot_happen_has_no_chance(fluts_cards):
    def value(scored):
        piles = {
            ef.Side.EBBE: [cards("B1 B2 B3 B4 B5"), cards("C1 C2 C3 C4 C5")],
            ef.Side.FLUT: [cards(fluts_cards.get("pile", ""))],
        }
        board = ef.Board.parse(fluts_cards.get("board", ""))
        state = ef.build_state(
            board, to_move=ef.Side.EBBE, piles=piles, scored=scored, lose_rest=True
        )
        assert estimate(state) >= len(scored)
        return evaluate(state, effort="fast")

    ahead, level = value(cards("A1")), value(())
    assert (ahead.is_exact, ahead.win, ahead.tie, ahead.loss) == (False, 1, 0, 0)
    assert ahead.lead >= 1
    assert level.loss == 0 < level.tie == pytest.approx(1 - level.win)


@pytest.mark.parametrize("rules", [ef.Rules(), OVERSIGHTS], ids=["plain", "fines"])
def test_every_result_lies_within_the_bounds(rules):
    for seed in range(60):
        steps = list(random_steps(small_endgame(seed, 4, (2, 1), rules=rules), seed))
        *_, (_, _, final) = steps
        for state, _, _ in steps:
            lowest, highest = lead_bounds(state)
            assert lowest <= final.lead(state.to_move) <= highest
