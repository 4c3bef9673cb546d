"""What differs on the board between the best moves of a decision and those played."""

from functools import reduce

import ebbeflut as ef
from ebbeflut._core.components import CARDS
from ebbeflut._render.phrases import Language, listing, say
from ebbeflut.analysis._turns import Decision

# The phrases for what a plan does to a card, in the order of the sentence.
_CHANGES = ("scores", "saves", "loses", "on_top", "covered", "nearer", "back", "aside")


def comparison(decision: Decision, language: Language) -> str:
    """Name the cards that fare differently, and count those scored and lost."""
    start = decision.position
    if ef.Challenge() in (decision.best[0], decision.played[0]):
        is_due = decision.best[0] == ef.Challenge()
        return say(language, "plan.challenge" if is_due else "plan.no_challenge")
    best, played = _end(start, decision.best), _end(start, decision.played)
    changes = {card: _change(card, best, played) for card in CARDS}
    clauses = [
        say(language, f"plan.{change}", cards=listing(language, cards))
        for change in _CHANGES
        if (cards := [card for card in changes if changes[card] == change])
    ]
    if not clauses:
        clauses = [say(language, "plan.other_order")]
    key = "plan.before_draw" if start.owes_draw else "plan.differs"
    text = say(language, key, changes=listing(language, clauses))
    scored, lost = _tally(start, best)
    played_scored, played_lost = _tally(start, played)
    if (scored, lost) == (played_scored, played_lost):
        return text
    counts = say(
        language,
        "plan.counts",
        scored=scored,
        lost=lost,
        played_scored=played_scored,
        played_lost=played_lost,
    )
    return f"{counts}\n{text}"


def _tally(start: ef.Observation, end: ef.Observation) -> tuple[int, int]:
    """Return how many cards the mover has scored and lost on the way."""
    side = start.to_move
    lost = len(end.lost_cards(side)) - len(start.lost_cards(side))
    return end.score(side) - start.score(side), lost


def _end(start: ef.Observation, moves: tuple[ef.AnyMove, ...]) -> ef.Observation:
    """Return the position after a decision's moves, short of any draw."""
    return reduce(ef.advance, (m for m in moves if not isinstance(m, ef.Draw)), start)


def _change(card: ef.Card, best: ef.Observation, played: ef.Observation) -> str | None:
    """Return the main way in which the best moves leave a card differently."""
    here, there = best.board.find(card), played.board.find(card)
    is_scored = card in best.scored_cards(card.side)
    was_scored = card in played.scored_cards(card.side)
    if not here:
        if not there and is_scored == was_scored:
            return None
        return "scores" if is_scored else "loses"
    if not there:
        return "back" if was_scored else "saves"
    is_on_top, was_on_top = (
        best.board.top(here) == card,
        played.board.top(there) == card,
    )
    if is_on_top != was_on_top:
        return "on_top" if is_on_top else "covered"
    # Count how many pushes further `here` is than `there`, in Ebbe's directions.
    steps = here.row - there.row + ord(there.column) - ord(here.column)
    if steps:
        return "nearer" if (steps > 0) == (card.side is ef.Side.EBBE) else "back"
    return "aside" if here is not there else None
