"""The distinct ways to play out a turn."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import SupportsIndex, final

import attrs

from ebbeflut._plans.walk import BOARD, LOST, Reach, Step, walk
from ebbeflut._rules.draft import Draft
from ebbeflut._rules.hidden import observe
from ebbeflut._rules.legality import owes_draw
from ebbeflut._rules.transitions import note_placing, note_push, take_off
from ebbeflut._values.base import Value
from ebbeflut._values.board import board_of
from ebbeflut._values.checks import require_int
from ebbeflut._values.errors import SearchLimitError
from ebbeflut._values.layout import CARD_AT, CARD_CELL
from ebbeflut._values.memo import Memo
from ebbeflut._values.moves import Place, Push
from ebbeflut._values.observation import Observation
from ebbeflut._values.position import Position


@final
@attrs.frozen
class Plan(Value):
    """A run of placing and pushing, and where it leads. ``str`` gives its moves."""

    moves: tuple[Place | Push, ...]
    """The moves, maybe none. The draw or ``end`` that follows is not among them."""
    observation: Observation
    """The position after the moves."""

    def __str__(self) -> str:
        return " ".join(map(str, self.moves))


def plans(
    state: Position, *, max_positions: SupportsIndex = 1_000_000
) -> Iterator[Plan]:
    """Yield, lazily, each distinct way to place and push from here.

    A plan stops where the mover may draw, where it has no clash left and may end, or
    where it has placed its set-up card. Of the plans that give the same board, scored
    and lost cards, only the first comes. The order is depth first, following
    :func:`legal_moves`. A finished game has no plan.

    >>> board, card = ef.Board.parse("y1=C1"), ef.Card.parse("C4")
    >>> state = ef.build_state(board, to_move=ef.Side.EBBE, drawn_card=card)
    >>> [str(plan) for plan in ef.plans(state)]
    ['place:y1', 'place:z1 up:y1', 'place:z1 up:z1']

    Here ``place:z2`` is left out, since it gives the same board as the last of these.

    Args:
        state: A state or an observation.
        max_positions: How many distinct positions the search may visit, those
            within plans included.

    Raises:
        SearchLimitError: From the iteration, if the turn has more positions.
    """
    return _plans(observe(state), require_int("max_positions", max_positions, 1))


def _plans(start: Observation, limit: int) -> Iterator[Plan]:
    if start.is_over:
        return
    may_stop_anywhere = owes_draw(start)
    maker = PlanMaker(start)
    for count, (reach, moves, is_settled) in enumerate(walk(start), start=1):
        if count > limit:
            break
        if is_settled or may_stop_anywhere:
            yield maker.plan(reach, moves)
    else:
        return
    # Raised out here, so that a kept traceback does not keep the walk's memory.
    raise SearchLimitError(
        f"this turn has more than {limit:,} positions, so the plans so far are not "
        "all; take fewer plans, or raise max_positions"
    )


class PlanMaker:
    """Turns the reaches of one turn into plans."""

    def __init__(self, start: Observation) -> None:
        self._start = start
        in_hand = [CARD_CELL[start.drawn_card]] if start.drawn_card else []
        # As bytes, these are quick to subtract from, and what is left can be a key.
        self._in_play = bytes({*start.board._layout, *in_hand} & CARD_AT.keys())
        # The plans of a turn differ far more in their boards than in what left them.
        self._tallies = Memo(partial(_tally, start), size=2**12)

    def plan(self, reach: Reach, moves: Sequence[Step]) -> Plan:
        """Return the plan whose moves lead to that reach."""
        start, layout = self._start, reach[BOARD]
        gone = self._in_play.translate(None, delete=layout)
        after = Draft(self._tallies[gone, reach[LOST]])  # A copy; tallies are shared.
        after.board = board_of(layout)
        if start.drawn_card is not None:
            note_placing(after)
        elif moves:
            note_push(start, after)
        return Plan(tuple(moves), after.freeze(Observation))


def _tally(start: Observation, cards: tuple[bytes, bytes]) -> Draft:
    """Count the cards that have gone from the board as scored, or else lost."""
    gone, lost = cards
    after = Draft(start)
    for card in gone:
        take_off(after, CARD_AT[card], scores=card not in lost)
    return after
