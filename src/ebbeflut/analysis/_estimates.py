"""All that the analysis asks of the player's search."""

from fractions import Fraction

from ebbeflut._core.plans import Plan, PlanMaker
from ebbeflut._core.states import Observation
from ebbeflut._engine.beam import Beam
from ebbeflut._engine.model import fitted_model
from ebbeflut._engine.network import POINT
from ebbeflut._engine.turns import Node, turn_of

_MARGIN = POINT  # A plan that the judge has further behind is not worth a closer look.


def promising_plans(position: Observation, width: int, count: int) -> list[Plan]:
    """Return up to ``count`` ways to push until no clash is left, the best first."""
    nodes, maker = _search(position, width)[:count], PlanMaker(position)
    least = nodes[0].value - _MARGIN
    return [node.plan(maker) for node in nodes if node.value >= least]


def searched_gain(position: Observation, width: int) -> Fraction:
    """Estimate by how much the mover, who has drawn, outscores the other from here."""
    return Fraction(_search(position, width)[0].value, POINT)


def judged_gain(position: Observation) -> Fraction:
    """Estimate the same at the start of a turn, without any search."""
    turn = turn_of(position)
    left_by = turn.side.opponent
    value = fitted_model().judge(left_by, turn.layout, turn.shapes, turn.undrawn)
    return Fraction(-value, POINT)


def _search(position: Observation, width: int) -> list[Node]:
    finalists = max(width, 3)
    return Beam(fitted_model()).best_plans(turn_of(position), width, finalists)
