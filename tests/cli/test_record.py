"""``ebbeflut record``, and what ``replay`` makes of games written by hand."""

import io
import os
import signal
import subprocess
from pathlib import Path

import attrs
import pytest

import ebbeflut as ef
from tests.cli.processes import EBBEFLUT, on_a_full_disk, posix_only, started
from tests.support.games import GAMES

SET_UP = "Ebbe C2 z1\nFlut d5 v5\n"
GAME = ef.parse_record(SET_UP + "C5 y1, C2 up\na5 w5, w5-w4")


def board(record):
    return ef.render_text(record.final_state, mark_clashes=True)


def test_each_line_shows_the_board_and_reaches_the_file(run):
    saved = []

    class Typist(io.StringIO):
        def readline(self, *_):
            saved.extend(map(ef.read_record, Path().glob("*.txt")))
            return super().readline()

    status, out, _ = run("record g.txt", Typist(SET_UP + "C5 y1\nC2 up\na5 w5 w5-w4\n"))
    assert (status, saved) == (0, [GAME.undo(n) for n in (9, 7, 5, 4, 0)])
    assert all(board(record) in out for record in saved)
    assert "deal" not in Path("g.txt").read_text()


def test_names_comments_slips_and_undo(run):
    typed = (
        f"undo\nEbbe: Anna\n{SET_UP}# Calm.\nnonsense\nC5 y1 C2 left\nE1 z2\nundo\n"
        "# Still.\n\nhelp\nquit\nE2 z2\n"
    )
    status, out, _ = run("record g.txt --oversights", typed)
    record = ef.read_record("g.txt")
    assert (status, record.moves, record.rules.oversights) == (0, GAME.moves[:4], True)
    assert (record.tags, record.comments) == ({"Ebbe": "Anna"}, {4: "Calm.\nStill."})
    for message in ("nothing to undo", "'nonsense' is not a move", "column 7: turn 3"):
        assert message in out


def test_a_game_in_a_file_goes_on_and_can_be_taken_back(run):
    Path("g.txt").write_text(SET_UP + "C5 z2")
    run("record g.txt", "")
    assert Path("g.txt").read_text() == SET_UP + "C5 z2"
    run("record g.txt", "undo\nC5 y1, C2 up\na5 w5, w5-w4\n")
    assert ef.read_record("g.txt") == GAME
    assert Path("g-old-1.txt").read_text() == SET_UP + "C5 z2"
    run("record g.txt", "undo\n" * 4)
    assert ef.read_record("g.txt") == GAME.undo(11)


def test_the_last_turn_ends_the_game(run):
    whole = GAMES[0].record
    ef.write_record("g.txt", whole.undo(2))
    assert "Game over" in run("record g.txt", f"{whole.moves[-2]}\n").out
    assert ef.read_record("g.txt") == whole


@pytest.mark.parametrize("before_the_first_line", [False, True])
def test_a_file_that_another_program_writes_is_left_alone(run, before_the_first_line):
    class Meddler(io.StringIO):
        def readline(self, *_):
            if self.tell() or before_the_first_line:
                Path("g.txt").write_text("mine")
            return super().readline()

    assert "goes on in ebbeflut-1.txt" in run("record g.txt", Meddler(SET_UP)).out
    assert Path("g.txt").read_text() == "mine"
    assert ef.read_record("ebbeflut-1.txt") == GAME.undo(7)


def test_an_empty_file_starts_a_game(run):
    Path("g.txt").touch()
    assert run("record g.txt", SET_UP).out.endswith("Saved as g.txt.\n")
    assert ef.read_record("g.txt") == GAME.undo(7)


@posix_only
@pytest.mark.usefixtures("run")
def test_a_game_that_cannot_be_saved_is_printed():
    failed = on_a_full_disk("record g.txt", f"{SET_UP}# {'long ' * 20}\n")
    status, out, err = failed.returncode, failed.stdout, failed.stderr
    assert (status, "Not saved" in out, "cannot save" in err) == (1, True, True)
    assert ef.format_record(GAME.undo(7)) in out


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("record notes.txt", "no game here"),
        ("record nowhere/g.txt", "there is no folder nowhere"),
        ("record g.txt --oversights", "drop --oversights"),
        ("replay g.txt --game 2", "no game 2"),
    ],
)
def test_mistakes_change_no_file(run, command, cause):
    files = {Path("notes.txt"): "Milk", Path("g.txt"): SET_UP}
    for path, text in files.items():
        path.write_text(text)
    status, _, err = run(command, "C5 y1\n")
    assert (status, cause in err) == (1, True)
    assert {path: path.read_text() for path in Path().iterdir()} == files


@posix_only
@pytest.mark.usefixtures("run")
def test_arrow_keys_edit_the_line_in_a_terminal():
    pytest.importorskip("readline")
    keyboard, terminal = os.openpty()
    with subprocess.Popen(
        [*EBBEFLUT, "record", "g.txt"],
        stdin=terminal,
        stdout=terminal,
        env=os.environ | {"TERM": "xterm"},
    ) as process:
        os.close(terminal)
        for keys in (b"C2 1\x1b[Dz\r", b"quit\r"):
            shown = b""
            while not shown.endswith(b"> "):
                shown += os.read(keyboard, 4096)
            os.write(keyboard, keys)
        assert process.wait(60) == 0
    os.close(keyboard)
    assert ef.read_record("g.txt") == GAME.undo(9)


@posix_only
@pytest.mark.parametrize("name", ["SIGHUP", "SIGKILL"])
def test_a_signal_loses_no_line(run, name):
    with started("record g.txt") as process:
        process.stdin.write(SET_UP)
        process.stdin.flush()
        assert any("d5" in line for line in process.stdout)
        process.send_signal(getattr(signal, name))
        assert process.communicate()[1] == ""
    assert (ef.read_record("g.txt"), [*Path().iterdir()]) == (
        GAME.undo(7),
        [Path("g.txt")],
    )


@pytest.mark.parametrize(
    ("flags", "undone"), [("", 5), ("--turn 2", 7), ("--turn 9", 5)]
)
def test_replay_shows_the_board_at_a_slip(run, flags, undone):
    Path("g.txt").write_text(SET_UP + "C5 y1, lfet z1\na5 w5")
    status, out, err = run(f"replay g.txt {flags}")
    assert (status, out.endswith(f"{board(GAME.undo(undone))}\n\n")) == (1, True)
    assert err.startswith("ebbeflut: g.txt: line 3, column 8: 'lfet' is not a move")


def test_replay_picks_a_game(run):
    puzzle = ef.Record.from_state(GAMES[0].states[9], GAMES[0].moves[9:12])
    ef.write_records("g.txt", [GAME, puzzle])
    assert "--game N" in run("replay g.txt").err
    status, out, _ = run("replay g.txt --game 2")
    assert (status, board(puzzle.undo(3)) in out, board(puzzle) in out) == (
        0,
        True,
        True,
    )


@pytest.mark.parametrize("command", ["replay g.txt", "record g.txt"])
def test_warnings_are_shown_once(run, command):
    Path("g.txt").write_text(SET_UP + "#3 Ebbe C5 y1")
    status, _, err = run(command, "# More.\n")
    assert (status, err.count("\n")) == (0, 1)
    assert err.startswith("ebbeflut: warning: line 3, column 2: this comment looks")


@pytest.mark.parametrize("word", ["quit", "exit", "Q"])
def test_the_words_that_quit(run, word):
    assert run("record g.txt", f"{SET_UP}{word}\nC5 y1\n").status == 0
    record = ef.read_record("g.txt")
    assert (record, record.comments) == (GAME.undo(7), {})


def test_a_forfeited_game_takes_no_move_until_the_forfeit_is_undone(run):
    ef.write_record("g.txt", GAME.undo(7).forfeit(ef.Side.FLUT, "time"))
    out = run("record g.txt", "C5 z2\nundo\nC5 y1\n").out
    assert ("Flut runs out of time" in out, "Nothing of this" in out) == (True, True)
    assert ef.read_record("g.txt") == GAME.undo(5)


def test_a_forfeit_can_be_entered_and_taken_back(run):
    run("record g.txt", f"{SET_UP}result: Flut resigned\n")
    assert ef.read_record("g.txt") == ef.parse_record(SET_UP).forfeit(ef.Side.FLUT)
    _, out, _ = run("record g.txt", "C5 y1\nundo\n")
    assert "the game has ended by forfeit" in out
    assert ef.read_record("g.txt") == ef.parse_record(SET_UP)


def typed_into_a_process(lines):
    command = [*EBBEFLUT, "record", "g.txt"]
    done = subprocess.run(command, input=lines, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout


def correction():
    """Return a whole game, and how to go back a few draws and name another card."""
    whole = GAMES[0].record
    *_, step, _, later = (s for s in whole.steps() if s.drawn_card)
    assert step.before.to_move is later.before.to_move
    undos = "undo\n" * (whole.steps()[-1].turn - step.turn + 1)
    return whole, undos, f"{step.move}={later.drawn_card}\n", later.drawn_card


@pytest.mark.usefixtures("run")
@pytest.mark.parametrize("reopens", [False, True])
def test_a_card_of_a_finished_table_game_can_be_corrected(reopens):
    whole, undos, line, card = correction()
    ef.write_record("g.txt", whole)
    for typed in [undos, line] if reopens else [undos + line]:
        assert "Nothing of this" not in typed_into_a_process(typed)
    record = ef.read_record("g.txt")
    assert (record.final_state.drawn_card, record.deal_is_known) == (card, False)
    assert sorted(Path().iterdir()) == [Path("g-old-1.txt"), Path("g.txt")]
    assert ef.read_record("g-old-1.txt") == whole


@pytest.mark.usefixtures("run")
@pytest.mark.parametrize("has_seed", [True, False])
def test_undo_keeps_a_real_deal(has_seed):
    whole, undos, line, _ = correction()
    if has_seed:
        ef.write_record("g.txt", attrs.evolve(whole, tags={"Seed": "1"}))
    else:  # Some of its cards are still face down.
        count = sum(map(len, whole.turns()[1 - undos.count("undo") :]))
        ef.write_record("g.txt", whole.undo(count))
    assert "by the deal" in typed_into_a_process(
        (undos if has_seed else "undo\n") + line
    )
    assert ef.read_record("g.txt").deal == whole.deal


def test_variations_are_kept_and_can_be_typed(run):
    Path("g.txt").write_text(f"{SET_UP}variation: draw:2")
    run("record g.txt", "C5 y1\nvariation: up:y1\nC2 up\n")
    up = ef.Move.parse("up:y1")
    assert ef.read_record("g.txt").variations == {4: ((ef.Draw(2),),), 6: ((up,),)}


def test_a_variations_comment_stays_with_it(run):
    run("record g.txt", f"{SET_UP}C5 y1\nvariation: up:y1 # Slower.\n")
    assert run("record g.txt", "C2 up\n").err == ""
    record = ef.read_record("g.txt")
    assert (record.variations[6][0].comment, record.comments) == ("Slower.", {})
    assert [*Path().iterdir()] == [Path("g.txt")]


def test_a_variations_comment_is_not_read_again_as_typed_notes(run):
    study = ef.Variation([ef.Draw(2)], "First;;")  # It ends as a spreadsheet's row may.
    ef.write_record(
        "g.txt", attrs.evolve(ef.parse_record(SET_UP), variations={4: [study]})
    )
    run("record g.txt", "variation: draw 3 # Second\nC5 y1\n")
    variations = ef.read_record("g.txt").variations[4]
    assert [variation.comment for variation in variations] == ["First;;", "Second"]
    assert [*Path().iterdir()] == [Path("g.txt")]


def test_a_comment_that_leaves_no_room_for_moves_is_refused(run):
    out = run("record g.txt", f"{SET_UP}# {'x' * 960_000}\n").out
    assert "Nothing of this line is taken; this game could not be saved" in out
    assert ef.read_record("g.txt").comments == {}


def test_a_typo_before_the_first_move_is_no_title(run):
    assert "a title needs a '#'" in run("record g.txt", f"udno\n# Cup\n{SET_UP}").out
    assert ef.read_record("g.txt").comments == {0: "Cup"}
