"""The strongest player."""

from itertools import islice
from operator import attrgetter
from random import Random
from time import monotonic
from typing import ClassVar, SupportsIndex, final

import attrs

from ebbeflut._core.base import Value
from ebbeflut._core.checks import quote, require, require_int, wrong_type
from ebbeflut._core.errors import InvalidValueError
from ebbeflut._core.hidden import observe
from ebbeflut._core.moves import CHALLENGE, AnyMove
from ebbeflut._core.plans import Plan
from ebbeflut._core.position import Position
from ebbeflut._core.states import Observation
from ebbeflut._engine.decision import Decision
from ebbeflut._engine.efforts import EFFORTS, Effort
from ebbeflut.players._player import check_request, draw_at_once
from ebbeflut.players._shortsighted import SIGHTS, shortsighted_plan

_LONGEST_LIMIT = 1_000_000
_LEVELS = (*SIGHTS, *EFFORTS)


@final
@attrs.frozen
class RankedPlan(Value):
    """A plan, and what :class:`SearchPlayer` thinks of it."""

    plan: Plan
    """The moves, and where they lead."""
    value: float
    """By how many points the mover can expect to lead at the end of the game."""


def _level(level: str) -> str:
    if require("level", level, str) not in _LEVELS:
        levels = ", ".join(map(repr, _LEVELS))
        raise InvalidValueError(f"level must be one of {levels}, not {quote(level)}")
    return level


def _seconds(limit: float | None) -> float | None:
    if limit is None:
        return None
    if isinstance(limit, bool) or not isinstance(limit, int | float):
        raise wrong_type("time_limit", "a number of seconds or None", limit)
    if not 0 < limit <= _LONGEST_LIMIT:
        raise InvalidValueError(
            f"time_limit must be None, or above 0 and at most {_LONGEST_LIMIT:,}, "
            f"not {quote(limit)}"
        )
    return limit


@final
@attrs.frozen(repr=False)
class SearchPlayer(Value):
    """Searches its turn with fitted values, and looks at the opponent's replies.

    It challenges when it can. See :doc:`search-player` for its method and strength.
    """

    LEVELS: ClassVar[tuple[str, ...]] = _LEVELS
    """The levels, weakest first."""

    level: str = attrs.field(default="normal", converter=_level)
    """``"beginner"`` and ``"easy"`` see only a few pushes ahead. ``"fast"``,
    ``"normal"`` and ``"strong"`` search whole turns. A level counts its effort in
    positions, so games repeat exactly."""
    time_limit: float | None = attrs.field(
        default=None, converter=_seconds, kw_only=True
    )
    """After how many seconds to cut an answer's search short, for interactive use.
    With a limit, games need not repeat."""

    def __call__(self, observation: Observation, rng: Random) -> tuple[AnyMove, ...]:
        """Return a challenge, any pushes and a draw, or the rest of the turn."""
        check_request(observation, rng)
        if observation.may_challenge:
            return (CHALLENGE,)
        if observation.owes_draw and not observation._open_pushes:
            return draw_at_once(observation)
        if self.level in EFFORTS:
            decision = self._decision(observation, EFFORTS[self.level], rng)
            return next(decision.plans()).answer
        if observation.owes_draw:
            return draw_at_once(observation)
        return shortsighted_plan(observation, SIGHTS[self.level], rng).answer

    def rank_plans(
        self, state: Position, count: SupportsIndex = 3, rng: Random | None = None
    ) -> tuple[RankedPlan, ...]:
        """Return the best few plans that the search finds, best first.

        Before the draw these are ways to push first, and the empty plan is to draw at
        once. A challenge is no plan; make it whenever it is legal. A finished game has
        no plans. The gentle levels rank plans as ``"fast"`` does.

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
        """
        seen, count = observe(state), require_int("count", count, 1)
        rng = Random(0) if rng is None else require("rng", rng, Random)
        if seen.is_over:
            return ()
        effort = EFFORTS.get(self.level, EFFORTS["fast"])
        effort = effort._replace(
            finalists=max(effort.finalists, count),
            early_pushes=max(effort.early_pushes, count - 1),
        )
        decision = self._decision(seen, effort, rng)
        found = list(islice(decision.plans(), count))
        ranked = map(RankedPlan, found, decision.leads(found))
        return tuple(sorted(ranked, key=attrgetter("value"), reverse=True))

    def _decision(self, start: Observation, effort: Effort, rng: Random) -> Decision:
        deadline = None if self.time_limit is None else monotonic() + self.time_limit
        return Decision(start, effort, rng, deadline)

    def __repr__(self) -> str:
        limit = "" if self.time_limit is None else f", time_limit={self.time_limit}"
        return f"SearchPlayer({self.level!r}{limit})"
