"""The states of a game with an unknown deal hold only the cards that were seen."""

import copy
import inspect
import io
import json
import pickle
import re
from functools import reduce
from itertools import accumulate
from random import Random

import attrs
import pytest
from hypothesis import given
from hypothesis import strategies as st
from IPython.core.formatters import DisplayFormatter

import ebbeflut as ef
from ebbeflut import analysis, strategies
from ebbeflut.adapters import encoding
from ebbeflut.players import RandomPlayer, SearchPlayer, Session, play_game
from tests.support.diagrams import cards
from tests.support.games import GAMES
from tests.support.strategies import any_games
from tests.test_reference import METHODS, PUBLIC

TABLE = ef.parse_record("C4 z1 d2 v5 C1 y1")
BEFORE_C1 = TABLE.states()[4]
table_games = (
    any_games().map(ef.Record.without_deal).filter(lambda r: not r.deal_is_known)
)


@st.composite
def cuts(draw, games):
    """A game, and the number of moves at which to cut it."""
    record = draw(games)
    return record, draw(st.integers(0, len(record.moves)))


table_states = cuts(table_games).map(lambda cut: cut[0].states()[cut[1]])


def test_a_cut_table_game_takes_the_real_card_and_invents_none():
    puzzle = ef.Record.from_state(BEFORE_C1, TABLE.moves[4:])
    assert not puzzle.deal_is_known
    assert "ebbe=?,?,?,?/?,?,?,?,?/" in ef.format_record(puzzle, with_deal=True)
    later = puzzle.play(*map(ef.Move.parse, ["up:y1", "end"]))
    with pytest.raises(ef.InvalidValueError, match="use play_draw"):
        later.play(ef.Draw(1))
    for card in cards("a1 e5"):
        assert later.play_draw(1, card).final_state.drawn_card == card


def test_a_cut_forgets_the_cards_that_its_own_moves_do_not_draw():
    cut = ef.Record.from_state(BEFORE_C1)
    assert cut == ef.Record.from_state(ef.observe(BEFORE_C1))
    assert cut.play_draw(1, *cards("E5")).final_state.drawn_card == cards("E5")[0]


def test_a_state_draws_a_card_that_was_seen_and_refuses_any_other():
    assert ef.apply_move(BEFORE_C1, ef.Draw(1)).drawn_card == cards("C1")[0]
    remedies = "with_next_card or advance.* sample_state"
    with pytest.raises(ef.InvalidValueError, match=remedies):
        ef.apply_move(BEFORE_C1, ef.Draw(2))


@pytest.mark.parametrize(
    "show",
    [
        lambda state: state.pile(ef.Side.EBBE, 1),
        ef.to_dict,
        lambda state: ef.to_dict(state, reveal=True),
    ],
)
def test_a_state_refuses_to_show_its_piles(show):
    with pytest.raises(ef.InvalidValueError, match=r"observe\(state\).* sample_state"):
        show(BEFORE_C1)


def test_a_seen_card_that_is_moved_leaves_an_unseen_place():
    moved = ef.with_next_card(BEFORE_C1, 2, *cards("C1"))
    assert ef.apply_move(moved, ef.Draw(2)).drawn_card == cards("C1")[0]
    with pytest.raises(ef.InvalidValueError, match="nobody knows"):
        ef.apply_move(moved, ef.Draw(1))


def test_a_cut_does_not_lift_a_seen_card_over_an_unseen_one():
    c4_moved_away = ef.with_next_card(TABLE.start, 2, *cards("C4"))  # It lay on the C1.
    with pytest.raises(ef.InvalidValueError, match="needs the card that it shows"):
        ef.Record.from_state(c4_moved_away, [ef.Draw(1)])


def test_a_cut_can_be_given_another_deal():
    cut = ef.Record.from_state(BEFORE_C1)
    emptied = attrs.evolve(cut, deal=ef.Record.from_play([], []).deal)
    assert emptied == cut
    assert emptied.play_draw(1, *cards("C1")).start == BEFORE_C1
    game = GAMES[0].record
    middle = ef.Record.from_state(game.states()[40])
    assert attrs.evolve(middle, deal=game.deal).deal == game.deal


def test_what_needs_an_observation_says_how_to_get_one():
    for function in (ef.sample_state, RandomPlayer()):
        with pytest.raises(TypeError, match=r"not GameState; pass observe\(state\)"):
            function(BEFORE_C1, Random(0))


def test_a_changed_state_must_still_have_a_place_for_each_card():
    with pytest.raises(ef.InvalidStateError, match="add up to its 25 unseen cards"):
        attrs.evolve(BEFORE_C1, board=ef.Board.parse("v5=d2"))
    with pytest.raises(ef.InvalidStateError, match="C1 appears twice"):
        attrs.evolve(BEFORE_C1, board=ef.Board.parse("v5=d2 z1=C1"))


def first_move(position):
    return next(iter(ef.legal_moves(position)), ef.EndTurn())


def played_on(position):
    return play_game(RandomPlayer(), RandomPlayer(), start=position, seed=1)


def advanced(position):
    move, undrawn = first_move(position), position.undrawn_cards(position.to_move)
    return ef.advance(
        position, move, card=undrawn[0] if type(move) is ef.Draw else None
    )


# Each public function that takes a position and gives no state, as a call with one.
CALLS = {
    "advance": advanced,
    "best_plans": lambda p: ef.best_plans(p, lambda s: s.lead(p.to_move), width=2),
    "describe": lambda p: ef.describe(ef.effect(p, first_move(p)), state=p),
    "distinct_moves": ef.distinct_moves,
    "effect": lambda p: ef.effect(p, first_move(p)),
    "format_position": ef.format_position,
    "is_legal": lambda p: ef.is_legal(p, ef.Draw(1)),
    "legal_moves": ef.legal_moves,
    "observe": ef.observe,
    "outcome": ef.outcome,
    "parse_move": lambda p: [
        attempt(ef.parse_move, p, str(c)) for c in p.to_move.cards
    ],
    "plans": lambda p: next(ef.plans(p), None),
    "render_svg": ef.render_svg,
    "render_text": ef.render_text,
    "search_key": ef.search_key,
    "estimate": analysis.estimate,
    "action_mask": lambda p: encoding.action_mask(p).tolist(),
    "to_tensor": lambda p: encoding.to_tensor(p, ef.Side.FLUT).tolist(),
    "moves": lambda p: repr(strategies.moves(p)),
}
SLOW_CALLS = {
    "evaluate": lambda p: analysis.evaluate(p, effort="fast"),
    "solve": lambda p: analysis.solve(p, max_positions=200),
    "play_game": played_on,
    "rank_plans": SearchPlayer("fast").rank_plans,
}


def attempt(action, *arguments):
    try:
        return action(*arguments)
    except ef.EbbeFlutError as error:
        return type(error), str(error)


def test_no_function_that_takes_a_state_is_left_out():
    def takes_a_state(function):
        parameters = inspect.signature(function).parameters.values()
        return any(
            re.search("GameState|Position", str(p.annotation)) for p in parameters
        )

    names = {
        name.rpartition(".")[2]
        for name, value in (PUBLIC | METHODS).items()
        if inspect.isfunction(value) and takes_a_state(value)
    }
    # These give a state or a record, and have tests of their own here.
    others = {"apply_move", "with_next_card", "swap_sides", "transpose"}
    others |= {"records", "from_state"}
    assert names == {*CALLS, *SLOW_CALLS, *others}


@given(table_states)
def test_each_function_gives_what_it_gives_for_the_observation(state):
    seen = ef.observe(state)
    for name, call in CALLS.items():
        assert attempt(call, state) == attempt(call, seen), name
    assert repr(state) == repr(seen).replace("Observation", "GameState")
    assert DisplayFormatter().format(state) == DisplayFormatter().format(seen)


@pytest.mark.parametrize("name", SLOW_CALLS)
@pytest.mark.parametrize("moves_back", [1, 8])
def test_so_do_the_searches(name, moves_back):
    game = GAMES[0].record
    last_draw = max(n for n, move in enumerate(game.moves) if type(move) is ef.Draw)
    table = game.undo(len(game.moves) - last_draw).without_deal()
    state, call = table.states()[-moves_back], SLOW_CALLS[name]
    assert attempt(call, state) == attempt(call, ef.observe(state))


def cards_in_sight(record):
    start = record.start
    undrawn = {card for side in ef.Side for card in start.undrawn_cards(side)}
    undrawn -= {step.drawn_card for step in record.steps()}
    return {card for side in ef.Side for card in side.cards} - undrawn


def cards_pickled(value):
    """Return every card that a value holds, also in its private fields."""
    found = set()

    class Collector(pickle.Pickler):
        def persistent_id(self, part):
            if isinstance(part, ef.Card):
                found.add(part)

    Collector(io.BytesIO()).dump(value)
    return found


@given(table_games)
def test_no_output_names_a_card_that_was_not_drawn(record):
    record = attrs.evolve(record, tags={})
    in_sight, state = cards_in_sight(record), record.final_state
    assert cards_pickled([record, record.deal, record.steps()]) <= in_sight
    data = ef.to_dict(record)
    del data["start"]["undrawn"]  # A sorted set, which names no place.
    texts = [
        *(ef.format_record(record, with_deal=choice) for choice in (None, True)),
        *map(repr, (record, record.deal, record.start, state)),
        *map(ef.format_position, record.states()),
        json.dumps(data),
    ]
    names = re.findall(r"\b[A-Ea-e][1-5]\b", " ".join(texts))
    assert set(map(ef.Card.parse, names)) <= in_sight


def has_known_piles(state):
    return "?" not in ef.format_position(state)


@given(table_states, st.data())
def test_what_returns_a_state_keeps_its_unseen_cards_unseen(state, data):
    known = cards_pickled(state)
    same = [
        pickle.loads(pickle.dumps(state)),
        copy.deepcopy(state),
        attrs.evolve(state),
    ]
    same.append(ef.transpose(ef.transpose(state)))
    if not state.in_setup:
        same.append(ef.swap_sides(ef.swap_sides(state)))
        assert len(cards_pickled(ef.swap_sides(state))) == len(known)
    assert set(same) == {state}
    for move in ef.legal_moves(state):
        after = attempt(ef.apply_move, state, move)
        if isinstance(after, ef.GameState):
            assert not has_known_piles(after)
            assert cards_pickled(after) - known <= set(sum(state.board.values(), ()))
        else:
            assert (type(move), after[0]) == (ef.Draw, ef.InvalidValueError)
            card = data.draw(st.sampled_from(state.undrawn_cards(state.to_move)))
            drawn = ef.apply_move(ef.with_next_card(state, move.pile, card), move)
            assert ef.observe(drawn) == ef.advance(state, move, card=card)
            assert cards_pickled(drawn) <= known | {card}


@given(cuts(any_games()))
def test_any_game_can_be_cut_at_any_move(cut):
    record, count = cut
    state = record.states()[count]
    rest = ef.Record.from_state(state, record.moves[count:])
    assert (rest.start, rest.final_state) == (state, record.final_state)
    assert rest.deal_is_known == has_known_piles(state) == record.deal_is_known
    assert ef.parse_record(ef.format_record(rest)) == rest
    assert ef.from_dict(json.loads(json.dumps(ef.to_dict(rest, reveal=True)))) == rest


@given(any_games())
def test_the_moves_of_any_record_replay_from_its_start(record):
    states = accumulate(record.moves, ef.apply_move, initial=record.start)
    assert tuple(states) == record.states()


@given(any_games())
def test_cards_are_conserved_with_the_unseen_ones_counted(record):
    for state in record.states()[-30:]:
        assert attrs.evolve(state) == state  # The constructor checks all 50 places.
        for side in ef.Side:
            face_up = [*sum(state.board.values(), ()), state.drawn_card]
            face_up += [*state.scored_cards(side), *state.lost_cards(side)]
            own = [card for card in face_up if card in side.cards]
            assert len(own) == len(set(own))
            assert len(own) + sum(state.pile_sizes(side)) == 25


@given(strategies.records(starts=st.just(BEFORE_C1), min_moves=8, max_moves=20))
def test_a_generated_game_from_such_a_state_has_an_unknown_deal(record):
    assert ef.observe(record.start) == ef.observe(BEFORE_C1)
    assert (len(record.moves) >= 8, record.deal_is_known) == (True, False)


def test_whatever_is_asked_to_deal_gives_real_states():
    sampled = ef.sample_state(ef.observe(BEFORE_C1), Random(1))
    session = Session(ef.Record.from_state(BEFORE_C1))
    for state in (sampled, played_on(BEFORE_C1).start, session.record.start):
        assert ef.observe(state) == ef.observe(BEFORE_C1)
        assert ef.Record.from_state(state, [ef.Draw(2)]).deal_is_known
    dealt = Session(TABLE).record
    assert reduce(ef.apply_move, TABLE.moves, dealt.start) == dealt.final_state
    assert dealt.without_deal() == TABLE
