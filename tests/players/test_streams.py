"""Matches that stream, break off and resume."""

import itertools
import os
import subprocess
import sys
import threading
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from contextlib import closing

import attrs
import pytest

import ebbeflut as ef
from ebbeflut.players import (
    GreedyPlayer,
    Match,
    PlayerError,
    RandomPlayer,
    play_game,
    play_match,
)
from tests.cli.processes import heed_signals, posix_only

RANDOM = RandomPlayer()
MATCH = Match(RANDOM, RANDOM, games=8, seed=5)
GAMES = tuple(MATCH.as_completed())


def match(**options):
    return play_match(RANDOM, RANDOM, **{"games": 8, "seed": 5, **options})


def numbers(games):
    return [game.number for game in games]


class Scripted(Executor):
    """Ends each game at once, unless it is to fail or to wait for a later one."""

    def __init__(self, fail=(), wait=(), refuse=None):
        self.fail, self.wait, self.refuse = dict(fail), dict(wait), refuse
        self.futures = {}

    def submit(self, play, number):
        if number == self.refuse:
            raise RuntimeError("shut down")
        self.futures[number] = Future()
        ending = [n for n, awaited in self.wait.items() if awaited == number]
        for each in [number] * (number not in self.wait) + ending:
            if each in self.fail:
                self.futures[each].set_exception(self.fail[each])
            else:
                self.futures[each].set_result(GAMES[each - 1])
        return self.futures[number]


def test_a_seed_keeps_the_games_of_release_1_0():
    assert [(game.seed, str(game.first_side)) for game in GAMES[1:3]] == [
        (5472112798595631108, "Flut"),
        (16526079662630628271, "Ebbe"),
    ]
    assert (numbers(GAMES), match().games) == ([*range(1, 9)], GAMES)


def test_a_slow_game_holds_up_no_others():
    others_are_done = threading.Event()

    class SlowStart(ThreadPoolExecutor):
        def submit(self, play, number):
            def held():
                assert number > 1 or others_are_done.wait(60)
                return play(number)

            return super().submit(held)

    with SlowStart(2) as pool, closing(MATCH.as_completed(pool)) as games:
        early = list(itertools.islice(games, 7))
        others_are_done.set()
        assert (*games, *early) == GAMES


def test_progress_keeps_its_order():
    seen = []
    result = match(executor=Scripted(wait={1: 6}), in_flight=2, progress=seen.append)
    assert tuple(seen) == result.games == GAMES


@pytest.mark.parametrize(
    ("in_flight", "held"), [(3, 3), (None, max(32, 2 * os.cpu_count()))]
)
def test_a_huge_match_holds_few_games(in_flight, held):
    executor = Scripted(wait=dict.fromkeys(range(2, 9999)))
    huge = attrs.evolve(MATCH, games=10**12)
    with closing(huge.as_completed(executor, in_flight=in_flight)) as games:
        assert next(games) == GAMES[0]
    assert len(executor.futures) == held


def test_closing_a_stream_withdraws_a_thread_pools_waiting_games():
    class ScriptedPool(Scripted, ThreadPoolExecutor):
        pass

    pool = ScriptedPool(wait=dict.fromkeys(range(2, 9)))
    with closing(MATCH.as_completed(pool, in_flight=4)) as games:
        next(games)
    assert [f.cancelled() for f in pool.futures.values()] == [False, True, True, True]


def test_the_error_is_that_of_the_first_game_to_fail_by_number():
    errors = {2: KeyError("early"), 4: KeyError("late")}
    executor, seen = Scripted(errors, wait={2: 5, 6: None}), []
    with pytest.raises(KeyError, match="early") as caught:
        match(executor=executor, progress=seen.append)
    assert numbers(caught.value.finished) == numbers(seen) == [1, 3, 5, 7, 8]


@pytest.mark.parametrize(
    ("executor", "error", "finished"),
    [
        (Scripted({2: KeyboardInterrupt()}), KeyboardInterrupt, [1, 3, 4, 5]),
        (Scripted({1: MemoryError()}), MemoryError, [2, 3, 4]),
        (Scripted(refuse=3), RuntimeError, [1, 2]),
    ],
)
def test_any_error_carries_the_games_with_which_to_resume(executor, error, finished):
    with pytest.raises(error) as caught:
        match(executor=executor, in_flight=4)
    assert numbers(caught.value.finished) == finished
    again, seen = Scripted(), []
    result = match(
        executor=again,
        seed=caught.value.match_seed,
        finished=reversed(caught.value.finished),
        progress=seen.append,
    )
    assert (result.games, result.seed) == (GAMES, 5)
    assert numbers(seen) == [*again.futures] == sorted({*range(1, 9)} - {*finished})


@pytest.mark.parametrize("failing", [{}, {1: KeyError()}])
def test_an_error_in_progress_carries_them_too(failing):
    seen = []

    def full_disk(game):
        seen.append(game)
        raise OSError

    with pytest.raises(OSError) as caught:  # noqa: PT011
        match(executor=Scripted(failing), in_flight=3, progress=full_disk)
    assert (len(seen), caught.value.finished) == (1, GAMES[len(failing) : 3])


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"seed": 6}, "game 1 in finished is of another match"),
        ({"games": 2}, "game 3 in finished is of another match"),
        ({"fresh_deals": True}, "game 2 in finished is of another match"),
        ({"keep_records": True}, "has no record"),
        ({"finished": [attrs.evolve(GAMES[0], number=None)]}, "has no number"),
    ],
)
def test_games_of_another_match_are_refused(options, cause):
    with pytest.raises(ef.InvalidValueError, match=cause):
        match(**{"finished": GAMES[:3], **options})


def test_a_stream_can_skip_games_and_go_on_past_failures():
    errors = {}
    careless = attrs.evolve(MATCH, first=lambda *_: [])
    assert not list(careless.as_completed(skip={1, 3}, on_error=errors.__setitem__))
    assert [*errors] == [2, 4, 5, 6, 7, 8]
    assert (type(errors[4]), errors[4].seed) == (PlayerError, MATCH.game_seed(4))


def test_a_stream_checks_its_arguments_at_once():
    for options in ({"skip": 3}, {"on_error": 3}, {"executor": 3}):
        with pytest.raises(TypeError, match=f"{next(iter(options))} must be"):
            MATCH.as_completed(**options)
    with pytest.raises(ef.InvalidValueError, match="from 1 to 8, not 9"):
        MATCH.play_game(9)


def test_a_player_against_itself_is_pointed_to_fresh_deals(caplog):
    fresh = match(games=3, fresh_deals=True, keep_records=True).games
    play_match(GreedyPlayer(), RANDOM, games=2, seed=5, finished=GAMES[:2])
    assert not caplog.records
    assert len({game.record.deal for game in fresh}) == 3
    assert [game.first_side for game in fresh] == [*ef.Side, ef.Side.EBBE]
    assert fresh[1].record == play_game(RANDOM, RANDOM, seed=fresh[1].seed)
    one, other = match(games=2, keep_records=True).games
    assert one.record == other.record
    assert "fresh_deals=True" in caplog.text


PROGRAM = """
import multiprocessing, os, signal, sys
from concurrent.futures import ProcessPoolExecutor
from ebbeflut.players import RandomPlayer, play_match

def bot(observation, rng):
    if doomed.value:
        os._exit(1)
    return RandomPlayer()(observation, rng)

def progress(game):
    if game.number == 3:
        if sys.argv[1] == "KeyboardInterrupt":
            signal.raise_signal(signal.SIGINT)
        doomed.value = 1

context = multiprocessing.get_context("fork")
doomed = context.RawValue("b")  # A worker could die holding an Event's lock.
with ProcessPoolExecutor(2, context) as pool:
    options = {"executor": pool, "progress": progress, "in_flight": 20}
    try:
        play_match(bot, RandomPlayer(), games=10**7, **options)
    except BaseException as error:
        print(type(error).__name__, [game.number for game in error.finished[:3]])
        doomed.value = 1
"""


@posix_only
@pytest.mark.parametrize("error", ["BrokenProcessPool", "KeyboardInterrupt"])
def test_a_pool_whose_workers_die_neither_hangs_nor_complains(error):
    run = subprocess.run(
        [sys.executable, "-c", PROGRAM, error],
        capture_output=True,
        text=True,
        timeout=60,
        preexec_fn=heed_signals,
    )
    assert (run.stdout, run.stderr) == (f"{error} [1, 2, 3]\n", "")
