"""``ebbeflut review``, and the review at the end of ``play``."""

import json
import os
import shutil
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import attrs
import pytest

import ebbeflut as ef
from ebbeflut.analysis import review
from tests.analysis.conftest import EXAMPLES
from tests.cli.processes import EBBEFLUT, posix_only
from tests.support.diagrams import moves


@pytest.fixture
def game(run):
    return ef.read_record(shutil.copy(EXAMPLES / "last-turns.txt", "game.txt"))


def test_the_costliest_turn_comes_with_its_board_and_the_better_plan(run, game):
    status, out, err = run("review game.txt")
    assert (status, err) == (0, "")
    board = ef.render_text(game.states()[1], mark_clashes=True, stacks=True)
    assert out.startswith(
        f"Turn 1 cost Ebbe exactly 1.0\n\n{board}\n\n"
        "Played: place:y1 up:x5 end\n"
        "Better: place:y1 up:y5 end\n"
        "Unlike the moves played, the better plan saves C2 and gives up C1.\n\n"
        f"{review(game)}\n\nLuck: how many points"
    )
    assert "No turn of Flut's has a mistake" in run("review game.txt --side flut").out


def test_both_mistakes_of_a_turn_are_shown(run):
    start = ef.parse_position((EXAMPLES / "endgame.txt").read_text("utf-8"))
    start = ef.with_next_card(start, 1, ef.Card.parse("B4"))
    record = ef.Record.from_state(start, moves("draw:1 place:y1 end"))
    ef.write_record("two.txt", record)
    out = run("review two.txt").out
    assert out.count("Better:") == 2
    assert "Before the draw: exactly 0.5" in out
    assert "After the draw: exactly 1.0" in out


def test_an_exact_quarter_is_not_rounded(run, game, monkeypatch):
    result = review(game)
    first, *rest = result.turns
    first = attrs.evolve(first, decisions=(attrs.evolve(first.mistake, loss=0.25),))
    result = attrs.evolve(result, turns=(first, *rest))
    monkeypatch.setattr("ebbeflut._cli.review.review", lambda *_, **__: result)
    assert "Ebbe exactly 0.25\n" in run("review game.txt").out
    assert "Ebbe genau 0,25 Punkte." in result.annotated(language="de").comments[1]


def test_a_forfeit_is_shown(run, game):
    ef.write_record("gone.txt", game.undo(3).forfeit(ef.Side.FLUT))
    assert "Flut resigns, so Ebbe wins." in run("review gone.txt").out
    data = json.loads(run("review gone.txt --json").out)
    assert data["is_over"]
    assert data["forfeit"] == {"side": "flut", "reason": "resigned"}


def test_json(run, game):
    data = json.loads(run("review game.txt --json --effort fast").out)
    assert data == review(game, effort="fast").to_dict()
    assert (data["effort"], data["is_over"], len(data["turns"])) == ("fast", True, 3)
    totals = {"opening_lead": 1.5, "luck": -0.5, "loss": 1, "unforeseen": 0}
    assert data["ebbe"] == {**totals, "final_lead": 0}
    turn = data["turns"][0]
    mistake = turn.pop("decisions")[-1]
    assert turn == {
        "number": 1,
        "side": "ebbe",
        "drawn_card": "A2",
        "played": ["draw:1", "place:y1", "up:x5", "end"],
        "best": ["draw:1", "place:y1", "up:y5", "end"],
        "luck": -0.5,
        "loss": 1,
        "unforeseen": 0,
        "lead_before": 1.5,
        "lead_after": 0,
        "is_exact": True,
    }
    played, best = turn["played"][1:], turn["best"][1:]
    assert mistake == {
        "moment": 1,
        "played": played,
        "best": best,
        "loss": 1,
        "is_exact": True,
    }


def test_a_page_and_comments_can_be_written_again(run, game):
    for language in ("en", "de"):
        flags = f"--html out.html --comments out.txt --language {language}"
        assert run(f"review game.txt {flags}").status == 0
    result = review(game)
    assert (
        Path("out.html").read_text("utf-8") == result.render_html(language="de") + "\n"
    )
    assert (
        ef.read_record("out.txt").comments == result.annotated(language="de").comments
    )
    assert run("review game.txt --html -").out == result.render_html() + "\n"
    assert run("review game.txt --comments game.txt").status == 0
    assert ef.read_record("game.txt").comments == result.annotated().comments


@pytest.mark.parametrize("flag", ["--html", "--comments"])
def test_a_file_on_stdout_is_the_same_in_any_locale(run, game, flag):
    command = ["review", "game.txt", "--language", "de", flag]
    env = os.environ | {"PYTHONIOENCODING": "cp1252"}
    printed = subprocess.check_output([*EBBEFLUT, *command, "-"], env=env)
    assert run([*command, "out"]).status == 0
    assert "Glück".encode() in printed
    assert printed.splitlines() == Path("out").read_bytes().splitlines()
    assert not Path("-").exists()


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("missing.txt", "missing.txt: No such file"),
        ("two.txt", "--game N picks"),
        ("game.txt --html game.txt", "game.txt exists and is not a page of a game"),
        ("game.txt --html nowhere/out.html", "there is no folder nowhere"),
        ("game.txt --comments .", "is a folder"),
        ("game.txt --comments noted.txt", "noted.txt holds something besides"),
        ("game.txt --comments study.txt", "study.txt holds something besides"),
        ("two.txt --game 1 --comments two.txt", "two.txt holds something besides"),
        ("game.txt --html out --comments ./out", "need a file each"),
        ("game.txt --html - --json", "cannot share stdout"),
        ("game.txt --html - --comments -", "--html - and --comments - cannot share"),
        ("game.txt --html blog.html", "blog.html exists and is not a page of a game"),
        ("game.txt --effort deep", "invalid choice"),
    ],
)
def test_a_mistake_is_told_before_any_work_and_costs_no_file(run, game, flags, message):
    ef.write_records("two.txt", [game, game])
    ef.write_record("noted.txt", attrs.evolve(game, comments={0: "Mine"}))
    study = attrs.evolve(game, variations={1: [moves("place:z2")]})
    ef.write_record("study.txt", review(study).annotated())
    viewer = ef.render_html(game, fragment=True)
    Path("blog.html").write_text(f"<!doctype html><h1>Mine</h1>{viewer}", "utf-8")
    before = {path: path.read_bytes() for path in Path().iterdir()}
    status, out, err = run(f"review {flags}")
    assert status
    assert (out, err.count("\n")) == ("", 1)
    assert message in err
    assert {path: path.read_bytes() for path in Path().iterdir()} == before


def test_play_offers_a_review_when_the_game_is_over(run, game):
    out = run("play --resume game.txt --opponent greedy", typed="review\n\n").out
    assert out.index("Type review") < out.index("Turn 1 cost Ebbe exactly 1.0")


@posix_only
def test_workers_and_the_progress_bar_on_a_terminal(run, game):
    ours, theirs = os.openpty()
    command = [*EBBEFLUT, "review", "game.txt", "--json", "--workers", "2"]
    env, shown = os.environ | {"TERM": "xterm"}, b""
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=theirs, env=env
    ) as child:
        os.close(theirs)
        with suppress(OSError):  # That is how Linux tells that the terminal has closed.
            while chunk := os.read(ours, 4096):
                shown += chunk
        os.close(ours)
        assert child.stdout.read().decode() == run("review game.txt --json").out
    assert b"Reviewing" in shown
    assert b"3/3" in shown


@pytest.mark.parametrize("command", ["review game.txt", "play --resume game.txt"])
def test_without_workers_no_pool_is_imported(run, game, command):
    code = (
        f"import sys; from ebbeflut._cli import main; main({command.split()});"
        "print('pebble' in sys.modules)"
    )
    ran = subprocess.run([sys.executable, "-c", code], input=b"", capture_output=True)
    assert ran.stdout.split()[-1] == b"False"


def test_the_page_lists_the_turns_of_one_side(run, game):
    flut = ef.Side.FLUT
    page = review(game).render_html(seat=flut, side=flut)
    assert page != review(game).render_html(seat=flut)
    assert run("review game.txt --side flut --html -").out == page + "\n"


@pytest.mark.parametrize(
    ("ebbe", "flut", "flags", "side"),
    [
        ("easy", "Anna", "", ef.Side.FLUT),
        ("human", "strong", "", ef.Side.EBBE),
        ("easy", "Anna", "--side ebbe", ef.Side.EBBE),
        ("Ben", "Anna", "", None),
        ("easy", "fast", "", None),
    ],
)
def test_the_page_takes_the_side_from_the_tags(run, game, ebbe, flut, flags, side):
    game = attrs.evolve(game, tags={"Ebbe": ebbe, "Flut": flut})
    ef.write_record("game.txt", game)
    page = review(game).render_html(seat=side or ef.Side.EBBE, side=side)
    assert run(f"review game.txt --html - {flags}").out == page + "\n"


def test_a_file_that_is_reviewed_again_keeps_its_variations(run, game):
    own = moves("place:z2")
    ef.write_record("game.txt", attrs.evolve(game, variations={1: [own]}))
    for target in ("copy.txt", "copy.txt", "game.txt", "game.txt", "copy.txt"):
        assert run(f"review game.txt --comments {target}").status == 0
        better = moves("place:y1 up:y5 end")
        assert ef.read_record(target).variations == {1: (own, better)}


@pytest.mark.parametrize("flags", ["--html out", "--html - --comments out"])
def test_files_are_written_although_the_reader_has_left(run, game, flags):
    reader, writer = os.pipe()
    os.close(reader)
    command = [*EBBEFLUT, "review", "game.txt", *flags.split()]
    ended = subprocess.run(command, stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (ended.stderr, Path("out").is_file()) == (b"", True)
