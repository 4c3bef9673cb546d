"""Hypothesis strategies for the game's values, for your own property tests."""

from collections.abc import Callable
from typing import TypeVar, get_args

import ebbeflut as ef
from ebbeflut._core.checks import require, require_int
from ebbeflut._extras import needs_extra

with needs_extra("hypothesis"):
    from hypothesis import strategies as st

__all__ = ["built_states", "cards", "deals", "moves", "records", "states"]

_T = TypeVar("_T")

_CARDS = ef.Side.EBBE.cards + ef.Side.FLUT.cards
_CHOICES = st.integers(0, 59)
_USUAL_LENGTH = 400  # Few random games are longer.
# Each card matches eight others, so a chain can always reach this length without using
# a card twice.
_LONGEST_CHAIN = 9


def cards(side: ef.Side | None = None) -> st.SearchStrategy[ef.Card]:
    """Generate cards.

    >>> from hypothesis import find
    >>> from ebbeflut import strategies
    >>> find(strategies.cards(ef.Side.FLUT), lambda card: card.number == 3).side
    Side.FLUT

    Args:
        side: The side whose cards to generate; by default both.
    """
    return st.sampled_from(
        _CARDS if side is None else require("side", side, ef.Side).cards
    )


def moves(position: ef.Position | None = None) -> st.SearchStrategy[ef.AnyMove]:
    """Generate moves.

    >>> from hypothesis import find
    >>> from ebbeflut import strategies
    >>> find(strategies.moves(ef.new_game()), lambda move: move.pile > 4)
    Draw(5)

    Args:
        position: A state or an observation whose legal moves to generate. Without
            one, any move can come.
    """
    if position is None:
        return st.one_of([st.from_type(kind) for kind in get_args(ef.AnyMove)])
    legal = ef.legal_moves(position)
    return st.sampled_from(legal) if legal else st.nothing()


def deals() -> st.SearchStrategy[ef.Deal]:
    """Generate deals. They shrink towards sorted piles.

    >>> from hypothesis import find
    >>> from ebbeflut import strategies
    >>> [len(pile) for pile in find(strategies.deals(), lambda deal: True).ebbe]
    [5, 5, 5, 5, 5]
    """

    def piles(order: list[ef.Card]) -> list[list[ef.Card]]:
        return [order[top : top + 5] for top in range(0, len(order), 5)]

    return st.builds(ef.Deal, *(st.permutations(s.cards).map(piles) for s in ef.Side))


def records(
    *,
    rules: ef.Rules | None = None,
    min_moves: int = 0,
    max_moves: int | None = None,
    tags: st.SearchStrategy[dict[str, str]] | None = None,
    starts: st.SearchStrategy[ef.GameState] | None = None,
) -> st.SearchStrategy[ef.Record]:
    """Generate games of legal play. They shrink towards short games.

    >>> from hypothesis import find
    >>> from ebbeflut import strategies
    >>> len(find(strategies.records(min_moves=2, max_moves=2), lambda _: True).moves)
    2

    Args:
        rules: The rule settings; by default both.
        min_moves: The minimum number of moves, unless the game ends sooner. Pass
            :data:`~ebbeflut.MAX_GAME_LENGTH` for finished games only.
        max_moves: The maximum; by default 400, or ``min_moves`` if that is more.
        tags: A strategy for the tags; by default a few of any text.
        starts: A strategy for the first state, such as :func:`built_states`; by
            default a new game. These states bring their own rules. If a state's deal
            is unknown, so is that of its game.

    Raises:
        InvalidValueError: If both ``rules`` and ``starts`` are given, ``min_moves``
            is negative, or ``max_moves`` is less than it.

    .. versionadded:: 1.1.0
        ``starts``.
    """
    shortest = require_int("min_moves", min_moves, 0)
    if max_moves is None:
        max_moves = max(shortest, _USUAL_LENGTH)
    lengths = st.integers(shortest, require_int("max_moves", max_moves, shortest))
    if tags is None:
        tags = st.dictionaries(st.text(), st.text(), max_size=3)
    if starts is None:
        empty = st.builds(ef.Record, deals(), st.just(()), _rules(rules), tags)
    elif rules is None:
        empty = st.builds(ef.Record.from_state, starts, tags=tags)
    else:
        raise ef.InvalidValueError("give records rules or starts, not both")
    return _records(empty, lengths)


@st.composite
def _records(
    draw: st.DrawFn,
    beginnings: st.SearchStrategy[ef.Record],
    lengths: st.SearchStrategy[int],
) -> ef.Record:
    length, record = draw(lengths), draw(beginnings)
    while len(record.moves) < length and (legal := ef.legal_moves(record.final_state)):
        # Hypothesis shrinks choices towards 0, and always taking the first move would
        # pile all cards on y1. With this offset, even a shrunk game soon has pushes.
        choice = draw(_CHOICES) + len(record.moves) // 2
        move = legal[choice % len(legal)]
        if isinstance(move, ef.Draw) and not record.deal_is_known:
            state = record.final_state
            card = draw(st.sampled_from(state.undrawn_cards(state.to_move)))
            record = record.play_draw(move.pile, card)
        else:
            record = record.play(move)
    return record


def states(
    *, rules: ef.Rules | None = None, min_moves: int = 0, max_moves: int | None = None
) -> st.SearchStrategy[ef.GameState]:
    """Generate states that legal play reaches.

    >>> from hypothesis import find
    >>> from ebbeflut import strategies
    >>> find(strategies.states(max_moves=5), lambda state: state.drawn_card).phase
    Phase.PLACE

    Args:
        rules: The rule settings; by default both.
        min_moves: The minimum number of moves played, as in :func:`records`.
        max_moves: The maximum number.

    Raises:
        InvalidValueError: If ``min_moves`` is negative, or ``max_moves`` less than it.
    """
    games = records(
        rules=rules, min_moves=min_moves, max_moves=max_moves, tags=st.just({})
    )
    return games.map(lambda record: record.final_state)


def built_states(*, rules: ef.Rules | None = None) -> st.SearchStrategy[ef.GameState]:
    """Generate valid states that play may never reach, such as very tall stacks.

    They aim at what random play seldom reaches: long chains of clashes, endgames and,
    if the rules allow them, challenges and corrections. They shrink towards an empty
    board.

    >>> from hypothesis import find
    >>> from ebbeflut import strategies
    >>> find(strategies.built_states(rules=ef.Rules()), lambda state: True).rules
    Rules(oversights=False)

    Args:
        rules: The rule settings; by default both.

    .. versionchanged:: 2.0.0
        Chains, endgames, challenges and corrections are generated on purpose.
    """
    settings = _rules(rules)
    moments = dict.fromkeys(["start", "place", "push"], settings)
    if rules is None or rules.oversights:
        oversights = st.just(ef.Rules(oversights=True))
        moments |= {"challenge": oversights, "correction": oversights}
    return st.one_of([_built_states(*moment) for moment in moments.items()])


@st.composite
def _built_states(
    draw: st.DrawFn, moment: str, rules: st.SearchStrategy[ef.Rules]
) -> ef.GameState:
    mover = draw(st.sampled_from(ef.Side))
    clashing = mover.opponent if moment == "challenge" else mover
    shortest = 2 if moment in ("challenge", "correction") else 0
    chain = _chain(draw, clashing, draw(st.integers(shortest, _LONGEST_CHAIN)))
    rest = draw(st.permutations([card for card in _CARDS if card not in chain]))
    in_hand = next(c for c in rest if c.side is mover) if moment == "place" else None
    rest = [card for card in rest if card != in_hand]

    few_squares = st.lists(st.sampled_from(ef.Square), min_size=1, max_size=4)
    squares = st.sampled_from(draw(st.just(list(ef.Square)) | few_squares))
    count = draw(st.integers(0, len(rest)))
    board: dict[ef.Square, list[ef.Card]] = {square: [] for square in ef.Square}
    scored: list[ef.Card] = []
    # Lay down the chain last, so that no card covers its clashes.
    for card, square in ({c: draw(squares) for c in rest[:count]} | chain).items():
        (scored if square in card.side.goal_squares else board[square]).append(card)
    on_top = rest[count:][: draw(st.integers(0, 3))]
    return ef.build_state(
        board,
        to_move=mover,
        phase=ef.Phase.PUSH if moment == "push" else None,
        drawn_card=in_hand,
        scored=scored,
        piles={side: [[c] for c in on_top if c.side is side] for side in ef.Side},
        lose_rest=draw(st.booleans()),  # If true, only `on_top` is left to draw.
        rules=draw(rules),
        owes_correction=moment == "correction",
    )


def _chain(draw: st.DrawFn, side: ef.Side, length: int) -> dict[ef.Card, ef.Square]:
    """Choose cards and their squares so that each clashes with the one before."""
    chain: dict[ef.Card, ef.Square] = {}
    allowed = [square for square in ef.Square if square not in side.goal_squares]
    cards, squares = list(side.cards), allowed
    for _ in range(length):
        card, here = draw(st.sampled_from(cards)), draw(st.sampled_from(squares))
        chain[card] = here
        cards = [c for c in side.cards if c.matches(card) and c not in chain]
        squares = [
            s for s in allowed if (s.column == here.column) != (s.row == here.row)
        ]
    return chain


def _rules(rules: ef.Rules | None) -> st.SearchStrategy[ef.Rules]:
    if rules is None:
        return st.builds(ef.Rules, st.booleans())
    return st.just(require("rules", rules, ef.Rules))


def _any_states() -> st.SearchStrategy[ef.GameState]:
    return states() | built_states()


def _register(kind: type[_T], strategy: Callable[[], st.SearchStrategy[_T]]) -> None:
    """Make ``st.from_type`` use a strategy, which is built when it is first needed."""

    def resolve(wanted: type) -> st.SearchStrategy[_T]:
        if wanted is not kind and wanted is not ef.Position:
            # Hypothesis also calls this for base classes, such as `Mapping` or
            # `Hashable`. Decline, or our values would turn up in unrelated tests.
            return NotImplemented  # type: ignore[no-any-return]
        return strategy()

    st.register_type_strategy(kind, resolve)


# Hypothesis imports this module as a plugin, wherever the package is installed.
_register(ef.Card, cards)
_register(ef.Move, moves)
_register(ef.Draw, lambda: st.builds(ef.Draw, st.integers(1, 5)))
_register(ef.Deal, deals)
_register(ef.GameState, _any_states)
_register(ef.Observation, lambda: _any_states().map(ef.observe))
_register(ef.Board, lambda: _any_states().map(lambda state: state.board))
_register(ef.Record, records)
