"""The two neural networks that value positions, each with one hidden layer.

They are fast without NumPy because the hidden units lie side by side in one big
integer, 32 bits each. One addition adds a feature's weights to all units, and one
multiplication gives the output. Integer arithmetic gives the same on every machine.

Biases and output weights depend on the *stage*: the number of undrawn cards.
"""

import json
from collections.abc import Callable, Iterable, Sequence
from functools import cache, partial
from importlib import resources
from operator import getitem
from typing import TypeAlias, TypedDict

from ebbeflut._core.kernel import Layout, OpenPushes, nobody_can_act
from ebbeflut._core.memo import Memo
from ebbeflut._core.sides import Side
from ebbeflut._engine.features import (
    CELLS,
    Shape,
    Undrawn,
    judge_features,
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
_UNIT = (1 << _BITS) - 1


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
        self.outputs = [
            _output(biases, outputs[:-1], outputs[-1] * SCALE)
            for biases, outputs in zip(
                weights["biases"], weights["outputs"], strict=True
            )
        ]
        """For each stage, the function from the units to the value."""

    def units(self, features: Iterable[int]) -> Units:
        """Return what these features add to the hidden units."""
        return sum(map(self._features.__getitem__, features))


def _pack(numbers: Iterable[int]) -> Units:
    return sum(number << (_BITS * place) for place, number in enumerate(numbers))


def _output(
    biases: Sequence[int], weights: Sequence[int], bias: int
) -> Callable[[Units], int]:
    # With its top bit added, no unit borrows from the next, and that bit stays set
    # exactly when the unit is not negative.
    signs = _pack([_SIGN] * len(biases))
    start = _pack(biases) + signs
    # Multiplying by the weights in reverse order puts the dot product in the middle.
    backwards, middle = _pack(reversed(weights)), _BITS * (len(weights) - 1)

    def value(units: Units) -> int:
        units += start
        is_active = units & signs
        active = units & (is_active - (is_active >> (_BITS - 1)))
        return ((active * backwards + signs) >> middle & _UNIT) - _SIGN + bias

    return value


class CachedNetwork:
    """A network for one side, with caches of what stacks and pushes add to it."""

    def __init__(self, network: Network, side: Side) -> None:
        def stack(cell: int, shape: Shape) -> Units:
            return network.units(stack_features(side, cell, shape))

        def top(cell: int, shape: Shape) -> Units:
            return self.stacks[cell][shape] - self.stacks[cell][shape >> 2]

        def open_pushes(pushes: int) -> Units:
            return network.units(push_features(side, OpenPushes(pushes)))

        self.network = network
        self.stacks = [Memo(partial(stack, cell), size=2**11) for cell in CELLS]
        self.tops = [Memo(partial(top, cell), size=2**11) for cell in CELLS]
        """What the top card of a stack adds to the rest of it."""
        self.pushes = Memo(open_pushes, size=2**14)
        """What open pushes add. Look up lefts and ups separately, for more hits."""

    def board(self, shapes: list[Shape]) -> Units:
        """Return what all the stacks add."""
        return sum(map(getitem, self.stacks, shapes))


class Model:
    """Estimates by how much the mover will outscore the opponent from here on.

    The *guide* is small, and values each position within a turn by the best plan that
    can still be reached from it. The *judge* is larger, knows more about matching
    cards, and values the position at the end of a plan.
    """

    def __init__(self, guide: Weights, judge: Weights) -> None:
        self.guide, self._judge = (
            {side: CachedNetwork(network, side) for side in Side}
            for network in (Network(guide), Network(judge))
        )

    def judge(
        self, side: Side, layout: Layout, shapes: list[Shape], undrawn: Undrawn
    ) -> int:
        """Value the position that ``side`` leaves at the end of its turn."""
        if nobody_can_act(layout, any(undrawn.values())):
            return 0
        judge = self._judge[side]
        units = judge.network.units(judge_features(side, layout, undrawn))
        return judge.network.outputs[stage_of(undrawn)](judge.board(shapes) + units)


def stage_of(undrawn: Undrawn) -> int:
    """Return how many cards are still to be drawn."""
    return sum(map(len, undrawn.values()))


@cache
def fitted_model() -> Model:
    """Load the trained weights, on first use."""
    data = resources.files(__package__).joinpath("weights.json").read_text("ascii")
    return Model(**json.loads(data))
