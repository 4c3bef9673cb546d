"""What a search needs: advance, search_key and the symmetries."""

import random
from itertools import combinations

import attrs
import pytest
from hypothesis import assume, given

import ebbeflut as ef
from tests.support import models
from tests.support.diagrams import OVERSIGHTS, half_turn
from tests.support.games import EVERY_MOVE, GAMES, each_game
from tests.support.strategies import any_states

C4 = ef.Card.parse("C4")
START = ef.new_game(seed=7)
each_symmetry = pytest.mark.parametrize("symmetry", [ef.swap_sides, ef.transpose])


def check_advance(state):
    for move in ef.legal_moves(state):
        after = ef.apply_move(state, move)
        card = after.drawn_card if isinstance(move, ef.Draw) else None
        seen = ef.advance(ef.observe(state), move, card=card)
        assert seen == ef.observe(after) == ef.advance(state, move, card=card)
        assert ef.legal_moves(seen) == ef.legal_moves(attrs.evolve(after))


@given(any_states)
def test_advance_agrees_with_apply_move(state):
    check_advance(state)


def test_advance_takes_any_argument_by_name_and_the_card_only_so():
    assert ef.advance(state=START, move=ef.Draw(1), card=C4).drawn_card == C4
    with pytest.raises(TypeError, match="positional"):
        ef.advance(START, ef.Draw(1), C4)


def test_advance_agrees_with_apply_move_through_a_game_with_challenges():
    game = next(game for game in GAMES if ef.Challenge() in game.moves)
    for state in game.states:
        check_advance(state)


def test_any_undrawn_card_can_come_wherever_it_lies():
    for card in START.undrawn_cards(ef.Side.EBBE):
        expected = ef.apply_move(ef.with_next_card(START, 2, card), ef.Draw(2))
        assert ef.advance(START, ef.Draw(2), card=card) == ef.observe(expected)


HOLDING = ef.advance(START, ef.Draw(1), card=C4)
ON_BOARD = ef.build_state(ef.Board.parse("z1=C4"), to_move=ef.Side.EBBE)


@pytest.mark.parametrize(
    ("state", "move", "card", "error", "cause"),
    [
        (START, "draw:1", None, ef.InvalidValueError, "needs the card that it shows"),
        (START, "draw:1", "C4", TypeError, "use Card.parse"),
        (START, "draw:1", ef.Card.parse("c4"), ef.InvalidValueError, "is Flut's"),
        (ON_BOARD, "draw:1", C4, ef.InvalidValueError, "drawn already"),
        (HOLDING, "place:z1", C4, ef.InvalidValueError, "only a draw shows a card"),
        (HOLDING, "draw:1", C4, ef.IllegalMoveError, "must first place"),
        (START, "end", None, ef.IllegalMoveError, "must first draw"),
        (None, "end", None, TypeError, "a GameState or an Observation"),
    ],
)
def test_advance_names_the_cause(state, move, card, error, cause):
    with pytest.raises(error, match=cause):
        ef.advance(state, ef.Move.parse(move), card=card)


@given(any_states)
def test_a_draw_is_owed_exactly_when_one_is_legal(state):
    can_draw = any(isinstance(move, ef.Draw) for move in ef.legal_moves(state))
    assert state.owes_draw is ef.observe(state).owes_draw is can_draw


@given(any_states)
def test_keys_are_equal_exactly_when_all_but_the_piles_is(state):
    def all_but_the_piles(position):
        return ef.to_dict(ef.observe(position)) | {"pile_sizes": None}

    near = [state, ef.observe(state)]
    near += [ef.apply_move(state, move) for move in ef.legal_moves(state)]
    for move in ef.legal_moves(state):
        if isinstance(move, ef.Draw):
            card = state.undrawn_cards(state.to_move)[0]
            near.append(ef.advance(state, move, card=card))
    facts = [(ef.search_key(each), all_but_the_piles(each)) for each in near]
    for (key, data), (other_key, other_data) in combinations(facts, 2):
        assert (len({key, other_key}) == 1) == (data == other_data)


def test_every_open_fact_is_in_the_key():
    board, ebbe = ef.Board.parse("y1=A1 z1=A2 v5=a1 w5=a2"), {"to_move": ef.Side.EBBE}
    checked = ebbe | {"rules": OVERSIGHTS}
    options = [
        ebbe,
        {"to_move": ef.Side.FLUT},
        *(ebbe | {place: [C4]} for place in ("scored", "lost")),
        ebbe | {"drawn_card": C4},
        checked,
        checked | {"may_challenge": False},
        checked | {"phase": ef.Phase.PUSH},
        checked | {"owes_correction": True},
    ]
    states = [ef.build_state(board, **each) for each in options]
    states += [START, ef.build_state({}, **ebbe)]
    assert len(set(map(ef.search_key, states))) == len(states)


@each_symmetry
@given(state=any_states)
def test_a_symmetry_is_its_own_inverse_and_commutes_with_play(symmetry, state):
    assume(symmetry is ef.transpose or not state.in_setup)
    image = symmetry(state)
    assert symmetry(image) == state
    assert attrs.evolve(image) == image
    assert image.board == symmetry(state.board)
    assert ef.observe(image) == symmetry(ef.observe(state))
    assert set(ef.legal_moves(image)) == set(map(symmetry, ef.legal_moves(state)))
    for move in ef.legal_moves(state):
        after = ef.apply_move(state, move)
        assert ef.apply_move(image, symmetry(move)) == symmetry(after)


@each_game
def test_a_whole_game_can_be_mirrored_with_its_set_up(game):
    mirrored = ef.Record(game.deal, map(ef.transpose, game.moves), game.rules)
    assert mirrored.final_state == ef.transpose(game.record.final_state)


@given(any_states)
def test_swapping_sides_is_the_half_turn(state):
    assume(not state.in_setup)
    assert ef.swap_sides(state) == models.turned(state)


def test_the_images_of_moves():
    for move in EVERY_MOVE:
        assert str(ef.swap_sides(move)) == half_turn(str(move))
        assert ef.transpose(ef.transpose(move)) == move
    assert str(ef.transpose(ef.Move.parse("left:w1"))) == "up:z4"


def test_set_up_has_no_image_with_the_sides_swapped():
    with pytest.raises(ef.InvalidValueError, match="not alike in set-up"):
        ef.swap_sides(START)


@pytest.mark.parametrize("function", [ef.swap_sides, ef.transpose, ef.search_key])
def test_other_values_are_refused(function):
    with pytest.raises(TypeError, match=r"must be a .*, not Card"):
        function(C4)


def test_shuffled_deals():
    one, same, other = (ef.Deal.shuffled(random.Random(n)) for n in (1, 1, 2))
    assert one == same != other
    assert ef.Deal.shuffled() != ef.Deal.shuffled()
    with pytest.raises(TypeError, match="rng must be a Random"):
        ef.Deal.shuffled(7)


@pytest.mark.parametrize("kind", [ef.Side, ef.Square])
def test_sides_and_squares_sort_as_they_are_defined(kind):
    first, *_, last = members = list(kind)
    assert sorted(members[1:] + members[:1]) == members
    assert first <= first < last >= first
    with pytest.raises(TypeError):
        sorted([ef.Side.EBBE, ef.Square.V1])


def test_reading_a_direction():
    assert [*map(ef.Direction.parse, (" Left", "UP"))] == [*ef.Direction]
    with pytest.raises(ef.NotationError, match="'down' is not a direction: expected"):
        ef.Direction.parse("down")
