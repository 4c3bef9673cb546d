"""The two neural networks that value positions, each with one hidden layer.

They are fast without NumPy because the hidden units lie side by side in one big
integer, 32 bits each, so one addition adds a feature's weights to all units. Integer
arithmetic gives the same results on every machine.

Biases and output weights depend on the *stage*: the number of undrawn cards.
"""

import json
import struct
from collections.abc import Callable, Iterable, Sequence
from functools import cache, partial
from importlib import resources
from operator import getitem, mul
from typing import TypeAlias, TypedDict

from ebbeflut._core.components import Side
from ebbeflut._core.kernel import OpenPushes
from ebbeflut._core.memo import Memo
from ebbeflut._engine.features import (
    CELLS,
    MATCHING_GROUPS,
    Shape,
    pair_features,
    push_features,
    stack_features,
)

Units: TypeAlias = int

SCALE = 256
"""Weights are whole multiples of 1 / SCALE."""
POINT = SCALE * SCALE
"""The output that stands for one scored card."""

_BITS = 32
_SIGN = 1 << (_BITS - 1)


class Weights(TypedDict):
    """A network as the data file holds it."""

    features: list[list[int]]
    """For each feature, a weight for each hidden unit."""
    biases: list[list[int]]
    """For each stage, a bias for each hidden unit."""
    outputs: list[list[int]]
    """For each stage, a weight for each hidden unit, and last a bias."""


class Network:
    """Adds up features into hidden units, and turns those into a value."""

    def __init__(self, weights: Weights) -> None:
        self._features = [_pack(row) for row in weights["features"]]
        stages = zip(weights["biases"], weights["outputs"], strict=True)
        self.outputs = [_output(biases, outputs) for biases, outputs in stages]
        """For each stage, the function from the units to the value."""

    def units(self, features: Iterable[int]) -> Units:
        """Return the hidden units' sums of these features' weights."""
        return sum(map(self._features.__getitem__, features))


def _pack(numbers: Sequence[int]) -> Units:
    """Return the sum of the numbers, each shifted to its own unit."""
    unsigned = int.from_bytes(struct.pack(f"<{len(numbers)}i", *numbers), "little")
    return unsigned - 2 * (unsigned & _signs(len(numbers)))


@cache
def _signs(count: int) -> Units:
    """Return a mask with the top bit of each of ``count`` units."""
    return sum(_SIGN << (_BITS * place) for place in range(count))


def _output(biases: Sequence[int], outputs: Sequence[int]) -> Callable[[Units], int]:
    weights, bias = outputs[:-1], outputs[-1] * SCALE
    # `value` applies ReLU to all units at once. It adds the top bit to each unit, so
    # that a negative unit does not borrow from the next. That bit stays set only in the
    # units that are not negative, which gives a mask that zeroes the others.
    signs = _signs(len(biases))
    start = _pack(biases) + signs
    lanes = struct.Struct(f"<{len(biases)}i")
    unpack, size = lanes.unpack, lanes.size

    def value(units: Units) -> int:
        units += start
        is_active = units & signs
        active = units & (is_active - (is_active >> (_BITS - 1)))
        return sum(map(mul, unpack(active.to_bytes(size, "little")), weights), bias)

    return value


class CachedNetwork:
    """A network for one side, with caches of what its features add to it."""

    def __init__(self, network: Network, side: Side) -> None:
        def stack(cell: int, shape: Shape) -> Units:
            return network.units(stack_features(side, cell, shape))

        def top(cell: int, shape: Shape) -> Units:
            return self.stacks[cell][shape] - self.stacks[cell][shape >> 2]

        def pushes(bits: int) -> Units:
            return network.units(push_features(side, OpenPushes(bits)))

        def pairs(owner: Side, places: tuple[int, ...]) -> Units:
            return network.units(pair_features(owner is not side, places))

        self.network = network
        self.stacks = [Memo(partial(stack, cell), size=2**11) for cell in CELLS]
        self.tops = [Memo(partial(top, cell), size=2**11) for cell in CELLS]
        """By square and shape, the units of a stack less those without its top card."""
        self.pushes = Memo(pushes, size=2**14)
        """The units of open pushes. Look up lefts and ups separately for more hits."""
        self._pairs = {owner: Memo(partial(pairs, owner), size=2**12) for owner in Side}

    def board(self, shapes: list[Shape]) -> Units:
        """Return the summed units of all stacks."""
        return sum(map(getitem, self.stacks, shapes))

    def pairs(self, places: list[int]) -> Units:
        """Return the summed units of all pairs of matching cards."""
        return sum(
            [
                cache[group(places)]
                for owner, cache in self._pairs.items()
                for group in MATCHING_GROUPS[owner]
            ]
        )


class Model:
    """Estimates by how much the mover will outscore the opponent from here on.

    The *guide* is small, and values each position within a turn by the best plan that
    can still be reached from it. The *judge* is larger, also sees where all matching
    cards lie, and values the position at the end of a plan.
    """

    def __init__(self, guide: Weights, judge: Weights) -> None:
        self.guide, self.judge = (
            {side: CachedNetwork(network, side) for side in Side}
            for network in (Network(guide), Network(judge))
        )


@cache
def fitted_model() -> Model:
    """Load the trained weights, on first use."""
    data = resources.files(__package__).joinpath("weights.json").read_text("ascii")
    return Model(**json.loads(data))
