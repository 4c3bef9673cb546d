"""The inputs of the networks.

A feature is one *kind* of fact about one square, seen from the mover's seat. Its index
is ``25 * kind + square``, and it may occur more than once.

Both networks get the stacks, and the pushes that are open. A stack is reduced to its
*shape*: an integer that begins with a 1, followed by two bits for each card from the
bottom up. They say whether the card is Flut's, and whether it matches the one below.
Shapes recur far more often than stacks, so the networks cache their inputs by shape.

The judge also gets clashes that could soon arise, for the cards of both sides:

undrawn match
    once for each undrawn card that matches the top card;
clash ahead
    a push left or up would bring the top card into line with a matching top card;
clash below
    the card under the top would clash if it were uncovered;
below meets below
    it would clash if it and another such card were both uncovered.
"""

from collections.abc import Iterable, Iterator, Mapping
from itertools import compress, product
from typing import NamedTuple, TypeAlias

from ebbeflut._core.kernel import (
    CARD_AT,
    LINES,
    MATCHING_CARDS,
    NOTHING,
    ROUTE_OF,
    ROUTES,
    Cell,
    Layout,
    OpenPushes,
    card_under,
    cards_under,
    open_pushes,
    open_routes,
    top_cards,
)
from ebbeflut._core.sides import SEAT, Side
from ebbeflut._core.squares import SQUARES, Direction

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
    """Describe a stack: its top three cards exactly, and how deeply each is buried."""
    pattern, above, changes, depth = "top:", "", 0, 0
    while shape != EMPTY_SHAPE:
        owner = OWNERS[(shape >> 1 & 1) != SEAT[side]]
        if depth < 3:
            pattern += f" {owner}"
            yield feature(pattern, cell, side)
            pattern += " matching" * (shape & 1)
        if depth:
            # Each change of owner above a card is one more turn until it is free.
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


# For each card, a table for bytes.translate that marks the cards that match it.
_MARK_MATCHES = {
    card: bytes(other in matching for other in range(256))
    for card, matching in MATCHING_CARDS.items()
}


class _SquareData(NamedTuple):
    """Lookup data for one side's card on one square.

    Pairs are for left and up. A set of squares is a mask with one byte for each.
    """

    lines: tuple[int, ...]
    lines_ahead: tuple[int, ...]
    undrawn_match: int
    top_features: tuple[int, ...]
    below_features: tuple[int, ...]


def _line(cell: int | None, direction: Direction) -> int:
    """Return the squares on which a matching card allows a push from ``cell``."""
    lines = [CELLS[line] for line, way in LINES if way is direction]
    return sum(256**c for line in lines if cell in line for c in line if c != cell)


def _square_data(viewer: Side, side: Side, cell: int) -> _SquareData:
    owner = OWNERS[side is not viewer]

    def features(*facts: str) -> tuple[int, ...]:
        kinds = (f"{fact}: {owner} {way}" for fact in facts for way in Direction)
        return tuple(feature(kind, cell, viewer) for kind in kinds)

    ahead = {way: ROUTE_OF[side][way][SQUARES[cell]].destination for way in Direction}
    return _SquareData(
        lines=tuple(_line(cell, way) for way in Direction),
        lines_ahead=tuple(_line(ahead[way], way) for way in Direction),
        undrawn_match=feature(f"undrawn match: {owner}", cell, viewer),
        top_features=features("clash ahead"),
        below_features=features("clash below", "below meets below"),
    )


def _square_data_by_card(viewer: Side) -> dict[int, list[_SquareData]]:
    by_side = {
        side: [_square_data(viewer, side, cell) for cell in CELLS] for side in Side
    }
    return {cell: by_side[card.side] for cell, card in CARD_AT.items()}


_SQUARE_DATA = {viewer: _square_data_by_card(viewer) for viewer in Side}


def judge_features(side: Side, layout: Layout, undrawn: Undrawn) -> list[int]:
    """List the judge's inputs besides the stacks, once ``side`` has ended its turn."""
    features = [*push_features(side.opponent, open_pushes(layout, side.opponent))]
    tops = top_cards(layout)
    seconds = bytes([card and card_under(layout, card) for card in tops])
    to_come, data = undrawn[side] | undrawn[side.opponent], _SQUARE_DATA[side]
    for cell, card in compress(enumerate(tops), tops):
        square = data[card][cell]
        features += [square.undrawn_match] * len(MATCHING_CARDS[card] & to_come)
        high, (left, up) = _squares_matching(card, tops), square.lines_ahead
        features += compress(square.top_features, (high & left, high & up))
    for cell, card in compress(enumerate(seconds), seconds):
        square = data[card][cell]
        high, low = _squares_matching(card, tops), _squares_matching(card, seconds)
        left, up = square.lines
        facts = (high & left, high & up, low & left, low & up)
        features += compress(square.below_features, facts)
    return features


def _squares_matching(card: Cell, cards_by_square: bytes) -> int:
    return int.from_bytes(cards_by_square.translate(_MARK_MATCHES[card]), "little")
