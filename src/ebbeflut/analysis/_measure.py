"""The one measure of positions, behind both ``evaluate`` and ``review``.

A position is worth what its best option leads to, and so on down to the next draw that
can show several cards. Only there is anything estimated. So a value depends on the
position alone, never on where a search began, and a forced move cannot change it.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from functools import lru_cache, reduce
from heapq import nlargest
from math import ceil
from statistics import mean
from typing import NamedTuple, TypeAlias

from ebbeflut._core.cards import Card
from ebbeflut._core.legality import legal_moves
from ebbeflut._core.moves import CHALLENGE, AnyMove, Draw, Push
from ebbeflut._core.plans import Plan
from ebbeflut._core.sides import Side
from ebbeflut._core.states import Observation
from ebbeflut._core.transitions import advance
from ebbeflut._engine.situations import count_undrawn, lead_so_far, situation_of
from ebbeflut._engine.solver import Solver
from ebbeflut.analysis._efforts import Effort
from ebbeflut.analysis._estimates import judged_gain, promising_plans, searched_gain

Moves: TypeAlias = tuple[AnyMove, ...]


class Worth(NamedTuple):
    """The lead that one side can expect."""

    lead: Fraction
    is_exact: bool


class Verdict(NamedTuple):
    """The mover's best option, as a player would answer it, and what that is worth."""

    moves: Moves
    worth: Worth


def worth_to(side: Side, position: Observation, effort: Effort) -> Worth:
    """Value a position for either side."""
    lead, is_exact = verdict(position, effort).worth
    return Worth(lead if side is position.to_move else -lead, is_exact)


def worth_of_moves(position: Observation, moves: Moves, effort: Effort) -> Worth:
    """Value moves for their mover. A draw at their end counts with all its cards."""
    if not moves or not isinstance(moves[-1], Draw):
        return worth_to(position.to_move, reduce(advance, moves, position), effort)
    cards = worth_by_card(reduce(advance, moves[:-1], position), effort)
    return mean_worth(cards.values())


def mean_worth(worths: Iterable[Worth]) -> Worth:
    """Return the worth of equally likely cases."""
    leads, are_exact = zip(*worths, strict=True)
    return Worth(mean(leads), all(are_exact))


# The caches serve a review, in which each turn starts where the last one has ended.
@lru_cache(maxsize=256)
def verdict(position: Observation, effort: Effort) -> Verdict:
    """Find the mover's best option. Of equal ones, it is the first."""
    if position.is_over:
        return Verdict((), Worth(Fraction(lead_so_far(position)), is_exact=True))
    if not has_choice(position):
        forced = legal_moves(position)[:1]
        return Verdict(forced, worth_of_moves(position, forced, effort))
    return max(_options(position, effort), key=lambda option: option.worth.lead)


@lru_cache(maxsize=64)
def worth_by_card(position: Observation, effort: Effort) -> Mapping[Card, Worth]:
    """Value each card that the mover could draw now, all in the same way."""
    drawn = after_each_card(position)
    if len(drawn) == 1:
        return {card: verdict(after, effort).worth for card, after in drawn.items()}
    solver, width = _solver(position, effort), ceil(effort.draw_width / len(drawn))
    return {card: _glance(after, solver, width) for card, after in drawn.items()}


def after_each_card(position: Observation) -> dict[Card, Observation]:
    """Return where the mover's draw can lead. The pile makes no difference."""
    draw = next(move for move in legal_moves(position) if isinstance(move, Draw))
    cards = position.undrawn_cards(position.to_move)
    return {card: advance(position, draw, card=card) for card in cards}


def has_choice(position: Observation) -> bool:
    """Tell whether the mover has more to decide than which pile to draw from."""
    moves = legal_moves(position)
    return len(moves) > 1 and not all(isinstance(move, Draw) for move in moves)


def _options(position: Observation, effort: Effort) -> Iterator[Verdict]:
    """Yield any challenge, and the solver's plan or else the beam's best few."""

    def unproven(moves: Moves) -> Verdict:
        lead, _ = worth_of_moves(position, moves, effort)
        return Verdict(moves, Worth(lead, is_exact=False))

    if position.may_challenge:
        yield unproven((CHALLENGE,))
    if solved := _solved(position, effort):
        yield solved
    else:
        yield from (unproven(plan.answer) for plan in _rivals(position, effort))


def _solver(position: Observation, effort: Effort) -> Solver | None:
    """Return a solver, unless it is hopeless. It gives up sooner the more can come."""
    limit = effort.solver_positions // 3 ** max(0, count_undrawn(position) - 3)
    return Solver(limit) if limit and not position.in_setup else None


def _solved_worth(position: Observation, solver: Solver | None) -> Worth | None:
    if solver is None or (gain := solver.gain(situation_of(position))) is None:
        return None
    # The solver leaves no clash on purpose, which with oversights can pay.
    return Worth(lead_so_far(position) + gain, not position.rules.oversights)


def _solved(position: Observation, effort: Effort) -> Verdict | None:
    solver = _solver(position, effort)
    if solver is None or (worth := _solved_worth(position, solver)) is None:
        return None
    if (moves := solver.best_moves(situation_of(position))) is None:
        return None
    return Verdict(Plan(moves, reduce(advance, moves, position)).answer, worth)


def _glance(drawn: Observation, solver: Solver | None, width: int) -> Worth:
    """Value a card in hand without looking beyond its turn, unless that is solved."""
    if drawn.in_setup:
        lead = _set_up_lead(drawn)
    elif solved := _solved_worth(drawn, solver):
        return solved
    else:
        lead = lead_so_far(drawn) + searched_gain(drawn, width)
    return Worth(lead, is_exact=False)


def _set_up_lead(drawn: Observation) -> Fraction:
    """Value an opening card. Its square hardly counts, but who begins does."""
    placed = advance(drawn, legal_moves(drawn)[0])
    if placed.in_setup:
        return -mean(map(_set_up_lead, after_each_card(placed).values()))
    return _judged_lead(drawn.to_move, placed)


def _judged_lead(side: Side, start: Observation) -> Fraction:
    lead = lead_so_far(start) + judged_gain(start)
    return lead if side is start.to_move else -lead


def _rivals(position: Observation, effort: Effort) -> Sequence[Plan]:
    """Choose the few plans that are valued in full."""
    if position.owes_draw:
        side, early = position.to_move, _early_pushes(position, effort)
        best = nlargest(
            effort.early_rivals, early, lambda p: _judged_lead(side, p.observation)
        )
        return [Plan((), position), *best]
    # With no chance left, each rival is followed to the end of the game. They get
    # fewer on the way, or their number would double with every turn.
    count = min(effort.rivals, 1 + count_undrawn(position))
    return promising_plans(position, effort.width, count)


def _early_pushes(position: Observation, effort: Effort) -> Iterator[Plan]:
    """Yield each single push, and the best chain as far as each of its pushes."""
    for move in legal_moves(position):
        if isinstance(move, Push):
            yield Plan((move,), advance(position, move))
    (chain,) = promising_plans(position, effort.width, 1)
    for length in range(2, len(chain.moves) + 1):
        moves = chain.moves[:length]
        yield Plan(moves, reduce(advance, moves, position))
