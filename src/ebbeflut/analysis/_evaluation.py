"""What a position is worth: exactly, by a search, or by the networks alone."""

from fractions import Fraction
from functools import reduce
from statistics import fmean
from typing import SupportsIndex, final

import attrs

import ebbeflut as ef
from ebbeflut._core.base import Value
from ebbeflut._core.checks import require_int
from ebbeflut._core.moves import moves_text
from ebbeflut._engine.solver import Solver
from ebbeflut._engine.values import after_each_card, count_undrawn, static_lead
from ebbeflut.analysis._best_play import Effort, Limits, best_option, lead_for
from ebbeflut.analysis._chances import Chances, estimated_chances, lead_bounds

_SET_UP_STRIDE = 8  # In set-up, `estimate` tries a low, a middle and a high card.


@final
@attrs.frozen
class Solution(Value):
    """The exact value of a position and a best plan, as :func:`solve` returns them.

    .. versionadded:: 1.1.0
    """

    lead: Fraction
    """By how many points the side to move can expect to be ahead at the end of the
    game, if both sides play for that. The points scored so far are included."""
    plan: ef.Plan
    """A best way to go on, as far as the next draw or ``end``.

    Before the draw it holds only the pushes to make first, since the rest depends on
    the card: play its :attr:`~ebbeflut.Plan.answer`, and solve again. It stops as soon
    as drawing is as good as any further push, so it often has no moves. In a finished
    game it has none, and there is nothing to play."""


def solve(state: ef.Position, *, max_positions: SupportsIndex = 2_000_000) -> Solution:
    """Work out the rest of the game exactly, over every card that can come.

    Every legal move counts, pushes before the draw too. Each undrawn card is as likely
    as any other; where they lie in a state plays no part. This is for
    :ref:`the last few turns <solver>` of a game.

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
        SearchLimitError: If the search needs more positions, or the game is in set-up.
        InvalidValueError: If ``max_positions`` is less than 1, or the game is an
            unfinished one with oversights.

    .. versionadded:: 1.1.0
    """
    start = ef.observe(state)
    limit = require_int("max_positions", max_positions, 1)
    if start.rules.oversights and not start.is_over:
        raise ef.InvalidValueError(
            "a game with oversights cannot be solved: leaving a clash on purpose can "
            "be worth the fine, and the solver plays only the default rules"
        )
    undrawn = count_undrawn(start)
    if start.in_setup:
        raise ef.SearchLimitError(
            f"a game in set-up is past any limit (undrawn cards: {undrawn}); take one "
            "of its last turns"
        )
    solver = Solver(limit)
    if (lead := solver.lead(start)) is not None:
        return Solution(lead, solver.plan(start))
    del solver  # Otherwise the error's traceback would keep its tables alive.
    raise ef.SearchLimitError(
        f"solving this takes more positions than the limit of {limit:,} (undrawn "
        f"cards: {undrawn}); take a later turn, or raise the limit"
    )


@final
@attrs.frozen(repr=False)
class Evaluation(Value):
    """The prospects of the side to move. The three chances add up to one.

    .. versionadded:: 1.1.0
    """

    lead: float
    """By how many points it can expect to be ahead at the end of the game."""
    is_exact: bool
    """Whether the position was solved, so that the lead is that of :func:`solve`."""
    win: float
    """The chance that it wins, if both sides play for the lead."""
    tie: float
    """The chance of a tie."""
    loss: float
    """The chance that it loses."""
    best: tuple[ef.AnyMove, ...]
    """The best moves found, as a player would answer. They are a challenge, any pushes
    and a draw, or the rest of the turn. A finished game has none."""

    def __repr__(self) -> str:
        exact = " exact" if self.is_exact else ""
        return (
            f"<Evaluation lead={self.lead:+z.2f}{exact} "
            f"win={self.win:.0%} tie={self.tie:.0%} loss={self.loss:.0%} "
            f"best={moves_text(self.best)!r}>"
        )


def evaluate(state: ef.Position, *, effort: Effort = "normal") -> Evaluation:
    """Value any position: exactly where that is cheap, and by a search elsewhere.

    The value is that of the position after the :attr:`~Evaluation.best` moves, so it
    does not jump at a forced move. With oversights it is exact only where no choice is
    left. A result that the remaining cards rule out has a chance of zero.

    >>> from ebbeflut.analysis import evaluate
    >>> board = ef.Board.parse("v3=B1 y3=B4")
    >>> value = evaluate(ef.build_state(board, to_move=ef.Side.EBBE, lose_rest=True))
    >>> value.lead, value.is_exact, value.win
    (1.0, True, 1.0)
    >>> evaluate(ef.new_game(), effort="fast").is_exact
    False

    Args:
        state: A state or an observation. Where its face-down cards lie plays no part.
        effort: ``"fast"``, ``"normal"`` or ``"strong"``. Its limits are node counts,
            so a position always gets the same value.

    Raises:
        InvalidValueError: If the effort is unknown.

    .. versionadded:: 1.1.0
    """
    position, limits = ef.observe(state), Limits.of(effort)
    best, (lead, is_exact) = best_option(position, limits)
    if is_exact:
        chances = _exact_chances(position.to_move, position, limits)
    else:
        lead = _within_bounds(position, lead)
        chances = estimated_chances(position, float(lead))
    return Evaluation(float(lead), is_exact, *chances, best)


def estimate(state: ef.Position) -> float:
    """Return the final lead that the side to move can expect, by the networks alone.

    This is a static evaluation for bots: it searches nothing, so it is far quicker and
    rougher than :func:`evaluate`. It takes any point of a turn. A finished game gives
    its final lead. A position and its transpose may get different estimates.

    >>> from ebbeflut.analysis import estimate
    >>> board = ef.Board.parse("v3=B1 y3=B4")
    >>> state = ef.build_state(board, to_move=ef.Side.EBBE, lose_rest=True)
    >>> (best,) = ef.best_plans(state, estimate)
    >>> print(best, estimate(best.observation))
    up:v3 1.0

    After a set-up card the other side may be to move. So a key for
    :func:`~ebbeflut.best_plans` that also serves in set-up has to mind the sign:

    >>> def key(seen):
    ...     return estimate(seen) if seen.to_move is state.to_move else -estimate(seen)

    Args:
        state: A state or an observation. Where its face-down cards lie plays no part.

    .. versionadded:: 1.2.0
    """
    position = ef.observe(state)
    lead = float(_within_bounds(position, static_lead(position, _SET_UP_STRIDE)))
    if position.may_challenge:
        return max(lead, -estimate(ef.advance(position, ef.Challenge())))
    return lead


def _within_bounds(position: ef.Observation, lead: Fraction) -> Fraction:
    lowest, highest = lead_bounds(position)
    return min(max(lead, Fraction(lowest)), Fraction(highest))


def _exact_chances(side: ef.Side, position: ef.Observation, limits: Limits) -> Chances:
    """Count a side's wins, ties and losses over all draws, along the solved play."""
    lead, is_exact = lead_for(side, position, limits)
    if not is_exact:
        # An earlier search has solved this position as part of a larger one. A fresh
        # search may need more nodes, so raise the budget.
        more = limits._replace(solver_budget=4 * limits.solver_budget)
        return _exact_chances(side, position, more)
    if all(sum(position.pile_sizes(each)) <= 1 for each in ef.Side):
        return Chances(float(lead > 0), float(lead == 0), float(lead < 0))
    *moves, last = best_option(position, limits).moves
    position = reduce(ef.advance, moves, position)
    if not isinstance(last, ef.Draw):
        return _exact_chances(side, ef.advance(position, last), limits)
    drawn = after_each_card(position).values()
    by_card = [_exact_chances(side, each, limits) for each in drawn]
    return Chances(*map(fmean, zip(*by_card, strict=True)))
