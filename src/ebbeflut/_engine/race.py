"""Comparing plans by what the next card may bring, with as few cards as will do."""

import math
from collections.abc import Callable, Iterable

from ebbeflut._core.kernel import Cell
from ebbeflut._engine.network import POINT
from ebbeflut._engine.turns import Node, by_value

MARGIN = 0.5
"""By how many points a plan may trail and still be worth a closer look."""


def race(
    plans: list[Node],
    rivals: list[Node],
    cards: Iterable[Cell],
    try_card: Callable[[Node, Cell], float],
    trust: float,
) -> list[Node]:
    """Make each rival's value a mean over cards, and return all plans, best first.

    All rivals meet the same cards, so most of the luck cancels out between them. One
    that trails too far drops out, and like the other plans keeps its distance from the
    lead. A rival's old value counts as ``trust`` cards.
    """
    for count, card in enumerate(cards, start=1):
        old_lead = max(map(by_value, rivals))
        for node in rivals:
            node.value += round((try_card(node, card) - node.value) / (trust + count))
        change = max(map(by_value, rivals)) - old_lead
        for node in set(plans).difference(rivals):
            node.value += change
        rivals = near_the_lead(rivals, MARGIN * math.sqrt(2 / (trust + count)))
        if len(rivals) == 1:
            break
    return sorted(plans, key=by_value, reverse=True)


def near_the_lead(nodes: list[Node], points: float = MARGIN) -> list[Node]:
    """Return the nodes that trail the best by no more than so many points."""
    least = max(map(by_value, nodes)) - points * POINT
    return [node for node in nodes if node.value >= least]
