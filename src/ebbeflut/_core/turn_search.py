"""The search through the positions of one turn, on the kernel's compact form."""

from collections.abc import Iterator
from typing import TypeAlias

from ebbeflut._core import kernel
from ebbeflut._core.components import Side
from ebbeflut._core.kernel import Cell, Cells, Layout, OpenPushes, Route
from ebbeflut._core.moves import PLACINGS, Place, Push
from ebbeflut._core.position import Position

MidTurn: TypeAlias = tuple[Layout, Cells]
"""A position within a turn: the layout, and the cards that the turn has lost, sorted.

Any other card that has left the board in this turn has scored. So two such pairs are
equal exactly when their boards, scored cards and lost cards are."""
PlanMove: TypeAlias = Place | Push


def turn_start(position: Position) -> tuple[Layout, Side, Cell]:
    """Return the layout, the mover and the card in hand, as the kernel takes them."""
    card = position.drawn_card
    in_hand = kernel.CARD_CELL[card] if card else kernel.NOTHING
    return position.board._layout, position.to_move, in_hand


def after_placings(
    layout: Layout, side: Side, in_hand: Cell, seen: set[bytes]
) -> Iterator[tuple[list[PlanMove], MidTurn, OpenPushes]]:
    """Yield the position after each placing, or the present one if none is due."""
    if not in_hand:
        yield [], (layout, b""), kernel.open_pushes(layout, side)
        return
    for move in PLACINGS[side]:
        after = kernel.put(layout, in_hand, kernel.SQUARE_CELL[move.square])
        # Skip a board that an earlier placing, followed by a push, has reached.
        if after not in seen:
            seen.add(after)
            yield [move], (after, b""), kernel.open_pushes(after, side)


def after_pushes(
    here: MidTurn, side: Side, pushes: OpenPushes, seen: set[bytes]
) -> Iterator[tuple[Route, MidTurn, OpenPushes]]:
    """Yield each new position that one push leads to, and add it to ``seen``."""
    layout, lost = here
    for route in kernel.open_routes(side, pushes):
        after = kernel.push(layout, route)
        gone = lost
        if route.loses:
            gone = bytes(sorted([*lost, kernel.card_under(layout, route.origin)]))
        # As a key, one byte string takes far less memory than the pair.
        if (key := after + gone) not in seen:
            seen.add(key)
            yield route, (after, gone), route.recheck(pushes, after)


def walk(
    layout: Layout, side: Side, in_hand: Cell
) -> Iterator[tuple[list[PlanMove], MidTurn, OpenPushes]]:
    """Yield each position of a turn once: depth first, in the order of the legal moves.

    Each position comes with the moves that lead to it. That list is changed in place,
    so copy it if you want to keep it.
    """
    seen: set[bytes] = set()
    for moves, start, pushes in after_placings(layout, side, in_hand, seen):
        yield moves, start, pushes
        # The search stack: for each position on the path, its untried pushes.
        pending = [after_pushes(start, side, pushes, seen)]
        while pending:
            for route, here, pushes in pending[-1]:
                moves.append(route.move)
                yield moves, here, pushes
                if pushes:
                    pending.append(after_pushes(here, side, pushes, seen))
                    break
                moves.pop()  # A leaf need not go on the stack.
            else:
                pending.pop()
                # Use a slice, since the list ends up empty if the turn had no placing.
                del moves[-1:]
