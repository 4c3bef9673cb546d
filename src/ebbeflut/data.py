"""The types of the :doc:`JSON data </json>` that :func:`~ebbeflut.to_dict` gives.

Each is a :class:`~typing.TypedDict`, so at run time the data is a plain ``dict``.
Cards, squares and moves are their usual text, such as ``"C4"``, ``"z1"`` and
``"up:z1"``.

.. versionadded:: 2.0.0
"""

from typing import Literal, NotRequired, TypeAlias, TypedDict

__all__ = [
    "EffectData",
    "ObservationData",
    "OutcomeData",
    "PlanData",
    "RecordData",
    "StateData",
    "StepData",
]

_Side: TypeAlias = Literal["ebbe", "flut"]


class _PositionData(TypedDict):
    version: int
    board: dict[str, list[str]]
    to_move: _Side
    phase: Literal["start", "place", "push", "over"]
    drawn_card: str | None
    rules: dict[Literal["oversights"], bool]
    in_setup: bool
    may_challenge: bool
    owes_correction: bool
    scored: dict[_Side, list[str]]
    lost: dict[_Side, list[str]]
    pile_sizes: dict[_Side, list[int]]
    undrawn: dict[_Side, list[str]]


class ObservationData(_PositionData):
    """The data of an :class:`~ebbeflut.Observation`.

    ``board`` has the squares that hold cards, each with its cards, bottom first. An
    empty square has no key, so read one with ``data["board"].get("z1", [])``.
    ``scored``, ``lost`` and ``undrawn`` have each side's cards, sorted. ``pile_sizes``
    has five numbers for each side. The attributes of :class:`~ebbeflut.Position`
    explain the other keys.

    .. versionadded:: 2.0.0
    """

    type: Literal["observation"]


class StateData(_PositionData):
    """The data of a :class:`~ebbeflut.GameState`, which shows the face-down cards.

    It has the keys of :class:`ObservationData` and one more, and the type ``"state"``.

    .. versionadded:: 2.0.0
    """

    type: Literal["state"]
    piles: dict[_Side, list[list[str]]]
    """Each side's five piles, top card first."""


class EffectData(TypedDict):
    """The data of an :class:`~ebbeflut.Effect`, whose attributes explain the keys.

    .. versionadded:: 2.0.0
    """

    type: Literal["effect"]
    version: int
    move: str
    side: _Side
    card: str | None
    origin: str | None
    destination: str | None
    covers: str | None
    uncovers: str | None
    scored: bool
    lost: bool
    fined: bool


class StepData(TypedDict):
    """The data of a :class:`~ebbeflut.Step`. It has no state, so it is safe to send.

    .. versionadded:: 2.0.0
    """

    type: Literal["step"]
    version: int
    turn: int
    """The number of the move's turn, from 1, as :attr:`ebbeflut.Step.turn` counts."""
    effect: EffectData
    """The move, the side that makes it, and what it does."""
    drawn_card: str | None
    """The card that the move shows, if it is a draw."""


class OutcomeData(TypedDict):
    """The data of an :class:`~ebbeflut.Outcome`.

    .. versionadded:: 2.0.0
    """

    type: Literal["outcome"]
    version: int
    """2 for a forfeit, and otherwise 1."""
    score: dict[_Side, int]
    """Each side's points."""
    winner: _Side | None
    """``None`` for a tie."""
    forfeited_by: NotRequired[_Side]
    """The side that has resigned or run out of time."""


class PlanData(TypedDict):
    """The data of a :class:`~ebbeflut.Plan`.

    .. versionadded:: 2.0.0
    """

    type: Literal["plan"]
    version: int
    moves: list[str]
    """The placing and the pushes."""
    observation: ObservationData
    """The position after the moves."""


class RecordData(TypedDict):
    """The data of a :class:`~ebbeflut.Record`, which shows the deal if that is known.

    .. versionadded:: 2.0.0
    """

    type: Literal["record"]
    version: int
    """4 if a variation has a comment, otherwise 3 with variations, otherwise 2 for a
    forfeit, and otherwise 1."""
    start: StateData | ObservationData
    """The position before the first move; an observation if the deal is unknown."""
    moves: list[str]
    """The moves of both sides, in order."""
    drawn_cards: list[str]
    """The card of each draw, in order."""
    tags: dict[str, str]
    """Any text, such as names and the date."""
    comments: dict[str, str]
    """Remarks. Each key is the number of moves before the remark, as text."""
    outcome: OutcomeData | None
    """``None`` while the game goes on."""
    forfeit_reason: NotRequired[Literal["resigned", "time"]]
    """Why the game was forfeited."""
    variations: NotRequired[dict[str, list[list[str]]]]
    """Other lines of play, keyed like ``comments``. Each line is a list of moves."""
    variation_comments: NotRequired[dict[str, list[str]]]
    """The comment on each line of ``variations``, with the same keys and in the same
    order. A line without a comment has an empty string.

    .. versionadded:: 3.0.0
    """
