import pytest
from hypothesis import Phase, find, given, settings
from hypothesis import strategies as st

import ebbeflut as ef
from ebbeflut import strategies
from tests.support.diagrams import OVERSIGHTS
from tests.support.games import GAMES

SEARCH = settings(max_examples=300, database=None)


@given(strategies.cards(ef.Side.FLUT), strategies.cards(), strategies.moves())
def test_cards_and_moves(fluts, card, move):
    assert fluts.side is ef.Side.FLUT
    assert (ef.Card.parse(str(card)), ef.Move.parse(str(move))) == (card, move)


@given(st.data())
def test_the_moves_of_a_position_are_legal(data):
    state = data.draw(strategies.states(max_moves=60))
    assert ef.is_legal(state, data.draw(strategies.moves(state)))


def test_a_finished_game_has_no_moves():
    assert strategies.moves(GAMES[0].states[-1]).is_empty


@given(strategies.records(rules=OVERSIGHTS, min_moves=5, max_moves=9))
def test_records_keep_to_their_arguments(record):
    assert record.rules == OVERSIGHTS
    assert 5 <= len(record.moves) <= 9


@given(strategies.states(min_moves=ef.MAX_GAME_LENGTH))
@settings(max_examples=5)
def test_finished_games_on_request(state):
    assert state.is_over


def test_a_failure_shrinks_to_a_short_game():
    def has_a_push(record):
        return any(isinstance(move, ef.Push) for move in record.moves)

    record = find(strategies.records(), has_a_push, settings=SEARCH)
    assert len(record.moves) <= 10
    assert not record.tags


@pytest.mark.parametrize(
    "is_extreme",
    [
        lambda state: max(map(len, state.board.values())) >= 20,
        lambda state: sum(map(bool, state.board.values())) >= 16,
    ],
    ids=["tall", "crowded"],
)
def test_built_states_go_to_extremes(is_extreme):
    no_shrinking = settings(SEARCH, phases=[Phase.generate])
    assert is_extreme(
        find(strategies.built_states(), is_extreme, settings=no_shrinking)
    )


def test_bad_arguments_are_refused_at_once():
    with pytest.raises(ef.InvalidValueError, match="max_moves must be at least 9"):
        strategies.states(min_moves=9, max_moves=5)
    with pytest.raises(TypeError, match="rules must be a Rules"):
        strategies.built_states(rules=True)
