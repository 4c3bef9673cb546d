"""``ebbeflut match``."""

import json
import multiprocessing
import secrets
import signal
from argparse import Namespace
from collections.abc import Iterator
from concurrent.futures import BrokenExecutor, Executor, ProcessPoolExecutor
from contextlib import contextmanager
from pathlib import Path

from rich import box
from rich.progress import MofNCompleteColumn, Progress
from rich.table import Table

import ebbeflut as ef
from ebbeflut._cli.mistakes import MistakeError, printable
from ebbeflut._cli.roster import NamedPlayer
from ebbeflut._cli.saving import write_new
from ebbeflut._cli.screen import open_console
from ebbeflut.players import GameResult, MatchResult, play_match


def run(options: Namespace) -> int:
    """Play a match, and report it: also the part that was played, if it breaks off."""
    players = NamedPlayer(options.first), NamedPlayer(options.second)
    seed = secrets.randbits(32) if options.seed is None else options.seed
    paths = _record_paths(options.records, options.games)
    finished: list[GameResult] = []

    console = open_console(stderr=True)
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    bar = Progress(
        *columns, console=console, transient=True, disable=not console.is_terminal
    )
    task = bar.add_task("Playing", total=options.games)

    def note(game: GameResult) -> None:
        if game.record is not None:
            options.records.mkdir(parents=True, exist_ok=True)
            write_new(paths[len(finished)], game.record)
        finished.append(game)
        bar.advance(task)

    try:
        with _pool(min(options.workers, options.games)) as executor, bar:
            play_match(
                *players,
                games=options.games,
                seed=seed,
                executor=executor,
                rules=ef.Rules(options.oversights),
                keep_records=bool(paths),
                progress=note,
            )
    except BrokenExecutor:
        raise MistakeError("a worker process has died; try --workers 1") from None
    finally:
        if finished:
            report = _print_json if options.json else _print_table
            report(MatchResult(finished), options, seed)
    return 0


def _record_paths(folder: Path | None, games: int) -> list[Path]:
    if folder is None:
        return []
    paths = [folder / f"game-{number:04}.txt" for number in range(1, games + 1)]
    for path in paths:
        if path.exists():
            raise MistakeError(f"{path} exists already; take another folder")
    return paths


@contextmanager
def _pool(workers: int) -> Iterator[Executor | None]:
    if workers == 1:
        yield None
        return
    # Forking is unsafe beside the progress bar's thread. Ctrl-C is for this process.
    context = multiprocessing.get_context("spawn")
    ignore_ctrl_c = (signal.SIGINT, signal.SIG_IGN)
    with ProcessPoolExecutor(workers, context, signal.signal, ignore_ctrl_c) as pool:
        try:
            yield pool
        except BaseException:
            for worker in multiprocessing.active_children():  # One might never finish.
                worker.terminate()
            raise


def _print_json(result: MatchResult, options: Namespace, seed: int) -> None:
    data = {
        "players": [options.first, options.second],
        "seed": seed,
        "oversights": options.oversights,
        "games": len(result.games),
        "wins": result.wins,
        "ties": result.ties,
        "losses": result.losses,
        "mean_points": result.mean_points,
        "score": result.score,
        "interval": result.interval,
    }
    print(json.dumps(data))


def _print_table(result: MatchResult, options: Namespace, seed: int) -> None:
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
    console = open_console()
    console.print(table)
    console.print(f"{len(result.games)} of {options.games} games, seed {seed}")
