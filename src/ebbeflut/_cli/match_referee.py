"""Playing one game of a match in a worker, with a clock for each player.

A worker can die or hang at any moment. So it keeps all that the main process needs for
a verdict in shared memory, on a `Scoresheet`.
"""

import ctypes
import math
import os
import threading
from collections.abc import Sequence
from random import Random
from time import perf_counter  # It counts from the same moment in every process.

import attrs

import ebbeflut as ef
from ebbeflut.players import GameResult, Match, Player, play_answer

_MoveText = ctypes.c_char * len(str(ef.Challenge()))  # The longest move.


class Scoresheet(ctypes.Structure):
    """How far a game has come. The side to move after its moves was asked last.

    Attributes:
        worker: The id of the process that plays the game.
        deadline: When the time of the player that is being asked runs out. The main
            process then kills the worker. It is infinite between two questions.
        is_out_of_time: Whether the main process has done so.
    """

    _fields_ = (
        ("worker", ctypes.c_int64),
        ("deadline", ctypes.c_double),
        ("is_out_of_time", ctypes.c_bool),
        ("_count", ctypes.c_int),
        ("_moves", _MoveText * ef.MAX_GAME_LENGTH),
    )
    worker: int
    deadline: float
    is_out_of_time: bool
    _count: int

    def clear(self) -> None:
        self.deadline, self.is_out_of_time, self._count = math.inf, False, 0

    def write(self, moves: Sequence[ef.Move]) -> None:
        """Bring the sheet up to date with all moves of the game."""
        for index in range(self._count, len(moves)):
            self._moves[index].value = str(moves[index]).encode()
        self._count = len(moves)  # Last, so that a crash leaves no half-written move.

    def moves(self) -> list[ef.AnyMove]:
        written = self._moves[: self._count]
        return [ef.Move.parse(text.value.decode()) for text in written]


def play_refereed(
    match: Match, number: int, sheet: Scoresheet, seconds: float
) -> GameResult:
    """Play a game. This never returns if a player uses more than ``seconds``."""
    sheet.worker = os.getpid()
    referee = _Referee(first_record(match, number), sheet, seconds)
    first, second = _Seat(referee, match.first), _Seat(referee, match.second)
    return attrs.evolve(match, first=first, second=second).play_game(number)


def first_record(match: Match, number: int) -> ef.Record:
    """Return a game of the match before its first move, tagged as by ``play_game``."""
    seed, side = match.game_seed(number), match.first_side(number)
    players = {side: match.first, side.opponent: match.second}
    tags = {str(each): str(players[each]) for each in ef.Side} | {"Seed": str(seed)}
    return ef.Record(ef.Deal.from_seed(seed), (), match.rules, tags)


class _Referee:
    """Asks the players of one game for their moves, and runs their clocks."""

    def __init__(self, record: ef.Record, sheet: Scoresheet, seconds: float) -> None:
        self._record = record
        self._sheet = sheet
        self._seconds_left = dict.fromkeys(ef.Side, seconds)

    def ask(self, player: Player, rng: Random) -> Sequence[ef.Move]:
        before, side = self._record, self._record.final_state.to_move
        self._sheet.write(before.moves)
        deadline = self._sheet.deadline = perf_counter() + self._seconds_left[side]
        try:
            # This also checks the answer, and runs a generator while the clock runs.
            self._record = play_answer(before, player, rng)
        finally:
            # Clear the deadline before reading the clock. If the main process has seen
            # it pass, we then see that too, so its kill cannot hit a later game.
            self._sheet.deadline = math.inf
            self._seconds_left[side] = deadline - perf_counter()
            if self._seconds_left[side] < 0:
                self._sheet.deadline = deadline
                threading.Event().wait()  # For the main process to end this worker.
        return self._record.moves[len(before.moves) :]


class _Seat:
    """A player that is asked through the referee, under its own name."""

    def __init__(self, referee: _Referee, player: Player) -> None:
        self._referee = referee
        self._player = player
        self.__name__ = str(player)

    def __call__(self, _observation: ef.Observation, rng: Random) -> Sequence[ef.Move]:
        return self._referee.ask(self._player, rng)
