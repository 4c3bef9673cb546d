"""The review of one turn."""

from collections.abc import Sequence
from fractions import Fraction
from operator import attrgetter
from typing import final

import attrs

import ebbeflut as ef
from ebbeflut._core.base import Value
from ebbeflut._core.moves import moves_text
from ebbeflut._engine.values import Lead
from ebbeflut.analysis._best_play import (
    Limits,
    best_option,
    has_choice,
    lead_after,
    lead_for,
    leads_by_card,
)


@final
@attrs.frozen(repr=False)
class Decision(Value):
    """One choice in a turn: the moves up to the draw, or those after it.

    A turn without a draw is a single decision.

    .. versionadded:: 1.1.0
    """

    moment: int
    """How many of the record's moves come before it."""
    position: ef.Observation
    """The position before it, as the mover saw it."""
    played: tuple[ef.AnyMove, ...]
    """The moves from there, up to and including the draw or the turn's last move."""
    best: tuple[ef.AnyMove, ...]
    """The best such moves that were found. Without a loss, those that were played."""
    loss: float
    """By how many points the played moves fall short of the best; never negative."""
    is_exact: bool
    """Whether the played and the best moves were both solved exactly."""

    def __repr__(self) -> str:
        played, best = moves_text(self.played), moves_text(self.best)
        return f"<Decision played={played!r} best={best!r} loss={self.loss:.2f}>"


@final
@attrs.frozen(repr=False)
class TurnReview(Value):
    """One turn of a :class:`Review`. All points count for the turn's own side.

    .. versionadded:: 1.1.0
    """

    number: int
    """The turn's number, as in :attr:`ebbeflut.Step.turn`."""
    side: ef.Side
    """The side whose turn it is."""
    moment: int
    """How many of the record's moves come before it."""
    played: tuple[ef.AnyMove, ...]
    """All its moves, as in :meth:`ebbeflut.Record.turns`."""
    drawn_card: ef.Card | None
    """The card that it drew, if any."""
    decisions: tuple[Decision, ...]
    """Its choices. There is at most one before the draw, and one after it."""
    luck: float
    """The value with the card that came, less the mean over all that could have."""
    lead_before: float
    """The lead that the side could expect before the turn."""
    lead_after: float
    """The lead that it could expect after the turn."""
    is_exact: bool
    """Whether all these figures are exact. Then nothing is :attr:`unforeseen`."""

    @property
    def loss(self) -> float:
        """The points that its decisions gave away; never negative."""
        return sum((decision.loss for decision in self.decisions), 0.0)

    @property
    def mistake(self) -> Decision | None:
        """The decision that cost most, or ``None`` if there is no loss."""
        return max(self.decisions, key=attrgetter("loss")) if self.loss else None

    @property
    def best(self) -> tuple[ef.AnyMove, ...]:
        """The turn as it was played up to its :attr:`mistake`, then the best moves.

        If the mistake lies before the draw, they stop at the draw.
        """
        if (mistake := self.mistake) is None:
            return self.played
        return self.played[: mistake.moment - self.moment] + mistake.best

    @property
    def unforeseen(self) -> float:
        """The change in the lead that is not luck or loss, but estimation error."""
        if self.is_exact:
            # The sum below would leave a tiny rounding error in place of zero.
            return 0.0
        return self.lead_after - self.lead_before - self.luck + self.loss

    def __repr__(self) -> str:
        exact = " exact" if self.is_exact else ""
        return (
            f"<TurnReview {self.number}. {self.side} luck={self.luck:+.2f} "
            f"loss={self.loss:.2f}{exact}>"
        )


def review_turn(turn: tuple[int, Sequence[ef.Step]], limits: Limits) -> TurnReview:
    """Review one turn, as ``by_turn`` yields it."""
    moment, steps = turn
    start, end = ef.observe(steps[0].before), ef.observe(steps[-1].after)
    side = start.to_move
    before, after = lead_for(side, start, limits), lead_for(side, end, limits)
    draw = next((step for step in steps if step.drawn_card), None)
    luck = _luck(draw, limits)
    # The draw gives the mover new information, so a second decision follows it.
    cut = steps.index(draw) + 1 if draw else 0
    decisions = tuple(
        _decision(part, moment + offset, limits)
        for offset, part in ((0, steps[:cut]), (cut, steps[cut:]))
        if part and has_choice(ef.observe(part[0].before))
    )
    parts: tuple[Lead | Decision, ...] = (before, luck, *decisions, after)
    return TurnReview(
        number=steps[0].turn,
        side=side,
        moment=moment,
        played=tuple(step.move for step in steps),
        drawn_card=draw.drawn_card if draw else None,
        decisions=decisions,
        luck=float(luck.points),
        lead_before=float(before.points),
        lead_after=float(after.points),
        is_exact=all(part.is_exact for part in parts),
    )


def _luck(draw: ef.Step | None, limits: Limits) -> Lead:
    if draw is None or draw.drawn_card is None:
        return Lead(Fraction(0), is_exact=True)
    position = ef.observe(draw.before)
    got = leads_by_card(position, limits)[draw.drawn_card]
    expected = lead_after(position, (draw.move,), limits)
    return Lead(got.points - expected.points, expected.is_exact)


def _decision(steps: Sequence[ef.Step], moment: int, limits: Limits) -> Decision:
    position, played = ef.observe(steps[0].before), tuple(step.move for step in steps)
    best, at_best = best_option(position, limits)
    as_played = lead_after(position, played, limits)
    if isinstance(best[-1], ef.Draw) and isinstance(played[-1], ef.Draw):
        # All piles are equally good, so recommend the one that was played.
        best = (*best[:-1], played[-1])
    loss = at_best.points - as_played.points
    # There is also no loss if the record stops partway through the best moves.
    if loss <= 0 or played == best[: len(played)]:
        best, loss = played, Fraction(0)
    is_exact = at_best.is_exact and as_played.is_exact
    return Decision(moment, position, played, best, float(loss), is_exact)
