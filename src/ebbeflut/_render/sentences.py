"""Moves, turns, refusals and positions in sentences for players."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from ebbeflut._core.actions import next_actions
from ebbeflut._core.board import Board, Clash, clashes
from ebbeflut._core.checks import require, require_all
from ebbeflut._core.components import Card, Direction, Side, Square, names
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
    if result.forfeited_by:
        kind = "forfeit"
    elif result.winner:
        kind = "win"
    else:
        kind = "tie"
    side = result.winner or Side.EBBE
    more, fewer = result.score(side), result.score(side.opponent)
    return say(language, f"{topic}.{kind}", side=side, more=more, fewer=fewer)


def _check_card(effect: Effect, card: Card) -> None:
    if not isinstance(effect.move, Draw):
        raise InvalidValueError(f"only a draw shows a card, not '{effect.move}'")
    if card.side is not effect.side:
        raise InvalidValueError(f"{card} is {card.side}'s, but {effect.side} draws")


def _actions(effect: Effect, drawn: Card | None, language: Language) -> Iterator[str]:
    """Yield what the mover does, and then what comes of it."""
    yield _action(effect, drawn, language)
    if effect.scored:
        yield say(language, "move.scored")
    if effect.lost:
        yield say(language, "move.lost")
    if effect.covers:
        yield say(language, "move.covers", card=effect.covers)
    if effect.uncovers:
        yield say(language, "move.uncovers", card=effect.uncovers)


def _action(effect: Effect, drawn: Card | None, language: Language) -> str:
    match effect.move:
        case Draw(pile):
            key = "move.draw_card" if drawn else "move.draw"
            return say(language, key, card=drawn, pile=pile)
        case Place(square):
            return say(language, "move.place", card=effect.card, destination=square)
        case Push(square, direction):
            return say(
                language,
                "move.push_off" if effect.lost else "move.push",
                card=effect.card,
                direction=say(language, f"move.{direction}"),
                origin=square,
                destination=effect.destination,
            )
        case EndTurn():
            return say(language, "move.end")
        case Challenge():
            key = "move.challenge" if effect.fined else "move.challenge_unpaid"
            return say(language, key, opponent=effect.side.opponent, card=effect.card)


def _reason(board: Board, side: Side, push: Push, language: Language) -> str:
    """Name the clashes that allow a push."""
    partners = [
        board.top(square)
        for clash in clashes(board, side)
        if clash.direction is push.direction and push.square in clash.squares
        for square in clash.squares
        if square is not push.square
    ]
    cards = listing(language, partners)
    if push.direction is Direction.LEFT:
        return say(language, "move.clash_left", cards=cards, column=push.square.column)
    return say(language, "move.clash_up", cards=cards, row=push.square.row)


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
    actions = list(_turn_actions(steps, language))
    if not actions:
        # The turn has only a challenge or an `end`, which are otherwise left out.
        actions = [_action(effects[0], None, language)]
    summary = f"{effects[0].side} {listing(language, actions)}."
    results = list(_turn_results(effects, language))
    return f"{summary} {'; '.join(results)}." if results else summary


def _turn_actions(steps: Sequence[Step], language: Language) -> Iterator[str]:
    """Yield the draw, the placing, and the number of pushes before and after them."""
    has_draw = any(step.drawn_card for step in steps)
    for _, group in groupby(steps, lambda step: type(step.move)):
        run = list(group)
        match run[0].move:
            case Push():
                times = {1: "once", 2: "twice"}.get(len(run), "often")
                yield say(language, f"turn.push_{times}", count=len(run))
            case Draw():
                yield say(language, "turn.draw", card=run[0].drawn_card)
            case Place(square) if has_draw:
                yield say(language, "turn.place_it", destination=square)
            case Place():
                yield _action(run[0].effect, None, language)


def _turn_results(effects: Sequence[Effect], language: Language) -> Iterator[str]:
    """Name the cards that have scored, and those that are lost."""
    if scored := [effect.card for effect in effects if effect.scored]:
        key = "turn.scored_one" if len(scored) == 1 else "turn.scored_many"
        yield say(language, key, cards=listing(language, scored))
    if lost := [effect.card for effect in effects if effect.lost]:
        key = "turn.lost_one" if len(lost) == 1 else "turn.lost_many"
        yield say(language, key, cards=listing(language, lost))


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
    if (position := error._position) is None:
        # Only an error that was constructed outside the library has no position.
        return say(language, "refusal.other", rule=error.rule)
    board, side = position.board, position.to_move
    key = _REFUSALS[error.reason]
    facts: dict[str, object] = {
        "side": side,
        "opponent": side.opponent,
        "drawn": position.drawn_card,
        "starts": listing(language, side.start_squares, "or"),
        "task": "" if position.is_over else _task(position, "duty", language),
        "clashes": "; ".join(_clash(board, each, language) for each in error.clashes),
    }
    match error.move:
        case Draw(pile):
            facts["pile"] = pile
        case Push(square, direction):
            facts |= {"square": square, "top": board.top(square)}
            if error.reason is Reason.NO_CLASH:
                key += f"_{direction}"
    return say(language, key, **facts)


_REFUSALS = {
    Reason.GAME_OVER: "refusal.game_over",
    Reason.PLACE_OWED: "refusal.place_owed",
    Reason.DRAW_OWED: "refusal.draw_owed",
    Reason.DRAW_NOT_DUE: "refusal.draw_not_due",
    Reason.EMPTY_PILE: "refusal.empty_pile",
    Reason.NOTHING_TO_PLACE: "refusal.nothing_to_place",
    Reason.NOT_A_START_SQUARE: "refusal.not_a_start_square",
    Reason.EMPTY_SQUARE: "refusal.empty_square",
    Reason.OPPONENTS_CARD: "refusal.opponents_card",
    Reason.COVERED_CARD: "refusal.covered_card",
    Reason.NO_CLASH: "refusal.no_clash",
    Reason.CLASH_LEFT: "refusal.clash_left",
    Reason.NO_OVERSIGHTS: "refusal.no_oversights",
    Reason.CHALLENGE_TOO_LATE: "refusal.challenge_too_late",
    Reason.NOTHING_TO_CHALLENGE: "refusal.nothing_to_challenge",
}


def _clash(board: Board, clash: Clash, language: Language) -> str:
    one, other = clash.squares
    return say(
        language,
        "refusal.clash",
        one=board.top(one),
        one_square=one,
        other=board.top(other),
        other_square=other,
    )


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
    loser = record.outcome and record.outcome.forfeited_by
    if not loser:
        return ""
    key = f"status.{record.forfeit_reason}"
    return say(language, key, side=loser, winner=loser.opponent)


def stack_in_words(board: Board, square: Square, language: Language) -> str:
    """Name the cards of a stack of two or more, from the top down."""
    top, *covered = reversed(board[square])
    below = names(covered, ", ")
    return say(language, "picture.stack", square=square, top=top, covered=below)


def board_in_words(board: Board, marked: Sequence[Square], language: Language) -> str:
    """Name the top cards and marked squares, for those who cannot see the picture."""
    tops = (
        say(language, "picture.top", side=card.side, card=card, square=square)
        for square, card in board.tops()
    )
    cards = ", ".join(tops) or say(language, "picture.none")
    key = "picture.tops_and_marks" if marked else "picture.tops"
    squares = ", ".join(map(str, sorted(set(marked))))
    return say(language, key, cards=cards, squares=squares)
