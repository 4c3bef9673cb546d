"""A mapping that can be part of a frozen value."""

from collections.abc import Iterator, Mapping
from typing import TypeVar

from ebbeflut._core.base import Value

K = TypeVar("K")
V = TypeVar("V")


class FrozenMap(Value, Mapping[K, V]):
    """A read-only dict that hashes and pickles, as ``MappingProxyType`` does not."""

    __slots__ = ("_items",)

    def __init__(self, items: Mapping[K, V]) -> None:
        self._items = dict(items)

    def __getitem__(self, key: K) -> V:
        return self._items[key]

    def __iter__(self) -> Iterator[K]:
        return iter(self._items)

    def __len__(self) -> int:
        return len(self._items)

    def __hash__(self) -> int:
        return hash(frozenset(self._items.items()))

    def __reduce__(self) -> tuple[object, ...]:
        return FrozenMap, (self._items,)

    def __repr__(self) -> str:
        return repr(self._items)
