"""The rules that self-play needs, on a mutable position seen from the mover's seat.

The layout is the library's, with the mover in Ebbe's place. It has a cell for each
square (0 to 24, column by column), for each of the mover's cards (25 to 49) and for
each of the opponent's (50 to 74). A square's cell names its top card, and a card's
cell the card under it. The cell of a card that is still face down holds ``UNDRAWN``.

A push is a number: its square for a push left, and 25 more for a push up. A set of
pushes is an integer with those bits.
"""

import numpy as np

from training.compiling import Struct, compiled, inlined

SQUARES, CELLS, DECK = 25, 75, 25
OWN, OTHER = 0, 1
NOTHING, UNDRAWN = 0, 75
START_SQUARES, GOAL_SQUARES = (15, 20, 21), (3, 4, 9)
SCORED, LOST = -1, -2

POSITION = np.dtype([("layout", np.uint8, CELLS), ("stage", np.uint8)])
"""The stage is the number of undrawn cards of both sides."""


def _destination(push: int) -> int:
    column, row = divmod(push % SQUARES, 5)
    column, row = (column - 1, row) if push < SQUARES else (column, row + 1)
    if column < 0 or row > 4:
        return LOST
    return SCORED if 5 * column + row in GOAL_SQUARES else 5 * column + row


DESTINATIONS = np.array([_destination(push) for push in range(2 * SQUARES)])

_COLUMN, _ROW = 0b11111, sum(1 << square for square in range(0, SQUARES, 5))
# A bit's index is looked up by its remainder: the first 52 powers of two all leave
# different remainders when divided by 53.
_EXPONENTS = np.zeros(53, np.uint8)
_EXPONENTS[[2**exponent % 53 for exponent in range(52)]] = range(52)

# For each owner, a mask for each card, with one bit for its letter and one for its
# number. The other side's cards get 0. Two cards match if their masks share a bit.
_TRAITS = np.zeros((2, CELLS), np.int64)
_TRAITS[OWN, 25:50] = _TRAITS[OTHER, 50:75] = [
    1 << letter | 32 << number for letter in range(5) for number in range(5)
]


@inlined
def owner_of(card: int) -> int:
    """Return ``OWN`` or ``OTHER``."""
    return OTHER if card >= SQUARES + DECK else OWN


@inlined
def matches(card: int, other: int) -> bool:
    """Tell whether two cards are of one side, and share a letter or a number."""
    owner = owner_of(card)
    return bool(_TRAITS[owner, card] & _TRAITS[owner, other])


@inlined
def _clashes(position: Struct, owner: int, first: int, step: int) -> int:
    """Return a bit for each square of one line on which the owner's card clashes."""
    once = twice = clashes = 0
    for place in range(5):
        traits = _TRAITS[owner, position.layout[first + step * place]]
        twice |= once & traits
        once |= traits
    for place in range(5):
        square = first + step * place
        clashes |= (_TRAITS[owner, position.layout[square]] & twice != 0) << square
    return clashes


@compiled
def open_pushes(position: Struct, owner: int) -> int:
    """Return a bit for each push that the owner's clashes allow."""
    pushes = 0
    for line in range(5):
        pushes |= _clashes(position, owner, 5 * line, 1)
        pushes |= _clashes(position, owner, line, 5) << SQUARES
    return pushes


@inlined
def recheck(position: Struct, pushes: int, square: int) -> int:
    """Update the mover's open pushes after a change on one square."""
    row = square % 5
    column = square - row
    pushes &= ~(_COLUMN << column | _ROW << (SQUARES + row))
    lefts, ups = _clashes(position, OWN, column, 1), _clashes(position, OWN, row, 5)
    return pushes | lefts | ups << SQUARES


@inlined
def first_push(pushes: int) -> int:
    """Return the push of the lowest bit."""
    return int(_EXPONENTS[(pushes & -pushes) % 53])


@inlined
def put(position: Struct, card: int, square: int) -> None:
    """Lay a card on top of a square."""
    position.layout[card] = position.layout[square]
    position.layout[square] = card


@inlined
def take(position: Struct, square: int) -> int:
    """Take the top card off a square, and return it."""
    card: int = position.layout[square]
    position.layout[square] = position.layout[card]
    position.layout[card] = NOTHING
    return card


@compiled
def draw(position: Struct, rng: np.random.Generator) -> int:
    """Draw a random card for the mover, or return ``NOTHING`` if it has none left."""
    cards = np.flatnonzero(position.layout[SQUARES : SQUARES + DECK] == UNDRAWN)
    if not len(cards):
        return NOTHING
    card = SQUARES + cards[int(rng.random() * len(cards))]
    position.layout[card] = NOTHING
    position.stage -= 1
    return int(card)


@compiled
def hand_over(position: Struct) -> None:
    """Turn the board half round and swap the sides, so that the opponent moves."""
    before = position.layout.copy()
    for cell in range(CELLS):
        image = SQUARES - 1 - cell if cell < SQUARES else _swapped(cell)
        position.layout[image] = _swapped(before[cell])


@inlined
def _swapped(card: int) -> int:
    if card in (NOTHING, UNDRAWN):
        return card
    return card - DECK if owner_of(card) == OTHER else card + DECK


@compiled
def set_up(position: Struct, rng: np.random.Generator) -> None:
    """Start a game, with each side's first card on a random start square."""
    position.layout[:SQUARES] = NOTHING
    position.layout[SQUARES:] = UNDRAWN
    position.stage = 2 * DECK
    for _ in range(2):
        put(position, draw(position, rng), START_SQUARES[int(rng.random() * 3)])
        hand_over(position)


@compiled
def is_over(position: Struct) -> bool:
    """Tell whether the game ends when the mover ends its turn here."""
    return position.stage == 0 and not open_pushes(position, OTHER)
