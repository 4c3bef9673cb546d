"""The README, the examples and the list of public names."""

import doctest
import re
import runpy
from pathlib import Path

import pytest

import ebbeflut as ef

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
    [("random_game", "Flut wins 2-0\n"), ("commentary", "Ebbe draws from pile 2\n")],
)
def test_the_examples_run(example, output, capsys):
    runpy.run_path(str(ROOT / f"docs/examples/{example}.py"), run_name="__main__")
    assert output in capsys.readouterr().out


def test_the_reference_lists_exactly_the_public_names():
    reference = (ROOT / "docs/reference.rst").read_text(encoding="utf-8")
    listed = re.findall(r"^\.\. (?:auto\w+|data):: (\w+)", reference, re.MULTILINE)
    assert sorted(listed) == sorted(ef.__all__)
    assert {name for name in vars(ef) if not name.startswith("_")} == set(ef.__all__)


def test_the_sample_record_is_as_the_library_writes_it():
    path = ROOT / "docs/examples/opening.txt"
    assert ef.format_record(ef.read_record(path)) == path.read_text(encoding="utf-8")
