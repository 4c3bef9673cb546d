"""At a table both sides set up at once, so people also write Flut first."""

from collections.abc import Iterator
from itertools import chain

from ebbeflut._core.sides import Side
from ebbeflut._records.record_text.phrases import Form, Found

_CLOSE_A_TURN = (Form.COMMENT, Form.MARK, Form.HANDOVER)


def with_ebbe_first(phrases: Iterator[Found]) -> Iterator[Found]:
    """Return the phrases of a new game, with the two set-ups in the rules' order."""
    opening, placings = [], 0
    while placings < 3 and (found := next(phrases, None)):
        opening.append(found)
        placings += bool(found[0].squares)
    return chain(_in_order(opening), phrases)


def _in_order(phrases: list[Found]) -> list[Found]:
    middle = _end_of_set_up(phrases, 0, is_fluts=True)
    end = middle and _end_of_set_up(phrases, middle, is_fluts=False)
    if not end:
        return phrases
    above = next(i for i, (p, _) in enumerate(phrases) if p.form is not Form.COMMENT)
    swapped = [*phrases[middle:end], *phrases[above:middle]]
    return [*phrases[:above], *map(_renumbered, swapped), *phrases[end:]]


def _end_of_set_up(phrases: list[Found], start: int, *, is_fluts: bool) -> int:
    """Return the index after the next placing and its remarks; 0 if not that side's."""
    for index in range(start, len(phrases)):
        if is_fluts and phrases[index][0].form is Form.UNKNOWN:
            break
        if squares := phrases[index][0].squares:
            end = index + 1
            while end < len(phrases) and phrases[end][0].form in _CLOSE_A_TURN:
                end += 1
            return end if (squares[0] in Side.FLUT.start_squares) is is_fluts else 0
    return 0


def _renumbered(found: Found) -> Found:
    phrase, match = found
    if phrase.form is Form.NUMBER and phrase.number in (1, 2):
        return phrase._replace(number=3 - phrase.number), match
    return found
