"""The data that the browser gets. None of it depends on the face-down cards."""

from functools import partial

import attrs

import ebbeflut as ef
from ebbeflut._core.actions import next_actions
from ebbeflut._frontend.game import Game
from ebbeflut._frontend.seating import player_names
from ebbeflut._web.store import GameStore

# Each lesson has a board and moves. Its text is in the phrases under `lesson`.
_LESSONS = {
    "draw": ("y1=B2 x4=d3", "place:y1 place:z1 place:z2"),
    "row": ("x2=C1 z2=C4 x4=e2", "up:x2 up:z2"),
    "column": ("y1=A3 y4=D3 y3=b5", "left:y1 left:y4"),
    "chain": ("y1=B2 x1=B5 w2=E2 v3=B4", "up:y1 up:y2 up:y3"),
    "score": ("v3=D1 x3=D4 v1=A1", "up:v3 left:v3"),
    "stack": ("y2=A4,C2,b3 x4=d1,E5 z1=B1", ""),
}
_TURNS_IN_LOG = 4
_picture = partial(ef.render_svg, mark_clashes=True)


def game_view(store: GameStore, language: ef.Language) -> dict[str, object]:
    """Return the current position, with the moves that a person can choose from."""
    game = store.game
    record, steps = game.record, game.record.steps()
    seen = ef.observe(record.final_state)
    is_choosing = not (record.outcome or game.needs_reply or game.awaits_computer)
    legal = ef.legal_moves(seen) if is_choosing else ()
    choices = [ef.effect(seen, move) for move in legal]
    recent = [step for step in steps if step.turn > steps[-1].turn - _TURNS_IN_LOG]
    seat = game.seating.user_side(if_two_people=seen.to_move)
    return _summary(record) | {
        "revision": store.revision,
        "file": store.file_name,
        "picture": _picture(record, seat=seat, arrows=choices, language=language),
        "log": [_log_entry(step, language) for step in recent],
        "task": _task(game),
        "correction": _correction(seen, steps) if is_choosing else None,
        "computer": next(map(str, game.computers), None),
        "drawnCard": seen.drawn_card and str(seen.drawn_card),
        "choices": [
            ef.to_dict(effect)
            | {"words": ef.describe(effect, language=language, state=seen)}
            for effect in choices
        ],
        "needsReply": game.needs_reply,
        "hasDeal": record.deal_is_known,
        "isFromChangedFile": store.is_from_changed_file,
        "canUndo": game.undo() is not game,
        "canRedo": bool(store.undone),
    }


def list_entry(record: ef.Record) -> dict[str, object]:
    """Return what a list of games shows of a game."""
    more = {"turn": len(record.turns()), "date": record.tags.get("Date")}
    return _summary(record) | more


def _summary(record: ef.Record) -> dict[str, object]:
    outcome = record.outcome
    return {
        "moment": len(record.moves),
        "mover": str(record.final_state.to_move),
        "names": player_names(record),
        "score": [record.final_state.score(side) for side in ef.Side],
        "isOver": outcome is not None,
        "winner": outcome and outcome.winner and str(outcome.winner),
        "forfeit": record.forfeit_reason,
    }


def step_view(game: Game, moment: int, language: ef.Language) -> dict[str, object]:
    """Return one move that has been made; the first is moment 1.

    The page fetches a chain move by move. That keeps each response small, and no
    picture is rendered for the moves that the user skips.
    """
    steps = game.record.steps()
    if not 1 <= moment <= len(steps):
        raise ef.InvalidValueError(f"this game has no move {moment}")
    step = steps[moment - 1]
    seat = game.seating.user_side(if_two_people=step.before.to_move)
    seen = ef.observe(step.after)
    return {
        "picture": _picture(seen, seat=seat, arrows=[step.effect], language=language),
        "entry": _log_entry(step, language),
    }


def lesson_pictures(language: ef.Language) -> dict[str, str]:
    """Return each lesson's picture, by the name of the lesson."""
    pictures = {}
    for name, (text, moves) in _LESSONS.items():
        board = ef.Board.parse(text)
        state = ef.build_state(board, to_move=ef.Side.EBBE, phase=ef.Phase.PUSH)
        # If the moves form a whole plan, draw that plan, so that they are numbered.
        plan = next((plan for plan in ef.plans(state) if str(plan) == moves), None)
        arrows = plan or [ef.Move.parse(move) for move in moves.split()]
        pictures[name] = _picture(board, arrows=arrows, language=language)
    return pictures


def download_text(record: ef.Record) -> str:
    """Return the record's text, without the deal until the game is over."""
    if record.outcome:
        return ef.format_record(record)
    # Drop all comments, and all tags but the players' names, since they could give away
    # a seed or the cards to come.
    variations = {
        moment: [ef.Variation(moves) for moves in lines]
        for moment, lines in record.variations.items()
    }
    tags = player_names(record)
    bare = attrs.evolve(record, tags=tags, comments={}, variations=variations)
    return ef.format_record(bare.without_deal())


def _log_entry(step: ef.Step, language: ef.Language) -> dict[str, object]:
    words = ef.describe(
        step.effect, language=language, state=step.before, card=step.drawn_card
    )
    return {"turn": step.turn, "side": str(step.before.to_move), "words": words}


def _task(game: Game) -> str:
    """Return the key of the game's phrases under ``task`` and ``advice``."""
    state = game.record.final_state
    if game.record.outcome:
        return "over"
    if game.needs_reply and game.computers:
        return "wait"
    if game.awaits_computer:
        return "paused"
    if state.may_challenge:
        return (
            "challenge" if state.score(state.to_move.opponent) else "challenge_unpaid"
        )
    task = "_or_".join(next_actions(state))
    return "setup" if state.in_setup and task == "draw" else task


def _correction(
    seen: ef.Observation, steps: tuple[ef.Step, ...]
) -> dict[str, str | None] | None:
    """If the mover is making a correction, return its phrase and the card it paid."""
    for step in reversed(steps):
        if isinstance(step.move, ef.Challenge):
            card = step.effect.card
            return {"phrase": "paid" if card else "unpaid", "card": card and str(card)}
        if not isinstance(step.move, ef.Push):
            return None
    # A game from a position may begin in a correction, with no challenge in its steps.
    return {"phrase": "begun", "card": None} if seen.owes_correction else None
