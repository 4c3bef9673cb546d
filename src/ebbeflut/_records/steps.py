"""The moves of a game, each with its turn and the states around it."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from operator import attrgetter
from typing import cast, final

import attrs

from ebbeflut._core.base import Value
from ebbeflut._core.checks import require_all
from ebbeflut._core.components import Card
from ebbeflut._core.effects import Effect, effect
from ebbeflut._core.moves import AnyMove, Move
from ebbeflut._core.states import GameState
from ebbeflut._core.transitions import apply_move, ends_turn


@final
@attrs.frozen(repr=False)
class Step(Value):
    """One move of a game, with its context. :meth:`Record.steps` returns these.

    ``str`` gives the move as record text has it: a draw comes with its card.

    .. versionadded:: 1.1.0
    """

    turn: int
    """The number of the move's turn, from 1 at the record's start. Each side's
    set-up, a challenge and a correction count as turns of their own."""
    before: GameState
    """The state in which the move is made."""
    move: AnyMove
    """The move."""
    after: GameState
    """The state that it leads to."""

    @property
    def effect(self) -> Effect:
        """What the move does, and which side makes it."""
        return effect(self.before, self.move)

    @property
    def drawn_card(self) -> Card | None:
        """The card that the move shows, if it is a draw."""
        return self.after.drawn_card

    def __str__(self) -> str:
        return f"{self.move}={self.drawn_card}" if self.drawn_card else str(self.move)

    def __repr__(self) -> str:
        return f"<Step {self.turn}. {self.before.to_move} {self}>"


def require_moves(moves: Iterable[Move], name: str = "moves") -> tuple[AnyMove, ...]:
    """Return a sequence of moves as a tuple."""
    return cast("tuple[AnyMove, ...]", require_all(name, moves, Move))


def walk(state: GameState, moves: Iterable[AnyMove]) -> Iterator[Step]:
    """Yield a step for each of these legal moves."""
    turn = 1
    for move in moves:
        step = Step(turn, state, move, apply_move(state, move))
        yield step
        turn += ends_turn(state, move)
        state = step.after


def by_turn(steps: Iterable[Step]) -> Iterator[tuple[int, tuple[Step, ...]]]:
    """Yield each turn as a pair: how many steps come before it, and its own steps."""
    moment = 0
    for _, group in groupby(steps, attrgetter("turn")):
        turn = tuple(group)
        yield moment, turn
        moment += len(turn)
