"""What would be lost if one version of a game replaced another."""

from collections import Counter

import ebbeflut as ef


def is_same(one: ef.Record, other: ef.Record) -> bool:
    """Tell whether two records are equal, even in their comments."""
    return one == other and _notes(one) == _notes(other)


def loses_nothing(old: ef.Record, new: ef.Record) -> bool:
    """Tell whether the new record has all that the old one has."""
    return loses_only_moves(old, new) and not dropped_steps(old, new)


def loses_only_moves(old: ef.Record, new: ef.Record) -> bool:
    """Tell whether the new record has the old one's start, deal, notes and result."""
    if ef.observe(old.start) != ef.observe(new.start):
        return False
    # Compare the deals only if a record knows undrawn cards. The deal of a table game
    # grows with each draw, and `dropped_steps` compares the cards that were drawn.
    has_real_piles = _knows_undrawn_cards(old) or _knows_undrawn_cards(new)
    if has_real_piles and old.deal != new.deal:
        return False
    if old.outcome and _ending(old) != _ending(new):
        return False
    return _notes(old) <= _notes(new)


def dropped_steps(old: ef.Record, new: ef.Record) -> tuple[ef.Step, ...]:
    """Return the old record's steps, from the first one that the new record lacks."""
    steps, shared = old.steps(), 0
    for step, other in zip(steps, new.steps(), strict=False):
        if (step.move, step.drawn_card) != (other.move, other.drawn_card):
            break
        shared += 1
    return steps[shared:]


def _knows_undrawn_cards(record: ef.Record) -> bool:
    """Tell whether a record knows the place of any card that was not drawn."""
    return record.deal_is_known and not record.without_deal().deal_is_known


def _ending(record: ef.Record) -> tuple[object, ...]:
    return record.moves, record.outcome, record.forfeit_reason


def _notes(record: ef.Record) -> Counter[object]:
    """Count each tag, each variation and each line of a comment, with its place."""
    notes = Counter[object](record.tags.items())
    for moment, comment in record.comments.items():
        notes.update((moment, line) for line in comment.splitlines() if line)
    for moment, variations in record.variations.items():
        for variation in variations:
            notes[moment, variation] += 1
            if variation.comment:
                # Count the comment separately, since equality of variations ignores it.
                notes[moment, variation, variation.comment] += 1
    return notes
