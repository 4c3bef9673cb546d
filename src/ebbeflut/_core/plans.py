"""The distinct ways to play out a turn."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from heapq import nlargest
from operator import attrgetter
from typing import NamedTuple, SupportsIndex, TypeAlias, final

import attrs

from ebbeflut._core import transitions
from ebbeflut._core.board import board_of
from ebbeflut._core.checks import require_int, wrong_type
from ebbeflut._core.display import ShownAsHtml
from ebbeflut._core.draft import Draft
from ebbeflut._core.errors import SearchLimitError
from ebbeflut._core.hidden import observe
from ebbeflut._core.kernel import (
    CARD_AT,
    CARD_CELL,
    NOTHING,
    Cell,
    Layout,
    OpenPushes,
    PlanMove,
    Reach,
    first_reaches,
    next_reaches,
    off_board,
    walk,
)
from ebbeflut._core.legality import legal_moves
from ebbeflut._core.memo import Memo
from ebbeflut._core.moves import END_TURN, AnyMove, Draw, Place, Push
from ebbeflut._core.position import START, Position
from ebbeflut._core.sides import Side
from ebbeflut._core.states import Observation


@final
@attrs.frozen
class Plan(ShownAsHtml):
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


_Merit: TypeAlias = float | tuple[float, ...]


class _Candidate(NamedTuple):
    rank: tuple[_Merit, int, int]
    plan: Plan
    reach: Reach
    pushes: OpenPushes


_by_rank = attrgetter("rank")


def best_plans(
    state: Position,
    key: Callable[[Observation], float | tuple[float, ...]],
    *,
    width: SupportsIndex = 100,
    count: SupportsIndex = 1,
) -> tuple[Plan, ...]:
    """Search the turn for the plans that ``key`` likes best; return them best first.

    This is a beam search: of all positions after so many moves, only the best
    ``width`` are pushed further. Equal keys go by fewer lost cards, then by more open
    pushes, which keeps chains alive that have yet to pay. If ``width`` is never
    reached, the result is the best of :func:`plans`. A finished game has no plan.

    >>> board = ef.Board.parse("v3=B1 y3=B4")
    >>> state = ef.build_state(board, to_move=ef.Side.EBBE, phase=ef.Phase.PUSH)
    >>> (best,) = ef.best_plans(state, lambda seen: seen.score(ef.Side.EBBE))
    >>> print(*best.answer)
    up:v3 end

    Args:
        state: A state or an observation.
        key: Gives a number or a tuple of numbers, higher is better, for positions at
            the end of a plan and within one. Take your side from ``state``: after a
            set-up card the other side may be to move.
        width: How many positions go on after each move. Time grows in step with it.
        count: How many plans at most.
    """
    start = observe(state)
    if not callable(key):
        raise wrong_type("key", "a function of an observation", key)
    width, count = require_int("width", width, 1), require_int("count", count, 1)
    if start.is_over:
        return ()
    maker, seen = PlanMaker(start), set[bytes]()

    def rate(moves: Iterable[PlanMove], reach: Reach, pushes: OpenPushes) -> _Candidate:
        plan, (_, lost) = maker.plan(moves, reach, pushes), reach
        merit = _require_merit(key(plan.observation))
        return _Candidate((merit, -len(lost), pushes.bit_count()), plan, reach, pushes)

    best: list[_Candidate] = []
    level = [rate(*first) for first in first_reaches(*turn_start(start), seen)]
    while level:
        ends = [each for each in level if start.owes_draw or not each.pushes]
        best = nlargest(count, best + ends, key=_by_rank)
        beam = nlargest(width, [each for each in level if each.pushes], key=_by_rank)
        level = [
            rate((*plan.moves, route.move), after, pushes_after)
            for _, plan, reach, pushes in beam
            for route, after, pushes_after in next_reaches(
                reach, start.to_move, pushes, seen
            )
        ]
    return tuple(each.plan for each in best)


def _require_merit(merit: _Merit) -> _Merit:
    """Refuse ``None`` and NaN, which would spoil the order without an error."""
    for number in merit if isinstance(merit, tuple) else (merit,):
        if number is None or number != number:
            raise wrong_type("the result of key", "a number or a tuple of them", number)
    return merit
