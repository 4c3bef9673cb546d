"""The best option in a position and its value, for both ``evaluate`` and ``review``.

A position's value is that of the position after its best option, and so on down to the
next draw that can show several cards. Only that draw is estimated. So a value depends
on the position alone, never on where a search began, and a forced move keeps it.
"""

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from functools import lru_cache, partial, reduce
from heapq import nlargest
from math import ceil
from statistics import mean
from typing import Literal, NamedTuple, TypeAlias

import ebbeflut as ef
from ebbeflut._core.checks import require_choice
from ebbeflut._engine import values
from ebbeflut._engine.solver import Solver
from ebbeflut._engine.values import Lead

Effort: TypeAlias = Literal["fast", "normal", "strong"]
Moves: TypeAlias = tuple[ef.AnyMove, ...]


class Limits(NamedTuple):
    """The limits of an analysis. All are node counts, so results are deterministic."""

    width: int
    """The beam width in the mover's own turn."""
    candidates: int
    """How many of that beam's plans are valued in full."""
    early_candidates: int
    """How many ways to push before the draw are compared with drawing at once."""
    draw_width: int
    """The beam width after a draw, divided among the cards that can come. So the late
    turns, which are the big ones, get the widest beams."""
    solver_budget: int
    """The solver's node budget for an endgame with up to three undrawn cards."""

    @staticmethod
    def of(effort: Effort) -> "Limits":
        """Return the limits of the effort that a user has asked for."""
        return EFFORTS[require_choice("effort", effort, EFFORTS)]


EFFORTS: dict[Effort, Limits] = {
    "fast": Limits(12, 1, early_candidates=1, draw_width=12, solver_budget=3_000),
    "normal": Limits(48, 3, early_candidates=1, draw_width=48, solver_budget=20_000),
    "strong": Limits(200, 5, early_candidates=3, draw_width=160, solver_budget=150_000),
}


class Option(NamedTuple):
    """Moves as a player would answer them, and the mover's lead after them."""

    moves: Moves
    lead: Lead


def lead_for(side: ef.Side, position: ef.Observation, limits: Limits) -> Lead:
    """Value a position for either side."""
    points, is_exact = best_option(position, limits).lead
    return Lead(points if side is position.to_move else -points, is_exact)


def lead_after(position: ef.Observation, moves: Moves, limits: Limits) -> Lead:
    """Value moves for their mover. A draw at their end counts with all its cards."""
    if not isinstance(moves[-1], ef.Draw):
        return lead_for(position.to_move, reduce(ef.advance, moves, position), limits)
    cards = leads_by_card(reduce(ef.advance, moves[:-1], position), limits)
    points, are_exact = zip(*cards.values(), strict=True)
    return Lead(mean(points), all(are_exact))


# A review needs this cache: it values each turn's last position again, as the next
# turn's first.
@lru_cache(maxsize=256)
def best_option(position: ef.Observation, limits: Limits) -> Option:
    """Find the mover's best option. If several are equally good, take the first."""
    if position.is_over:
        final = Fraction(position.lead(position.to_move))
        return Option((), Lead(final, is_exact=True))
    if not has_choice(position):
        forced = ef.legal_moves(position)[:1]
        return Option(forced, lead_after(position, forced, limits))
    return max(_options(position, limits), key=lambda option: option.lead.points)


@lru_cache(maxsize=64)
def leads_by_card(position: ef.Observation, limits: Limits) -> Mapping[ef.Card, Lead]:
    """Value each card that the mover could draw now, all by the same method."""
    drawn = values.after_each_card(position).items()
    if len(drawn) == 1:
        return {card: best_option(after, limits).lead for card, after in drawn}
    if position.in_setup:
        return {card: Lead(values.static_lead(after), False) for card, after in drawn}
    solver = _solver(position, limits)
    gain = partial(values.searched_gain, width=ceil(limits.draw_width / len(drawn)))
    return {card: values.solve_or_estimate(at, solver, gain) for card, at in drawn}


def has_choice(position: ef.Observation) -> bool:
    """Tell whether the mover has more to decide than which pile to draw from."""
    return len(ef.distinct_moves(position)) > 1


def _options(position: ef.Observation, limits: Limits) -> Iterator[Option]:
    """Yield any challenge, and the solver's plan or else the beam's best few."""

    def unproven(moves: Moves) -> Option:
        points = lead_after(position, moves, limits).points
        return Option(moves, Lead(points, is_exact=False))

    if position.may_challenge:
        yield unproven((ef.Challenge(),))
    solver = _solver(position, limits)
    if lead := values.solved_lead(position, solver):
        yield Option(solver.plan(position).answer, lead)
    else:
        yield from (unproven(plan.answer) for plan in _candidates(position, limits))


def _solver(position: ef.Observation, limits: Limits) -> Solver:
    """Make a solver whose budget shrinks as success gets less likely."""
    further_cards = max(0, values.count_undrawn(position) - 3)
    return Solver(limits.solver_budget // 3**further_cards)


def _candidates(position: ef.Observation, limits: Limits) -> Sequence[ef.Plan]:
    """Choose the few plans that are valued in full."""
    if position.owes_draw:
        best = nlargest(
            limits.early_candidates,
            _early_pushes(position, limits),
            key=lambda plan: values.static_lead(plan.observation),
        )
        return [ef.Plan((), position), *best]
    # Take fewer candidates near the end. Once no draw is left, each is followed to the
    # end of the game, so the number of lines would multiply with every turn.
    count = min(limits.candidates, 1 + values.count_undrawn(position))
    return values.promising_plans(position, limits.width, count)


def _early_pushes(position: ef.Observation, limits: Limits) -> Iterator[ef.Plan]:
    """Yield each single push, and each longer prefix of the best chain."""
    for move in ef.legal_moves(position):
        if isinstance(move, ef.Push):
            yield ef.Plan((move,), ef.advance(position, move))
    (chain,) = values.promising_plans(position, limits.width, 1)
    for length in range(2, len(chain.moves) + 1):
        moves = chain.moves[:length]
        yield ef.Plan(moves, reduce(ef.advance, moves, position))
