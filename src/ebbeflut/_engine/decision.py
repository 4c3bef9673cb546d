"""One decision of the search, from an observation to plans and their values."""

from collections.abc import Callable, Iterator, Sequence
from functools import reduce
from random import Random
from statistics import fmean

from ebbeflut._core.plans import Plan, PlanMaker
from ebbeflut._core.sides import Side
from ebbeflut._core.states import Observation
from ebbeflut._core.transitions import advance
from ebbeflut._engine.beam import Beam
from ebbeflut._engine.efforts import Effort
from ebbeflut._engine.lookahead import Lookahead
from ebbeflut._engine.model import fitted_model
from ebbeflut._engine.network import POINT
from ebbeflut._engine.situations import count_undrawn, lead_so_far, situation_of
from ebbeflut._engine.solver import Solver
from ebbeflut._engine.turns import Turn, turn_of

_POSITIONS_BETWEEN_LOOKS_AT_THE_CLOCK = 1_000


class Decision:
    """The search for what to do in one position."""

    def __init__(
        self, start: Observation, effort: Effort, rng: Random, deadline: float | None
    ) -> None:
        if start.in_setup:  # The next turn may not be the opponent's.
            effort = effort._replace(rivals=1, solving=())
        self._start, self._effort = start, effort
        self._beam = Beam(fitted_model(), deadline)
        self._lookahead = Lookahead(self._beam, effort, rng)
        self._best_lead: float | None = None  # Known once the start is solved.

    def plans(self) -> Iterator[Plan]:
        """Yield distinct plans, best first. After a solved one, the rest is lazy."""
        start, search, exact = self._start, self._lookahead, None
        if solver := self._solve(start):
            moves = solver.best_moves(situation_of(start)) or ()
            exact = reduce(advance, moves, start)
            self._best_lead = lead_so_far(start) + _exact_gain(solver, start)
            yield Plan(moves, exact)
        rank = search.rank_early_pushes if start.owes_draw else search.rank_ends
        maker = PlanMaker(start)
        for node in rank(turn_of(start)):
            if (plan := node.plan(maker)).observation != exact:
                yield plan

    def leads(self, plans: Sequence[Plan]) -> list[float]:
        """Return the mover's expected final lead after each of the first few plans.

        A lead depends only on where its plan stops, so it holds along the plan.
        """
        leads = [self._searched_lead(plan) for plan in plans]
        if self._beam.is_late():  # Replies that were cut short would flatter a plan.
            leads = [self._judged_lead(plan.observation) for plan in plans]
        if (best := self._best_lead) is None:
            return leads
        return [best, *(min(lead, best) for lead in leads[1:])]

    def _judged_lead(self, end: Observation) -> float:
        side, judged = self._start.to_move, self._lookahead.judged
        turn = turn_of(end)._replace(side=side)
        gain = -judged(turn.handed_over()) if self._start.owes_draw else judged(turn)
        return lead_so_far(end) + gain / POINT

    def _searched_lead(self, plan: Plan) -> float:
        side, end, search = self._start.to_move, plan.observation, self._lookahead
        if not self._start.owes_draw:
            return lead_so_far(end) + self._gain(end, side, search.at_the_end)
        draw, cards = plan.answer[-1], end.undrawn_cards(side)
        drawn = (advance(end, draw, card=card) for card in cards)
        gain = fmean(self._gain(each, side, search.imagined) for each in drawn)
        return lead_so_far(end) + gain

    def _gain(
        self, position: Observation, side: Side, estimate: Callable[[Turn], float]
    ) -> float:
        if solver := self._solve(position):
            return _exact_gain(solver, position)
        # After a set-up card the position may have passed the move on.
        return estimate(turn_of(position)._replace(side=side)) / POINT

    def _solve(self, position: Observation) -> Solver | None:
        """Return a solver that knows the position's value, if the effort allows it."""
        undrawn = count_undrawn(position)
        if undrawn >= len(self._effort.solving):
            return None
        solver, situation = Solver(0), situation_of(position)
        while solver.max_positions < self._effort.solving[undrawn]:
            if self._beam.is_late():
                break
            solver.max_positions += _POSITIONS_BETWEEN_LOOKS_AT_THE_CLOCK
            if solver.gain(situation) is not None:
                return solver
        return None


def _exact_gain(solver: Solver, position: Observation) -> float:
    gain = solver.gain(situation_of(position))
    assert gain is not None
    return float(gain)
