"""``ebbeflut match``."""

import json
import secrets
import sys
from argparse import Namespace
from collections import defaultdict
from typing import NamedTuple

import attrs
from rich import box
from rich.table import Table

import ebbeflut as ef
from ebbeflut._cli.bots import NamedPlayer, load_player, prints_on_stderr
from ebbeflut._cli.errors import CommandError, printable, report
from ebbeflut._cli.match_folder import FAILURE_TAG, MatchFolder
from ebbeflut._cli.screen import open_console, progress_bar
from ebbeflut._cli.signals import interruptible, run_then, uninterrupted
from ebbeflut._extras import needs_extra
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


class _Failure(NamedTuple):
    """A game that a player has lost by a crash or on time."""

    number: int
    seed: int
    player: str
    cause: str

    def data(self) -> dict[str, object]:
        return {
            "number": self.number,
            # Write the seed as text, since many JSON readers round large numbers.
            "seed": str(self.seed),
            "player": self.player,
            "cause": self.cause,
        }


class _RunningMatch:
    """A match, with the games that have finished or failed so far."""

    def __init__(self, options: Namespace) -> None:
        if options.resume and options.records is None:
            raise CommandError("--resume needs --records, with the match's folder")
        folder = options.records and MatchFolder(options.records, options.resume)
        seed = folder.seed() if folder and options.seed is None else options.seed
        self._options = options
        self._folder: MatchFolder | None = folder
        self._has_workers = bool(options.workers or options.timeout)
        # With workers, do not import a bot here: nothing could stop it if it hung.
        player = NamedPlayer if self._has_workers else load_player
        self._match = Match(
            player(options.first),
            player(options.second),
            games=options.games,
            # 53 bits are too many for a bot to guess, and still fit a JSON number.
            seed=secrets.randbits(53) if seed is None else seed,
            rules=ef.Rules(options.oversights),
            fresh_deals=options.fresh_deals,
            keep_records=folder is not None,
        )
        self._games: dict[int, GameResult] = {}
        self.failures: list[_Failure] = []
        if folder:
            for game in folder.open(self._match):
                self._count(game)

    def play(self) -> None:
        """Play the missing games."""
        bar = progress_bar("Playing", self._match.games, len(self._games))
        with uninterrupted(), prints_on_stderr(), bar as self._advance:
            if self._has_workers:
                with needs_extra("cli"):
                    from ebbeflut._cli.match_pool import MatchPool
                workers, timeout = self._options.workers or 1, self._options.timeout
                with MatchPool(self._match, workers, timeout) as pool, interruptible():
                    pool.play(self._games, self._add)
            else:
                with interruptible():
                    for game in self._match.as_completed(skip=self._games):
                        self._add(game)

    def _add(self, game: GameResult) -> None:
        """Count a game that has just ended, and save it."""
        with uninterrupted():
            self._count(game)
            if self._folder:
                self._folder.save(game, self._match)
            self._advance(f" ({len(self.failures)} failed)" if self.failures else "")

    def _count(self, game: GameResult) -> None:
        """Count a new or saved game, without keeping its record in memory."""
        assert game.number is not None
        self._games[game.number] = attrs.evolve(game, record=None)
        cause = game.record.tags.get(FAILURE_TAG) if game.record else None
        if cause and (side := game.outcome.forfeited_by):
            loser = self._match.first if side is game.first_side else self._match.second
            self.failures.append(_Failure(game.number, game.seed, str(loser), cause))

    def print_result(self) -> None:
        """Print the result as a table or as JSON, and then list the failed games."""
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
        if self.failures:
            report(_describe(self.failures))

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
            data["failures"] = [failure.data() for failure in sorted(self.failures)]
        return data


def _describe(failures: list[_Failure]) -> str:
    """List the failed games on one line, grouped by their loser and cause."""
    games: defaultdict[str, list[str]] = defaultdict(list)
    for number, seed, player, cause in sorted(failures):
        games[f"{player} loses, since {cause}"].append(f"game {number} (seed {seed})")
    return "; ".join(f"{why} in {', '.join(lost)}" for why, lost in games.items())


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
