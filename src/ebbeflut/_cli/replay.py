"""``ebbeflut replay``."""

from argparse import Namespace
from itertools import groupby
from pathlib import Path

import ebbeflut as ef
from ebbeflut._cli.exports import PAGE, SVG
from ebbeflut._cli.mistakes import MistakeError, printable
from ebbeflut._cli.saving import unreadable
from ebbeflut._cli.screen import coloured, open_console, picture


def run(options: Namespace) -> int:
    """Check a record, and show it, or write it as a picture or a page.

    A game with a slip is shown as far as it is valid, and the slip is told last.
    """
    record, slip = _valid_part(options.file, options.game)
    turns = record.turns()
    if options.turn is not None and 0 <= options.turn <= len(turns):
        _present(record.undo(sum(map(len, turns[options.turn :]))), options)
    elif options.turn is None or (slip and options.turn > 0):
        _present(record, options)
    else:
        raise MistakeError(f"--turn must be from 0 to {len(turns)} for this game")
    if slip is not None:
        raise slip
    return 0


def _valid_part(path: Path, game: int | None) -> tuple[ef.Record, MistakeError | None]:
    try:
        return ef.read_record(path, game=game), None
    except ef.EbbeFlutError as error:
        slip = unreadable(path, error)
        record = error.record if isinstance(error, ef.RecordError) else None
    # Before the first card is placed, there is no board to look at.
    if record is None or not any(record.final_state.board.values()):
        raise slip
    return record, slip


def _present(record: ef.Record, options: Namespace) -> None:
    seat, language = options.seat, options.language
    if options.html is not None:
        PAGE.write(options.html, ef.render_html(record, seat=seat, language=language))
    elif options.svg is not None:
        state = record.final_state
        svg = ef.render_svg(state, seat=seat, mark_clashes=True, language=language)
        SVG.write(options.svg, svg)
    else:
        _show(record, seat, every_board=options.boards)


def _show(record: ef.Record, seat: ef.Side, *, every_board: bool) -> None:
    console, count = open_console(), 0

    def show_comments(start: int, stop: int) -> None:
        for at in range(start, stop):
            for line in record.comments.get(at, "").splitlines():
                console.print(f"     # {printable(line)}", style="dim")

    for name, value in record.tags.items():
        console.print(printable(f"{name}: {value}"))
    show_comments(0, 1)
    if record.moves and not record.start.in_setup:
        console.print(picture(record.start, seat))
    for number, group in groupby(record.steps(), lambda step: step.turn):
        steps = list(group)
        start, count = count, count + len(steps)
        words = " ".join(map(str, steps))
        console.print(coloured(f"{number:3}. {steps[0].before.to_move} {words}"))
        show_comments(start + 1, count + 1)
        if every_board and count < len(record.moves):
            console.print(picture(steps[-1].after, seat))
    console.print(picture(record.final_state, seat))
