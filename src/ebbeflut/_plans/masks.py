"""Following the legal pushes along a chain, without reading the whole board anew.

A *mask* is the bytes of ``push_flags`` as one integer, so it is zero just when the side
has no clash. A push changes three lines at most, and only those are looked up.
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

Mask: TypeAlias = int
Update: TypeAlias = Callable[[Mask, Layout], Mask]

_BITS_PER_LINE = 5 * 8  # A byte for each square.
_WHOLE_LINE = 2**_BITS_PER_LINE - 1


def mask_of(layout: Layout, side: Side) -> Mask:
    """Read a side's mask from the whole board."""
    return _as_mask(push_flags(layout, side))


def _as_mask(flags: bytes) -> Mask:
    return int.from_bytes(flags, "little")


def _make_update(side: Side, path: Path) -> Update:
    """Make the function from the mask before this push and the layout after it."""
    cells = list(SQUARE_CELL.values())
    changed = [
        (line, number * _BITS_PER_LINE)
        for number, (line, _) in enumerate(LINES)
        if path.origin in cells[line] or path.destination in cells[line]
    ]
    unchanged = ~sum(_WHOLE_LINE << offset for _, offset in changed)
    only_own = ONLY[side]

    def update(mask: Mask, after: Layout) -> Mask:
        own = after.translate(only_own)
        mask &= unchanged
        for line, offset in changed:
            mask |= _LINE_MASKS[own[line]] << offset
        return mask

    return update


def _open_paths(side: Side, mask: Mask) -> tuple[tuple[Path, Update], ...]:
    paths = _ALL_PATHS[side]
    return tuple(compress(paths, mask.to_bytes(len(paths), "little")))


_LINE_MASKS = Memo[bytes, Mask](lambda line: _as_mask(flags_of_line(line)), size=2**16)
_ALL_PATHS = {
    side: [(path, _make_update(side, path)) for path in PATHS[side]] for side in Side
}

# OPEN_PATHS[side][mask] holds the legal pushes in order, each with its update.
OPEN_PATHS = {side: Memo(partial(_open_paths, side), size=2**13) for side in Side}
