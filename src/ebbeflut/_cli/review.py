"""``ebbeflut review``."""

import json
from argparse import Namespace
from contextlib import nullcontext, suppress
from pathlib import Path

import ebbeflut as ef
from ebbeflut._cli.errors import CommandError
from ebbeflut._cli.files import PAGE, load, print_file, require_place
from ebbeflut._cli.pool import Pool
from ebbeflut._cli.review_report import print_review, review_data
from ebbeflut._cli.screen import open_console, progress_bar
from ebbeflut._cli.signals import interruptible, uninterrupted
from ebbeflut.analysis import Review, review
from ebbeflut.analysis._commentary import without_review


def run(options: Namespace) -> int:
    """Review a game. The outputs are checked first, since a review takes a while."""
    record = load(options.file, options.game)
    _check_outputs(options, record)
    result = review_with_bar(record, options.effort, options.workers)
    outputs = [(options.html, _write_page), (options.comments, _write_comments)]
    try:
        # Files come first, since a closed pipe ends the command.
        for target, write in sorted(outputs, key=lambda output: output[0] == "-"):
            if target is not None:
                write(target, result, options)
    finally:
        if options.json:
            print(json.dumps(review_data(result, options.effort)))
        elif "-" not in (options.html, options.comments):
            print_review(open_console(), result, options.turns, options.side)
    return 0


def review_with_bar(
    record: ef.Record, effort: str = "normal", workers: int = 1
) -> Review:
    """Review a game, with a progress bar if stderr is a terminal."""
    with (
        uninterrupted(),
        Pool(workers) if workers > 1 else nullcontext() as pool,
        progress_bar("Reviewing", len(record.turns())) as advance,
        interruptible(),
    ):
        return review(
            record, effort=effort, executor=pool, progress=lambda _: advance("")
        )


def _check_outputs(options: Namespace, record: ef.Record) -> None:
    printing = {
        "--json": options.json,
        "--html -": options.html == "-",
        "--comments -": options.comments == "-",
    }
    if len(flags := [flag for flag in printing if printing[flag]]) > 1:
        raise CommandError(f"{' and '.join(flags)} cannot share stdout", status=2)
    if options.html is not None:
        PAGE.check(options.html)
    if options.comments not in (None, "-"):
        path = Path(options.comments)
        if options.html and Path(options.html).resolve() == path.resolve():
            raise CommandError("--html and --comments need a file each", status=2)
        _check_comments_file(path, record)


def _write_page(target: str, result: Review, options: Namespace) -> None:
    side, language = options.side, options.language
    page = result.render_html(seat=side or ef.Side.EBBE, side=side, language=language)
    PAGE.write(target, page)


def _write_comments(target: str, result: Review, options: Namespace) -> None:
    annotated = result.annotated(language=options.language)
    if target == "-":
        print_file(ef.format_record(annotated))
    else:
        _check_comments_file(Path(target), result.record)  # It may have changed by now.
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
    raise CommandError(f"{path} holds something besides this game; take another name")


def _remarks(record: ef.Record) -> set[tuple[int, str]]:
    return {
        (moment, line)
        for moment, text in without_review(record).comments.items()
        for line in text.splitlines()
        if line
    }
