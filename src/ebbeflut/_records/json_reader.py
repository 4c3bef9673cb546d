"""Reading values from JSON data."""

import re
from collections.abc import Callable, Mapping
from itertools import chain
from typing import TypeAlias, TypeVar

from ebbeflut._core.board import Board
from ebbeflut._core.cards import Card
from ebbeflut._core.checks import quote
from ebbeflut._core.effects import Effect
from ebbeflut._core.moves import Draw, Move, Place, Push
from ebbeflut._core.outcomes import Outcome
from ebbeflut._core.plans import Plan
from ebbeflut._core.position import Phase, Rules
from ebbeflut._core.sides import Side
from ebbeflut._core.squares import Square
from ebbeflut._core.states import GameState, Observation
from ebbeflut._records.json_node import Node
from ebbeflut._records.json_writer import JSON_VERSION, to_dict
from ebbeflut._records.record import Record, record_from
from ebbeflut._records.source import version_problem
from ebbeflut._records.transcript import Transcript

T = TypeVar("T")
_Value: TypeAlias = Observation | GameState | Effect | Outcome | Plan | Record

# These are read in full, and may be spelled in more than one way.
_FREELY_SPELT = ("board", "move", "moves", "origin", "destination", "tags", "comments")


def from_dict(
    data: Mapping[str, object],
) -> Observation | GameState | Effect | Outcome | Plan | Record:
    """Return the value that :func:`to_dict` has made this data from.

    >>> seen = ef.observe(ef.new_game())
    >>> ef.from_dict(ef.to_dict(seen)) == seen
    True

    Raises:
        NotationError: Naming the key, if one is missing, unknown, of the wrong type
            or at odds with another, or if the version is newer than this release.
        InvalidValueError: If the value breaks the rules.
        ReplayError: If a record has an illegal move.
    """
    root = Node(data, "data")
    if problem := version_problem(root["version"].of_type(int), JSON_VERSION):
        raise root["version"].error(problem)
    value = root["type"].choice(_READERS)(root)
    _check_against(root, to_dict(value, reveal=True))
    return value


def _read_observation(root: Node) -> Observation:
    sizes = _sides(root["pile_sizes"], lambda size: size.of_type(int))
    return _read_position(root, Observation, sizes)


def _read_state(root: Node) -> GameState:
    return _read_position(root, GameState, _sides(root["piles"], _cards))


def _read_position(root: Node, kind: Callable[..., T], piles: object) -> T:
    stacks = root["board"].members(*map(str, Square))
    return kind(
        board=Board({Square(name): _cards(stack) for name, stack in stacks.items()}),
        to_move=root["to_move"].choice(_SIDES),
        phase=root["phase"].choice({phase.value: phase for phase in Phase}),
        drawn_card=root["drawn_card"].read_or_null(Card.parse),
        rules=Rules(root["rules"]["oversights"].of_type(bool)),
        in_setup=root["in_setup"].of_type(bool),
        may_challenge=root["may_challenge"].of_type(bool),
        owes_correction=root["owes_correction"].of_type(bool),
        scored=chain(*_sides(root["scored"], _card)),
        lost=chain(*_sides(root["lost"], _card)),
        piles=piles,
    )


def _read_effect(root: Node) -> Effect:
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


def _read_outcome(root: Node) -> Outcome:
    return Outcome(*(root["score"][side.value].of_type(int) for side in Side))


def _read_plan(root: Node) -> Plan:
    def read_move(node: Node) -> Place | Push:
        if not isinstance(move := node.read(Move.parse), Place | Push):
            raise node.error(f"a plan has only placings and pushes, not '{move}'")
        return move

    moves = tuple(map(read_move, root["moves"].items()))
    return Plan(moves, _read_observation(root["observation"]))


def _read_record(root: Node) -> Record:
    readers: dict[str, Callable[[Node], GameState | Observation]] = {
        "state": _read_state,
        "observation": _read_observation,
    }
    start = root["start"]["type"].choice(readers)(root["start"])
    tags = {name: node.of_type(str) for name, node in root["tags"].entries()}
    moves = [node.read(Move.parse) for node in root["moves"].items()]
    cards = _cards(root["drawn_cards"])
    if len(cards) != (draws := sum(isinstance(move, Draw) for move in moves)):
        raise root["drawn_cards"].error(f"expected {draws} cards, one for each draw")
    game = Transcript(record_from(start, tags))
    game.play_all(moves, cards)
    return game.record(_read_comments(root["comments"], len(moves)))


def _read_comments(root: Node, moves: int) -> dict[int, str]:
    comments = {}
    for key, node in root.entries():
        if not re.fullmatch("0|[1-9][0-9]{0,8}", key) or int(key) > moves:
            raise root.error(f"expected move counts up to {moves}, not {quote(key)}")
        comments[int(key)] = node.of_type(str)
    return comments


def _sides(node: Node, read_item: Callable[[Node], T]) -> list[list[T]]:
    return [[read_item(item) for item in node[side.value].items()] for side in Side]


def _card(node: Node) -> Card:
    return node.read(Card.parse)


def _cards(node: Node) -> list[Card]:
    return [_card(item) for item in node.items()]


def _check_against(node: Node, expected: object) -> None:
    """Find unknown keys, and repeated facts (such as the winner) that disagree."""
    if isinstance(expected, dict):
        node.members(*expected)
        for key, value in expected.items():
            if key not in _FREELY_SPELT:
                _check_against(node[key], value)
    elif isinstance(expected, list) and len(node.items()) == len(expected):
        for item, value in zip(node.items(), expected, strict=True):
            _check_against(item, value)
    elif type(node.value) is not type(expected) or node.value != expected:
        raise node.error(f"the rest of the data makes this {expected!r}")


_SIDES = {side.value: side for side in Side}
_READERS: dict[str, Callable[[Node], _Value]] = {
    "observation": _read_observation,
    "state": _read_state,
    "effect": _read_effect,
    "outcome": _read_outcome,
    "plan": _read_plan,
    "record": _read_record,
}
