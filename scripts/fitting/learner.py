"""The floating-point twin of the library's network, which learns by Adam."""

import numpy as np
from numpy.typing import NDArray

from ebbeflut._engine.features import KINDS
from ebbeflut._engine.networks import SCALE, Weights

Floats = NDArray[np.float32]

# Biases and output weights are learnt at these stages, and interpolated between.
_KNOTS = (0, 1, 2, 3, 5, 9, 16, 28, 50)
_BLEND = np.array(
    [np.interp(range(_KNOTS[-1] + 1), _KNOTS, knot) for knot in np.eye(len(_KNOTS))],
    np.float32,
).T
_BATCH = 512
_DECAY = 0.05


def _mirror(inputs: int) -> NDArray[np.intp]:
    """Map each feature to its image in the diagonal z1-v5, which swaps left and up."""
    swap = {"left": "up", "up": "left"}
    kinds = [KINDS.index(" ".join(swap.get(w, w) for w in k.split())) for k in KINDS]
    squares = [5 * (4 - cell % 5) + 4 - cell // 5 for cell in range(25)]
    return np.array([25 * kind + cell for kind in kinds for cell in squares])[:inputs]


class Learner:
    """A network with one hidden layer of rectified units."""

    def __init__(self, start: Weights, rng: np.random.Generator) -> None:
        features, biases, outputs = (
            (np.array(table) / SCALE).astype(np.float32)
            for table in (start["features"], start["biases"], start["outputs"])
        )
        self._rng = rng
        self._mirror = _mirror(len(features))
        self._parameters: list[Floats] = [
            features,
            biases[[*_KNOTS]],
            outputs[[*_KNOTS]],
        ]
        self._means = [np.zeros_like(p) for p in self._parameters]
        self._squares = [np.zeros_like(p) for p in self._parameters]
        self._steps = 0

    def _forward(
        self, x: Floats, weights: Floats, blend: Floats
    ) -> tuple[Floats, Floats]:
        _, biases, outputs = self._parameters
        hidden = np.maximum(x @ weights + blend @ biases, 0)
        hidden = np.hstack([hidden, np.ones((len(x), 1), np.float32)])
        return hidden, (hidden * (blend @ outputs)).sum(axis=1)

    def predict(self, inputs: NDArray[np.uint8], stages: NDArray[np.intp]) -> Floats:
        """Return the value of each row."""
        weights, values = self._parameters[0], []
        for start in range(0, len(inputs), _BATCH):
            rows = slice(start, start + _BATCH)
            x = inputs[rows].astype(np.float32)
            values.append(self._forward(x, weights, _BLEND[stages[rows]])[1])
        return np.concatenate(values)

    def learn(
        self,
        inputs: NDArray[np.uint8],
        stages: NDArray[np.intp],
        targets: Floats,
        rates: tuple[float, float],
    ) -> float:
        """Pass over the rows once, at a rate that goes from one figure to the other.

        Return the root of the mean squared error.
        """
        order = self._rng.permutation(len(inputs))
        batches = np.array_split(order, max(1, len(order) // _BATCH))
        total = 0.0
        for rows, rate in zip(batches, np.linspace(*rates, len(batches)), strict=True):
            # The game is symmetric in the diagonal, so show half the batches mirrored.
            view = self._mirror if self._steps % 2 else slice(None)
            x, blend = inputs[rows].astype(np.float32), _BLEND[stages[rows]]
            hidden, values = self._forward(x, self._parameters[0][view], blend)
            errors = (values - targets[rows])[:, None]
            total += float((errors**2).sum())
            back = (errors * (blend @ self._parameters[2]) * (hidden > 0))[:, :-1]
            slopes = [(x.T @ back)[view], blend.T @ back, blend.T @ (errors * hidden)]
            self._step(slopes, float(rate))
        return float(np.sqrt(total / len(order)))

    def _step(self, slopes: list[Floats], rate: float) -> None:
        self._steps += 1
        self._parameters[0] *= 1 - rate * _DECAY
        parts = zip(self._parameters, self._means, self._squares, slopes, strict=True)
        for parameter, mean, square, slope in parts:
            mean += 0.1 * (slope - mean)
            # The tiny term keeps unused features out of the slow subnormal range.
            mean += 1e-20
            square += 0.002 * (slope**2 + 1e-12 - square)
            parameter -= (
                rate * mean / (np.sqrt(square / (1 - 0.998**self._steps)) + 0.1)
            )

    def weights(self) -> Weights:
        """Return the network in the library's form."""
        features, biases, outputs = self._parameters

        def whole(table: Floats) -> list[list[int]]:
            return [[round(SCALE * float(weight)) for weight in row] for row in table]

        return Weights(
            features=whole(features),
            biases=whole(_BLEND @ biases),
            outputs=whole(_BLEND @ outputs),
        )
