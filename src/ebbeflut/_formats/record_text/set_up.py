"""At a table both sides set up at once, so people also write Flut first."""

from ebbeflut._formats.record_text.phrases import Form, Found
from ebbeflut._values.sides import Side

_CLOSE_A_TURN = (Form.COMMENT, Form.MARK, Form.HANDOVER)


def with_ebbe_first(phrases: list[Found]) -> list[Found]:
    """Return the phrases of a new game, with the two set-ups in the rules' order."""
    middle = _end_of_set_up(phrases, 0, Side.FLUT)
    end = middle and _end_of_set_up(phrases, middle, Side.EBBE)
    if not end:
        return phrases
    above = next(i for i, (p, _) in enumerate(phrases) if p.form is not Form.COMMENT)
    swapped = [*phrases[middle:end], *phrases[above:middle]]
    return [*phrases[:above], *map(_renumbered, swapped), *phrases[end:]]


def _end_of_set_up(phrases: list[Found], start: int, side: Side) -> int:
    """Return the index after the next placing and its remarks; 0 if not that side's."""
    for index in range(start, len(phrases)):
        if squares := phrases[index][0].squares:
            end = index + 1
            while end < len(phrases) and phrases[end][0].form in _CLOSE_A_TURN:
                end += 1
            return end if squares[0] in side.start_squares else 0
    return 0


def _renumbered(found: Found) -> Found:
    phrase, match = found
    if phrase.form is Form.NUMBER and phrase.number in (1, 2):
        return phrase._replace(number=3 - phrase.number), match
    return found
