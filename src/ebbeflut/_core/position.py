"""What both players can see, and whose move it is."""

from collections.abc import Iterator
from typing import TypeAlias, TypeVar, final

import attrs

from ebbeflut._core.base import Value, ValueEnum
from ebbeflut._core.board import Board
from ebbeflut._core.checks import is_a, is_none_or, require, wrong_type
from ebbeflut._core.components import SEAT, Card, Side, in_order
from ebbeflut._core.display import ShownAsPicture
from ebbeflut._core.errors import InvalidStateError
from ebbeflut._core.kernel import (
    CARD_AT,
    CARD_CELL,
    DECK_CELLS,
    OpenPushes,
    off_board,
    open_pushes,
)

# Ebbe's piles and Flut's. A `GameState` stores each pile as a tuple of cards, and an
# `Observation` stores only its size. Either way, an empty pile is falsy.
PilesOfBoth: TypeAlias = tuple[tuple[object, ...], tuple[object, ...]]


@final
@attrs.frozen
class Rules(Value):
    """The rule settings of a game.

    >>> ef.new_game(rules=ef.Rules(oversights=True)).rules
    Rules(oversights=True)

    Args:
        oversights: Whether to play with challenges and fines.
    """

    oversights: bool = attrs.field(default=False, validator=is_a(bool))
    """Whether a side may end its turn with a clash left, and be challenged and
    fined for it, as at a real table (:ref:`rules 18 to 20 <oversights>`)."""


DEFAULT_RULES = Rules()


class Phase(ValueEnum):
    """The stage of a turn."""

    START = "start"
    """Before the draw. The mover may push, and must draw if it has cards left."""
    PLACE = "place"
    """The mover holds a drawn card and must place it."""
    PUSH = "push"
    """Only pushing and ending remain. This follows the placing, a challenge, or
    the first push of a side that has no cards to draw."""
    OVER = "over"
    """The game has ended."""


# The innermost loops use these names, since `Phase.START` is slow on Python 3.11.
START, PLACE, PUSH, OVER = Phase


@attrs.frozen(kw_only=True, repr=False)
class Position(ShownAsPicture):
    """What both players can see of a game.

    This is the abstract base of :class:`GameState` and :class:`Observation`. A
    function that takes a ``Position`` takes either. ``str`` gives :func:`render_text`,
    and ``repr`` shows the :doc:`position text </position-text>`.

    A position holds no history, so different move orders can give equal positions.
    """

    board: Board = attrs.field(validator=is_a(Board))
    """The stacks on the 25 squares."""
    to_move: Side = attrs.field(validator=is_a(Side))
    """The side that makes the next move. Once the game is over, the side that would
    have moved next."""
    phase: Phase = attrs.field(validator=is_a(Phase))
    """The stage of the turn."""
    drawn_card: Card | None = attrs.field(validator=is_none_or(Card))
    """The card that the mover has to place, or ``None``."""
    rules: Rules = attrs.field(validator=is_a(Rules))
    """The rule settings."""
    in_setup: bool = attrs.field(validator=is_a(bool))
    """Whether either side has yet to place its opening card."""
    may_challenge: bool = attrs.field(validator=is_a(bool))
    """Whether :class:`Challenge` is legal now. Never true under the default rules."""
    owes_correction: bool = attrs.field(validator=is_a(bool))
    """Whether the mover has been challenged and has not yet pushed a card."""
    _scored: tuple[Card, ...] = attrs.field(converter=in_order)
    _lost: tuple[Card, ...] = attrs.field(converter=in_order)
    _piles: PilesOfBoth
    # The mover's legal pushes. Every move needs them, and updates them incrementally.
    _open_pushes: OpenPushes = attrs.field(init=False, eq=False)

    def __attrs_post_init__(self) -> None:
        pushes = open_pushes(self.board._layout, self.to_move)
        object.__setattr__(self, "_open_pushes", pushes)
        if defects := list(self._defects()):
            raise InvalidStateError(defects)

    def _defects(self) -> Iterator[str]:
        raise TypeError(
            "Position is abstract; get a state from new_game or build_state"
        )

    @property
    def is_over(self) -> bool:
        """Whether the game has ended."""
        return self.phase is OVER

    @property
    def owes_draw(self) -> bool:
        """Whether the mover has yet to draw in this turn.

        .. versionadded:: 1.1.0
        """
        return self.phase is START and any(self._piles[SEAT[self.to_move]])

    @property
    def _may_overlook(self) -> bool:
        """Whether the mover may end its turn with a clash left (rule 18)."""
        return self.rules.oversights and self.phase is PUSH and not self.owes_correction

    def scored_cards(self, side: Side) -> tuple[Card, ...]:
        """Return the cards that a side has brought to its goal, sorted."""
        return _of_side(self._scored, side)

    def lost_cards(self, side: Side) -> tuple[Card, ...]:
        """Return the cards that a side has lost over an edge or as a fine, sorted."""
        return _of_side(self._lost, side)

    def score(self, side: Side) -> int:
        """Return a side's points: one for each scored card."""
        return len(_of_side(self._scored, side))

    def lead(self, side: Side) -> int:
        """Return a side's score minus the opponent's.

        .. versionadded:: 1.2.0
        """
        return self.score(side) - self.score(side.opponent)

    def pile_sizes(self, side: Side) -> tuple[int, ...]:
        """Return how many cards lie in each of a side's piles 1 to 5."""
        raise NotImplementedError

    def undrawn_cards(self, side: Side) -> tuple[Card, ...]:
        """Return the cards in a side's piles, sorted and not in their real order."""
        deck = DECK_CELLS[require("side", side, Side)]
        in_hand = [self.drawn_card] if self.drawn_card else []
        elsewhere = {CARD_CELL[card] for card in (*in_hand, *self._scored, *self._lost)}
        cards = off_board(self.board._layout, deck)
        return tuple([CARD_AT[card] for card in cards if card not in elsewhere])


P = TypeVar("P", bound=Position)


class Draft(Position):
    """A writable copy of a position, with the same slots as the frozen classes.

    A frozen class's constructor validates everything, and costs far more than a move.
    So a transition copies the position, assigns what the move changes, and freezes it.
    """

    __slots__ = ()
    __setattr__ = object.__setattr__
    __delattr__ = object.__delattr__

    def __init__(self, position: Position) -> None:
        # Annotate the attributes again, or type checkers would treat them as read-only.
        self.board: Board = position.board
        self.to_move: Side = position.to_move
        self.phase: Phase = position.phase
        self.drawn_card: Card | None = position.drawn_card
        self.rules: Rules = position.rules
        self.in_setup: bool = position.in_setup
        self.may_challenge: bool = position.may_challenge
        self.owes_correction: bool = position.owes_correction
        self._scored: tuple[Card, ...] = position._scored
        self._lost: tuple[Card, ...] = position._lost
        self._piles: PilesOfBoth = position._piles
        self._open_pushes: OpenPushes = position._open_pushes

    def freeze(self, kind: type[P]) -> P:
        """Change this object's class to the frozen one, without copying it."""
        self.__class__ = kind  # type: ignore[assignment]
        return self  # type: ignore[return-value]


def _of_side(cards: tuple[Card, ...], side: Side) -> tuple[Card, ...]:
    require("side", side, Side)
    return tuple([card for card in cards if card.side is side])


def not_a_position(value: object) -> TypeError:
    """Make the error for an argument that should have been a position."""
    return wrong_type("state", "a GameState or an Observation", value)
