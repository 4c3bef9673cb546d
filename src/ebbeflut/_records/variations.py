"""Other lines of play from a moment of a game."""

from collections.abc import Iterable, Mapping
from typing import TypeAlias

from ebbeflut._core.checks import require, require_int
from ebbeflut._core.effects import effect
from ebbeflut._core.errors import InvalidValueError
from ebbeflut._core.moves import AnyMove, Draw, Move
from ebbeflut._core.position import Position
from ebbeflut._core.refusals import IllegalMoveError
from ebbeflut._core.transitions import advance
from ebbeflut._records.notes import FrozenMap
from ebbeflut._records.steps import require_moves

Variations: TypeAlias = Mapping[int, tuple[tuple[AnyMove, ...], ...]]


def frozen_variations(variations: Mapping[int, Iterable[Iterable[Move]]]) -> Variations:
    """Check the types in a record's variations, and freeze them."""
    require("variations", variations, Mapping, "a mapping of move counts to lines")
    frozen = {}
    for count, lines in variations.items():
        moment = require_int("a variation's move count", count, 0)
        if moves := tuple(require_moves(line, "a variation") for line in lines):
            frozen[moment] = moves
    return FrozenMap(dict(sorted(frozen.items())))


def check_variation(position: Position, line: tuple[AnyMove, ...], count: int) -> None:
    """Check a variation from the position after ``count`` moves.

    Raises:
        IllegalMoveError: If one of its moves is illegal.
        InvalidValueError: If it has no move, or goes on after a draw.
    """
    place = f"a variation after move {count}"
    if not line:
        raise InvalidValueError(f"{place} has no move")
    try:
        for move in line[:-1]:
            if isinstance(move, Draw):
                raise InvalidValueError(
                    f"{place} must end at '{move}', since that card is unknown"
                )
            position = advance(position, move)
        effect(position, line[-1])
    except IllegalMoveError as error:
        error.args = (f"{place}: {error}",)
        raise
