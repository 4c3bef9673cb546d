import json
import pickle
import subprocess
import sys
from pathlib import Path

import numpy as np
import pyspiel
import pytest
from open_spiel.python.algorithms import mcts
from open_spiel.python.observation import make_observation

import ebbeflut as ef
from ebbeflut.adapters.encoding import move_to_action, to_tensor
from ebbeflut.adapters.openspiel import EbbeFlutState
from tests.support.games import GAMES, each_game


def load(oversights=False):
    return pyspiel.load_game("python_ebbeflut", {"oversights": oversights})


@pytest.mark.parametrize("oversights", [False, True])
def test_openspiels_own_test_passes(oversights):
    pyspiel.random_sim_test(load(oversights), num_sims=2, serialize=True, verbose=False)


@each_game
def test_the_conformance_games_with_chance_nodes(game):
    state, states = load(game.rules.oversights).new_initial_state(), game.states
    for before, move, after in zip(states, game.moves, states[1:], strict=False):
        side = before.to_move
        assert state.current_player() == list(ef.Side).index(side)
        offered = [state.action_to_string(action) for action in state.legal_actions()]
        assert sorted(offered) == sorted(map(str, ef.legal_moves(before)))
        state.apply_action(move_to_action(move, side))
        assert state.is_chance_node() == isinstance(move, ef.Draw)
        if state.is_chance_node():
            outcomes = {
                state.action_to_string(a): (a, p) for a, p in state.chance_outcomes()
            }
            assert list(outcomes) == list(map(str, before.undrawn_cards(side)))
            assert {p for _, p in outcomes.values()} == {1 / len(outcomes)}
            state.apply_action(outcomes[str(after.drawn_card)][0])
        assert state.position == ef.observe(after)
    lead = after.score(ef.Side.EBBE) - after.score(ef.Side.FLUT)
    assert (state.is_terminal(), state.returns()) == (
        True,
        [np.sign(lead), -np.sign(lead)],
    )
    assert state.observation_tensor(1) == [*to_tensor(after, ef.Side.FLUT), 1]


def state_at(position):
    return EbbeFlutState(load(position.rules.oversights), ef.observe(position))


def test_mirrored_games_give_alphazero_different_tensors():
    # `alpha_zero` trains `state.observation_tensor()` against `returns()[0]`, whoever
    # is to move, and a mirrored game has the opposite return.
    for position in GAMES[0].states[4:-1]:
        one, other = (
            state_at(each).observation_tensor()
            for each in (position, ef.swap_sides(position))
        )
        player = list(ef.Side).index(position.to_move)
        assert one[:1569] == other[:1569] == list(to_tensor(position))
        assert (one[1569:], other[1569:]) == ([player], [1 - player])
    assert load().observation_tensor_shape() == [1570]


def test_states_with_the_same_picture_have_different_strings():
    boards = map(ef.Board.parse, ("x3=A1,B2,C3", "x3=B2,A1,C3"))
    one, other = (ef.build_state(board, to_move=ef.Side.EBBE) for board in boards)
    assert str(ef.observe(one)) == str(ef.observe(other))
    assert str(state_at(one)) != str(state_at(other))


def test_the_string_gives_the_whole_position_back():
    for position in GAMES[0].states:
        first_line = str(state_at(position)).splitlines()[0]
        assert ef.parse_observation(first_line) == ef.observe(position)


def test_the_state_holds_no_pile_order_and_clones_cheaply():
    state = load().new_initial_state()
    state.apply_action(0)
    assert {type(value) for value in vars(state).values()} == {ef.Observation, ef.Draw}
    assert state.clone().position is state.position


def test_pickles_keep_the_rules_and_a_pending_draw():
    game = pickle.loads(pickle.dumps(load(oversights=True)))
    state = game.new_initial_state()
    state.apply_action(2)
    twin = pickle.loads(pickle.dumps(state))
    assert (twin.is_chance_node(), twin.position.rules.oversights) == (True, True)
    assert str(twin).endswith("from pile 3")


@pytest.mark.parametrize(
    ("history", "action", "error"),
    [
        ([], 58, ef.IllegalMoveError),
        ([], 60, ef.InvalidValueError),
        ([0], 25, ef.InvalidValueError),
        ([0, 0, 5, 0, 0, 5, 0], 0, ef.InvalidValueError),
    ],
)
def test_an_illegal_action_raises_and_changes_nothing(history, action, error):
    state = load().new_initial_state()
    for step in history:
        state.apply_action(step)
    before = str(state)
    with pytest.raises(error):
        state.apply_action(action)
    assert (str(state), state.history()) == (before, history)


def test_the_python_mcts_bot_plays_a_whole_game():
    game, rng = load(), np.random.RandomState(0)
    evaluator = mcts.RandomRolloutEvaluator(n_rollouts=1, random_state=rng)
    bot = mcts.MCTSBot(
        game, 2, max_simulations=2, evaluator=evaluator, random_state=rng
    )
    state = game.new_initial_state()
    while not state.is_terminal():
        is_bots = state.current_player() == 0
        state.apply_action(
            bot.step(state) if is_bots else rng.choice(state.legal_actions())
        )
    assert ef.outcome(state.position) is not None


@pytest.mark.parametrize(
    "arguments", [({},), (pyspiel.IIGObservationType(perfect_recall=False), {})]
)
def test_make_observer(arguments):
    game = load()
    state = game.new_initial_state()
    for action in (0, 3, 5):
        state.apply_action(action)
    observer = game.make_observer(*arguments)
    observation = pyspiel._Observation(game, observer)
    observation.set_from(state, 1)
    tensor = np.frombuffer(observation, np.float32)
    assert np.array_equal(tensor, [*to_tensor(state.position, ef.Side.FLUT), 1])
    assert observation.string_from(state, 1) == state.observation_string(1)


def test_the_observation_string_is_the_json_with_the_pile_of_a_pending_draw():
    state = load().new_initial_state()
    for action, pile in ((2, 3), (0, None)):
        state.apply_action(action)
        data = json.loads(state.observation_string(0))
        assert data.pop("drawing_from") == pile
        assert ef.from_dict(data) == state.position


def test_a_game_has_as_many_chance_nodes_as_it_declares():
    draws = [move for move in GAMES[0].moves if isinstance(move, ef.Draw)]
    assert load().max_chance_nodes_in_history() == len(draws)


def test_the_observer_takes_no_parameters():
    with pytest.raises(ef.InvalidValueError, match="no parameters"):
        load().make_observer({"depth": 1})
    with pytest.raises(ef.InvalidValueError, match="no parameters"):
        make_observation(load(), params={"depth": 1})


def test_the_cpp_mcts_bot_in_both_ways_that_work():
    # In a process of its own, since a fault here is a crash.
    example = Path(__file__).parents[2] / "docs/examples/openspiel_mcts.py"
    output = subprocess.check_output([sys.executable, example], text=True)
    opening, returns = output.splitlines()
    assert opening in {f"The bot opens with draw:{pile}" for pile in range(1, 6)}
    assert returns in {
        "Returns: [1.0, -1.0]",
        "Returns: [-1.0, 1.0]",
        "Returns: [0.0, 0.0]",
    }
