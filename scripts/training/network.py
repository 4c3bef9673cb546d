"""The library's kind of network in floating point, and how it learns."""

from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from training.compiling import Struct, compiled, inlined
from training.features import FEATURES, GUIDE_INPUTS, mirror_images

Floats: TypeAlias = NDArray[np.float32]
Examples: TypeAlias = NDArray[np.void]

EXAMPLE = np.dtype([("stage", np.int64), ("target", float), ("features", FEATURES)])

STAGES = 51  # From 0 to 50 undrawn cards.

# Biases and output weights are learnt at these stages, and interpolated at the others.
_KNOTS = (0, 1, 2, 3, 5, 9, 16, 28, 50)
_BLEND = np.array(
    [np.interp(range(STAGES), _KNOTS, knot) for knot in np.eye(len(_KNOTS))],
    np.float32,
).T
_MIRROR = mirror_images()
_BATCH = 1024
_WEIGHT_DECAY = 0.02


class Network(NamedTuple):
    """The tables of ``ebbeflut._engine.networks.Weights``, in points."""

    features: Floats
    biases: Floats
    outputs: Floats


@inlined
def add_features(units: Floats, network: Network, features: Struct, sign: int) -> None:
    """Add the weights of the listed features to the hidden units, or subtract them."""
    for index in range(features.count):
        row = features.numbers[index]
        for unit in range(network.features.shape[1]):
            units[unit] += np.float32(sign) * network.features[row, unit]


@inlined
def output(network: Network, units: Floats, stage: int) -> float:
    """Return the value for these sums in the hidden units."""
    value = network.outputs[stage, -1]
    for unit in range(network.biases.shape[1]):
        activation = max(units[unit] + network.biases[stage, unit], np.float32(0))
        value += activation * network.outputs[stage, unit]
    return float(value)


@compiled
def _backpropagate(
    gradient: Network, network: Network, examples: Examples, batch: NDArray[np.int64]
) -> None:
    """Add the gradient of a batch's squared error.

    In the batch, ``2 * n`` stands for example ``n``, and ``2 * n + 1`` for its mirror
    image.
    """
    units = np.empty_like(network.biases[0])
    features = np.empty(1, FEATURES)[0]
    for number in batch:
        example = examples[number // 2]
        stage, features.count = example.stage, example.features.count
        for index in range(features.count):
            feature = example.features.numbers[index]
            features.numbers[index] = _MIRROR[feature] if number % 2 else feature
        units[:] = 0
        add_features(units, network, features, 1)
        error = np.float32(output(network, units, stage) - example.target)
        gradient.outputs[stage, -1] += error
        for unit in range(len(units)):  # Overwrite each sum with its gradient.
            activation = max(units[unit] + network.biases[stage, unit], np.float32(0))
            gradient.outputs[stage, unit] += error * activation
            slope = network.outputs[stage, unit] * np.float32(activation > 0)
            units[unit] = error * slope
            gradient.biases[stage, unit] += units[unit]
        for index in range(features.count):
            row = features.numbers[index]
            for unit in range(len(units)):
                gradient.features[row, unit] += units[unit]


@compiled
def _adam(table: Floats, gradient: Floats, rate: float, decay: float) -> None:
    """Take one step of AdamW."""
    weights, means, squares = table[0].ravel(), table[1].ravel(), table[2].ravel()
    slopes = gradient.ravel()
    step, kept = np.float32(rate), np.float32(1 - rate * decay)
    for i in range(len(slopes)):
        # The tiny term keeps unused weights out of the slow subnormal range.
        slope = slopes[i] + np.float32(1e-12)
        means[i] += np.float32(0.1) * (slope - means[i])
        squares[i] += np.float32(0.002) * (slope * slope - squares[i])
        # The large epsilon keeps the weights of rare features small.
        change = step * means[i] / (np.sqrt(squares[i]) + np.float32(0.3))
        weights[i] = kept * weights[i] - change


class Learner:
    """A network in training. It starts from random weights."""

    def __init__(self, inputs: int, units: int, rng: np.random.Generator) -> None:
        shapes = (inputs, units), (len(_KNOTS), units), (len(_KNOTS), units + 1)
        self.tables = [np.zeros((3, *shape), np.float32) for shape in shapes]
        """For features, biases and outputs: the weights, and Adam's two moments."""
        features, _, outputs = (table[0] for table in self.tables)
        # Pair features start at zero, so that unused ones compress well in the wheel.
        features[:GUIDE_INPUTS] = rng.normal(0, 0.05, (GUIDE_INPUTS, units))
        outputs[:] = rng.normal(0, 0.5 / units**0.5, units + 1)

    def network(self) -> Network:
        """Return the network as it is now."""
        features, biases, outputs = (table[0] for table in self.tables)
        return Network(features, _BLEND @ biases, _BLEND @ outputs)

    def learn(self, examples: Examples, rate: float, rng: np.random.Generator) -> None:
        """Pass once over the examples and their mirror images, in random batches."""
        order = rng.permutation(2 * len(examples))
        gradient = Network(*map(np.zeros_like, self.network()))
        for batch in np.array_split(order, max(1, len(order) // _BATCH)):
            _backpropagate(gradient, self.network(), examples, batch)
            _adam(self.tables[0], gradient.features, rate, _WEIGHT_DECAY)
            _adam(self.tables[1], _BLEND.T @ gradient.biases, rate, 0.0)
            _adam(self.tables[2], _BLEND.T @ gradient.outputs, rate, 0.0)
            for table in gradient:
                table.fill(0)
