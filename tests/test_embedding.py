"""What the manual tells those who embed the library."""

import asyncio
import cProfile
import importlib
import multiprocessing
import os
import pstats
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import attrs
import pytest

import ebbeflut as ef
from ebbeflut.analysis import evaluate, review, solve
from ebbeflut.players import GreedyPlayer, SearchPlayer, Session, play_game
from tests.support.games import GAMES

EXAMPLES = Path(__file__).parents[1] / "docs/examples"
ENDGAME = ef.read_record(EXAMPLES / "last-turns.txt")
# Ten cards are undrawn: the solver begins, and would take far too long.
TOO_HARD = next(
    state
    for state in GAMES[0].states
    if sum(sum(state.pile_sizes(side)) for side in ef.Side) == 10
)


def python(code, **variables):
    command, environment = [sys.executable, "-c", code], os.environ | variables
    return subprocess.run(
        command, env=environment, capture_output=True, text=True, check=True
    )


def test_threads_share_values_and_players():
    player, start = SearchPlayer("fast"), GAMES[0].states[-150]
    session = Session(ef.Record.from_state(start), dict.fromkeys(ef.Side, player))

    def work(seed):
        game = play_game(player, GreedyPlayer(), start=ef.observe(start), seed=seed)
        value = evaluate(game.states()[10], effort="fast")
        return game, value, ef.render_svg(game), session.reply()

    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-5)
    try:
        with ThreadPoolExecutor(4) as pool:
            together = list(pool.map(work, range(4)))
    finally:
        sys.setswitchinterval(interval)
    assert together == list(map(work, range(4)))


def test_a_search_is_bounded_by_its_limit_or_stopped_from_its_progress():
    with pytest.raises(ef.SearchLimitError):
        solve(TOO_HARD, max_positions=1_000)
    reviewed = []

    def stop(turn):
        reviewed.append(turn.number)
        raise InterruptedError

    with pytest.raises(InterruptedError):
        review(GAMES[0].record, effort="fast", progress=stop)
    assert reviewed == [1]


def test_the_event_loop_runs_beside_a_thread_that_outlives_its_task():
    has_begun, is_cancelled, reviewed = threading.Event(), threading.Event(), []

    def wait_for_the_loop(turn):
        has_begun.set()
        assert is_cancelled.wait(60)
        reviewed.append(turn)

    async def main():
        job = asyncio.to_thread(review, ENDGAME, progress=wait_for_the_loop)
        task = asyncio.create_task(job)
        while not has_begun.is_set():
            await asyncio.sleep(0.01)
        task.cancel()
        await asyncio.wait([task])
        is_cancelled.set()

    asyncio.run(main())  # This waits for the thread.
    assert len(reviewed) == len(ENDGAME.turns())


def test_a_search_in_a_process_ends_with_a_timeout_or_with_its_task(monkeypatch):
    monkeypatch.syspath_prepend(EXAMPLES)
    search = importlib.import_module("search_with_timeout").search
    others = set(multiprocessing.active_children())

    async def main():
        assert await search(solve, ENDGAME.start, 60) == solve(ENDGAME.start)
        with pytest.raises(TimeoutError):
            await search(solve, TOO_HARD, 0.3)
        task = asyncio.create_task(search(solve, TOO_HARD, 60))
        await asyncio.sleep(0.1)
        assert set(multiprocessing.active_children()) > others
        task.cancel()
        await asyncio.wait([task])

    asyncio.run(main())
    assert set(multiprocessing.active_children()) <= others


def test_hashes_differ_between_processes_and_position_text_does_not():
    code = """
import ebbeflut as ef
lost = set(ef.Side.EBBE.cards[:9])
state = ef.build_state({}, to_move=ef.Side.EBBE, lost=lost)
print(hash(state), ef.format_position(state))
"""
    runs = (python(code, PYTHONHASHSEED=seed).stdout for seed in "12")
    (one_hash, one_text), (other_hash, other_text) = (run.split(" ", 1) for run in runs)
    assert one_hash != other_hash
    assert one_text == other_text


def test_undo_replays_the_moves_that_it_keeps():
    record = GAMES[0].record
    with cProfile.Profile() as profile:
        record.undo()
    calls = pstats.Stats(profile).get_stats_profile().func_profiles["apply_move"].ncalls
    assert int(calls) == len(record.moves) - 1


def test_one_message_is_logged_and_global_state_is_left_alone():
    run = python("""
import logging, pickle, random
import numpy

def global_state():
    return pickle.dumps((random.getstate(), numpy.random.get_state()))

logging.basicConfig(level=logging.DEBUG, format="%(name)s %(levelname)s")
before, handlers = global_state(), list(logging.root.handlers)

import ebbeflut as ef
from ebbeflut.adapters.pettingzoo import env
from ebbeflut.analysis import review
from ebbeflut.players import RandomPlayer, SearchPlayer, Session, play_match

table = ef.parse_record("C4 z1 d2 v5")
Session(table, {ef.Side.EBBE: SearchPlayer()}).reply()
review(table, effort="fast").render_html()
ef.format_record(ef.Record.from_state(ef.new_game()))
env().reset()
play_match(RandomPlayer(), RandomPlayer(), games=2, fresh_deals=True)
play_match(RandomPlayer(), RandomPlayer(), games=2)

assert (global_state(), logging.root.handlers) == (before, handlers)
assert not any(logging.getLogger(n).handlers for n in ("ebbeflut", "ebbeflut.players"))
""")
    assert run.stderr == "ebbeflut.players WARNING\n"


def test_clock_times_in_tags_survive_play_and_storage_but_do_not_follow_undo():
    record = ef.Record(ef.Deal.from_seed(7), [], tags={"EbbeClock": "300"})
    record = Session(record).play(ef.Side.EBBE, ef.Draw(1)).record
    record = attrs.evolve(record, tags={**record.tags, "EbbeClock": "287.5"})
    session = Session(ef.parse_record(ef.format_record(record)))
    assert session.undo().record.tags == {"EbbeClock": "287.5"}
