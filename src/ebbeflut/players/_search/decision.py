"""One decision of the search, from an observation to plans and their values."""

from collections.abc import Callable, Iterator
from functools import reduce
from random import Random
from statistics import fmean

from ebbeflut._plans.plans import Plan, PlanMaker
from ebbeflut._rules.transitions import advance
from ebbeflut._solving.situations import situation_of
from ebbeflut._solving.solver import Solver
from ebbeflut._values.observation import Observation
from ebbeflut._values.sides import Side
from ebbeflut.players._search.beam import Beam
from ebbeflut.players._search.efforts import Effort
from ebbeflut.players._search.lookahead import Lookahead
from ebbeflut.players._search.model import fitted_model
from ebbeflut.players._search.network import POINT
from ebbeflut.players._search.turns import Turn, turn_of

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

    def plans(self) -> Iterator[Plan]:
        """Yield distinct plans, best first. After a solved one, the rest is lazy."""
        start, search, exact = self._start, self._lookahead, None
        if solver := self._solve(start):
            moves = solver.best_moves(situation_of(start)) or ()
            exact = reduce(advance, moves, start)
            yield Plan(moves, exact)
        rank = search.rank_early_pushes if start.owes_draw else search.rank_ends
        maker = PlanMaker(start)
        for node in rank(turn_of(start)):
            if (plan := node.plan(maker)).observation != exact:
                yield plan

    def lead(self, plan: Plan) -> float:
        """Return the mover's expected lead at the end of the game, after a plan.

        It depends only on where the plan stops, so it stays the same along the plan.
        """
        side, end = self._start.to_move, plan.observation
        lead, search = end.score(side) - end.score(side.opponent), self._lookahead
        if not self._start.owes_draw:
            return lead + self._gain(end, side, search.at_the_end)
        draw, cards = plan.answer[-1], end.undrawn_cards(side)
        drawn = (advance(end, draw, card=card) for card in cards)
        return lead + fmean(self._gain(each, side, search.imagined) for each in drawn)

    def _gain(
        self, position: Observation, side: Side, estimate: Callable[[Turn], float]
    ) -> float:
        if solver := self._solve(position):
            return float(solver.gain(situation_of(position)) or 0)
        # After a set-up card the position may have passed the move on.
        return estimate(turn_of(position)._replace(side=side)) / POINT

    def _solve(self, position: Observation) -> Solver | None:
        """Return a solver that knows the position's value, if the effort allows it."""
        undrawn = sum(sum(position.pile_sizes(side)) for side in Side)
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
