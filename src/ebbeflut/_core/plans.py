"""Whole turns: every way to play one out, and a beam search for the best."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from heapq import nlargest
from itertools import islice
from operator import itemgetter
from typing import SupportsIndex, TypeAlias, final

import attrs

from ebbeflut._core import transitions
from ebbeflut._core.board import board_of
from ebbeflut._core.checks import require_int, wrong_type
from ebbeflut._core.display import ShownAsHtml
from ebbeflut._core.errors import SearchLimitError
from ebbeflut._core.hidden import observe
from ebbeflut._core.kernel import ALL_CARDS, CARD_AT, Cells, OpenPushes, off_board
from ebbeflut._core.legality import legal_moves
from ebbeflut._core.memo import Memo
from ebbeflut._core.moves import END_TURN, AnyMove, Draw, Place, Push, moves_text
from ebbeflut._core.position import START, Draft, Position
from ebbeflut._core.states import Observation
from ebbeflut._core.turn_search import (
    MidTurn,
    PlanMove,
    after_placings,
    after_pushes,
    turn_start,
    walk,
)


@final
@attrs.frozen
class Plan(ShownAsHtml):
    """A turn's placing and pushes, and where they lead. ``str`` gives the moves."""

    moves: tuple[Place | Push, ...]
    """The moves, maybe none. The draw or ``end`` that follows is not among them."""
    observation: Observation
    """The position after the moves."""

    @property
    def answer(self) -> tuple[AnyMove, ...]:
        """The moves followed by their draw or ``end``, as a player returns them.

        The draw is from the first pile that has cards, since all piles give the same
        chances. Nothing is added after a set-up card, or in a finished game.

        .. versionadded:: 1.1.0
        """
        after = self.observation
        has_set_up = after.phase is START and Place in map(type, self.moves)
        if has_set_up or after.is_over:
            return self.moves
        draws = (move for move in legal_moves(after) if type(move) is Draw)
        return (*self.moves, next(draws, END_TURN))

    def __str__(self) -> str:
        return moves_text(self.moves)


def plans(
    state: Position, *, max_positions: SupportsIndex = 1_000_000
) -> Iterator[Plan]:
    """Yield each distinct way to place and push from here, lazily.

    A plan stops where the mover may draw, has no clash left, or has placed its set-up
    card. If several plans give the same board, scored and lost cards, only the first
    is yielded. The order is depth first, following :func:`legal_moves`. A finished game
    has no plan.

    >>> board, card = ef.Board.parse("y1=C1"), ef.Card.parse("C4")
    >>> state = ef.build_state(board, to_move=ef.Side.EBBE, drawn_card=card)
    >>> [str(plan) for plan in ef.plans(state)]
    ['place:y1', 'place:z1 up:y1', 'place:z1 up:z1']

    Here ``place:z2`` is left out, since it gives the same board as the last of these.

    Args:
        state: A state or an observation.
        max_positions: How many distinct positions the search may visit. Those in the
            middle of a plan count too.

    Raises:
        SearchLimitError: From the iteration, if the turn has more positions.
        InvalidValueError: If ``max_positions`` is less than 1.
    """
    return _plans(observe(state), require_int("max_positions", max_positions, 1))


def _plans(start: Observation, limit: int) -> Iterator[Plan]:
    if start.is_over:
        return
    may_stop_anywhere, maker = start.owes_draw, PlanMaker(start)
    for count, (moves, here, pushes) in enumerate(walk(*turn_start(start)), start=1):
        if count > limit:
            break
        if may_stop_anywhere or not pushes:
            yield maker.plan(moves, here, pushes)
    else:
        return
    # Raise outside the loop, or the traceback would keep the visited positions alive.
    raise SearchLimitError(
        f"this turn has more than {limit:,} positions, so the plans so far are not "
        "all; take fewer plans, or raise max_positions"
    )


class PlanMaker:
    """Converts the search's compact positions to observations and plans."""

    def __init__(self, start: Observation) -> None:
        layout, _, in_hand = turn_start(start)
        already_off = set(off_board(layout, ALL_CARDS)) - {in_hand}
        self._in_play: Cells = bytes(CARD_AT.keys() - already_off)
        # Many plans of a turn have the same scored and lost cards, so cache them.
        self._tallies = Memo(partial(_tally, start), size=2**12)

    def plan(
        self, moves: Iterable[PlanMove], here: MidTurn, pushes: OpenPushes
    ) -> Plan:
        """Return the plan made of ``moves``, which lead to the position ``here``."""
        moves = tuple(moves)
        return Plan(moves, self.observation(here, pushes, bool(moves)))

    def observation(
        self, here: MidTurn, pushes: OpenPushes, has_moved: bool
    ) -> Observation:
        """Return the position ``here`` as an observation."""
        layout, lost = here
        after = Draft(self._tallies[off_board(layout, self._in_play), lost])
        after.board, after._open_pushes = board_of(layout), pushes
        if after.drawn_card is not None:
            transitions.set_phase_after_placing(after)
        elif has_moved:
            transitions.set_phase_after_push(after)
        return after.freeze(Observation)


def _tally(start: Observation, cards: tuple[Cells, Cells]) -> Draft:
    """Add the cards that have left the board to the scored or the lost ones."""
    gone, lost = cards
    after = Draft(start)
    for card in gone:
        transitions.take_off(after, CARD_AT[card], scores=card not in lost)
    return after


_Merit: TypeAlias = float | tuple[float, ...]
# A position in the beam: its sort key, the moves that lead to it, the position and its
# open pushes. A plain tuple is quicker to make than a named one.
_Candidate: TypeAlias = tuple[
    tuple[_Merit, int, int], tuple[PlanMove, ...], MidTurn, OpenPushes
]
_by_rank, _has_clash = itemgetter(0), itemgetter(3)


def best_plans(
    state: Position,
    key: Callable[[Observation], float | tuple[float, ...]],
    *,
    width: SupportsIndex = 100,
    count: SupportsIndex = 1,
) -> tuple[Plan, ...]:
    """Return the plans of this turn that have the highest ``key``, best first.

    This is a beam search: at each depth, only the best ``width`` positions are pushed
    further. Ties go to fewer lost cards, and then to more legal pushes, which keeps
    long chains in the beam until they score. If the beam is never full, the result is
    the best of :func:`plans`. A finished game has no plan.

    >>> board = ef.Board.parse("v3=B1 y3=B4")
    >>> state = ef.build_state(board, to_move=ef.Side.EBBE, phase=ef.Phase.PUSH)
    >>> (best,) = ef.best_plans(state, lambda seen: seen.score(ef.Side.EBBE))
    >>> print(*best.answer)
    up:v3 end

    Args:
        state: A state or an observation.
        key: Your evaluation function. It gets the positions within a plan and at its
            end, and returns a number or a tuple of numbers. Evaluate for
            ``state.to_move``: after a set-up card the other side may be to move.
        width: The width of the beam. Time grows in proportion to it.
        count: How many plans to return at most.

    Raises:
        InvalidValueError: If ``width`` or ``count`` is less than 1.

    .. versionadded:: 1.1.0
    """
    start = observe(state)
    if not callable(key):
        raise wrong_type("key", "a function of an observation", key)
    width, count = require_int("width", width, 1), require_int("count", count, 1)
    if start.is_over:
        return ()
    maker, side, seen = PlanMaker(start), start.to_move, set[bytes]()

    def rate(
        moves: tuple[PlanMove, ...], here: MidTurn, pushes: OpenPushes
    ) -> _Candidate:
        merit = key(maker.observation(here, pushes, bool(moves)))
        if type(merit) is not int:
            _require_number(merit)
        return (merit, -len(here[1]), pushes.bit_count()), moves, here, pushes

    best: list[_Candidate] = []
    starts = after_placings(*turn_start(start), seen)
    level = [rate(tuple(moves), here, pushes) for moves, here, pushes in starts]
    while level:
        level.sort(key=_by_rank, reverse=True)
        ends = (each for each in level if start.owes_draw or not _has_clash(each))
        best = nlargest(count, [*best, *islice(ends, count)], key=_by_rank)
        level = [
            rate((*moves, route.move), after, pushes_after)
            for _, moves, here, pushes in islice(filter(_has_clash, level), width)
            for route, after, pushes_after in after_pushes(here, side, pushes, seen)
        ]
    return tuple(maker.plan(moves, here, pushes) for _, moves, here, pushes in best)


def _require_number(merit: _Merit) -> None:
    """Refuse ``None`` and NaN, which would spoil the order without an error."""
    for number in merit if isinstance(merit, tuple) else (merit,):
        if number is None or number != number:
            raise wrong_type("the result of key", "a number or a tuple of them", number)
