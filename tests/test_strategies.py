import pytest
from hypothesis import Phase, find, given, seed, settings
from hypothesis import strategies as st

import ebbeflut as ef
from ebbeflut import strategies
from tests.support.diagrams import OVERSIGHTS
from tests.support.games import GAMES
from tests.support.strategies import RARE, SITUATIONS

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


def quick_run(strategy, number):
    """Return the examples that a property would get under the quick profile."""
    examples = []

    @seed(number)
    @settings(settings.get_profile("quick"))
    @given(strategy)
    def collect(example):
        examples.append(example)

    collect()
    return examples


def test_quick_runs_of_built_states_reach_each_rare_situation():
    runs = [quick_run(strategies.built_states(), number) for number in range(10)]
    for name, holds in RARE.items():
        # Nine runs in ten do. Which ones changes with the release of Hypothesis.
        assert sum(any(map(holds, run)) for run in runs) >= 6, name
    for side in ef.Side:
        challenges = [s for run in runs for s in run if s.may_challenge]
        fines = {s.score(side) > 0 for s in challenges if s.to_move is not side}
        assert fines == {True, False}


@pytest.mark.parametrize("name", RARE)
def test_a_quick_run_in_a_rare_situation_has_many_examples(name):
    examples = set(quick_run(SITUATIONS[name], 0))
    assert len(examples) >= 20
    assert all(map(RARE[name], examples))


@given(strategies.built_states(rules=ef.Rules()))
def test_built_states_keep_to_the_default_rules(state):
    assert state.rules == ef.Rules()


def test_bad_arguments_are_refused_at_once():
    with pytest.raises(ef.InvalidValueError, match="max_moves must be at least 9"):
        strategies.states(min_moves=9, max_moves=5)
    with pytest.raises(TypeError, match="rules must be a Rules"):
        strategies.built_states(rules=True)
