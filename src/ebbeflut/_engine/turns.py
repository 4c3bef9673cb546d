"""A turn, and a position within it, in the form that the search works on."""

from collections.abc import Iterator
from operator import attrgetter
from typing import NamedTuple

import attrs

from ebbeflut._core.kernel import (
    CARD_CELL,
    NOTHING,
    Layout,
    OpenPushes,
    PlanMove,
    Reach,
    nobody_can_act,
)
from ebbeflut._core.plans import Plan, PlanMaker, turn_start
from ebbeflut._core.sides import OPPONENT, Side
from ebbeflut._core.states import Observation
from ebbeflut._engine.features import Shape, shapes_of
from ebbeflut._engine.network import Units
from ebbeflut._engine.prospects import Undrawn


@attrs.define(eq=False)
class Node:
    """A position within the turn."""

    reach: Reach
    shapes: list[Shape]
    units: Units
    """What the stacks add to the guide."""
    gain: int
    """What the turn has scored so far."""
    parent: "Node | None"
    move: PlanMove | None
    """What has led here, unless the search has started here with nothing to place."""
    pushes: OpenPushes
    value: int
    """The gain, and what the guide or the judge expects to come."""

    @property
    def layout(self) -> Layout:
        """The board."""
        return self.reach[0]

    def way_back(self) -> Iterator["Node"]:
        """Yield this node, and each one before it."""
        node: Node | None = self
        while node is not None:
            yield node
            node = node.parent

    def plan(self, maker: PlanMaker) -> Plan:
        """Return the plan that ends here."""
        moves = [node.move for node in self.way_back() if node.move]
        return maker.plan(reversed(moves), self.reach, self.pushes)


by_value = attrgetter("value")


class Turn(NamedTuple):
    """Where a search starts. Cards are given by their cells."""

    side: Side
    layout: Layout
    shapes: list[Shape]
    undrawn: Undrawn
    in_hand: int = NOTHING

    def drawing(self, card: int) -> "Turn":
        """Return the turn once that card is drawn."""
        undrawn = {**self.undrawn, self.side: self.undrawn[self.side] - {card}}
        return Turn(self.side, self.layout, self.shapes, undrawn, card)

    def at(self, node: Node) -> "Turn":
        """Return the turn as it stands at a node."""
        return Turn(self.side, node.layout, node.shapes, self.undrawn)

    def is_over(self) -> bool:
        """Tell whether the game ends here."""
        cards_are_left = bool(self.in_hand) or any(self.undrawn.values())
        return nobody_can_act(self.layout, cards_are_left)

    def handed_over(self) -> "Turn":
        """Return the opponent's turn on the same board."""
        return self._replace(side=OPPONENT[self.side])


def turn_of(observation: Observation) -> Turn:
    """Return the mover's turn as the search wants it."""
    layout, mover, in_hand = turn_start(observation)
    undrawn = {
        side: frozenset(map(CARD_CELL.__getitem__, observation.undrawn_cards(side)))
        for side in Side
    }
    return Turn(mover, layout, shapes_of(layout), undrawn, in_hand)
