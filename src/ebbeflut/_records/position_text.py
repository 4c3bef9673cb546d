"""A state or an observation on one line."""

import re
from collections.abc import Callable, Iterable

from ebbeflut._core.board import Board
from ebbeflut._core.checks import one_of, parse_member, quote
from ebbeflut._core.components import Card, Side, Square
from ebbeflut._core.errors import NotationError
from ebbeflut._core.hidden import observe
from ebbeflut._core.position import Phase, Position, Rules, not_a_position
from ebbeflut._core.states import FLAGS, VERSION, GameState, Observation, position_text
from ebbeflut._records.errors import RecordError
from ebbeflut._records.source import Span, check_version, lines_of

_Either = GameState | Observation

_PHASES = one_of(repr(phase.value) for phase in Phase)
_KEYS = {"drawn", "scored", "lost", *(member.value for member in (*Side, *Square))}


def format_position(state: Position) -> str:
    """Write a position as one line of :doc:`position text </position-text>`.

    The text of an observation has a ``?`` for each face-down card, so it is safe to
    share. The text of a state shows where those cards lie, so keep it from the players.
    A state of a game whose deal is unknown is written like its observation.

    >>> board = ef.Board.parse("y1=A1 z1=C3,A4")
    >>> state = ef.build_state(board, to_move=ef.Side.EBBE)
    >>> print(ef.format_position(state))
    ef1 ebbe start y1=A1 z1=C3,A4 ebbe=A2,A3,A5,B1,B2/B3,... flut=a1,a2,a3,a4,a5/b1,...
    >>> print(ef.format_position(ef.observe(state)))
    ef1 ebbe start y1=A1 z1=C3,A4 ebbe=?,?,?,?,?/?,... flut=?,?,?,?,?/?,...

    Args:
        state: A state or an observation.

    .. versionchanged:: 2.0.0
       It takes an observation.
    """
    if not isinstance(state, Position):
        raise not_a_position(state)
    return position_text(state)


def parse_position(text: str) -> GameState:
    """Read :doc:`position text </position-text>`. A card's case tells its side.

    >>> state = ef.new_game(seed=7)
    >>> ef.parse_position(ef.format_position(state)) == state
    True

    Args:
        text: What :func:`format_position` has written for a state.

    Raises:
        NotationError: If the text is malformed, too large or of a newer version, or
            if it hides the face-down cards. For the last, use
            :func:`parse_observation`.
        InvalidStateError: If the position that it describes breaks the rules.
    """
    if isinstance(position := _parse(text), GameState):
        return position
    raise NotationError(
        "this text has '?' for the face-down cards, so it gives no whole state; "
        "read it with parse_observation"
    )


def parse_observation(text: str) -> Observation:
    """Read what the players can see from :doc:`position text </position-text>`.

    To play on from there, :func:`sample_state` shuffles the face-down cards.

    >>> seen = ef.observe(ef.new_game(seed=7))
    >>> ef.parse_observation(ef.format_position(seen)) == seen
    True

    Args:
        text: The text of an observation or of a state. For a state, the order of the
            face-down cards is dropped.

    Raises:
        NotationError: If the text is malformed, too large or of a newer version.
        InvalidStateError: If the position that it describes breaks the rules.

    .. versionadded:: 2.0.0
    """
    return observe(_parse(text))


def _parse(text: str) -> GameState | Observation:
    try:
        return read_position(lines_of(text))
    except RecordError as error:
        # `Span` makes a RecordError, but this text is not a record, so convert it.
        raise NotationError(error.problem, error.line, error.column) from None


def read_position(lines: Iterable[Span]) -> GameState | Observation:
    """Read a position that stands alone, or in a record's ``start``."""
    words = [word for line in lines for word in line.find_all(r"\S+")]
    if not words:
        raise NotationError("the text is empty", 1, 1)
    if not (version := re.fullmatch("ef([0-9]{1,9})", words[0].text.lower())):
        raise words[0].unexpected(f"position text, which begins with 'ef{VERSION}'")
    check_version(int(version[1]), VERSION, words[0].error)
    end = words[-1].slice(len(words[-1].text))
    _, side, phase = [*words, end, end][:3]
    to_move = side.read(Side.parse)
    turn_phase = phase.read(lambda text: parse_member(Phase, text, _PHASES))
    fields = _fields(words[3:])
    for owner in Side:
        if owner.value not in fields:
            raise end.error(f"{owner}'s piles are missing: expected '{owner.value}='")
    oversights, in_setup, may_challenge, owes_correction = (f in fields for f in FLAGS)
    is_hidden = any("?" in fields[owner.value].text for owner in Side)
    kind: Callable[..., _Either] = Observation if is_hidden else GameState
    read_pile = _count_face_down if is_hidden else _cards
    return kind(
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
        piles=[list(map(read_pile, fields[s.value].split("/"))) for s in Side],
    )


def _fields(words: Iterable[Span]) -> dict[str, Span]:
    """Map each flag to itself, and each key to what follows its equals sign."""
    fields = {}
    for word in words:
        name, *value = word.split("=", 1)
        key = name.text.lower()
        if key not in (_KEYS if value else FLAGS):
            raise word.unexpected("a flag, or a field such as 'z1=A1,c3'")
        if key in fields:
            raise word.error(f"{quote(key)} is given twice")
        fields[key] = value[0] if value else word
    return fields


def _cards(field: Span | None) -> tuple[Card, ...]:
    if field is None or field.text == "-":
        return ()
    return tuple(name.read(Card.parse) for name in field.split(","))


def _count_face_down(pile: Span) -> int:
    if not re.fullmatch(r"-|\?(,\?)*", pile.text):
        raise pile.unexpected("a '?' for each card, as all are hidden or none")
    return pile.text.count("?")
