"""A whole state on one line."""

import re
from collections.abc import Iterable
from typing import TypeVar

from ebbeflut._formats.source import Span, lines_of, version_problem
from ebbeflut._values.base import ValueEnum
from ebbeflut._values.board import Board, stacks_text
from ebbeflut._values.cards import Card, names
from ebbeflut._values.checks import quote, require
from ebbeflut._values.errors import NotationError
from ebbeflut._values.piles import Piles
from ebbeflut._values.position import Phase, Rules
from ebbeflut._values.sides import Side
from ebbeflut._values.squares import Square
from ebbeflut._values.state import GameState

E = TypeVar("E", bound=ValueEnum)

_VERSION = 1
_FLAGS = ("oversights", "setup", "may-challenge", "owes-correction")
_KEYS = {"drawn", "scored", "lost", *(member.value for member in (*Side, *Square))}


def format_position(state: GameState) -> str:
    """Write a state as one line of :doc:`position text <position-text>`.

    The text shows where the face-down cards lie, so keep it from the players.

    >>> board = ef.Board.parse("y1=A1 z1=C3,A4")
    >>> print(ef.format_position(ef.build_state(board, to_move=ef.Side.EBBE)))
    ef1 ebbe start y1=A1 z1=C3,A4 ebbe=A2,A3,A5,B1,B2/B3,... flut=a1,a2,a3,a4,a5/b1,...
    """
    require("state", state, GameState)
    are_set = (
        state.rules.oversights,
        state.in_setup,
        state.may_challenge,
        state.owes_correction,
    )
    words = [
        f"ef{_VERSION} {state.to_move.value} {state.phase}",
        *(flag for flag, is_set in zip(_FLAGS, are_set, strict=True) if is_set),
        state.drawn_card and f"drawn={state.drawn_card}",
        stacks_text(state.board),
        state._scored and f"scored={names(state._scored, ',')}",
        state._lost and f"lost={names(state._lost, ',')}",
        # The piles come last, so that a line that was cut short never passes.
        *(
            f"{side.value}=" + "/".join(names(pile, ",") or "-" for pile in piles)
            for side, piles in zip(Side, state._piles, strict=True)
        ),
    ]
    return " ".join(word for word in words if word)


def parse_position(text: str) -> GameState:
    """Read :doc:`position text <position-text>`. A card's case tells its side.

    >>> state = ef.new_game(seed=7)
    >>> ef.parse_position(ef.format_position(state)) == state
    True

    Raises:
        NotationError: If the text is malformed, too large or of a newer version.
        InvalidStateError: If the position that it describes breaks the rules.
    """
    words = [word for line in lines_of(text) for word in line.find_all(r"\S+")]
    if not words:
        raise NotationError("the text is empty", 1, 1)
    _check_version(words[0])
    end = Span("", words[-1].line, words[-1].column + len(words[-1].text))
    _, side, phase = [*words, end, end][:3]
    to_move, turn_phase = _member(side, Side), _member(phase, Phase)
    fields = _fields(words[3:])
    for owner in Side:
        if owner.value not in fields:
            raise end.error(f"{owner}'s piles are missing: expected '{owner.value}='")
    oversights, in_setup, may_challenge, owes_correction = (f in fields for f in _FLAGS)
    return GameState(
        board=Board({square: _cards(fields.get(square.value)) for square in Square}),
        to_move=to_move,
        phase=turn_phase,
        drawn_card=fields["drawn"].read(Card.parse) if "drawn" in fields else None,
        rules=Rules(oversights),
        in_setup=in_setup,
        may_challenge=may_challenge,
        owes_correction=owes_correction,
        scored=_cards(fields.get("scored")),
        lost=_cards(fields.get("lost")),
        piles=[_piles(fields[owner.value]) for owner in Side],
    )


def _check_version(word: Span) -> None:
    if not (match := re.fullmatch("ef([0-9]{1,9})", word.text.lower())):
        raise word.unexpected(f"position text, which begins with 'ef{_VERSION}'")
    if problem := version_problem(int(match[1]), _VERSION):
        raise word.error(problem)


def _member(word: Span, kind: type[E]) -> E:
    try:
        return kind(word.text.lower())
    except ValueError:
        raise word.unexpected(" or ".join(repr(m.value) for m in kind)) from None


def _fields(words: Iterable[Span]) -> dict[str, Span]:
    """Map each flag to itself, and each key to what follows its equals sign."""
    fields = {}
    for word in words:
        name, *value = word.split("=", 1)
        key = name.text.lower()
        if key not in (_KEYS if value else _FLAGS):
            raise word.unexpected("a flag, or a field such as 'z1=A1,c3'")
        if key in fields:
            raise word.error(f"{quote(key)} is given twice")
        fields[key] = value[0] if value else word
    return fields


def _cards(field: Span | None) -> tuple[Card, ...]:
    if field is None or field.text == "-":
        return ()
    return tuple(name.read(Card.parse) for name in field.split(","))


def _piles(field: Span) -> Piles:
    return tuple(map(_cards, field.split("/")))
