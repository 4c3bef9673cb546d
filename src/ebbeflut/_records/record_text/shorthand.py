"""Which moves a phrase means in a position."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from ebbeflut._core.checks import quote, require
from ebbeflut._core.components import Card, Direction, Side, Square
from ebbeflut._core.errors import InvalidValueError, NotationError, with_phrase
from ebbeflut._core.hidden import observe, require_undrawn
from ebbeflut._core.legality import legal_moves, objection
from ebbeflut._core.moves import AnyMove, Draw, EndTurn, Move, Place, Push
from ebbeflut._core.position import Position
from ebbeflut._core.refusals import refusal
from ebbeflut._core.states import GameState
from ebbeflut._records.record_text.phrases import Form, Phrase, phrases_in

_NO_MOVES = (Form.NUMBER, Form.SIDE_LABEL, Form.COMMENT, Form.VARIATION, Form.UNKNOWN)
# These messages are for programmers. `explain` uses the same keys to look up a wording
# for players.
_MESSAGES = {
    "several_moves": "this is more than one move; give one at a time",
    "draw_names_card": "a draw cannot name its card; name a pile, as 'draw 3'",
    "which_pile": "this could mean {readings}; name a pile",
    "which_card": "this could mean {readings}; name a square or a card",
    "which_route": "this could mean {readings}; name one push at a time",
    "which_way": "a push from {square} needs a direction, or the square it leads to",
    "nothing_to_push": "this move is not complete; name a square or a card",
    "no_such_push": "no push of {side}'s leads from {origin} to {target} in one step",
    "other_card_drawn": "{side} has drawn {drawn}, not {card}",
    "card_alone": "{card} has been drawn already, and lies on {square}",
    "covered": "{card} lies under {top} on {square}",
    "not_on_board": "{card.side}'s {card} is not on the board",
    "left_the_board": "{card} has been drawn already, and has left the board",
}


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
    words = " ".join(require("text", text, str).split()).strip(";")
    phrases = [p for p, _ in phrases_in(words) if p.form is not Form.MARK]
    try:
        if len(phrases) == 1 and phrases[0].form not in _NO_MOVES:
            move = _single_move(phrases[0], seen)
        else:
            move = Move.parse(text)  # This raises an error that lists the usual forms.
    except NotationError as error:
        raise with_phrase(error, "typo.not_a_move", text=quote(text)) from None
    except InvalidValueError as error:
        key, facts = error._phrase
        message = f"{quote(text)}: {error}"
        raise with_phrase(NotationError(message), key, **facts) from None
    if (reason := objection(seen, move)) is not None:
        raise refusal(seen, move, reason)
    return move


def _single_move(phrase: Phrase, state: Position) -> AnyMove:
    if phrase.form is Form.HANDOVER:
        return EndTurn()
    # For a bare 'draw', treat the deal as known, so that the error asks for a pile. If
    # a card is named, treat the deal as unknown, since a look-up would reveal it.
    moves = spelt_out(phrase, state, deal_is_known=phrase.cards is None)
    if phrase.cards and isinstance(moves[0], Draw):
        raise _error("draw_names_card")
    if len(moves) > 1:
        raise _error("several_moves")
    return moves[0]


def spelt_out(phrase: Phrase, state: Position, deal_is_known: bool) -> list[AnyMove]:
    """Return the moves that a phrase stands for, which need not be legal.

    Raises:
        InvalidValueError: If the phrase has no meaning here, or more than one.
    """
    if phrase.move is not None:
        return [phrase.move]
    side, path, form = state.to_move, phrase.squares, phrase.form
    card = phrase.cards[side] if phrase.cards else None
    if form is Form.PATH:
        if state.drawn_card or (card is None and len(path) == 1):
            form = Form.PLACE
        elif card in state.undrawn_cards(side) or phrase.says_place:
            form = Form.DRAW
    if form is Form.DRAW:
        pile = phrase.number or _pile_for(card, state, deal_is_known)
        return [Draw(pile), *_placing(path, side)]
    if form is Form.PLACE:
        if card and (drawn := state.drawn_card) not in (None, card):
            raise _error("other_card_drawn", side=side, drawn=drawn, card=card)
        if path:
            return _placing(path, side)
    if phrase.direction is not None:
        if card is None:
            raise _no_card_named(state, phrase.direction)
        return [Push(_square_of(card, state), phrase.direction)]
    if card and path[:1] != (origin := _square_of(card, state),):
        if form is Form.PUSH_FROM:
            raise _error("card_alone", card=card, square=origin)
        path = (origin, *path)
    if len(path) == 1:
        cause = "card_alone" if form is Form.PATH else "which_way"
        raise _error(cause, card=card, square=path[0])
    return list(_pushes(path, side))


def _placing(path: Sequence[Square], side: Side) -> list[AnyMove]:
    return [Place(path[0]), *_pushes(path, side)] if path else []


def _pushes(path: Sequence[Square], side: Side) -> Iterator[AnyMove]:
    for origin, target in pairwise(path):
        ways = _ways_from(origin, side)
        if target not in ways:
            between = [each for each in ways if target in _ways_from(each, side)]
            if len(between) > 1:
                routes = tuple(f"{origin}-{each}-{target}" for each in between)
                raise _error("which_route", *routes, routes=routes)
            raise _error("no_such_push", side=side, origin=origin, target=target)
        yield Push(origin, ways[target])


def _ways_from(square: Square, side: Side) -> dict[Square, Direction]:
    return {to: way for way in Direction if (to := square.neighbour(way, side))}


def _square_of(card: Card, state: Position) -> Square:
    if (square := state.board.find(card)) is None:
        is_new = card in state.undrawn_cards(card.side) or card == state.drawn_card
        raise _error("not_on_board" if is_new else "left_the_board", card=card)
    # Raise only if a card of the same side is on top. If the opponent's is, the push
    # will be refused with an error that cites the rule.
    if (top := state.board[square][-1]) != card and top.side is card.side:
        raise _error("covered", card=card, top=top, square=square)
    return square


def _pile_for(card: Card | None, state: Position, deal_is_known: bool) -> int:
    """Return the pile with the card on top or, without a deal, the first with cards."""
    sizes = enumerate(state.pile_sizes(state.to_move), start=1)
    piles = tuple(number for number, size in sizes if size)
    if not (deal_is_known and state.owes_draw) or (card is None and len(piles) == 1):
        return min(piles, default=1)
    if card is None:
        raise _error("which_pile", *map(Draw, piles), piles=piles, first=piles[0])
    assert isinstance(state, GameState)
    require_undrawn(state, card)
    for pile in piles:
        if state.pile(state.to_move, pile)[0] == card:
            return pile
    raise InvalidValueError(f"by the deal, no pile has {card} on top")


def _no_card_named(state: Position, way: Direction) -> InvalidValueError:
    pushes = [m for m in legal_moves(state) if type(m) is Push and m.direction is way]
    if not pushes:
        return _error("nothing_to_push", side=state.to_move)
    return _error("which_card", *pushes, squares=tuple(m.square for m in pushes))


def _error(key: str, *moves: object, **facts: object) -> InvalidValueError:
    """Make an error. ``moves`` are the readings of an ambiguous phrase."""
    readings = " or ".join(f"'{move}'" for move in moves)
    message = _MESSAGES[key].format(readings=readings, **facts)
    return with_phrase(InvalidValueError(message), f"typo.{key}", **facts)
