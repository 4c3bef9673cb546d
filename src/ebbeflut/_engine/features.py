"""The inputs of the networks: *features*, seen from the mover's seat.

Both networks get the stacks, and the pushes that are open. Such a feature is one *kind*
of fact about one square. Its index is ``25 * kind + square``, and it may occur more
than once. A stack is reduced to its *shape*: an integer that begins with a 1, followed
by two bits for each card from the bottom up. They say whether the card is Flut's, and
whether it matches the one below. Shapes recur far more often than stacks, so the
networks cache their inputs by shape.

The judge also gets a feature for each pair of matching cards in play, which says whose
they are and in which two *places* they lie. These let it predict chains of clashes
that have not begun yet. A card's place is ``FACE_DOWN``, or ``25 * cover + square``.
The cover is 0 for a top card, 1 under its own side's cards only, and otherwise 2.
"""

from collections.abc import Iterable, Iterator, Mapping
from itertools import combinations, product
from operator import itemgetter
from typing import TypeAlias

from ebbeflut._core.components import SEAT, SQUARES, Direction, Side
from ebbeflut._core.kernel import (
    CARD_AT,
    CELL_COUNT,
    DECK_CELLS,
    MATCHING_CARDS,
    NOTHING,
    ROUTES,
    Cell,
    Layout,
    OpenPushes,
    card_under,
    cards_under,
    open_routes,
    top_cards,
)

Shape: TypeAlias = int
Undrawn: TypeAlias = Mapping[Side, frozenset[Cell]]

EMPTY_SHAPE: Shape = 1
CELLS = range(len(SQUARES))
OWNERS = ("own", "other")
SEAT_OF = {cell: SEAT[card.side] for cell, card in CARD_AT.items()}

CARD_BITS = {
    card: {c: 2 * seat + (c in MATCHING_CARDS[card]) for c in (NOTHING, *CARD_AT)}
    for card, seat in SEAT_OF.items()
}
"""``CARD_BITS[card][below]`` is the two bits that a card adds to a stack's shape."""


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


# The trained weights are stored in this order, so changing it needs a new training.
KINDS = (
    *(f"top: {pattern}" for pattern in _patterns()),
    *(f"covered: {owner}, {n} changes" for owner, n in product(OWNERS, range(4))),
    *(f"deep match: {owner}" for owner in OWNERS),
    *(f"may push: {way}" for way in Direction),
)
_KIND = {name: kind for kind, name in enumerate(KINDS)}


def feature(kind: str, cell: int, side: Side) -> int:
    """Return the index of a fact about a square, as ``side`` sees the board."""
    return len(CELLS) * _KIND[kind] + (cell if side is Side.EBBE else CELLS[-1] - cell)


def shapes_of(layout: Layout) -> list[Shape]:
    """Return the shape of each square's stack."""
    shapes = [EMPTY_SHAPE] * len(CELLS)
    for cell in CELLS:
        for card in reversed([*cards_under(layout, cell)]):
            shapes[cell] = shapes[cell] << 2 | CARD_BITS[card][card_under(layout, card)]
    return shapes


def stack_features(side: Side, cell: int, shape: Shape) -> Iterator[int]:
    """Yield a stack's features: its top three cards, and how each card is covered."""
    pattern, above, changes, depth = "top:", "", 0, 0
    while shape != EMPTY_SHAPE:
        seat, matches_below = shape >> 1 & 1, shape & 1
        owner = "own" if seat == SEAT[side] else "other"
        if depth < 3:
            pattern += f" {owner}"
            yield feature(pattern, cell, side)
            if matches_below:
                pattern += " matching"
        if depth:
            # Count the changes of owner above this card, since each one adds a turn
            # before the card can be uncovered.
            changes = min(changes + (owner != above), 3)
            yield feature(f"covered: {owner}, {changes} changes", cell, side)
        if depth >= 2 and matches_below:
            yield feature(f"deep match: {owner}", cell, side)
        shape, above, depth = shape >> 2, owner, depth + 1


_PUSH_FEATURE = {
    route: feature(f"may push: {route.move.direction}", route.origin, side)
    for side, routes in ROUTES.items()
    for route in routes
}


def push_features(side: Side, pushes: OpenPushes) -> Iterable[int]:
    """Return the features of a side's open pushes, as seen from its own seat."""
    return map(_PUSH_FEATURE.__getitem__, open_routes(side, pushes))


FACE_DOWN = 3 * len(CELLS)
_GONE = FACE_DOWN + 1  # The place of a scored or lost card, which has no features.
_PAIRS_OF_PLACES = _GONE * (_GONE + 1) // 2

MATCHING_GROUPS = {
    side: [
        itemgetter(*group)
        for n in range(5)
        for group in (deck[5 * n : 5 * n + 5], deck[n::5])
    ]
    for side, deck in DECK_CELLS.items()
}
"""For each letter and number, a getter of its five cards' items in ``places_of``."""


def places_of(side: Side, layout: Layout, undrawn: Undrawn) -> list[int]:
    """Return each card's place as ``side`` sees it, indexed by the card's cell."""
    places = [_GONE] * CELL_COUNT
    for cards in undrawn.values():
        for card in cards:
            places[card] = FACE_DOWN
    for square, top in enumerate(top_cards(layout)[:: 1 if side is Side.EBBE else -1]):
        card, cover = top, 0
        while card:
            if SEAT_OF[card] != SEAT_OF[top]:
                cover = 2
            places[card] = len(CELLS) * cover + square
            card, cover = card_under(layout, card), cover or 1
    return places


def pair_features(is_opponents: bool, places: Iterable[int]) -> list[int]:
    """Return a feature for each pair of these cards, unless both are face down."""
    first = len(KINDS) * len(CELLS)  # These features follow those of the squares.
    if is_opponents:
        first += _PAIRS_OF_PLACES
    return [
        first + high * (high + 1) // 2 + low
        for low, high in combinations(sorted(places), 2)
        if low < FACE_DOWN and high < _GONE
    ]
