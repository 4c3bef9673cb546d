"""Rules 18 to 20: oversights, the challenge and its fine."""

import ebbeflut as ef
from tests.support.diagrams import OVERSIGHTS

OWN_CLASH = ".  .  A1  A2  A3"
THEIR_CLASH = """
    a1  a2  a3  .   .
    .   .   .   B1  B2
"""


def test_rule_18_a_turn_may_end_with_a_clash_after_a_placing(seat):
    state = seat.state(OWN_CLASH, rules=OVERSIGHTS, drawn="E5")
    assert seat.play(state, "place:z2 end").to_move is seat.side.opponent


def test_rule_18_but_not_while_a_draw_is_owed(seat):
    state = seat.play(seat.state(OWN_CLASH, rules=OVERSIGHTS), "up:x1")
    assert seat.why_not(state, "end") is ef.Reason.DRAW_OWED


def test_rule_18_without_a_draw_it_takes_a_push(seat):
    state = seat.state(OWN_CLASH, rules=OVERSIGHTS, left="")
    assert seat.why_not(state, "end") is ef.Reason.CLASH_LEFT
    assert seat.legal(seat.play(state, "up:x1")) == "end up:y1 up:z1"


def test_rule_19_a_clash_that_was_left_can_be_challenged(seat):
    state = seat.play(seat.pushing(OWN_CLASH, rules=OVERSIGHTS), "end")
    assert seat.legal(state) == "challenge draw"


def test_rule_19_any_other_first_move_gives_up_the_chance(seat):
    state = seat.state(THEIR_CLASH, rules=OVERSIGHTS)
    assert seat.legal(state) == "challenge draw up:y1 up:z1"
    for first in ("up:y1", "draw:1 place:z1"):
        after = seat.play(state, first)
        assert seat.why_not(after, "challenge") is ef.Reason.CHALLENGE_TOO_LATE


def test_rule_19_no_false_alarm(seat):
    state = seat.state(OWN_CLASH, rules=OVERSIGHTS)
    assert seat.why_not(state, "challenge") is ef.Reason.NOTHING_TO_CHALLENGE


def test_rule_19_no_challenge_in_a_correction(seat):
    state = seat.play(seat.state(THEIR_CLASH, rules=OVERSIGHTS), "challenge")
    assert seat.why_not(state, "challenge") is ef.Reason.CHALLENGE_TOO_LATE


def test_rule_20_the_fine_is_the_offenders_lowest_scored_card(seat):
    state = seat.state(THEIR_CLASH, rules=OVERSIGHTS, scored="c1 b5 e4 A1")
    state = seat.play(state, "challenge")
    assert state.scored_cards(seat.side.opponent) == seat.cards("c1 e4")
    assert state.lost_cards(seat.side.opponent) == seat.cards("b5")
    assert state.scored_cards(seat.side) == seat.cards("A1")


def test_rule_20_with_nothing_to_pay_the_correction_still_follows(seat):
    state = seat.play(seat.state(THEIR_CLASH, rules=OVERSIGHTS), "challenge")
    assert state.lost_cards(seat.side.opponent) == ()
    assert (state.to_move, state.owes_correction) == (seat.side.opponent, True)
    assert seat.legal(state) == "up:v2 up:w2 up:x2"
    assert seat.why_not(state, "end") is ef.Reason.CLASH_LEFT
    assert seat.why_not(state, "draw:1") is ef.Reason.DRAW_NOT_DUE


def test_rule_20_the_challenger_starts_afresh_and_may_challenge_again(seat):
    state = seat.state(THEIR_CLASH, rules=OVERSIGHTS, scored="c1 e4")
    state = seat.play(state, "challenge up:v2 end")
    assert state.to_move is seat.side
    assert seat.legal(state) == "challenge draw up:y1 up:z1"
    assert seat.play(state, "challenge").score(seat.side.opponent) == 0


def test_rule_20_a_correction_can_end_the_game(seat):
    diagram = """
        a1  a2  .  .  .
        .   .   .  .  .
    """
    state = seat.state(diagram, rules=OVERSIGHTS, left="")
    assert seat.legal(state) == "challenge end"
    assert seat.play(state, "challenge up:v2 end").is_over
