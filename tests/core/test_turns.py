"""Rules 13 to 17: the phases of a turn, and the end."""

import pytest

import ebbeflut as ef

EMPTY = ".  .  .  .  ."


def test_rule_13_by_default_there_is_no_challenge(seat):
    state = seat.state("a1  a2  .  .  .")
    assert seat.legal(state) == "draw"
    assert seat.why_not(state, "challenge") is ef.Reason.NO_OVERSIGHTS


def test_rule_14_pushes_may_come_before_the_draw_which_is_still_owed(seat):
    state = seat.state("A1  A2  A3  .  .")
    assert seat.legal(state) == "draw up:v1 up:w1 up:x1"
    state = seat.play(state, "up:v1")
    assert seat.legal(state) == "draw up:w1 up:x1"
    state = seat.play(seat.state("A1  A2  .  .  ."), "up:v1")
    assert seat.legal(state) == "draw"
    assert seat.why_not(state, "end") is ef.Reason.DRAW_OWED


def test_rule_14_the_top_card_of_any_pile_that_has_one(seat):
    piles = {seat.side: [(), seat.cards("C4 A1"), (), seat.cards("B2")]}
    state = seat.state(EMPTY, piles=piles, lose_rest=True)
    assert ef.legal_moves(state) == (ef.Draw(2), ef.Draw(4))
    assert seat.why_not(state, "draw:1") is ef.Reason.EMPTY_PILE
    state = seat.play(state, "draw:2")
    assert state.drawn_card == seat.card("C4")
    assert state.pile(seat.side, 2) == seat.cards("A1")


def test_rule_14_nothing_comes_between_the_draw_and_the_placing(seat):
    state = seat.state("A1  A2  .  .  B3", drawn="C4")
    assert seat.legal(state) == "place:y1 place:z1 place:z2"
    for move in ("up:v1", "draw:1", "end", "challenge"):
        assert seat.why_not(state, move) is ef.Reason.PLACE_OWED
    assert seat.why_not(state, "place:x1") is ef.Reason.NOT_A_START_SQUARE
    assert seat.play(state, "place:z1").board == seat.board("A1  A2  .  .  B3,C4")


def test_rule_15_the_mover_pushes_until_nothing_clashes(seat):
    state = seat.play(seat.state(".  .  .  C1  .", drawn="C4"), "place:z1")
    assert seat.legal(state) == "up:y1 up:z1"
    assert seat.why_not(state, "end") is ef.Reason.CLASH_LEFT
    assert seat.why_not(state, "draw:1") is ef.Reason.DRAW_NOT_DUE
    assert seat.why_not(state, "place:z2") is ef.Reason.NOTHING_TO_PLACE
    assert seat.legal(seat.play(state, "up:z1")) == "end"


def test_rule_16_ending_is_a_move_of_its_own(seat):
    state = seat.play(seat.state(EMPTY, drawn="C4"), "place:z1")
    assert (state.to_move, seat.legal(state)) == (seat.side, "end")
    state = seat.play(state, "end")
    assert (state.to_move, state.phase) == (seat.side.opponent, ef.Phase.START)


def test_rule_17_a_side_without_cards_plays_turns_without_the_draw(seat):
    state = seat.state(".  .  .  C1  C4", left="a1")
    assert seat.legal(state) == "up:y1 up:z1"
    state = seat.play(state, "up:z1")
    assert (state.phase, seat.legal(state)) == (ef.Phase.PUSH, "end")
    assert not seat.play(state, "end").is_over
    assert seat.legal(seat.state(EMPTY, left="a1")) == "end"


def test_rule_17_the_game_goes_on_while_anybody_has_a_clash(seat):
    state = seat.state(
        """
        a1  .  a2,C1  .  C4
        .   .  .      .  .
        """,
        left="",
    )
    state = seat.play(state, "up:x2 end")
    assert (seat.legal(state), ef.outcome(state)) == ("up:v2 up:x2", None)
    state = seat.play(state, "up:v2")
    assert not state.is_over
    state = seat.play(state, "end")
    assert state.is_over
    assert ef.legal_moves(state) == ()
    assert seat.why_not(state, "end") is ef.Reason.GAME_OVER


@pytest.mark.parametrize(
    ("scored", "mine", "theirs"), [("A1 A2 b1", 2, 1), ("b1", 0, 1), ("A1 b1", 1, 1)]
)
def test_rule_17_more_points_win(seat, scored, mine, theirs):
    result = ef.outcome(seat.state(EMPTY, left="", scored=scored))
    assert (result.score(seat.side), result.score(seat.side.opponent)) == (mine, theirs)
    expected = {1: seat.side, 0: None, -1: seat.side.opponent}[mine - theirs]
    assert result.winner is expected
