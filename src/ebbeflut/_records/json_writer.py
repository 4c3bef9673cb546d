"""Values as plain JSON data."""

from collections.abc import Callable, Iterable

from ebbeflut._core.cards import Card
from ebbeflut._core.checks import require, wrong_type
from ebbeflut._core.effects import Effect
from ebbeflut._core.errors import InvalidValueError
from ebbeflut._core.hidden import observe
from ebbeflut._core.outcomes import Outcome
from ebbeflut._core.plans import Plan
from ebbeflut._core.position import Position
from ebbeflut._core.sides import Side
from ebbeflut._core.squares import Square
from ebbeflut._core.states import GameState, Observation
from ebbeflut._records.dealing import piles_of
from ebbeflut._records.record import Record

JSON_VERSION = 1


def to_dict(
    value: Position | Effect | Outcome | Plan | Record, *, reveal: bool = False
) -> dict[str, object]:
    """Return a value as :doc:`versioned data <json>` that ``json.dumps`` accepts.

    >>> ef.to_dict(ef.Outcome(ebbe=4, flut=1))
    {'type': 'outcome', 'version': 1, 'score': {'ebbe': 4, 'flut': 1}, 'winner': 'ebbe'}

    Args:
        value: An observation, effect, outcome, plan, state or record.
        reveal: Must be true for a state or a record, whose data shows where the
            face-down cards lie. So no slip sends the deal to a player.

    Raises:
        InvalidValueError: For a state or a record without ``reveal=True``.
    """
    require("reveal", reveal, bool)
    match value:
        case GameState() if not reveal:
            raise InvalidValueError(
                "a GameState shows where the face-down cards lie: pass observe(state) "
                "for a player, or reveal=True to store the game"
            )
        case Record() if not reveal:
            raise InvalidValueError(
                "a Record shows where the face-down cards lie: pass "
                "observe(record.final_state) for a player, or reveal=True to store it"
            )
        case Record():
            kind, body = "record", _record_data(value)
        case Plan():
            seen = to_dict(value.observation)
            kind, body = "plan", {"moves": _texts(value.moves), "observation": seen}
        case GameState():
            piles = _by_side(lambda side: list(map(_texts, piles_of(value, side))))
            kind, body = "state", _position_data(value) | {"piles": piles}
        case Observation():
            kind, body = "observation", _position_data(value)
        case Effect():
            kind, body = "effect", _effect_data(value)
        case Outcome():
            winner = value.winner and value.winner.value
            kind, body = "outcome", {"score": _by_side(value.score), "winner": winner}
        case _:
            expected = "an Observation, Effect, Outcome, Plan, GameState or Record"
            raise wrong_type("value", expected, value)
    return {"type": kind, "version": JSON_VERSION, **body}


def _position_data(position: Position) -> dict[str, object]:
    return {
        "board": {
            str(s): _texts(stack) for s, stack in position.board.items() if stack
        },
        "to_move": position.to_move.value,
        "phase": position.phase.value,
        "drawn_card": _text(position.drawn_card),
        "rules": {"oversights": position.rules.oversights},
        "in_setup": position.in_setup,
        "may_challenge": position.may_challenge,
        "owes_correction": position.owes_correction,
        "scored": _by_side(lambda side: _texts(position.scored_cards(side))),
        "lost": _by_side(lambda side: _texts(position.lost_cards(side))),
        "pile_sizes": _by_side(lambda side: list(position.pile_sizes(side))),
        "undrawn": _by_side(lambda side: _texts(position.undrawn_cards(side))),
    }


def _record_data(record: Record) -> dict[str, object]:
    start = record.start if record.deal_is_known else observe(record.start)
    drawn = [step.drawn_card for step in record.steps() if step.drawn_card]
    return {
        "start": to_dict(start, reveal=True),
        "moves": _texts(record.moves),
        "drawn_cards": _texts(drawn),
        "tags": dict(record.tags),
        "comments": {str(count): text for count, text in record.comments.items()},
        "outcome": record.outcome and to_dict(record.outcome),
    }


def _effect_data(effect: Effect) -> dict[str, object]:
    return {
        "move": str(effect.move),
        "side": effect.side.value,
        "card": _text(effect.card),
        "origin": _text(effect.origin),
        "destination": _text(effect.destination),
        "covers": _text(effect.covers),
        "uncovers": _text(effect.uncovers),
        "scored": effect.scored,
        "lost": effect.lost,
        "fined": effect.fined,
    }


def _by_side(data_of: Callable[[Side], object]) -> dict[str, object]:
    return {side.value: data_of(side) for side in Side}


def _text(value: Card | Square | None) -> str | None:
    return None if value is None else str(value)


def _texts(values: Iterable[object]) -> list[str]:
    return list(map(str, values))
