"""The tags and comments of a record."""

import re
from collections.abc import Iterator, Mapping
from typing import Any, TypeVar

import attrs

from ebbeflut._core.base import Value
from ebbeflut._core.checks import require, require_all, require_int

K = TypeVar("K")
V = TypeVar("V")

# Matches a control code, or a lone surrogate, which UTF-8 cannot encode.
_UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff]")


@attrs.frozen(eq=False, repr=False)
class FrozenMap(Value, Mapping[K, V]):
    """A read-only dict that can be hashed and pickled, unlike ``MappingProxyType``."""

    _items: dict[K, V]

    def __getitem__(self, key: K) -> V:
        return self._items[key]

    def __iter__(self) -> Iterator[K]:
        return iter(self._items)

    def __len__(self) -> int:
        return len(self._items)

    def __hash__(self) -> int:
        return hash(frozenset(self._items.items()))

    def __repr__(self) -> str:
        return repr(self._items)


NO_NOTES: Mapping[Any, Any] = FrozenMap({})


def frozen_tags(tags: Mapping[str, str]) -> Mapping[str, str]:
    """Check and freeze a record's tags."""
    require("tags", tags, Mapping, "a mapping of text to text")
    require_all("the tags' names", tags, str)
    require_all("the tags' values", tags.values(), str)
    return FrozenMap(dict(tags))


def frozen_comments(comments: Mapping[int, str]) -> Mapping[int, str]:
    """Check, tidy and freeze a record's comments."""
    require("comments", comments, Mapping, "a mapping of move counts to text")
    tidy = {}
    for count, text in comments.items():
        lines = tidy_lines(require("a comment", text, str))
        tidy[require_int("a comment's move count", count, 0)] = "\n".join(lines).strip()
    return FrozenMap({count: text for count, text in sorted(tidy.items()) if text})


def tidy_lines(text: str) -> list[str]:
    """Split a comment into lines, without control codes or space around them."""
    return [_UNPRINTABLE.sub(" ", line).strip() for line in text.splitlines()]


def up_to(notes: Mapping[int, V], count: int) -> Mapping[int, V]:
    """Return the comments or variations that follow no more than ``count`` moves."""
    return FrozenMap({n: note for n, note in notes.items() if n <= count})
