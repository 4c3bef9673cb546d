"""Exact endgames."""

from fractions import Fraction
from functools import reduce
from typing import SupportsIndex, final

import attrs

from ebbeflut._core.base import Value
from ebbeflut._core.checks import require_int
from ebbeflut._core.errors import InvalidValueError, SearchLimitError
from ebbeflut._core.hidden import observe
from ebbeflut._core.plans import Plan
from ebbeflut._core.position import Position
from ebbeflut._core.states import Observation
from ebbeflut._core.transitions import advance
from ebbeflut._engine.situations import count_undrawn, lead_so_far, situation_of
from ebbeflut._engine.solver import Solver


@final
@attrs.frozen
class Solution(Value):
    """The exact value of a position, and how to get it."""

    lead: Fraction
    """By how many points the side to move can expect to be ahead at the end of the
    game, if both sides play for that. The points scored so far are included."""
    plan: Plan
    """A best way to go on, as far as the next draw or ``end``.

    Before the draw it holds only the pushes to make first, since the rest depends on
    the card: play its :attr:`~ebbeflut.Plan.answer`, and solve again. It stops as soon
    as drawing is as good as any further push, so it often has no moves. In a finished
    game it has none, and there is nothing to play."""


def solve(state: Position, *, max_positions: SupportsIndex = 2_000_000) -> Solution:
    """Work out the rest of the game exactly, over every card that can come.

    Every legal move counts, pushes before the draw too. Each undrawn card is as likely
    as any other; where they lie in a state plays no part. This is for
    :doc:`the last few turns </solver>` of a game.

    >>> from ebbeflut.analysis import solve
    >>> board = ef.Board.parse("v3=B1 y3=B4")
    >>> state = ef.build_state(board, to_move=ef.Side.EBBE, lose_rest=True)
    >>> solution = solve(state)
    >>> print(solution.lead, *solution.plan.answer)
    1 up:v3 end

    Args:
        state: A state or an observation.
        max_positions: How many positions the search may visit. Time and memory grow
            in step with it; the default can take about 500 MB.

    Raises:
        SearchLimitError: If that is not enough, as it never is in set-up.
        InvalidValueError: For an unfinished game with oversights.
    """
    start = observe(state)
    limit = require_int("max_positions", max_positions, 1)
    if start.rules.oversights and not start.is_over:
        raise InvalidValueError(
            "a game with oversights cannot be solved: leaving a clash on purpose can "
            "be worth the fine, and the solver plays only the default rules"
        )
    undrawn = count_undrawn(start)
    if start.in_setup:
        raise SearchLimitError(
            f"a game in set-up is past any limit (undrawn cards: {undrawn}); take one "
            "of its last turns"
        )
    # The solver is gone when this raises, so a kept error does not keep its table.
    if (solution := _solve(start, Solver(limit))) is None:
        raise SearchLimitError(
            f"solving this takes more positions than the limit of {limit:,} (undrawn "
            f"cards: {undrawn}); take a later turn, or raise the limit"
        )
    return solution


def _solve(start: Observation, solver: Solver) -> Solution | None:
    situation = situation_of(start)
    gain, moves = solver.gain(situation), solver.best_moves(situation)
    if gain is None or moves is None:
        return None
    plan = Plan(moves, reduce(advance, moves, start))
    return Solution(lead_so_far(start) + gain, plan)
