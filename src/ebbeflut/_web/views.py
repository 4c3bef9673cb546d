"""The data that the browser gets. None of it depends on the face-down cards."""

from collections.abc import Sequence
from functools import partial

import attrs

import ebbeflut as ef
from ebbeflut._frontend.seating import HUMAN
from ebbeflut._web.store import GameStore
from ebbeflut.players import Session

_TURNS_IN_LOG = 4
_picture = partial(ef.render_svg, mark_clashes=True)


def game_view(store: GameStore, language: str) -> dict[str, object]:
    """Return the current position, with the moves that a person can choose from."""
    session = store.session
    record, steps = session.record, session.record.steps()
    seen = ef.observe(record.final_state)
    legal = () if record.outcome else ef.legal_moves(seen)
    needs_reply = session.awaits_computer or len(legal) == 1
    choices = [] if needs_reply else [ef.effect(seen, move) for move in legal]
    recent = [step for step in steps if step.turn > steps[-1].turn - _TURNS_IN_LOG]
    seat = user_side(session, if_two_people=seen.to_move)
    return summary(record) | {
        "revision": store.revision,
        "file": store.file_name,
        "picture": _picture(seen, seat=seat, arrows=choices, language=language),
        "log": [_log_entry(step, language) for step in recent],
        "task": "wait" if needs_reply and session.computers else _task(seen, legal),
        "mover": str(seen.to_move),
        "computer": next(map(str, session.computers), None),
        "drawnCard": seen.drawn_card and str(seen.drawn_card),
        "choices": [
            ef.to_dict(effect)
            | {"words": ef.describe(effect, language=language, state=seen)}
            for effect in choices
        ],
        "needsReply": needs_reply,
        "canUndo": session.undo() is not session,
        "canRedo": bool(store.undone),
    }


def summary(record: ef.Record) -> dict[str, object]:
    """Return the players, the score and the result, as a list of games shows them."""
    outcome = record.outcome
    return {
        "moment": len(record.moves),
        "names": _names(record),
        "score": [record.final_state.score(side) for side in ef.Side],
        "isOver": outcome is not None,
        "winner": outcome and outcome.winner and str(outcome.winner),
        "forfeit": record.forfeit_reason,
    }


def step_view(session: Session, moment: int, language: str) -> dict[str, object]:
    """Return one move that has been made; the first is moment 1.

    The page fetches a chain move by move. That keeps each response small, and no
    picture is rendered for the moves that the user skips.
    """
    steps = session.record.steps()
    if not 1 <= moment <= len(steps):
        raise ef.InvalidValueError(f"this game has no move {moment}")
    step = steps[moment - 1]
    seat = user_side(session, if_two_people=step.before.to_move)
    seen = ef.observe(step.after)
    return {
        "picture": _picture(seen, seat=seat, arrows=[step.effect], language=language),
        "entry": _log_entry(step, language),
    }


def download_text(record: ef.Record) -> str:
    """Return the record's text, without the deal until the game is over."""
    if record.outcome:
        return ef.format_record(record)
    # Any other tag, and any comment, could name a seed or the cards to come.
    bare = attrs.evolve(record, tags=_names(record), comments={})
    return ef.format_record(bare, with_deal=False)


def user_side(session: Session, if_two_people: ef.Side) -> ef.Side:
    """Return the side that plays against the computer."""
    return next((side.opponent for side in session.computers), if_two_people)


def _names(record: ef.Record) -> dict[str, str]:
    return {side: record.tags.get(side, HUMAN) for side in map(str, ef.Side)}


def _log_entry(step: ef.Step, language: str) -> dict[str, object]:
    words = ef.describe(
        step.effect, language=language, state=step.before, card=step.drawn_card
    )
    return {"turn": step.turn, "side": str(step.before.to_move), "words": words}


def _task(seen: ef.Observation, legal: Sequence[ef.Move]) -> str:
    """Return the key of the phrases under ``task`` and ``advice`` for these moves."""
    kinds = {type(move) for move in legal}
    tasks = {
        "over": not kinds,
        "challenge": ef.Challenge in kinds,
        "place": ef.Place in kinds,
        "setup": seen.in_setup,
        "pushOrDraw": kinds == {ef.Draw, ef.Push},
        "draw": ef.Draw in kinds,
        "push": ef.Push in kinds,
    }
    return next((task for task, fits in tasks.items() if fits), "end")
