"""A review as JSON data."""

from __future__ import annotations

from typing import TYPE_CHECKING, Literal, NotRequired, TypedDict, get_args

import ebbeflut as ef
from ebbeflut.analysis._best_play import Effort
from ebbeflut.analysis._turns import Decision, TurnReview

if TYPE_CHECKING:
    from ebbeflut.analysis._review import Review

_Total = Literal["opening_lead", "luck", "loss", "unforeseen", "final_lead"]


class _ChoiceData(TypedDict):
    played: list[str]
    best: list[str]
    loss: float
    is_exact: bool


class _DecisionData(_ChoiceData):
    moment: int


class _TurnData(_ChoiceData):
    number: int
    side: Literal["ebbe", "flut"]
    drawn_card: str | None
    luck: float
    unforeseen: float
    lead_before: float
    lead_after: float
    decisions: list[_DecisionData]


class ReviewData(TypedDict):
    """What :meth:`Review.to_dict` returns."""

    effort: Effort
    is_over: bool
    forfeit: NotRequired[dict[Literal["side", "reason"], str]]
    ebbe: dict[_Total, float]
    flut: dict[_Total, float]
    turns: list[_TurnData]


def review_data(review: Review, effort: Effort) -> ReviewData:
    """Return the totals of both sides, and each turn with its decisions."""
    outcome, reason = review.record.outcome, review.record.forfeit_reason
    data: ReviewData = {
        "effort": effort,
        "is_over": outcome is not None,
        "ebbe": _totals(review, ef.Side.EBBE),
        "flut": _totals(review, ef.Side.FLUT),
        "turns": [_turn_data(turn) for turn in review.turns],
    }
    if outcome and outcome.forfeited_by and reason:
        data["forfeit"] = {"side": outcome.forfeited_by.value, "reason": reason}
    return data


def _totals(review: Review, side: ef.Side) -> dict[_Total, float]:
    """Call the review's method for each total; it has the same name as the key."""
    return {name: getattr(review, name)(side) for name in get_args(_Total)}


def _turn_data(turn: TurnReview) -> _TurnData:
    return {
        "number": turn.number,
        "side": turn.side.value,
        "drawn_card": str(turn.drawn_card) if turn.drawn_card else None,
        **_choice_data(turn),
        "luck": turn.luck,
        "unforeseen": turn.unforeseen,
        "lead_before": turn.lead_before,
        "lead_after": turn.lead_after,
        "decisions": [{"moment": d.moment, **_choice_data(d)} for d in turn.decisions],
    }


def _choice_data(choice: TurnReview | Decision) -> _ChoiceData:
    return {
        "played": [str(move) for move in choice.played],
        "best": [str(move) for move in choice.best],
        "loss": choice.loss,
        "is_exact": choice.is_exact,
    }
