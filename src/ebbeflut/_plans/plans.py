"""The distinct ways to play out a turn."""

from collections.abc import Iterable, Iterator
from functools import partial
from typing import SupportsIndex, final

import attrs

from ebbeflut._kernel.clashes import OpenPushes
from ebbeflut._kernel.layout import CARD_AT, CARD_CELL, NOTHING, Cell, Layout, off_board
from ebbeflut._kernel.memo import Memo
from ebbeflut._kernel.turn import PlanMove, Reach, walk
from ebbeflut._rules import transitions
from ebbeflut._rules.draft import Draft
from ebbeflut._rules.hidden import observe
from ebbeflut._rules.legality import legal_moves
from ebbeflut._values.base import Value
from ebbeflut._values.board import board_of
from ebbeflut._values.checks import require_int
from ebbeflut._values.errors import SearchLimitError
from ebbeflut._values.moves import END_TURN, AnyMove, Draw, Place, Push
from ebbeflut._values.observation import Observation
from ebbeflut._values.position import START, Position
from ebbeflut._values.sides import Side


@final
@attrs.frozen
class Plan(Value):
    """A run of placing and pushing, and where it leads. ``str`` gives its moves."""

    moves: tuple[Place | Push, ...]
    """The moves, maybe none. The draw or ``end`` that follows is not among them."""
    observation: Observation
    """The position after the moves."""

    @property
    def answer(self) -> tuple[AnyMove, ...]:
        """The moves with the draw or ``end`` that closes them: what a player returns.

        The draw is from the first pile that has cards, since nobody knows what lies
        where. Nothing follows a set-up card, or the end of the game.
        """
        after = self.observation
        has_set_up = after.phase is START and Place in map(type, self.moves)
        if has_set_up or after.is_over:
            return self.moves
        draws = (move for move in legal_moves(after) if type(move) is Draw)
        return (*self.moves, next(draws, END_TURN))

    def __str__(self) -> str:
        return " ".join(map(str, self.moves))

    def _repr_html_(self) -> str:
        from ebbeflut._pictures.notebook import plan_html

        return plan_html(self)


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
    may_stop_anywhere, maker = start.owes_draw, PlanMaker(start)
    for count, (moves, reach, pushes) in enumerate(walk(*turn_start(start)), start=1):
        if count > limit:
            break
        if may_stop_anywhere or not pushes:
            yield maker.plan(moves, reach, pushes)
    else:
        return
    # Raised out here, so that a kept traceback does not keep the walk's memory.
    raise SearchLimitError(
        f"this turn has more than {limit:,} positions, so the plans so far are not "
        "all; take fewer plans, or raise max_positions"
    )


def turn_start(position: Position) -> tuple[Layout, Side, Cell]:
    """Return the layout, the mover and the card in hand, as the kernel takes them."""
    in_hand = CARD_CELL[position.drawn_card] if position.drawn_card else NOTHING
    return position.board._layout, position.to_move, in_hand


class PlanMaker:
    """Turns the reaches of one turn into plans."""

    def __init__(self, start: Observation) -> None:
        self._start = start
        layout, _, in_hand = turn_start(start)
        already_off = set(off_board(layout, bytes(CARD_AT))) - {in_hand}
        self._in_play = bytes(CARD_AT.keys() - already_off)
        # The plans of a turn differ far more in their boards than in what left them.
        self._tallies = Memo(partial(_tally, start), size=2**12)

    def plan(self, moves: Iterable[PlanMove], reach: Reach, pushes: OpenPushes) -> Plan:
        """Return the plan whose moves lead to that reach."""
        moves, (layout, lost) = tuple(moves), reach
        after = Draft(self._tallies[off_board(layout, self._in_play), lost])  # A copy.
        after.board, after._open_pushes = board_of(layout), pushes
        if self._start.drawn_card is not None:
            transitions.set_phase_after_placing(after)
        elif moves:
            transitions.set_phase_after_push(after)
        return Plan(moves, after.freeze(Observation))


def _tally(start: Observation, cards: tuple[bytes, bytes]) -> Draft:
    """Count the cards that have gone from the board as scored, or else lost."""
    gone, lost = cards
    after = Draft(start)
    for card in gone:
        transitions.take_off(after, CARD_AT[card], scores=card not in lost)
    return after
