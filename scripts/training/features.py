"""The networks' inputs, numbered as in ``ebbeflut._engine.features``."""

import numpy as np
from numpy.typing import NDArray

from training.compiling import Struct, compiled, inlined
from training.rules import (
    CELLS,
    OTHER,
    OWN,
    SQUARES,
    UNDRAWN,
    first_push,
    matches,
    open_pushes,
    owner_of,
)

# Where each group of kinds begins in `ebbeflut._engine.features.KINDS`.
_PATTERNS, _COVERED, _DEEP_MATCH, _MAY_PUSH = (0, 2, 8), 26, 34, 36
GUIDE_INPUTS = 38 * SQUARES

_FACE_DOWN = 3 * SQUARES  # The place of an undrawn card.
_GONE = _FACE_DOWN + 1  # The place of a scored or lost card; it has no features.
_PAIRS = _GONE * (_GONE + 1) // 2
JUDGE_INPUTS = GUIDE_INPUTS + 2 * _PAIRS

FEATURES = np.dtype([("count", np.int64), ("numbers", np.uint16, 400)])
"""A list with room for 3 features a card, 50 pushes and 200 pairs."""

_MATCHING_PAIRS = np.array(
    [
        (first + one, first + other)
        for first in (25, 50)
        for one in range(25)
        for other in range(one)
        if one // 5 == other // 5 or one % 5 == other % 5
    ]
)


@inlined
def _append(features: Struct, number: int) -> None:
    features.numbers[features.count] = number
    features.count += 1


@inlined
def append_stack(features: Struct, position: Struct, square: int) -> None:
    """Append the features of one stack."""
    card, above = position.layout[square], 0
    depth = pattern = changes = 0
    while card:
        owner, below = owner_of(card), position.layout[card]
        if depth < 3:
            pattern = 3 * pattern + (2 if matches(card, above) else owner)
            _append(features, SQUARES * (_PATTERNS[depth] + pattern) + square)
        if depth:
            changes = min(changes + (owner != owner_of(above)), 3)
            _append(features, SQUARES * (_COVERED + 4 * owner + changes) + square)
        if depth >= 2 and matches(card, below):
            _append(features, SQUARES * (_DEEP_MATCH + owner) + square)
        card, above, depth = below, card, depth + 1


@inlined
def append_pushes(features: Struct, pushes: int, owner: int) -> None:
    """Append the features of a side's open pushes, as seen from its own seat."""
    while pushes:
        push = first_push(pushes)
        pushes &= pushes - 1
        if owner == OTHER:
            push += SQUARES - 1 - 2 * (push % SQUARES)
        _append(features, SQUARES * _MAY_PUSH + push)


@inlined
def _pair(owner: int, place: int, other_place: int) -> int:
    high, low = max(place, other_place), min(place, other_place)
    return GUIDE_INPUTS + owner * _PAIRS + high * (high + 1) // 2 + low


@compiled
def _append_pairs(features: Struct, position: Struct) -> None:
    places = np.empty(CELLS, np.int64)
    for card in range(SQUARES, CELLS):
        places[card] = _FACE_DOWN if position.layout[card] == UNDRAWN else _GONE
    for square in range(SQUARES):
        card = top = position.layout[square]
        cover = 0
        while card:
            if owner_of(card) != owner_of(top):
                cover = 2
            places[card] = SQUARES * cover + square
            card, cover = position.layout[card], max(cover, 1)
    for pair in range(len(_MATCHING_PAIRS)):
        card, partner = _MATCHING_PAIRS[pair, 0], _MATCHING_PAIRS[pair, 1]
        one, other = places[card], places[partner]
        # Write unconditionally and advance conditionally, to avoid a slow branch.
        features.numbers[features.count] = _pair(owner_of(card), one, other)
        features.count += (max(one, other) < _GONE) & (min(one, other) < _FACE_DOWN)


@compiled
def _list_board(features: Struct, position: Struct, pusher: int) -> None:
    features.count = 0
    for square in range(SQUARES):
        append_stack(features, position, square)
    append_pushes(features, open_pushes(position, pusher), pusher)


@compiled
def list_for_guide(features: Struct, position: Struct) -> None:
    """List what the guide sees of a position within a turn."""
    _list_board(features, position, OWN)


@compiled
def list_for_judge(features: Struct, position: Struct) -> None:
    """List what the judge sees of the position at the end of a turn."""
    _list_board(features, position, OTHER)
    _append_pairs(features, position)


def mirror_images() -> NDArray[np.uint16]:
    """Map each feature to its image in the diagonal z1-v5, which swaps left and up."""
    squares = [5 * (4 - square % 5) + 4 - square // 5 for square in range(SQUARES)]
    kinds = [*range(_MAY_PUSH), _MAY_PUSH + 1, _MAY_PUSH]
    images = [SQUARES * kind + square for kind in kinds for square in squares]
    places = [*images[:_FACE_DOWN], _FACE_DOWN]
    images += [
        _pair(owner, places[high], places[low])
        for owner in (OWN, OTHER)
        for high in range(_GONE)
        for low in range(high + 1)
    ]
    return np.array(images, np.uint16)
