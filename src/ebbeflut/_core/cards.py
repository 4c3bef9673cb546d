"""The fifty cards."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from typing import SupportsIndex, final

import attrs

from ebbeflut._core.base import Value
from ebbeflut._core.checks import is_a, quote, require, require_int
from ebbeflut._core.errors import InvalidValueError, NotationError
from ebbeflut._core.sides import Side

LETTERS = ("A", "B", "C", "D", "E")
NUMBERS = range(1, 6)


def _letter(value: str) -> str:
    if require("a card's letter", value, str) not in LETTERS:
        raise InvalidValueError(
            f"a card's letter must be 'A' to 'E', for either side, not {quote(value)}"
        )
    return value


def _number(value: SupportsIndex) -> int:
    return require_int("a card's number", value, NUMBERS[0], NUMBERS[-1])


@final
@attrs.frozen(order=True, repr=False, cache_hash=True)
class Card(Value):
    """A card of one side, with a letter and a number.

    Cards sort by side (Ebbe first), then letter, then number. As text, Ebbe's are
    upper case and Flut's lower case.

    >>> card = ef.Card(ef.Side.FLUT, "C", 4)
    >>> print(card)
    c4
    >>> card == ef.Card.parse("c4")
    True

    Args:
        side: The side that owns the card.
        letter: ``"A"`` to ``"E"``, in upper case for both sides.
        number: 1 to 5.

    Raises:
        InvalidValueError: If the game has no such letter or number.
    """

    side: Side = attrs.field(validator=is_a(Side))
    """The side that owns the card."""
    letter: str = attrs.field(converter=_letter)
    """``"A"`` to ``"E"``, in upper case for both sides."""
    number: int = attrs.field(converter=_number)
    """1 to 5."""

    @classmethod
    def parse(cls, text: str) -> Card:
        """Read a card. The letter's case tells the side: ``C4`` is Ebbe's.

        >>> ef.Card.parse("c4")
        Card(Side.FLUT, 'C', 4)

        Args:
            text: A letter and a number.

        Raises:
            NotationError: If the text names no card.
        """
        card = _BY_NAME.get(require("text", text, str).strip())
        if card is None:
            raise NotationError(
                f"{quote(text)} is not a card: expected a letter A-E and a "
                "number 1-5, such as 'C4' (Ebbe's) or 'c4' (Flut's)"
            )
        return card

    def matches(self, other: Card) -> bool:
        """Tell whether the cards are of one side and share a letter or a number.

        Two such cards clash when both lie on top in one row or column.

        >>> card = ef.Card.parse("C4")
        >>> [card.matches(ef.Card.parse(name)) for name in ("C1", "A4", "A1", "c4")]
        [True, True, False, False]

        Args:
            other: The other card.
        """
        require("other", other, Card)
        return self.side is other.side and (
            self.letter == other.letter or self.number == other.number
        )

    def __str__(self) -> str:
        letter = self.letter if self.side is Side.EBBE else self.letter.lower()
        return f"{letter}{self.number}"

    def __repr__(self) -> str:
        return f"Card({self.side!r}, {self.letter!r}, {self.number})"


DECKS = {
    side: tuple(Card(side, letter, number) for letter in LETTERS for number in NUMBERS)
    for side in Side
}
CARDS = DECKS[Side.EBBE] + DECKS[Side.FLUT]
_BY_NAME = {str(card): card for card in CARDS}
_RANK = {card: rank for rank, card in enumerate(sorted(CARDS))}


def in_order(cards: Iterable[Card]) -> tuple[Card, ...]:
    """Sort cards by look-up, which is many times quicker than comparing them."""
    return tuple(sorted(cards, key=_RANK.__getitem__))


def names(cards: Iterable[Card], separator: str = " ") -> str:
    """Join the cards' names."""
    return separator.join(map(str, cards))


def repeats(cards: Iterable[Card]) -> list[str]:
    """Describe each card that occurs more than once."""
    return [
        f"{card} appears {'twice' if count == 2 else f'{count} times'}"
        for card, count in Counter(cards).items()
        if count > 1
    ]
