"""What the browser is told. It is made from what lies open, never from the deal."""

from collections.abc import Sequence

import ebbeflut as ef
from ebbeflut._web.game import PERSON, Game
from ebbeflut.players import SearchPlayer

_TURNS_IN_LOG = 4


def game_view(game: Game, language: str) -> dict[str, object]:
    """Return the game as it stands, with the choices that a person has."""
    seen, choices = ef.observe(game.state), game.choices()
    effects = [ef.effect(seen, move) for move in choices]
    recent = [s for s in game.steps if s.turn > game.steps[-1].turn - _TURNS_IN_LOG]
    result = game.record.outcome
    return {
        "moment": len(game.steps),
        "picture": _picture(game, seen, seen.to_move, effects, language),
        "log": [_log_entry(step, language) for step in recent],
        "stage": _stage(game),
        "mover": str(seen.to_move),
        "drawnCard": seen.drawn_card and str(seen.drawn_card),
        "choices": [
            ef.to_dict(effect)
            | {"words": ef.describe(effect, language=language, state=seen)}
            for effect in effects
        ],
        "players": [_player(game, side) for side in ef.Side],
        "points": sorted(map(seen.score, ef.Side), reverse=True),
        "winner": result and result.winner and str(result.winner),
        "canUndo": game.moves_to_undo() > 0,
    }


def step_view(game: Game, moment: int, language: str) -> dict[str, object]:
    """Return one move that has been made; the first is moment 1.

    The page asks for a chain move by move, so no reply grows with its length, and
    what is skipped is never drawn.
    """
    if not 1 <= moment <= len(game.steps):
        raise ef.InvalidValueError(f"this game has no move {moment}")
    step = game.steps[moment - 1]
    side = step.before.to_move
    return {
        "picture": _picture(
            game, ef.observe(step.after), side, [step.effect], language
        ),
        "entry": _log_entry(step, language),
        "byComputer": side is game.computer,
    }


def _picture(
    game: Game,
    seen: ef.Observation,
    mover: ef.Side,
    arrows: Sequence[ef.Effect],
    language: str,
) -> str:
    # Two people each see the board from their own seat, where left is left.
    seat = game.computer.opponent if game.computer else mover
    return ef.render_svg(
        seen, seat=seat, mark_clashes=True, arrows=arrows, language=language
    )


def _log_entry(step: ef.Step, language: str) -> dict[str, object]:
    words = ef.describe(
        step.effect, language=language, state=step.before, card=step.drawn_card
    )
    return {"turn": step.turn, "side": str(step.before.to_move), "words": words}


def _player(game: Game, side: ef.Side) -> dict[str, object]:
    name, is_computer = game.name(side), side is game.computer
    is_named = is_computer or name not in (PERSON, *SearchPlayer.LEVELS)
    return {
        "side": str(side),
        "name": name if is_named else None,
        "isComputer": is_computer,
    }


def _stage(game: Game) -> str:
    """Name the advice that fits; the phrases under ``stage`` have its words."""
    state = game.state
    kinds = {type(move) for move in game.choices()}
    stages = {
        "over": state.is_over,
        "wait": game.awaits_computer,
        "challenge": ef.Challenge in kinds,
        "place": ef.Place in kinds,
        "setup": state.in_setup,
        "pushOrDraw": kinds == {ef.Draw, ef.Push},
        "draw": ef.Draw in kinds,
        "push": ef.Push in kinds,
    }
    return next((stage for stage, fits in stages.items() if fits), "end")
