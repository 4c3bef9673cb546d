"""A beam search for the best plans of one turn.

It uses two networks, the guide and the judge, which ``networks.Model`` describes.
"""

from collections.abc import Iterator
from heapq import nlargest
from operator import attrgetter
from time import monotonic
from typing import NamedTuple

import attrs

from ebbeflut._core import kernel, turn_search
from ebbeflut._core.components import OPPONENT, Side
from ebbeflut._core.kernel import ALL_LEFTS, ALL_UPS, Cell, Layout, OpenPushes
from ebbeflut._core.plans import Plan, PlanMaker
from ebbeflut._core.position import Position
from ebbeflut._core.turn_search import MidTurn, PlanMove
from ebbeflut._engine.features import CARD_BITS, Shape, Undrawn, places_of, shapes_of
from ebbeflut._engine.networks import POINT, Model, Units

# A call of the judge network takes about as long as visiting this many positions.
_JUDGING_COST = 5


@attrs.define(eq=False)
class Node:
    """A position in the search tree of one turn."""

    mid_turn: MidTurn
    shapes: list[Shape]
    units: Units
    """The stacks' contribution to the guide's hidden units."""
    gain: int
    """The points that the turn has scored so far, in multiples of ``POINT``."""
    parent: "Node | None"
    move: PlanMove | None
    """The move from the parent. At a root, it is the placing or ``None``."""
    pushes: OpenPushes
    value: int
    """``gain`` plus the future gain that the guide or the judge predicts."""

    @property
    def layout(self) -> Layout:
        """The board."""
        return self.mid_turn[0]

    def plan(self, maker: PlanMaker) -> Plan:
        """Return the plan that ends here."""
        node: Node | None = self
        moves = []
        while node and node.move:
            moves.append(node.move)
            node = node.parent
        return maker.plan(reversed(moves), self.mid_turn, self.pushes)


by_value = attrgetter("value")


class Turn(NamedTuple):
    """The position that a search starts from, in the kernel's compact form."""

    side: Side
    layout: Layout
    shapes: list[Shape]
    undrawn: Undrawn
    in_hand: Cell = kernel.NOTHING

    def drawing(self, card: Cell) -> "Turn":
        """Return the turn once that card is drawn."""
        undrawn = {**self.undrawn, self.side: self.undrawn[self.side] - {card}}
        return Turn(self.side, self.layout, self.shapes, undrawn, card)

    def at(self, node: Node) -> "Turn":
        """Return the turn as it stands at a node."""
        return Turn(self.side, node.layout, node.shapes, self.undrawn)

    def stage(self) -> int:
        """Return how many cards are still to be drawn."""
        return sum(map(len, self.undrawn.values()))

    def is_over(self) -> bool:
        """Tell whether the game ends here."""
        cards_are_left = bool(self.in_hand) or any(self.undrawn.values())
        return kernel.nobody_can_act(self.layout, cards_are_left)

    def handed_over(self) -> "Turn":
        """Return the opponent's turn on the same board."""
        return self._replace(side=OPPONENT[self.side])


def turn_of(position: Position) -> Turn:
    """Convert a position for the search."""
    layout, mover, in_hand = turn_search.turn_start(position)
    undrawn = {
        side: frozenset(map(kernel.CARD_CELL.__getitem__, position.undrawn_cards(side)))
        for side in Side
    }
    return Turn(mover, layout, shapes_of(layout), undrawn, in_hand)


class Beam:
    """Searches turns. It counts the positions visited, and watches the deadline."""

    def __init__(self, model: Model, deadline: float | None = None) -> None:
        self.model = model
        self.positions = 0
        self._deadline = deadline

    def is_late(self) -> bool:
        """Tell whether the time limit, if there is one, has passed."""
        return self._deadline is not None and monotonic() > self._deadline

    def best_plans(self, turn: Turn, width: int, count: int) -> list[Node]:
        """Return up to ``count`` nodes that finish the turn, ranked by the judge.

        At each depth, only the ``width`` nodes that the guide rates best are expanded.
        """
        ends: list[Node] = []
        seen: set[bytes] = set()
        level = list(self.roots(turn, seen))
        while level:
            self.positions += len(level)
            ends += [node for node in level if not node.pushes]
            level = [node for node in level if node.pushes]
            level.sort(key=by_value, reverse=True)
            # Past the deadline, only the best chain is finished.
            level = self.expand(turn, level[: 1 if self.is_late() else width], seen)
        finalists = nlargest(count, ends, key=by_value)
        for node in finalists:
            node.value = node.gain + self.value_of_end(turn.at(node))
        self.positions += _JUDGING_COST * len(finalists)
        return sorted(finalists, key=by_value, reverse=True)

    def value_of_end(self, turn: Turn) -> int:
        """Return the judge network's value of a finished turn, for its mover."""
        if turn.is_over():
            return 0
        side, opponent = turn.side, OPPONENT[turn.side]
        own_view, opponents_view = self.model.judge[side], self.model.judge[opponent]
        units = (
            own_view.board(turn.shapes)
            + own_view.pairs(places_of(side, turn.layout, turn.undrawn))
            + opponents_view.pushes[kernel.open_pushes(turn.layout, opponent)]
        )
        return own_view.network.outputs[turn.stage()](units)

    def roots(self, turn: Turn, seen: set[bytes]) -> Iterator[Node]:
        """Yield a node for each placing, or a single one if no card is in hand."""
        side, layout, card = turn.side, turn.layout, turn.in_hand
        guide = self.model.guide[side]
        output = guide.network.outputs[turn.stage()]
        for moves, here, pushes in turn_search.after_placings(layout, side, card, seen):
            shapes, move = turn.shapes.copy(), moves[0] if moves else None
            if move is not None:
                cell = kernel.SQUARE_CELL[move.square]
                bits = CARD_BITS[card][kernel.card_under(layout, cell)]
                shapes[cell] = shapes[cell] << 2 | bits
            units = guide.board(shapes)
            value = output(units + guide.pushes[pushes])
            yield Node(here, shapes, units, 0, None, move, pushes, value)

    def expand(self, turn: Turn, nodes: list[Node], seen: set[bytes]) -> list[Node]:
        """Return the children of these nodes, except those in ``seen``."""
        side, guide = turn.side, self.model.guide[turn.side]
        output = guide.network.outputs[turn.stage()]
        top_units, push_units, children = guide.tops, guide.pushes, []
        for node in nodes:
            tops = kernel.top_cards(node.layout)
            steps = turn_search.after_pushes(node.mid_turn, side, node.pushes, seen)
            for route, here, pushes in steps:
                # Update the hidden units incrementally, since only two stacks change.
                origin, target = route.origin, route.destination
                shapes = node.shapes.copy()
                units = node.units - top_units[origin][shapes[origin]]
                shapes[origin] >>= 2
                if target is not None:
                    bits = CARD_BITS[tops[origin]][tops[target]]
                    shapes[target] = shape = shapes[target] << 2 | bits
                    units += top_units[target][shape]
                gain = node.gain + POINT if route.scores else node.gain
                lefts = push_units[pushes & ALL_LEFTS]
                value = gain + output(units + lefts + push_units[pushes & ALL_UPS])
                child = Node(here, shapes, units, gain, node, route.move, pushes, value)
                children.append(child)
        return children
