"""A game from its start on."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from functools import partial
from itertools import groupby
from operator import attrgetter
from random import Random
from typing import SupportsIndex, cast, final

import attrs

from ebbeflut._core.building import new_game
from ebbeflut._core.cards import Card
from ebbeflut._core.checks import is_a, require, require_all, require_int
from ebbeflut._core.deal import Deal
from ebbeflut._core.display import ShownAsHtml
from ebbeflut._core.errors import InvalidValueError
from ebbeflut._core.hidden import observe, sample_state
from ebbeflut._core.moves import AnyMove, Draw, Move
from ebbeflut._core.outcomes import Outcome, outcome
from ebbeflut._core.position import DEFAULT_RULES, Rules
from ebbeflut._core.sides import Side
from ebbeflut._core.states import GameState, Observation, not_a_state
from ebbeflut._records.dealing import (
    SORTED_DEAL,
    deal_behind,
    dealt_piles,
    is_new_game,
    made_up_deal,
    redealt,
)
from ebbeflut._records.notes import NO_COMMENTS, NO_TAGS, frozen_comments, frozen_tags
from ebbeflut._records.steps import Step, walk
from ebbeflut._records.transcript import CHECKPOINT_GAP, Transcript


def _moves(moves: Iterable[Move]) -> tuple[AnyMove, ...]:
    return cast("tuple[AnyMove, ...]", require_all("moves", moves, Move))


@final
@attrs.frozen(repr=False, eq=False)
class Record(ShownAsHtml):
    """A checked game, finished or not: its start and its moves.

    A record shows where the face-down cards lie, so keep it from the players until
    the game is over. :func:`attrs.evolve` gives one with other tags or comments,
    whatever its start.

    >>> record = ef.Record(ef.Deal.from_seed(7), [], tags={"Ebbe": "Anna"})
    >>> record = record.play(ef.Draw(1), ef.Place(ef.Square.Z1))
    >>> record.final_state.board
    Board.parse('z1=B3')
    >>> record.undo().moves
    (Draw(1),)

    Raises:
        ReplayError: If a move is illegal.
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

    # These two are arguments only so that `attrs.evolve` passes them on. The first is
    # the start, unless that is a new game. The second is the deal if that is made up,
    # and no mere flag, so that a deal that is evolved into its place counts as real.
    _origin: GameState | None = attrs.field(default=None, kw_only=True, alias="_origin")
    _made_up: Deal | None = attrs.field(default=None, kw_only=True, alias="_made_up")
    # Their face-down cards may lie as in an earlier made-up deal.
    _checkpoints: tuple[GameState, ...] = attrs.field(init=False)

    def __attrs_post_init__(self) -> None:
        if self._origin is None:
            start = new_game(deal=self.deal, rules=self.rules)
        else:
            start = redealt(self._origin, self.deal, self.rules)
        empty = self._changed(moves=(), final_state=start, _checkpoints=(start,))
        played = empty._followed_by(self.moves)
        for name in ("final_state", "_made_up", "_checkpoints"):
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

        Raises:
            ReplayError: If a move is illegal.
        """
        if not isinstance(state, GameState):
            raise not_a_state(state)
        origin = None if is_new_game(state) else state
        return cls(deal_behind(state), moves, state.rules, tags, _origin=origin)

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
        empty = cls(SORTED_DEAL, (), rules, tags, _made_up=SORTED_DEAL)
        return empty._followed_by(moves, cards)

    @property
    def start(self) -> GameState:
        """The state before the first move."""
        return redealt(self._checkpoints[0], self.deal, self.rules)

    @property
    def deal_is_known(self) -> bool:
        """Whether the face-down cards really lie as this record has them.

        In a game from a table their order is made up, as long as any are left. This
        does not count in equality.
        """
        if self._made_up != self.deal:
            return True
        return not any(any(self.final_state.pile_sizes(side)) for side in Side)

    @property
    def outcome(self) -> Outcome | None:
        """The result, or ``None`` if the game is not over."""
        return outcome(self.final_state)

    def steps(self) -> tuple[Step, ...]:
        """Return each move with its turn, and the states before and after it.

        >>> ef.parse_record("draw:3=C4 place:z1 draw:1=a2").steps()
        (<Step 1. Ebbe draw:3=C4>, <Step 1. Ebbe place:z1>, <Step 2. Flut draw:1=a2>)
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

        Raises:
            ReplayError: If one of them is illegal.
        """
        return self._followed_by(_moves(moves))

    def play_draw(self, pile: SupportsIndex, card: Card) -> Record:
        """Return the record with one more draw, which has shown this card.

        >>> table = ef.Record.from_play([], [])
        >>> print(table.play_draw(3, ef.Card.parse("C4")).final_state.drawn_card)
        C4

        Raises:
            ReplayError: If the draw is illegal.
            InvalidValueError: If the mover cannot draw that card, or if the deal is
                known and has another there.
        """
        return self._followed_by([Draw(pile)], [require("card", card, Card)])

    def undo(self, count: SupportsIndex = 1) -> Record:
        """Return the record without its last moves, and the comments on them.

        This takes the same short time however long the game is.

        Raises:
            InvalidValueError: If there are not that many moves.
        """
        count = require_int("the number of moves to undo", count, 0, len(self.moves))
        kept = len(self.moves) - count
        checkpoints = self._checkpoints[: kept // CHECKPOINT_GAP + 1]
        reached = kept - kept % CHECKPOINT_GAP
        earlier = self._changed(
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
        if not self.deal_is_known:  # Draws that were undone have left their mark on it.
            deal = made_up_deal(dealt_piles(deal), self.final_state)
        return self.moves, deal, observe(self._checkpoints[0]), self.tags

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
        start = repr(self.deal if self._origin is None else self.start)
        return (
            f"<Record of {len(self.moves)} moves, {self.rules}, tags={self.tags}, "
            f"{start if self.deal_is_known else 'deal unknown'}>"
        )


_FIELDS = tuple(attrs.fields_dict(Record))
_ARGUMENTS = tuple(field for field in attrs.fields(Record) if field.init)


def record_from(start: GameState | Observation, tags: Mapping[str, str]) -> Record:
    """Return a game without moves. From an observation, its deal is not known."""
    if isinstance(start, GameState):
        return Record.from_state(start, tags=tags)
    guess = Record.from_state(sample_state(start, Random(0)), tags=tags)
    deal = made_up_deal(dealt_piles(guess.deal), guess.start)
    return attrs.evolve(guess, deal=deal, _made_up=deal)
