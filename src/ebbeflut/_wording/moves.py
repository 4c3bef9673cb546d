"""A move in a sentence."""

from collections.abc import Iterator
from functools import partial

from ebbeflut._rules.effects import Effect
from ebbeflut._rules.effects import effect as effect_of
from ebbeflut._rules.legality import is_legal
from ebbeflut._values.board import Board
from ebbeflut._values.cards import Card
from ebbeflut._values.checks import require
from ebbeflut._values.clashes import clashes
from ebbeflut._values.errors import InvalidValueError
from ebbeflut._values.moves import Challenge, Draw, EndTurn, Place, Push
from ebbeflut._values.position import Position
from ebbeflut._values.sides import Side
from ebbeflut._wording.phrases import listing, require_language, say


def describe(
    effect: Effect,
    *,
    language: str = "en",
    state: Position | None = None,
    card: Card | None = None,
) -> str:
    """Put a move into one short sentence for people.

    >>> board = ef.Board.parse("y1=A1 z1=A4 y2=b5")
    >>> state = ef.build_state(board, to_move=ef.Side.EBBE)
    >>> push = ef.effect(state, ef.Move.parse("up:y1"))
    >>> ef.describe(push)
    'Ebbe pushes A1 up from y1 to y2 and covers b5.'
    >>> ef.describe(push, state=state)
    'Ebbe pushes A1 up from y1 to y2 and covers b5 (clash with A4 in row 1).'
    >>> ef.describe(push, language="de")
    'Ebbe schiebt A1 von y1 nach oben auf y2 und deckt b5 ab.'

    Args:
        effect: What the move does, from :func:`effect`.
        language: ``"en"`` or ``"de"``.
        state: The position before the move. With it, a push says why it was allowed.
        card: The card that a draw has shown, which its effect does not know.

    Raises:
        InvalidValueError: For another language, or if ``state`` or ``card`` does not
            belong to this move.
    """
    move = require("effect", effect, Effect).move
    require_language(language)
    if card is not None:
        _check_card(effect, require("card", card, Card))
    sentence = f"{effect.side} {listing(language, _deeds(effect, card, language))}"
    if state is not None:
        if not is_legal(state, move) or effect_of(state, move) != effect:
            raise InvalidValueError(f"state must be the position before '{move}'")
        if isinstance(move, Push):
            sentence += f" ({_reason(state.board, effect.side, move, language)})"
    return f"{sentence}."


def _check_card(effect: Effect, card: Card) -> None:
    if not isinstance(effect.move, Draw):
        raise InvalidValueError(
            f"only a draw takes a card, and '{effect.move}' is none"
        )
    if card.side is not effect.side:
        raise InvalidValueError(f"{card} is {card.side}'s, but {effect.side} draws")


def _deeds(effect: Effect, drawn: Card | None, language: str) -> Iterator[str]:
    """Yield what the mover does, and then what comes of it."""
    phrase = partial(
        say,
        language,
        side=effect.side,
        opponent=effect.side.opponent,
        card=drawn or effect.card,
        origin=effect.origin,
        destination=effect.destination,
    )
    match effect.move:
        case Draw(pile):
            yield phrase("move.draw_card" if drawn else "move.draw", pile=pile)
        case Place():
            yield phrase("move.place")
        case Push(_, direction):
            key = "move.push_off" if effect.lost else "move.push"
            yield phrase(key, direction=phrase(f"move.{direction}"))
        case EndTurn():
            yield phrase("move.end")
        case Challenge():
            yield phrase("move.challenge" if effect.fined else "move.challenge_unpaid")
    if effect.scored:
        yield phrase("move.scores")
    if effect.lost:
        yield phrase("move.loses")
    if effect.covers:
        yield phrase("move.covers", card=effect.covers)
    if effect.uncovers:
        yield phrase("move.uncovers", card=effect.uncovers)


def _reason(board: Board, side: Side, push: Push, language: str) -> str:
    partners = [
        board.top(square)
        for clash in clashes(board, side)
        if clash.direction is push.direction and push.square in clash.squares
        for square in clash.squares
        if square is not push.square
    ]
    return say(
        language,
        f"move.clash_{push.direction}",
        cards=listing(language, partners),
        column=push.square.column,
        row=push.square.row,
    )
