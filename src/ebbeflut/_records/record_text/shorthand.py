"""Spelling out what a phrase means in a position."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from ebbeflut._core.cards import Card
from ebbeflut._core.errors import InvalidValueError
from ebbeflut._core.legality import legal_moves
from ebbeflut._core.moves import AnyMove, Draw, Place, Push
from ebbeflut._core.sides import Side, neighbour
from ebbeflut._core.squares import Direction, Square
from ebbeflut._core.states import GameState
from ebbeflut._records.dealing import piles_of
from ebbeflut._records.record_text.phrases import Form, Phrase


def spelt_out(phrase: Phrase, state: GameState, deal_is_known: bool) -> list[AnyMove]:
    """Return the moves that a phrase stands for, which may yet be illegal.

    Raises:
        InvalidValueError: If it can mean nothing here, or more than one thing.
    """
    if phrase.move is not None:
        return [phrase.move]
    side, path = state.to_move, phrase.squares
    card = phrase.cards[side] if phrase.cards else None
    if phrase.direction is not None:
        if card is None:
            raise _unclear(_open_pushes(state, phrase.direction), "a square or a card")
        return [Push(_square_of(card, state), phrase.direction)]
    if phrase.form is Form.PLACE or (path and state.drawn_card):
        if card and state.drawn_card not in (None, card):
            raise InvalidValueError(f"{side} has drawn {state.drawn_card}, not {card}")
        return _placing(path, side)
    if phrase.form is Form.DRAW or card in state.undrawn_cards(side):
        pile = phrase.number or _pile_for(card, state, deal_is_known)
        return [Draw(pile), *_placing(path, side)]
    if card is None:
        return list(_pushes(path, side)) or _placing(path, side)
    origin = _square_of(card, state)
    if path in ((), (origin,)):
        raise InvalidValueError(f"{card} has been drawn already, and lies on {origin}")
    return list(_pushes(path if path[0] is origin else (origin, *path), side))


def _placing(path: Sequence[Square], side: Side) -> list[AnyMove]:
    return [Place(path[0]), *_pushes(path, side)] if path else []


def _pushes(path: Sequence[Square], side: Side) -> Iterator[AnyMove]:
    for origin, target in pairwise(path):
        ways = _ways_from(origin, side)
        if target in ways:
            yield Push(origin, ways[target])
            continue
        between = [each for each in ways if target in _ways_from(each, side)]
        if len(between) > 1:
            raise _unclear([f"{origin}-{s}-{target}" for s in between], "each square")
        raise InvalidValueError(
            f"no push of {side}'s leads from {origin} to {target}; a card goes one "
            "square left or up"
        )


def _ways_from(square: Square, side: Side) -> dict[Square, Direction]:
    return {to: way for way in Direction if (to := neighbour(square, way, side))}


def _square_of(card: Card, state: GameState) -> Square:
    for square, stack in state.board.items():
        if card in stack[:-1]:
            raise InvalidValueError(f"{card} lies under {stack[-1]} on {square}")
        if card in stack:
            return square
    if card in state.undrawn_cards(card.side) or card == state.drawn_card:
        raise InvalidValueError(f"{card} is not on the board")
    raise InvalidValueError(f"{card} has been drawn already, and has left the board")


def _pile_for(card: Card | None, state: GameState, deal_is_known: bool) -> int:
    """Return the pile that shows the card. Without a deal, that is the first."""
    piles = enumerate(piles_of(state, state.to_move), start=1)
    tops = {pile[0]: number for number, pile in piles if pile}
    if not (deal_is_known and state.owes_draw) or (card is None and len(tops) == 1):
        return min(tops.values(), default=1)
    if card is None:
        raise _unclear([Draw(pile) for pile in tops.values()], "a pile or a card")
    if card not in tops:
        raise InvalidValueError(f"by the deal, no pile has {card} on top")
    return tops[card]


def _open_pushes(state: GameState, way: Direction) -> list[AnyMove]:
    return [m for m in legal_moves(state) if isinstance(m, Push) and m.direction is way]


def _unclear(readings: Sequence[object], missing: str) -> InvalidValueError:
    choice = " or ".join(f"'{reading}'" for reading in readings)
    start = f"this could mean {choice}" if readings else "this is no whole move"
    return InvalidValueError(f"{start}; name {missing}")
