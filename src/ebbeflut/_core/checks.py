"""Checks of arguments, with messages that name the cause."""

import enum
import math
import operator
from collections.abc import Callable, Collection, Iterable
from typing import TypeVar, cast

from ebbeflut._core.errors import InvalidValueError, NotationError

T = TypeVar("T")
S = TypeVar("S", bound=str)
E = TypeVar("E", bound=enum.Enum)

_LONGEST_QUOTE = 60


def quote(value: object) -> str:
    """Show the user's input in a message: short, on one line, control codes escaped."""
    if isinstance(value, int) and value.bit_length() > 3 * _LONGEST_QUOTE:
        return "a huge number"  # repr() raises for an int of over 4,300 digits.
    text = repr(value)
    return text if len(text) <= _LONGEST_QUOTE else text[:_LONGEST_QUOTE] + "..."


def one_of(choices: Iterable[object]) -> str:
    """Join one or more choices as in "a, b or c"."""
    *others, last = map(str, choices)
    return f"{', '.join(others)} or {last}" if others else last


def wrong_type(
    name: str, expected: str, value: object, parser: str | None = None
) -> TypeError:
    """Make the error for a wrong type. For a string, suggest ``parser``."""
    # Only the simplest values are quoted: a state's repr would give away the deal.
    got = type(value).__name__
    if value is None:
        got = "None"
    elif isinstance(value, type):
        got = f"the class {value.__name__} itself"
    elif isinstance(value, str | int | float):
        got += f" {quote(value)}"
    hint = f"; use {parser} to read text" if parser and isinstance(value, str) else ""
    return TypeError(f"{name} must be {expected}, not {got}{hint}")


def require(name: str, value: object, kind: type[T], expected: str = "") -> T:
    """Return ``value`` if it is a ``kind``, and otherwise raise a TypeError.

    ``expected`` describes the type in the message. By default it is the class's name.
    """
    if isinstance(value, kind):
        return value
    article = "an" if kind.__name__[0] in "AEIOUaeiou" else "a"
    parser = f"{kind.__name__}.parse" if hasattr(kind, "parse") else None
    raise wrong_type(name, expected or f"{article} {kind.__name__}", value, parser)


def require_int(
    name: str, value: object, lowest: float = -math.inf, highest: float = math.inf
) -> int:
    """Return ``value`` as a plain int. NumPy's integers pass; ``True`` does not."""
    if isinstance(value, bool) or not hasattr(value, "__index__"):
        raise wrong_type(name, "an int", value)
    number = operator.index(value)
    if not lowest <= number <= highest:
        has_highest = highest < math.inf
        allowed = f"from {lowest} to {highest}" if has_highest else f"at least {lowest}"
        raise InvalidValueError(f"{name} must be {allowed}, not {quote(number)}")
    return number


def require_choice(name: str, value: object, choices: Collection[S]) -> S:
    """Return ``value`` if it is one of these strings."""
    if require(name, value, str) not in choices:
        allowed = one_of(map(repr, choices))
        raise InvalidValueError(f"{name} must be {allowed}, not {quote(value)}")
    return cast("S", value)


def require_items(name: str, value: object, expected: str) -> tuple[object, ...]:
    """Return the items of a sequence. Refuse text, and sets, whose order varies."""
    is_refused = isinstance(value, str | bytes | set | frozenset)
    if is_refused or not isinstance(value, Iterable):
        raise wrong_type(name, expected, value)
    return tuple(value)


def require_all(name: str, values: object, kind: type[T]) -> tuple[T, ...]:
    """Return a sequence of ``kind`` as a tuple."""
    items = require_items(name, values, f"a sequence of {kind.__name__} values")
    item_name = f"each item of {name}"
    return tuple([require(item_name, item, kind) for item in items])


def require_unordered(name: str, values: object, kind: type[T]) -> tuple[T, ...]:
    """Return a collection of ``kind`` whose order does not matter, as a tuple."""
    if isinstance(values, set | frozenset):
        values = tuple(values)
    return require_all(name, values, kind)


def parse_member(kind: type[E], text: str, expected: str) -> E:
    """Read an enum's value in any letter case, ignoring spaces."""
    name = "".join(require("text", text, str).lower().split())
    try:
        return kind(name)
    except ValueError:
        raise NotationError(
            f"{quote(text)} is not a {kind.__name__.lower()}: expected {expected}"
        ) from None


def is_a(kind: type[T]) -> Callable[[object, object, T], object]:
    """Make an attrs validator that checks a field's type.

    It replaces attrs's own ``instance_of``, whose error message prints as a tuple.
    """

    def validate(instance: object, attribute: object, value: T) -> object:
        return require(getattr(attribute, "alias", "value"), value, kind)

    return validate


def is_none_or(kind: type[T]) -> Callable[[object, object, T | None], object]:
    """Make an attrs validator like :func:`is_a` that also accepts ``None``."""
    check = is_a(kind)

    def validate(instance: object, attribute: object, value: T | None) -> object:
        return None if value is None else check(instance, attribute, value)

    return validate
