"""``ebbeflut match``."""

import secrets
import sys
from argparse import Namespace
from concurrent.futures import Executor
from contextlib import AbstractContextManager, closing, nullcontext
from functools import partial

import attrs
from rich.progress import MofNCompleteColumn, Progress

import ebbeflut as ef
from ebbeflut._cli.match_folder import MatchFolder
from ebbeflut._cli.match_report import print_result, tell_failures
from ebbeflut._cli.mistakes import MistakeError
from ebbeflut._cli.pool import Pool
from ebbeflut._cli.roster import NamedPlayer, prints_on_stderr
from ebbeflut._cli.screen import open_console
from ebbeflut._cli.signals import interruptible, uninterrupted
from ebbeflut._cli.worker import WorkerDiedError
from ebbeflut.players import GameResult, Match, MatchResult


def run(options: Namespace) -> int:
    """Play a match, and report it: also the part that was played, if it breaks off."""
    folder = _folder(options)
    scores = _Scores(_match(options, folder), folder)
    with uninterrupted():
        try:
            with prints_on_stderr(), _executor(scores.match, options) as executor:
                _play(scores, executor)
        finally:
            scores.report(options)
    return 1 if scores.failures else 0


class _Scores:
    """What has become of each game so far."""

    def __init__(self, match: Match, folder: MatchFolder | None) -> None:
        self.match = match
        self.games = folder.games_of(match) if folder else {}
        self.failures: dict[int, str] = {}
        self._folder = folder
        if folder:
            folder.create()

    def add(self, game: GameResult) -> None:
        assert game.number is not None
        self.games[game.number] = attrs.evolve(game, record=None)
        if self._folder and game.record:
            self._folder.save(game.number, game.record, self.match)

    def add_failure(self, number: int, error: Exception) -> None:
        if not isinstance(error, WorkerDiedError):
            raise error
        self.failures[number] = str(error)

    def report(self, options: Namespace) -> None:
        if self.games:
            result = MatchResult(game for _, game in sorted(self.games.items()))
            print_result(result, self.match, self.failures, options)
        if self.failures:
            failures = tell_failures(self.match, self.failures)
            print(f"ebbeflut: {failures}", file=sys.stderr)


def _folder(options: Namespace) -> MatchFolder | None:
    if options.records is None:
        if options.resume:
            raise MistakeError("--resume needs --records, with the match's folder")
        return None
    folder = MatchFolder(options.records)
    if not options.resume:
        folder.require_empty()
    return folder


def _match(options: Namespace, folder: MatchFolder | None) -> Match:
    seed = options.seed
    if seed is None and folder is not None:
        seed = folder.seed()
    return Match(
        NamedPlayer(options.first),
        NamedPlayer(options.second),
        games=options.games,
        seed=secrets.randbits(32) if seed is None else seed,
        rules=ef.Rules(options.oversights),
        fresh_deals=options.fresh_deals,
        keep_records=folder is not None,
    )


def _executor(
    match: Match, options: Namespace
) -> AbstractContextManager[Executor | None]:
    if options.workers is None and options.timeout is None:
        return nullcontext()
    # Any job that holds the match will do to make a new worker load the players.
    return Pool(options.workers or 1, partial(id, match), options.timeout)


def _play(scores: _Scores, executor: Executor | None) -> None:
    console = open_console(stderr=True)
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    bar = Progress(*columns, console=console, transient=True)
    task = bar.add_task(
        "Playing", total=scores.match.games, completed=len(scores.games)
    )

    def note_failure(number: int, error: Exception) -> None:
        scores.add_failure(number, error)
        label = f"Playing ({len(scores.failures)} failed)"
        bar.update(task, advance=1, description=label)

    games = scores.match.as_completed(
        executor, skip=scores.games, on_error=note_failure
    )
    shown = bar if console.is_terminal else nullcontext()
    with shown, closing(games), interruptible():
        for game in games:
            with uninterrupted():
                scores.add(game)
            bar.advance(task)
