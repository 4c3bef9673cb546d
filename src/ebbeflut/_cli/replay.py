"""``ebbeflut replay``."""

from argparse import Namespace
from pathlib import Path

import ebbeflut as ef
from ebbeflut._cli.mistakes import MistakeError, printable
from ebbeflut._cli.saving import load
from ebbeflut._cli.screen import coloured, open_console, picture


def run(options: Namespace) -> int:
    """Check a record, and show it or draw one of its positions."""
    record = load(options.file)
    if options.turn is not None:
        turns = record.turns()
        if not 0 <= options.turn <= len(turns):
            raise MistakeError(f"--turn must be from 0 to {len(turns)} for this game")
        record = record.undo(sum(map(len, turns[options.turn :])))
    if options.svg is None:
        _show(record, options.seat, every_board=options.boards)
        return 0
    svg = ef.render_svg(record.final_state, seat=options.seat, mark_clashes=True)
    if options.svg == "-":
        print(svg)
    elif _holds_something_else(target := Path(options.svg)):
        raise MistakeError(f"{target} exists and is no SVG picture; take another name")
    else:
        target.write_text(svg + "\n", encoding="utf-8")
    return 0


def _holds_something_else(path: Path) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return file.read(4) not in (b"", b"<svg")


def _show(record: ef.Record, seat: ef.Side, *, every_board: bool) -> None:
    console, states, count = open_console(), record.states(), 0

    def show_comments(start: int, stop: int) -> None:
        for at in range(start, stop):
            for line in record.comments.get(at, "").splitlines():
                console.print(f"     # {printable(line)}", style="dim")

    for name, value in record.tags.items():
        console.print(printable(f"{name}: {value}"))
    show_comments(0, 1)
    for number, turn in enumerate(record.turns(), start=1):
        start, count = count, count + len(turn)
        words = [
            f"{move}={after.drawn_card}" if isinstance(move, ef.Draw) else str(move)
            for move, after in zip(turn, states[start + 1 :], strict=False)
        ]
        console.print(
            coloured(f"{number:3}. {states[start].to_move} {' '.join(words)}")
        )
        show_comments(start + 1, count + 1)
        if every_board and count < len(record.moves):
            console.print(picture(states[count], seat))
    console.print(picture(record.final_state, seat))
