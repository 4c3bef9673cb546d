"""A beam search for the best plans of one turn."""

from collections.abc import Iterator
from heapq import nlargest
from time import monotonic

from ebbeflut._core.kernel import (
    ALL_LEFTS,
    ALL_UPS,
    SQUARE_CELL,
    card_under,
    first_reaches,
    next_reaches,
    top_cards,
)
from ebbeflut._engine.features import CARD_BITS
from ebbeflut._engine.model import Model, stage_of
from ebbeflut._engine.network import POINT
from ebbeflut._engine.turns import Node, Turn, by_value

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
        ends: list[Node] = []
        seen: set[bytes] = set()
        level = list(self.starts(turn, seen))
        while level:
            self.positions += len(level)
            ends += [node for node in level if not node.pushes]
            level = [node for node in level if node.pushes]
            level.sort(key=by_value, reverse=True)
            level = self.pushes(turn, level[: 1 if self.is_late() else width], seen)
        finalists = nlargest(count, ends, key=by_value)
        for node in finalists:
            to_come = self.model.judge(
                turn.side, node.layout, node.shapes, turn.undrawn
            )
            node.value = node.gain + to_come
        self.positions += _JUDGING_COST * len(finalists)
        return sorted(finalists, key=by_value, reverse=True)

    def starts(self, turn: Turn, seen: set[bytes]) -> Iterator[Node]:
        """Yield the position after each placing, or the one that there is."""
        side, layout, card = turn.side, turn.layout, turn.in_hand
        guide = self.model.guide[side]
        output = guide.network.outputs[stage_of(turn.undrawn)]
        for moves, reach, pushes in first_reaches(layout, side, card, seen):
            shapes, move = turn.shapes.copy(), moves[0] if moves else None
            if move is not None:
                cell = SQUARE_CELL[move.square]
                bits = CARD_BITS[card][card_under(layout, cell)]
                shapes[cell] = shapes[cell] << 2 | bits
            units = guide.board(shapes)
            value = output(units + guide.pushes[pushes])
            yield Node(reach, shapes, units, 0, None, move, pushes, value)

    def pushes(self, turn: Turn, nodes: list[Node], seen: set[bytes]) -> list[Node]:
        """Return the positions not yet seen that are one push on from these."""
        side, guide = turn.side, self.model.guide[turn.side]
        output = guide.network.outputs[stage_of(turn.undrawn)]
        top_units, push_units, children = guide.tops, guide.pushes, []
        for node in nodes:
            tops = top_cards(node.layout)
            steps = next_reaches(node.reach, side, node.pushes, seen)
            for route, reach, pushes in steps:
                # Only two stacks change, so only their share of the units does.
                origin, target = route.origin, route.destination
                shapes = node.shapes.copy()
                units = node.units - top_units[origin][shapes[origin]]
                shapes[origin] >>= 2
                if target is not None:
                    bits = CARD_BITS[tops[origin]][tops[target]]
                    shapes[target] = shape = shapes[target] << 2 | bits
                    units += top_units[target][shape]
                gain = node.gain + POINT * route.scores
                lefts, ups = (
                    push_units[pushes & ALL_LEFTS],
                    push_units[pushes & ALL_UPS],
                )
                value = gain + output(units + lefts + ups)
                child = Node(
                    reach, shapes, units, gain, node, route.move, pushes, value
                )
                children.append(child)
        return children
