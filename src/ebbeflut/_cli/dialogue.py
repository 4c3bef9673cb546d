"""The dialogue of a game in the terminal."""

import os
import sys
import time
from collections.abc import Mapping, Sequence
from pathlib import Path
from random import Random

from rich.console import Console
from rich.live import Live

import ebbeflut as ef
from ebbeflut._cli import screen
from ebbeflut._cli.instructions import HELP, RULES
from ebbeflut._cli.mistakes import MistakeError, explain, printable
from ebbeflut._cli.review import review_with_bar
from ebbeflut._cli.review_report import print_review
from ebbeflut._cli.saving import SaveFile
from ebbeflut.players import Player, SearchPlayer, play_answer

_HINT_MOVES = 4  # As many as fit on a line.
_SLOW_MOVES = 20  # A longer chain is shown faster, so that it takes no longer.
_MOVES_BETWEEN_BOARDS = 8
_AT_THE_END = (
    "Type review to see where it was decided; or save, undo, or Enter to leave."
)


class Dialogue:
    """A game between people at the keyboard and computer players."""

    def __init__(
        self,
        record: ef.Record,
        computers: Mapping[ef.Side, Player],
        console: Console,
        save_file: SaveFile,
        delay: float,
    ) -> None:
        self.record = record
        self._computers = computers
        self._console = console
        self._save_file = save_file
        self._first_record = record
        self._has_warned = False
        self._delay = delay if console.is_terminal else 0
        screen.allow_line_editing(console)

    @property
    def _state(self) -> ef.GameState:
        return self.record.final_state

    def play(self) -> None:
        """Play until the user leaves, or the input ends."""
        self._console.print(
            "Choose moves by number or text. Type rules to learn the game, or help."
        )
        try:
            while True:
                if self._state.is_over or self._has_choice(self._state):
                    self._ask()
                elif self._state.to_move in self._computers:
                    self._let_computer_play()
                else:
                    self._make(*ef.legal_moves(self._state))
        except EOFError:
            return

    def _autosave(self) -> None:
        """Save before each wait, so that even a kill costs little."""
        if self.record is (self._save_file.last_saved or self._first_record):
            return
        try:
            self._save_file.save(self.record)
        except OSError as error:
            if not self._has_warned:
                self._has_warned = True
                cause = explain(error)
                self._complain(f"The game is not being saved ({cause}); try save FILE.")

    def _complain(self, message: str) -> None:
        self._console.print(printable(message), style="red", soft_wrap=False)

    def _has_choice(self, state: ef.GameState) -> bool:
        return state.to_move not in self._computers and len(ef.legal_moves(state)) > 1

    def _seat(self) -> ef.Side:
        mover = self._state.to_move
        return mover.opponent if mover in self._computers else mover

    def _make(self, move: ef.AnyMove) -> None:
        before, self.record = self._state, self.record.play(move)
        self._console.print(screen.announcement(before, move, self._state))

    def _let_computer_play(self) -> None:
        self._autosave()
        side, seat = self._state.to_move, self._seat()
        # The moves scroll by above a board that is redrawn in place.
        with Live(console=self._console, auto_refresh=False, transient=True) as live:
            while self._state.to_move is side and not self._state.is_over:
                live.update(screen.picture(self._state, seat), refresh=True)
                moves = self._answer_of(self._computers[side])
                for count, move in enumerate(moves, start=1):
                    time.sleep(self._delay * min(1, _SLOW_MOVES / len(moves)))
                    self._make(move)
                    if count % _MOVES_BETWEEN_BOARDS == 0 and count < len(moves) - 1:
                        # These stay, so that one can read a long chain afterwards.
                        self._console.print(screen.picture(self._state, seat))
                    live.update(screen.picture(self._state, seat), refresh=True)

    def _answer_of(self, player: Player) -> Sequence[ef.AnyMove]:
        # Seeded by what lies open, so that a game repeats, also when it is resumed.
        rng = Random(str(self._state))
        try:
            after = play_answer(self.record, player, rng)
        except (Exception, SystemExit) as error:
            raise MistakeError(
                f"{player} failed: {type(error).__name__}: {error}"
            ) from None
        return after.moves[len(self.record.moves) :]

    def _ask(self) -> None:
        """Show the position, and read lines until one of them changes it."""
        self._autosave()
        state, before = self._state, self.record
        self._console.print(screen.picture(state, self._seat()))
        self._console.print(_AT_THE_END if state.is_over else screen.menu(state))
        while self.record is before:
            line = self._read("> " if state.is_over else f"{state.to_move}> ")
            try:
                self._obey(line)
            except (MistakeError, ef.EbbeFlutError, OSError) as error:
                self._complain(explain(error))

    def _read(self, prompt: str) -> str:
        line = input(prompt)
        if not (sys.stdin.isatty() and self._console.is_terminal):
            print(printable(line))  # No terminal has echoed it.
        return line.strip()

    def _obey(self, line: str) -> None:
        word, _, rest = line.partition(" ")
        match word.lower(), rest.strip():
            case ("help" | "?", ""):
                self._console.print(HELP)
            case ("rules", ""):
                self._console.print(screen.coloured(RULES))
            case ("stacks", ""):
                self._show_stacks()
            case ("undo", ""):
                self._undo()
            case ("save", name):
                path = self._save_file.save(self.record, _path(name) if name else None)
                self._save_file.is_wanted = True
                self._console.print(f"Saved as {printable(str(path))}.")
            case ("quit" | "exit" | "q", ""):
                raise EOFError
            case ("", _) if self._state.is_over:
                raise EOFError
            case ("review", ""):
                self._review()
            case _ if self._state.is_over:
                raise MistakeError(f"The game is over. {_AT_THE_END}")
            case ("hint", ""):
                self._hint()
            case _:
                self._make(self._move_of(line))

    def _move_of(self, line: str) -> ef.AnyMove:
        state, choices = self._state, screen.choices(self._state)
        draws = [move for move in choices.values() if isinstance(move, ef.Draw)]
        if draws and (
            line.lower() == "draw" or (not line and len(draws) == len(choices))
        ):
            return draws[0]
        for number, move in choices.items():
            if line == str(number):
                return move
        if not line or line.isdigit():
            raise MistakeError(f"Type a number from 1 to {len(choices)}, or help.")
        try:
            move = ef.Move.parse(line)
        except ef.NotationError as error:
            raise MistakeError(f"{error}. For the commands, type help.") from None
        ef.apply_move(state, move)  # For the reason, if the move is illegal.
        return move

    def _show_stacks(self) -> None:
        if any(len(stack) > 1 for stack in self._state.board.values()):
            self._console.print(screen.picture(self._state, self._seat(), stacks=True))
        else:
            self._console.print("No card is covered.")

    def _undo(self) -> None:
        for count, state in enumerate(reversed(self.record.states())):
            if count and self._has_choice(state):
                self.record = self.record.undo(count)
                return
        raise MistakeError("There is nothing to undo.")

    def _review(self) -> None:
        own_side = self._seat() if self._computers else None
        print_review(self._console, review_with_bar(self.record), side=own_side)

    def _hint(self) -> None:
        seen = ef.observe(self._state)
        if seen.may_challenge:
            self._console.print(f"Challenge: {seen.to_move.opponent} has left a clash.")
            return
        is_before_draw = any(isinstance(m, ef.Draw) for m in ef.legal_moves(seen))
        # Rival plans often begin alike; of those, only the best is shown.
        hints: dict[tuple[str, ...], str] = {}
        for ranked in SearchPlayer().rank_plans(seen):
            words = [*map(str, ranked.plan.moves), *["draw"] * is_before_draw]
            if len(words) > _HINT_MOVES + 1:
                words[_HINT_MOVES:] = [f"and {len(words) - _HINT_MOVES} more"]
            hints.setdefault(
                tuple(words[:_HINT_MOVES]),
                f"  {' '.join(words)}  (expected final lead {ranked.value:+.1f})",
            )
        for hint in hints.values():
            self._console.print(hint)


def _path(name: str) -> Path:
    if not name.isprintable():
        raise MistakeError(f"{name!r} is no file name.")
    # Path.expanduser would raise for the name of a user who does not exist.
    return Path(os.path.expanduser(name.strip("\"'")))  # noqa: PTH111
