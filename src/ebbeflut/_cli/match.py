"""``ebbeflut match``."""

import json
import secrets
import sys
from argparse import Namespace
from contextlib import ExitStack, closing

import attrs
from pebble import ProcessExpired
from rich import box
from rich.table import Table

import ebbeflut as ef
from ebbeflut._cli.bots import load_player, prints_on_stderr
from ebbeflut._cli.errors import CommandError, printable, report
from ebbeflut._cli.match_folder import MatchFolder
from ebbeflut._cli.pool import Pool
from ebbeflut._cli.screen import open_console, progress_bar
from ebbeflut._cli.signals import interruptible, run_then, uninterrupted
from ebbeflut.players import GameResult, Match, MatchResult

_AGAINST_ITSELF = (
    "A player against itself plays each game twice, move for move; "
    "add --fresh-deals for a new deal in every game."
)


def run(options: Namespace) -> int:
    """Play a match, and report the finished games even if it is interrupted."""
    match = _RunningMatch(options)
    run_then(match.play, match.print_result)
    return 1 if match.failures else 0


class _RunningMatch:
    """A match, with the games that have finished or failed so far."""

    def __init__(self, options: Namespace) -> None:
        if options.resume and options.records is None:
            raise CommandError("--resume needs --records, with the match's folder")
        folder = options.records and MatchFolder(options.records, options.resume)
        seed = folder.seed() if folder and options.seed is None else options.seed
        self._options = options
        self._folder: MatchFolder | None = folder
        self._match = Match(
            load_player(options.first),
            load_player(options.second),
            games=options.games,
            seed=secrets.randbits(32) if seed is None else seed,
            rules=ef.Rules(options.oversights),
            fresh_deals=options.fresh_deals,
            keep_records=folder is not None,
        )
        self._games: dict[int, GameResult] = folder.open(self._match) if folder else {}
        self.failures: dict[int, str] = {}  # The cause, by the game's number.

    def play(self) -> None:
        """Play the missing games."""
        options, match = self._options, self._match
        workers = options.workers or 1

        def note_failure(number: int, error: Exception) -> None:
            self.failures[number] = self._cause_of(error)
            advance(f" ({len(self.failures)} failed)")

        with uninterrupted(), prints_on_stderr(), ExitStack() as stack:
            pool = None
            if options.workers or options.timeout:
                names = (options.first, options.second)
                pool = stack.enter_context(Pool(workers, options.timeout, names))
            bar = progress_bar("Playing", match.games, len(self._games))
            advance = stack.enter_context(bar)
            games = match.as_completed(
                pool, skip=self._games, in_flight=2 * workers, on_error=note_failure
            )
            with closing(games), interruptible():
                for game in games:
                    self._add(game)
                    advance(f" ({len(self.failures)} failed)" if self.failures else "")

    def _add(self, game: GameResult) -> None:
        assert game.number is not None
        with uninterrupted():
            self._games[game.number] = attrs.evolve(game, record=None)
            if self._folder and game.record:
                self._folder.save(game.number, game.record, self._match)

    def _cause_of(self, error: Exception) -> str:
        """Say why a game has failed, or raise an error that ends the whole match."""
        if isinstance(error, TimeoutError):
            return f"the limit of {self._options.timeout:g} s has run out"
        if isinstance(error, ProcessExpired):
            return "a worker process has died"
        raise error

    def print_result(self) -> None:
        """Print the finished games as a table or as JSON, and then the failed ones."""
        match, as_json = self._match, self._options.json
        if self._games:
            result = MatchResult(game for _, game in sorted(self._games.items()))
            if as_json:
                print(json.dumps(self._data(result)))
            else:
                open_console().print(_table(result, match))
                print(f"{len(result.games)} of {match.games} games, seed {match.seed}")
            if match.first == match.second and not match.fresh_deals:
                print(_AGAINST_ITSELF, file=sys.stderr if as_json else sys.stdout)
            sys.stdout.flush()
        by_cause: dict[str, list[str]] = {}
        for number, cause in sorted(self.failures.items()):
            game = f"game {number} (seed {match.game_seed(number)})"
            by_cause.setdefault(cause, []).append(game)
        if by_cause:
            report("; ".join(f"{c} in {', '.join(g)}" for c, g in by_cause.items()))

    def _data(self, result: MatchResult) -> dict[str, object]:
        match = self._match
        data: dict[str, object] = {
            "players": [str(match.first), str(match.second)],
            "seed": match.seed,
            "oversights": match.rules.oversights,
            "games": len(result.games),
            "wins": result.wins,
            "ties": result.ties,
            "losses": result.losses,
            "mean_points": result.mean_points,
            "score": result.score,
            "interval": result.interval,
        }
        if match.fresh_deals:
            data["fresh_deals"] = True
        if self.failures:
            data["failures"] = [
                {"number": number, "seed": match.game_seed(number), "cause": cause}
                for number, cause in sorted(self.failures.items())
            ]
        return data


def _table(result: MatchResult, match: Match) -> Table:
    table = Table(box=box.SIMPLE_HEAD, show_edge=False)
    table.add_column("Player", overflow="fold")
    for heading in ("Won", "Tied", "Lost", "Points", "Score", "95% interval"):
        table.add_column(heading, justify="right", overflow="fold")
    swapped = MatchResult(
        attrs.evolve(game, first_side=game.first_side.opponent) for game in result.games
    )
    for player, own in ((match.first, result), (match.second, swapped)):
        counts = map(str, (own.wins, own.ties, own.losses))
        points, score = f"{own.mean_points[0]:.1f}", f"{own.score:.1%}"
        interval = " to ".join(f"{end:.1%}" for end in own.interval)
        table.add_row(printable(str(player)), *counts, points, score, interval)
    return table
