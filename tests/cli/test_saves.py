"""No way of leaving ``play`` loses the game."""

import io
import itertools
import os
import select
import shlex
import shutil
import signal
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import attrs
import pytest

import ebbeflut as ef
from tests.cli.processes import (
    EBBEFLUT,
    heed_signals,
    on_a_full_disk,
    posix_only,
    started,
)
from tests.support.diagrams import moves
from tests.support.games import GAMES

TWO_PEOPLE = "play --opponent human --seed 7"
SAVED = "ebbeflut-1.txt"
pytestmark = pytest.mark.usefixtures("run")


def files():
    return sorted(path.name for path in Path().iterdir())


def read_until(terminal, text):
    seen = b""
    while text not in seen:
        assert select.select([terminal], [], [], 60)[0], seen
        seen += terminal.read(4096)


@contextmanager
def bash_in_a_terminal():
    """Yields the terminal, and at the end waits for all that was started in it."""
    ours, theirs = os.openpty()
    alive, held_by_all = os.pipe()

    def log_in():
        heed_signals()
        os.login_tty(theirs)

    with subprocess.Popen(
        ["bash", "--norc", "--noprofile", "-i"],
        preexec_fn=log_in,
        pass_fds=[held_by_all],
        env=os.environ | {"HISTFILE": "", "TERM": "xterm"},
    ):
        os.close(theirs)
        os.close(held_by_all)
        with os.fdopen(ours, "r+b", buffering=0) as terminal:
            yield terminal
        assert select.select([alive], [], [], 60)[0]
        os.close(alive)


@posix_only
@pytest.mark.skipif(not shutil.which("bash"), reason="needs bash")
def test_closing_the_terminal_saves_the_game():
    with bash_in_a_terminal() as terminal:
        terminal.write(f"{shlex.join(EBBEFLUT)} {TWO_PEOPLE}\n".encode())
        for prompt in (b"Ebbe> ", b"Ebbe> ", b"Flut> ", b"Flut> "):
            read_until(terminal, prompt)
            terminal.write(b"1\n")
        read_until(terminal, b"Ebbe> ")
    assert (files(), len(ef.read_record(SAVED).moves)) == ([SAVED], 4)


@posix_only
@pytest.mark.parametrize(("name", "status"), [("SIGTERM", 130), ("SIGKILL", -9)])
def test_a_signal_while_the_computer_thinks(name, status):
    Path("bots.py").write_text(
        "import time\n"
        "def slow(observation, rng):\n"
        "    print('thinking', flush=True)\n"
        "    while True: time.sleep(0.01)"
    )
    with started("play --seed 7 --opponent bots:slow") as process:
        print("2\nplace:z1", file=process.stdin, flush=True)
        assert process.stderr.readline() == "thinking\n"
        process.send_signal(signal.Signals[name])
        assert (process.wait(timeout=60), process.stderr.read()) == (status, "")
    assert ef.read_record(SAVED).moves == moves("draw:2 place:z1")
    assert not list(Path().glob(".*"))


class SignalAfterInput(io.StringIO):
    """Ends by Ctrl-C or not, and has a signal follow so many calls later."""

    def __init__(self, text, calls, by_ctrl_c):
        super().__init__(text)
        self.calls_left, self.by_ctrl_c = calls, by_ctrl_c

    def readline(self):
        if line := super().readline():
            return line
        sys.setprofile(self.count_down)
        if self.by_ctrl_c:
            signal.raise_signal(signal.SIGTERM)
        return ""

    def count_down(self, frame, event, _):
        watched = ("play", "game_file", "saving", "signals", "replacing")
        module = frame.f_globals.get("__name__", "")
        if module.endswith(watched) and event != "c_return":
            self.calls_left -= 1
            is_handled = signal.getsignal(signal.SIGTERM) != signal.SIG_DFL
            if self.calls_left == 0 and is_handled:
                signal.raise_signal(signal.SIGTERM)


@pytest.mark.parametrize("by_ctrl_c", [False, True])
def test_a_signal_at_any_moment_of_the_last_save(run, by_ctrl_c):
    # An undo is not saved at once, so all depends on the last save.
    for calls in itertools.count(1):
        typed = SignalAfterInput("1\n1\nundo\n", calls, by_ctrl_c)
        try:
            run(TWO_PEOPLE, typed)
        finally:
            sys.setprofile(None)
        assert files() == [SAVED]
        assert ef.read_record(SAVED).moves == moves("draw:1")
        Path(SAVED).unlink()
        if typed.calls_left > 0:
            break
    assert calls > 20


def test_a_player_cannot_swallow_a_signal(run):
    Path("bots.py").write_text(
        "import signal\n"
        "from ebbeflut.players import RandomPlayer\n"
        "def deaf(observation, rng):\n"
        "    try: signal.raise_signal(signal.SIGTERM)\n"
        "    except: return RandomPlayer()(observation, rng)"
    )
    assert run("play --opponent bots:deaf --side flut").status == 130


def test_a_finished_game_is_kept_unasked(run):
    ef.write_record("late.txt", GAMES[0].record)
    out = run("play --resume late.txt --opponent human", "undo\nundo\n" + "1\n" * 9).out
    assert out.endswith(f"Saved as {SAVED}.\n")
    assert ef.read_record(SAVED).final_state.is_over


def test_only_a_file_that_nobody_asked_for_goes_when_the_game_moves(run):
    run(TWO_PEOPLE, "1\nsave one\n1\nsave two\n1\n")
    assert [len(ef.read_record(name).moves) for name in files()] == [2, 3]
    assert files() == ["one", "two"]


def test_saves_on_the_way_never_cost_a_resumed_file_its_moves(run):
    run(TWO_PEOPLE, "1\n1\n1\nsave old\n")
    before = ef.read_record("old").moves
    out = run("play --resume old", "1\nundo\nundo\nundo\n").out
    assert ef.read_record("old").moves[:-1] == before
    assert (ef.read_record(SAVED).moves, "old is kept" in out) == (before[:1], True)


def test_a_file_that_someone_has_changed_meanwhile_is_left_alone(run):
    class Editing(io.StringIO):
        def readline(self):
            if self.tell() == 2:
                Path(SAVED).write_text(Path(SAVED).read_text() + "# mine\n")
            return super().readline()

    run(TWO_PEOPLE, Editing("1\n1\n"))
    assert ef.read_record(SAVED).comments == {1: "mine"}
    assert len(ef.read_record("ebbeflut-2.txt").moves) == 2


@pytest.mark.parametrize("command", ["play --resume big.txt", "record big.txt"])
@pytest.mark.parametrize(
    "notes",
    [
        f"# {'x' * 999_900}\n",
        "".join(f'[N{n} "{chr(0x10FFFF) * 900}"]\n' for n in range(120)),
    ],
    ids=["near the limit", "over it when escaped"],
)
def test_a_game_that_could_not_be_saved_again_is_refused(run, command, notes):
    Path("big.txt").write_bytes(big := f"{notes}draw:1=C4\n".encode())
    status, _, err = run(command, "place:z1\n")
    assert (status, "shorten its tags or comments" in err) == (1, True)
    assert (files(), Path("big.txt").read_bytes()) == (["big.txt"], big)


def test_a_large_game_is_saved_with_all_its_notes(run):
    big = ef.Record(ef.Deal.from_seed(7), [], comments={0: "x" * 949_000})
    ef.write_record("big.txt", big)
    run("play --resume big.txt --opponent random", "1\n" * 400)
    saved = ef.read_record("big.txt")
    assert (saved.final_state.is_over, saved.comments) == (True, big.comments)


def test_a_game_that_has_ended_keeps_its_file_after_an_undo(run):
    out = run(TWO_PEOPLE, "1\nresign\nundo\n1\n").out
    assert ef.read_record(SAVED).forfeit_reason == "resigned"
    assert len(ef.read_record("ebbeflut-2.txt").moves) == 2
    assert out.endswith("--resume ebbeflut-2.txt\n")


def test_a_failing_save_is_told_once_and_printed_harmlessly(run, monkeypatch):
    def refuse(*_):
        raise OSError(28, "No space left on device")

    record = attrs.evolve(GAMES[0].record.undo(250), comments={1: "\u202eevil"})
    ef.write_record("old.txt", record)
    monkeypatch.setattr(os, "fsync", refuse)
    status, out, _ = run("play --resume old.txt --opponent human", "1\n1\n")
    assert (status, files(), out.count("is not being saved")) == (1, ["old.txt"], 1)
    assert ("\u202e" in out, "# \\u202eevil\n" in out) == (False, True)


def test_a_game_from_a_position_is_saved_and_resumed(run):
    start = GAMES[0].states[9]
    run(["play", "--opponent", "human", "--position", ef.format_position(start)], "1\n")
    run(f"play --resume {SAVED}", "1\n")
    record = ef.read_record(SAVED)
    assert (files(), record.start, len(record.moves) > 1) == ([SAVED], start, True)


@posix_only
def test_a_game_that_cannot_be_saved_is_printed():
    run = on_a_full_disk(TWO_PEOPLE, "1\n")
    assert (run.returncode, files()) == (1, [])
    assert "cannot save the game" in run.stderr
    printed = run.stdout[run.stdout.index("ebbeflut record") :]
    assert ef.parse_record(printed).moves == moves("draw:1")


def test_a_game_out_of_many_goes_on_in_a_file_of_its_own(run):
    games = [GAMES[0].record.undo(250), ef.Record(ef.Deal.from_seed(7), [])]
    ef.write_records("many.txt", games)
    before = Path("many.txt").read_bytes()
    assert "--game N picks" in run("play --resume many.txt").err
    for number in (1, 2):
        command = f"play --resume many.txt --game {number} --opponent human"
        out = run(command, "save many.txt\n1\n").out
        assert ("many.txt exists already" in out, "is kept" in out) == (True, True)
        assert ef.read_record(f"ebbeflut-{number}.txt").deal == games[number - 1].deal
    assert Path("many.txt").read_bytes() == before


def test_a_bot_that_changes_the_folder_does_not_move_the_saves(run, tmp_path):
    Path("elsewhere").mkdir()
    Path("bots.py").write_text(
        "import os\n"
        "from ebbeflut.players import RandomPlayer\n"
        "os.chdir('elsewhere')\n"
        "bot = RandomPlayer()"
    )
    run("play --seed 7 --opponent bots:bot", "1\nsave mine\n1\n")
    assert len(ef.read_record(tmp_path / "mine").moves) >= 4
    assert list((tmp_path / "elsewhere").iterdir()) == []
