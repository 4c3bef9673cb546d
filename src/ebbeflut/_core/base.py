"""What all values have in common."""

import enum
from functools import total_ordering
from typing import TYPE_CHECKING, Never, Self

from ebbeflut._core.checks import quote
from ebbeflut._core.errors import InvalidValueError


class Value:
    """Base of the frozen classes: being immutable, a value is never copied."""

    __slots__ = ()

    def __copy__(self) -> Self:
        return self

    def __deepcopy__(self, memo: object) -> Self:
        return self

    def __format__(self, spec: str) -> str:
        return format(str(self), spec)


class ValueEnum(enum.Enum):
    """Base of the enums, which print as their value."""

    # Hash by identity, which is safe since members are singletons. Enum's own hash is
    # written in Python, and would be the slowest part of every table look-up.
    if not TYPE_CHECKING:
        __hash__ = object.__hash__

    @classmethod
    def _missing_(cls, value: object) -> Never:
        raise InvalidValueError(f"{quote(value)} is not a valid {cls.__name__}")

    def __repr__(self) -> str:
        return f"{type(self).__name__}.{self.name}"

    def __str__(self) -> str:
        return str(self.value)


@total_ordering
class SortedEnum(ValueEnum):
    """Base of the enums that sort by value. Define the members in that order."""

    def __lt__(self, other: Self) -> bool:
        if type(other) is not type(self):
            return NotImplemented
        return bool(self.value < other.value)
