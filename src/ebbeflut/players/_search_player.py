"""The strongest player."""

from random import Random
from time import monotonic
from typing import ClassVar, SupportsIndex, final

import attrs

from ebbeflut._plans.plans import Plan, PlanMaker
from ebbeflut._rules.hidden import observe
from ebbeflut._values.base import Value
from ebbeflut._values.checks import quote, require, require_int, wrong_type
from ebbeflut._values.errors import InvalidValueError
from ebbeflut._values.moves import CHALLENGE, AnyMove
from ebbeflut._values.observation import Observation
from ebbeflut._values.position import Position
from ebbeflut.players._player import check_request, draw_at_once
from ebbeflut.players._search.beam import Beam
from ebbeflut.players._search.lookahead import Effort, Lookahead
from ebbeflut.players._search.model import fitted_model
from ebbeflut.players._search.network import POINT
from ebbeflut.players._search.turns import Node, turn_of

_LONGEST_LIMIT = 1_000_000
_EFFORTS = {
    "fast": Effort(
        width=12,
        finalists=8,
        rivals=1,
        early_pushes=0,
        positions=600,
        later_width=4,
        endgame=0,
    ),
    "normal": Effort(
        width=24,
        finalists=24,
        rivals=3,
        early_pushes=1,
        positions=300,
        later_width=4,
        endgame=1,
    ),
    "strong": Effort(
        width=150,
        finalists=100,
        rivals=4,
        early_pushes=2,
        positions=12_000,
        later_width=6,
        endgame=2,
    ),
}


@final
@attrs.frozen
class RankedPlan(Value):
    """A plan, and what :class:`SearchPlayer` thinks of it."""

    plan: Plan
    """The moves, and where they lead."""
    value: float
    """By how many points the mover can expect to lead at the end of the game."""


def _level(level: str) -> str:
    if require("level", level, str) not in _EFFORTS:
        levels = ", ".join(map(repr, _EFFORTS))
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

    LEVELS: ClassVar[tuple[str, ...]] = tuple(_EFFORTS)
    """The levels, weakest first."""

    level: str = attrs.field(default="normal", converter=_level)
    """``"fast"``, ``"normal"`` or ``"strong"``. A level counts its effort in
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
        effort = _EFFORTS[self.level]
        weighs_pushes = effort.early_pushes and observation._open_pushes
        if observation.owes_draw and not weighs_pushes:
            return draw_at_once(observation)
        best = self._rank(observation, effort, rng)[0]
        return best.plan(PlanMaker(observation)).answer

    def rank_plans(
        self, state: Position, count: SupportsIndex = 3, rng: Random | None = None
    ) -> tuple[RankedPlan, ...]:
        """Return the best few plans that the search finds, best first.

        Before the draw these are ways to push first, and the empty plan is to draw at
        once. A challenge is no plan; make it whenever it is legal. A finished game has
        no plans.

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
        lead = seen.score(seen.to_move) - seen.score(seen.to_move.opponent)
        effort, maker = _EFFORTS[self.level], PlanMaker(seen)
        effort = effort._replace(
            finalists=max(effort.finalists, count),
            early_pushes=max(effort.early_pushes, count - 1),
        )
        return tuple(
            RankedPlan(node.plan(maker), lead + node.value / POINT)
            for node in self._rank(seen, effort, rng)[:count]
        )

    def _rank(
        self, observation: Observation, effort: Effort, rng: Random
    ) -> list[Node]:
        deadline = None if self.time_limit is None else monotonic() + self.time_limit
        if observation.in_setup:  # The next turn may not be the opponent's.
            effort = effort._replace(rivals=1)
        search = Lookahead(Beam(fitted_model(), deadline), effort, rng)
        rank = search.rank_early_pushes if observation.owes_draw else search.rank_ends
        return rank(turn_of(observation))

    def __repr__(self) -> str:
        limit = "" if self.time_limit is None else f", time_limit={self.time_limit}"
        return f"SearchPlayer({self.level!r}{limit})"
