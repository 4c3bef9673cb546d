"""Adding moves to a record, without replaying the ones that it has."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING

from ebbeflut._core.components import SEAT, Card
from ebbeflut._core.deal import unchecked_deal
from ebbeflut._core.errors import InvalidValueError
from ebbeflut._core.hidden import with_next_card
from ebbeflut._core.legality import is_legal
from ebbeflut._core.moves import AnyMove, Draw
from ebbeflut._core.refusals import IllegalMoveError, Reason, refusal
from ebbeflut._core.states import GameState
from ebbeflut._core.transitions import apply_move
from ebbeflut._records.dealing import drawn_part, with_piles_of
from ebbeflut._records.notes import frozen_comments, up_to

if TYPE_CHECKING:
    from ebbeflut._records.record import Record


class Transcript:
    """A mutable builder of a record. If the deal is unknown, draws fill it in."""

    def __init__(self, base: Record) -> None:
        self.moves = list(base.moves)
        self.state = base.final_state
        self._base = base
        self._deal_is_known = base.deal_is_known
        # For an unknown deal: the cards that were drawn, by side and pile.
        self._drawn: list[list[tuple[Card, ...]]] = []
        if not self._deal_is_known:
            drawn = drawn_part(base.deal, self.state)
            self._drawn = [list(drawn.ebbe), list(drawn.flut)]

    def play_all(self, moves: Iterable[AnyMove], drawn_cards: Iterable[Card]) -> None:
        """Add moves. ``drawn_cards`` has a card for each draw, or is empty."""
        cards = iter(drawn_cards)
        for move in moves:
            self.play(move, next(cards, None) if type(move) is Draw else None)

    def play(self, move: AnyMove, shown: Card | None = None) -> None:
        """Add a move. A draw needs the card that it shows, unless the deal has that."""
        try:
            if self._base._forfeit:
                raise refusal(self.state, move, Reason.GAME_OVER)
            if type(move) is not Draw:
                self.state = apply_move(self.state, move)
            elif self._deal_is_known:
                self.state = self._draw_from_the_deal(move, shown)
            else:
                self.state = self._draw_and_note(move, shown)
        except IllegalMoveError as error:
            raise self.record()._replay_error(error) from None
        except InvalidValueError as error:
            turn = self.record()._next_turn()
            raise InvalidValueError(f"turn {turn}: {error}") from None
        self.moves.append(move)

    def _draw_from_the_deal(self, move: Draw, shown: Card | None) -> GameState:
        after = apply_move(self.state, move)
        if shown and shown != after.drawn_card:
            raise InvalidValueError(
                f"by the deal, '{move}' does not show {shown}; "
                "if the deal is not known, leave it out"
            )
        return after

    def _draw_and_note(self, move: Draw, shown: Card | None) -> GameState:
        """Draw in a game with an unknown deal, and add the card to that deal."""
        before = self.state
        # If the draw is illegal, skip this step and let `apply_move` refuse it below.
        if shown and is_legal(before, move):
            before = with_next_card(before, move.pile, shown)
        try:
            after = apply_move(before, move)
        except InvalidValueError:
            # `apply_move` has met an unseen card. Its message advises functions for
            # states, so replace it with one that says what to do with a record.
            raise InvalidValueError(
                f"the deal is unknown, so '{move}' needs the card that it shows: "
                "use play_draw, or let a Session deal the undrawn cards"
            ) from None
        assert after.drawn_card is not None
        self._drawn[SEAT[after.to_move]][move.pile - 1] += (after.drawn_card,)
        return after

    def record(self, comments: Mapping[int, str] | None = None) -> Record:
        """Return the game so far. If ``comments`` are given, they replace the old."""
        base, deal, state = self._base, self._base.deal, self.state
        if not self._deal_is_known:
            # The record keeps only the cards that its own moves have drawn.
            deal = unchecked_deal(map(tuple, self._drawn))
            state = with_piles_of(deal, state)
        comments = base.comments if comments is None else frozen_comments(comments)
        return base._changed(
            deal=deal,
            moves=tuple(self.moves),
            comments=up_to(comments, len(self.moves)),
            variations=up_to(base.variations, len(self.moves)),
            final_state=state,
        )
