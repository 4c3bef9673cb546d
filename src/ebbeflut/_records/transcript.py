"""Adding moves to a record, without replaying the ones that it has."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING

from ebbeflut._core.components import SEAT, Card
from ebbeflut._core.errors import InvalidValueError
from ebbeflut._core.hidden import with_next_card
from ebbeflut._core.legality import is_legal
from ebbeflut._core.moves import AnyMove, Draw
from ebbeflut._core.refusals import IllegalMoveError, Reason, refusal
from ebbeflut._core.transitions import apply_move
from ebbeflut._records.dealing import drawn_piles, made_up_deal, with_piles_of
from ebbeflut._records.notes import frozen_comments, up_to

if TYPE_CHECKING:
    from ebbeflut._records.record import Record


class Transcript:
    """A mutable builder of a record. If the deal is unknown, draws fill it in."""

    def __init__(self, base: Record) -> None:
        self.moves = list(base.moves)
        self.state = base.final_state
        self._base = base
        self._made_up = set(base.deal._made_up)
        self._drawn: list[list[tuple[Card, ...]]] = []  # Only for an unknown deal.
        if self._made_up:
            self._drawn = list(map(list, drawn_piles(base.deal, self.state)))

    def play_all(self, moves: Iterable[AnyMove], drawn_cards: Iterable[Card]) -> None:
        """Add moves, with a card for each draw or with none at all."""
        cards = iter(drawn_cards)
        for move in moves:
            self.play(move, next(cards, None) if type(move) is Draw else None)

    def play(self, move: AnyMove, shown: Card | None = None) -> None:
        """Add a move. A draw needs the card that it shows, unless the deal has that."""
        if shown and type(move) is Draw:
            try:
                self._put_on_top(move, shown)
            except InvalidValueError as error:
                # If the draw itself is illegal, playing it gives the better message.
                if is_legal(self.state, move) and not self._base._forfeit:
                    raise self._error(str(error)) from None
        try:
            if self._base._forfeit:
                raise refusal(self.state, move, Reason.GAME_OVER)
            after = apply_move(self.state, move)
        except IllegalMoveError as error:
            raise self.record()._replay_error(error) from None
        if self._drawn and type(move) is Draw and (card := after.drawn_card):
            if card in self._made_up:
                raise self._error(
                    f"the deal is unknown, so '{move}' needs the card that it shows: "
                    "use play_draw, or let a Session deal the undrawn cards"
                )
            self._drawn[SEAT[card.side]][move.pile - 1] += (card,)
        self.state = after
        self.moves.append(move)

    def _put_on_top(self, move: Draw, card: Card) -> None:
        """Put the card where the draw finds it, or check that the deal has it there."""
        if not self._base.deal_is_known:
            self.state = with_next_card(self.state, move.pile, card)
            self._made_up.discard(card)
        elif (card,) != self.state.pile(self.state.to_move, move.pile)[:1]:
            raise InvalidValueError(
                f"by the deal, '{move}' does not show {card}; "
                "if the deal is not known, leave it out"
            )

    def _error(self, problem: str) -> InvalidValueError:
        return InvalidValueError(f"turn {self.record()._next_turn()}: {problem}")

    def record(self, comments: Mapping[int, str] | None = None) -> Record:
        """Return the game so far, with other comments if any are given."""
        base, deal, state = self._base, self._base.deal, self.state
        if not base.deal_is_known:
            deal = made_up_deal(tuple(map(tuple, self._drawn)))
            state = with_piles_of(deal, state)
        comments = base.comments if comments is None else frozen_comments(comments)
        return base._changed(
            deal=deal,
            moves=tuple(self.moves),
            comments=up_to(comments, len(self.moves)),
            variations=up_to(base.variations, len(self.moves)),
            final_state=state,
        )
