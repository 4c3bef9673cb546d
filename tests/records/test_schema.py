"""The JSON Schema, against to_dict, from_dict and the typed dicts."""

import json
from pathlib import Path
from types import NoneType
from typing import Literal, get_args, get_origin, get_type_hints, is_typeddict

import attrs
import pytest
from hypothesis import given
from jsonschema import Draft202012Validator

import ebbeflut as ef
from ebbeflut import data as types
from tests.support.games import DATA, GAMES
from tests.support.strategies import any_states

PATH = Path(__file__).parents[2] / "docs/porting/schema.json"
SCHEMA = json.loads(PATH.read_text(encoding="utf-8"))
VALIDATOR = Draft202012Validator(SCHEMA)
TYPES = {name[:-4].lower(): getattr(types, name) for name in types.__all__}

GAME = GAMES[2].record  # It has challenges and fines.
STATE = ef.build_state(
    ef.Board.parse("y1=D3,C1"),
    to_move=ef.Side.EBBE,
    drawn_card=ef.Card.parse("C4"),
    piles={ef.Side.EBBE: [[ef.Card.parse("A1")]]},
    scored=[ef.Card.parse("b2")],
    lose_rest=True,
)
SHORT = attrs.evolve(
    ef.Record.from_state(STATE, [ef.Place(ef.Square.Z1)]),
    tags={"Ebbe": "Anna"},
    comments={1: "Good."},
)
TABLE = ef.parse_record("draw:3=C4 place:z1")
FORFEITED = SHORT.forfeit(ef.Side.FLUT, "time")
LINES = {0: [[ef.Place(ef.Square.Z2), ef.EndTurn()]]}
SAMPLES = {
    name: ef.to_dict(value, reveal=True)
    for name, value in {
        "observation": ef.observe(STATE),
        "state": STATE,
        "effect": SHORT.steps()[0].effect,
        "step": TABLE.steps()[0],
        "outcome": ef.Outcome(2, 2),
        "forfeit": FORFEITED.outcome,
        "plan": next(ef.plans(STATE)),
        "record": SHORT,
        "table": TABLE,
        "forfeited": FORFEITED,
        "varied": attrs.evolve(SHORT, variations=LINES),
        "varied and forfeited": attrs.evolve(FORFEITED, variations=LINES),
    }.items()
}


def validate(value):
    VALIDATOR.validate(json.loads(json.dumps(ef.to_dict(value, reveal=True))))


def test_the_schema_is_valid():
    assert SCHEMA["$schema"] == Draft202012Validator.META_SCHEMA["$id"]
    Draft202012Validator.check_schema(SCHEMA)


def test_it_accepts_a_sample_of_each_type():
    assert {data["type"] for data in SAMPLES.values()} == set(TYPES)
    for data in SAMPLES.values():
        VALIDATOR.validate(data)


@given(any_states)
def test_it_accepts_any_position_and_what_comes_of_it(state):
    effects = [ef.effect(state, move) for move in ef.legal_moves(state)]
    plans = ef.best_plans(state, lambda seen: 0, width=1)
    for value in [state, ef.observe(state), ef.Record.from_state(state), *effects]:
        validate(value)
    for value in filter(None, [ef.outcome(state), *plans]):
        validate(value)


def test_it_accepts_a_whole_game_and_each_of_its_steps():
    assert any(step.effect.fined for step in GAME.steps())
    for value in [GAME, GAME.outcome, *GAME.steps()]:
        validate(value)


def test_it_accepts_what_earlier_releases_wrote():
    paths = sorted(DATA.glob("version*/*.jsonl"))
    assert len(paths) >= 3
    for path in paths:
        for line in path.read_text(encoding="utf-8").splitlines():
            VALIDATOR.validate(json.loads(line))


def damaged(data, name=""):
    """Yield copies with one value of a wrong type, one key more or one key fewer."""
    yield 1.5
    if isinstance(data, list) and data:
        yield from ([wrong, *data[1:]] for wrong in damaged(data[0]))
    elif isinstance(data, dict):
        yield data | {"colour": 1}
        for key, value in data.items():
            yield from (data | {key: wrong} for wrong in damaged(value, key))
            if name not in ("board", "tags", "comments", "variations"):
                yield {other: data[other] for other in data if other != key}


@pytest.mark.parametrize("name", SAMPLES)
def test_it_refuses_damage_at_any_depth_as_from_dict_does(name):
    for data in damaged(SAMPLES[name]):
        assert not VALIDATOR.is_valid(data), data
        with pytest.raises(ef.NotationError):
            ef.from_dict(data)


def by_side(ebbe, flut):
    return {"ebbe": ebbe, "flut": flut}


@pytest.mark.parametrize(
    ("name", "change"),
    [
        ("observation", {"type": "state"}),
        ("observation", {"version": 2}),
        ("observation", {"piles": SAMPLES["state"]["piles"]}),
        ("observation", {"board": {"z6": ["A1"]}}),
        ("observation", {"board": {"z1": ["F1"]}}),
        ("observation", {"board": {"z1": ["A1", "A1"]}}),
        ("observation", {"to_move": "Ebbe"}),
        ("observation", {"phase": "draw"}),
        ("observation", {"in_setup": 0}),
        ("observation", {"scored": by_side(["a1"], [])}),
        ("observation", {"lost": by_side([], ["A1"])}),
        ("observation", {"pile_sizes": by_side([0] * 4, [0] * 5)}),
        ("observation", {"pile_sizes": by_side([0] * 5, [6, 0, 0, 0, 0])}),
        ("state", {"piles": by_side([[]] * 6, [[]] * 5)}),
        (
            "state",
            {"piles": by_side([[]] * 5, [["a1", "a2", "a3", "a4", "a5", "b1"]] * 5)},
        ),
        ("effect", {"move": "draw:6"}),
        ("effect", {"move": "end:z1"}),
        ("effect", {"origin": "a1"}),
        ("step", {"turn": 0}),
        ("step", {"drawn_card": None}),
        ("step", {"effect": SAMPLES["effect"]}),
        ("outcome", {"version": 2}),
        ("outcome", {"score": by_side(26, 0)}),
        ("forfeit", {"version": 1}),
        ("plan", {"moves": ["end"]}),
        ("plan", {"observation": SAMPLES["state"]}),
        ("record", {"version": 2}),
        ("record", {"version": 3}),
        ("record", {"comments": {"01": "Good."}}),
        ("record", {"outcome": SAMPLES["forfeit"]}),
        ("varied", {"version": 1}),
        ("varied", {"variations": {}}),
        ("varied", {"variations": {"0": []}}),
        ("varied", {"variations": {"0": [[]]}}),
        ("varied", {"variations": {"0": ["place:z2"]}}),
        ("varied", {"variations": {"-1": [["place:z2"]]}}),
        ("varied and forfeited", {"version": 2}),
        ("forfeited", {"version": 1}),
        ("forfeited", {"outcome": None}),
        ("forfeited", {"forfeit_reason": "bored"}),
    ],
)
def test_it_refuses_wrong_values_as_from_dict_does(name, change):
    data = SAMPLES[name] | change
    assert not VALIDATOR.is_valid(data)
    with pytest.raises(ef.EbbeFlutError):
        ef.from_dict(data)


# Both notations are reduced to a shape: the name of a JSON type, a set of strings, a
# list of alternatives, ("array", item), ("map", value), or {key: (required, value)}.
JSON_TYPES = {str: "string", int: "integer", bool: "boolean", NoneType: "null"}


def shape_of_hint(hint):
    origin, args = get_origin(hint), get_args(hint)
    if is_typeddict(hint):
        return {
            key: (key in hint.__required_keys__, shape_of_hint(value))
            for key, value in get_type_hints(hint).items()
        }
    if origin is Literal:
        return set(args)
    if origin is list:
        return "array", shape_of_hint(args[0])
    if origin is dict:
        keys, value = map(shape_of_hint, args)
        return ("map", value) if args[0] is str else dict.fromkeys(keys, (True, value))
    return list(map(shape_of_hint, args)) if args else JSON_TYPES[hint]


def shape_of_schema(schema):
    match schema:
        case {"$ref": path}:
            return shape_of_schema(SCHEMA["$defs"][path.removeprefix("#/$defs/")])
        case {"const": int()} | {"enum": [int(), *_]}:
            return "integer"
        case {"const": value}:
            return {value}
        case {"enum": values}:
            return set(values)
        case {"anyOf": options} | {"oneOf": options}:
            return list(map(shape_of_schema, options))
        case {"items": item}:
            return "array", shape_of_schema(item)
        case {"properties": members, "additionalProperties": False}:
            return {
                key: (key in schema["required"], shape_of_schema(value))
                for key, value in members.items()
            }
        case {"additionalProperties": value}:
            return "map", shape_of_schema(value)
    return schema["type"]


@pytest.mark.parametrize("name", TYPES)
def test_it_agrees_with_the_typed_dict(name):
    assert {"$ref": f"#/$defs/{name}"} in SCHEMA["oneOf"]
    assert shape_of_schema(SCHEMA["$defs"][name]) == shape_of_hint(TYPES[name])


def test_it_names_the_members_of_the_enums():
    for name, kind in [("side", ef.Side), ("phase", ef.Phase)]:
        assert SCHEMA["$defs"][name]["enum"] == [member.value for member in kind]
