"""Boards and moves, as the terminal shows them."""

from rich.console import Console
from rich.text import Text

import ebbeflut as ef

_STYLES = {
    r"(?<![\w-])[A-E][1-5]\b|\bEbbe\b": "bold yellow",
    r"(?<![\w-])[a-e][1-5]\b|\bFlut\b": "bold cyan",
    r"\b[A-Ea-e][1-5]\*": "reverse",
    r"\bscores\b": "bold green",
    r"\bis lost\b": "bold red",
}


def open_console(*, stderr: bool = False) -> Console:
    """Return a console that takes all text literally."""
    return Console(
        stderr=stderr, markup=False, emoji=False, highlight=False, soft_wrap=True
    )


def coloured(text: str) -> Text:
    """Colour the cards and sides in a text."""
    result = Text(text)
    for pattern, style in _STYLES.items():
        result.highlight_regex(pattern, style)
    return result


def picture(position: ef.Position, seat: ef.Side) -> Text:
    """Draw a position with its clashes marked, between blank lines."""
    return coloured(f"\n{ef.render_text(position, seat=seat, mark_clashes=True)}\n")


def consequence(effect: ef.Effect) -> str:
    """Say what a move does, beyond what its own text says."""
    if isinstance(effect.move, ef.Challenge):
        offender = effect.side.opponent
        return (
            f"{offender} pays {effect.card}"
            if effect.fined
            else f"{offender} has nothing to pay"
        )
    if effect.card is None:
        return ""
    if effect.scored:
        fate = "scores"
    elif effect.lost:
        fate = "is lost"
    else:
        fate = f"to {effect.destination}"
    parts = [
        f"{effect.card} {fate}",
        effect.covers and f"covers {effect.covers}",
        effect.uncovers and f"uncovers {effect.uncovers}",
    ]
    return ", ".join(part for part in parts if part)


def announcement(before: ef.GameState, move: ef.AnyMove, after: ef.GameState) -> Text:
    """Tell of a move that is being made."""
    side = before.to_move
    if isinstance(move, ef.EndTurn):
        return coloured(f"{side} kommt.")
    if isinstance(move, ef.Draw):
        detail = str(after.drawn_card)
    else:
        detail = consequence(ef.effect(before, move))
    return coloured(f"{side}  {move:9}  {detail}")


def menu(state: ef.GameState) -> Text:
    """List the legal moves by number; the draws share a line."""
    draws: list[str] = []
    others: list[str] = []
    for number, move in choices(state).items():
        entry = f"{number:2}) {move:9}  {consequence(ef.effect(state, move))}"
        (draws if isinstance(move, ef.Draw) else others).append(entry.rstrip())
    return coloured("\n".join(filter(None, ["  ".join(draws), *others])))


def choices(state: ef.GameState) -> dict[int, ef.AnyMove]:
    """Number the legal moves from 1, with the draws first."""
    moves = sorted(ef.legal_moves(state), key=lambda m: not isinstance(m, ef.Draw))
    return dict(enumerate(moves, start=1))
