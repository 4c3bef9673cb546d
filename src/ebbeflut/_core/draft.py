"""How a transition builds the next position without checking it again.

A frozen class's constructor validates everything, and costs far more than the move
itself. So a transition copies the position into a :class:`Draft`, assigns what the
move changes, and freezes it. Nobody else ever sees the draft.
"""

from typing import TypeVar

from ebbeflut._core.board import Board
from ebbeflut._core.cards import Card
from ebbeflut._core.kernel import OpenPushes
from ebbeflut._core.position import Phase, PilesOfBoth, Position, Rules
from ebbeflut._core.sides import Side

P = TypeVar("P", bound=Position)


class Draft(Position):
    """A writable copy of a position, with the same slots as the frozen classes."""

    __slots__ = ()
    __setattr__ = object.__setattr__
    __delattr__ = object.__delattr__

    def __init__(self, position: Position) -> None:
        # Declared again, or a type checker would take them for frozen.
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
        """Turn this very object into an instance of the frozen class."""
        self.__class__ = kind  # type: ignore[assignment]
        return self  # type: ignore[return-value]
