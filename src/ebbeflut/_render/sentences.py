"""A move in a sentence."""

from collections.abc import Iterator
from functools import partial

from ebbeflut._core.board import Board, clashes
from ebbeflut._core.cards import Card, names
from ebbeflut._core.checks import require
from ebbeflut._core.effects import Effect
from ebbeflut._core.effects import effect as effect_of
from ebbeflut._core.errors import InvalidValueError
from ebbeflut._core.legality import is_legal
from ebbeflut._core.moves import Challenge, Draw, EndTurn, Place, Push
from ebbeflut._core.outcomes import outcome
from ebbeflut._core.position import Position
from ebbeflut._core.sides import Side
from ebbeflut._core.squares import Square
from ebbeflut._core.states import Observation
from ebbeflut._render.phrases import listing, require_language, say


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


def status(table: Observation, language: str) -> str:
    """Say in a few words what comes next."""
    if result := outcome(table):
        fewer, more = sorted((result.ebbe, result.flut))
        key = "status.win" if result.winner else "status.tie"
        return say(language, key, side=result.winner, more=more, fewer=fewer)
    task = say(language, f"status.{_task(table)}", card=table.drawn_card)
    if table.may_challenge:
        task = say(language, "status.challenge_or", task=task)
    text = say(language, "status.task", side=table.to_move, task=task)
    return say(language, "status.setup", status=text) if table.in_setup else text


def _task(table: Observation) -> str:
    if table.drawn_card is not None:
        return "place"
    if table.owes_draw:
        return "draw"
    if table.owes_correction:
        return "correct"
    return "push" if clashes(table.board, table.to_move) else "end"


def stack_in_words(board: Board, square: Square, language: str) -> str:
    """Name the cards of a stack of two or more, from the top down."""
    top, *covered = reversed(board[square])
    return say(
        language, "picture.stack", square=square, top=top, covered=names(covered, ", ")
    )


def tops_in_words(board: Board, language: str) -> str:
    """Name the top cards, for those who cannot see the picture."""
    tops = [
        say(language, "picture.top", side=card.side, card=card, square=square)
        for square in Square
        if (card := board.top(square))
    ]
    cards = ", ".join(tops) or say(language, "picture.none")
    return say(language, "picture.tops", cards=cards)
