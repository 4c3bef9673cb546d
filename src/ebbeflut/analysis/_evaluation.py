"""What a position is worth."""

from functools import reduce
from statistics import fmean
from typing import final

import attrs

from ebbeflut._core.base import Value
from ebbeflut._core.hidden import observe
from ebbeflut._core.moves import AnyMove, Draw
from ebbeflut._core.position import Position
from ebbeflut._core.sides import Side
from ebbeflut._core.states import Observation
from ebbeflut._core.transitions import advance
from ebbeflut._engine.situations import count_undrawn
from ebbeflut.analysis._chances import Chances, fitted_calibration
from ebbeflut.analysis._efforts import Effort, effort_named
from ebbeflut.analysis._measure import after_each_card, verdict, worth_to


@final
@attrs.frozen(repr=False)
class Evaluation(Value):
    """The prospects of the side to move. The three chances add up to one."""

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
    best: tuple[AnyMove, ...]
    """The moves that the lead rests on, as a player would answer. They are a challenge,
    any pushes and a draw, or the rest of the turn. A finished game has none."""

    def __repr__(self) -> str:
        return (
            f"<Evaluation lead={self.lead:+z.2f}{' exact' * self.is_exact} "
            f"win={self.win:.0%} tie={self.tie:.0%} loss={self.loss:.0%} "
            f"best={' '.join(map(str, self.best))!r}>"
        )


def evaluate(state: Position, *, effort: str = "normal") -> Evaluation:
    """Value any position: exactly where that is cheap, and by estimate elsewhere.

    The value is that of the position after the :attr:`~Evaluation.best` moves, so it
    does not jump at a forced move. With oversights it is exact only where no choice is
    left.

    >>> from ebbeflut.analysis import evaluate
    >>> board = ef.Board.parse("v3=B1 y3=B4")
    >>> value = evaluate(ef.build_state(board, to_move=ef.Side.EBBE, lose_rest=True))
    >>> value.lead, value.is_exact, value.win
    (1.0, True, 1.0)
    >>> evaluate(ef.new_game(), effort="fast").is_exact
    False

    Args:
        state: A state or an observation. Where its face-down cards lie plays no part.
        effort: ``"fast"``, ``"normal"`` or ``"strong"``. It is counted in positions,
            so a position always gets the same value.
    """
    position, limits = observe(state), effort_named(effort)
    best, (lead, is_exact) = verdict(position, limits)
    if is_exact:
        chances = _counted_chances(position.to_move, position, limits)
    else:
        chances = fitted_calibration().chances(float(lead), cards_to_come(position))
    return Evaluation(float(lead), is_exact, *chances, best)


def cards_to_come(position: Observation) -> int:
    """Return how many cards have yet to be placed."""
    return count_undrawn(position) + (position.drawn_card is not None)


def _counted_chances(side: Side, position: Observation, effort: Effort) -> Chances:
    """Count a side's chances along solved play."""
    lead, is_exact = worth_to(side, position, effort)
    if not is_exact:  # A part of a solved game can take longer than the whole.
        more = effort._replace(solver_positions=4 * effort.solver_positions)
        return _counted_chances(side, position, more)
    if all(sum(position.pile_sizes(each)) <= 1 for each in Side):
        return Chances(float(lead > 0), float(lead == 0), float(lead < 0))
    *moves, last = verdict(position, effort).moves
    position = reduce(advance, moves, position)
    if not isinstance(last, Draw):
        return _counted_chances(side, advance(position, last), effort)
    drawn = after_each_card(position).values()
    by_card = [_counted_chances(side, each, effort) for each in drawn]
    return Chances(*map(fmean, zip(*by_card, strict=True)))
