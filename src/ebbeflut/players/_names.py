"""The names that records and results give to players.

Records get published, and a player may hold a secret such as an API key. So a name
never comes from the ``repr`` of a user's object, and shows no values but numbers,
booleans and ``None``.
"""

import dataclasses
from collections.abc import Iterable, Mapping
from functools import partial
from numbers import Integral, Real

import attrs

_HIDDEN = "..."
_LONGEST_NUMBER = 24  # In characters; enough for any float.


def name_of(player: object) -> str:
    """Return a name for a player that is the same in every process."""
    if isinstance(name := getattr(player, "__name__", None), str):
        return name
    if isinstance(player, partial):
        keywords = dict(sorted(player.keywords.items()))
        return _as_call(name_of(player.func), player.args, keywords)
    kind = type(player)
    if kind.__module__.startswith("ebbeflut.players."):
        return repr(player)
    if dataclasses.is_dataclass(kind):
        fields = [field.name for field in dataclasses.fields(kind) if field.repr]
    elif attrs.has(kind):
        # Leave out a field with its own `repr` function, which usually masks a secret.
        fields = [field.name for field in attrs.fields(kind) if field.repr is True]
    else:
        return kind.__name__
    values = {field: getattr(player, field, _HIDDEN) for field in fields}
    return _as_call(kind.__name__, (), values)


def _as_call(name: str, args: Iterable[object], keywords: Mapping[str, object]) -> str:
    arguments = [_shown(value) for value in args]
    arguments += [f"{keyword}={_shown(value)}" for keyword, value in keywords.items()]
    return f"{name}({', '.join(arguments)})"


def _shown(value: object) -> str:
    """Write a number as a built-in one, since a subclass's ``repr`` may hold text."""
    if value is None or isinstance(value, bool):
        return repr(value)
    if not isinstance(value, Real):
        return _HIDDEN
    try:
        text = repr(int(value) if isinstance(value, Integral) else float(value))
    except (TypeError, ValueError, OverflowError):  # Such as NumPy's timedelta64.
        return _HIDDEN
    return text if len(text) <= _LONGEST_NUMBER else _HIDDEN
