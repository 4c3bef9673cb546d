"""The phrases of both languages, which stand side by side in ``phrases.json``."""

import json
from collections.abc import Iterable, Mapping
from functools import cache
from importlib.resources import files

from ebbeflut._core.checks import quote, require
from ebbeflut._core.errors import InvalidValueError

LANGUAGES = ("en", "de")


def require_language(language: str) -> str:
    """Return ``language`` if there are phrases in it."""
    if require("language", language, str) not in LANGUAGES:
        known = " or ".join(map(repr, LANGUAGES))
        raise InvalidValueError(f"language must be {known}, not {quote(language)}")
    return language


def say(language: str, key: str, /, **facts: object) -> str:
    """Return the phrase with a key such as ``move.draw``, with its gaps filled."""
    topic, name = key.split(".")
    return _phrases()[topic][name][language].format_map(facts)


def listing(language: str, items: Iterable[object]) -> str:
    """Join one or more items as in "a, b and c"."""
    *others, last = map(str, items)
    if not others:
        return last
    return say(language, "list.and", others=", ".join(others), last=last)


@cache
def _phrases() -> Mapping[str, Mapping[str, Mapping[str, str]]]:
    return dict(json.loads(read_asset("phrases.json")))


def read_asset(name: str) -> str:
    """Return the text of one of the files."""
    return (files("ebbeflut") / "_assets" / name).read_text(encoding="utf-8")
