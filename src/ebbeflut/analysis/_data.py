"""The turns of a review as JSON data."""

from ebbeflut.analysis._turns import Decision, TurnReview


def turn_data(turn: TurnReview) -> dict[str, object]:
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


def _choice_data(choice: TurnReview | Decision) -> dict[str, object]:
    return {
        "played": [str(move) for move in choice.played],
        "best": [str(move) for move in choice.best],
        "loss": choice.loss,
        "is_exact": choice.is_exact,
    }
