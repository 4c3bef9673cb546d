import functools
import itertools
import json
import multiprocessing
import pickle
import random
import sqlite3
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import closing
from xml.etree import ElementTree

import attrs
import pandas as pd
import pyarrow as pa
import pytest
from IPython.core.formatters import DisplayFormatter

import ebbeflut as ef
from ebbeflut.players import (
    GameResult,
    GreedyPlayer,
    MatchResult,
    PlayerError,
    RandomPlayer,
    play_game,
    play_match,
)
from tests.support.diagrams import OVERSIGHTS, moves

EBBE, FLUT = ef.Side
RANDOM = RandomPlayer()


def match(first=RANDOM, **options):
    return play_match(first, RANDOM, **{"games": 8, "seed": 5, **options})


def spawned_pool(workers):
    return ProcessPoolExecutor(workers, multiprocessing.get_context("spawn"))


def test_a_game_repeats_from_its_tags():
    record = play_game(GreedyPlayer(), RANDOM)
    assert (record.tags["Ebbe"], record.tags["Flut"]) == (
        "GreedyPlayer()",
        "RandomPlayer()",
    )
    seed = int(record.tags["Seed"])
    assert play_game(GreedyPlayer(), RANDOM, seed=seed) == record
    assert record.deal == ef.Deal.from_seed(seed)


def test_a_game_can_start_from_any_state():
    start = play_game(RANDOM, RANDOM, seed=2, rules=OVERSIGHTS).undo(20).final_state
    record = play_game(RANDOM, GreedyPlayer(), seed=3, start=start)
    assert (record.start, record.final_state.is_over) == (start, True)
    assert record == play_game(RANDOM, GreedyPlayer(), seed=3, start=record.start)
    with pytest.raises(ef.InvalidValueError, match="start has Rules"):
        play_game(RANDOM, RANDOM, start=start, rules=ef.Rules())
    dealt_anew = play_game(RANDOM, RANDOM, seed=3, start=ef.observe(start))
    assert ef.observe(dealt_anew.start) == ef.observe(start)


def test_each_player_has_an_rng_of_its_own_and_sees_observations():
    first_numbers = {}

    def spy(observation, rng):
        assert type(observation) is ef.Observation
        first_numbers.setdefault(observation.to_move, rng.random())
        return RANDOM(observation, rng)

    assert play_game(spy, spy, seed=1).tags["Ebbe"] == "spy"
    assert len({*first_numbers.values(), random.Random(1).random()}) == 3


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        (moves("end"), "'end' is illegal"),
        ((), "at least one move"),
        (None, "a sequence of Move values, not None"),
        (ef.Draw(1), "a sequence of Move values, not Draw"),
        (["draw:1"], "use Move.parse"),
        (moves("draw:1 place:v5"), "'draw:1' must be the last move"),
        (itertools.repeat(ef.Draw(1)), "must be the last move"),
    ],
    ids=range(7),
)
def test_a_bad_answer_names_player_seed_and_position(answer, cause):
    def careless(observation, rng):
        return answer

    with pytest.raises(PlayerError, match=cause) as caught:
        play_game(RANDOM, careless, seed=9)
    error = pickle.loads(pickle.dumps(caught.value))
    assert str(error).startswith("careless failed as Flut in the game with seed 9: ")
    assert repr(ef.observe(error.record.final_state)) in str(error)
    assert (error.player, error.seed, len(error.record.moves)) == ("careless", 9, 2)


def test_a_player_cannot_move_for_the_opponent():
    def greedy_for_moves(observation, rng):
        answer = GreedyPlayer()(observation, rng)
        return (*answer, ef.Draw(5)) if answer[-1] == ef.EndTurn() else answer

    with pytest.raises(PlayerError, match="'end' must be the last move"):
        play_game(greedy_for_moves, RANDOM, seed=1)


def test_each_deal_is_played_from_both_seats():
    reported = []
    result = match(
        GreedyPlayer(), keep_records=True, progress=reported.append, rules=OVERSIGHTS
    )
    assert tuple(reported) == result.games
    assert len({game.seed for game in result.games}) == 4
    for one, other in zip(result.games[::2], result.games[1::2], strict=True):
        assert (one.first_side, other.first_side) == (EBBE, FLUT)
        assert one.record.deal == other.record.deal
        assert other.outcome == ef.outcome(other.record.final_state)
    assert other.record == play_game(
        RANDOM, GreedyPlayer(), seed=other.seed, rules=OVERSIGHTS
    )
    assert match().games[0].record is None


@pytest.mark.parametrize(
    ("pool", "workers"), [(ThreadPoolExecutor, 3), (spawned_pool, 2)]
)
def test_workers_do_not_change_the_result(pool, workers):
    with pool(workers) as executor:
        assert match(executor=executor, keep_records=True) == match(keep_records=True)


@attrs.frozen
class FailsOnCard:
    """Plays at random, but raises if it has to set up with this card."""

    card: ef.Card

    def __call__(self, observation, rng):
        if observation.in_setup and observation.drawn_card == self.card:
            raise ZeroDivisionError("oops")
        return RANDOM(observation, rng)


def check_failure(executor):
    whole = match(keep_records=True).games
    player = FailsOnCard(whole[4].record.states()[1].drawn_card)
    with pytest.raises(PlayerError, match="ZeroDivisionError: oops") as caught:
        match(player, executor=executor)
    assert caught.value.seed == whole[4].seed
    finished = caught.value.finished
    assert finished[:4] == match().games[:4]
    assert set(finished) <= set(match().games) - {match().games[4]}


def test_a_failure_keeps_the_finished_games():
    check_failure(None)
    with spawned_pool(2) as executor:
        check_failure(executor)


def needs_a_file(path, observation, rng):
    path.stat()
    return RANDOM(observation, rng)


# Dask leaves sockets and processes to the garbage collector.
@pytest.mark.filterwarnings("ignore")
def test_a_local_dask_cluster(tmp_path):
    from distributed import Client, LocalCluster

    options = {"host": "127.0.0.1", "dashboard_address": None, "threads_per_worker": 2}
    with LocalCluster(n_workers=1, **options) as cluster, Client(cluster) as client:
        executor = client.get_executor()
        assert match(executor=executor, keep_records=True) == match(keep_records=True)
        check_failure(executor)
        # Dask keeps the result of a call for as long as any future refers to it.
        futures, submit = [], client.submit
        client.submit = lambda *a, **k: futures.append(submit(*a, **k)) or futures[-1]
        player = functools.partial(needs_a_file, tmp_path / "weights")
        with pytest.raises(PlayerError, match="FileNotFoundError"):
            match(player, executor=executor)
        (tmp_path / "weights").touch()
        assert match(player, executor=executor) == match()


@pytest.mark.parametrize(
    ("options", "error", "cause"),
    [
        ({"games": 3}, ef.InvalidValueError, "must be even"),
        ({"games": 0}, ef.InvalidValueError, "at least 2"),
        ({"first": RandomPlayer}, TypeError, "not the class RandomPlayer itself"),
        ({"executor": 2}, TypeError, "must be an Executor"),
        ({"progress": True}, TypeError, "must be a function"),
        ({"in_flight": 0}, ef.InvalidValueError, "at least 1"),
        ({"fresh_deals": 1}, TypeError, "must be a bool"),
        ({"finished": [1]}, TypeError, "must be a GameResult"),
    ],
)
def test_bad_arguments(options, error, cause):
    with pytest.raises(error, match=cause):
        match(**options)


def result_of(pairs):
    """A match from pairs such as "WL": the first player's results on one deal."""
    points = {"W": (3, 1), "T": (2, 2), "L": (0, 1)}
    return MatchResult(
        GameResult(
            seed, side, ef.Outcome(*points[letter][:: 1 if side is EBBE else -1])
        )
        for seed, pair in enumerate(pairs)
        for side, letter in zip(ef.Side, pair, strict=True)
    )


def test_the_summary():
    result = result_of(["WW", "WT", "LW"])
    assert (result.wins, result.ties, result.losses, result.score) == (4, 1, 1, 0.75)
    assert result.mean_points == (14 / 6, 7 / 6)
    assert str(result).startswith("+4 =1 -1, score 75.0% (")
    assert str(result) in repr(result)
    with pytest.raises(ef.InvalidValueError, match="at least one game"):
        MatchResult([])


def test_rows_are_plain_values():
    rows = result_of(["WL"]).rows()
    assert json.loads(json.dumps(rows)) == list(rows)
    assert [tuple(row.values()) for row in rows] == [
        (1, "0", "Ebbe", 3, 1, 1.0),
        (2, "0", "Flut", 0, 1, 0.0),
    ]


def test_seeds_survive_data_frames_databases_and_files(tmp_path):
    result = match()
    seeds, frame = [game.seed for game in result.games], pd.DataFrame(result.rows())
    assert max(seeds) > 2**63
    with closing(sqlite3.connect(":memory:")) as database:
        frame.to_sql("games", database)
        from_sql = pd.read_sql("select * from games", database)
    frame.to_parquet(tmp_path / "games.parquet")
    frame.to_csv(tmp_path / "games.csv")
    frame.to_json(tmp_path / "games.json")
    for column in (
        from_sql.seed,
        pd.read_parquet(tmp_path / "games.parquet").seed,
        pd.read_csv(tmp_path / "games.csv", dtype={"seed": str}).seed,
        pd.read_json(tmp_path / "games.json", dtype={"seed": str}).seed,
        pa.Table.from_pylist(list(result.rows()))["seed"].to_pylist(),
        [row.seed for _, row in frame[["seed", "score"]].iterrows()],
    ):
        assert [*map(int, column)] == seeds


def test_a_notebook_shows_a_table_that_names_the_players():
    result = match(lambda *arguments: GreedyPlayer()(*arguments), games=2)
    table = ElementTree.fromstring(DisplayFormatter().format(result)[0]["text/html"])
    cells = zip(table.iter("th"), table.iter("td"), strict=True)
    shown = {heading.text: cell.text for heading, cell in cells}
    assert shown.items() >= {"Won": "2", "Lost": "0", "Score": "100.0%"}.items()
    assert table.findtext("caption") == "<lambda> against RandomPlayer()"
    assert result == MatchResult(result.games, result.seed)


def test_the_interval_respects_the_pairing():
    decided_by_the_deal = result_of(["WL"] * 100).interval
    decided_twice_alike = result_of(["WW", "LL"] * 50).interval
    assert decided_by_the_deal == pytest.approx((0.482, 0.518), abs=0.001)
    # This is worth 100 games, not 200; the interval for 50 of 100 is +-0.096.
    assert decided_twice_alike == pytest.approx((0.404, 0.596), abs=0.001)


@pytest.mark.parametrize("deals", [1, 3, 10, 50])
def test_a_better_result_never_lowers_the_interval(deals):
    letters, bounds = ["L"] * 2 * deals, []
    for game, letter in itertools.product(range(2 * deals), "TW"):
        letters[game] = letter
        result = result_of(zip(letters[::2], letters[1::2], strict=True))
        assert result.interval[0] <= result.score <= result.interval[1]
        bounds.append(result.interval)
    for ends in zip(*bounds, strict=True):
        assert list(ends) == sorted(ends)
    assert bounds[-1][0] < 1


@pytest.mark.parametrize(
    "chances",
    [(0.25, 0.5, 0.25), (0.45, 0.1, 0.45), (0.82, 0.16, 0.02), (0.05, 0.95, 0)],
    ids=["independent", "alike", "one-sided", "mostly split"],
)
def test_the_interval_covers_the_truth(chances):
    rng, truth = random.Random(0), chances[0] + chances[1] / 2
    matches = [rng.choices(["WW", "WL", "LL"], chances, k=40) for _ in range(400)]
    intervals = [result_of(pairs).interval for pairs in matches]
    assert sum(low <= truth <= high for low, high in intervals) / 400 > 0.93


def test_an_unseeded_match_can_be_repeated():
    result = match(games=2, seed=None)
    assert match(games=2, seed=result.seed) == result


def test_a_player_that_exits_has_failed():
    def leaving(code, observation, rng):
        raise SystemExit(code)

    with pytest.raises(PlayerError, match=r"^leaving.* failed .* SystemExit: 3"):
        match(functools.partial(leaving, 3))


def test_a_player_that_does_not_pickle_gets_advice():
    with spawned_pool(1) as pool, pytest.raises(Exception, match="must pickle"):
        match(lambda *_: [], executor=pool)
