"""A game from its deal on."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from itertools import accumulate
from typing import SupportsIndex, cast, final

import attrs

from ebbeflut._formats.errors import ReplayError
from ebbeflut._formats.frozen_map import FrozenMap
from ebbeflut._rules.building import new_game
from ebbeflut._rules.hidden import with_next_card
from ebbeflut._rules.legality import is_legal
from ebbeflut._rules.transitions import apply_move, ends_turn
from ebbeflut._values.base import Value
from ebbeflut._values.cards import Card
from ebbeflut._values.checks import is_a, require, require_all, require_int, wrong_type
from ebbeflut._values.deal import Deal
from ebbeflut._values.errors import IllegalMoveError, InvalidValueError
from ebbeflut._values.moves import AnyMove, Draw, Move
from ebbeflut._values.piles import NO_PILES, Piles, fill_piles
from ebbeflut._values.position import DEFAULT_RULES, Rules
from ebbeflut._values.sides import Side
from ebbeflut._values.state import GameState


def _moves(moves: Iterable[Move]) -> tuple[AnyMove, ...]:
    return cast("tuple[AnyMove, ...]", require_all("moves", moves, Move))


def _tags(tags: Mapping[str, str]) -> Mapping[str, str]:
    if not isinstance(tags, Mapping):
        raise wrong_type("tags", "a mapping of text to text", tags)
    require_all("the tags' names", tags, str)
    require_all("the tags' values", tags.values(), str)
    return FrozenMap(tags)


def _comments(comments: Mapping[int, str]) -> Mapping[int, str]:
    if not isinstance(comments, Mapping):
        raise wrong_type("comments", "a mapping of move counts to text", comments)
    tidy = {}
    for count, text in comments.items():
        lines = [
            re.sub(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff]", " ", line).strip()
            for line in require("a comment", text, str).splitlines()
        ]
        tidy[require_int("a comment's move count", count, 0)] = "\n".join(lines).strip()
    return FrozenMap({count: text for count, text in sorted(tidy.items()) if text})


@final
@attrs.frozen(repr=False)
class Record(Value):
    """A checked game, finished or not: the deal and the moves.

    A record shows where the face-down cards lie, so keep it from the players until
    the game is over.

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
    """The piles before the first move."""
    moves: tuple[AnyMove, ...] = attrs.field(converter=_moves)
    """The moves of both sides, in order."""
    rules: Rules = attrs.field(default=DEFAULT_RULES, validator=is_a(Rules))
    """The rule settings."""
    tags: Mapping[str, str] = attrs.field(default=FrozenMap({}), converter=_tags)
    """Any text, such as names and the date. Tags are frozen, and count in equality."""
    comments: Mapping[int, str] = attrs.field(
        default=FrozenMap({}), converter=_comments, eq=False, kw_only=True
    )
    """Remarks, each under the number of moves that come before it. They are kept
    without control codes or space around their lines, and do not count in equality."""
    final_state: GameState = attrs.field(init=False, eq=False)
    """The state after the last move."""

    def __attrs_post_init__(self) -> None:
        state = new_game(deal=self.deal, rules=self.rules)
        object.__setattr__(self, "final_state", self._replay(state, self.moves, 0))
        if (last := max(self.comments, default=0)) > len(self.moves):
            raise InvalidValueError(
                f"a comment follows move {last}, but there are {len(self.moves)} moves"
            )

    def _replay(
        self, state: GameState, moves: tuple[AnyMove, ...], start: int
    ) -> GameState:
        """Go on from ``state``, which the first ``start`` of the moves lead to."""
        for count in range(start, len(moves)):
            try:
                state = apply_move(state, moves[count])
            except IllegalMoveError as error:
                valid = self._with_moves(moves[:count])
                raise ReplayError(error, _turn_number(valid), valid) from None
        return state

    def _with_moves(self, moves: tuple[AnyMove, ...]) -> Record:
        comments = {n: text for n, text in self.comments.items() if n <= len(moves)}
        return attrs.evolve(self, moves=moves, comments=comments)

    @classmethod
    def from_play(
        cls,
        moves: Iterable[Move],
        drawn_cards: Iterable[Card],
        rules: Rules = DEFAULT_RULES,
        tags: Mapping[str, str] = FrozenMap({}),
    ) -> Record:
        """Record a game whose deal nobody knows, from the card that each draw showed.

        The cards that were not drawn are dealt under the others, in sorted order.
        That order is made up, and :meth:`play` would draw from it. To follow the
        table further, call this again with the longer lists.

        >>> record = ef.Record.from_play([ef.Draw(2)], [ef.Card.parse("E5")])
        >>> print(*record.deal.ebbe[1])
        E5 B1 B2 B3 B4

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
        game, supply = Transcript(None, rules, tags), iter(cards)
        for move in moves:
            game.play(move, next(supply) if isinstance(move, Draw) else None)
        return game.record()

    def states(self) -> tuple[GameState, ...]:
        """Return the state before each move, and then the final one."""
        start = new_game(deal=self.deal, rules=self.rules)
        return tuple(accumulate(self.moves, apply_move, initial=start))

    def turns(self) -> tuple[tuple[AnyMove, ...], ...]:
        """Return the moves turn by turn, as a record's text has them on its lines.

        Each side's set-up, a challenge and a correction count as turns of their own.
        The last turn may be unfinished.
        """
        turns: list[list[AnyMove]] = [[]]
        for state, move in zip(self.states(), self.moves, strict=False):
            turns[-1].append(move)
            if ends_turn(state, move):
                turns.append([])
        return tuple(tuple(turn) for turn in turns if turn)

    def play(self, *moves: Move) -> Record:
        """Return the record with more moves.

        Raises:
            ReplayError: If one of them is illegal.
        """
        longer = self.moves + _moves(moves)
        state = self._replay(self.final_state, longer, len(self.moves))
        # The constructor would replay the whole game again.
        record = object.__new__(Record)
        changes = {"moves": longer, "final_state": state}
        for name, value in (attrs.asdict(self, recurse=False) | changes).items():
            object.__setattr__(record, name, value)
        return record

    def undo(self, count: SupportsIndex = 1) -> Record:
        """Return the record without its last moves, and the comments on them.

        Raises:
            InvalidValueError: If there are not that many moves.
        """
        count = require_int("the number of moves to undo", count, 0, len(self.moves))
        return self._with_moves(self.moves[: len(self.moves) - count])

    def __repr__(self) -> str:
        return (
            f"<Record of {len(self.moves)} moves, {self.rules}, tags={self.tags}, "
            f"{self.deal}>"
        )


def _turn_number(record: Record) -> int:
    """Return the number of the turn that the next move would belong to."""
    return 1 + sum(map(ends_turn, record.states(), record.moves))


class Transcript:
    """A record in the making. Without a deal, it learns one from the drawn cards."""

    def __init__(
        self, deal: Deal | None, rules: Rules, tags: Mapping[str, str]
    ) -> None:
        self.deal = deal
        self.tags = tags
        self.moves: list[AnyMove] = []
        self.turn = 1
        self.state = new_game(deal=deal or Deal.from_seed(0), rules=rules)
        self._drawn = {side: [list(pile) for pile in NO_PILES] for side in Side}

    def play(self, move: AnyMove, card: Card | None) -> None:
        """Add a move. ``card`` is what it shows, if it is a draw."""
        try:
            after = apply_move(self._showing(move, card), move)
        except IllegalMoveError as error:
            raise ReplayError(error, self.turn, self.record()) from None
        except InvalidValueError as error:
            raise InvalidValueError(f"turn {self.turn}: {error}") from None
        self.turn += ends_turn(self.state, move)
        self.state = after
        self.moves.append(move)

    def _showing(self, move: AnyMove, card: Card | None) -> GameState:
        state = self.state
        if not isinstance(move, Draw) or not is_legal(state, move):
            return state
        if self.deal is not None:
            if card not in (None, state.pile(state.to_move, move.pile)[0]):
                raise InvalidValueError(
                    f"by the deal, '{move}' does not show {card}; "
                    "if the deal is not known, leave it out"
                )
            return state
        if card is None:
            raise InvalidValueError(
                f"without a deal, each draw needs its card, as in '{move}=C4'"
            )
        state = with_next_card(state, move.pile, card)
        self._drawn[card.side][move.pile - 1].append(card)
        return state

    def record(self, comments: Mapping[int, str] = FrozenMap({})) -> Record:
        """Return the game so far."""
        deal = self.deal or Deal(*map(self._piles, Side))
        return Record(deal, self.moves, self.state.rules, self.tags, comments=comments)

    def _piles(self, side: Side) -> Piles:
        drawn = tuple(map(tuple, self._drawn[side]))
        return fill_piles(drawn, self.state.undrawn_cards(side))
