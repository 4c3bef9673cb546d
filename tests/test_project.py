"""The README and the examples."""

import doctest
import importlib
import io
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import ebbeflut as ef
from ebbeflut._cli import main
from ebbeflut.players import PlayerError, RandomPlayer, play_game, play_match
from tests.support.games import GAMES

ROOT = Path(__file__).parent.parent
EXAMPLES = ROOT / "docs/examples"
README = (ROOT / "README.md").read_text(encoding="utf-8")


@pytest.fixture
def example(monkeypatch):
    monkeypatch.syspath_prepend(EXAMPLES)
    return importlib.import_module


def test_the_readme_examples():
    text = "\n".join(re.findall(r"```pycon\n(.*?)```", README, re.DOTALL))
    examples = doctest.DocTestParser().get_doctest(text, {}, "README.md", None, 0)
    result = doctest.DocTestRunner(optionflags=doctest.NORMALIZE_WHITESPACE).run(
        examples
    )
    assert result.attempted > 0
    assert result.failed == 0


def test_the_readmes_links_lead_to_files():
    links = re.findall(r'\]\(([^:)]+)\)|src="([^"]+)"', README)
    assert len(links) > 20
    assert [link for link in map("".join, links) if not (ROOT / link).exists()] == []


def test_ci_runs_the_readmes_command():
    command = (ROOT / ".ci/run").read_text(encoding="utf-8").splitlines()[-1]
    assert f"\n{command}\n" in README


@pytest.mark.parametrize(
    ("name", "output"),
    [
        ("random_game", "Game over: Flut wins 2-0\n"),
        ("commentary", "Ebbe draws from pile 2\n"),
        ("match_on_a_pool", ", score "),
        ("resume_a_match", "Interrupted after 3 games\n+8 =0 -0"),
    ],
)
def test_the_examples_run(name, output):
    command = [sys.executable, EXAMPLES / f"{name}.py"]
    assert output in subprocess.check_output(command, text=True)


def test_a_bot_in_javascript_plays_through_a_pipe(example):
    if not (shutil.which("node") or os.environ.get("EBBEFLUT_NO_SKIPS")):
        pytest.skip("this needs Node.js")
    with example("piped_bot").program("node", str(EXAMPLES / "bot.js")) as bot:
        one, again = (play_game(bot, RandomPlayer(), seed=1) for _ in range(2))
    assert one == again
    for step in one.steps():
        if step.before.to_move is ef.Side.EBBE and not step.effect.scored:
            options = (ef.effect(step.before, m) for m in ef.legal_moves(step.before))
            assert not any(option.scored for option in options)


def test_a_program_that_ends_without_an_answer_is_named(example):
    with (
        example("piped_bot").program(sys.executable, "-c", "input()") as bot,
        pytest.raises(PlayerError, match="has ended without an answer"),
    ):
        play_game(bot, RandomPlayer(), seed=1)


def test_random_playouts_score_little_as_the_guide_warns():
    result = play_match(
        RandomPlayer(), RandomPlayer(), games=60, seed=1, fresh_deals=True
    )
    assert 2 < sum(result.mean_points) < 4


def test_the_command_lines_examples(capsys, monkeypatch):
    monkeypatch.chdir(ROOT)
    text = (ROOT / "docs/cli.rst").read_text(encoding="utf-8")
    examples = re.findall(
        r"^   \$ ebbeflut (.*)\n((?:   .*\n|\n)*)", text, re.MULTILINE
    )
    assert len(examples) == 6
    for line, output in examples:
        command, _, source = line.partition(" < ")
        typed = Path(source).read_text(encoding="utf-8") if source else ""
        monkeypatch.setattr(sys, "stdin", io.StringIO(typed))
        assert main(command.split()) == 0
        assert capsys.readouterr().out.split() == output.split()


def test_the_readmes_picture_is_current():
    state = GAMES[1].states[212]
    picture = ef.render_svg(state, mark_clashes=True, arrows=ef.legal_moves(state))
    assert (ROOT / "docs/position.svg").read_text(encoding="utf-8") == picture + "\n"


def test_the_sample_record_is_as_the_library_writes_it():
    path = ROOT / "docs/examples/opening.txt"
    assert ef.format_record(ef.read_record(path)) == path.read_text(encoding="utf-8")
