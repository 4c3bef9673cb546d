"""Observations, states, effects and outcomes as plain JSON data."""

from collections.abc import Callable, Iterable, Mapping
from itertools import chain
from typing import TypeVar

from ebbeflut._formats.json_node import Node
from ebbeflut._formats.source import version_problem
from ebbeflut._rules.effects import Effect
from ebbeflut._rules.outcomes import Outcome
from ebbeflut._values.board import Board
from ebbeflut._values.cards import Card
from ebbeflut._values.checks import require, wrong_type
from ebbeflut._values.errors import InvalidValueError
from ebbeflut._values.moves import Move
from ebbeflut._values.observation import Observation
from ebbeflut._values.position import Phase, Position, Rules
from ebbeflut._values.sides import Side
from ebbeflut._values.squares import Square
from ebbeflut._values.state import GameState

T = TypeVar("T")

_VERSION = 1


def to_dict(
    value: Position | Effect | Outcome, *, reveal: bool = False
) -> dict[str, object]:
    """Return a value as :doc:`versioned data <json>` that ``json.dumps`` accepts.

    >>> ef.to_dict(ef.Outcome(ebbe=4, flut=1))
    {'type': 'outcome', 'version': 1, 'score': {'ebbe': 4, 'flut': 1}, 'winner': 'ebbe'}

    Args:
        value: An observation, effect, outcome or state.
        reveal: Must be true for a state, whose data shows where the face-down cards
            lie. So no slip sends the deal to a player.

    Raises:
        InvalidValueError: For a state without ``reveal=True``.
    """
    require("reveal", reveal, bool)
    match value:
        case GameState() if not reveal:
            raise InvalidValueError(
                "a GameState shows where the face-down cards lie: pass observe(state) "
                "for a player, or reveal=True to store the game"
            )
        case GameState():
            piles = _by_side(lambda side: list(map(_texts, value._piles_of(side))))
            kind, body = "state", _position_data(value) | {"piles": piles}
        case Observation():
            kind, body = "observation", _position_data(value)
        case Effect():
            kind, body = "effect", _effect_data(value)
        case Outcome():
            winner = value.winner and value.winner.value
            kind, body = "outcome", {"score": _by_side(value.score), "winner": winner}
        case _:
            expected = "an Observation, Effect, Outcome or GameState"
            raise wrong_type("value", expected, value)
    return {"type": kind, "version": _VERSION, **body}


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


def _texts(cards: Iterable[Card]) -> list[str]:
    return [str(card) for card in cards]


def from_dict(data: Mapping[str, object]) -> Observation | GameState | Effect | Outcome:
    """Return the value that :func:`to_dict` has made this data from.

    >>> seen = ef.observe(ef.new_game())
    >>> ef.from_dict(ef.to_dict(seen)) == seen
    True

    Raises:
        NotationError: Naming the key, if one is missing, unknown, of the wrong type
            or at odds with another, or if the version is newer than this release.
        InvalidValueError: If the value breaks the rules.
    """
    root = Node(data, "data")
    if problem := version_problem(root["version"].of_type(int), _VERSION):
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
            # These were read in full, and may be spelled in more than one way.
            if key not in ("board", "move", "origin", "destination"):
                _check_against(node[key], value)
    elif isinstance(expected, list) and len(node.items()) == len(expected):
        for item, value in zip(node.items(), expected, strict=True):
            _check_against(item, value)
    elif type(node.value) is not type(expected) or node.value != expected:
        raise node.error(f"the rest of the data makes this {expected!r}")


_SIDES = {side.value: side for side in Side}
_READERS: dict[str, Callable[[Node], Observation | GameState | Effect | Outcome]] = {
    "observation": _read_observation,
    "state": _read_state,
    "effect": _read_effect,
    "outcome": _read_outcome,
}
