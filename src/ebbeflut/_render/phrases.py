"""The phrases of both languages, which stand side by side in ``_assets/phrases``."""

import json
from collections.abc import Iterable, Mapping
from functools import cache
from importlib.resources import files
from typing import Literal, TypeAlias, get_args

from ebbeflut._core.checks import require_choice

Language: TypeAlias = Literal["en", "de"]
LANGUAGES: tuple[Language, ...] = get_args(Language)


def require_language(language: str) -> Language:
    """Return ``language`` if there are phrases in it."""
    return require_choice("language", language, LANGUAGES)


def say(language: Language, key: str, /, **facts: object) -> str:
    """Return the phrase with a key such as ``move.draw``, with its gaps filled.

    Each gap is a plain name, such as ``{card}``, for which ``facts`` has a value.
    """
    topic, name = key.split(".")
    return _phrases()[topic][name][language].format_map(facts)


def has_phrase(topic: str, name: str) -> bool:
    """Tell whether a topic has a phrase of this name."""
    return name in _phrases()[topic]


def listing(language: Language, items: Iterable[object], word: str = "and") -> str:
    """Join one or more items as in "a, b and c", or with ``"or"``."""
    *others, last = map(str, items)
    if not others:
        return last
    return say(language, f"list.{word}", others=", ".join(others), last=last)


@cache
def _phrases() -> Mapping[str, Mapping[str, Mapping[str, str]]]:
    parts = (read_asset(f"phrases/{part}.json") for part in ("game", "viewer", "page"))
    return {topic: each for part in parts for topic, each in json.loads(part).items()}


def read_asset(name: str) -> str:
    return (files("ebbeflut") / "_assets" / name).read_text(encoding="utf-8")
