import copy
import pickle

import attrs
import pytest

import ebbeflut as ef
from ebbeflut._core.memo import Memo
from tests.support.diagrams import OVERSIGHTS, cards, moves

BOARD = ef.Board.parse("y1=B3,A1 z1=A4")
STATE = ef.build_state(BOARD, to_move=ef.Side.EBBE, rules=OVERSIGHTS)
PASTEABLE = [
    *cards("C4 c4"),
    *moves("draw:1 place:z1 up:z1 end challenge"),
    BOARD,
    OVERSIGHTS,
    *ef.clashes(BOARD, ef.Side.EBBE),
    ef.effect(STATE, ef.Move.parse("up:y1")),
    ef.Outcome(1, 2),
]
VALUES = [*PASTEABLE, STATE, ef.Deal.from_seed(1)]
each_value = pytest.mark.parametrize("value", VALUES, ids=lambda v: type(v).__name__)


@each_value
def test_values_are_frozen_and_slotted(value):
    assert not hasattr(value, "__dict__")
    for field in attrs.fields(type(value)):
        with pytest.raises(attrs.exceptions.FrozenInstanceError):
            setattr(value, field.name, None)


@each_value
def test_type_checkers_refuse_subclasses_of_values(value):
    assert type(value).__final__


@each_value
def test_values_pickle_and_copy(value):
    twin = pickle.loads(pickle.dumps(value))
    assert (twin, hash(twin)) == (value, hash(value))
    assert copy.copy(value) is copy.deepcopy(value) is value


@pytest.mark.parametrize("value", PASTEABLE, ids=repr)
def test_reprs_can_be_pasted(value):
    assert eval(repr(value), {name: getattr(ef, name) for name in ef.__all__}) == value


def test_the_reprs_of_states_and_deals_show_the_cards():
    assert repr(STATE).startswith(
        "<GameState ef1 ebbe start oversights y1=B3,A1 z1=A4 ebbe=A2,A3,A5,B1,B2/B4,B5,"
    )
    seen = ef.observe(STATE)
    assert repr(seen) == f"<Observation {ef.format_position(seen)}>"
    deal = ef.Deal.from_seed(1)
    assert " ".join(map(str, deal.flut[4])) in repr(deal)


def test_values_take_a_format():
    assert (
        f"{cards('c4')[0]:>3}|{ef.Draw(1):8}|{ef.Side.EBBE:5}|" == " c4|draw:1  |Ebbe |"
    )


def test_moves_of_different_kinds_differ():
    assert ef.EndTurn() != ef.Challenge()


def test_cards_sort_by_side_letter_and_number():
    assert tuple(sorted(cards("a1 B1 A5 e5 A1"))) == cards("A1 A5 B1 a1 e5")


def test_a_board_is_a_mapping_of_all_squares():
    assert len(BOARD) == len(dict(BOARD)) == 25
    assert ef.Square.V1 in BOARD
    assert (BOARD[ef.Square.V1], BOARD.top(ef.Square.V1)) == ((), None)
    assert ef.Board() == ef.Board({ef.Square.V1: []})


def test_a_board_does_not_share_its_input():
    stacks = {ef.Square.Z1: list(cards("A1"))}
    board = ef.Board(stacks)
    stacks[ef.Square.Z1].clear()
    assert board[ef.Square.Z1] == cards("A1")


def test_a_board_refuses_a_card_twice():
    with pytest.raises(ef.InvalidStateError, match="A1 appears twice"):
        ef.Board.parse("z1=A1 z2=A1")


@pytest.mark.parametrize(
    ("points", "text"),
    [((4, 1), "Ebbe wins 4-1"), ((0, 2), "Flut wins 2-0"), ((3, 3), "Tie 3-3")],
)
def test_outcomes_in_words(points, text):
    assert str(ef.Outcome(*points)) == text


def test_a_memo_stays_within_its_size():
    memo = Memo(str, size=3)
    assert [memo[n] for n in range(10)] == list("0123456789")
    assert len(memo) <= 3
