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

Sets of squares are integers here, with a bit for each cell.
"""

from collections.abc import Iterable, Mapping
from itertools import compress
from typing import NamedTuple, TypeAlias

from ebbeflut._rules.paths import PATH_OF
from ebbeflut._values.cards import LETTERS, NUMBERS
from ebbeflut._values.clashes import LINES, PARTNERS, push_flags
from ebbeflut._values.layout import CARD_AT, TOPS, Layout
from ebbeflut._values.sides import Side
from ebbeflut._values.squares import SQUARES, Direction
from ebbeflut.players._search.features import CELLS, OWNERS, feature, push_features

Undrawn: TypeAlias = Mapping[Side, frozenset[int]]

# Cards match if they are in a group together: a side's letter, or a side's number.
_GROUPS = [(side, mark) for side in Side for mark in (*LETTERS, *NUMBERS)]
_GROUPS_OF = {
    cell: (
        _GROUPS.index((card.side, card.letter)),
        _GROUPS.index((card.side, card.number)),
    )
    for cell, card in CARD_AT.items()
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
    return sum(1 << c for line in lines if cell in line for c in line if c != cell)


def _spot(viewer: Side, side: Side, cell: int) -> _Spot:
    owner = OWNERS[side is not viewer]

    def features(*facts: str) -> tuple[int, ...]:
        kinds = (f"{fact}: {owner} {way}" for fact in facts for way in Direction)
        return tuple(feature(kind, cell, viewer) for kind in kinds)

    ahead = {way: PATH_OF[side][way][SQUARES[cell]].destination for way in Direction}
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
    features = [*push_features(side.opponent, push_flags(layout, side.opponent))]
    tops = [(cell, card) for cell, card in enumerate(layout[TOPS]) if card]
    seconds = [(cell, layout[card]) for cell, card in tops if layout[card]]
    on_top, below = _squares_by_group(tops), _squares_by_group(seconds)
    to_come, spots = undrawn[side] | undrawn[side.opponent], _SPOTS[side]
    for cell, card in tops:
        spot, (letter, number) = spots[card][cell], _GROUPS_OF[card]
        features += [spot.undrawn_match] * len(PARTNERS[card] & to_come)
        high, (left, up) = on_top[letter] | on_top[number], spot.lines_ahead
        features += compress(spot.top_features, (high & left, high & up))
    for cell, card in seconds:
        spot, (letter, number) = spots[card][cell], _GROUPS_OF[card]
        high, low = on_top[letter] | on_top[number], below[letter] | below[number]
        left, up = spot.lines
        facts = (high & left, high & up, low & left, low & up)
        features += compress(spot.below_features, facts)
    return features


def _squares_by_group(cards: Iterable[tuple[int, int]]) -> list[int]:
    squares = [0] * len(_GROUPS)
    for cell, card in cards:
        for group in _GROUPS_OF[card]:
            squares[group] |= 1 << cell
    return squares
