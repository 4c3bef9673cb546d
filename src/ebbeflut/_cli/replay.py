"""``ebbeflut replay``."""

from argparse import Namespace
from pathlib import Path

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
        # `undo` counts a forfeit as a move.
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
        # Before the first card is placed, there is no board to look at.
        if record is None or not any(record.final_state.board.values()):
            raise
        return record, error


def _show(record: ef.Record, seat: ef.Side, *, every_board: bool) -> None:
    console = open_console()

    def show_comments(start: int, stop: int) -> None:
        for at in range(start, stop):
            for line in record.comments.get(at, "").splitlines():
                console.print(f"     # {printable(line)}", style="dim")
            for variation in record.variations.get(at, ()):
                line = printable(variation_line(variation))
                console.print(f"     {line}", style="dim")

    for name, value in record.tags.items():
        console.print(printable(f"{name}: {value}"))
    show_comments(0, 1)
    if record.moves and not record.start.in_setup:
        console.print(picture(record.start, seat))
    for start, steps in by_turn(record.steps()):
        number, count = steps[0].turn, start + len(steps)
        words = " ".join(map(str, steps))
        console.print(coloured(f"{number:3}. {steps[0].before.to_move} {words}"))
        show_comments(start + 1, count + 1)
        if every_board and count < len(record.moves):
            console.print(picture(steps[-1].after, seat))
    console.print(picture(record, seat))
