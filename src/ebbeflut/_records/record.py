"""A game from its start on."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from functools import partial
from itertools import groupby
from operator import attrgetter, concat
from random import Random
from typing import Literal, SupportsIndex, TypeAlias, cast, final, get_args

import attrs

from ebbeflut._core.building import new_game
from ebbeflut._core.cards import Card
from ebbeflut._core.checks import (
    is_a,
    require,
    require_all,
    require_choice,
    require_int,
)
from ebbeflut._core.deal import Deal, Origin
from ebbeflut._core.display import ShownAsHtml
from ebbeflut._core.errors import InvalidValueError
from ebbeflut._core.hidden import observe, sample_state
from ebbeflut._core.moves import AnyMove, Draw, Move
from ebbeflut._core.outcomes import Outcome, outcome
from ebbeflut._core.position import DEFAULT_RULES, Rules
from ebbeflut._core.sides import Side
from ebbeflut._core.states import GameState, Observation, not_a_state
from ebbeflut._records.dealing import (
    UNKNOWN_DEAL,
    deal_behind,
    dealt_piles,
    drawn_piles,
    is_new_game,
    made_up_deal,
    redealt,
    with_origin,
)
from ebbeflut._records.notes import NO_COMMENTS, NO_TAGS, frozen_comments, frozen_tags
from ebbeflut._records.steps import Step, walk
from ebbeflut._records.transcript import CHECKPOINT_GAP, Transcript

ForfeitReason: TypeAlias = Literal["resigned", "time"]
FORFEIT_REASONS: tuple[ForfeitReason, ...] = get_args(ForfeitReason)


def _moves(moves: Iterable[Move]) -> tuple[AnyMove, ...]:
    return cast("tuple[AnyMove, ...]", require_all("moves", moves, Move))


@final
@attrs.frozen(repr=False, eq=False)
class Record(ShownAsHtml):
    """A game, finished or not: its deal and its moves, which are checked.

    A record shows where the face-down cards lie, so keep it from the players until
    the game is over. :func:`attrs.evolve` gives a copy with other tags or comments.

    >>> record = ef.Record(ef.Deal.from_seed(7), [], tags={"Ebbe": "Anna"})
    >>> record = record.play(ef.Draw(1), ef.Place(ef.Square.Z1))
    >>> record.final_state.board
    Board.parse('z1=B3')
    >>> record.undo().moves
    (Draw(1),)

    Args:
        deal: The piles at the start.
        moves: The moves of both sides, in order.
        rules: The rule settings.
        tags: Names, the date or any other text, by name.
        comments: Remarks, by the number of moves that come before them.

    Raises:
        ReplayError: If a move is illegal.
        InvalidValueError: If a comment's number exceeds the number of moves.
    """

    deal: Deal = attrs.field(validator=is_a(Deal))
    """The full piles. In a game :meth:`from_state`, the cards that had left them
    before the :attr:`start` count as dealt on top, in sorted order."""
    moves: tuple[AnyMove, ...] = attrs.field(converter=_moves)
    """The moves of both sides, in order."""
    rules: Rules = attrs.field(default=DEFAULT_RULES, validator=is_a(Rules))
    """The rule settings."""
    tags: Mapping[str, str] = attrs.field(default=NO_TAGS, converter=frozen_tags)
    """Any text, such as names and the date. Tags are frozen, and count in equality."""
    comments: Mapping[int, str] = attrs.field(
        default=NO_COMMENTS, converter=frozen_comments, kw_only=True
    )
    """Remarks, each under the number of moves that come before it. They are kept
    without control codes or space around their lines, and do not count in equality."""
    final_state: GameState = attrs.field(init=False)
    """The state after the last move."""

    # These two are arguments only so that `attrs.evolve` passes them on.
    # `_start` is None for a new game, and `_forfeit` is the side and the reason.
    _start: GameState | None = attrs.field(default=None, kw_only=True, alias="_start")
    _forfeit: tuple[Side, ForfeitReason] | None = attrs.field(
        default=None, kw_only=True, alias="_forfeit"
    )
    # The face-down cards of these states may lie as in an earlier made-up deal.
    _checkpoints: tuple[GameState, ...] = attrs.field(init=False)

    def __attrs_post_init__(self) -> None:
        if self._start is None:
            start = new_game(deal=self.deal, rules=self.rules)
        else:
            start = redealt(self._start, self.deal, self.rules)
        played = self._changed(
            moves=(), final_state=start, _checkpoints=(start,), _forfeit=None
        )._followed_by(self.moves)
        if self._forfeit:
            played = played.forfeit(*self._forfeit)
        for name in ("deal", "final_state", "_checkpoints"):
            object.__setattr__(self, name, getattr(played, name))
        if (last := max(self.comments, default=0)) > len(self.moves):
            raise InvalidValueError(
                f"a comment follows move {last}, but there are {len(self.moves)} moves"
            )

    @classmethod
    def from_state(
        cls,
        state: GameState,
        moves: Iterable[Move] = (),
        *,
        tags: Mapping[str, str] = NO_TAGS,
    ) -> Record:
        """Record a game from any state, such as a puzzle.

        >>> puzzle = ef.build_state(ef.Board.parse("v3=B1 x3=D1"), to_move=ef.Side.EBBE)
        >>> record = ef.Record.from_state(puzzle, [ef.Move.parse("up:v3")])
        >>> record.start == puzzle, record.final_state.score(ef.Side.EBBE)
        (True, 1)

        Args:
            state: The first state. It brings its own piles and rules.
            moves: The moves from there.
            tags: Names, the date or any other text, by name.

        Raises:
            ReplayError: If a move is illegal.

        .. versionadded:: 1.1.0
        """
        if not isinstance(state, GameState):
            raise not_a_state(state)
        start = None if is_new_game(state) else state
        return cls(deal_behind(state), moves, state.rules, tags, _start=start)

    @classmethod
    def from_play(
        cls,
        moves: Iterable[Move],
        drawn_cards: Iterable[Card],
        rules: Rules = DEFAULT_RULES,
        tags: Mapping[str, str] = NO_TAGS,
    ) -> Record:
        """Record a game whose deal nobody knows, from the card that each draw showed.

        The cards that were not drawn are dealt under the others, in sorted order.
        To follow the table further, use :meth:`play_draw`.

        >>> record = ef.Record.from_play([ef.Draw(2)], [ef.Card.parse("E5")])
        >>> print(record.deal_is_known, *record.deal.ebbe[1])
        False E5 B1 B2 B3 B4

        Args:
            moves: The moves of both sides, in order.
            drawn_cards: The card of each draw, in order.
            rules: The rule settings.
            tags: Names, the date or any other text, by name.

        Raises:
            ReplayError: If a move is illegal.
            InvalidValueError: Unless there is one card for each draw, and that card
                is one that the mover could still draw.
        """
        moves, cards = _moves(moves), require_all("drawn_cards", drawn_cards, Card)
        if len(cards) != (draws := sum(isinstance(move, Draw) for move in moves)):
            raise InvalidValueError(
                f"each draw needs one card: {draws} draws, but {len(cards)} cards"
            )
        return cls(UNKNOWN_DEAL, (), rules, tags)._followed_by(moves, cards)

    @property
    def start(self) -> GameState:
        """The state before the first move.

        .. versionadded:: 1.1.0
        """
        return redealt(self._checkpoints[0], self.deal, self.rules)

    @property
    def deal_is_known(self) -> bool:
        """Whether the face-down cards really lie as this record has them.

        False for a game from a table while it has undrawn cards, since their order is
        made up, and for any record that you build on such a game's :attr:`deal`.

        .. versionadded:: 1.1.0
        """
        if self.deal._origin is not Origin.MADE_UP:
            return True
        return not any(any(self.final_state.pile_sizes(side)) for side in Side)

    @property
    def outcome(self) -> Outcome | None:
        """The result, also after a :meth:`forfeit`; ``None`` while the game goes on.

        .. versionadded:: 1.1.0
        """
        if self._forfeit is None:
            return outcome(self.final_state)
        ebbe, flut = map(self.final_state.score, Side)
        return Outcome(ebbe, flut, forfeited_by=self._forfeit[0])

    @property
    def forfeit_reason(self) -> Literal["resigned", "time"] | None:
        """The reason that was given to :meth:`forfeit`, or ``None``.

        .. versionadded:: 1.2.0
        """
        return self._forfeit[1] if self._forfeit else None

    def steps(self) -> tuple[Step, ...]:
        """Return each move with its turn, and the states before and after it.

        >>> ef.parse_record("draw:3=C4 place:z1 draw:1=a2").steps()
        (<Step 1. Ebbe draw:3=C4>, <Step 1. Ebbe place:z1>, <Step 2. Flut draw:1=a2>)

        .. versionadded:: 1.1.0
        """
        return tuple(walk(self.start, self.moves))

    def states(self) -> tuple[GameState, ...]:
        """Return the state before each move, and then the final one."""
        return (*(step.before for step in self.steps()), self.final_state)

    def turns(self) -> tuple[tuple[AnyMove, ...], ...]:
        """Return the moves by their :attr:`Step.turn`. The last may be unfinished."""
        turns = groupby(self.steps(), attrgetter("turn"))
        return tuple(tuple(step.move for step in steps) for _, steps in turns)

    def play(self, *moves: Move) -> Record:
        """Return the record with more moves.

        If the deal is not known, a draw shows a made-up card; see :meth:`play_draw`.

        >>> ef.Record(ef.Deal.from_seed(7), []).play(ef.Draw(1)).moves
        (Draw(1),)

        Args:
            *moves: The moves to add, in order.

        Raises:
            ReplayError: If one of them is illegal, or the game has been forfeited.
        """
        return self._followed_by(_moves(moves))

    def play_draw(self, pile: SupportsIndex, card: Card) -> Record:
        """Return the record with one more draw, which has shown this card.

        >>> table = ef.Record.from_play([], [])
        >>> print(table.play_draw(3, ef.Card.parse("C4")).final_state.drawn_card)
        C4

        Args:
            pile: The pile's number, 1 to 5.
            card: The card that was on top of it.

        Raises:
            ReplayError: If the draw is illegal.
            InvalidValueError: If the mover cannot draw that card, or if the deal is
                known and has another there.

        .. versionadded:: 1.1.0
        """
        return self._followed_by([Draw(pile)], [require("card", card, Card)])

    def forfeit(
        self, side: Side, reason: Literal["resigned", "time"] = "resigned"
    ) -> Record:
        """Return the record ended by a side's loss, whatever the score is.

        The result takes no further move. Its states stay as they are, so ask
        :attr:`outcome`, not ``final_state.is_over``, whether a record has ended.

        >>> record = ef.Record(ef.Deal.from_seed(7), []).forfeit(ef.Side.EBBE, "time")
        >>> record.outcome.winner, record.forfeit_reason
        (Side.FLUT, 'time')

        Args:
            side: The side that loses. It need not be the side to move.
            reason: ``"resigned"``, or ``"time"`` if it has run out of time.

        Raises:
            InvalidValueError: For another reason, or if the game has ended already.

        .. versionadded:: 1.2.0
        """
        require("side", side, Side)
        require_choice("reason", reason, FORFEIT_REASONS)
        if self.outcome is not None:
            raise InvalidValueError(f"the game has ended already: {self.outcome}")
        return self._changed(_forfeit=(side, reason))

    def undo(self, count: SupportsIndex = 1) -> Record:
        """Return the record without its last moves, and the comments on them.

        This takes the same short time however long the game is.

        >>> ef.parse_record("draw:3=C4 place:z1 draw:1=a2").undo(2).moves
        (Draw(3),)

        Args:
            count: How many moves to take back. A forfeit counts as the last move.

        Raises:
            InvalidValueError: If there are not that many moves.
        """
        most = len(self.moves) + bool(self._forfeit)
        count = require_int("the number of moves to undo", count, 0, most)
        if self._forfeit:
            return self._changed(_forfeit=None).undo(count - 1) if count else self
        deal = self.deal
        if deal._origin is Origin.OBSERVED:  # So that a wrong card can be corrected.
            deal = with_origin(deal, Origin.MADE_UP)
        kept = len(self.moves) - count
        checkpoints = self._checkpoints[: kept // CHECKPOINT_GAP + 1]
        reached = kept - kept % CHECKPOINT_GAP
        earlier = self._changed(
            deal=deal,
            moves=self.moves[:reached],
            final_state=redealt(checkpoints[-1], self.deal, self.rules),
            _checkpoints=checkpoints,
        )
        return earlier._followed_by(self.moves[reached:kept])

    def _followed_by(
        self, moves: Iterable[AnyMove], drawn_cards: Iterable[Card] = ()
    ) -> Record:
        game = Transcript(self)
        game.play_all(moves, drawn_cards)
        return game.record()

    def _changed(self, **changes: object) -> Record:
        """Return an unchecked copy; the constructor would replay the whole game."""
        record = object.__new__(Record)
        for name in _FIELDS:
            value = changes[name] if name in changes else getattr(self, name)
            object.__setattr__(record, name, value)
        return record

    def _key(self) -> tuple[object, ...]:
        deal = self.deal
        if not self.deal_is_known:  # Ignore the order of the made-up cards.
            deal = made_up_deal(dealt_piles(deal), self.final_state)
        return self.moves, deal, observe(self._checkpoints[0]), self.tags, self._forfeit

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Record):
            return NotImplemented
        return self._key() == other._key()

    def __hash__(self) -> int:
        return hash(self._key())

    def __reduce__(self) -> tuple[object, ...]:
        # Without the checkpoints, which would be most of the pickle.
        arguments = {f.name: getattr(self, f.name) for f in _ARGUMENTS}
        return partial(Record, **arguments), ()

    def __repr__(self) -> str:
        start = repr(self.deal if self._start is None else self.start)
        forfeit = f", forfeited by {self._forfeit[0]}" if self._forfeit else ""
        return (
            f"<Record of {len(self.moves)} moves{forfeit}, {self.rules}, "
            f"tags={self.tags}, {start if self.deal_is_known else 'deal unknown'}>"
        )


_FIELDS = tuple(attrs.fields_dict(Record))
_ARGUMENTS = tuple(field for field in attrs.fields(Record) if field.init)


def record_from(start: GameState | Observation, tags: Mapping[str, str]) -> Record:
    """Return a game without moves. From an observation, its deal is not known."""
    if isinstance(start, GameState):
        return Record.from_state(start, tags=tags)
    guess = Record.from_state(sample_state(start, Random(0)), tags=tags)
    deal = made_up_deal(dealt_piles(guess.deal), guess.start)
    return attrs.evolve(guess, deal=deal)


def with_real_deal(record: Record) -> Record:
    """Return the record with a real deal; if it had none, shuffle the undrawn cards."""
    if record.deal._origin is Origin.DEALT:
        return record
    state = sample_state(observe(record.final_state), Random())
    drawn = drawn_piles(dealt_piles(record.deal), state)
    piles = (map(concat, drawn[side], state._piles_of(side)) for side in Side)
    return attrs.evolve(record, deal=Deal(*piles))
