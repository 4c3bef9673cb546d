"""A game between people and computer players."""

from __future__ import annotations

from collections.abc import Mapping
from random import Random
from typing import final

import attrs

import ebbeflut as ef
from ebbeflut._core.base import Value
from ebbeflut._core.checks import require
from ebbeflut._core.errors import with_phrase
from ebbeflut._records.notes import FrozenMap
from ebbeflut._records.record import with_real_deal
from ebbeflut.players._games import Player, play_answer, require_player


class OutOfTurnError(ef.InvalidValueError):
    """A person has tried to move in a :class:`Session` while the other side is to move.

    :func:`~ebbeflut.explain` words it for the player.

    .. versionadded:: 2.0.0
    """


def _playable(record: ef.Record) -> ef.Record:
    return with_real_deal(require("record", record, ef.Record))


def _players_by_side(computers: Mapping[ef.Side, Player]) -> Mapping[ef.Side, Player]:
    require("computers", computers, Mapping, "a mapping of sides to players")
    for side, player in computers.items():
        require("each key of computers", side, ef.Side)
        require_player(f"the computer for {side}", player)
    return FrozenMap(dict(computers))


@final
@attrs.frozen(repr=False)
class Session(Value):
    """A game between people and computer players. Each step returns a new session.

    >>> from ebbeflut.players import GreedyPlayer, Session
    >>> record = ef.Record(ef.Deal.from_seed(7), [])
    >>> session = Session(record, {ef.Side.FLUT: GreedyPlayer()})
    >>> session = session.play(ef.Side.EBBE, ef.Draw(1))
    >>> session = session.play(ef.Side.EBBE, ef.Place(ef.Square.Z1))
    >>> session.awaits_computer, session.reply().awaits_computer
    (True, False)

    Args:
        record: The game so far. If its deal is unknown, the undrawn cards are
            shuffled now, and the session's record has that as its known deal. A game
            that has ended is left as it is, until :meth:`undo` reopens it.
        computers: The computer player of either side or both. People play the rest.

    .. versionadded:: 1.2.0
    """

    record: ef.Record = attrs.field(converter=_playable)
    """The game so far. It holds the deal, so keep it from the players."""
    computers: Mapping[ef.Side, Player] = attrs.field(
        default=FrozenMap[ef.Side, Player]({}), converter=_players_by_side
    )
    """The computer players by side."""

    @property
    def awaits_computer(self) -> bool:
        """Whether the game goes on and a computer is to move."""
        is_to_move = self.record.final_state.to_move in self.computers
        return is_to_move and self.record.outcome is None

    def play(self, side: ef.Side, move: ef.Move | str) -> Session:
        """Make one move for the person who plays ``side``.

        >>> from ebbeflut.players import Session
        >>> session = Session(ef.Record(ef.Deal.from_seed(7), []))
        >>> session.play(ef.Side.EBBE, ef.Draw(1)).record.moves
        (Draw(1),)
        >>> session.play(ef.Side.EBBE, "ziehen 3").record.moves
        (Draw(3),)

        Args:
            side: The side of the person who asks to move.
            move: The move, or what the person has typed. Text is read with
                :func:`~ebbeflut.parse_move`, once it is clear that ``side`` may move.

        Raises:
            OutOfTurnError: If the other side is to move.
            ~ebbeflut.InvalidValueError: If a computer plays that side, or for text
                once the game is over.
            ~ebbeflut.NotationError: If the text is not clearly one move.
            ~ebbeflut.IllegalMoveError: If the rules forbid the move, or the game is
                over. For a :class:`~ebbeflut.Move`, it is a
                :class:`~ebbeflut.ReplayError`.

        .. versionadded:: 2.0.0
            Text, and :class:`OutOfTurnError`.
        """
        if require("side", side, ef.Side) in self.computers:
            error = ef.InvalidValueError(f"the computer plays {side}")
            raise with_phrase(error, "refusal.computers_side", side=side)
        state, has_ended = self.record.final_state, self.record.outcome is not None
        if side is not state.to_move and not has_ended:
            error = OutOfTurnError(f"it is {state.to_move}'s move, not {side}'s")
            raise with_phrase(error, "refusal.out_of_turn", side=state.to_move)
        if isinstance(move, str):
            if has_ended:
                error = ef.InvalidValueError("the game is over")
                raise with_phrase(error, "refusal.game_over")
            move = ef.parse_move(state, move)
        return Session(self.record.play(move), self.computers)

    def reply(self) -> Session:
        """Play on until a person has a choice, or the game is over.

        This makes the computers' moves, and a person's move where it is the only legal
        one, such as the ``end`` of a turn. A computer's rng is seeded by what is
        visible, so it repeats its answer after :meth:`undo` and in a resumed game.
        Whatever a player raises is passed on.

        >>> from ebbeflut.players import GreedyPlayer, Session
        >>> record = ef.Record(ef.Deal.from_seed(7), [])
        >>> Session(record, {ef.Side.EBBE: GreedyPlayer()}).reply().record.moves
        (Draw(1), Place(Square.Y1))

        Raises:
            ~ebbeflut.ReplayError: If a computer's answer has an illegal move.
            ~ebbeflut.InvalidValueError: If its answer has no move, or goes on after a
                draw or the end of its turn.
        """
        record = self.record
        while not (record.outcome or self._is_persons_choice(record.final_state)):
            state = record.final_state
            if state.to_move in self.computers:
                player = self.computers[state.to_move]
                record = play_answer(record, player, Random(str(state)))
            else:
                record = record.play(*ef.legal_moves(state))
        return Session(record, self.computers)

    def undo(self) -> Session:
        """Go back to the last position in which a person had a choice.

        After a forfeit, this takes back only the forfeit. If there is nothing to take
        back, the same session is returned.

        >>> from ebbeflut.players import GreedyPlayer, Session
        >>> record = ef.Record(ef.Deal.from_seed(7), [ef.Draw(1)])
        >>> session = Session(record, {ef.Side.FLUT: GreedyPlayer()})
        >>> later = session.play(ef.Side.EBBE, ef.Place(ef.Square.Z1)).reply()
        >>> later.undo() == session
        True
        """
        if self.record.forfeit_reason:
            return Session(self.record.undo(), self.computers)
        for count, step in enumerate(reversed(self.record.steps()), start=1):
            if self._is_persons_choice(step.before):
                return Session(self.record.undo(count), self.computers)
        return self

    def _is_persons_choice(self, state: ef.Position) -> bool:
        return state.to_move not in self.computers and len(ef.legal_moves(state)) > 1

    def __repr__(self) -> str:
        moves = len(self.record.moves)
        return f"<Session of {moves} moves, computers={self.computers}>"
