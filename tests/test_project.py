"""The README, the examples and the list of public names."""

import doctest
import importlib
import io
import pkgutil
import re
import subprocess
import sys
from pathlib import Path

import pytest

import ebbeflut as ef
from ebbeflut._cli import main
from tests.support.games import GAMES

ROOT = Path(__file__).parent.parent
README = (ROOT / "README.md").read_text(encoding="utf-8")


def test_the_readme_examples():
    text = "\n".join(re.findall(r"```pycon\n(.*?)```", README, re.DOTALL))
    examples = doctest.DocTestParser().get_doctest(text, {}, "README.md", None, 0)
    result = doctest.DocTestRunner(optionflags=doctest.NORMALIZE_WHITESPACE).run(
        examples
    )
    assert result.attempted > 0
    assert result.failed == 0


def test_ci_runs_the_readmes_command():
    command = (ROOT / ".ci/run").read_text(encoding="utf-8").splitlines()[-1]
    assert f"\n{command}\n" in README


@pytest.mark.parametrize(
    ("example", "output"),
    [
        ("random_game", "Game over: Flut wins 2-0\n"),
        ("commentary", "Ebbe draws from pile 2\n"),
        ("match_on_a_pool", ", score "),
    ],
)
def test_the_examples_run(example, output):
    command = [sys.executable, ROOT / f"docs/examples/{example}.py"]
    assert output in subprocess.check_output(command, text=True)


PUBLIC_MODULES = {
    "ebbeflut": "reference",
    "ebbeflut.players": "players",
    "ebbeflut.analysis": "analysis-reference",
    "ebbeflut.strategies": "strategies",
    "ebbeflut.adapters.encoding": "encoding",
    "ebbeflut.adapters.openspiel": "openspiel",
    "ebbeflut.adapters.pettingzoo": "pettingzoo",
}


def test_no_module_is_public_by_accident():
    names = {module.name for module in pkgutil.walk_packages(ef.__path__, "ebbeflut.")}
    public = {name for name in names if "._" not in name}
    assert public | {"ebbeflut"} == {"ebbeflut.adapters", *PUBLIC_MODULES}


@pytest.mark.parametrize(("name", "page"), PUBLIC_MODULES.items())
def test_the_docs_list_exactly_the_public_names(name, page):
    module = importlib.import_module(name)
    text = (ROOT / f"docs/{page}.rst").read_text(encoding="utf-8")
    listed = re.findall(r"^\.\. (?:auto\w+|data):: (\w+)", text, re.MULTILINE)
    assert sorted(listed) == sorted(module.__all__)
    own = {k for k, v in vars(module).items() if getattr(v, "__module__", "") == name}
    assert {key for key in own if not key.startswith("_")} <= set(module.__all__)


def test_the_command_lines_examples(capsys, monkeypatch):
    monkeypatch.chdir(ROOT)
    text = (ROOT / "docs/cli.rst").read_text(encoding="utf-8")
    examples = re.findall(
        r"^   \$ ebbeflut (.*)\n((?:   .*\n|\n)*)", text, re.MULTILINE
    )
    assert len(examples) == 7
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
