"""Boards and moves, as the terminal shows them."""

from contextlib import suppress
from importlib import import_module

from rich.console import Console
from rich.text import Text

import ebbeflut as ef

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


def coloured(text: str) -> Text:
    """Colour the cards and sides in a text."""
    result = Text(text)
    for pattern, style in _STYLES.items():
        result.highlight_regex(pattern, style)
    return result


def picture(position: ef.Position, seat: ef.Side, *, stacks: bool = False) -> Text:
    """Draw a position with its clashes marked, between blank lines."""
    text = ef.render_text(position, seat=seat, mark_clashes=True, stacks=stacks)
    return coloured(f"\n{text}\n")


def announcement(before: ef.GameState, move: ef.AnyMove, after: ef.GameState) -> Text:
    """Tell of a move that is being made, and of what has allowed it."""
    side = before.to_move
    words = ef.describe(ef.effect(before, move), state=before, card=after.drawn_card)
    return coloured(f"{side}  {move:9}  {words.removeprefix(f'{side} ')}")


def menu(state: ef.GameState) -> Text:
    """List the legal moves by number; the draws share a line."""
    draws: list[str] = []
    others: list[str] = []
    for number, move in choices(state).items():
        if isinstance(move, ef.Draw):
            draws.append(f"{number:2}) {move}")
        else:
            words = ef.describe(ef.effect(state, move))
            others.append(f"{number:2}) {move:9}  {words}")
    return coloured("\n".join(filter(None, ["  ".join(draws), *others])))


def choices(state: ef.GameState) -> dict[int, ef.AnyMove]:
    """Number the legal moves from 1, with the draws first."""
    moves = sorted(ef.legal_moves(state), key=lambda m: not isinstance(m, ef.Draw))
    return dict(enumerate(moves, start=1))
