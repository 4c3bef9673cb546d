"""The five kinds of move, and their text."""

from __future__ import annotations

import re
from abc import ABC, abstractmethod
from collections.abc import Iterable
from typing import TypeAlias, final

import attrs

from ebbeflut._core.base import Value
from ebbeflut._core.checks import is_a, quote, require
from ebbeflut._core.components import SQUARES, Direction, Side, Square
from ebbeflut._core.deal import PILE_NUMBERS, pile_number
from ebbeflut._core.errors import NotationError, with_phrase


@attrs.frozen(repr=False)
class Move(Value, ABC):
    """One step of a turn: the abstract base of the five kinds of move.

    A move does not say who makes it; that is always the side to move. ``str`` gives
    the text that :meth:`parse` reads.
    """

    @staticmethod
    def parse(text: str) -> AnyMove:
        """Read a move from its text.

        The forms are ``draw:3``, ``place:z1``, ``left:z1``, ``up:z1``, ``end`` and
        ``challenge``. Letter case and stray spaces do not matter, and a space may
        stand for the colon.

        >>> ef.Move.parse("Left Z1")
        Push(Square.Z1, Direction.LEFT)
        >>> print(ef.Move.parse(" draw : 3 "))
        draw:3

        Args:
            text: One move. For what people type, :func:`parse_move` knows more forms.

        Raises:
            NotationError: If the text is not exactly one move.
        """
        tidy = " ".join(require("text", text, str).lower().split())
        verb, *rest = re.split(" ?:| ", tidy, maxsplit=1)
        move = _BY_TEXT.get(":".join([verb, *rest]).replace(" ", ""))
        if move is None:
            advice = _ADVICE.get(verb, _GENERAL_ADVICE)
            error = NotationError(f"{quote(text)} is not a move: {advice}")
            raise with_phrase(error, "typo.not_move_text", text=quote(text))
        return move

    @abstractmethod
    def __str__(self) -> str: ...

    def __repr__(self) -> str:
        return f"{type(self).__name__}({', '.join(map(repr, attrs.astuple(self)))})"


@final
@attrs.frozen(repr=False)
class Draw(Move):
    """Take the top card of one of the mover's piles. Text: ``draw:3``.

    >>> print(ef.Draw(3))
    draw:3

    Args:
        pile: The pile's number, 1 to 5.

    Raises:
        InvalidValueError: If there is no such pile.
    """

    pile: int = attrs.field(converter=pile_number)
    """The pile's number, 1 to 5."""

    def __str__(self) -> str:
        return f"draw:{self.pile}"


@final
@attrs.frozen(repr=False)
class Place(Move):
    """Lay the drawn card on one of the mover's start squares. Text: ``place:z1``.

    >>> print(ef.Place(ef.Square.Z1))
    place:z1

    Args:
        square: Where the card goes.
    """

    square: Square = attrs.field(validator=is_a(Square))
    """Where the card goes."""

    def __str__(self) -> str:
        return f"place:{self.square}"


@final
@attrs.frozen(repr=False)
class Push(Move):
    """Move a clashing top card by one square. Text: ``left:z1`` or ``up:z1``.

    >>> print(ef.Push(ef.Square.Z1, ef.Direction.UP))
    up:z1

    Args:
        square: Where the card lies before the push.
        direction: Which way it goes, seen from the mover's seat.
    """

    square: Square = attrs.field(validator=is_a(Square))
    """Where the card lies before the push."""
    direction: Direction = attrs.field(validator=is_a(Direction))
    """Which way it goes, seen from the mover's seat."""

    def __str__(self) -> str:
        return f"{self.direction}:{self.square}"


@final
@attrs.frozen(repr=False)
class EndTurn(Move):
    """End the mover's turn. Text: ``end``.

    >>> print(ef.EndTurn())
    end
    """

    def __str__(self) -> str:
        return "end"


@final
@attrs.frozen(repr=False)
class Challenge(Move):
    """Point out a clash that the opponent has left. Text: ``challenge``.

    Only games under ``Rules(oversights=True)`` have this move.

    >>> print(ef.Challenge())
    challenge
    """

    def __str__(self) -> str:
        return "challenge"


AnyMove: TypeAlias = Draw | Place | Push | EndTurn | Challenge


def moves_text(moves: Iterable[Move]) -> str:
    """Write moves on one line, as in ``place:z1 up:z1 end``."""
    return " ".join(map(str, moves))


# Every move is created once, so that `legal_moves` allocates none.
DRAWS = tuple(Draw(pile) for pile in PILE_NUMBERS)
PLACES = {square: Place(square) for square in SQUARES}
PLACINGS = {side: tuple(PLACES[s] for s in side.start_squares) for side in Side}
LEFTS = tuple(Push(square, Direction.LEFT) for square in SQUARES)
UPS = tuple(Push(s, Direction.UP) for s in sorted(SQUARES, key=lambda s: s.row))
PUSHES = LEFTS + UPS
END_TURN = EndTurn()
CHALLENGE = Challenge()
MOVES: tuple[AnyMove, ...] = (CHALLENGE, *DRAWS, *PLACES.values(), *PUSHES, END_TURN)

_BY_TEXT = {str(move): move for move in MOVES}
_GENERAL_ADVICE = (
    "expected one like 'draw:3', 'place:z1', 'left:z1', 'up:z1', 'end' or 'challenge'"
)
_ADVICE = {
    "draw": "'draw' takes a pile from 1 to 5, as in 'draw:3'",
    **{
        verb: f"'{verb}' takes a square from v1 to z5, as in '{verb}:z1'"
        for verb in ("place", "left", "up")
    },
    **{verb: f"'{verb}' stands alone" for verb in ("end", "challenge")},
}
