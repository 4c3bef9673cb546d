"""A review for the terminal, and as JSON."""

import textwrap
from collections.abc import Iterable

from rich.console import Console

import ebbeflut as ef
from ebbeflut._cli.screen import coloured, picture
from ebbeflut.analysis import Decision, Review, TurnReview
from ebbeflut.analysis._commentary import cost, legend, mistakes, summary, tally

_LINE = 79


def print_review(
    console: Console, review: Review, count: int = 3, side: ef.Side | None = None
) -> None:
    """Show the costliest turns of one side or both, and then the totals."""
    costliest = review.costliest(count, side=side)
    for turn in costliest:
        _print_turn(console, turn)
    if not costliest:
        whose = f" of {side}'s" if side else ""
        console.print(coloured(f"No turn{whose} has a mistake worth showing.\n"))
    console.print(coloured(f"{summary(review, side, 'en')}\n"))
    for sentence in legend("en"):
        console.print(textwrap.fill(sentence, _LINE, subsequent_indent="  "))


def _print_turn(console: Console, turn: TurnReview) -> None:
    """Show the turn's mistake, or both: one before the draw and one after it."""
    heading = f"Turn {turn.number} cost {turn.side} {cost(turn.loss, turn, 'en')}"
    console.print(coloured(heading), style="bold")
    for mistake, loss in (shown := mistakes(turn)):
        if len(shown) > 1:
            when = "Before" if mistake.position.owes_draw else "After"
            console.print(f"{when} the draw: {cost(loss, turn, 'en')}")
        _print_mistake(console, mistake)


def _print_mistake(console: Console, mistake: Decision) -> None:
    console.print(picture(mistake.position, mistake.position.to_move, stacks=True))
    for label, moves in (("Played", mistake.played), ("Better", mistake.best)):
        scored, lost = tally(mistake.position, moves)
        cards = f" (scored {scored}, lost {lost})" if scored or lost else ""
        text = f"{label}: {' '.join(_texts(moves))}{cards}"
        console.print(coloured(textwrap.fill(text, _LINE, subsequent_indent=" " * 8)))
    console.print()


def review_data(review: Review, effort: str) -> dict[str, object]:
    """Return a review as plain data."""
    sides = {
        side.value: {
            "opening_lead": review.opening_lead(side),
            "luck": review.luck(side),
            "loss": review.loss(side),
            "unforeseen": review.unforeseen(side),
            "final_lead": review.final_lead(side),
        }
        for side in ef.Side
    }
    record = review.record
    loser = record.outcome and record.outcome.forfeited_by
    forfeit = {"side": loser.value, "reason": record.forfeit_reason} if loser else None
    return {
        "effort": effort,
        "is_over": record.outcome is not None,
        **({"forfeit": forfeit} if forfeit else {}),
        **sides,
        "turns": [_turn_data(turn) for turn in review.turns],
    }


def _turn_data(turn: TurnReview) -> dict[str, object]:
    return {
        "number": turn.number,
        "side": turn.side.value,
        "drawn_card": str(turn.drawn_card) if turn.drawn_card else None,
        "played": _texts(turn.played),
        "best": _texts(turn.best),
        "luck": turn.luck,
        "loss": turn.loss,
        "unforeseen": turn.unforeseen,
        "lead_before": turn.lead_before,
        "lead_after": turn.lead_after,
        "is_exact": turn.is_exact,
        "decisions": [_decision_data(decision) for decision in turn.decisions],
    }


def _decision_data(decision: Decision) -> dict[str, object]:
    return {
        "moment": decision.moment,
        "played": _texts(decision.played),
        "best": _texts(decision.best),
        "loss": decision.loss,
        "is_exact": decision.is_exact,
    }


def _texts(moves: Iterable[ef.AnyMove]) -> list[str]:
    return [str(move) for move in moves]
