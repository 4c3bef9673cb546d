import pickle
import random
from collections import Counter

import attrs
import pytest
from hypothesis import given
from hypothesis import strategies as st

import ebbeflut as ef
from tests.support import models
from tests.support.diagrams import cards, play
from tests.support.games import EVERY_MOVE
from tests.support.strategies import any_states

EBBE, FLUT = ef.Side


def all_that_is_shown(position):
    shown = [str(position), position._repr_svg_(), ef.outcome(position)]
    shown += [ef.legal_moves(position), ef.to_dict(ef.observe(position))]
    shown += [ef.observe(position), repr(ef.observe(position))]
    for render in (ef.render_text, ef.render_svg):
        shown.append(render(position, seat=FLUT, mark_clashes=True))
    for move in EVERY_MOVE:
        try:
            shown.append(ef.effect(position, move))
        except ef.IllegalMoveError as error:
            shown.append((str(error), vars(error)))
    return shown


@given(any_states, st.integers(0, 99))
def test_nothing_that_is_shown_depends_on_the_face_down_cards(state, seed):
    twin = ef.sample_state(ef.observe(state), random.Random(seed))
    assert all_that_is_shown(twin) == all_that_is_shown(state)
    assert all_that_is_shown(ef.observe(state)) == all_that_is_shown(state)


@pytest.mark.parametrize(
    "misuse",
    [
        ef.to_dict,
        ef.format_record,
        ef.Draw,
        lambda state: ef.apply_move(state, state),
        lambda state: ef.apply_move(state, ef.EndTurn()),
        lambda state: ef.sample_state(state, random.Random(0)),
        lambda state: ef.with_next_card(state, 1, cards("a1")[0]),
    ],
)
def test_misuse_does_not_give_the_deal_away(misuse):
    messages = set()
    for seed in (1, 2):
        with pytest.raises((TypeError, ef.EbbeFlutError)) as caught:
            misuse(ef.new_game(seed))
        messages.add(str(caught.value))
    assert len(messages) == 1


def test_a_pickled_observation_holds_no_trace_of_the_deal():
    one, other = (pickle.dumps(ef.observe(ef.new_game(seed))) for seed in (1, 2))
    assert one == other


@given(any_states)
def test_an_observation_is_valid_and_knows_what_lies_open(state):
    seen = ef.observe(state)
    assert attrs.evolve(seen) == pickle.loads(pickle.dumps(seen)) == seen != state
    assert not hasattr(seen, "pile")
    assert ef.observe(seen) is seen
    for side in ef.Side:
        assert seen.pile_sizes(side) == tuple(map(len, models.piles(state, side)))
        face_down = sorted(card for n in range(1, 6) for card in state.pile(side, n))
        assert seen.undrawn_cards(side) == state.undrawn_cards(side) == (*face_down,)
    assert attrs.evolve(ef.sample_state(seen, random.Random(0))).board == state.board


def test_an_observation_cannot_be_made_invalid():
    seen = ef.observe(play(ef.new_game(seed=7), "draw:1"))
    with pytest.raises(
        ef.InvalidStateError, match=r"25 unseen cards.*no card is drawn"
    ):
        attrs.evolve(seen, drawn_card=None)


def test_sampling_is_uniform():
    piles = {EBBE: [cards("A1 A2"), (), cards("A3")], FLUT: [cards("a1"), cards("a2")]}
    seen = ef.observe(ef.build_state({}, to_move=EBBE, piles=piles, lose_rest=True))
    rng = random.Random(0)
    counts = Counter(ef.sample_state(seen, rng) for _ in range(3600))
    assert len(counts) == 6 * 2
    chi_squared = sum((count - 300) ** 2 / 300 for count in counts.values())
    assert chi_squared < 31.3  # The 99.9% point for 11 degrees of freedom.


def test_sampling_depends_on_the_observation_and_the_rng_alone():
    def sample(deal, seed):
        return ef.sample_state(ef.observe(ef.new_game(deal)), random.Random(seed))

    assert sample(deal=1, seed=5) == sample(deal=2, seed=5) != sample(deal=2, seed=6)


def test_the_next_card_changes_places_with_the_top_one(seat):
    def state(first, second):
        piles = {seat.side: [seat.cards(first), seat.cards(second)]}
        return ef.build_state({}, to_move=seat.side, piles=piles, lose_rest=True)

    before = state("A1 A2", "B1 B2")
    assert ef.with_next_card(before, 1, seat.card("B2")) == state("B2 A2", "B1 A1")
    assert ef.with_next_card(before, 1, seat.card("A2")) == state("A2 A1", "B1 B2")
    assert ef.with_next_card(before, 1, seat.card("A1")) == before


@pytest.mark.parametrize(
    ("pile", "card", "cause"),
    [(1, "a1", "is Flut's"), (1, "B1", "drawn already"), (2, "A1", "pile 2 is empty")],
)
def test_an_impossible_next_card(pile, card, cause):
    piles = {EBBE: [cards("A1")], FLUT: [cards("a1")]}
    state = ef.build_state({}, to_move=EBBE, piles=piles, lose_rest=True)
    with pytest.raises(ef.InvalidValueError, match=cause):
        ef.with_next_card(state, pile, ef.Card.parse(card))
