"""The data that the browser gets. None of it depends on the face-down cards."""

from functools import partial

import attrs

import ebbeflut as ef
from ebbeflut._core.actions import next_actions
from ebbeflut._frontend.seating import HUMAN, user_side
from ebbeflut._web.store import GameStore
from ebbeflut.players import Session

# A board and moves for each lesson. Its text is in the phrases under `lesson`.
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
    session = store.session
    record, steps = session.record, session.record.steps()
    seen = ef.observe(record.final_state)
    legal = () if record.outcome else ef.legal_moves(seen)
    needs_reply = session.awaits_computer or len(legal) == 1
    choices = [] if needs_reply else [ef.effect(seen, move) for move in legal]
    recent = [step for step in steps if step.turn > steps[-1].turn - _TURNS_IN_LOG]
    seat = user_side(session, if_two_people=seen.to_move)
    task = "wait" if needs_reply and session.computers else _task(seen)
    return _summary(record) | {
        "revision": store.revision,
        "file": store.file_name,
        "picture": _picture(record, seat=seat, arrows=choices, language=language),
        "log": [_log_entry(step, language) for step in recent],
        "task": "over" if record.outcome else task,
        "user": str(seat),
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


def list_entry(record: ef.Record) -> dict[str, object]:
    """Return what a list of games shows of a game."""
    more = {"turn": len(record.turns()), "date": record.tags.get("Date")}
    return _summary(record) | more


def _summary(record: ef.Record) -> dict[str, object]:
    outcome = record.outcome
    return {
        "moment": len(record.moves),
        "mover": str(record.final_state.to_move),
        "names": names(record),
        "score": [record.final_state.score(side) for side in ef.Side],
        "isOver": outcome is not None,
        "winner": outcome and outcome.winner and str(outcome.winner),
        "forfeit": record.forfeit_reason,
    }


def step_view(
    session: Session, moment: int, language: ef.Language
) -> dict[str, object]:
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


def lesson_pictures(language: ef.Language) -> dict[str, str]:
    """Return each lesson's picture, by the name of the lesson."""
    pictures = {}
    for name, (text, moves) in _LESSONS.items():
        board = ef.Board.parse(text)
        state = ef.build_state(board, to_move=ef.Side.EBBE, phase=ef.Phase.PUSH)
        # Moves that form a whole plan are drawn with their order.
        plan = next((plan for plan in ef.plans(state) if str(plan) == moves), None)
        arrows = plan or [ef.Move.parse(move) for move in moves.split()]
        pictures[name] = _picture(board, arrows=arrows, language=language)
    return pictures


def download_text(record: ef.Record) -> str:
    """Return the record's text, without the deal until the game is over."""
    if record.outcome:
        return ef.format_record(record)
    # Any other tag, and any comment, could name a seed or the cards to come.
    bare = attrs.evolve(record, tags=names(record), comments={})
    return ef.format_record(bare.without_deal())


def names(record: ef.Record) -> dict[str, str]:
    """Return the tags that name the players."""
    return {side: record.tags.get(side, HUMAN) for side in map(str, ef.Side)}


def _log_entry(step: ef.Step, language: ef.Language) -> dict[str, object]:
    words = ef.describe(
        step.effect, language=language, state=step.before, card=step.drawn_card
    )
    return {"turn": step.turn, "side": str(step.before.to_move), "words": words}


def _task(seen: ef.Observation) -> str:
    """Return the key of the phrases under ``task`` and ``advice`` for a position."""
    if seen.may_challenge:
        return "challenge"
    task = "_or_".join(next_actions(seen))
    return "setup" if seen.in_setup and task == "draw" else task
