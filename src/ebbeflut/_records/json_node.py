"""Walking through JSON data, with errors that name the key."""

from collections.abc import Callable, Mapping
from typing import Any, TypeVar, cast

import attrs

from ebbeflut._core.checks import quote
from ebbeflut._core.errors import NotationError

T = TypeVar("T")

_JSON_NAMES: dict[type, str] = {
    bool: "true or false",
    int: "an integer",
    float: "a fraction",
    str: "a string",
    list: "an array",
    dict: "an object",
    type(None): "null",
}
_ACCEPTED_AS: dict[type, Any] = {list: list | tuple, dict: Mapping}


@attrs.frozen
class JsonNode:
    """A piece of JSON data, and the path that leads to it."""

    value: object
    path: str

    def error(self, message: str) -> NotationError:
        """Make an error that names this place."""
        return NotationError(f"{self.path}: {message}")

    def of_type(self, kind: type[T]) -> T:
        """Return the value if it is of that JSON type. ``true`` is not an integer."""
        value = self.value
        is_stray_bool = isinstance(value, bool) and kind is not bool
        if is_stray_bool or not isinstance(value, _ACCEPTED_AS.get(kind, kind)):
            found = _JSON_NAMES.get(type(value), type(value).__name__)
            raise self.error(f"expected {_JSON_NAMES[kind]}, not {found}")
        return cast("T", value)

    def __getitem__(self, key: str) -> "JsonNode":
        if key not in (members := self.of_type(dict)):
            raise self.error(f"the key {key!r} is missing")
        return JsonNode(members[key], f"{self.path}.{key}")

    def members(self, *allowed: str) -> dict[str, "JsonNode"]:
        """Return an object's members. A key that is not in ``allowed`` is an error."""
        for key in self.of_type(dict):
            if key not in allowed:
                raise self.error(f"the key {quote(key)} is unknown")
        return {key: self[key] for key in self.of_type(dict)}

    def entries(self) -> dict[str, "JsonNode"]:
        """Return the members of an object that may have any keys."""
        items = self.of_type(dict)
        keys = [JsonNode(key, self.path).of_type(str) for key in items]
        return {key: JsonNode(items[key], f"{self.path}[{quote(key)}]") for key in keys}

    def items(self) -> list["JsonNode"]:
        """Return an array's items."""
        items = enumerate(self.of_type(list))
        return [JsonNode(item, f"{self.path}[{index}]") for index, item in items]

    def read(self, parse: Callable[[str], T]) -> T:
        """Parse a string, and name this place in any error."""
        text = self.of_type(str)
        try:
            return parse(text)
        except NotationError as error:
            raise self.error(str(error)) from None

    def choice(self, choices: Mapping[str, T]) -> T:
        """Look this string up in ``choices``, and return the value found there."""
        if (name := self.of_type(str)) not in choices:
            expected = " or ".join(map(repr, choices))
            raise self.error(f"expected {expected}, not {quote(name)}")
        return choices[name]

    def read_or_null(self, parse: Callable[[str], T]) -> T | None:
        """Parse a string that may also be null."""
        return None if self.value is None else self.read(parse)
