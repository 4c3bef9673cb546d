"""Walking through a turn on the compact form.

A position within a turn is a *reach*: the board's layout, followed by the cells of the
cards that the turn has lost, sorted. Any other card that has left the board has
scored. So two reaches are equal just when board, scored and lost cards are.
"""

from collections.abc import Iterator
from typing import TypeAlias

from ebbeflut._plans.masks import OPEN_PATHS, mask_of
from ebbeflut._rules.legality import OPENINGS
from ebbeflut._rules.paths import Path
from ebbeflut._values.layout import CARD_CELL, EMPTY_LAYOUT, SQUARE_CELL, put, shift
from ebbeflut._values.moves import Place, Push
from ebbeflut._values.position import Position

Reach: TypeAlias = bytes
Step: TypeAlias = Place | Push

BOARD = slice(len(EMPTY_LAYOUT))
LOST = slice(len(EMPTY_LAYOUT), None)


def pushed(reach: Reach, path: Path) -> Reach:
    """Return the reach after a push."""
    after = shift(reach, path.origin, path.destination)
    if path.destination is not None or path.scores:
        return after
    return after[BOARD] + bytes(sorted([*reach[LOST], reach[path.origin]]))


def walk(position: Position) -> Iterator[tuple[Reach, list[Step], bool]]:
    """Yield each reach of the turn once: depth first, in the order of the legal moves.

    With each come the moves to it, in a list that the walk goes on to change, and
    whether it is free of the mover's clashes. A drawn card is placed first.
    """
    side, layout = position.to_move, position.board._layout
    open_paths = OPEN_PATHS[side]
    starts: list[tuple[Reach, list[Step]]] = [(layout, [])]
    if position.drawn_card is not None:
        card = CARD_CELL[position.drawn_card]
        starts = [
            (put(layout, card, SQUARE_CELL[m.square]), [m]) for m in OPENINGS[side]
        ]

    seen: set[Reach] = set()
    for start, moves in starts:
        if start in seen:
            continue
        seen.add(start)
        mask = mask_of(start, side)
        yield start, moves, not mask
        # For each reach on the way here, the pushes that are still to be tried.
        pending = [(start, mask, iter(open_paths[mask]))]
        while pending:
            reach, mask_before, untried = pending[-1]
            for path, update in untried:
                if (after := pushed(reach, path)) not in seen:
                    seen.add(after)
                    moves.append(path.move)
                    mask = update(mask_before, after)
                    yield after, moves, not mask
                    if mask:
                        pending.append((after, mask, iter(open_paths[mask])))
                        break
                    moves.pop()  # Nothing follows, so there is no need to step down.
            else:
                pending.pop()
                del moves[-1:]  # A start may have no move to take back.
