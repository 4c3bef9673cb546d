"""A review as JSON data."""

from typing import Literal, NotRequired, TypedDict

from ebbeflut.analysis._best_play import Effort
from ebbeflut.analysis._turns import Decision, TurnReview

Total = Literal["opening_lead", "luck", "loss", "unforeseen", "final_lead"]
"""The keys of a side's totals, which are also the names of ``Review``'s methods."""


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
    ebbe: dict[Total, float]
    flut: dict[Total, float]
    turns: list[_TurnData]


def turn_data(turn: TurnReview) -> _TurnData:
    """Return a turn with its decisions."""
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
