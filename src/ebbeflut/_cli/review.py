"""``ebbeflut review``."""

import json
from argparse import Namespace
from concurrent.futures import Executor
from contextlib import nullcontext, suppress
from pathlib import Path

from rich.progress import MofNCompleteColumn, Progress

import ebbeflut as ef
from ebbeflut._cli.exports import PAGE, print_file, require_place
from ebbeflut._cli.mistakes import MistakeError
from ebbeflut._cli.pool import Pool
from ebbeflut._cli.review_report import print_review, review_data
from ebbeflut._cli.saving import unreadable
from ebbeflut._cli.screen import open_console
from ebbeflut._cli.signals import interruptible, uninterrupted
from ebbeflut._cli.worker import WorkerDiedError
from ebbeflut.analysis import Review, review


def run(options: Namespace) -> int:
    """Review a game. What can go wrong is checked first, since that takes a while."""
    try:
        record = ef.read_record(options.file, game=options.game)
    except ef.EbbeFlutError as error:
        raise unreadable(options.file, error) from None
    _check_outputs(options, record)
    result = _review(record, options.effort, options.workers)
    if options.json:
        print(json.dumps(review_data(result, options.effort)))
    elif "-" not in (options.html, options.comments):
        print_review(open_console(), result, options.turns, options.side)
    if options.html is not None:
        seat = options.side or ef.Side.EBBE
        page = result.render_html(seat=seat, language=options.language)
        PAGE.write(options.html, page)
    if options.comments is not None:
        _write_comments(options.comments, result, options.language)
    return 0


def review_with_bar(
    record: ef.Record, effort: str = "normal", executor: Executor | None = None
) -> Review:
    """Review a game, with a progress bar if stderr is a terminal."""
    console = open_console(stderr=True)
    columns = (*Progress.get_default_columns()[:2], MofNCompleteColumn())
    bar = Progress(*columns, console=console, transient=True)
    task = bar.add_task("Reviewing", total=len(record.turns()))
    with bar if console.is_terminal else nullcontext():
        return review(
            record,
            effort=effort,
            executor=executor,
            progress=lambda _: bar.advance(task),
        )


def _review(record: ef.Record, effort: str, workers: int) -> Review:
    pool = Pool(workers, prepare=ef.new_game, timeout=None) if workers > 1 else None
    try:
        with uninterrupted(), pool or nullcontext(), interruptible():
            return review_with_bar(record, effort, pool)
    except WorkerDiedError as error:
        raise MistakeError(f"the review has broken off: {error}") from None


def _check_outputs(options: Namespace, record: ef.Record) -> None:
    printing = {
        "--json": options.json,
        "--html -": options.html == "-",
        "--comments -": options.comments == "-",
    }
    if len(flags := [flag for flag in printing if printing[flag]]) > 1:
        raise MistakeError(f"{' and '.join(flags)} cannot share stdout", status=2)
    if options.html is not None:
        PAGE.check(options.html)
    if options.comments not in (None, "-"):
        path = Path(options.comments)
        if options.html and Path(options.html).resolve() == path.resolve():
            raise MistakeError("--html and --comments need a file each", status=2)
        _check_comments_file(path, record)


def _write_comments(target: str, result: Review, language: str) -> None:
    annotated = result.annotated(language=language)
    if target == "-":
        print_file(ef.format_record(annotated))
    else:
        _check_comments_file(Path(target), result.record)  # A game may have gone on.
        ef.write_record(target, annotated)


def _check_comments_file(path: Path, record: ef.Record) -> None:
    """Refuse a file that holds more than this game and an earlier review of it."""
    require_place(path)
    if not path.is_file() or not path.stat().st_size:
        return
    with suppress(ef.EbbeFlutError):
        found = ef.read_record(path)
        if found == record and _remarks(found) <= _remarks(record):
            return
    raise MistakeError(f"{path} holds something besides this game; take another name")


def _remarks(record: ef.Record) -> set[tuple[int, str]]:
    return {
        (moment, line)
        for moment, text in record.comments.items()
        for line in text.splitlines()
        if line and not line.startswith("[review] ")
    }
