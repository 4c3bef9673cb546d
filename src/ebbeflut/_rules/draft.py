"""How a transition builds the next position without checking it again.

A frozen class's constructor validates everything, and costs far more than the move
itself. So a transition copies the position into a :class:`Draft`, assigns what the
move changes, and freezes it. Nobody else ever sees the draft.
"""

from typing import TypeVar

from ebbeflut._kernel.clashes import OpenPushes
from ebbeflut._values.board import Board
from ebbeflut._values.cards import Card
from ebbeflut._values.position import Phase, Position, Rules
from ebbeflut._values.sides import Side

P = TypeVar("P", bound=Position)


class Draft(Position):
    """A writable copy of a position, with the same slots as the frozen classes."""

    __slots__ = ()
    __setattr__ = object.__setattr__
    __delattr__ = object.__delattr__

    board: Board
    to_move: Side
    phase: Phase
    drawn_card: Card | None
    rules: Rules
    in_setup: bool
    may_challenge: bool
    owes_correction: bool
    _scored: tuple[Card, ...]
    _lost: tuple[Card, ...]
    _piles: tuple[tuple[object, ...], tuple[object, ...]]
    _open_pushes: OpenPushes

    def __init__(self, position: Position) -> None:
        self.board = position.board
        self.to_move = position.to_move
        self.phase = position.phase
        self.drawn_card = position.drawn_card
        self.rules = position.rules
        self.in_setup = position.in_setup
        self.may_challenge = position.may_challenge
        self.owes_correction = position.owes_correction
        self._scored = position._scored
        self._lost = position._lost
        self._piles = position._piles
        self._open_pushes = position._open_pushes

    def freeze(self, kind: type[P]) -> P:
        """Turn this very object into an instance of the frozen class."""
        self.__class__ = kind  # type: ignore[assignment]
        return self  # type: ignore[return-value]
