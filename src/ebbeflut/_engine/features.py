"""What the networks are told about a board.

Each feature is a *kind* of fact about one square, seen from the mover's seat. Its
number is ``25 * kind + square``, and it may occur more than once.

A stack is described by its *shape*: an integer that begins with a 1, followed by two
bits for each card from the bottom up. They say whether the card is Flut's, and whether
it matches the one below. Shapes recur far more often than stacks do, so what they add
to a network is worth caching.
"""

from collections.abc import Iterable, Iterator
from itertools import product
from typing import TypeAlias

from ebbeflut._core.kernel import (
    CARD_AT,
    MATCHING_CARDS,
    NOTHING,
    ROUTES,
    Layout,
    OpenPushes,
    card_under,
    cards_under,
    open_routes,
)
from ebbeflut._core.sides import SEAT, Side
from ebbeflut._core.squares import SQUARES, Direction

Shape: TypeAlias = int

EMPTY_SHAPE: Shape = 1
CELLS = range(len(SQUARES))
OWNERS = ("own", "other")
SEAT_OF = {cell: SEAT[card.side] for cell, card in CARD_AT.items()}

CARD_BITS = {
    card: {c: 2 * seat + (c in MATCHING_CARDS[card]) for c in (NOTHING, *CARD_AT)}
    for card, seat in SEAT_OF.items()
}
"""The bits that a card adds to a shape, by the card that it lands on."""


def _patterns() -> Iterator[str]:
    """Name each way in which the upper one to three cards of a stack can look."""
    patterns = list(OWNERS)
    for _ in range(3):
        yield from patterns
        patterns = [
            pattern + below
            for pattern in patterns
            for below in (" own", " other", " matching " + pattern.split()[-1])
        ]


# The weights depend on this order.
GUIDE_KINDS = (
    *(f"top: {pattern}" for pattern in _patterns()),
    *(f"covered: {owner}, {n} changes" for owner, n in product(OWNERS, range(4))),
    *(f"deep match: {owner}" for owner in OWNERS),
    *(f"may push: {way}" for way in Direction),
)
KINDS = (
    *GUIDE_KINDS,
    *(f"undrawn match: {owner}" for owner in OWNERS),
    *(f"clash ahead: {owner} {way}" for owner, way in product(OWNERS, Direction)),
    *(f"clash below: {owner} {way}" for owner, way in product(OWNERS, Direction)),
    *(f"below meets below: {owner} {way}" for owner, way in product(OWNERS, Direction)),
)
_KIND = {name: kind for kind, name in enumerate(KINDS)}


def feature(kind: str, cell: int, side: Side) -> int:
    """Return the number of a fact about a square, as ``side`` sees the board."""
    return len(CELLS) * _KIND[kind] + (cell if side is Side.EBBE else CELLS[-1] - cell)


def shapes_of(layout: Layout) -> list[Shape]:
    """Return the shape of each square's stack."""
    shapes = [EMPTY_SHAPE] * len(CELLS)
    for cell in CELLS:
        for card in reversed([*cards_under(layout, cell)]):
            shapes[cell] = shapes[cell] << 2 | CARD_BITS[card][card_under(layout, card)]
    return shapes


def stack_features(side: Side, cell: int, shape: Shape) -> Iterator[int]:
    """Describe a stack: its upper cards exactly, and the others by their chances."""
    pattern, above, changes, depth = "top:", "", 0, 0
    while shape != EMPTY_SHAPE:
        owner = OWNERS[(shape >> 1 & 1) != SEAT[side]]
        if depth < 3:
            pattern += f" {owner}"
            yield feature(pattern, cell, side)
            pattern += " matching" * (shape & 1)
        if depth:
            # A card under both sides' cards needs both sides' help to get out.
            changes = min(changes + (owner != above), 3)
            yield feature(f"covered: {owner}, {changes} changes", cell, side)
        if depth >= 2 and shape & 1:
            yield feature(f"deep match: {owner}", cell, side)
        shape, above, depth = shape >> 2, owner, depth + 1


_PUSH_FEATURE = {
    route: feature(f"may push: {route.move.direction}", route.origin, side)
    for side, routes in ROUTES.items()
    for route in routes
}


def push_features(side: Side, pushes: OpenPushes) -> Iterable[int]:
    """Describe the pushes that a side has, as seen from its own seat."""
    return map(_PUSH_FEATURE.__getitem__, open_routes(side, pushes))
