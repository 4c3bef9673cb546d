"""A game as the terminal and the page play it."""

from __future__ import annotations

from collections.abc import Mapping

import attrs

import ebbeflut as ef
from ebbeflut._frontend.seating import Seating, player_names, seat_for_retry
from ebbeflut.players import Player, Session

# These tags are no longer true once a game's end is taken back.
_RESULT_TAGS = ("Winner", "Result", "Failure")


@attrs.frozen(eq=False)
class Game:
    """A record and its players. Each step returns a new game.

    Unlike a `Session`, it leaves a table game without a deal until somebody plays on.

    Attributes:
        record: The game so far.
        seating: Who plays.
        is_paused: Whether forced moves and the computer's moves wait for the user.
            A game is paused after a step back, and if it is opened without a deal.
        opened: The record as it was opened. When a table game is shuffled, the cards
            that were seen at the table keep their places, even after an undo.
    """

    record: ef.Record
    seating: Seating
    is_paused: bool
    opened: ef.Record

    @classmethod
    def open(cls, record: ef.Record, seating: Seating) -> Game:
        """Seat the players at a record. A finished game keeps its own players' tags."""
        if record.outcome is None:
            record = attrs.evolve(record, tags={**record.tags, **seating.tags})
        return cls(record, seating, not record.deal_is_known, record)

    @property
    def computers(self) -> Mapping[ef.Side, Player]:
        return self.seating.computers

    @property
    def awaits_computer(self) -> bool:
        """Whether the game goes on and a computer is to move."""
        is_to_move = self.record.final_state.to_move in self.computers
        return is_to_move and self.record.outcome is None

    @property
    def needs_reply(self) -> bool:
        """Whether the front end should call `reply` now, without asking the user."""
        if self.is_paused or self.record.outcome:
            return False
        return self.awaits_computer or len(ef.legal_moves(self.record.final_state)) == 1

    def paused(self) -> Game:
        return attrs.evolve(self, is_paused=True)

    def resumed(self) -> Game:
        return attrs.evolve(self, is_paused=False)

    def play(self, move: ef.Move) -> Game:
        """Make a move for the person who is to move."""
        session = self._session().play(self.record.final_state.to_move, move)
        return attrs.evolve(self, record=session.record, is_paused=False)

    def reply(self) -> Game:
        """Make forced moves and the computer's, until a person has a choice."""
        record = self._session().reply().record
        return attrs.evolve(self, record=record, is_paused=False)

    def resign(self, side: ef.Side) -> Game:
        """Give the game up for a person, whichever side is to move."""
        if side in self.computers:
            raise ef.InvalidValueError(f"the computer plays {side}")
        return attrs.evolve(self, record=self.record.forfeit(side))

    def undo(self) -> Game:
        """Take back a forfeit, or else go back to a person's last choice.

        If there is nothing to take back, the same game is returned.
        """
        count = 1
        if not self.record.forfeit_reason:
            earlier = self._session().undo().record
            count = len(self.record.moves) - len(earlier.moves)
        if count == 0:
            return self
        record = self.record.undo(count)
        if self.record.outcome:
            tags = {k: v for k, v in record.tags.items() if k not in _RESULT_TAGS}
            record = attrs.evolve(record, tags={**tags, **self.seating.tags})
        return attrs.evolve(self, record=record, is_paused=True)

    def retry(self, moment: int) -> Game:
        """Start a new game from the first ``moment`` moves of this one.

        The user plays the side that is then to move.
        """
        record = _without_forfeit(self.record)
        record = record.undo(len(record.moves) - moment)
        # Keep only the players' names. Tags such as the date and the winner describe
        # the old game.
        record = attrs.evolve(record, tags=player_names(record))
        game = Game.open(record, seat_for_retry(record))
        return attrs.evolve(game, opened=self.opened)

    def _session(self) -> Session:
        """Return the game as a session. That shuffles a table game's unseen cards."""
        record = self.record
        if not record.deal_is_known:
            shuffled = Session(_without_forfeit(self.opened)).record
            record = attrs.evolve(record, deal=shuffled.deal)
        return Session(record, self.computers)


def _without_forfeit(record: ef.Record) -> ef.Record:
    return record.undo() if record.forfeit_reason else record
