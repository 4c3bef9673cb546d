"""Adding moves to a record, without replaying the ones that it has."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING

from ebbeflut._core.cards import Card
from ebbeflut._core.deal import Origin
from ebbeflut._core.errors import InvalidValueError
from ebbeflut._core.hidden import with_next_card
from ebbeflut._core.legality import is_legal
from ebbeflut._core.moves import AnyMove, Draw
from ebbeflut._core.refusals import IllegalMoveError, Reason, refusal
from ebbeflut._core.sides import Side
from ebbeflut._core.transitions import apply_move, ends_turn
from ebbeflut._records.dealing import (
    dealt_piles,
    drawn_piles,
    made_up_deal,
    redealt,
    with_origin,
)
from ebbeflut._records.errors import ReplayError
from ebbeflut._records.notes import comments_up_to, frozen_comments

if TYPE_CHECKING:
    from ebbeflut._records.record import Record

CHECKPOINT_GAP = 32
"""A record keeps a state every 32 moves, so that ``undo`` replays only a few."""


class Transcript:
    """A mutable builder of a record. If the deal is unknown, draws fill it in."""

    def __init__(self, base: Record) -> None:
        self.moves = list(base.moves)
        self.state = base.final_state
        self._base = base
        self._deal_is_known = base.deal_is_known
        self._checkpoints = list(base._checkpoints)
        self._learnt: dict[Side, list[list[Card]]] = {}

    def play_all(self, moves: Iterable[AnyMove], drawn_cards: Iterable[Card]) -> None:
        """Add moves, with a card for each draw or with none at all."""
        cards = iter(drawn_cards)
        for move in moves:
            if type(move) is Draw and (card := next(cards, None)):
                self.draw(move, card)
            else:
                self.play(move)

    def play(self, move: AnyMove) -> None:
        """Add a move."""
        try:
            if self._base._forfeit:
                raise refusal(self.state, move, Reason.GAME_OVER)
            self.state = apply_move(self.state, move)
        except IllegalMoveError as error:
            valid = self.record()
            raise ReplayError(error, _next_turn(valid), valid) from None
        self.moves.append(move)
        if len(self.moves) % CHECKPOINT_GAP == 0:
            self._checkpoints.append(self.state)

    def draw(self, move: Draw, card: Card) -> None:
        """Add a draw that shows this card.

        If the deal is unknown, use this for every draw or for none.
        """
        try:
            self._put_on_top(move, card)
        except InvalidValueError as error:
            # If the draw itself is illegal, playing it gives the better message.
            if is_legal(self.state, move) and not self._base._forfeit:
                turn = _next_turn(self.record())
                raise InvalidValueError(f"turn {turn}: {error}") from None
        self.play(move)

    def _put_on_top(self, move: Draw, card: Card) -> None:
        if not self._deal_is_known:
            self._learn(move.pile, card)
        elif (card,) != self.state.pile(self.state.to_move, move.pile)[:1]:
            raise InvalidValueError(
                f"by the deal, '{move}' does not show {card}; "
                "if the deal is not known, leave it out"
            )

    def _learn(self, pile: int, card: Card) -> None:
        self.state = with_next_card(self.state, pile, card)
        if not self._learnt:
            drawn = drawn_piles(dealt_piles(self._base.deal), self.state)
            self._learnt = {side: list(map(list, drawn[side])) for side in Side}
        self._learnt[card.side][pile - 1].append(card)

    def record(self, comments: Mapping[int, str] | None = None) -> Record:
        """Return the game so far, with other comments if any are given."""
        base, state = self._base, self.state
        comments = base.comments if comments is None else frozen_comments(comments)
        deal = made_up_deal(self._learnt, state) if self._learnt else base.deal
        if self._learnt:
            state = redealt(state, deal, base.rules)
        if deal._origin is Origin.MADE_UP and state.is_over:
            deal = with_origin(deal, Origin.OBSERVED)
        elif deal._origin is Origin.OBSERVED and not state.is_over:
            # A new game on the deal of a finished one, whose cards are all known.
            deal = with_origin(deal, Origin.DEALT)
        return base._changed(
            deal=deal,
            moves=tuple(self.moves),
            comments=comments_up_to(comments, len(self.moves)),
            final_state=state,
            _checkpoints=tuple(self._checkpoints),
        )


def _next_turn(record: Record) -> int:
    """Return the number of the turn that a further move would belong to."""
    if not (steps := record.steps()):
        return 1
    return steps[-1].turn + ends_turn(steps[-1].before, steps[-1].move)
