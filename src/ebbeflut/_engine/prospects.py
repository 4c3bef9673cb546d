"""The judge's further features: clashes that are there, or close at hand.

For the top card of a square, and for either side:

undrawn match
    once for each undrawn card that matches it;
clash ahead
    a push left or up would bring it into a new line that has a matching top card.

For the card right under the top:

clash below
    it would clash if it were uncovered;
below meets below
    it would clash if it and another such card were both uncovered.

Sets of squares are integers here, with a byte for each cell.
"""

from collections.abc import Mapping
from itertools import compress
from typing import NamedTuple, TypeAlias

from ebbeflut._core.kernel import (
    CARD_AT,
    LINES,
    MATCHING_CARDS,
    ROUTE_OF,
    Cell,
    Layout,
    card_under,
    open_pushes,
    top_cards,
)
from ebbeflut._core.sides import Side
from ebbeflut._core.squares import SQUARES, Direction
from ebbeflut._engine.features import CELLS, OWNERS, feature, push_features

Undrawn: TypeAlias = Mapping[Side, frozenset[int]]

# For each card, a table for bytes.translate that marks the cards that match it.
_MARK_MATCHES = {
    card: bytes(other in matching for other in range(256))
    for card, matching in MATCHING_CARDS.items()
}


class _Spot(NamedTuple):
    """What is fixed for one side's card on one square. Pairs are for left and up."""

    lines: tuple[int, ...]
    lines_ahead: tuple[int, ...]
    undrawn_match: int
    top_features: tuple[int, ...]
    below_features: tuple[int, ...]


def _line(cell: int | None, direction: Direction) -> int:
    """Return the other squares on which a match lets that square's card go that way."""
    lines = [CELLS[line] for line, way in LINES if way is direction]
    return sum(256**c for line in lines if cell in line for c in line if c != cell)


def _spot(viewer: Side, side: Side, cell: int) -> _Spot:
    owner = OWNERS[side is not viewer]

    def features(*facts: str) -> tuple[int, ...]:
        kinds = (f"{fact}: {owner} {way}" for fact in facts for way in Direction)
        return tuple(feature(kind, cell, viewer) for kind in kinds)

    ahead = {way: ROUTE_OF[side][way][SQUARES[cell]].destination for way in Direction}
    return _Spot(
        lines=tuple(_line(cell, way) for way in Direction),
        lines_ahead=tuple(_line(ahead[way], way) for way in Direction),
        undrawn_match=feature(f"undrawn match: {owner}", cell, viewer),
        top_features=features("clash ahead"),
        below_features=features("clash below", "below meets below"),
    )


def _spots_by_card(viewer: Side) -> dict[int, list[_Spot]]:
    by_side = {side: [_spot(viewer, side, cell) for cell in CELLS] for side in Side}
    return {cell: by_side[card.side] for cell, card in CARD_AT.items()}


_SPOTS = {viewer: _spots_by_card(viewer) for viewer in Side}


def prospect_features(side: Side, layout: Layout, undrawn: Undrawn) -> list[int]:
    """Describe the board that ``side`` leaves, and the opponent's pushes on it."""
    features = [*push_features(side.opponent, open_pushes(layout, side.opponent))]
    tops = top_cards(layout)
    seconds = bytes([card and card_under(layout, card) for card in tops])
    to_come, spots = undrawn[side] | undrawn[side.opponent], _SPOTS[side]
    for cell, card in compress(enumerate(tops), tops):
        spot = spots[card][cell]
        features += [spot.undrawn_match] * len(MATCHING_CARDS[card] & to_come)
        high, (left, up) = _squares_matching(card, tops), spot.lines_ahead
        features += compress(spot.top_features, (high & left, high & up))
    for cell, card in compress(enumerate(seconds), seconds):
        spot = spots[card][cell]
        high, low = _squares_matching(card, tops), _squares_matching(card, seconds)
        left, up = spot.lines
        facts = (high & left, high & up, low & left, low & up)
        features += compress(spot.below_features, facts)
    return features


def _squares_matching(card: Cell, cards_by_square: bytes) -> int:
    return int.from_bytes(cards_by_square.translate(_MARK_MATCHES[card]), "little")
