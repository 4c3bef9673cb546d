"""The search of ``SearchPlayer``: from an observation to plans and their values."""

from collections.abc import Iterator, Sequence
from random import Random
from statistics import mean

import ebbeflut as ef
from ebbeflut._core.plans import PlanMaker
from ebbeflut._engine.beam import Beam, Turn, turn_of
from ebbeflut._engine.levels import Limits
from ebbeflut._engine.lookahead import Lookahead
from ebbeflut._engine.networks import POINT, fitted_model
from ebbeflut._engine.solver import Solver
from ebbeflut._engine.values import after_each_card, count_undrawn, solve_or_estimate


class Search:
    """The search for the best plans in one position."""

    def __init__(
        self, start: ef.Observation, level: Limits, rng: Random, deadline: float | None
    ) -> None:
        level = level.with_undrawn(count_undrawn(start))
        if start.in_setup:
            # In set-up the same side may move again, so do not search for replies. Also
            # turn off the solver, which cannot solve set-up.
            level = level._replace(candidates=1, solver_budgets=())
        self._start, self._level = start, level
        self._beam = Beam(fitted_model(), deadline)
        self._lookahead = Lookahead(self._beam, level, rng)
        self._solver = self._solver_for(start)
        self._exact_lead = self._solver.lead(start)

    def plans(self) -> Iterator[ef.Plan]:
        """Yield distinct plans, best first.

        The solver's plan comes first if there is one. The beam search runs only when
        a further plan is asked for.
        """
        start, ahead, solved = self._start, self._lookahead, None
        if self._exact_lead is not None:
            solved = self._solver.plan(start)
            yield solved
        rank = ahead.rank_early_pushes if start.owes_draw else ahead.rank_ends
        maker = PlanMaker(start)
        for node in rank(turn_of(start)):
            plan = node.plan(maker)
            if solved is None or plan.observation != solved.observation:
                yield plan

    def leads(self, plans: Sequence[ef.Plan]) -> list[float]:
        """Return the mover's expected final lead after each of the first few plans.

        A lead depends only on the plan's last position, so it stays the same while
        the plan is played.
        """
        leads = [self._searched_lead(plan.observation) for plan in plans]
        if self._beam.is_late():
            # The deadline has cut the search for replies short, which overrates the
            # plans. Use the judge's values instead.
            leads = [self._judged_lead(plan.observation) for plan in plans]
        if self._exact_lead is None:
            return leads
        best = float(self._exact_lead)
        return [best, *(min(lead, best) for lead in leads[1:])]

    def _judged_lead(self, end: ef.Observation) -> float:
        side = self._start.to_move
        turn = turn_of(end)._replace(side=side)
        if self._start.owes_draw:
            # The judge values only the ends of turns. This plan stops before the draw,
            # so value its position as the end of the opponent's turn.
            gain = -self._beam.value_of_end(turn.handed_over())
        else:
            gain = self._beam.value_of_end(turn)
        return end.lead(side) + gain / POINT

    def _searched_lead(self, end: ef.Observation) -> float:
        ends, gain = [end], self._end_value
        if self._start.owes_draw:
            ends, gain = list(after_each_card(end).values()), self._lookahead.turn_value
        leads = (solve_or_estimate(p, self._solver_for(p), gain) for p in ends)
        return float(mean(lead.points for lead in leads))

    def _end_value(self, turn: Turn) -> float:
        # Set the side, since after a set-up card the other side may be to move.
        return self._lookahead.end_value(turn._replace(side=self._start.to_move))

    def _solver_for(self, position: ef.Observation) -> Solver:
        budgets, undrawn = self._level.solver_budgets, count_undrawn(position)
        budget = budgets[undrawn] if undrawn < len(budgets) else 0
        return Solver(budget, self._beam.is_late)
