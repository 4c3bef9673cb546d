"""A review in words: for the record's comments, the terminal and the viewer."""

from __future__ import annotations

from collections import defaultdict
from typing import TYPE_CHECKING

import attrs

import ebbeflut as ef
from ebbeflut._core.moves import moves_text
from ebbeflut._render.markup import element, plain
from ebbeflut._render.phrases import Language, say
from ebbeflut._render.sentences import forfeit_sentence
from ebbeflut._render.viewer import BetterPlan, Commentary, div
from ebbeflut.analysis._chart import chart
from ebbeflut.analysis._comparison import comparison
from ebbeflut.analysis._figures import round_to_total, signed
from ebbeflut.analysis._turns import Decision, TurnReview

if TYPE_CHECKING:
    from ebbeflut.analysis._review import Review

NOTABLE = 0.1
"""A turn with a smaller loss is not shown as a mistake."""
_NOTABLE_LUCK = 0.5
_LISTED_TURNS = 5
_MARK = "[review]"


def summary(review: Review, side: ef.Side | None, language: Language) -> str:
    """Return the table of how a side's lead came about; by default the leader's."""
    side = side or max(ef.Side, key=review.final_lead)
    rows = (f"{figure:>5}  {label}" for figure, label in _table(review, side, language))
    heading = say(language, "review.points", side=side)
    lines = [heading, *rows, forfeit_sentence(review.record, language)]
    return "\n".join(filter(None, lines))


def _table(review: Review, side: ef.Side, language: Language) -> list[tuple[str, str]]:
    """Return figures with their labels. The last is the sum of the others."""
    terms = {say(language, "review.opening"): review.opening_lead(side)}
    for each in ef.Side:
        sign = 1 if each is side else -1
        luck = review.luck(each)
        terms[say(language, _luck_phrase(luck), side=each)] = sign * luck
        terms[say(language, "review.mistakes", side=each)] = -sign * review.loss(each)
    terms[say(language, "review.unforeseen")] = review.unforeseen(side)
    total, is_over = review.final_lead(side), review.record.final_state.is_over
    values = (*round_to_total([*terms.values()], total), total)
    labels = (*terms, say(language, "review.final" if is_over else "review.expected"))
    return [(signed(v, language), n) for v, n in zip(values, labels, strict=True)]


def _luck_phrase(luck: float) -> str:
    if abs(luck) < 0.1:
        # So little luck may be shown as 0.0, so call it neither good nor bad.
        return "review.luck"
    return "review.good_luck" if luck > 0 else "review.bad_luck"


def legend(language: Language) -> list[str]:
    """Explain the terms of the summary to a player."""
    keys = ("what_is_luck", "what_are_mistakes", "what_is_unforeseen")
    return [say(language, f"review.{key}") for key in keys]


def mistakes(turn: TurnReview) -> list[tuple[Decision, float]]:
    """Return the decisions to show, with rounded losses that add up to the turn's."""
    if turn.loss < NOTABLE:
        return []
    losses = [decision.loss for decision in turn.decisions]
    rounded = round_to_total(losses, turn.loss, _digits(turn))
    return [pair for pair in zip(turn.decisions, rounded, strict=True) if pair[1]]


def _all_mistakes(review: Review) -> list[Decision]:
    return [mistake for turn in review.turns for mistake, _ in mistakes(turn)]


def cost(loss: float, turn: TurnReview, language: Language) -> str:
    """Write a loss within a turn, as in "about 1.3" or "exactly 0.25"."""
    key = "review.about" if _digits(turn) == 1 else "review.exactly"
    return say(language, key, points=signed(loss, language, _digits(turn)).lstrip("+"))


def _digits(turn: TurnReview) -> int:
    """Return how many decimals a turn's losses get: two if they are exact."""
    return 2 if all(each.is_exact for each in turn.decisions if each.loss) else 1


def annotated(review: Review, language: Language) -> ef.Record:
    """Return the record with the notes and the summary, and with the better plans."""
    record = without_review(review.record)
    notes, variations = _notes(review, language), dict(record.variations)
    remark = f"{_MARK} {say(language, 'viewer.better_plan')}"
    for mistake in _all_mistakes(review):
        better = say(language, "review.better", moves=moves_text(mistake.best))
        notes[mistake.moment].append(better)
        own = variations.get(mistake.moment, ())
        if mistake.best not in own:
            variations[mistake.moment] = (*own, ef.Variation(mistake.best, remark))
    notes[len(record.moves)].append(summary(review, None, language))
    comments = defaultdict(str, record.comments)
    for moment, texts in notes.items():
        for line in "\n".join(texts).splitlines():
            comments[moment] += f"\n{_MARK} {line}"
    return attrs.evolve(record, comments=comments, variations=variations)


def without_review(record: ef.Record) -> ef.Record:
    """Return a record without the comments and variations of an earlier review."""
    comments = {
        moment: "\n".join(line for line in text.splitlines() if not _is_marked(line))
        for moment, text in record.comments.items()
    }
    variations = {
        moment: [line for line in lines if not _is_marked(line.comment)]
        for moment, lines in record.variations.items()
    }
    return attrs.evolve(record, comments=comments, variations=variations)


def _is_marked(remark: str) -> bool:
    """Tell whether the first word of a remark is the review's mark."""
    return remark.partition(" ")[0] == _MARK


def _notes(review: Review, language: Language) -> defaultdict[int, list[str]]:
    """Return the remarks on luck and on mistakes, by moment."""
    notes = defaultdict[int, list[str]](list)
    for turn in review.turns:
        if abs(turn.luck) >= _NOTABLE_LUCK:
            draw = [type(move) for move in turn.played].index(ef.Draw)
            key = "review.lucky" if turn.luck > 0 else "review.unlucky"
            luck = signed(turn.luck, language)
            text = say(language, key, side=turn.side, card=turn.drawn_card, luck=luck)
            notes[turn.moment + draw + 1].append(text)
        for mistake, loss in (shown := mistakes(turn)):
            amount, total = cost(loss, turn, language), cost(turn.loss, turn, language)
            text = say(language, "review.cost", side=turn.side, cost=amount)
            if len(shown) > 1:
                when = "after" if mistake.position.owes_draw else "before"
                text += " " + say(language, f"review.other_{when}", cost=total)
            notes[mistake.moment] += [text, comparison(mistake, language)]
    return notes


def commentary(
    review: Review, seat: ef.Side, side: ef.Side | None, language: Language
) -> Commentary:
    """Return all that the viewer shows of a review, for one side or for each."""
    overview, marked = "", dict[int, TurnReview]()
    for each in ef.Side if side is None else [side]:
        listed = review.costliest(_LISTED_TURNS, side=each)
        by_moment = {turn.mistake.moment: turn for turn in listed if turn.mistake}
        links = "".join(_link(*pair, language) for pair in by_moment.items())
        overview += div("heading", plain(say(language, "review.costliest", side=each)))
        overview += div("links", links or say(language, "review.flawless"))
        marked |= by_moment
    notes = _notes(review, language)
    return Commentary(
        overview=overview + div("chart", chart(review.turns, seat, marked, language)),
        summary=_summary_html(review, side or seat, language),
        notes={moment: "\n".join(texts) for moment, texts in notes.items()},
        better_plans=[
            BetterPlan(mistake.moment, mistake.best, comparison(mistake, language))
            for mistake in _all_mistakes(review)
        ],
        side=side,
    )


def _link(moment: int, turn: TurnReview, language: Language) -> str:
    loss = signed(-turn.loss, language, _digits(turn))
    label = say(language, "review.link", number=turn.number, side=turn.side, loss=loss)
    return element("button", label, type="button", data_at=moment)


def _summary_html(review: Review, side: ef.Side, language: Language) -> str:
    rows = "".join(
        element("tr", "".join(element("td", plain(cell)) for cell in row))
        for row in _table(review, side, language)
    )
    heading = div("heading", say(language, "review.points", side=side))
    forfeit = div("forfeit", forfeit_sentence(review.record, language))
    table = div("table", heading, element("table", rows), forfeit)
    terms = (element("p", sentence) for sentence in legend(language))
    return div("summary", table, div("legend", *terms))
