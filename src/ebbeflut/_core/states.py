"""The two kinds of position, with and without the deal: their text and checks."""

from collections.abc import Iterable, Iterator
from itertools import chain, compress
from typing import SupportsIndex, cast, final

import attrs

from ebbeflut._core.board import Board, stacks_text
from ebbeflut._core.checks import require, require_all, require_int, wrong_type
from ebbeflut._core.components import CARDS, SEAT, Card, Side, names, repeats
from ebbeflut._core.deal import (
    UNSEEN,
    Piles,
    StatePile,
    StatePiles,
    Unseen,
    cards_in,
    pile_defects,
    pile_number,
    size_defects,
)
from ebbeflut._core.errors import InvalidValueError
from ebbeflut._core.kernel import nobody_can_act, open_pushes
from ebbeflut._core.position import Phase, Position

# The format version and the flags of position text.
VERSION = 1
FLAGS = ("oversights", "setup", "may-challenge", "owes-correction")


def _both_sides_piles(
    pair: Iterable[Iterable[Iterable[Card | Unseen]]],
) -> tuple[StatePiles, StatePiles]:
    match tuple(pair):
        case (ebbe, flut):
            return tuple(map(_pile, ebbe)), tuple(map(_pile, flut))
    raise wrong_type("piles", "a pair of Ebbe's piles and Flut's", pair)


def _pile(places: Iterable[Card | Unseen]) -> StatePile:
    pile = tuple(places)
    require_all("a pile", cards_in(pile), Card)
    return pile


@final
@attrs.frozen(kw_only=True, repr=False)
class GameState(Position):
    """A :class:`Position` together with the order of the face-down cards.

    Get states from :func:`new_game`, :func:`build_state` and :func:`apply_move`; the
    constructor is not part of the API. :func:`attrs.evolve` works on the documented
    attributes, and checks its result as :func:`build_state` does.

    The ``repr`` shows where the face-down cards lie, so keep it from the players.

    In a game from a table, nobody knows where the undrawn cards lie. The states of such
    a game :ref:`refuse to draw or show an unseen card <unknown-cards>`.

    >>> state = ef.new_game(seed=7)
    >>> state.to_move, state.phase, state.in_setup
    (Side.EBBE, Phase.START, True)
    >>> state.pile_sizes(ef.Side.FLUT)
    (5, 5, 5, 5, 5)

    .. versionchanged:: 3.0.0
       A state of a game with an unknown deal has no order for its unseen cards.
    """

    _piles: tuple[StatePiles, StatePiles] = attrs.field(converter=_both_sides_piles)

    def _defects(self) -> Iterator[str]:
        ebbe, flut = self._piles
        yield from pile_defects(Side.EBBE, ebbe)
        yield from pile_defects(Side.FLUT, flut)
        cards = [*_face_up_cards(self), *cards_in(chain(*ebbe, *flut))]
        yield from repeats(cards)
        if not self._piles_are_known:
            yield from _count_defects(self)
        elif missing := sorted(set(CARDS).difference(cards)):
            yield f"there is no place for {names(missing)}"
        yield from _position_defects(self)

    @property
    def _piles_are_known(self) -> bool:
        ebbe, flut = self._piles
        return not any(card is UNSEEN for pile in ebbe + flut for card in pile)

    def pile(self, side: Side, number: SupportsIndex) -> tuple[Card, ...]:
        """Return one of a side's piles 1 to 5, top card first.

        >>> print(*ef.new_game(seed=7).pile(ef.Side.EBBE, 1))
        B3 D5 A1 B5 C4

        Args:
            side: The pile's owner.
            number: The pile's number.

        Raises:
            InvalidValueError: If ``number`` is not from 1 to 5, or if the deal of this
                game is unknown.
        """
        return self._known_piles(side)[pile_number(number) - 1]

    def pile_sizes(self, side: Side) -> tuple[int, ...]:
        """Return how many cards lie in each of a side's piles 1 to 5."""
        return tuple(map(len, self._piles_of(side)))

    def _piles_of(self, side: Side) -> StatePiles:
        return self._piles[SEAT[require("side", side, Side)]]

    def _known_piles(self, side: Side) -> Piles:
        """Return a side's piles, or raise an error if the deal is unknown."""
        if not self._piles_are_known:
            raise InvalidValueError(
                "the deal of this game is unknown, so its piles have no order to show; "
                "use observe(state) for what is known, or "
                "sample_state(observe(state), rng) to deal the unseen cards"
            )
        return cast("Piles", self._piles_of(side))

    def __repr__(self) -> str:
        return f"<GameState {position_text(self)}>"


def not_a_state(value: object) -> TypeError:
    """Make the error for an argument that should have been a whole state."""
    error = wrong_type("state", "a GameState", value)
    if isinstance(value, Position):
        return TypeError(f"{error}; sample_state makes one that fits, or use advance")
    return error


_Sizes = tuple[int, ...]


def _both_sides_sizes(pair: Iterable[Iterable[int]]) -> tuple[_Sizes, _Sizes]:
    ebbe, flut = (tuple(require_int("a pile's size", n, 0) for n in s) for s in pair)
    return ebbe, flut


@final
@attrs.frozen(kw_only=True, repr=False)
class Observation(Position):
    """A :class:`Position` that does not know where the face-down cards lie.

    Both sides know the same, so one observation serves both. Get it from
    :func:`observe`; the constructor is not part of the API.
    """

    _piles: tuple[_Sizes, _Sizes] = attrs.field(converter=_both_sides_sizes)

    def _defects(self) -> Iterator[str]:
        yield from repeats(_face_up_cards(self))
        for side in Side:
            yield from size_defects(side, self.pile_sizes(side))
        yield from _count_defects(self)
        yield from _position_defects(self)

    def pile_sizes(self, side: Side) -> tuple[int, ...]:
        """Return how many cards lie in each of a side's piles 1 to 5."""
        return self._piles[SEAT[require("side", side, Side)]]

    def __repr__(self) -> str:
        return f"<Observation {position_text(self)}>"


def require_observation(value: object) -> Observation:
    """Return ``value`` if it is an observation. For a state, name the remedy."""
    if isinstance(value, GameState):
        error = wrong_type("observation", "an Observation", value)
        raise TypeError(f"{error}; pass observe(state)")
    return require("observation", value, Observation)


def position_text(position: Position) -> str:
    """Write a position on one line. Users store this text, and ``repr`` shows it."""
    are_set = (
        position.rules.oversights,
        position.in_setup,
        position.may_challenge,
        position.owes_correction,
    )
    words = [
        f"ef{VERSION} {position.to_move.value} {position.phase}",
        *compress(FLAGS, are_set),
        position.drawn_card and f"drawn={position.drawn_card}",
        stacks_text(position.board),
        position._scored and f"scored={names(position._scored, ',')}",
        position._lost and f"lost={names(position._lost, ',')}",
        # Write the piles last. The reader requires them, so it will refuse a line that
        # was cut short.
        *(f"{side.value}={_piles_text(position, side)}" for side in Side),
    ]
    return " ".join(word for word in words if word)


def _piles_text(state: Position, side: Side) -> str:
    if isinstance(state, GameState) and state._piles_are_known:
        piles = [names(pile, ",") for pile in state._known_piles(side)]
    else:
        piles = [",".join("?" * size) for size in state.pile_sizes(side)]
    return "/".join(pile or "-" for pile in piles)


def _face_up_cards(position: Position) -> list[Card]:
    """List the cards that are not face down."""
    in_hand = [position.drawn_card] if position.drawn_card else []
    on_board = chain(*position.board.values())
    return [*on_board, *in_hand, *position._scored, *position._lost]


def _count_defects(position: Position) -> Iterator[str]:
    """Check piles whose cards are unknown, by counting them."""
    for side in Side:
        unseen = len(position.undrawn_cards(side))
        if sum(position.pile_sizes(side)) != unseen:
            yield f"{side}'s piles do not add up to its {unseen} unseen cards"


def _position_defects(position: Position) -> Iterator[str]:
    """Describe what is wrong with the visible part of a position."""
    yield from _goal_defects(position.board)
    yield from _phase_defects(position)
    if position.in_setup:
        yield from _setup_defects(position)
    yield from _oversight_defects(position)


def _goal_defects(board: Board) -> Iterator[str]:
    for side in Side:
        for square in side.goal_squares:
            for card in board[square]:
                if card.side is side:
                    yield f"{card} lies on {square}, its own goal, where it would score"


def _phase_defects(position: Position) -> Iterator[str]:
    phase, card = position.phase, position.drawn_card
    has_ended = nobody_can_act(position.board._layout, any(chain(*position._piles)))
    if card is None and phase is Phase.PLACE:
        yield "the phase is PLACE, but no card is drawn"
    if card is not None and phase is not Phase.PLACE:
        yield f"{card} is drawn, so the phase must be PLACE, not {phase.name}"
    if card is not None and card.side is not position.to_move:
        yield f"the drawn card {card} is not {position.to_move}'s, who is to move"
    if phase is Phase.OVER and not has_ended:
        yield "the phase is OVER, but there is still a card to draw or a clash"
    if phase is Phase.START and has_ended:
        yield "the phase is START, but with no card to draw and no clash it is OVER"


def _setup_defects(position: Position) -> Iterator[str]:
    if position.phase not in (Phase.START, Phase.PLACE):
        yield f"set-up has no phase {position.phase.name}"
    if position._scored or position._lost:
        yield "no card can be scored or lost in set-up"
    placed = [
        card.side is Side.EBBE and square in Side.EBBE.start_squares
        for square, stack in position.board.stacks()
        for card in stack
    ]
    if position.to_move is Side.EBBE and placed:
        yield "the board must be empty while Ebbe sets up"
    if position.to_move is Side.FLUT and placed != [True]:
        yield "Flut sets up with one card on the board: Ebbe's, on a start square"


def _oversight_defects(position: Position) -> Iterator[str]:
    mover = position.to_move
    for name, is_set, phase, offender in (
        ("may_challenge", position.may_challenge, Phase.START, mover.opponent),
        ("owes_correction", position.owes_correction, Phase.PUSH, mover),
    ):
        if not is_set:
            continue
        if not position.rules.oversights:
            yield f"{name} needs Rules(oversights=True)"
        if position.phase is not phase:
            yield f"{name} needs the phase {phase.name}, not {position.phase.name}"
        if not open_pushes(position.board._layout, offender):
            yield f"{name} needs a clash among {offender}'s cards"
