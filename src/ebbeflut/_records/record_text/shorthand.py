"""Spelling out what a phrase means in a position."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from ebbeflut._core.cards import Card
from ebbeflut._core.checks import quote, require
from ebbeflut._core.errors import InvalidValueError, NotationError
from ebbeflut._core.hidden import observe
from ebbeflut._core.legality import legal_moves, objection
from ebbeflut._core.moves import AnyMove, Draw, EndTurn, Move, Place, Push
from ebbeflut._core.position import Position
from ebbeflut._core.refusals import refusal
from ebbeflut._core.sides import Side, neighbour
from ebbeflut._core.squares import Direction, Square
from ebbeflut._core.states import GameState
from ebbeflut._records.record_text.phrases import Form, Phrase, phrases_in


def parse_move(state: Position, text: str) -> AnyMove:
    """Return the legal move that a person's text means in this position.

    It takes every :ref:`short form <shorthand>` of a single move. Neither the result
    nor an error depends on the face-down cards, so a draw cannot name its card.

    >>> state = ef.apply_move(ef.new_game(seed=7), ef.Draw(1))
    >>> print(ef.parse_move(state, "z1"), ef.parse_move(state, "legt B3 auf y1"))
    place:z1 place:y1

    Args:
        state: A state or an observation.
        text: One move, such as ``ziehen 3``, ``z1``, ``B3 up``, ``z1-z2`` or ``Ende``.

    Raises:
        NotationError: If the text is unreadable, ambiguous, or more than one move.
        IllegalMoveError: If the rules forbid the move.

    .. versionadded:: 1.2.0
    """
    seen = observe(state)
    words = " ".join(require("text", text, str).split()).strip(",;")
    phrases = [p for p, _ in phrases_in(words) if p.form is not Form.MARK]
    if len(phrases) == 1 and phrases[0].form not in _NO_MOVES:
        try:
            move = _single_move(phrases[0], seen)
        except InvalidValueError as error:
            raise NotationError(f"{quote(text)}: {error}") from None
    else:
        move = Move.parse(text)  # Its error has advice.
    if (reason := objection(seen, move)) is not None:
        raise refusal(seen, move, reason)
    return move


_NO_MOVES = (Form.SIDE, Form.NUMBER, Form.COMMENT, Form.UNKNOWN)


def _single_move(phrase: Phrase, state: Position) -> AnyMove:
    if phrase.form is Form.HANDOVER:
        return EndTurn()
    # Only a draw without its card may ask for a pile, which needs no deal.
    moves = spelt_out(phrase, state, deal_is_known=phrase.cards is None)
    if phrase.cards and isinstance(moves[0], Draw):
        raise InvalidValueError("a draw cannot name its card; name a pile, as 'draw 3'")
    if len(moves) > 1:
        raise InvalidValueError("this is more than one move; give one at a time")
    return moves[0]


def spelt_out(phrase: Phrase, state: Position, deal_is_known: bool) -> list[AnyMove]:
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


def _square_of(card: Card, state: Position) -> Square:
    for square, stack in state.board.items():
        # Under the opponent's card, the push itself is refused with the rule.
        if card in stack[:-1] and stack[-1].side is card.side:
            raise InvalidValueError(f"{card} lies under {stack[-1]} on {square}")
        if card in stack:
            return square
    if card in state.undrawn_cards(card.side) or card == state.drawn_card:
        raise InvalidValueError(f"{card} is not on the board")
    raise InvalidValueError(f"{card} has been drawn already, and has left the board")


def _pile_for(card: Card | None, state: Position, deal_is_known: bool) -> int:
    """Return the pile that shows the card. Without a deal, that is the first."""
    sizes = enumerate(state.pile_sizes(state.to_move), start=1)
    piles = [number for number, size in sizes if size]
    if not (deal_is_known and state.owes_draw) or (card is None and len(piles) == 1):
        return min(piles, default=1)
    if card is None:
        raise _unclear([Draw(pile) for pile in piles], "a pile")
    assert isinstance(state, GameState)
    for pile in piles:
        if state.pile(state.to_move, pile)[0] == card:
            return pile
    raise InvalidValueError(f"by the deal, no pile has {card} on top")


def _open_pushes(state: Position, way: Direction) -> list[AnyMove]:
    return [m for m in legal_moves(state) if isinstance(m, Push) and m.direction is way]


def _unclear(readings: Sequence[object], missing: str) -> InvalidValueError:
    choice = " or ".join(f"'{reading}'" for reading in readings)
    start = f"this could mean {choice}" if readings else "this is no whole move"
    return InvalidValueError(f"{start}; name {missing}")
