"""Playing one game of a match in a worker, with a clock for each player.

A worker can die or hang at any moment. So it keeps all that the main process needs for
a verdict in shared memory, on a `Scoresheet`.
"""

import ctypes
import math
import os
import threading
from collections.abc import Collection, Iterable
from itertools import tee
from random import Random
from time import perf_counter  # It counts from the same moment in every process.
from typing import cast

import attrs

import ebbeflut as ef
from ebbeflut.players import GameResult, Match, Player

_MoveText = ctypes.c_char * len(str(ef.Challenge()))  # "challenge" is the longest move.


class Scoresheet(ctypes.Structure):
    """The moves and the deadline of a running game.

    The side to move after these moves is the one whose player was asked last.

    Attributes:
        worker: The id of the process that plays the game.
        deadline: When the time of the player that is being asked runs out. The main
            process then kills the worker. It is infinite before and after the game.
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

    def add(self, moves: Iterable[ef.Move]) -> None:
        count = self._count
        for move in moves:
            self._moves[count].value = str(move).encode()
            count += 1
        # Set the count last, so that a crash leaves no half-written answer.
        self._count = count

    def moves(self) -> list[ef.AnyMove]:
        written = self._moves[: self._count]
        return [ef.Move.parse(text.value.decode()) for text in written]


def play_refereed(
    match: Match, number: int, sheet: Scoresheet, seconds: float
) -> GameResult:
    """Play a game. This never returns if a player uses more than ``seconds``."""
    referee = _Referee(sheet, seconds)
    first, second = referee.seat(match.first), referee.seat(match.second)
    try:
        return attrs.evolve(match, first=first, second=second).play_game(number)
    finally:
        referee.replace_deadline(math.inf)


class _Referee:
    """Runs the clocks of one game, and writes its moves on the sheet.

    One clock is always running, as in chess. So the game ends in time wherever it
    hangs, such as in a generator that a player has given as its answer.
    """

    def __init__(self, sheet: Scoresheet, seconds: float) -> None:
        self._sheet = sheet
        self._seconds_left = dict.fromkeys(ef.Side, seconds)
        self._side = ef.Side.EBBE  # Whose clock is running.
        self._last_answer: Iterable[ef.Move] = ()
        sheet.worker = os.getpid()
        sheet.deadline = perf_counter() + seconds

    def seat(self, player: Player) -> Player:
        """Return a player of the same name that plays on the clock."""

        def ask(observation: ef.Observation, rng: Random) -> Iterable[ef.Move]:
            self._start_clock_of(observation.to_move)
            # `play_game` is asking again, so it has accepted the last answer.
            self._sheet.add(self._last_answer)
            answer: Iterable[ef.Move] = player(observation, rng)
            self._last_answer = answer
            if isinstance(answer, Iterable) and not isinstance(answer, Collection):
                # A generator can be read only once, so keep a copy for the scoresheet.
                answer, self._last_answer = tee(answer)
            return answer

        ask.__name__ = str(player)
        return cast("Player", ask)

    def _start_clock_of(self, side: ef.Side) -> None:
        now = perf_counter()
        self._seconds_left[self._side] = self._sheet.deadline - now
        self.replace_deadline(now + self._seconds_left[side])
        self._side = side

    def replace_deadline(self, new: float) -> None:
        """Set a new deadline or, if the old one has passed, wait to be killed."""
        old = self._sheet.deadline
        self._sheet.deadline = new
        # Read the clock only after the new deadline is set. If the main process has
        # seen the old deadline pass, this check sees it too, and the worker waits here.
        # So the kill cannot come during the opponent's turn or a later game.
        if perf_counter() > old:
            self._sheet.deadline = old
            threading.Event().wait()
