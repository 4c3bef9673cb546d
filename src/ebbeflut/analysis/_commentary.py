"""A review in words: for the record's comments, and for the viewer."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from functools import reduce
from typing import TYPE_CHECKING

import attrs

from ebbeflut._core.moves import Draw, Place, Push
from ebbeflut._core.plans import Plan
from ebbeflut._core.sides import Side
from ebbeflut._core.transitions import advance
from ebbeflut._records.record import Record
from ebbeflut._render.phrases import say
from ebbeflut._render.viewer import Commentary, Note
from ebbeflut.analysis._chart import chart
from ebbeflut.analysis._figures import points, signed
from ebbeflut.analysis._turns import Decision, TurnReview

if TYPE_CHECKING:
    from ebbeflut.analysis._review import Review

NOTABLE = 0.1
"""A smaller loss is not worth a remark."""
_NOTABLE_LUCK = 0.5
_LINKS = 5
_MARK = "[review] "


def summary(review: Review, language: str) -> str:
    """Give each side's luck and loss, and how they add up for the side ahead."""
    lines = [
        say(
            language,
            "review.side",
            side=side,
            luck=signed(review.luck(side), language),
            loss=points(review.loss(side), language),
        )
        for side in Side
    ]
    side = max(Side, key=review.final_lead)
    terms = {
        "opening": review.opening_lead(side),
        "luck": review.luck(side) - review.luck(side.opponent),
        "losses": review.loss(side.opponent) - review.loss(side),
        "unforeseen": review.unforeseen(side),
        "lead": review.final_lead(side),
    }
    figures = {name: signed(value, language) for name, value in terms.items()}
    key = "review.result" if review.record.outcome else "review.prospect"
    return "\n".join([*lines, say(language, key, side=side, **figures)])


def commentary(
    review: Review, seat: Side, side: Side | None, language: str
) -> Commentary:
    """Return all that the viewer shows of a review."""
    notes = _notes(review, language)
    for turn in review.costliest(_LINKS, side=side):
        assert turn.mistake is not None
        loss, moment = signed(-turn.loss, language), turn.mistake.moment
        link = say(
            language, "review.link", number=turn.number, side=turn.side, loss=loss
        )
        notes[moment] = notes[moment]._replace(link=link)
    return Commentary(summary(review, language), chart(review, seat, language), notes)


def annotated(review: Review, language: str) -> Record:
    """Return the record with the notes, and the summary at its end, as comments."""
    record = without_review(review.record)
    texts = [(moment, note.text) for moment, note in _notes(review, language).items()]
    comments = defaultdict(str, record.comments)
    for moment, text in (*texts, (len(record.moves), summary(review, language))):
        comments[moment] += "".join(f"\n{_MARK}{line}" for line in text.splitlines())
    return attrs.evolve(record, comments=comments)


def without_review(record: Record) -> Record:
    """Return a record without the comments of an earlier review."""
    comments = {
        moment: "\n".join(n for n in text.splitlines() if not n.startswith(_MARK))
        for moment, text in record.comments.items()
    }
    return attrs.evolve(record, comments=comments)


def _notes(review: Review, language: str) -> dict[int, Note]:
    """Return what there is to say at each moment, in the order of the game."""
    notes: dict[int, Note] = {}
    for turn in review.turns:
        for moment, note in _remarks(turn, language):
            earlier = f"{notes[moment].text}\n" if moment in notes else ""
            notes[moment] = note._replace(text=earlier + note.text)
    return dict(sorted(notes.items()))


def _remarks(turn: TurnReview, language: str) -> Iterator[tuple[int, Note]]:
    if abs(turn.luck) >= _NOTABLE_LUCK:
        draw = next(n for n, move in enumerate(turn.played) if isinstance(move, Draw))
        key = "review.lucky" if turn.luck > 0 else "review.unlucky"
        luck = signed(turn.luck, language)
        text = say(language, key, side=turn.side, card=turn.drawn_card, luck=luck)
        yield turn.moment + draw + 1, Note(text)
    for decision in mistakes(turn):
        yield decision.moment, _advice(decision, language)


def mistakes(turn: TurnReview) -> list[Decision]:
    """Return the decisions of a turn that cost enough to be shown."""
    if turn.loss < NOTABLE:
        return []
    return [d for d in turn.decisions if d is turn.mistake or d.loss >= NOTABLE]


def _advice(decision: Decision, language: str) -> Note:
    text = say(
        language,
        "review.exact_loss" if decision.is_exact else "review.loss",
        side=decision.position.to_move,
        loss=points(decision.loss, language, is_exact=decision.is_exact),
        moves=" ".join(map(str, decision.best)),
    )
    moves = tuple(move for move in decision.best if isinstance(move, Place | Push))
    plan = Plan(moves, reduce(advance, moves, decision.position))
    return Note(text, plan if moves else None)
