"""The names that records and results give to players."""

import reprlib
from functools import partial


def name_of(player: object) -> str:
    """Return a short name for a player that is the same in every process."""
    if isinstance(player, partial):
        arguments = [_ARGUMENT.repr(value) for value in player.args]
        for keyword, value in sorted(player.keywords.items()):
            arguments.append(f"{keyword}={_ARGUMENT.repr(value)}")
        return f"{name_of(player.func)}({', '.join(arguments)})"
    if isinstance(name := getattr(player, "__name__", None), str):
        return name
    text = repr(player)
    return type(player).__name__ if " at 0x" in text or len(text) > 100 else text


class _ArgumentRepr(reprlib.Repr):
    """Unlike ``repr``, this sorts sets, shortens big values and shows no address."""

    def repr_instance(self, x: object, level: int) -> str:
        return name_of(x)


_ARGUMENT = _ArgumentRepr()
_ARGUMENT.maxstring = 100  # Paths of checkpoints may differ only in the middle.
_ARGUMENT.maxlist = _ARGUMENT.maxtuple = _ARGUMENT.maxdict = 20
