"""Looking at the next lines without consuming them."""

from collections import deque
from collections.abc import Iterable, Iterator
from typing import Generic, TypeVar

T = TypeVar("T")

MOST_LINES = 100
"""How far the reader looks ahead. This bounds its memory, whatever a file holds."""


class Lookahead(Generic[T]):
    """An iterable that lets the body of a loop look at the next items, or skip them."""

    def __init__(self, items: Iterable[T]) -> None:
        self._items = iter(items)
        self._waiting: deque[T] = deque()

    def __iter__(self) -> Iterator[T]:
        for item in self._items:
            yield item
            while self._waiting:
                yield self._waiting.popleft()

    def ahead(self) -> Iterator[T]:
        """Yield the next items, at most `MOST_LINES`, and leave them in place."""
        for index in range(MOST_LINES):
            if index == len(self._waiting):
                if (item := next(self._items, None)) is None:
                    return
                self._waiting.append(item)
            yield self._waiting[index]

    def peek(self) -> T | None:
        """Return the next item, if there is one, and leave it in place."""
        return next(self.ahead(), None)

    def skip(self, count: int) -> None:
        """Consume items that `ahead` has shown."""
        for _ in range(count):
            self._waiting.popleft()
