"""The architecture page's table from rule to code."""

import re
from pathlib import Path
from pkgutil import resolve_name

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
