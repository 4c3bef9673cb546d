"""Following the legal pushes along a chain, without reading the whole board anew.

*Flags* are the bytes of ``push_flags`` as one integer, so they are zero just when the
side has no clash. A push changes three lines at most, and only those are looked up.
"""

from collections.abc import Callable
from functools import partial
from itertools import compress
from typing import TypeAlias

from ebbeflut._rules.paths import PATHS, Path
from ebbeflut._values.clashes import LINES, ONLY, flags_of_line, push_flags
from ebbeflut._values.layout import SQUARE_CELL, Layout
from ebbeflut._values.memo import Memo
from ebbeflut._values.sides import Side

Flags: TypeAlias = int
Update: TypeAlias = Callable[[Flags, Layout], Flags]
"""Takes the flags before a push and the layout after it, and gives the flags after."""

_BITS_PER_LINE = 5 * 8
_WHOLE_LINE = 2**_BITS_PER_LINE - 1


def flags_of(layout: Layout, side: Side) -> Flags:
    """Read a side's flags from the whole board."""
    return _as_int(push_flags(layout, side))


def _as_int(flags: bytes) -> int:
    return int.from_bytes(flags, "little")


def _update(side: Side, path: Path) -> Update:
    squares, ends = range(len(SQUARE_CELL)), {path.origin, path.destination}
    touched = [
        (line, number * _BITS_PER_LINE)
        for number, (line, _) in enumerate(LINES)
        if not ends.isdisjoint(squares[line])
    ]
    untouched = ~sum(_WHOLE_LINE << offset for _, offset in touched)
    only_own = ONLY[side]

    def update(flags: Flags, after: Layout) -> Flags:
        own = after.translate(only_own)
        flags &= untouched
        for line, offset in touched:
            flags |= _LINE_FLAGS[own[line]] << offset
        return flags

    return update


def _open_paths(side: Side, flags: Flags) -> tuple[tuple[Path, Update], ...]:
    steps = _STEPS[side]
    return tuple(compress(steps, flags.to_bytes(len(steps), "little")))


_LINE_FLAGS = Memo[bytes, int](lambda line: _as_int(flags_of_line(line)), size=2**16)
_STEPS = {side: [(path, _update(side, path)) for path in PATHS[side]] for side in Side}

# OPEN_PATHS[side][flags] holds the legal pushes in order, each with its update.
OPEN_PATHS = {side: Memo(partial(_open_paths, side), size=2**13) for side in Side}
