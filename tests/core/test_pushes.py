"""Rules 4 and 8 to 12: stacks, clashes and pushes."""

import pytest

import ebbeflut as ef


def test_rule_4_a_covered_card_neither_clashes_nor_moves(seat):
    state = seat.pushing("A1,c3  .  A2,B3  .  A4")
    assert seat.legal(state) == "end"
    assert seat.why_not(state, "up:v1") is ef.Reason.COVERED_CARD


def test_rule_4_an_uncovered_card_is_back_in_play(seat):
    state = seat.pushing("""
        .  .  .      .  B5
        .  .  .      .  .
        .  .  A1,C3  .  B4,C2
    """)
    assert seat.legal(state) == "up:x1 up:z1"
    assert seat.legal(seat.play(state, "up:z1")) == "left:z1 left:z3"


@pytest.mark.parametrize("other", ["A5", "E1"], ids=["letter", "number"])
def test_rule_8_cards_clash_whatever_lies_between(seat, other):
    board = seat.board(f"A1  b2  .  C3  {other}")
    (clash,) = ef.clashes(board, seat.side)
    assert set(clash.squares) == {seat.square("v1"), seat.square("z1")}
    assert clash.direction is ef.Direction.UP


def test_rule_8_no_clash_across_sides_or_diagonals(seat):
    board = seat.board("""
        .  .  .   A2  a5
        .  .  a1  B3  A1
    """)
    assert ef.clashes(board, seat.side) == ()
    assert ef.clashes(board, seat.side.opponent) == ()


def test_rule_9_a_clash_in_a_column_goes_left(seat):
    state = seat.pushing("""
        .  .  .  A2  .
        .  .  .  A1  .
    """)
    assert seat.legal(state) == "left:y1 left:y2"
    assert seat.why_not(state, "up:y1") is ef.Reason.NO_CLASH
    assert seat.play(state, "left:y1").board == seat.board("""
        .  .  .   A2  .
        .  .  A1  .   .
    """)


def test_rule_9_a_clash_in_a_row_goes_up(seat):
    state = seat.pushing(".  .  B1  .  A1")
    assert seat.legal(state) == "up:x1 up:z1"
    assert seat.why_not(state, "left:z1") is ef.Reason.NO_CLASH
    assert seat.play(state, "up:z1").board == seat.board("""
        .  .  .   .  A1
        .  .  B1  .  .
    """)


def test_rule_9_a_card_that_clashes_both_ways_has_the_choice(seat):
    state = seat.pushing("""
        .  .   .  .   A2
        .  D4  .  B1  A1
    """)
    assert seat.legal(state) == "left:z1 left:z2 up:y1 up:z1"
    assert seat.why_not(state, "up:w1") is ef.Reason.NO_CLASH


def test_rule_9_a_side_pushes_only_its_own_cards(seat):
    state = seat.pushing("a1  a2  .  .  .")
    assert seat.legal(state) == "end"
    assert seat.why_not(state, "up:v1") is ef.Reason.OPPONENTS_CARD
    assert seat.why_not(state, "up:x1") is ef.Reason.EMPTY_SQUARE


def test_rule_10_a_pushed_card_lands_on_top_and_ends_clashes_below(seat):
    state = seat.pushing("""
        B5  .  .   c3,B2  .
        .   .  A4  A1     .
    """)
    state = seat.play(state, "up:y1")
    assert state.board == seat.board("""
        B5  .  .   c3,B2,A1  .
        .   .  A4  .         .
    """)
    assert seat.legal(state) == "end"


@pytest.mark.parametrize(
    ("push", "card", "goal"),
    [
        ("up:v3", "A3", "v4"),
        ("left:w4", "A1", "v4"),
        ("up:w4", "A1", "w5"),
        ("left:x5", "A2", "w5"),
    ],
)
def test_rule_11_a_card_scores_at_once_and_covers_nothing(seat, push, card, goal):
    state = seat.pushing("""
        .   b2  A2  .  .
        c3  A1  A4  .  .
        A3  A5  .   .  .
        .   .   .   .  .
        .   .   .   .  .
    """)
    after = seat.play(state, push)
    assert after.scored_cards(seat.side) == seat.cards(card)
    assert (after.score(seat.side), after.score(seat.side.opponent)) == (1, 0)
    assert after.board[seat.square(goal)] == state.board[seat.square(goal)]
    assert all(seat.card(card) not in stack for stack in after.board.values())


@pytest.mark.parametrize(
    ("push", "card"), [("left:v3", "B1"), ("up:x5", "A1")], ids=["side", "far"]
)
def test_rule_12_a_card_over_an_edge_is_lost_though_it_could_score(seat, push, card):
    state = seat.pushing("""
        .   .   A1  .  A2
        .   .   A3  .  .
        B1  B4  .   .  .
        .   .   .   .  .
        B2  .   .   .  .
    """)
    assert {"up:v3", "left:x5"} <= set(seat.legal(state).split())
    after = seat.play(state, push)
    assert after.lost_cards(seat.side) == seat.cards(card)
    assert [after.score(side) for side in ef.Side] == [0, 0]
    assert all(seat.card(card) not in stack for stack in after.board.values())


def test_two_orders_of_pushes_give_equal_states(seat):
    state = seat.pushing("""
        .   .   A1  .  .
        .   .   A3  .  .
        B1  B4  .   .  .
        .   .   .   .  .
        .   .   .   .  .
    """)
    assert seat.play(state, "left:x5 up:v3") == seat.play(state, "up:v3 left:x5")


def test_clashes_come_by_column_and_then_by_row():
    board = ef.Board.parse("v1=A1 v2=A2 z1=B1 z2=B2")
    found = [" ".join(map(str, c.squares)) for c in ef.clashes(board, ef.Side.EBBE)]
    assert found == ["v1 v2", "z1 z2", "v1 z1", "v2 z2"]
