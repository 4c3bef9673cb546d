"""A bounded cache for the innermost loops."""

from collections.abc import Callable
from typing import TypeVar

K = TypeVar("K")
V = TypeVar("V")


class Memo(dict[K, V]):
    """A cache of a function's results, which is cleared when it is full.

    A hit is a plain dict look-up, without the bookkeeping of ``lru_cache``.
    """

    __slots__ = ("_function", "_size")

    def __init__(self, function: Callable[[K], V], size: int) -> None:
        self._function = function
        self._size = size

    def __missing__(self, key: K) -> V:
        if len(self) >= self._size:
            self.clear()
        self[key] = result = self._function(key)
        return result
