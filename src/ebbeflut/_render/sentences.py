"""Moves, turns, refusals and positions in sentences for players."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import groupby

from ebbeflut._core.actions import next_actions
from ebbeflut._core.board import Board, Clash, clashes
from ebbeflut._core.checks import require, require_all
from ebbeflut._core.components import Card, Side, Square, names
from ebbeflut._core.effects import Effect
from ebbeflut._core.effects import effect as effect_of
from ebbeflut._core.errors import EbbeFlutError, InvalidValueError
from ebbeflut._core.legality import is_legal
from ebbeflut._core.moves import Challenge, Draw, EndTurn, Place, Push
from ebbeflut._core.outcomes import Outcome, outcome
from ebbeflut._core.position import Position
from ebbeflut._core.refusals import IllegalMoveError, Reason
from ebbeflut._core.states import Observation
from ebbeflut._records.record import Record
from ebbeflut._records.steps import Step, by_turn
from ebbeflut._render.phrases import Language, listing, require_language, say


def describe(
    effect: Effect | Outcome,
    *,
    language: Language = "en",
    state: Position | None = None,
    card: Card | None = None,
) -> str:
    """Put a move, or the result of a game, into one short sentence for people.

    >>> board = ef.Board.parse("y1=A1 z1=A4 y2=b5")
    >>> state = ef.build_state(board, to_move=ef.Side.EBBE)
    >>> push = ef.effect(state, ef.Move.parse("up:y1"))
    >>> ef.describe(push)
    'Ebbe pushes A1 up from y1 to y2 and covers b5.'
    >>> ef.describe(push, state=state)
    'Ebbe pushes A1 up from y1 to y2 and covers b5 (clash with A4 in row 1).'
    >>> ef.describe(push, language="de")
    'Ebbe schiebt A1 von y1 nach oben auf y2 und deckt b5 ab.'
    >>> ef.describe(ef.Outcome(ebbe=3, flut=5), language="de")
    'Flut gewinnt 5:3.'

    Args:
        effect: What the move does, from :func:`effect`; or an :class:`Outcome`.
        language: ``"en"`` or ``"de"``.
        state: The position before the move. With it, a push says why it was allowed.
        card: The card that a draw has shown, which its effect does not know.

    Raises:
        InvalidValueError: For another language, or if ``state`` or ``card`` does not
            belong to this move.

    .. versionadded:: 1.1.0
    .. versionadded:: 2.0.0
        Outcomes.
    """
    require_language(language)
    if isinstance(effect, Outcome):
        if state is not None or card is not None:
            raise InvalidValueError("state and card are for a move, not an outcome")
        return _result(effect, "result", language)
    require("effect", effect, Effect, "an Effect or an Outcome")
    move = effect.move
    if card is not None:
        _check_card(effect, require("card", card, Card))
    sentence = f"{effect.side} {listing(language, _actions(effect, card, language))}"
    if state is not None:
        if not is_legal(state, move) or effect_of(state, move) != effect:
            raise InvalidValueError(f"state must be the position before '{move}'")
        if isinstance(move, Push):
            sentence += f" ({_reason(state.board, effect.side, move, language)})"
    return f"{sentence}."


def _result(result: Outcome, topic: str, language: Language) -> str:
    """Word a result with the winner's points first, by the phrases of a topic."""
    side = result.winner or Side.EBBE
    kind = "forfeit" if result.forfeited_by else "win" if result.winner else "tie"
    more, fewer = result.score(side), result.score(side.opponent)
    return say(language, f"{topic}.{kind}", side=side, more=more, fewer=fewer)


def _check_card(effect: Effect, card: Card) -> None:
    if not isinstance(effect.move, Draw):
        raise InvalidValueError(f"only a draw shows a card, not '{effect.move}'")
    if card.side is not effect.side:
        raise InvalidValueError(f"{card} is {card.side}'s, but {effect.side} draws")


def _actions(effect: Effect, drawn: Card | None, language: Language) -> Iterator[str]:
    """Yield what the mover does, and then what comes of it."""
    phrase = partial(say, language, effect=effect, drawn=drawn)
    match effect.move:
        case Draw():
            yield phrase("move.draw_card" if drawn else "move.draw")
        case Place():
            yield phrase("move.place")
        case Push(_, direction):
            key = "move.push_off" if effect.lost else "move.push"
            yield phrase(key, direction=phrase(f"move.{direction}"))
        case EndTurn():
            yield phrase("move.end")
        case Challenge():
            yield phrase("move.challenge" if effect.fined else "move.challenge_unpaid")
    for result in ("scored", "lost", "covers", "uncovers"):
        if getattr(effect, result):
            yield phrase(f"move.{result}")


def _reason(board: Board, side: Side, push: Push, language: Language) -> str:
    partners = [
        board.top(square)
        for clash in clashes(board, side)
        if clash.direction is push.direction and push.square in clash.squares
        for square in clash.squares
        if square is not push.square
    ]
    cards = listing(language, partners)
    return say(language, f"move.clash_{push.direction}", cards=cards, push=push)


def describe_turn(steps: Iterable[Step], *, language: Language = "en") -> str:
    """Sum up a whole turn in a sentence or two, however long its chain of pushes is.

    >>> state = ef.build_state(ef.Board.parse("v3=B1 x3=D1"), to_move=ef.Side.EBBE)
    >>> moves = map(ef.Move.parse, ["up:v3", "draw:1", "place:z1", "end"])
    >>> steps = ef.Record.from_state(state, moves).steps()
    >>> ef.describe_turn(steps)
    'Ebbe pushes once, draws A1 and places it on z1. B1 scores.'
    >>> ef.describe_turn(steps, language="de")
    'Ebbe schiebt einmal, zieht A1 und legt die Karte auf z1. B1 punktet.'

    Args:
        steps: The steps of a turn or of a part of it, from :meth:`Record.steps`. Steps
            of several turns give a line for each turn, and none give ``""``.
        language: ``"en"`` or ``"de"``.

    Raises:
        InvalidValueError: For another language.

    .. versionadded:: 1.2.0
    """
    require_language(language)
    turns = by_turn(require_all("steps", steps, Step))
    return "\n".join(_turn_summary(turn, language) for _, turn in turns)


def _turn_summary(steps: Sequence[Step], language: Language) -> str:
    effects = [step.effect for step in steps]
    # A challenge or an `end` is worth a word only if it is all that the turn has.
    actions = [*_turn_actions(steps, language)] or _actions(effects[0], None, language)
    summary = f"{effects[0].side} {listing(language, actions)}."
    results = []
    for fate in ("scored", "lost"):
        if cards := [effect.card for effect in effects if getattr(effect, fate)]:
            key = f"turn.{fate}_{'one' if len(cards) == 1 else 'many'}"
            results.append(say(language, key, cards=listing(language, cards)))
    return f"{summary} {'; '.join(results)}." if results else summary


def _turn_actions(steps: Sequence[Step], language: Language) -> Iterator[str]:
    """Yield the draw, the placing, and the number of pushes before and after them."""
    for kind, run in groupby(steps, lambda step: type(step.move)):
        step, *more = run
        if kind is Push:
            count = 1 + len(more)
            times = {1: "once", 2: "twice"}.get(count, "often")
            yield say(language, f"turn.push_{times}", count=count)
        elif kind is Draw:
            yield say(language, "turn.draw", card=step.drawn_card)
        elif kind is Place:
            is_named = any(each.drawn_card for each in steps)
            key = "turn.place_it" if is_named else "move.place"
            yield say(language, key, effect=step.effect)


def explain(error: EbbeFlutError, *, language: Language = "en") -> str:
    """Say why a move was refused, in words for players.

    This covers an illegal move, text that :func:`parse_move` or :meth:`Move.parse`
    cannot read, and a move out of turn in a :class:`~ebbeflut.players.Session`. Any
    other error of the library gets a general sentence, since its own message is for
    programmers and may give away the deal.

    >>> state = ef.apply_move(ef.new_game(seed=7), ef.Draw(1))
    >>> try:
    ...     ef.apply_move(state, ef.Place(ef.Square.X3))
    ... except ef.IllegalMoveError as error:
    ...     print(ef.explain(error))
    ...     print(ef.explain(error, language="de"))
    B3 must go on one of Ebbe's start squares: y1, z1 or z2.
    B3 muss auf ein Startfeld von Ebbe: y1, z1 oder z2.

    Args:
        error: The error that the library has raised.
        language: ``"en"`` or ``"de"``.

    Raises:
        InvalidValueError: For another language.

    .. versionadded:: 1.2.0
    .. versionadded:: 2.0.0
        Errors other than :class:`IllegalMoveError`.
    """
    key, facts = require("error", error, EbbeFlutError)._phrase
    require_language(language)
    if isinstance(error, IllegalMoveError):
        return _refusal(error, language)
    words = {
        name: listing(language, fact, "or") if isinstance(fact, tuple) else fact
        for name, fact in facts.items()
    }
    return say(language, key, **words)


def _refusal(error: IllegalMoveError, language: Language) -> str:
    if (position := error._position) is None:  # A program has made the error itself.
        return say(language, "refusal.other", rule=error.rule)
    board, side, move = position.board, position.to_move, error.move
    key = f"refusal.{error.reason.name.lower()}"
    if isinstance(move, Push) and error.reason is Reason.NO_CLASH:
        key += f"_{move.direction}"
    facts = {
        "drawn": position.drawn_card,
        "top": board.top(move.square) if isinstance(move, Push) else None,
        "starts": listing(language, side.start_squares, "or"),
        "task": "" if position.is_over else _task(position, "duty", language),
        "clashes": "; ".join(_clash(board, each, language) for each in error.clashes),
    }
    return say(language, key, side=side, move=move, **facts)


def _clash(board: Board, clash: Clash, language: Language) -> str:
    cards = [board.top(square) for square in clash.squares]
    return say(language, "refusal.clash", cards=cards, squares=clash.squares)


def status(table: Observation, language: Language) -> str:
    """Say in a few words what comes next."""
    if result := outcome(table):
        return _result(result, "status", language)
    task = _task(table, "status", language)
    text = say(language, "status.task", side=table.to_move, task=task)
    return say(language, "status.setup", status=text) if table.in_setup else text


def _task(table: Observation, topic: str, language: Language) -> str:
    """List what the mover can choose from, by the phrases of a topic."""
    keys = ["correct"] if table.owes_correction else next_actions(table)
    actions = (say(language, f"{topic}.{key}", card=table.drawn_card) for key in keys)
    return listing(language, actions, "or")


def forfeit_sentence(record: Record, language: Language) -> str:
    """Say who has forfeited the game and why, or return ``""``."""
    side = record.outcome and record.outcome.forfeited_by
    key = f"status.{record.forfeit_reason}"  # The page's script fills these gaps too.
    return say(language, key, side=side, winner=side.opponent) if side else ""


def stack_in_words(board: Board, square: Square, language: Language) -> str:
    """Name the cards of a stack of two or more, from the top down."""
    top, *covered = reversed(board[square])
    below = names(covered, ", ")
    return say(language, "picture.stack", square=square, top=top, covered=below)


def board_in_words(board: Board, marked: Sequence[Square], language: Language) -> str:
    """Name the top cards and marked squares, for those who cannot see the picture."""
    tops = (say(language, "picture.top", card=c, square=s) for s, c in board.tops())
    cards = ", ".join(tops) or say(language, "picture.none")
    key = "picture.tops_and_marks" if marked else "picture.tops"
    squares = ", ".join(map(str, sorted(set(marked))))
    return say(language, key, cards=cards, squares=squares)
