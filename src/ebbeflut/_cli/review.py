"""``ebbeflut review``, with its report for the terminal."""

import json
import textwrap
from argparse import Namespace
from concurrent.futures import Executor
from contextlib import nullcontext
from pathlib import Path

from rich.console import Console

import ebbeflut as ef
from ebbeflut._cli.errors import CommandError, report
from ebbeflut._cli.files import PAGE, load, print_file, require_place
from ebbeflut._cli.screen import coloured, open_console, picture, progress_bar
from ebbeflut._cli.signals import interruptible, uninterrupted
from ebbeflut._core.moves import moves_text
from ebbeflut._frontend.comparing import loses_nothing
from ebbeflut._frontend.saving import copied_aside, record_in
from ebbeflut._frontend.seating import only_person
from ebbeflut.analysis import Decision, Effort, Review, TurnReview, review
from ebbeflut.analysis._commentary import (
    cost,
    legend,
    mistakes,
    summary,
    without_review,
)
from ebbeflut.analysis._comparison import comparison

_LINE_WIDTH = 79


def run(options: Namespace) -> int:
    """Review a game. The outputs are checked first, since a review takes a while."""
    record = load(options.file, options.game)
    _check_outputs(options, record)
    result = review_with_bar(record, options.effort, options.workers)
    outputs = [(options.html, _write_page), (options.comments, _write_comments)]
    try:
        # Write the files before stdout, since a closed pipe ends the command.
        for target, write in sorted(outputs, key=lambda output: output[0] == "-"):
            if target is not None:
                write(target, result, options)
    finally:
        if options.json:
            print(json.dumps(result.to_dict()))
        elif "-" not in (options.html, options.comments):
            print_review(open_console(), result, options.turns, options.side)
    return 0


def review_with_bar(
    record: ef.Record, effort: Effort = "normal", workers: int = 1
) -> Review:
    """Review a game, with a progress bar if stderr is a terminal."""
    with (
        uninterrupted(),
        _pool(workers) if workers > 1 else nullcontext() as pool,
        progress_bar("Reviewing", len(record.turns())) as advance,
        interruptible(),
    ):
        return review(
            record, effort=effort, executor=pool, progress=lambda _: advance("")
        )


def _pool(workers: int) -> Executor:
    # Import here, so that only a command with workers loads Pebble.
    from ebbeflut._cli.pool import Pool

    return Pool(workers)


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
    side, language = options.side or only_person(result.record), options.language
    page = result.render_html(seat=side or ef.Side.EBBE, side=side, language=language)
    PAGE.write(target, page)


def _write_comments(target: str, result: Review, options: Namespace) -> None:
    annotated = result.annotated(language=options.language)
    if target == "-":
        print_file(ef.format_record(annotated))
        return
    path = Path(target)
    # Check again, since the file may have changed during the review.
    old = _check_comments_file(path, result.record)
    if old is None or loses_nothing(old, annotated):
        ef.write_record(path, annotated)
        return
    # This write removes lines of an earlier review, which the user may have edited. So
    # keep a copy of the file.
    with uninterrupted(), copied_aside(path) as copy:
        ef.write_record(path, annotated)
    report(f"the old version of {path} is kept as {copy}")


def _check_comments_file(path: Path, record: ef.Record) -> ef.Record | None:
    """Refuse a file that holds more than this game and an earlier review of it.

    Return the game in the file, or ``None`` if the file is missing or empty.
    """
    require_place(path)
    if not path.is_file() or not path.stat().st_size:
        return None
    found = record_in(path)
    if found and loses_nothing(without_review(found), without_review(record)):
        return found
    raise CommandError(f"{path} holds something besides this game; take another name")


def print_review(
    console: Console, result: Review, count: int = 3, side: ef.Side | None = None
) -> None:
    """Show the costliest turns of one side or both, and then the totals."""
    costliest = result.costliest(count, side=side)
    for turn in costliest:
        _print_turn(console, turn)
    if not costliest:
        whose = f" of {side}'s" if side else ""
        console.print(coloured(f"No turn{whose} has a mistake worth showing.\n"))
    console.print(coloured(f"{summary(result, side, 'en')}\n"))
    for sentence in legend("en"):
        console.print(textwrap.fill(sentence, _LINE_WIDTH, subsequent_indent="  "))


def _print_turn(console: Console, turn: TurnReview) -> None:
    """Show the turn's mistake, or both: one before the draw and one after it."""
    heading = f"Turn {turn.number} cost {turn.side} {cost(turn.loss, turn, 'en')}"
    console.print(coloured(heading), style="bold")
    for mistake, loss in (shown := mistakes(turn)):
        if len(shown) > 1:
            when = "Before" if mistake.position.owes_draw else "After"
            console.print(f"{when} the draw: {cost(loss, turn, 'en')}")
        _print_mistake(console, mistake)


def _print_mistake(console: Console, mistake: Decision) -> None:
    console.print(picture(mistake.position, mistake.position.to_move, stacks=True))
    for label, moves in (("Played", mistake.played), ("Better", mistake.best)):
        text = f"{label}: {moves_text(moves)}"
        console.print(
            coloured(textwrap.fill(text, _LINE_WIDTH, subsequent_indent=" " * 8))
        )
    for sentence in comparison(mistake, "en").splitlines():
        console.print(coloured(textwrap.fill(sentence, _LINE_WIDTH)))
    console.print()
