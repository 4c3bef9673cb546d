"""The review of a game."""

from collections.abc import Callable
from concurrent.futures import Executor
from functools import partial
from heapq import nlargest
from operator import attrgetter
from typing import Any, SupportsIndex, final

import attrs

import ebbeflut as ef
from ebbeflut._core.base import Value
from ebbeflut._core.checks import require, require_int, wrong_type
from ebbeflut._records.steps import by_turn
from ebbeflut._render.notebook import with_fallback
from ebbeflut._render.phrases import Language, require_language
from ebbeflut._render.viewer import viewer
from ebbeflut.analysis import _commentary
from ebbeflut.analysis._best_play import Effort, Limits, lead_for
from ebbeflut.analysis._data import turn_data
from ebbeflut.analysis._turns import TurnReview, review_turn


@final
@attrs.frozen(repr=False)
class Review(Value):
    """Luck and losses of a game, turn by turn. Get one from :func:`review`.

    ``str`` gives the :meth:`summary`, and Jupyter shows :meth:`render_html`. For either
    side, the figures add up to its final lead:

    .. code-block:: text

       final_lead(side) = opening_lead(side)
                        + luck(side)
                        - luck(side.opponent)
                        - loss(side)
                        + loss(side.opponent)
                        + unforeseen(side)

    .. versionadded:: 1.1.0
    """

    record: ef.Record
    """The game."""
    turns: tuple[TurnReview, ...]
    """One review for each of :meth:`ebbeflut.Record.turns`."""
    _ebbes_opening_lead: float
    _effort: Effort

    def opening_lead(self, side: ef.Side) -> float:
        """Return the lead that a side could expect at the record's start."""
        return _for(side, self._ebbes_opening_lead, ef.Side.EBBE)

    def final_lead(self, side: ef.Side) -> float:
        """Return a side's final lead; its expected one if unfinished or forfeited."""
        if not self.turns:
            return self.opening_lead(side)
        return _for(side, self.turns[-1].lead_after, self.turns[-1].side)

    def luck(self, side: ef.Side) -> float:
        """Return the luck of all of a side's own draws, in points."""
        return sum((turn.luck for turn in self._turns_of(side)), 0.0)

    def loss(self, side: ef.Side) -> float:
        """Return the points that a side has given away in all."""
        return sum((turn.loss for turn in self._turns_of(side)), 0.0)

    def unforeseen(self, side: ef.Side) -> float:
        """Return the part of a side's final lead that the estimates missed."""
        require("side", side, ef.Side)
        return sum((_for(side, t.unforeseen, t.side) for t in self.turns), 0.0)

    def costliest(
        self, count: SupportsIndex = 3, *, side: ef.Side | None = None
    ) -> tuple[TurnReview, ...]:
        """Return up to ``count`` turns of one side or both, the greatest loss first.

        >>> from ebbeflut.analysis import review
        >>> board = ef.Board.parse("v3=B1 y3=B4")
        >>> start = ef.build_state(board, to_move=ef.Side.EBBE, lose_rest=True)
        >>> review(ef.Record.from_state(start, [ef.Move.parse("up:y3")])).costliest()
        (<TurnReview 1. Ebbe luck=+0.00 loss=1.00 exact>,)

        Args:
            count: How many turns at most. Losses under 0.1 points are left out.
            side: The side whose turns count; by default both.

        Raises:
            InvalidValueError: If ``count`` is negative.
        """
        turns = self.turns if side is None else self._turns_of(side)
        notable = (turn for turn in turns if turn.loss >= _commentary.NOTABLE)
        count = require_int("count", count, 0)
        return tuple(nlargest(count, notable, key=attrgetter("loss")))

    def summary(self, *, language: Language = "en") -> str:
        """Return a table of how the result came about, in ``"en"`` or ``"de"``."""
        return _commentary.summary(self, None, require_language(language))

    def annotated(self, *, language: Language = "en") -> ef.Record:
        """Return the record with the review in its comments and variations.

        Each better plan becomes one of the :attr:`~ebbeflut.Record.variations`, unless
        you have a variation with those moves. Its comment begins with ``[review]``, and
        so does each line that is added to the game's comments. Whatever began with that
        mark before is replaced, and all other comments and variations are kept.

        >>> from ebbeflut.analysis import review
        >>> print(review(ef.parse_record("draw:3=C4")).annotated().comments[1])
        [review] Points for ...

        Args:
            language: ``"en"`` or ``"de"``.

        Raises:
            InvalidValueError: For another language.

        .. versionchanged:: 2.0.0
           Adds the variations.
        .. versionchanged:: 3.0.0
           Marks each of them in its own comment.
        """
        return _commentary.annotated(self, require_language(language))

    def render_html(
        self,
        *,
        seat: ef.Side = ef.Side.EBBE,
        language: Language = "en",
        fragment: bool = False,
        side: ef.Side | None = None,
    ) -> str:
        """Return the page of :func:`ebbeflut.render_html`, with the review in it.

        It lists the costliest turns, has a chart of the lead, and offers each better
        plan as a variation to step through.

        >>> from ebbeflut.analysis import review
        >>> review(ef.parse_record("draw:3=C4")).render_html()
        '<!doctype html>...Points for Ebbe...'

        Args:
            seat: The side that sits at the bottom.
            language: ``"en"`` or ``"de"``.
            fragment: Whether to return only what goes into the body of another page.
            side: The side whose costliest turns are listed; by default each side's.

        Raises:
            InvalidValueError: For another language.

        .. versionchanged:: 1.2.0
           Added ``side``.
        """
        seat, language = require("seat", seat, ef.Side), require_language(language)
        notes = _commentary.commentary(self, seat, side, language)
        # Remove the comments of an earlier review, since the page shows this one.
        record = _commentary.without_review(self.record)
        return viewer(record, notes, seat, language, fragment)

    def to_dict(self) -> dict[str, Any]:
        """Return the object that ``ebbeflut review --json`` prints.

        It is a plain ``dict`` of JSON types, with :ref:`these keys <review-json>`. It
        holds no face-down card.

        >>> from ebbeflut.analysis import review
        >>> data = review(ef.parse_record("draw:3=C4"), effort="fast").to_dict()
        >>> data["effort"], data["turns"][0]["drawn_card"], data["flut"]["loss"]
        ('fast', 'C4', 0.0)

        .. versionadded:: 2.0.0
        """
        outcome, reason = self.record.outcome, self.record.forfeit_reason
        data: dict[str, Any] = {"effort": self._effort, "is_over": outcome is not None}
        if outcome and outcome.forfeited_by:
            data["forfeit"] = {"side": outcome.forfeited_by.value, "reason": reason}
        for side in ef.Side:
            data[side.value] = {
                "opening_lead": self.opening_lead(side),
                "luck": self.luck(side),
                "loss": self.loss(side),
                "unforeseen": self.unforeseen(side),
                "final_lead": self.final_lead(side),
            }
        return data | {"turns": [turn_data(turn) for turn in self.turns]}

    def _turns_of(self, side: ef.Side) -> tuple[TurnReview, ...]:
        require("side", side, ef.Side)
        return tuple(turn for turn in self.turns if turn.side is side)

    def _repr_html_(self) -> str:
        # The fallback table shows Ebbe's points, as the page does.
        table = _commentary.summary(self, ef.Side.EBBE, "en")
        hidden = attrs.evolve(self, record=self.record.without_deal())
        return with_fallback(hidden.render_html(fragment=True), table)

    def __str__(self) -> str:
        return self.summary()

    def __repr__(self) -> str:
        sides = (
            f"{s} luck={self.luck(s):+.2f} loss={self.loss(s):.2f}" for s in ef.Side
        )
        return f"<Review of {len(self.turns)} turns, {', '.join(sides)}>"


def _for(side: ef.Side, points: float, owner: ef.Side) -> float:
    """Convert ``owner``'s points into ``side``'s, without ever giving -0.0."""
    return points if require("side", side, ef.Side) is owner else 0.0 - points


def review(
    record: ef.Record,
    *,
    effort: Effort = "normal",
    executor: Executor | None = None,
    progress: Callable[[TurnReview], object] | None = None,
) -> Review:
    """Find the luck and the losses of each turn of a game.

    Each decision is valued as :func:`evaluate` does it, with only what the mover could
    know. So the deal plays no part, and a record always gets the same review.

    >>> from ebbeflut.analysis import review
    >>> board = ef.Board.parse("v3=B1 y3=B4")
    >>> start = ef.build_state(board, to_move=ef.Side.EBBE, lose_rest=True)
    >>> record = ef.Record.from_state(start, map(ef.Move.parse, ["up:y3", "end"]))
    >>> (turn,) = review(record).turns
    >>> print(turn.loss, turn.is_exact, *turn.best)
    1.0 True up:v3 end

    Args:
        record: Any game: finished or not, from any start, and by either rules.
        effort: ``"fast"``, ``"normal"`` or ``"strong"``.
        executor: Where to review the turns, such as a process pool or Dask's
            ``client.get_executor()``. It does not change the result.
        progress: Called with each turn's review, in order and in this thread. What it
            raises stops the review.

    Raises:
        InvalidValueError: If the effort is unknown.

    .. versionadded:: 1.1.0
    """
    require("record", record, ef.Record)
    limits = Limits.of(effort)
    if progress is not None and not callable(progress):
        raise wrong_type("progress", "a function", progress)
    run = map if executor is None else require("executor", executor, Executor).map
    opening = lead_for(ef.Side.EBBE, ef.observe(record.start), limits)
    jobs = list(by_turn(record.steps()))  # Dask's `map` needs a list.
    turns = []
    # Leaving the loop drops the executor's iterator, which cancels the waiting jobs.
    for turn in run(partial(review_turn, limits=limits), jobs):
        turns.append(turn)
        if progress is not None:
            progress(turn)
    return Review(record, tuple(turns), float(opening.points), effort)
