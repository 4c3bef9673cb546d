"""Exact values of situations, within a budget of positions."""

from fractions import Fraction
from math import comb

from ebbeflut._core.kernel import PlanMove, push
from ebbeflut._core.moves import Place
from ebbeflut._engine.search import OutOfPositionsError, Search
from ebbeflut._engine.situations import Situation
from ebbeflut._engine.stages import Stage


class Solver(Search):
    """Solves situations, and keeps what it learns for the next ones.

    Attributes:
        positions: How many positions it has searched, over all calls.
        max_positions: Where it gives up. Raise it to go on; nothing learnt is lost.
    """

    def gain(self, situation: Situation) -> Fraction | None:
        """Return how many more points than its opponent the mover has yet to score.

        Past the limit, return ``None``.
        """
        stage = self._stage_of(situation)
        if _fewest_positions(stage) > self.max_positions:
            return None
        try:
            return Fraction(self._value(stage, situation.layout), stage.point)
        except OutOfPositionsError:
            return None

    def best_moves(self, situation: Situation) -> tuple[PlanMove, ...] | None:
        """Return the moves of a best plan, or ``None`` past the limit.

        After ``gain`` they are in the tables, and cost no further positions.
        """
        if self.gain(situation) is None:
            return None
        stage, layout = self._stage_of(situation), situation.layout
        moves: list[PlanMove] = []
        while (step := stage.entry(layout)[2]) is not None:
            if isinstance(step, Place):
                moves.append(step)
                layout = stage.place(layout, step)
                (stage,) = self._following(stage)
            else:
                moves.append(step.move)
                layout = push(layout, step)
        return tuple(moves)

    def _stage_of(self, situation: Situation) -> Stage:
        _, side, in_hand, owes_draw, undrawn = situation
        return self._stage(side, in_hand, owes_draw, undrawn)


def _fewest_positions(stage: Stage) -> int:
    """Count the ways in which both sides can draw equally many of their cards.

    An exact value needs a position for each, so a hopeless search need not begin.
    """
    return comb(len(stage.undrawn), len(stage.undrawn_of(stage.side)))
