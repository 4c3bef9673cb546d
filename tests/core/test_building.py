import random

import attrs
import pytest

import ebbeflut as ef
from tests.support.diagrams import OVERSIGHTS, cards

EBBE, FLUT = ef.Side
B = ef.Board.parse
A1, C3 = cards("A1 c3")


def test_a_game_without_a_seed_is_shuffled_afresh_and_privately():
    before = random.getstate()
    assert ef.new_game() != ef.new_game()
    assert random.getstate() == before


def test_a_seed_and_a_deal_together_are_refused():
    with pytest.raises(ef.InvalidValueError, match="not both"):
        ef.new_game(0, deal=ef.Deal.from_seed(0))


def test_the_rest_go_face_down_in_order_under_the_named_cards():
    state = ef.build_state(B("z1=A1"), to_move=EBBE, piles={EBBE: [(), cards("E5")]})
    assert state.pile(EBBE, 1) == cards("A2 A3 A4 A5 B1")
    assert state.pile(EBBE, 2) == cards("E5 B2 B3 B4 B5")
    assert state.pile(EBBE, 5) == cards("E1 E2 E3 E4")
    assert state.pile(FLUT, 1) == cards("a1 a2 a3 a4 a5")


def test_the_rest_can_be_lost_instead():
    state = ef.build_state(B("z1=A1"), to_move=EBBE, lose_rest=True)
    assert [len(state.lost_cards(side)) for side in ef.Side] == [24, 25]
    assert state.is_over


def test_the_chance_to_challenge_can_be_declared_gone():
    options = {"to_move": EBBE, "rules": OVERSIGHTS}
    assert ef.build_state(B("x3=a1 y3=a2"), **options).may_challenge
    state = ef.build_state(B("x3=a1 y3=a2"), may_challenge=False, **options)
    assert ef.Challenge() not in ef.legal_moves(state)


def test_a_correction_can_be_built():
    state = ef.build_state(
        B("x3=A1 y3=A2"), to_move=EBBE, rules=OVERSIGHTS, owes_correction=True
    )
    assert [str(move) for move in ef.legal_moves(state)] == ["up:x3", "up:y3"]


def test_every_defect_is_reported_at_once():
    board = {ef.Square.X3: [A1, A1], ef.Square.Z1: [C3]}
    with pytest.raises(ef.InvalidStateError) as caught:
        ef.build_state(board, to_move=EBBE, phase=ef.Phase.PLACE, lost=[C3])
    assert caught.value.defects == (
        "A1 appears twice",
        "c3 appears twice",
        "c3 lies on z1, its own goal, where it would score",
        "the phase is PLACE, but no card is drawn",
    )


@pytest.mark.parametrize(
    ("board", "options", "defect"),
    [
        ("v5=A1,c3", {}, "A1 lies on v5, its own goal"),
        ("", {"scored": [A1], "lost": [A1, A1]}, "A1 appears 3 times"),
        ("", {"drawn_card": C3}, "c3 is not Ebbe's"),
        ("", {"drawn_card": A1, "phase": ef.Phase.PUSH}, "must be PLACE"),
        ("", {"phase": ef.Phase.OVER}, "still a card to draw"),
        ("", {"phase": ef.Phase.START, "lose_rest": True}, "it is OVER"),
        ("", {"piles": {EBBE: [[C3]]}}, "Ebbe's piles hold Flut's c3"),
        ("", {"piles": {EBBE: [[]] * 6}}, "5 piles, not 6"),
        ("", {"piles": {EBBE: [cards("A1 A2 A3 A4 A5 B1")]}}, "has 6 cards"),
        ("z1=A1", {"in_setup": True}, "must be empty"),
        ("x1=A1", {"in_setup": True, "to_move": FLUT}, "on a start square"),
        ("", {"in_setup": True, "to_move": FLUT}, "with one card on the board"),
        ("y1=A1 z1=B2", {"in_setup": True, "to_move": FLUT}, "with one card on"),
        ("", {"in_setup": True, "scored": [A1]}, "scored or lost in set-up"),
        ("", {"in_setup": True, "phase": ef.Phase.PUSH}, "no phase PUSH"),
        ("x3=a1 y3=a2", {"may_challenge": True}, "oversights=True"),
        ("", {"may_challenge": True, "rules": OVERSIGHTS}, "among Flut's cards"),
        ("", {"owes_correction": True, "rules": OVERSIGHTS}, "among Ebbe's cards"),
        ("", {"owes_correction": True, "phase": ef.Phase.START}, "the phase PUSH"),
    ],
)
def test_defects(board, options, defect):
    with pytest.raises(ef.InvalidStateError, match=defect):
        ef.build_state(B(board), **{"to_move": EBBE, **options})


@pytest.mark.parametrize(
    ("change", "defect"),
    [
        ({"board": B("")}, "no place for A1"),
        ({"board": B("z1=A1,A2")}, "A2 appears twice"),
        ({"board": B("v5=A1")}, "its own goal"),
        ({"phase": ef.Phase.PLACE}, "no card is drawn"),
        ({"in_setup": True}, "must be empty"),
    ],
)
def test_evolve_cannot_make_an_invalid_state(change, defect):
    state = ef.build_state(B("z1=A1"), to_move=EBBE)
    with pytest.raises(ef.InvalidStateError, match=defect):
        attrs.evolve(state, **change)


def test_a_wrong_card_in_a_pile_is_the_only_defect():
    with pytest.raises(ef.InvalidStateError) as caught:
        ef.build_state({}, to_move=EBBE, piles={EBBE: [[A1, A1]]})
    assert caught.value.defects == ("A1 appears twice",)


def test_scored_cards_may_be_a_set():
    assert ef.build_state({}, to_move=EBBE, scored={A1, C3}).score(FLUT) == 1
