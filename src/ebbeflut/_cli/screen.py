"""Boards and moves, as the terminal shows them."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext, suppress
from importlib import import_module

from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress
from rich.text import Text

import ebbeflut as ef

QUIT_WORDS = ("quit", "exit", "q")

_STYLES = {
    r"(?<![\w-])[A-E][1-5]\b|\bEbbe\b": "bold yellow",
    r"(?<![\w-])[a-e][1-5]\b|\bFlut\b": "bold cyan",
    r"\b[A-Ea-e][1-5]\*": "reverse",
    r"\bscores\b": "bold green",
    r"\bloses it\b": "bold red",
}


def open_console(*, stderr: bool = False) -> Console:
    """Return a console that takes all text literally."""
    return Console(
        stderr=stderr, markup=False, emoji=False, highlight=False, soft_wrap=True
    )


def allow_line_editing(console: Console) -> None:
    """Give ``input`` a history and arrow keys, in a terminal."""
    if console.is_terminal:
        with suppress(ImportError):
            import_module("readline")


@contextmanager
def progress_bar(
    label: str, total: int, done: int = 0
) -> Iterator[Callable[[str], None]]:
    """Show a bar if stderr is a terminal.

    The yielded function advances the bar by one, and adds its text to the label.
    """
    console = open_console(stderr=True)
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    bar = Progress(*columns, console=console, transient=True)
    task = bar.add_task(label, total=total, completed=done)
    with bar if console.is_terminal else nullcontext():
        yield lambda note: bar.update(task, advance=1, description=label + note)


def coloured(text: str) -> Text:
    """Colour the cards and sides in a text."""
    result = Text(text)
    for pattern, style in _STYLES.items():
        result.highlight_regex(pattern, style)
    return result


def picture(
    value: ef.Position | ef.Record, seat: ef.Side, *, stacks: bool = False
) -> Text:
    """Draw a position, or a record's final one, with its clashes marked."""
    text = ef.render_text(value, seat=seat, mark_clashes=True, stacks=stacks)
    return coloured(f"\n{text}\n")


def announcement(step: ef.Step) -> Text:
    """Describe a move that was made, with the clash that allowed it."""
    side = step.before.to_move
    words = ef.describe(step.effect, state=step.before, card=step.drawn_card)
    return coloured(f"{side}  {step.move:9}  {words.removeprefix(f'{side} ')}")


def menu(state: ef.GameState) -> Text:
    """List the legal moves by number; the draws share a line."""
    draws: list[str] = []
    others: list[str] = []
    for number, move in choices(state).items():
        if isinstance(move, ef.Draw):
            draws.append(f"{number:>2}) {move}")
        else:
            words = ef.describe(ef.effect(state, move))
            others.append(f"{number:>2}) {move:9}  {words}")
    return coloured("\n".join(filter(None, ["  ".join(draws), *others])))


def choices(state: ef.GameState) -> dict[str, ef.AnyMove]:
    """Number the legal moves from 1, with the draws first."""
    moves = sorted(ef.legal_moves(state), key=lambda m: not isinstance(m, ef.Draw))
    return {str(number): move for number, move in enumerate(moves, start=1)}
