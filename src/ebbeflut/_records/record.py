"""The record of a game: its start, its moves, and the notes on them."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import Literal, SupportsIndex, TypeAlias, final, get_args

import attrs

from ebbeflut._core.building import new_game
from ebbeflut._core.checks import (
    is_a,
    require,
    require_all,
    require_choice,
    require_int,
)
from ebbeflut._core.components import Card, Side
from ebbeflut._core.deal import Deal, is_complete
from ebbeflut._core.display import ShownAsHtml
from ebbeflut._core.errors import InvalidValueError, with_phrase
from ebbeflut._core.hidden import observe
from ebbeflut._core.moves import AnyMove, Draw, Move
from ebbeflut._core.outcomes import Outcome, outcome
from ebbeflut._core.position import DEFAULT_RULES, Position, Rules, not_a_position
from ebbeflut._core.refusals import IllegalMoveError
from ebbeflut._core.states import GameState, Observation
from ebbeflut._core.transitions import ends_turn
from ebbeflut._records.dealing import (
    UNKNOWN_DEAL,
    completed,
    deal_behind,
    drawn_part,
    is_new_game,
    with_piles_of,
)
from ebbeflut._records.notes import NO_NOTES, frozen_comments, frozen_tags, up_to
from ebbeflut._records.steps import Step, by_turn, require_moves, walk
from ebbeflut._records.transcript import Transcript
from ebbeflut._records.variations import Variation, check_variation, frozen_variations

ForfeitReason: TypeAlias = Literal["resigned", "time"]
FORFEIT_REASONS: tuple[ForfeitReason, ...] = get_args(ForfeitReason)
_SEED_TAGS = ("Seed", "MatchSeed")  # `play_game` and `ebbeflut match` write them.


@final
@attrs.frozen(repr=False)
class Record(ShownAsHtml):
    """A game, finished or not: its deal and its moves, which are checked.

    A record shows where the face-down cards lie, so keep it from the players until
    the game is over, or show them the result of :meth:`without_deal`.
    :func:`attrs.evolve` gives a copy with other tags, comments or variations.

    In a game from a table, :ref:`the deal is not known <unknown-cards>`. Its record
    holds only the cards that were drawn, and takes a draw only with its card
    (:meth:`play_draw`). Once the last card is drawn, the deal is known like any other.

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
        variations: Other lines of play, by the number of moves that come before them.
            Each is a :class:`Variation`, or any sequence of moves.

    Raises:
        ReplayError: If a move is illegal.
        IllegalMoveError: If a move of a variation is illegal.
        InvalidValueError: If a comment or variation lies beyond the last move; if a
            variation is empty or goes on after a draw; or if the deal is that of a
            table game, and a draw reaches a card that was not seen there.

    .. versionadded:: 2.0.0
       ``variations``.
    """

    deal: Deal = attrs.field(validator=is_a(Deal))
    """The piles as they lay before the first draw. If the deal is unknown, they hold
    only the drawn cards. For a record made by :meth:`from_state`, use :attr:`start`
    instead: in such a record's deal, the cards that had been drawn before the start are
    put back on top of the piles, in sorted order."""
    moves: tuple[AnyMove, ...] = attrs.field(converter=require_moves)
    """The moves of both sides, in order."""
    rules: Rules = attrs.field(default=DEFAULT_RULES, validator=is_a(Rules))
    """The rule settings."""
    tags: Mapping[str, str] = attrs.field(default=NO_NOTES, converter=frozen_tags)
    """Any text, such as names and the date. Tags are frozen, and count in equality.
    As in a ``dict``, their order is kept but not compared."""
    comments: Mapping[int, str] = attrs.field(
        default=NO_NOTES, converter=frozen_comments, kw_only=True, eq=False
    )
    """Remarks, each under the number of moves that come before it. They are kept
    without control codes or space around their lines, and do not count in equality."""
    variations: Mapping[int, tuple[Variation, ...]] = attrs.field(
        default=NO_NOTES, converter=frozen_variations, kw_only=True, eq=False
    )
    """Other lines of play, keyed like :attr:`comments`. Each is a :class:`Variation` of
    legal moves from there. It may end with a draw, but never shows that card.
    Variations do not count in equality.

    .. versionadded:: 2.0.0
    .. versionchanged:: 3.0.0
       Each line is a :class:`Variation`, which is still a tuple of moves.
    """
    final_state: GameState = attrs.field(init=False, eq=False)
    """The state after the last move."""

    # These two are arguments only so that `attrs.evolve` passes them on.
    # `_start` is None for a new game, and `_forfeit` is the side and the reason.
    _start: Observation | None = attrs.field(default=None, kw_only=True, alias="_start")
    _forfeit: tuple[Side, ForfeitReason] | None = attrs.field(
        default=None, kw_only=True, alias="_forfeit"
    )

    def __attrs_post_init__(self) -> None:
        if self._start is not None:
            # `evolve` may have changed the deal or the rules, so check the start again.
            start = attrs.evolve(self.start, rules=self.rules)
            object.__setattr__(self, "_start", observe(start))
            if not self.deal_is_known:
                # Each draw is added to the end of its pile in the deal, so the deal
                # must list all cards that were drawn before the start.
                object.__setattr__(self, "deal", deal_behind(start))
        empty = self._changed(moves=(), final_state=self.start, _forfeit=None)
        played = empty._followed_by(self.moves)
        if self._forfeit:
            played = played.forfeit(*self._forfeit)
        object.__setattr__(self, "deal", played.deal)
        object.__setattr__(self, "final_state", played.final_state)
        self._check_notes()

    def _check_notes(self) -> None:
        count = len(self.moves)
        for kind, notes in (("comment", self.comments), ("variation", self.variations)):
            if (last := max(notes, default=0)) > count:
                raise InvalidValueError(
                    f"a {kind} follows move {last}, but there are {count} moves"
                )
        states = self.states() if self.variations else ()
        for moment, lines in self.variations.items():
            for line in lines:
                check_variation(states[moment], line, moment)

    @classmethod
    def from_state(
        cls,
        state: Position,
        moves: Iterable[Move] = (),
        *,
        tags: Mapping[str, str] = NO_NOTES,
    ) -> Record:
        """Record a game from any position, such as a puzzle or the middle of a game.

        >>> puzzle = ef.build_state(ef.Board.parse("v3=B1 x3=D1"), to_move=ef.Side.EBBE)
        >>> record = ef.Record.from_state(puzzle, [ef.Move.parse("up:v3")])
        >>> record.start == puzzle, record.final_state.score(ef.Side.EBBE)
        (True, 1)

        Args:
            state: The first state, with its piles and rules. It may be an observation,
                or a state of a game with an unknown deal. Of its face-down cards, the
                record then keeps only those that ``moves`` draw.
            moves: The moves from there.
            tags: Names, the date or any other text, by name.

        Raises:
            ReplayError: If a move is illegal.
            InvalidValueError: If a move draws a card that ``state`` does not know. Add
                that move with :meth:`play_draw`.

        .. versionadded:: 1.1.0
        .. versionchanged:: 3.0.0
           ``state`` may be an observation, and an unknown deal stays unknown.
        """
        if not isinstance(state, Position):
            raise not_a_position(state)
        start = None if is_new_game(state) else observe(state)
        deal = deal_behind(state)
        return cls(deal, moves, state.rules, tags, _start=start)

    @classmethod
    def from_play(
        cls,
        moves: Iterable[Move],
        drawn_cards: Iterable[Card],
        rules: Rules = DEFAULT_RULES,
        tags: Mapping[str, str] = NO_NOTES,
    ) -> Record:
        """Record a game whose deal nobody knows, from the card that each draw showed.

        To follow the table further, use :meth:`play_draw`.

        >>> record = ef.Record.from_play([ef.Draw(2)], [ef.Card.parse("E5")])
        >>> record.deal_is_known, record.deal
        (False, <Deal ebbe='? ? ? ? ? / E5 ? ? ? ? / ...>)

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
        moves = require_moves(moves)
        cards = require_all("drawn_cards", drawn_cards, Card)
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
        if self._start is None:
            return new_game(deal=self.deal, rules=self.rules)
        return with_piles_of(self.deal, self._start)

    @property
    def deal_is_known(self) -> bool:
        """Whether the :attr:`deal` lists all 50 cards.

        False for a game from a table while it has undrawn cards.

        .. versionadded:: 1.1.0
        """
        return is_complete(self.deal)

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
        turns = by_turn(self.steps())
        return tuple(tuple(step.move for step in steps) for _, steps in turns)

    def play(self, *moves: Move) -> Record:
        """Return the record with more moves.

        >>> ef.Record(ef.Deal.from_seed(7), []).play(ef.Draw(1)).moves
        (Draw(1),)

        Args:
            *moves: The moves to add, in order.

        Raises:
            ReplayError: If one of them is illegal, or the game has been forfeited.
            InvalidValueError: For a draw if the deal is not known. Use
                :meth:`play_draw`, which takes the card.
        """
        return self._followed_by(require_moves(moves))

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

        No move can be added to the new record. Its states stay as they are, so use
        :attr:`outcome`, not ``final_state.is_over``, to tell whether it has ended.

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
            error = InvalidValueError(f"the game has ended already: {self.outcome}")
            raise with_phrase(error, "refusal.game_over")
        return self._changed(_forfeit=(side, reason))

    def undo(self, count: SupportsIndex = 1) -> Record:
        """Return the record without its last moves and their comments and variations.

        This replays the game from its start, so a search should keep states instead.

        A known deal stays known, so the same draws show the same cards again. To
        correct a card of such a game, call :meth:`without_deal` on the result.

        >>> ef.parse_record("draw:3=C4 place:z1 draw:1=a2").undo(2).moves
        (Draw(3),)

        Args:
            count: How many moves to take back. A forfeit counts as the last move.

        Raises:
            InvalidValueError: If there are not that many moves.
        """
        most = len(self.moves) + bool(self._forfeit)
        count = require_int("the number of moves to undo", count, 0, most)
        if not count:
            return self
        kept = most - count
        return attrs.evolve(
            self,
            moves=self.moves[:kept],
            comments=up_to(self.comments, kept),
            variations=up_to(self.variations, kept),
            _forfeit=None,
        )

    def without_deal(self) -> Record:
        """Return the game as a table saw it, which is safe to show to the players.

        The new record lacks the order of the undrawn cards, and the tags ``Seed`` and
        ``MatchSeed``, from which the deal could be computed. Your other tags and your
        comments stay. If every card has been drawn, the deal is still known.

        >>> record = ef.Record(ef.Deal.from_seed(7), [ef.Draw(1)], tags={"Seed": "7"})
        >>> seen = record.without_deal()
        >>> seen == ef.parse_record("draw:1=B3"), seen.deal_is_known, seen.tags
        (True, False, {})

        .. versionadded:: 2.0.0
        """
        deal = drawn_part(self.deal, self.final_state)
        tags = {
            name: text for name, text in self.tags.items() if name not in _SEED_TAGS
        }
        state = with_piles_of(deal, self.final_state)
        return self._changed(deal=deal, tags=frozen_tags(tags), final_state=state)

    def _followed_by(
        self, moves: Iterable[AnyMove], drawn_cards: Iterable[Card] = ()
    ) -> Record:
        game = Transcript(self)
        game.play_all(moves, drawn_cards)
        return game.record()

    def _next_turn(self) -> int:
        """Return the number of the turn that a further move would belong to."""
        return 1 + sum(ends_turn(step.before, step.move) for step in self.steps())

    def _replay_error(self, error: IllegalMoveError) -> ReplayError:
        """Make the error for an illegal move after this record's last."""
        return ReplayError(error, self._next_turn(), self)

    def _changed(self, **changes: object) -> Record:
        """Return an unchecked copy; the constructor would replay the whole game."""
        record = object.__new__(Record)
        for name in _FIELDS:
            value = changes[name] if name in changes else getattr(self, name)
            object.__setattr__(record, name, value)
        return record

    def __repr__(self) -> str:
        start = repr(self.deal if self._start is None else self.start)
        forfeit = f", forfeited by {self._forfeit[0]}" if self._forfeit else ""
        return (
            f"<Record of {len(self.moves)} moves{forfeit}, {self.rules}, "
            f"tags={self.tags}, {start if self.deal_is_known else 'deal unknown'}>"
        )


_FIELDS = tuple(attrs.fields_dict(Record))


class ReplayError(IllegalMoveError):
    """An illegal move among the moves of a :class:`Record`.

    Attributes:
        turn (int): The number of the turn, as a record's text counts them.
        record (Record): The valid part of the game, up to that move.
    """

    def __init__(self, error: IllegalMoveError, turn: int, record: Record) -> None:
        super().__init__(f"turn {turn}: {error}", error.move, error.reason)
        vars(self).update(vars(error))
        self.turn = turn
        self.record = record


def with_real_deal(record: Record, order: Deal | None = None) -> Record:
    """Complete the deal of an unfinished game, if that deal is not known.

    The undrawn cards are dealt in the order that they have in ``order``, by default
    a random one. A game that has ended draws no more, and stays as it is.
    """
    if record.deal_is_known or record.outcome:
        return record
    return attrs.evolve(record, deal=completed(record.deal, order or Deal.shuffled()))
