"""The compact form of a board, and the rules that work on it.

This module is written for speed. To read or check the rules, see
``docs/porting/plain_rules.py``, which states them in plain Python. The tests play
the two against each other.

Each square and card has a number, its *cell*: 0 to 24 for the squares in the order of
``Square``, and 25 to 74 for the cards in sorted order. Other modules may rely on these
numbers.

A *layout* is a board as 75 bytes, indexed by cell. Each stack is a linked list: a
square's byte holds its top card, and a card's byte holds the card under it, or
``NOTHING``. So a push rewrites three bytes however tall the stacks are, and equal
boards are equal byte strings. Other modules may use a layout as a key, but read and
change it only through the functions here.

A side's *open pushes* are the pushes that its clashes allow, as a bit set with one bit
for each of ``PUSHES``. It is zero exactly when the side has no clash.
"""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import combinations
from operator import itemgetter, lshift
from typing import NewType, TypeAlias

import attrs

from ebbeflut._core.components import CARDS, SQUARES, Card, Direction, Side, Square
from ebbeflut._core.memo import Memo
from ebbeflut._core.moves import PUSHES, Push

# Stacks (rules 4 and 10)

Layout = NewType("Layout", bytes)
Cell: TypeAlias = int
Cells: TypeAlias = bytes
"""Several cards, one cell in each byte."""

NOTHING: Cell = 0
SQUARE_CELL = {square: cell for cell, square in enumerate(SQUARES)}
CARD_CELL = {card: cell for cell, card in enumerate(CARDS, start=len(SQUARES))}
CARD_AT: dict[Cell, Card] = {cell: card for card, cell in CARD_CELL.items()}
DECK_CELLS = {side: bytes(map(CARD_CELL.__getitem__, side.cards)) for side in Side}
ALL_CARDS: Cells = bytes(CARD_AT)
CELL_COUNT = len(SQUARES) + len(CARDS)
EMPTY_LAYOUT = Layout(bytes(CELL_COUNT))
_NOT_OWN = {side: bytes([NOTHING]) + DECK_CELLS[side.opponent] for side in Side}
_NO_STACKS: dict[Square, tuple[Card, ...]] = dict.fromkeys(SQUARES, ())
_STACK_OF_ONE: dict[Cell, tuple[Card, ...]] = {n: (c,) for n, c in CARD_AT.items()}


def top_cards(layout: Layout) -> Cells:
    """Return each square's top card, or ``NOTHING``."""
    return layout[: len(SQUARES)]


def covered_cards(layout: Layout, side: Side) -> Cells:
    """Return a side's cards that lie under another card."""
    return layout[len(SQUARES) :].translate(None, _NOT_OWN[side])


def card_under(layout: Layout, cell: Cell) -> Cell:
    """Return a square's top card or the card right under a card, or ``NOTHING``."""
    return layout[cell]


def cards_under(layout: Layout, cell: Cell) -> Iterator[Cell]:
    """Yield the cards on a square, or under a card, from the top down."""
    while cell := layout[cell]:
        yield cell


def stacks(layout: Layout) -> dict[Square, tuple[Card, ...]]:
    """Return the cards on each of the 25 squares, bottom card first."""
    result = _NO_STACKS.copy()
    for square, card in zip(SQUARES, layout):  # noqa: B905 - Stops after 25 bytes.
        if card:
            stack = _STACK_OF_ONE[card]
            while card := layout[card]:
                stack = _STACK_OF_ONE[card] + stack
            result[square] = stack
    return result


def square_of(layout: Layout, card: Cell) -> Square | None:
    """Return the square whose stack holds a card, or ``None``."""
    if card not in layout:
        return None
    cell = card
    while cell in CARD_AT:  # Follow the links backwards, up the stack.
        cell = layout.index(cell)
    return SQUARES[cell]


def off_board(layout: Layout, cards: Cells) -> Cells:
    """Return those of the cards that are not on the board."""
    return cards.translate(None, layout)


def put(layout: Layout, card: Cell, square: Cell) -> Layout:
    """Lay a card that is not on the board on top of a square."""
    cells = bytearray(layout)
    cells[card] = cells[square]
    cells[square] = card
    return bytes(cells)  # type: ignore[return-value]  # Calling the NewType is slow.


# Clashes, and the pushes that they allow (rules 8 and 9)

OpenPushes = NewType("OpenPushes", int)
Recheck: TypeAlias = Callable[[OpenPushes, Layout], OpenPushes]
ALL_LEFTS, ALL_UPS = 2**25 - 1, 2**50 - 2**25

# The five columns and five rows, each as a slice of the squares and the push that a
# clash in it allows. Joined in this order, their squares match the order of ``PUSHES``.
LINES = (
    *((slice(first, first + 5), Direction.LEFT) for first in range(0, 25, 5)),
    *((slice(first, 25, 5), Direction.UP) for first in range(5)),
)
_FIRST_BITS = range(0, 5 * len(LINES), 5)
_split_into_lines = itemgetter(*(line for line, _ in LINES))

MATCHING_CARDS: dict[Cell, frozenset[Cell]] = {NOTHING: frozenset()} | {
    cell: frozenset(c for c in CARD_AT if c != cell and card.matches(CARD_AT[c]))
    for cell, card in CARD_AT.items()
}

# Tables for bytes.translate that remove the opponent's cards. They also give Flut's
# cards the numbers of Ebbe's, so that both sides share the cache below.
_WITHOUT_OPPONENT = {
    side: bytes.maketrans(
        DECK_CELLS[side] + DECK_CELLS[side.opponent], DECK_CELLS[Side.EBBE] + bytes(25)
    )
    for side in Side
}


def _clashes_in(line: Cells) -> int:
    """Return a bit for each of a line's five top cards that matches another of them."""
    places = 0
    for place, card in enumerate(line):
        if card and not MATCHING_CARDS[card].isdisjoint(line):
            places |= 1 << place
    return places


# A move changes at most three of the ten lines, so most look-ups hit this cache.
_CLASHES_IN = Memo(_clashes_in, size=2**16)


def open_pushes(layout: Layout, side: Side) -> OpenPushes:
    """Return the pushes that a side's clashes allow."""
    lines = _split_into_lines(layout.translate(_WITHOUT_OPPONENT[side]))
    clashes = map(_CLASHES_IN.__getitem__, lines)
    # Return a plain int, since calling the NewType `OpenPushes` would be slow.
    return sum(map(lshift, clashes, _FIRST_BITS))  # type: ignore[no-any-return]


def make_recheck(side: Side, origin: Cell, destination: Cell | None) -> Recheck:
    """Make a function that updates the open pushes after a push between two squares.

    It takes the open pushes before the push and the layout after it. Unlike
    ``open_pushes``, it looks only at the lines that have changed.
    """
    changed = [
        (line, first_bit)
        for (line, _), first_bit in zip(LINES, _FIRST_BITS, strict=True)
        if not {origin, destination}.isdisjoint(range(25)[line])
    ]
    unchanged = ~sum(0b11111 << first_bit for _, first_bit in changed)
    without_opponent, clashes_in = _WITHOUT_OPPONENT[side], _CLASHES_IN
    # Unroll the loop over the changed lines, since `recheck` runs for every push. If
    # only two lines change, the first is looked up twice.
    (one, one_bit), (two, two_bit), (three, three_bit) = (changed * 2)[:3]

    def recheck(before: OpenPushes, after: Layout) -> OpenPushes:
        own = after.translate(without_opponent)
        fresh = (
            clashes_in[own[one]] << one_bit
            | clashes_in[own[two]] << two_bit
            | clashes_in[own[three]] << three_bit
        )
        # Return a plain int, since calling the NewType `OpenPushes` would be slow.
        return before & unchanged | fresh  # type: ignore[return-value]

    return recheck


def nobody_can_act(layout: Layout, cards_are_left: bool) -> bool:
    """Tell whether the game ends: no card is left to draw, and none clash (rule 17)."""
    if cards_are_left:
        return False
    return not (open_pushes(layout, Side.EBBE) or open_pushes(layout, Side.FLUT))


# Where a push takes a card (rules 10 to 12)


@attrs.frozen(eq=False)
class Route:
    """The precomputed facts about one push by one side."""

    move: Push
    bit: int
    """The push's bit among the open pushes."""
    line: int
    """The index in ``LINES`` of the line in which the push needs a clash."""
    target: Square | None
    """The next square, also if it is a goal, or ``None`` over the edge."""
    origin: Cell
    destination: Cell | None
    """The square that the card lands on, or ``None`` if it leaves the board."""
    scores: bool
    loses: bool
    recheck: Recheck


def _route(side: Side, move: Push) -> Route:
    target = move.square.neighbour(move.direction, side)
    origin, scores = SQUARE_CELL[move.square], target in side.goal_squares
    destination = None if target is None or scores else SQUARE_CELL[target]
    place = PUSHES.index(move)
    return Route(
        move,
        bit=1 << place,
        line=place // 5,
        target=target,
        origin=origin,
        destination=destination,
        scores=scores,
        loses=target is None,
        recheck=make_recheck(side, origin, destination),
    )


def _routes_among(side: Side, pushes: int) -> tuple[Route, ...]:
    return tuple([route for route in ROUTES[side] if route.bit & pushes])


ROUTES = {side: tuple(_route(side, move) for move in PUSHES) for side in Side}
_ROUTES_AMONG = {side: Memo(partial(_routes_among, side), size=2**15) for side in Side}
# Look a route up as ROUTE_OF[side][move.direction][move.square].
ROUTE_OF = {
    side: {
        way: {r.move.square: r for r in routes if r.move.direction is way}
        for way in Direction
    }
    for side, routes in ROUTES.items()
}


def open_routes(side: Side, pushes: OpenPushes) -> tuple[Route, ...]:
    """Return the routes of a side's open pushes, in the order of the legal moves."""
    # Look up the left and the up pushes separately, which gives more cache hits.
    routes = _ROUTES_AMONG[side]
    return routes[pushes & ALL_LEFTS] + routes[pushes & ALL_UPS]


def clashing_pairs(layout: Layout, side: Side) -> list[tuple[Push, Push]]:
    """Return each of a side's clashes as the pushes of its two cards."""
    return [
        (one.move, other.move)
        for one, other in combinations(open_routes(side, open_pushes(layout, side)), 2)
        if one.line == other.line
        and layout[other.origin] in MATCHING_CARDS[layout[one.origin]]
    ]


def push(layout: Layout, route: Route) -> Layout:
    """Return the layout after a push, which moves a square's top card."""
    cells, origin, destination = bytearray(layout), route.origin, route.destination
    card = cells[origin]
    cells[origin] = cells[card]
    if destination is None:
        cells[card] = NOTHING
    else:
        cells[card] = cells[destination]
        cells[destination] = card
    return bytes(cells)  # type: ignore[return-value]  # Calling the NewType is slow.
