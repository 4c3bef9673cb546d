"""The beam search over one turn, as in ``ebbeflut._engine.beam``."""

from typing import NamedTuple

import numpy as np

from training.compiling import Struct, compiled, inlined
from training.features import (
    FEATURES,
    append_pushes,
    append_stack,
    list_for_guide,
    list_for_judge,
)
from training.network import Network, add_features, output
from training.rules import (
    CELLS,
    DESTINATIONS,
    OWN,
    POSITION,
    SCORED,
    SQUARES,
    START_SQUARES,
    first_push,
    is_over,
    open_pushes,
    put,
    recheck,
    take,
)

GUIDE_UNITS = 32
_MAX_WIDTH = 32
_SEEN = 2**12

_NODE = np.dtype(
    [
        ("units", np.float32, GUIDE_UNITS),  # The guide's hidden units.
        ("key", np.int64),
        ("pushes", np.int64),
        ("parent", np.int64),  # An index into the nodes, or -1.
        ("gain", float),  # What the turn has scored so far.
        ("value", float),  # The gain so far plus the expected further gain.
        ("position", POSITION),
    ],
    align=True,
)
_SHORTLIST = np.dtype(
    [
        ("count", np.int64),
        ("limit", np.int64),
        ("nodes", np.int64, _MAX_WIDTH + 1),
        ("values", float, _MAX_WIDTH + 1),
    ]
)
_SEARCH = np.dtype(
    [
        ("number", np.int64),  # How many searches have used this memory.
        ("count", np.int64),  # How many nodes the current search has.
        ("beam", _SHORTLIST),
        ("plans", _SHORTLIST),
        ("parents", np.int64, _MAX_WIDTH),
        ("features", FEATURES),
        ("seen", np.int64, _SEEN),
        # There is room for any search: a turn has at most 175 pushes, and each position
        # in the beam has at most 50 children.
        ("nodes", _NODE, 176 * 50 * _MAX_WIDTH),
    ],
    align=True,
)

# Zobrist hashing: a random key for each card on each other card or bare square.
_KEYS = np.random.default_rng(0).integers(2**63, size=(CELLS, CELLS))
_POINT_KEY, _SEARCH_KEY = _KEYS[0, :2]


class Player(NamedTuple):
    """The two networks."""

    guide: Network
    judge: Network


def new_search() -> Struct:
    """Allocate the working memory of a search, which also holds its results."""
    return np.zeros(1, _SEARCH)[0]


@compiled
def find_plans(
    search: Struct, player: Player, start: Struct, card: int, width: int, finalists: int
) -> None:
    """Search a turn, and leave its best ends in ``search.plans``, best first."""
    beam, plans = search.beam, search.plans
    search.count = beam.count = plans.count = 0
    beam.limit, plans.limit = width, finalists
    _add_roots(search, player.guide, start, card)
    while beam.count:
        count, beam.count = beam.count, 0
        for place in range(count):
            search.parents[place] = beam.nodes[place]
        for place in range(count):
            _add_children(search, player.guide, search.parents[place])
    count, plans.count = plans.count, 0
    # Sort the plans again by the judge's values, with an insertion sort in place.
    for place in range(count):
        index = plans.nodes[place]
        node = search.nodes[index]
        node.value = node.gain + judged(search, player.judge, node.position)
        _offer(plans, index, node.value)


@compiled
def judged(search: Struct, judge: Network, position: Struct) -> float:
    """Value the position that the mover leaves at the end of its turn."""
    if is_over(position):
        return 0.0
    list_for_judge(search.features, position)
    units = np.zeros(judge.features.shape[1], np.float32)
    add_features(units, judge, search.features, 1)
    return output(judge, units, position.stage)


@compiled
def _add_roots(search: Struct, guide: Network, start: Struct, card: int) -> None:
    """Add a node for each placing, or a single one if there is no card."""
    # The search's number goes into each key, so `seen` never needs clearing.
    search.number += 1
    for square in START_SQUARES:
        node = search.nodes[search.count]
        node.position, node.parent, node.gain = start, -1, 0
        node.key = search.number * _SEARCH_KEY
        if card:
            node.key += _key(start, card, square)
            put(node.position, card, square)
        if _is_new(search, node.key):
            node.pushes = open_pushes(node.position, OWN)
            node.units[:] = 0
            list_for_guide(search.features, node.position)
            add_features(node.units, guide, search.features, 1)
            _keep(search, guide, node)


@compiled
def _add_children(search: Struct, guide: Network, index: int) -> None:
    """Add the positions not yet seen that are one push on from a node."""
    parent = search.nodes[index]
    before, pushes = parent.position, parent.pushes
    while pushes:
        push = first_push(pushes)
        pushes &= pushes - 1
        origin, target = push % SQUARES, DESTINATIONS[push]
        card = before.layout[origin]
        key = parent.key - _key(before, card, origin)
        key += _key(before, card, target) if target >= 0 else 0
        key += _POINT_KEY if target == SCORED else 0
        if not _is_new(search, key):
            continue
        search.nodes[search.count] = parent
        node = search.nodes[search.count]
        node.key, node.parent = key, index
        node.gain += target == SCORED
        take(node.position, origin)
        if target >= 0:
            put(node.position, card, target)
            node.pushes = recheck(node.position, node.pushes, target)
        node.pushes = recheck(node.position, node.pushes, origin)
        _list_difference(search.features, parent, node, origin, target)
        add_features(node.units, guide, search.features, -1)
        _list_difference(search.features, node, parent, origin, target)
        add_features(node.units, guide, search.features, 1)
        _keep(search, guide, node)


@inlined
def _list_difference(
    features: Struct, node: Struct, other: Struct, origin: int, target: int
) -> None:
    """List the features that a push may change: two stacks, and some open pushes."""
    features.count = 0
    append_stack(features, node.position, origin)
    if target >= 0:
        append_stack(features, node.position, target)
    append_pushes(features, node.pushes & ~other.pushes, OWN)


@inlined
def _keep(search: Struct, guide: Network, node: Struct) -> None:
    """Value the newest node, and offer it to the beam or as a plan."""
    node.value = node.gain + output(guide, node.units, node.position.stage)
    _offer(search.beam if node.pushes else search.plans, search.count, node.value)
    search.count += 1


@inlined
def _offer(shortlist: Struct, node: int, value: float) -> None:
    """Insert a node into a sorted list that keeps only the best."""
    place = shortlist.count
    while place and shortlist.values[place - 1] < value:
        shortlist.nodes[place] = shortlist.nodes[place - 1]
        shortlist.values[place] = shortlist.values[place - 1]
        place -= 1
    shortlist.nodes[place], shortlist.values[place] = node, value
    shortlist.count = min(shortlist.count + 1, shortlist.limit)


@inlined
def _key(position: Struct, card: int, square: int) -> int:
    """Return the key of a card that lies, or is about to lie, on top of a square."""
    top = position.layout[square]
    below = position.layout[card] if top == card else top
    return int(_KEYS[card, below or square])


@inlined
def _is_new(search: Struct, key: int) -> bool:
    """Store a key, and tell whether it is new. An evicted key is visited again."""
    slot = key >> 32 & (_SEEN - 1)
    is_new: bool = search.seen[slot] != key
    search.seen[slot] = key
    return is_new
