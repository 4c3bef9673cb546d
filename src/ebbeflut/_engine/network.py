"""A neural network with one hidden layer, made fast without NumPy.

The hidden units lie side by side in one big integer, 32 bits each. So one addition
adds a feature's weights to all units, and one multiplication gives the output. All
arithmetic is in integers, and gives the same on every machine.
"""

from collections.abc import Callable, Iterable, Sequence
from typing import TypeAlias, TypedDict

Units: TypeAlias = int

SCALE = 256
"""Weights are whole multiples of 1 / SCALE."""
POINT = SCALE * SCALE
"""The output that stands for one scored card."""

_BITS = 32
_SIGN = 1 << (_BITS - 1)
_UNIT = (1 << _BITS) - 1


class Weights(TypedDict):
    """A network as the data file holds it. A stage is the number of undrawn cards."""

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
