"""What the architecture page says of the code."""

import ast
import builtins
import re
from pathlib import Path
from pkgutil import resolve_name

import ebbeflut as ef

PAGE = Path(__file__).parents[1] / "docs/architecture.rst"


def test_the_table_has_each_rule_once_and_names_what_exists():
    text = PAGE.read_text(encoding="utf-8")
    table = text[text.index("Where each rule lives") : text.index("Working on it")]
    numbers = re.findall(r'^   "?(\d+)(?:, (\d+)")?,', table, re.MULTILINE)
    assert sorted(int(n) for pair in numbers for n in pair if n) == [*range(1, 21)]
    names = re.findall(r"``([\w.]+)``", table)
    assert len(names) >= len(numbers)
    for name in names:
        assert resolve_name(f"ebbeflut.{name}")


def looks_inside(node):
    """Return the expressions that this node indexes, iterates or measures."""
    match node:
        case ast.Subscript(value) | ast.Attribute(value) | ast.Starred(value):
            return [value]
        case ast.For(iter=value) | ast.comprehension(iter=value):
            return [value]
        case ast.Compare(ops=[ast.In() | ast.NotIn()], comparators=values):
            return values
        case ast.Call(ast.Name(name), values) if hasattr(builtins, name):
            return values
    return []


def test_only_the_kernel_looks_inside_a_layout():
    readers = {
        path.name
        for path in Path(ef.__file__).parent.rglob("*.py")
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8")))
        for value in looks_inside(node)
        if getattr(value, "id", getattr(value, "attr", "")) in ("layout", "_layout")
    }
    assert readers == {"kernel.py"}
