"""``ebbeflut replay``."""

from argparse import Namespace
from collections.abc import Iterable, Sequence
from pathlib import Path

from rich.console import Console

import ebbeflut as ef
from ebbeflut._cli.errors import CommandError, printable
from ebbeflut._cli.files import PAGE, SVG, load
from ebbeflut._cli.screen import coloured, open_console, picture
from ebbeflut._records.record_text.writer import variation_line
from ebbeflut._records.steps import by_turn


def run(options: Namespace) -> int:
    """Check a record, and show it, or write it as a picture or a page.

    A game with an error is shown as far as it is valid, and then the error is raised.
    """
    record, error = _valid_part(options.file, options.game)
    turns, last = record.turns(), options.turn
    if last is not None and (last < 0 or (last > len(turns) and error is None)):
        raise CommandError(f"--turn must be from 0 to {len(turns)} for this game")
    shown = record
    if last is not None and last < len(turns):
        # Take back the later turns, and any forfeit, which `undo` counts as one move.
        shown = record.undo(sum(map(len, turns[last:])) + bool(record.forfeit_reason))
    if record.outcome is None:
        shown = shown.without_deal()

    seat, language = options.seat, options.language
    if options.position:
        print(ef.format_position(shown.final_state))
    elif options.html is not None:
        PAGE.write(options.html, ef.render_html(shown, seat=seat, language=language))
    elif options.svg is not None:
        svg = ef.render_svg(shown, seat=seat, mark_clashes=True, language=language)
        SVG.write(options.svg, svg)
    else:
        _show(shown, seat, every_board=options.boards)
    if error is not None:
        raise error
    return 0


def _valid_part(path: Path, game: int | None) -> tuple[ef.Record, CommandError | None]:
    try:
        return load(path, game), None
    except CommandError as error:
        cause = error.__cause__
        record = cause.record if isinstance(cause, ef.RecordError) else None
        # If the error comes before the first card is placed, there is nothing to show.
        if record is None or not any(record.final_state.board.values()):
            raise
        return record, error


def _show(record: ef.Record, seat: ef.Side, *, every_board: bool) -> None:
    console = open_console()
    for name, value in record.tags.items():
        console.print(printable(f"{name}: {value}"))
    _show_notes(console, record, [0])
    if record.moves and not record.start.in_setup:
        console.print(picture(record.start, seat))
    for start, steps in by_turn(record.steps()):
        _show_turn(console, record, start, steps)
        if every_board and start + len(steps) < len(record.moves):
            console.print(picture(steps[-1].after, seat))
    console.print(picture(record, seat))


def _show_turn(
    console: Console, record: ef.Record, start: int, steps: Sequence[ef.Step]
) -> None:
    """Print a turn on one line, with its comments and variations below it.

    ``start`` is the number of moves before the turn. Where a variation branches off,
    the line ends, and the rest of the turn follows below the variation.
    """
    line, moments = f"{steps[0].turn:3}. {steps[0].before.to_move}", []
    for moment, step in enumerate(steps, start=start + 1):
        line += f" {step}"
        moments.append(moment)
        if moment in record.variations or step is steps[-1]:
            console.print(coloured(line))
            _show_notes(console, record, moments)
            line, moments = " " * len("  1. Ebbe"), []


def _show_notes(console: Console, record: ef.Record, moments: Iterable[int]) -> None:
    for moment in moments:
        comment = record.comments.get(moment, "")
        lines = [f"# {line}" for line in comment.splitlines()]
        lines += map(variation_line, record.variations.get(moment, ()))
        for line in lines:
            console.print(f"     {printable(line)}", style="dim")
