"""A beam search for the best plans of one turn."""

from collections.abc import Iterator
from heapq import nlargest
from itertools import compress
from time import monotonic

from ebbeflut._plans.walk import Reach, pushed
from ebbeflut._rules.legality import OPENINGS
from ebbeflut._rules.paths import PATHS
from ebbeflut._values.clashes import push_flags
from ebbeflut._values.layout import SQUARE_CELL, put
from ebbeflut.players._search.features import CARD_BITS
from ebbeflut.players._search.model import Model, stage_of
from ebbeflut.players._search.network import POINT
from ebbeflut.players._search.turns import Node, Turn, by_value

# Judging a position takes about as long as visiting so many.
_JUDGING_COST = 5


class Beam:
    """Searches turns, and keeps count of the positions and the time that takes."""

    def __init__(self, model: Model, deadline: float | None = None) -> None:
        self.model = model
        self.positions = 0
        self._deadline = deadline

    def is_late(self) -> bool:
        """Tell whether the time limit, if there is one, has passed."""
        return self._deadline is not None and monotonic() > self._deadline

    def best_plans(self, turn: Turn, width: int, count: int) -> list[Node]:
        """Return up to ``count`` ends of the turn, the best by the judge first.

        Of all the positions after so many pushes, only the ``width`` that the guide
        likes best are pushed further.
        """
        ends: dict[Reach, Node] = {}
        level = list(self.starts(turn))
        while level:
            self.positions += len(level)
            ends.update({node.reach: node for node in level if 1 not in node.flags})
            level = [node for node in level if 1 in node.flags]
            level.sort(key=by_value, reverse=True)
            level = self.pushes(turn, level[: 1 if self.is_late() else width])
        finalists = nlargest(count, ends.values(), key=by_value)
        for node in finalists:
            to_come = self.model.judge(turn.side, node.reach, node.shapes, turn.undrawn)
            node.value = node.gain + to_come
        self.positions += _JUDGING_COST * len(finalists)
        return sorted(finalists, key=by_value, reverse=True)

    def starts(self, turn: Turn) -> Iterator[Node]:
        """Yield the position after each placing, or the one that there is."""
        side, layout, card = turn.side, turn.layout, turn.in_hand
        guide = self.model.guide[side]
        output = guide.network.outputs[stage_of(turn.undrawn)]
        for move in OPENINGS[side] if card else [None]:
            reach, shapes = layout, turn.shapes.copy()
            if move is not None:
                cell = SQUARE_CELL[move.square]
                reach = put(layout, card, cell)
                shapes[cell] = shapes[cell] << 2 | CARD_BITS[card][layout[cell]]
            units, flags = guide.board(shapes), push_flags(reach, side)
            value = output(units + guide.pushes[flags])
            yield Node(reach, shapes, units, 0, move and (move, None), flags, value)

    def pushes(self, turn: Turn, nodes: list[Node]) -> list[Node]:
        """Return the distinct positions that are one push on from these."""
        side, guide = turn.side, self.model.guide[turn.side]
        output = guide.network.outputs[stage_of(turn.undrawn)]
        paths, stacks, pushes = PATHS[side], guide.stacks, guide.pushes
        children: dict[Reach, Node] = {}
        for node in nodes:
            before = node.reach
            for path in compress(paths, node.flags):
                if (reach := pushed(before, path)) in children:
                    continue
                # Only two stacks change, so only their share of the units does.
                move, _, origin, target, scores = path
                shapes, stack = node.shapes.copy(), stacks[origin]
                units = node.units - stack[shapes[origin]]
                shapes[origin] >>= 2
                units += stack[shapes[origin]]
                if target is not None:
                    old, stack = shapes[target], stacks[target]
                    shapes[target] = (
                        old << 2 | CARD_BITS[before[origin]][before[target]]
                    )
                    units += stack[shapes[target]] - stack[old]
                gain, flags = node.gain + POINT * scores, push_flags(reach, side)
                value = gain + output(units + pushes[flags])
                trail = (move, node.trail)
                children[reach] = Node(reach, shapes, units, gain, trail, flags, value)
        return list(children.values())
