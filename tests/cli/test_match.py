"""Matches on the command line that break, stop and resume."""

import json
import os
import shutil
import signal
import subprocess
import tempfile
import time
from pathlib import Path

import attrs
import pytest

import ebbeflut as ef
from ebbeflut._cli import match_pool
from ebbeflut.players import Match, MatchResult, RandomPlayer
from tests.cli.processes import posix_only, started
from tests.records.test_replacing import without_privileges

MATCH = Match(RandomPlayer(), RandomPlayer(), games=6, seed=1)
BOTS = """
import asyncio, ctypes, itertools, os, signal, subprocess, sys, time
from pathlib import Path
import ebbeflut as ef
from ebbeflut.players import Match, RandomPlayer

def in_game_1(trouble):
    seed = Match(RandomPlayer(), RandomPlayer(), games=2, seed=1).game_seed(1)
    cards = [ef.new_game(seed).pile(ef.Side.EBBE, pile)[0] for pile in range(1, 6)]
    def bot(observation, rng):
        if observation.in_setup and observation.to_move is ef.Side.EBBE:
            if observation.drawn_card is None:
                return [ef.Draw(1)]
            if observation.drawn_card == cards[0] and not Path("mended").exists():
                trouble()
        return RandomPlayer()(observation, rng)
    return bot

def hang_with_a_child():
    subprocess.Popen(["sleep", "100"])
    while len(list(Path("out").glob("game-*"))) < 5:
        time.sleep(0.01)
    print("stuck")
    time.sleep(100)

def start_programs():
    subprocess.Popen(["sleep", "100"])
    subprocess.run("sleep 100 &", shell=True)

def closing(observation, rng):
    sys.stdout.close()
    return other(observation, rng)

def cancelled(observation, rng):
    raise asyncio.CancelledError("stop")

def detach():
    subprocess.Popen(["sleep", "100"], start_new_session=True)

def sore_loser(observation, rng):
    side = observation.to_move
    if observation.score(side) < observation.score(side.opponent):
        os._exit(1)
    return other(observation, rng)

def wandering(observation, rng):
    os.chdir(Path(__file__).parent / "elsewhere")
    return other(observation, rng)

def pausing(pauses):
    # Makes a bot that calls pauses[n] in its nth answer.
    questions = itertools.count(1)
    def bot(observation, rng):
        pauses.get(next(questions), int)()
        return other(observation, rng)
    return bot

def sleep(seconds):
    return lambda: time.sleep(seconds)

def lazy(observation, rng):
    time.sleep(100)
    yield

def late_at_the_end(observation, rng):
    (move,) = other(observation, rng)
    if move == ef.EndTurn() and ef.advance(observation, move).is_over:
        time.sleep(1.001)
    return [move]

def falling_generator(observation, rng):
    yield from falling(observation, rng)

other = RandomPlayer()
napping = pausing({1: sleep(0.5), 2: Path("slept").touch, 3: sleep(0.5)})
slow_once, slow_once_too = pausing({1: sleep(1.2)}), pausing({1: sleep(1.2)})
slow_often = pausing(dict.fromkeys(range(1, 1000), sleep(0.4)))
late, falling = pausing({6: sleep(100)}), pausing({6: lambda: os._exit(1)})
just_too_slow = pausing({1: sleep(0.201)})
frozen = pausing({1: lambda: os.kill(os.getpid(), signal.SIGSTOP)})
holding_the_gil = pausing({1: lambda: ctypes.PyDLL(None).sleep(100)})
crashing = in_game_1(lambda: (start_programs(), os._exit(0)))
hanging = in_game_1(lambda: (start_programs(), detach(), time.sleep(100)))
leaving = in_game_1(start_programs)
dying = in_game_1(lambda: os._exit(1))
stuck = in_game_1(hang_with_a_child)
sleepy = lambda observation, rng: time.sleep(100)
buggy = lambda observation, rng: {}[3]
"""
NOISY = """
import ctypes, os, sys
from ebbeflut.players import RandomPlayer
print("imported")
print("bypassed", file=sys.__stdout__)
os.system("echo spawned")
ctypes.CDLL(None).puts(b"compiled")
class Bot:
    def __init__(self):
        print("constructed")
    def __call__(self, observation, rng):
        return RandomPlayer()(observation, rng)
"""
SHORT = "match random bots:other --games 4 --records out"


@pytest.fixture(autouse=True)
def _bots(run):
    Path("bots.py").write_text(BOTS)


def saved():
    return {path.name: path.read_bytes() for path in Path("out").iterdir()}


def names(*numbers):
    return {f"game-{number:04}.txt" for number in numbers}


@pytest.mark.parametrize("workers", [1, 2])
def test_a_game_that_kills_its_worker_costs_only_itself(run, workers):
    command = "match bots:dying random --games 6 --seed 1 --json --records"
    status, out, err = run(f"{command} out --workers {workers}")
    seed, cause = MATCH.game_seed(1), "a worker process has died"
    line = f"ebbeflut: bots:dying loses, since {cause} in game 1 (seed {seed})\n"
    assert (status, err) == (1, line)
    assert json.loads(out)["failures"] == [
        {"number": 1, "seed": str(seed), "player": "bots:dying", "cause": cause}
    ]
    assert saved().keys() == names(1, 2, 3, 4, 5, 6)
    Path("mended").touch()
    Path("out/game-0001.txt").unlink()
    assert run(f"{command} out --resume") == run(f"{command} whole")


def forfeited_when_behind(game):
    """What becomes of a game if its first player fails as soon as it is behind."""
    side = game.first_side
    for state in game.record.states()[:-1]:
        if state.to_move is side and state.score(side) < state.score(side.opponent):
            return attrs.evolve(
                game, outcome=ef.Outcome(*map(state.score, ef.Side), side)
            )
    return game


def test_a_bot_that_crashes_when_it_is_behind_loses_those_games(run):
    whole = attrs.evolve(MATCH, games=8, seed=2, keep_records=True).as_completed()
    expected = MatchResult(map(forfeited_when_behind, whole))
    lost = [game.number for game in expected.games if game.outcome.forfeited_by]
    assert 2 < len(lost) < 8
    command = "match bots:sore_loser random --games 8 --seed 2 --workers 2 --json"
    data = json.loads(run(command).out)
    assert [(f["number"], f["player"]) for f in data["failures"]] == [
        (number, "bots:sore_loser") for number in lost
    ]
    assert (data["games"], data["losses"]) == (8, expected.losses)
    assert data["mean_points"] == list(expected.mean_points)


def test_the_second_player_loses_on_time_from_both_seats(run):
    out = run("match random bots:sleepy --games 2 --timeout 2 --workers 2 --json").out
    data = json.loads(out)
    assert (data["wins"], data["ties"], data["losses"]) == (2, 0, 0)
    assert [failure["player"] for failure in data["failures"]] == ["bots:sleepy"] * 2


ONE_GAME = "--games 1 --fresh-deals --seed 1 --json"


@pytest.mark.parametrize(
    ("players", "timeout", "loser"),
    [
        ("bots:slow_once bots:sleepy", "2", "bots:sleepy"),
        # No answer is too slow, but their sum is.
        ("random bots:slow_often", "1", "bots:slow_often"),
        # The answer arrives, most likely before the main process has looked.
        ("bots:just_too_slow random", "0.2", "bots:just_too_slow"),
        ("random bots:lazy", "0.5000001", "bots:lazy"),
        pytest.param("random bots:frozen", "0.5", "bots:frozen", marks=posix_only),
        pytest.param(
            "random bots:holding_the_gil",
            "0.5",
            "bots:holding_the_gil",
            marks=posix_only,
        ),
    ],
)
def test_a_player_loses_when_its_own_time_is_up(run, players, timeout, loser):
    out = run(f"match {players} {ONE_GAME} --timeout {timeout}").out
    (failure,) = json.loads(out)["failures"]
    assert failure["player"] == loser
    assert failure["cause"] == f"the limit of {timeout} s has run out"


def test_the_time_of_the_opponent_plays_no_part(run):
    command = f"match bots:slow_once bots:slow_once_too {ONE_GAME}"
    status, out, err = run(f"{command} --timeout 2.3")
    assert (status, err) == (0, "")
    assert json.loads(out)["mean_points"] == [
        MATCH.play_game(1).outcome.score(side) for side in ef.Side
    ]


def test_a_jump_in_the_time_of_day_costs_no_game(run, monkeypatch):
    # After a laptop has slept, only this clock has moved on.
    real = time.time
    monkeypatch.setattr(time, "time", lambda: real() + 9999 * Path("slept").exists())
    status, _, err = run(f"match bots:napping random {ONE_GAME} --timeout 60")
    assert (status, err, Path("slept").exists()) == (0, "", True)


def test_a_late_last_answer_loses_the_game(run):
    record = attrs.evolve(MATCH, keep_records=True).play_game(1).record
    loser = record.states()[-2].to_move
    command = f"match bots:late_at_the_end bots:late_at_the_end {ONE_GAME}"
    run(f"{command} --timeout 1 --records out")
    forfeited = ef.read_record("out/game-0001.txt")
    assert forfeited.moves == record.moves[:-1]
    assert forfeited.outcome.forfeited_by is loser


@pytest.mark.parametrize(
    ("bot", "reason", "cause"),
    [
        ("falling", "resigned", "a worker process has died"),
        ("falling_generator", "resigned", "a worker process has died"),
        ("late", "time", "the limit of 1 s has run out"),
    ],
)
def test_a_forfeit_is_saved_with_its_moves_and_its_cause(run, bot, reason, cause):
    run(f"match random bots:{bot} {ONE_GAME} --timeout 1 --oversights --records out")
    match = attrs.evolve(MATCH, rules=ef.Rules(oversights=True), keep_records=True)
    whole = match.play_game(1).record
    own = [n for n, s in enumerate(whole.states()) if s.to_move is ef.Side.FLUT]
    before_its_sixth_move = whole.undo(len(whole.moves) - own[5])
    tags = {
        "Ebbe": "random",
        "Flut": f"bots:{bot}",
        "Seed": str(MATCH.game_seed(1)),
        "Failure": cause,
        "MatchSeed": "1",
    }
    expected = attrs.evolve(before_its_sixth_move, tags=tags)
    assert ef.read_record("out/game-0001.txt") == expected.forfeit(ef.Side.FLUT, reason)


@pytest.mark.parametrize("bot", ["sleepy", "falling"])
def test_resuming_keeps_a_forfeit_until_its_file_is_deleted(run, bot):
    command = f"match bots:{bot} random --games 2 --seed 1 --records out"
    unbroken, files = run(f"{command} --timeout 0.5 --workers 2 --json"), saved()
    assert (unbroken.status, json.loads(unbroken.out)["losses"]) == (1, 2)
    Path("bots.py").write_text(f"from ebbeflut.players import GreedyPlayer as {bot}")
    for flags in ("--timeout 60", ""):
        assert run(f"{command} --resume --json {flags}") == unbroken
    assert saved() == files
    Path("out/game-0001.txt").unlink()
    data = json.loads(run(f"{command} --resume --json").out)
    assert (data["wins"], data["losses"]) == (1, 1)
    assert data["failures"] == json.loads(unbroken.out)["failures"][1:]


def test_a_saved_forfeit_without_a_cause_is_a_plain_loss(run):
    run(f"{SHORT} --seed 1")
    record = ef.read_record(path := "out/game-0001.txt")
    ef.write_record(path, record.undo(9).forfeit(ef.Side.EBBE))
    status, out, err = run(f"{SHORT} --resume --json")
    assert (status, "failures" in json.loads(out), err) == (0, False, "")


def test_workers_save_the_same_files(run):
    command = "match greedy bots:other --games 4 --seed 1 --oversights --records out"
    here, files = run(command), saved()
    shutil.rmtree("out")
    assert (run(f"{command} --timeout 60"), saved()) == (here, files)


@pytest.mark.skipif(not shutil.which("node"), reason="needs Node.js")
def test_javascript_reads_the_seeds_exactly(run):
    out = run("match bots:sleepy random --games 2 --timeout 0.05 --json").out
    program = (
        "const data = JSON.parse(fs.readFileSync(0));"
        "console.log(`${data.seed} ${data.failures[0].seed}`)"
    )
    read = subprocess.check_output(["node", "-e", program], input=out, text=True)
    seed = json.loads(out)["seed"]
    game_seed = attrs.evolve(MATCH, seed=seed).game_seed(1)
    assert read == f"{seed} {game_seed}\n"


def test_the_seed_is_too_large_to_search(run):
    outs = [run("match random random --games 2 --json").out for _ in range(8)]
    assert 2**48 < max(json.loads(out)["seed"] for out in outs) < 2**53


@pytest.mark.parametrize("flags", ["", "--workers 1"])
@pytest.mark.parametrize("on_import", ["", "os.chdir('elsewhere')"])
def test_a_bot_may_change_the_current_folder(run, tmp_path, flags, on_import):
    Path("bots.py").write_text(f"{BOTS}\n{on_import}")
    Path("elsewhere").mkdir()
    status, _, err = run(f"match bots:wandering random --games 2 --records out {flags}")
    os.chdir(tmp_path)
    assert (status, err, saved().keys()) == (0, "", names(1, 2))


@posix_only
def test_a_read_only_folder_is_noticed_before_the_first_game(run):
    with tempfile.TemporaryDirectory() as folder:  # Others cannot reach pytest's own.
        command = f"match random greedy --records {folder} --resume --games"
        whole = run(f"{command} 2")
        Path(folder).chmod(0o555)
        with without_privileges():
            assert run(f"{command} 2") == whole
            status, out, err = run(f"{command} 4")
    assert (status, out) == (1, "")
    assert err == f"ebbeflut: {folder}/.write-test: Permission denied\n"


def test_a_bot_that_blocks_while_it_is_imported_is_given_up(run, monkeypatch):
    monkeypatch.setattr(match_pool, "_EXTRA_SECONDS_TO_LOAD", 1)
    Path("bots.py").write_text("import time; time.sleep(100)")
    line = "cannot load the player 'bots:other': it takes over --timeout plus 1 s"
    assert run("match random bots:other --timeout 0.5") == (
        1,
        "",
        f"ebbeflut: {line}\n",
    )


def test_a_typo_in_a_name_is_found_before_any_game_in_a_worker(run):
    _, _, err = run("match gredy random --workers 1")
    assert err.startswith("ebbeflut: there is no player 'gredy'")


def test_a_bot_that_blocks_only_in_a_later_worker_is_given_up(run, monkeypatch):
    monkeypatch.setattr(match_pool, "_EXTRA_SECONDS_TO_LOAD", 2)
    blocking = "if Path('lock').exists(): time.sleep(100)\nPath('lock').touch()"
    Path("bots.py").write_text(f"{BOTS}\n{blocking}")
    status, out, err = run("match random bots:other --timeout 1")
    assert (status, out, err) == (1, "", "ebbeflut: a worker process has died\n")


@posix_only
def test_ctrl_c_stops_a_bot_that_blocks_while_it_is_imported():
    Path("bots.py").write_text("import time; print('stuck'); time.sleep(100)")
    with started("match bots:other random --workers 1") as process:
        assert process.stderr.readline() == "stuck\n"
        os.killpg(process.pid, signal.SIGINT)
        assert (process.communicate(timeout=60), process.returncode) == (("", ""), 130)


@posix_only
@pytest.mark.parametrize(("flags", "status"), [("", 0), ("--workers 1", 1)])
def test_only_a_match_with_workers_needs_pebble(monkeypatch, flags, status):
    Path("sitecustomize.py").write_text("import sys; sys.modules['pebble'] = None")
    monkeypatch.setenv("PYTHONPATH", str(Path.cwd()), prepend=os.pathsep)
    with started(f"match random greedy --games 2 {flags}") as process:
        _, err = process.communicate(timeout=60)
    assert (process.returncode, "needs pebble" in err) == (status, bool(status))


def test_a_folder_of_release_1_1_or_1_2_resumes(run):
    # Both releases wrote the same bytes.
    shutil.copytree(Path(__file__).parents[1] / "data/match-1.1.0", "out")
    before = saved()
    resumed = run("match greedy random --games 4 --records out --resume")
    assert resumed == run("match greedy random --games 4 --seed 1")
    assert (saved().keys(), before.items() < saved().items()) == (
        names(1, 2, 3, 4),
        True,
    )


def test_each_game_that_runs_over_is_reported_with_its_seed(run):
    status, _, err = run("match bots:sleepy random --games 2 --seed 1 --timeout 0.5")
    seed = MATCH.game_seed(1)
    assert status == 1
    assert f"0.5 s has run out in game 1 (seed {seed}), game 2 (seed {seed})\n" in err


def test_a_failing_player_in_a_worker_ends_the_match(run):
    status, out, err = run("match bots:buggy random --timeout 60")
    assert (status, out, err.count("\n")) == (1, "", 1)
    assert "KeyError: 3 (at bots.py:" in err


@posix_only
@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGHUP", "SIGKILL"])
def test_a_signal_keeps_the_games_and_leaves_no_process(name):
    command = "match bots:stuck random --games 6 --seed 1 --workers 2 --records out"
    with started(command) as process:
        assert process.stderr.readline() == "stuck\n"
        os.killpg(process.pid, signal.Signals[name])
        # The pipes close only when the workers and their children have gone too.
        out, err = process.communicate(timeout=60)
    assert (saved().keys(), err) == (names(2, 3, 4, 5, 6), "")
    if name != "SIGKILL":
        assert (process.returncode, "5 of 6 games, seed 1" in out) == (130, True)


@posix_only
def test_ctrl_c_while_python_shuts_down_prints_no_traceback():
    Path("late.py").write_text(
        "import atexit, signal\n"
        "from ebbeflut.players import RandomPlayer\n"
        "atexit.register(signal.raise_signal, signal.SIGINT)"
    )
    with started("match late:RandomPlayer random --games 2") as process:
        out, err = process.communicate(timeout=60)
    assert ("2 of 2 games" in out, err) == (True, "")


def test_a_worker_finds_our_modules_but_passes_no_path_to_other_programs(run):
    Path("bots.py").write_text(
        "import os\n"
        "from ebbeflut.players import RandomPlayer\n"
        f"assert os.environ.get('PYTHONPATH') == {os.environ.get('PYTHONPATH')!r}"
    )
    status, _, err = run("match bots:RandomPlayer random --games 2 --timeout 60")
    assert (status, err) == (0, "")


@posix_only
@pytest.mark.parametrize("flags", ["", "--timeout 60"])
def test_nothing_that_a_bot_prints_while_it_loads_spoils_the_json(flags):
    Path("noisy.py").write_text(NOISY)
    with started(f"match noisy:Bot random --games 2 --json {flags}") as process:
        out, err = process.communicate(timeout=60)
    assert json.loads(out)["games"] == 2
    assert {*err.split()} == {
        "imported",
        "bypassed",
        "spawned",
        "compiled",
        "constructed",
    }


def test_resuming_plays_only_the_missing_games_and_finds_the_seed(run):
    whole, files = run(f"{SHORT} --resume"), saved()
    kept = Path("out/game-0002.txt").stat()
    Path("out/game-0001.txt").write_text("")
    Path("out/game-0003.txt").unlink()
    assert (run(f"{SHORT} --resume"), saved()) == (whole, files)
    assert Path("out/game-0002.txt").stat().st_mtime_ns == kept.st_mtime_ns
    assert (
        "6 of 6 games"
        in run("match Random bots:other --games 6 --records out --resume").out
    )


def test_a_folder_from_another_match_is_refused(run):
    run(f"{SHORT} --seed 1")
    files = saved()
    for command, cause in {
        SHORT: "add --resume",
        f"{SHORT} --resume --seed 2": "that had --seed 1",
        f"{SHORT} --resume --games 2": "only --games 2",
        f"{SHORT} --resume --oversights": "without --oversights",
        f"{SHORT} --resume --fresh-deals": "another deal",
        "match bots:other random --records out --resume": "was random against bots",
    }.items():
        status, out, err = run(command)
        assert (status, out, cause in err, saved()) == (1, "", True, files), err


def test_resuming_a_folder_of_release_1_0_or_with_a_damaged_game(run):
    whole = run(f"{SHORT} --seed 1")
    record = ef.read_record(path := "out/game-0001.txt")
    tags = {name: record.tags[name] for name in ("Ebbe", "Flut", "Seed")}
    ef.write_record(path, attrs.evolve(record, tags=tags))
    assert "pass that as --seed" in run(f"{SHORT} --resume").err
    assert run(f"{SHORT} --resume --seed 1") == whole
    ef.write_record(path, record.undo())
    assert "game-0001.txt is unfinished" in run(f"{SHORT} --resume").err


def test_a_player_against_itself_is_pointed_to_fresh_deals(run):
    command = "match random Random --games 2"
    assert "add --fresh-deals" in run(command).out
    assert "add --fresh-deals" in run(f"{command} --json").err
    _, out, err = run(f"{command} --json --fresh-deals --games 3 --records out")
    assert (json.loads(out)["fresh_deals"], err) == (True, "")
    assert len({ef.read_record(path).deal for path in Path("out").iterdir()}) == 3


@posix_only
@pytest.mark.parametrize(
    ("bot", "cause"),
    [("crashing", "has died"), ("hanging", "has run out"), ("leaving", "")],
)
def test_the_programs_of_a_bot_end_with_its_worker(bot, cause):
    with started(f"match bots:{bot} random --games 2 --seed 1 --timeout 1") as process:
        # The pipes close only when those programs have gone too.
        _, err = process.communicate(timeout=60)
    assert (cause in err, process.returncode) == (True, int(bool(cause)))


@posix_only
def test_loading_is_not_timed_and_exit_handlers_run():
    Path("slow.py").write_text(
        "import atexit, time\n"
        "from ebbeflut.players import RandomPlayer\n"
        "time.sleep(1.5)\n"
        "atexit.register(lambda: open('exits', 'a').write('x'))"
    )
    with started("match slow:RandomPlayer random --games 2 --timeout 1") as process:
        process.communicate(timeout=60)
    assert (process.returncode, Path("exits").read_text()) == (0, "xx")


@pytest.mark.parametrize(
    ("trouble", "cause"),
    [("1 / 0", "ZeroDivisionError"), ("os._exit(0)", "a worker process has died")],
)
def test_a_bot_that_fails_to_load_in_a_worker(run, trouble, cause):
    Path("bots.py").write_text(f"{BOTS}\n{trouble}")
    status, _, err = run("match bots:other random --games 2 --workers 1")
    assert (status, err.count("\n")) == (1, 1)
    assert f"cannot load the player 'bots:other': {cause}" in err


@posix_only
@pytest.mark.parametrize("flags", ["", "--workers 1"])
@pytest.mark.parametrize("bot", ["closing", "cancelled"])
def test_a_rude_bot_gives_no_traceback(bot, flags):
    with started(f"match bots:{bot} random --games 2 {flags}") as process:
        out, err = process.communicate(timeout=60)
    if bot == "closing":
        assert ("2 of 2 games" in out, err) == (True, "")
    else:
        assert (process.returncode, err.count("\n")) == (1, 1)
        assert "CancelledError: stop (at bots.py:" in err


@posix_only
def test_a_worker_that_is_still_starting_when_the_match_ends_is_silent(monkeypatch):
    Path("sitecustomize.py").write_text(
        "import os, sys, time\n"
        "if '--multiprocessing-fork' in sys.orig_argv:\n"
        "    try: os.mkdir('first')\n"
        "    except FileExistsError:\n"
        "        while not os.path.exists('out/game-0002.txt'): time.sleep(0.01)\n"
        "        time.sleep(0.3)"
    )
    monkeypatch.setenv("PYTHONPATH", str(Path.cwd()), prepend=os.pathsep)
    with started("match random greedy --games 2 --workers 2 --records out") as process:
        out, err = process.communicate(timeout=60)
    assert ("2 of 2 games" in out, err) == (True, "")
