"""Which cards clash (rule 8), and which pushes that opens (rule 9).

A side's open pushes are an integer with a bit for each of ``PUSHES``, so it is zero
exactly when the side has no clash.
"""

from collections.abc import Callable
from operator import itemgetter, lshift
from typing import NewType, TypeAlias

from ebbeflut._kernel.layout import CARD_AT, DECK_CELLS, NOTHING, Cell, Layout
from ebbeflut._kernel.memo import Memo
from ebbeflut._values.sides import Side
from ebbeflut._values.squares import Direction

OpenPushes = NewType("OpenPushes", int)
Recheck: TypeAlias = Callable[[OpenPushes, Layout], OpenPushes]
ALL_LEFTS, ALL_UPS = 2**25 - 1, 2**50 - 2**25

# The ten lines of the board as slices of its squares, with the push that a clash
# in each allows. Read one after another, they are in the order of ``PUSHES``.
LINES = (
    *((slice(first, first + 5), Direction.LEFT) for first in range(0, 25, 5)),
    *((slice(first, 25, 5), Direction.UP) for first in range(5)),
)
_FIRST_BITS = range(0, 5 * len(LINES), 5)
_split_into_lines = itemgetter(*(line for line, _ in LINES))

MATCHING_CARDS: dict[Cell, frozenset[Cell]] = {NOTHING: frozenset()} | {
    cell: frozenset(c for c in CARD_AT if c != cell and card.matches(CARD_AT[c]))
    for cell, card in CARD_AT.items()
}

# Tables for bytes.translate.
_WITHOUT_OPPONENT = {
    side: bytes(cell if cell in deck else NOTHING for cell in range(256))
    for side, deck in DECK_CELLS.items()
}


def _clashes_in(line: bytes) -> int:
    return sum(
        1 << place
        for place, card in enumerate(line)
        if not MATCHING_CARDS[card].isdisjoint(line)
    )


# A move changes three lines at most, so nearly every line has been seen before.
_CLASHES_IN = Memo(_clashes_in, size=2**16)


def open_pushes(layout: Layout, side: Side) -> OpenPushes:
    """Return the pushes that a side's clashes allow."""
    lines = _split_into_lines(layout.translate(_WITHOUT_OPPONENT[side]))
    clashes = map(_CLASHES_IN.__getitem__, lines)
    return OpenPushes(sum(map(lshift, clashes, _FIRST_BITS)))


def make_recheck(side: Side, origin: Cell, destination: Cell | None) -> Recheck:
    """Make a quick ``open_pushes`` for after a push between these squares.

    It takes the open pushes before it, and the layout after it.
    """
    changed = [
        (line, first_bit)
        for (line, _), first_bit in zip(LINES, _FIRST_BITS, strict=True)
        if not {origin, destination}.isdisjoint(range(25)[line])
    ]
    unchanged = ~sum(0b11111 << first_bit for _, first_bit in changed)
    without_opponent, clashes_in = _WITHOUT_OPPONENT[side], _CLASHES_IN
    # Spelt out, since this is the innermost loop. Of two lines, one is asked twice.
    (one, one_bit), (two, two_bit), (three, three_bit) = (changed * 2)[:3]

    def recheck(before: OpenPushes, after: Layout) -> OpenPushes:
        own = after.translate(without_opponent)
        fresh = (
            clashes_in[own[one]] << one_bit
            | clashes_in[own[two]] << two_bit
            | clashes_in[own[three]] << three_bit
        )
        # Naming the type would cost a call.
        return before & unchanged | fresh  # type: ignore[return-value]

    return recheck


def nobody_can_act(layout: Layout, cards_are_left: bool) -> bool:
    """Tell whether the game ends: no card is left to draw, and none clash (rule 17)."""
    return not (cards_are_left or any(open_pushes(layout, side) for side in Side))
