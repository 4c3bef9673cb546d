"""The phrases of both languages, which stand side by side in ``phrases.json``."""

import json
from collections.abc import Iterable, Mapping
from functools import cache
from importlib.resources import files

from ebbeflut._core.checks import require_choice

LANGUAGES = ("en", "de")


def require_language(language: str) -> str:
    """Return ``language`` if there are phrases in it."""
    return require_choice("language", language, LANGUAGES)


def say(language: str, key: str, /, **facts: object) -> str:
    """Return the phrase with a key such as ``move.draw``, with its gaps filled."""
    topic, name = key.split(".")
    return _phrases()[topic][name][language].format_map(facts)


def listing(language: str, items: Iterable[object], conjunction: str = "and") -> str:
    """Join one or more items as in "a, b and c", or with ``"or"``."""
    *others, last = map(str, items)
    if not others:
        return last
    return say(language, f"list.{conjunction}", others=", ".join(others), last=last)


@cache
def _phrases() -> Mapping[str, Mapping[str, Mapping[str, str]]]:
    return dict(json.loads(read_asset("phrases.json")))


def read_asset(name: str) -> str:
    return (files("ebbeflut") / "_assets" / name).read_text(encoding="utf-8")
