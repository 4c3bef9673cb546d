"""Playing a match in workers, where a bot that crashes or hangs loses only its game."""

import faulthandler
import math
import multiprocessing
import threading
from collections.abc import Callable, Container, Iterable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager, suppress
from functools import partial
from multiprocessing.sharedctypes import RawValue
from time import perf_counter

import attrs
from pebble import ProcessExpired

import ebbeflut as ef
from ebbeflut._cli.bots import load_player
from ebbeflut._cli.errors import CommandError
from ebbeflut._cli.match_folder import FAILURE_TAG, result_of
from ebbeflut._cli.match_referee import Scoresheet, play_refereed
from ebbeflut._cli.pool import WORKER_DIED, Pool
from ebbeflut._cli.signals import interruptible
from ebbeflut._frontend.seating import COMPUTERS
from ebbeflut.players import GameResult, Match

# A player may take the timeout plus this many seconds to load, since loading a model
# can take much longer than a game.
_EXTRA_SECONDS_TO_LOAD = 30
_SECONDS_BETWEEN_CLOCK_CHECKS = 0.05

# In a worker process, this list holds the pool's scoresheets. The worker gets them when
# it starts, since shared memory cannot be sent with a job.
_worker_sheets: list[Scoresheet] = []


class MatchPool(Pool):
    """A pool for the games of one match, which turns a failed game into a forfeit.

    Args:
        match: The match. Each worker loads its players before its first game.
        workers: How many processes.
        timeout: The seconds that each player has for a game.
    """

    def __init__(self, match: Match, workers: int, timeout: float | None) -> None:
        names = [str(p) for p in (match.first, match.second) if str(p) not in COMPUTERS]
        load_limit = timeout and timeout + _EXTRA_SECONDS_TO_LOAD
        if names:
            _try_loading(names, load_limit)
        self._match = match
        self._seconds = timeout or math.inf
        # Each worker needs two scoresheets: for its running game, and for a queued one.
        self._sheets = [RawValue(Scoresheet) for _ in range(2 * workers)]
        for sheet in self._sheets:
            sheet.clear()
        # For each running game's number, the index of its scoresheet.
        self._sheet_of_game: dict[int, int] = {}
        # Do not use Pebble's timeout. It goes by the time of day, so a player would
        # lose if the computer went to sleep.
        prepare = partial(_prepare_worker, self._sheets, names, load_limit)
        super().__init__(workers, prepare=prepare)

    def play(self, skip: Container[int], add: Callable[[GameResult], None]) -> None:
        """Pass each game to ``add`` as it ends. A forfeit always has its record."""

        def add_forfeit(number: int, error: Exception) -> None:
            if not isinstance(error, ProcessExpired):
                raise error
            game = self._forfeit(number)
            self._free_sheet(number)
            add(game)

        with self._watching_clocks():
            for game in self._match.as_completed(
                self, skip=skip, in_flight=len(self._sheets), on_error=add_forfeit
            ):
                assert game.number is not None
                self._free_sheet(game.number)
                add(game)

    def submit(self, _play: object, number: int, /) -> Future[GameResult]:  # type: ignore[override]
        """Take a game from ``as_completed``, and have it played with a referee."""
        index = min(set(range(len(self._sheets))) - set(self._sheet_of_game.values()))
        self._sheet_of_game[number] = index
        return super().submit(_play_game, self._match, number, index, self._seconds)

    def _free_sheet(self, number: int) -> None:
        self._sheets[self._sheet_of_game.pop(number)].clear()

    def _forfeit(self, number: int) -> GameResult:
        """Return a game whose worker has ended, as a loss for the player asked last."""
        match, sheet = self._match, self._sheets[self._sheet_of_game[number]]
        record = _first_record(match, number).play(*sheet.moves())
        loser = record.final_state.to_move
        if sheet.is_out_of_time:
            record = record.forfeit(loser, "time")
            cause = f"the limit of {self._seconds:.15g} s has run out"
        else:
            # A record has no forfeit reason for a crash, so store a resignation.
            record = record.forfeit(loser, "resigned")
            cause = WORKER_DIED
        record = attrs.evolve(record, tags={**record.tags, FAILURE_TAG: cause})
        return result_of(record, number, match)

    @contextmanager
    def _watching_clocks(self) -> Iterator[None]:
        """Watch from this process, since a bot can block every thread of its worker."""
        is_over = threading.Event()

        def watch() -> None:
            while not is_over.wait(_SECONDS_BETWEEN_CLOCK_CHECKS):
                for sheet in self._sheets:
                    _kill_if_out_of_time(sheet)

        threading.Thread(target=watch, daemon=True).start()
        try:
            yield
        finally:
            is_over.set()


def _first_record(match: Match, number: int) -> ef.Record:
    """Return a game of the match before its first move, tagged as by ``play_game``."""
    seed, side = match.game_seed(number), match.first_side(number)
    players = {side: match.first, side.opponent: match.second}
    tags = {str(each): str(players[each]) for each in ef.Side} | {"Seed": str(seed)}
    return ef.Record(ef.Deal.from_seed(seed), (), match.rules, tags)


def _kill_if_out_of_time(sheet: Scoresheet) -> None:
    # Read the deadline last. If it lies before `now`, the worker has not left this
    # game, so the pid that was read before it is the right one.
    now, pid, deadline = perf_counter(), sheet.worker, sheet.deadline
    if now > deadline:
        for worker in multiprocessing.active_children():
            # A crashed worker is not in this list, so it does not lose on time.
            if worker.pid == pid:
                sheet.is_out_of_time = True
                worker.kill()


def _try_loading(names: Iterable[str], limit: float | None) -> None:
    """Load players in a worker of their own, since an import may hang or crash too."""
    with Pool(1, limit) as pool, interruptible():
        for name in names:
            problem = f"cannot load the player {name!r}"
            try:
                pool.submit(load_player, name).result()
            except ProcessExpired:
                raise CommandError(f"{problem}: {WORKER_DIED}") from None
            except TimeoutError:
                allowed = f"--timeout plus {_EXTRA_SECONDS_TO_LOAD} s"
                raise CommandError(f"{problem}: it takes over {allowed}") from None


def _prepare_worker(
    sheets: list[Scoresheet], names: Iterable[str], limit: float | None
) -> None:
    """Load the players. Pebble does not time this, so ``faulthandler`` does."""
    _worker_sheets.extend(sheets)
    for name in names:
        if limit:
            faulthandler.dump_traceback_later(limit, exit=True)
        # Ignore a failure here. The first game loads the player again, and reports it.
        with suppress(CommandError):
            load_player(name)
    faulthandler.cancel_dump_traceback_later()


def _play_game(match: Match, number: int, index: int, seconds: float) -> GameResult:
    return play_refereed(match, number, _worker_sheets[index], seconds)
