"""The strongest player."""

from itertools import islice
from operator import attrgetter
from random import Random
from time import monotonic
from typing import ClassVar, Literal, SupportsIndex, TypeAlias, final, get_args

import attrs

import ebbeflut as ef
from ebbeflut._core.base import Value
from ebbeflut._core.checks import (
    quote,
    require,
    require_choice,
    require_int,
    wrong_type,
)
from ebbeflut._engine.levels import LEVELS, Limits
from ebbeflut._engine.search import Search
from ebbeflut.players._baselines import DEPTHS, depth_limited_plan
from ebbeflut.players._games import check_request, draw_at_once

Level: TypeAlias = Literal["beginner", "easy", "fast", "normal", "strong"]

_LONGEST_LIMIT = 1_000_000


@final
@attrs.frozen
class RankedPlan(Value):
    """A plan with its value, as :meth:`SearchPlayer.rank_plans` returns it."""

    plan: ef.Plan
    """The moves, and where they lead."""
    value: float
    """By how many points the mover can expect to lead at the end of the game."""


def _level(level: Level) -> Level:
    return require_choice("level", level, SearchPlayer.LEVELS)


def _seconds(limit: float | None) -> float | None:
    if limit is None:
        return None
    if isinstance(limit, bool) or not isinstance(limit, int | float):
        raise wrong_type("time_limit", "a number of seconds or None", limit)
    if not 0 < limit <= _LONGEST_LIMIT:
        raise ef.InvalidValueError(
            f"time_limit must be None, or above 0 and at most {_LONGEST_LIMIT:,}, "
            f"not {quote(limit)}"
        )
    return limit


@final
@attrs.frozen(repr=False)
class SearchPlayer(Value):
    """A player that searches its turn and the opponent's replies, with neural networks.

    It challenges when it can. See :doc:`/search-player` for its method and strength.

    >>> from random import Random
    >>> from ebbeflut.players import SearchPlayer
    >>> board = ef.Board.parse("v3=B1 y3=B4")
    >>> state = ef.build_state(board, to_move=ef.Side.EBBE, lose_rest=True)
    >>> print(*SearchPlayer("fast")(ef.observe(state), Random(1)))
    up:v3 end

    Args:
        level: One of :attr:`LEVELS`.
        time_limit: Seconds for each answer, or ``None`` for no limit.

    Raises:
        InvalidValueError: If the level is unknown, or the time limit is not above 0
            and at most 1,000,000.
    """

    LEVELS: ClassVar[tuple[Level, ...]] = get_args(Level)
    """The levels, weakest first."""

    level: Level = attrs.field(default="normal", converter=_level)
    """``"beginner"`` and ``"easy"`` see only a few pushes ahead. ``"fast"``,
    ``"normal"`` and ``"strong"`` search whole turns. All limits of a level are node
    counts, so play is deterministic."""
    time_limit: float | None = attrs.field(
        default=None, converter=_seconds, kw_only=True
    )
    """After how many seconds to cut an answer's search short, for interactive use.
    With a limit, games need not repeat."""

    def __call__(
        self, observation: ef.Observation, rng: Random
    ) -> tuple[ef.AnyMove, ...]:
        """Return the next moves: a challenge, pushes and a draw, or the turn's rest."""
        check_request(observation, rng)
        if observation.may_challenge:
            return (ef.Challenge(),)
        depth = DEPTHS.get(self.level)  # Only the two lowest levels have one.
        if observation.owes_draw and (depth or not observation._open_pushes):
            return draw_at_once(observation)
        if depth:
            return depth_limited_plan(observation, depth, rng).answer
        return next(self._search(observation, LEVELS[self.level], rng).plans()).answer

    def rank_plans(
        self, state: ef.Position, count: SupportsIndex = 3, rng: Random | None = None
    ) -> tuple[RankedPlan, ...]:
        """Return the best few plans that the search finds, best first.

        Before the draw these are ways to push first, and the empty plan is to draw at
        once. Plans never include a challenge; make one whenever it is legal. A finished
        game has no plans. ``"beginner"`` and ``"easy"`` rank plans as ``"fast"`` does.

        Each plan is tried against every card that can come next, which is more than a
        level does in play. So time grows with ``count``, and the first of several need
        not be the plan that it would play. Past a ``time_limit``, values are rough.

        >>> from ebbeflut.players import SearchPlayer
        >>> board = ef.Board.parse("v3=B1 y3=B4")
        >>> state = ef.build_state(board, to_move=ef.Side.EBBE, lose_rest=True)
        >>> [(str(r.plan), r.value) for r in SearchPlayer().rank_plans(state)]
        [('up:v3', 1.0), ('up:y3', 0.0)]

        Args:
            state: A state or an observation.
            count: How many plans at most. The search may find fewer than there are.
            rng: Picks the cards that are tried. By default the result is fixed.

        Raises:
            InvalidValueError: If ``count`` is less than 1.
        """
        seen, count = ef.observe(state), require_int("count", count, 1)
        rng = Random(0) if rng is None else require("rng", rng, Random)
        if seen.is_over:
            return ()
        level = LEVELS.get(self.level, LEVELS["fast"])
        level = level._replace(
            finalists=max(level.finalists, count),
            early_pushes=max(level.early_pushes, count - 1),
        )
        search = self._search(seen, level, rng)
        found = list(islice(search.plans(), count))
        ranked = map(RankedPlan, found, search.leads(found))
        return tuple(sorted(ranked, key=attrgetter("value"), reverse=True))

    def _search(self, start: ef.Observation, limits: Limits, rng: Random) -> Search:
        deadline = None if self.time_limit is None else monotonic() + self.time_limit
        return Search(start, limits, rng, deadline)

    def __repr__(self) -> str:
        limit = "" if self.time_limit is None else f", time_limit={self.time_limit}"
        return f"SearchPlayer({self.level!r}{limit})"
