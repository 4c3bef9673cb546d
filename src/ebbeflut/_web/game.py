"""A game at the page: who plays which side, and what each click leads to."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property
from random import Random

import attrs

import ebbeflut as ef
from ebbeflut.players import SearchPlayer

PERSON = "human"  # As in the tags of `ebbeflut play`, so that each opens the other's.
FIRST_LEVEL = "easy"


@attrs.frozen
class Game:
    """A record, whose tags ``Ebbe`` and ``Flut`` name a level for the computer."""

    record: ef.Record

    @classmethod
    def new(cls, side: ef.Side = ef.Side.EBBE, opponent: str = FIRST_LEVEL) -> Game:
        """Deal a game against a level or a second person."""
        if opponent != PERSON:
            SearchPlayer(opponent)  # It refuses what is no level.
        tags = {str(each): PERSON if each is side else opponent for each in ef.Side}
        return cls(ef.Record(ef.Deal.shuffled(), (), tags=tags))

    @property
    def state(self) -> ef.GameState:
        """The state after the last move."""
        return self.record.final_state

    @cached_property
    def steps(self) -> tuple[ef.Step, ...]:
        """The steps of the record."""
        return self.record.steps()

    @cached_property
    def computer(self) -> ef.Side | None:
        """The side that the computer plays. If the tags give it both, Flut."""
        for side in reversed(ef.Side):
            if self.name(side) in SearchPlayer.LEVELS:
                return side
        return None

    @property
    def awaits_computer(self) -> bool:
        """Whether the next move is the computer's."""
        return not self.state.is_over and self.state.to_move is self.computer

    def name(self, side: ef.Side) -> str:
        """Return who plays a side, as the tags have it."""
        return self.record.tags.get(str(side), PERSON)

    def choices(self) -> tuple[ef.AnyMove, ...]:
        """Return the moves that a person can make now."""
        return () if self.awaits_computer else ef.legal_moves(self.state)

    def after(self, move: ef.AnyMove) -> Game:
        """Make a person's move."""
        if self.awaits_computer:
            raise ef.InvalidValueError("it is the computer's move")
        return self._played([move])._with_idle_turns_ended()

    def after_reply(self) -> Game:
        """Let the computer play until a person has a choice. This takes a while."""
        game = self
        while game.awaits_computer:
            player = SearchPlayer(game.name(game.state.to_move))
            game = game._played(game._answer_of(player))._with_idle_turns_ended()
        return game

    def hint(self) -> Sequence[ef.AnyMove]:
        """Return what the computer would play, up to the draw or the turn's end."""
        return self._answer_of(SearchPlayer())

    def moves_to_undo(self) -> int:
        """Count the moves back to a person's last choice; 0 if there has been none."""
        for count, step in enumerate(reversed(self.steps), start=1):
            if step.before.to_move is not self.computer and not _must_end(step.before):
                return count
        return 0

    def undone(self) -> Game:
        """Go back to a person's last choice."""
        return Game(self.record.undo(self.moves_to_undo()))

    def text(self) -> str:
        """Return the record's text. Until the game is over, it tells no deal."""
        if self.state.is_over:
            return ef.format_record(self.record)
        # Any other tag, and any comment, could name a seed or the cards to come.
        names = {str(side): self.name(side) for side in ef.Side}
        bare = attrs.evolve(self.record, tags=names, comments={})
        return ef.format_record(bare, with_deal=False)

    def _answer_of(self, player: SearchPlayer) -> Sequence[ef.AnyMove]:
        # Seeded by what lies open, so that neither a reload nor undo changes a reply.
        return player(ef.observe(self.state), Random(str(self.state)))

    def _played(self, moves: Sequence[ef.AnyMove]) -> Game:
        record = self.record
        for move in moves:
            state = record.final_state
            if (
                isinstance(move, ef.Draw)
                and state.owes_draw
                and not record.deal_is_known
            ):
                card = Random().choice(state.undrawn_cards(state.to_move))
                record = record.play_draw(move.pile, card)
            else:
                record = record.play(move)
        return Game(record)

    def _with_idle_turns_ended(self) -> Game:
        """Spare people the click on ``end`` when they can do nothing else."""
        game = self
        while not game.awaits_computer and _must_end(game.state):
            game = game._played([ef.EndTurn()])
        return game


def _must_end(state: ef.Position) -> bool:
    return ef.legal_moves(state) == (ef.EndTurn(),)
