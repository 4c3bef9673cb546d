"""The game's two symmetries."""

from collections.abc import Mapping
from typing import TypeVar, cast

from ebbeflut._core.board import Board
from ebbeflut._core.checks import require
from ebbeflut._core.components import (
    CARDS,
    COLUMNS,
    SQUARES,
    Card,
    Direction,
    Square,
    in_order,
)
from ebbeflut._core.deal import UNSEEN, StatePiles
from ebbeflut._core.errors import InvalidValueError
from ebbeflut._core.kernel import open_pushes
from ebbeflut._core.moves import Move, Place, Push
from ebbeflut._core.position import Draft, Position
from ebbeflut._core.states import GameState

BoardPositionOrMove = TypeVar("BoardPositionOrMove", bound=Board | Position | Move)

_TURNED = dict(zip(SQUARES, reversed(SQUARES), strict=True))
_MIRRORED = {
    s: Square(f"{COLUMNS[-s.row]}{5 - COLUMNS.index(s.column)}") for s in SQUARES
}
_TWIN = {card: Card(card.side.opponent, card.letter, card.number) for card in CARDS}
_OTHER_WAY = {Direction.LEFT: Direction.UP, Direction.UP: Direction.LEFT}


def swap_sides(value: BoardPositionOrMove) -> BoardPositionOrMove:
    """Turn a board, position or move half round, and give each side the other's cards.

    Piles keep their numbers. After set-up this maps legal play to legal play.

    >>> ef.swap_sides(ef.Board.parse("y1=A1,c3")), ef.swap_sides(ef.Move.parse("up:y1"))
    (Board.parse('w5=a1,C3'), Push(Square.W5, Direction.UP))

    Args:
        value: A board, state, observation or move. The result has the same type.

    Raises:
        InvalidValueError: For a position in set-up. The sides are not alike there:
            Ebbe sets up first, and begins if the cards are equal.

    .. versionadded:: 1.1.0
    """
    return cast("BoardPositionOrMove", _swapped(value))


def transpose(value: BoardPositionOrMove) -> BoardPositionOrMove:
    """Mirror a board, position or move in the diagonal z1-v5, which swaps left and up.

    This maps legal play to legal play, in set-up too.

    >>> ef.transpose(ef.Board.parse("y1=A1,c3")), ef.transpose(ef.Move.parse("up:y1"))
    (Board.parse('z2=A1,c3'), Push(Square.Z2, Direction.LEFT))

    Args:
        value: A board, state, observation or move. The result has the same type.

    .. versionadded:: 1.1.0
    """
    return cast("BoardPositionOrMove", _transposed(value))


def _swapped(value: object) -> object:
    if isinstance(value, Board):
        return Board({_TURNED[s]: _twins(stack) for s, stack in value.stacks()})
    if not isinstance(value, Position):
        return _move_image(value, _TURNED, {})
    if value.in_setup:
        raise InvalidValueError("the sides are not alike in set-up, as Ebbe is first")
    image, (ebbe, flut) = Draft(value), value._piles
    if isinstance(value, GameState):
        ebbe, flut = map(_twin_piles, value._piles)
    image._piles, image.to_move = (flut, ebbe), value.to_move.opponent
    image.drawn_card = value.drawn_card and _TWIN[value.drawn_card]
    image._scored = in_order(_twins(value._scored))
    image._lost = in_order(_twins(value._lost))
    return _with_board(image, swap_sides(value.board)).freeze(type(value))


def _transposed(value: object) -> object:
    if isinstance(value, Board):
        return Board({_MIRRORED[s]: stack for s, stack in value.stacks()})
    if not isinstance(value, Position):
        return _move_image(value, _MIRRORED, _OTHER_WAY)
    return _with_board(Draft(value), transpose(value.board)).freeze(type(value))


def _twins(cards: tuple[Card, ...]) -> tuple[Card, ...]:
    return tuple([_TWIN[card] for card in cards])


def _twin_piles(piles: StatePiles) -> StatePiles:
    return tuple(
        tuple(card if card is UNSEEN else _TWIN[card] for card in pile)
        for pile in piles
    )


def _with_board(image: Draft, board: Board) -> Draft:
    image.board, image._open_pushes = board, open_pushes(board._layout, image.to_move)
    return image


def _move_image(
    move: object, squares: Mapping[Square, Square], ways: Mapping[Direction, Direction]
) -> Move:
    match move:
        case Place(square):
            return Place(squares[square])
        case Push(square, way):
            return Push(squares[square], ways.get(way, way))
    return require("value", move, Move, "a Board, GameState, Observation or Move")
