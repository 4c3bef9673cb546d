"""The two networks that value positions, and their weights."""

import json
from functools import cache, partial
from importlib import resources
from operator import getitem

from ebbeflut._core.kernel import Layout, OpenPushes, nobody_can_act
from ebbeflut._core.memo import Memo
from ebbeflut._core.sides import Side
from ebbeflut._engine.features import (
    CELLS,
    Shape,
    push_features,
    stack_features,
)
from ebbeflut._engine.network import Network, Units, Weights
from ebbeflut._engine.prospects import Undrawn, prospect_features


class View:
    """A network from one side's seat, with what stacks and pushes add to it cached."""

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
        """What open pushes add. Ask for lefts and ups apart, as those recur more."""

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
        networks = Network(guide), Network(judge)
        self.guide, self._judge = ({s: View(n, s) for s in Side} for n in networks)

    def judge(
        self, side: Side, layout: Layout, shapes: list[Shape], undrawn: Undrawn
    ) -> int:
        """Value the position that ``side`` leaves at the end of its turn."""
        if nobody_can_act(layout, any(undrawn.values())):
            return 0
        view = self._judge[side]
        prospects = view.network.units(prospect_features(side, layout, undrawn))
        return view.network.outputs[stage_of(undrawn)](view.board(shapes) + prospects)


def stage_of(undrawn: Undrawn) -> int:
    """Return how many cards are still to be drawn."""
    return sum(map(len, undrawn.values()))


@cache
def fitted_model() -> Model:
    """Return the model that ``scripts/fit_weights.py`` has fitted."""
    data = resources.files(__package__).joinpath("weights.json").read_text("ascii")
    return Model(**json.loads(data))
