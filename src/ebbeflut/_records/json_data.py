"""Values as plain JSON data, and back."""

import re
from collections.abc import Callable, Iterable, Mapping, Sized
from itertools import chain
from typing import TypeAlias, TypeVar, overload

import attrs

from ebbeflut._core.board import Board
from ebbeflut._core.checks import quote, require, wrong_type
from ebbeflut._core.components import Card, Side, Square
from ebbeflut._core.effects import Effect
from ebbeflut._core.errors import InvalidValueError
from ebbeflut._core.hidden import observe
from ebbeflut._core.moves import AnyMove, Draw, Move, Place, Push
from ebbeflut._core.outcomes import Outcome
from ebbeflut._core.plans import Plan
from ebbeflut._core.position import Phase, Position, Rules
from ebbeflut._core.states import GameState, Observation
from ebbeflut._records.json_node import JsonNode
from ebbeflut._records.record import FORFEIT_REASONS, Record
from ebbeflut._records.source import check_version
from ebbeflut._records.steps import Step
from ebbeflut._records.transcript import Transcript
from ebbeflut._records.variations import Variation, have_comments
from ebbeflut.data import (
    EffectData,
    ObservationData,
    OutcomeData,
    PlanData,
    RecordData,
    StateData,
    StepData,
)

# The version that added each key; a key that is not listed is in version 1. Data gets
# the oldest version that has all its keys, so that old releases can often read it.
_VERSION_OF_KEY = {
    "forfeited_by": 2,
    "forfeit_reason": 2,
    "variations": 3,
    "variation_comments": 4,
}
_NEWEST_VERSION = max(_VERSION_OF_KEY.values())


@overload
def to_dict(value: Observation, *, reveal: bool = False) -> ObservationData: ...
@overload
def to_dict(value: GameState, *, reveal: bool = False) -> StateData: ...
@overload
def to_dict(
    value: Position, *, reveal: bool = False
) -> ObservationData | StateData: ...
@overload
def to_dict(value: Effect, *, reveal: bool = False) -> EffectData: ...
@overload
def to_dict(value: Step, *, reveal: bool = False) -> StepData: ...
@overload
def to_dict(value: Outcome, *, reveal: bool = False) -> OutcomeData: ...
@overload
def to_dict(value: Plan, *, reveal: bool = False) -> PlanData: ...
@overload
def to_dict(value: Record, *, reveal: bool = False) -> RecordData: ...
def to_dict(value: object, *, reveal: bool = False) -> Mapping[str, object]:
    """Return a value as :doc:`versioned data </json>` that ``json.dumps`` accepts.

    The result is a plain ``dict``. Its static type is one of :mod:`ebbeflut.data`.

    >>> ef.to_dict(ef.Outcome(ebbe=4, flut=1))
    {'type': 'outcome', 'version': 1, 'score': {'ebbe': 4, 'flut': 1}, 'winner': 'ebbe'}

    Args:
        value: An observation, effect, step, outcome, plan, state or record.
        reveal: Must be true for a state or a record, whose data shows where the
            face-down cards lie. This guards against sending them to a player by
            mistake. A record that equals its :meth:`~Record.without_deal` has nothing
            to hide, and needs no ``reveal``.

    Raises:
        InvalidValueError: If ``reveal=True`` is needed and missing, or for a state of a
            game whose deal is unknown. Pass its observation instead.

    .. versionchanged:: 2.0.0
        It takes a :class:`Step`, and returns typed dicts.
    .. versionchanged:: 3.0.0
        A record without its deal needs no ``reveal=True``.
    """
    if not require("reveal", reveal, bool):
        _require_nothing_hidden(value)
    match value:
        case Record():
            kind, body = "record", _record_data(value)
        case Plan():
            seen = to_dict(value.observation)
            kind, body = "plan", {"moves": _texts(value.moves), "observation": seen}
        case GameState():
            piles = _by_side(lambda side: list(map(_texts, value._known_piles(side))))
            kind, body = "state", _position_data(value) | {"piles": piles}
        case Observation():
            kind, body = "observation", _position_data(value)
        case Effect():
            kind, body = "effect", _effect_data(value)
        case Step(turn=turn, effect=effect, drawn_card=card):
            kind = "step"
            body = {"turn": turn, "effect": to_dict(effect), "drawn_card": _text(card)}
        case Outcome():
            kind, body = "outcome", _outcome_data(value)
        case _:
            expected = "a Position, Effect, Step, Outcome, Plan or Record"
            raise wrong_type("value", expected, value)
    version = max(_VERSION_OF_KEY.get(key, 1) for key in body)
    return {"type": kind, "version": version, **body}


def _require_nothing_hidden(value: object) -> None:
    if isinstance(value, GameState) and value._piles_are_known:
        raise InvalidValueError(
            "a GameState shows where the face-down cards lie: pass observe(state) for "
            "a player, or reveal=True to store the game"
        )
    if isinstance(value, Record) and value != value.without_deal():
        raise InvalidValueError(
            "this Record shows where the face-down cards lie, or has the seed that "
            "dealt them: pass record.without_deal() or observe(record.final_state) for "
            "a player, or reveal=True to store the game"
        )


def _position_data(position: Position) -> dict[str, object]:
    return {
        "board": {str(s): _texts(stack) for s, stack in position.board.stacks()},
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
    data: dict[str, object] = {
        "start": to_dict(start, reveal=True),
        "moves": _texts(record.moves),
        "drawn_cards": _texts(drawn),
        "tags": dict(record.tags),
        "comments": {str(count): text for count, text in record.comments.items()},
        "outcome": record.outcome and to_dict(record.outcome),
    }
    if record.forfeit_reason:
        data["forfeit_reason"] = record.forfeit_reason
    if record.variations:
        data["variations"] = _per_variation(record, _texts)
    if have_comments(record.variations):
        data["variation_comments"] = _per_variation(record, lambda line: line.comment)
    return data


def _per_variation(
    record: Record, data_of: Callable[[Variation], object]
) -> dict[str, list[object]]:
    return {
        str(count): [data_of(line) for line in lines]
        for count, lines in record.variations.items()
    }


def _outcome_data(outcome: Outcome) -> dict[str, object]:
    data: dict[str, object] = {
        "score": _by_side(outcome.score),
        "winner": outcome.winner and outcome.winner.value,
    }
    if outcome.forfeited_by:
        data["forfeited_by"] = outcome.forfeited_by.value
    return data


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


def _text(value: object) -> str | None:
    return None if value is None else str(value)


def _texts(values: Iterable[object]) -> list[str]:
    return list(map(str, values))


T = TypeVar("T")
_Value: TypeAlias = Observation | GameState | Effect | Outcome | Plan | Record

# `_check_against` skips these keys, since their values have several valid spellings.
_FREELY_SPELT = ("board", "move", "moves", "origin", "destination")
# `_check_against` also skips these keys, since the record tidies their values and no
# other key depends on them.
_NOTES = ("tags", "comments", "variations", "variation_comments")
# In a position, these keys hold each side's cards. They are read in any order.
_SETS_OF_CARDS = ("scored", "lost", "undrawn")


@overload
def from_dict(data: Mapping[str, object]) -> _Value: ...
@overload
def from_dict(data: Mapping[str, object], kind: type[T]) -> T: ...
def from_dict(data: Mapping[str, object], kind: type = object) -> object:
    """Return the value that :func:`to_dict` has made this data from.

    The data of a :class:`Step` cannot be read back, since it lacks the step's states.
    Read its ``"effect"`` instead.

    >>> data = ef.to_dict(ef.observe(ef.new_game()))
    >>> ef.legal_moves(ef.from_dict(data, ef.Observation))[0]
    Draw(1)

    Args:
        data: The data, as ``json.loads`` returns it.
        kind: The class that you expect, such as :class:`Observation` or
            :class:`Position`. The result is checked against it, and type checkers
            take it as the result's type.

    Raises:
        NotationError: If a key is missing, unknown, of the wrong type or at odds with
            another; if the version is newer than this release; or if the value is a
            step, or not of the class ``kind``. The message names the key.
        InvalidValueError: If the value breaks the rules.
        ReplayError: If a record has an illegal move.
        IllegalMoveError: If a variation has an illegal move.

    .. versionadded:: 1.2.0
        ``kind``.
    """
    require("kind", kind, type)
    root = JsonNode(data, "data")
    check_version(root["version"].of_type(int), _NEWEST_VERSION, root["version"].error)
    if root["type"].value == "step":
        raise root["type"].error(
            "a step cannot be read back, since its data has no states; "
            "pass data['effect'] to read its effect"
        )
    value = root["type"].choice(_READERS)(root)
    _check_against(root, to_dict(value, reveal=True))
    if not isinstance(value, kind):
        found = root["type"].value
        raise root["type"].error(f"expected data of {kind.__name__}, not {found!r}")
    return value


def _read_observation(root: JsonNode) -> Observation:
    sides = _sides(root["pile_sizes"])
    sizes = [[size.of_type(int) for size in side.items()] for side in sides]
    return _read_position(root, Observation, sizes)


def _read_state(root: JsonNode) -> GameState:
    piles = [list(map(_cards, side.items())) for side in _sides(root["piles"])]
    return _read_position(root, GameState, piles)


def _read_position(root: JsonNode, kind: Callable[..., T], piles: object) -> T:
    return kind(
        board=_read_board(root["board"]),
        to_move=root["to_move"].choice(_SIDES),
        phase=root["phase"].choice({phase.value: phase for phase in Phase}),
        drawn_card=root["drawn_card"].read_or_null(Card.parse),
        rules=Rules(root["rules"]["oversights"].of_type(bool)),
        in_setup=root["in_setup"].of_type(bool),
        may_challenge=root["may_challenge"].of_type(bool),
        owes_correction=root["owes_correction"].of_type(bool),
        scored=chain(*map(_cards, _sides(root["scored"]))),
        lost=chain(*map(_cards, _sides(root["lost"]))),
        piles=piles,
    )


def _read_board(root: JsonNode) -> Board:
    stacks = {}
    for name in root.entries():
        square = JsonNode(name, root.path).read(Square.parse)
        if square in stacks:
            raise root.error(f"the key {quote(name)} names {square} a second time")
        stacks[square] = _cards(root[name])
    return Board(stacks)


def _read_effect(root: JsonNode) -> Effect:
    return Effect(
        move=root["move"].read(Move.parse),
        side=root["side"].choice(_SIDES),
        card=root["card"].read_or_null(Card.parse),
        origin=root["origin"].read_or_null(Square.parse),
        destination=root["destination"].read_or_null(Square.parse),
        covers=root["covers"].read_or_null(Card.parse),
        uncovers=root["uncovers"].read_or_null(Card.parse),
        scored=root["scored"].of_type(bool),
        lost=root["lost"].of_type(bool),
        fined=root["fined"].of_type(bool),
    )


def _read_outcome(root: JsonNode) -> Outcome:
    ebbe, flut = (points.of_type(int) for points in _sides(root["score"]))
    if root["version"].value == 1:
        return Outcome(ebbe, flut)
    return Outcome(ebbe, flut, root["forfeited_by"].choice(_SIDES))


def _read_plan(root: JsonNode) -> Plan:
    def read_move(node: JsonNode) -> Place | Push:
        if not isinstance(move := node.read(Move.parse), Place | Push):
            raise node.error(f"a plan has only placings and pushes, not '{move}'")
        return move

    moves = tuple(map(read_move, root["moves"].items()))
    return Plan(moves, _read_observation(root["observation"]))


def _read_record(root: JsonNode) -> Record:
    start = root["start"]["type"].choice(_POSITION_READERS)(root["start"])
    tags = {name: node.of_type(str) for name, node in root["tags"].entries().items()}
    moves = _moves(root["moves"])
    cards = _cards(root["drawn_cards"])
    if len(cards) != (draws := sum(isinstance(move, Draw) for move in moves)):
        raise root["drawn_cards"].error(f"expected {draws} cards, one for each draw")
    game = Transcript(Record.from_state(start, tags=tags))
    game.play_all(moves, cards)
    comments = _by_move_count(root["comments"], len(moves))
    record = game.record({n: node.of_type(str) for n, node in comments.items()})
    version = root["version"].of_type(int)
    if version >= _VERSION_OF_KEY["variations"]:
        record = attrs.evolve(record, variations=_read_variations(root, len(moves)))
    # A record of version 2 always has a forfeit. In later versions it is optional.
    if version == 2 or (version > 2 and "forfeit_reason" in root.entries()):
        reason = root["forfeit_reason"].choice({name: name for name in FORFEIT_REASONS})
        record = record.forfeit(root["outcome"]["forfeited_by"].choice(_SIDES), reason)
    return record


def _read_variations(root: JsonNode, move_count: int) -> dict[int, list[Variation]]:
    nodes = _by_move_count(root["variations"], move_count)
    lines = {count: list(map(_moves, node.items())) for count, node in nodes.items()}
    if not any(lines.values()):
        raise root["variations"].error(
            "expected a variation; versions 3 and 4 are only for records with one"
        )
    comments = {count: [""] * len(offered) for count, offered in lines.items()}
    if root["version"].value == _VERSION_OF_KEY["variation_comments"]:
        comments = _read_variation_comments(root["variation_comments"], lines)
    return {
        count: list(map(Variation, offered, comments[count]))
        for count, offered in lines.items()
    }


def _read_variation_comments(
    root: JsonNode, lines: Mapping[int, Sized]
) -> dict[int, list[str]]:
    root.members(*map(str, lines))
    comments = {}
    for count, offered in lines.items():
        node = root[str(count)]
        comments[count] = [item.of_type(str) for item in node.items()]
        if len(comments[count]) != len(offered):
            raise node.error(
                f"expected one comment for each variation, so {len(offered)}; "
                'write "" for a variation without one'
            )
    if not any(text.strip() for texts in comments.values() for text in texts):
        raise root.error("expected a comment; version 4 is only for records with one")
    return comments


def _by_move_count(root: JsonNode, moves: int) -> dict[int, JsonNode]:
    for key in root.entries():
        if not re.fullmatch("0|[1-9][0-9]{0,8}", key) or int(key) > moves:
            raise root.error(f"expected move counts up to {moves}, not {quote(key)}")
    return {int(key): node for key, node in root.entries().items()}


def _moves(node: JsonNode) -> list[AnyMove]:
    return [item.read(Move.parse) for item in node.items()]


def _cards(node: JsonNode) -> list[Card]:
    return [item.read(Card.parse) for item in node.items()]


def _sides(node: JsonNode) -> list[JsonNode]:
    return [node[side.value] for side in Side]


def _check_against(node: JsonNode, expected: object) -> None:
    """Refuse unknown keys, and derived values (such as the winner) that are wrong."""
    if isinstance(expected, dict):
        node.members(*expected)
        for key, value in expected.items():
            if key in _SETS_OF_CARDS and isinstance(value, dict):
                _check_sets(node[key], value)
            elif key not in _FREELY_SPELT + _NOTES:
                _check_against(node[key], value)
    elif isinstance(expected, list) and len(node.items()) == len(expected):
        for item, value in zip(node.items(), expected, strict=True):
            _check_against(item, value)
    elif type(node.value) is not type(expected) or node.value != expected:
        raise node.error(f"the rest of the data makes this {expected!r}")


def _check_sets(node: JsonNode, expected: dict[str, list[str]]) -> None:
    node.members(*expected)
    for side, names in expected.items():
        if _texts(sorted(_cards(node[side]))) != names:
            raise node[side].error(f"the rest of the data makes this {names!r}")


_SIDES = {side.value: side for side in Side}
_POSITION_READERS: dict[str, Callable[[JsonNode], Observation | GameState]] = {
    "observation": _read_observation,
    "state": _read_state,
}
_READERS: dict[str, Callable[[JsonNode], _Value]] = {
    **_POSITION_READERS,
    "effect": _read_effect,
    "outcome": _read_outcome,
    "plan": _read_plan,
    "record": _read_record,
}
