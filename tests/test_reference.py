"""Every public name is in the reference, with a complete docstring.

A function, and a class that users construct, needs its arguments, the errors that it
raises itself, and an example. So does a method, unless one line says it all. A name
that release 1.0.0 did not have needs its version.
"""

import ast
import importlib
import inspect
import pkgutil
import re
import textwrap
from pathlib import Path

import pytest

import ebbeflut as ef
from tests.support.games import DATA

FOLDER = Path(__file__).parents[1] / "docs/reference"
MODULES = [
    "ebbeflut",
    "ebbeflut.data",
    "ebbeflut.players",
    "ebbeflut.analysis",
    "ebbeflut.strategies",
    "ebbeflut.adapters.encoding",
    "ebbeflut.adapters.openspiel",
    "ebbeflut.adapters.pettingzoo",
]
PUBLIC = {
    f"{module.__name__}.{name}": getattr(module, name)
    for module in map(importlib.import_module, MODULES)
    for name in module.__all__
}
FIRST_RELEASE = set((DATA / "names-of-1.0.0.txt").read_text(encoding="utf-8").split())


def matches(page, pattern):
    """Yield each match on a page, with the module that is current there."""
    text = page.read_text(encoding="utf-8")
    _, *parts = re.split(r"(?m)^\.\. (?:current)?module:: (\S+)$", text)
    for module, part in zip(parts[::2], parts[1::2], strict=True):
        for match in re.findall(pattern, part, re.MULTILINE):
            yield module, match


ENTRIES = [
    (f"{module}.{name}", kind, signature)
    for page in FOLDER.glob("*.rst")
    for module, (kind, name, signature) in matches(
        page, r"^\.\. (auto\w+|data):: (\w+)(.*)"
    )
]
# The reference shows the others as `Name()`, which tells users not to construct them.
CONSTRUCTED = {
    name
    for name, kind, signature in ENTRIES
    if kind == "autoclass" and signature != "()"
}


def methods_of(name, kind):
    for key, member in vars(kind).items():
        is_public = key == "__call__" or not key.startswith("_")
        for attribute in ("fget", "__func__"):
            member = getattr(member, attribute, member)
        if is_public and inspect.isfunction(member):
            yield f"{name}.{key}", member


METHODS = {
    key: method
    for name, kind in PUBLIC.items()
    if inspect.isclass(kind) and not name.startswith("ebbeflut.adapters")
    for key, method in methods_of(name, kind)
}
CALLABLES = {
    name: value
    for name, value in PUBLIC.items()
    if inspect.isfunction(value) or name in CONSTRUCTED
} | {
    name: method
    for name, method in METHODS.items()
    if "\n" in method.__doc__.partition(".. versionadded")[0].strip()
    and len(inspect.signature(method).parameters) > 1
}


def section(value, title):
    found = re.search(
        rf"(?m)^{title}:\n((?:    .*\n|\n)*)", inspect.getdoc(value) + "\n"
    )
    return found[1] if found else ""


def test_no_module_is_public_by_accident():
    names = {module.name for module in pkgutil.walk_packages(ef.__path__, "ebbeflut.")}
    public = {name for name in names if "._" not in name}
    assert public | {"ebbeflut"} == {"ebbeflut.adapters", *MODULES}


@pytest.mark.parametrize("name", MODULES)
def test_no_name_is_public_by_accident(name):
    module = importlib.import_module(name)
    own = {k for k, v in vars(module).items() if getattr(v, "__module__", "") == name}
    assert {key for key in own if not key.startswith("_")} <= set(module.__all__)


def test_each_name_is_once_in_the_overview_and_once_on_a_page():
    tables = matches(FOLDER / "index.rst", r":signatures: none\n\n((?:   .*\n)+)")
    listed = [f"{module}.{name}" for module, table in tables for name in table.split()]
    assert sorted(listed) == sorted(name for name, _, _ in ENTRIES) == sorted(PUBLIC)


def test_what_the_pages_spell_out_agrees_with_the_code():
    for name, _, signature in ENTRIES:
        if signature not in ("", "()"):
            written = ast.parse(f"def f{signature}: ...").body[0].args
            names = [each.arg for each in (*written.args, *written.kwonlyargs)]
            actual = inspect.signature(PUBLIC[name]).parameters
            assert names == [each for each in actual if not each.startswith("_")]
    moves = (FOLDER / "moves.rst").read_text(encoding="utf-8")
    assert f":value: {ef.MAX_GAME_LENGTH}\n" in moves


def test_nothing_of_the_first_release_is_gone():
    for name in FIRST_RELEASE:
        assert pkgutil.resolve_name(name) is not None


@pytest.mark.parametrize("name", CALLABLES)
def test_arguments_errors_and_an_example_are_given(name):
    value = CALLABLES[name]
    arguments = inspect.signature(value).parameters.keys() - {"self", "cls"}
    described = re.findall(r"(?m)^    \**(\w+):", section(value, "Args"))
    assert set(described) == {each for each in arguments if not each.startswith("_")}
    assert ">>> " in value.__doc__
    if inspect.isfunction(value):
        for error in errors_raised_by(value):
            assert error in section(value, "Raises")


def errors_raised_by(function):
    """Yield the library's errors that the function's own lines show."""
    for node in ast.walk(ast.parse(textwrap.dedent(inspect.getsource(function)))):
        if isinstance(node, ast.Call):
            called = ast.unparse(node.func).removeprefix("ef.")
            has_bounds = called == "require_int" and len(node.args) > 2
            if has_bounds or called in ("require_choice", "require_language"):
                yield "InvalidValueError"
            elif called.endswith("Error") and called in ef.__all__:
                yield called


def test_a_later_name_has_its_version():
    documented = {
        name: value
        for name, value in (PUBLIC | METHODS).items()
        if getattr(value, "__name__", None) == name.rpartition(".")[2]
    }
    unmarked = [
        name
        for name, value in documented.items()
        if name not in FIRST_RELEASE
        and name.rpartition(".")[0] in {*MODULES, *FIRST_RELEASE}
        and not re.search(
            r"versionadded:: [\d.]+\n(?!    \S)", inspect.getdoc(value) + "\n"
        )
    ]
    assert unmarked == []
