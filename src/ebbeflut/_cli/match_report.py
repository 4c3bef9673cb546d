"""What ``ebbeflut match`` prints at its end."""

import json
import sys
from argparse import Namespace
from collections.abc import Mapping

from rich import box
from rich.table import Table

from ebbeflut._cli.mistakes import printable
from ebbeflut._cli.screen import open_console
from ebbeflut.players import Match, MatchResult

_AGAINST_ITSELF = (
    "A player against itself plays each game twice, move for move; "
    "add --fresh-deals for a new deal in every game."
)


def print_result(
    result: MatchResult, match: Match, failures: Mapping[int, str], options: Namespace
) -> None:
    """Print the games that were played, as a table or as JSON."""
    if options.json:
        print(json.dumps(_data(result, match, failures, options)))
    else:
        console = open_console()
        console.print(_table(result, options))
        console.print(f"{len(result.games)} of {match.games} games, seed {match.seed}")
    if match.first == match.second and not match.fresh_deals:
        print(_AGAINST_ITSELF, file=sys.stderr if options.json else sys.stdout)
    sys.stdout.flush()


def tell_failures(match: Match, failures: Mapping[int, str]) -> str:
    """Name each game that was given up with its seed, grouped by the cause."""
    games: dict[str, list[str]] = {}
    for number, cause in sorted(failures.items()):
        game = f"game {number} (seed {match.game_seed(number)})"
        games.setdefault(cause, []).append(game)
    return "; ".join(f"{cause} in {', '.join(each)}" for cause, each in games.items())


def _data(
    result: MatchResult, match: Match, failures: Mapping[int, str], options: Namespace
) -> dict[str, object]:
    data: dict[str, object] = {
        "players": [options.first, options.second],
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
    if failures:
        data["failures"] = [
            {"number": number, "seed": match.game_seed(number), "cause": cause}
            for number, cause in sorted(failures.items())
        ]
    return data


def _table(result: MatchResult, options: Namespace) -> Table:
    table = Table(box=box.SIMPLE_HEAD, show_edge=False)
    table.add_column("Player", overflow="fold")
    for heading in ("Won", "Tied", "Lost", "Points", "Score", "95% interval"):
        table.add_column(heading, justify="right", overflow="fold")
    (low, high), (first, second) = result.interval, result.mean_points
    for name, won, lost, points, score, interval in (
        (options.first, result.wins, result.losses, first, result.score, (low, high)),
        (
            options.second,
            result.losses,
            result.wins,
            second,
            1 - result.score,
            (1 - high, 1 - low),
        ),
    ):
        counts = map(str, (won, result.ties, lost))
        span = " to ".join(f"{end:.1%}" for end in interval)
        table.add_row(printable(name), *counts, f"{points:.1f}", f"{score:.1%}", span)
    return table
