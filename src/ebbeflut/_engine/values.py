"""The expected final lead in a position: solved if possible, and else estimated."""

from collections.abc import Callable
from fractions import Fraction
from statistics import mean
from typing import NamedTuple

import ebbeflut as ef
from ebbeflut._core.plans import PlanMaker
from ebbeflut._engine.beam import Beam, Turn, by_value, turn_of
from ebbeflut._engine.networks import POINT, fitted_model
from ebbeflut._engine.solver import Solver


class Lead(NamedTuple):
    """By how many points a side can expect to be ahead at the end of the game."""

    points: Fraction
    is_exact: bool


def solve_or_estimate(
    position: ef.Observation, solver: Solver, gain: Callable[[Turn], float]
) -> Lead:
    """Return the mover's lead by the solver or, if that gives up, by an estimate.

    ``gain`` estimates what the mover gains from here on, in the networks' units.
    """
    return solved_lead(position, solver) or Lead(_lead(position, gain), is_exact=False)


def solved_lead(position: ef.Observation, solver: Solver) -> Lead | None:
    """Return the mover's lead by the solver, or ``None`` if that gives up."""
    if (points := solver.lead(position)) is None:
        return None
    # With oversights the value is not exact: leaving a clash on purpose can pay, and
    # the solver never tries that.
    return Lead(points, is_exact=not position.rules.oversights)


def static_lead(position: ef.Observation, stride: int = 1) -> Fraction:
    """Estimate the mover's lead by the networks alone, with no search.

    The networks are not trained on set-up, so it is played out on the first legal
    squares. The opening cards decide who begins, so a draw's value is the mean over
    the cards that may come. ``stride`` samples every n-th of them, to save time.
    """
    if not position.in_setup:
        at_start = position.phase is ef.Phase.START
        return _lead(position, _gain_at_start if at_start else _static_gain)
    move = ef.legal_moves(position)[0]
    if position.owes_draw:
        cards = position.undrawn_cards(position.to_move)[stride // 2 :: stride]
        drawn = (ef.advance(position, move, card=card) for card in cards)
        return mean(static_lead(each, stride) for each in drawn)
    placed = ef.advance(position, move)
    lead = static_lead(placed, stride)
    return lead if placed.to_move is position.to_move else -lead


def _gain_at_start(turn: Turn) -> int:
    """Value the start of a turn as the end of the opponent's turn before it."""
    return -Beam(fitted_model()).value_of_end(turn.handed_over())


def _static_gain(turn: Turn) -> int:
    """Ask the guide while clashes are left, and otherwise the judge."""
    beam = Beam(fitted_model())
    best = max(beam.roots(turn, set()), key=by_value)
    return best.value if best.pushes else beam.value_of_end(turn.at(best))


def _lead(position: ef.Observation, gain: Callable[[Turn], float]) -> Fraction:
    return position.lead(position.to_move) + Fraction(gain(turn_of(position))) / POINT


def searched_gain(turn: Turn, width: int) -> int:
    """Estimate what the mover gains from here on, by a beam search of its turn."""
    return Beam(fitted_model()).best_plans(turn, width, max(width, 3))[0].value


def promising_plans(position: ef.Observation, width: int, count: int) -> list[ef.Plan]:
    """Return up to ``count`` plans within a point of the beam's best, best first."""
    nodes = Beam(fitted_model()).best_plans(turn_of(position), width, max(width, 3))
    least, maker = nodes[0].value - POINT, PlanMaker(position)
    return [node.plan(maker) for node in nodes[:count] if node.value >= least]


def count_undrawn(position: ef.Position) -> int:
    """Return how many cards lie in the piles of both sides."""
    return sum(sum(position.pile_sizes(side)) for side in ef.Side)


def after_each_card(position: ef.Observation) -> dict[ef.Card, ef.Observation]:
    """Return the position after each card that the mover may draw, from any pile."""
    draw = next(move for move in ef.legal_moves(position) if isinstance(move, ef.Draw))
    cards = position.undrawn_cards(position.to_move)
    return {card: ef.advance(position, draw, card=card) for card in cards}
