"""``ebbeflut play``: a game in the terminal."""

import os
import shlex
import subprocess
import sys
import time
from argparse import Namespace
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from random import Random

from rich.live import Live

import ebbeflut as ef
from ebbeflut._cli import screen
from ebbeflut._cli.bots import load_player, reporting_failure, usual_name
from ebbeflut._cli.errors import CommandError, message_of, printable
from ebbeflut._cli.files import GameFile, load, print_unsaved
from ebbeflut._cli.review import print_review, review_with_bar
from ebbeflut._cli.signals import run_then
from ebbeflut._frontend import seating
from ebbeflut._records.steps import by_turn
from ebbeflut.players import SearchPlayer, Session

_HELP = """\
On the board, C4 is Ebbe's card and c4 is Flut's. C4* clashes, C4:3 tops a stack
of three, and [ ] is a start square.

  2, up:z1     make a move, by its number or as text; also z1, C4 up or z1-z2
  draw         draw from the first pile; so does Enter, if you can only draw
  stacks       show the covered cards
  rules        show the rules
  hint         show the computer's best ideas
  review       show luck and losses so far, and your costliest turns
  undo         take back your last choice
  resign       give the game up
  save [FILE]  save the game, and show or choose its file
  quit         leave, as Ctrl-C does; the game is saved"""

_RULES = """\
Bring your cards from your corner, at the lower right, to the one opposite.

1. To set up, each side draws and places a card. The lower card begins.
2. In each turn, draw a card and place it on one of your three start squares.
3. Two of your cards clash if they share a letter or a number, and lie in one
   row or column, whatever is between them. Push either of them by one square:
   up if they are in a row, left if they are in a column.

      .    .    .            .    .    C4
      C1*  .    C4*   ->     C1   .    .

4. Keep pushing until none of your cards clash. If some clash when your turn
   begins, you may also push before you draw.
5. Only the top card of a square counts. The one below is back in play as soon
   as it is uncovered.
6. A card that reaches one of the opponent's start squares scores a point. One
   that goes over an edge is lost.
7. The game ends when all piles are empty and no clash is left. More points win.

With --oversights you may end a turn with a clash left. If the opponent then
opens with a challenge, you lose a scored card and must push on."""

_AT_THE_END = (
    "Type review to see where it was decided; or save, undo, or Enter to leave."
)

_HINT_MOVES = 4  # As many as fit on a line.
_SLOW_MOVES = 20  # A longer chain is sped up, to take as long as this many moves.
_MOVES_BETWEEN_BOARDS = 8


def run(options: Namespace) -> int:
    """Play a game, and save it however the user leaves."""
    # Before a bot is loaded, which may change the current folder.
    file = GameFile(_first_record(options), options.resume)
    session = seating.start_session(
        file.record,
        options.side,
        options.opponent and usual_name(options.opponent),
        default=seating.DEFAULT_COMPUTER,
        load=load_player,
    )
    game = _Game(session, file, options.delay)
    run_then(game.play, game.leave)
    return 0


def _first_record(options: Namespace) -> ef.Record:
    if options.game is not None and options.resume is None:
        raise CommandError("--game needs --resume, with a file of many games", status=2)
    if options.resume is None and options.position is None:
        start = ef.new_game(options.seed, rules=ef.Rules(options.oversights))
        return ef.Record.from_state(start)
    source = "a position" if options.resume is None else "a resumed game"
    if options.oversights:
        raise CommandError(f"{source} has its own rules; drop --oversights")
    if "?" in (options.position or ""):
        seen = ef.parse_observation(options.position)
        return ef.Record.from_state(ef.sample_state(seen, Random(options.seed)))
    if options.seed is not None:
        raise CommandError(f"{source} has its own cards; drop --seed")
    if options.resume is None:
        return ef.Record.from_state(ef.parse_position(options.position))
    return load(options.resume, options.game)


class _Game:
    """A session, with the prompt that drives it and the file that stores it."""

    def __init__(self, session: Session, file: GameFile, delay: float) -> None:
        self._session = session
        self._computer = next(map(str, session.computers.values()), None)
        self._file = file
        self._came_with_deal = file.record.deal_is_known
        if session.record.deal != file.record.deal:
            file.path = None  # A game from a table goes on in a copy, even to resign.
        file.record = session.record  # Seating the players is no reason to save yet.
        self._has_warned = False
        self._console = screen.open_console()
        self._delay = delay if self._console.is_terminal else 0
        screen.allow_line_editing(self._console)

    @property
    def _record(self) -> ef.Record:
        return self._session.record

    @property
    def _state(self) -> ef.GameState:
        return self._record.final_state

    @property
    def _seat(self) -> ef.Side:
        return seating.user_side(self._session, if_two_people=self._state.to_move)

    def play(self) -> None:
        """Play until the user leaves."""
        if name := self._computer:
            print(f"You are {self._seat}, against the computer player '{name}'.")
        else:
            print("Two people play.")
        print("Choose moves by number or text. Type rules to learn the game, or help.")
        with suppress(EOFError):  # Also raised for `quit`.
            while True:
                self._reply()
                self._ask()

    def _reply(self) -> None:
        """Make and show the moves up to a person's next choice."""
        self._autosave()
        count = len(self._record.moves)
        # The moves scroll by above a board that is redrawn in place.
        with Live(console=self._console, auto_refresh=False, transient=True) as live:
            live.update(screen.picture(self._record, self._seat), refresh=True)
            with reporting_failure(f"{self._computer} failed"):
                self._session = self._session.reply()
            self._autosave()
            for _, turn in by_turn(self._record.steps()[count:]):
                self._show_turn(turn, live)

    def _show_turn(self, steps: Sequence[ef.Step], live: Live) -> None:
        is_computers = steps[0].before.to_move in self._session.computers
        for count, step in enumerate(steps, start=1):
            time.sleep(is_computers * self._delay * min(1, _SLOW_MOVES / len(steps)))
            self._console.print(screen.announcement(step))
            board = screen.picture(step.after, self._seat)
            if count % _MOVES_BETWEEN_BOARDS == 0 and count < len(steps) - 1:
                self._console.print(board)  # So that a long chain can be read later.
            live.update(board, refresh=True)

    def _ask(self) -> None:
        """Show the position, and read lines until one of them changes it."""
        before, is_over = self._session, self._record.outcome is not None
        self._console.print(screen.picture(self._record, self._seat))
        self._console.print(_AT_THE_END if is_over else screen.menu(self._state))
        while self._session is before:
            line = input("> " if is_over else f"{self._state.to_move}> ")
            if not (sys.stdin.isatty() and self._console.is_terminal):
                print(printable(line))  # No terminal has echoed it.
            try:
                self._run_command(line.strip())
            except ef.IllegalMoveError as error:
                self._complain(ef.explain(error))
            except ef.NotationError as error:
                self._complain(f"{ef.explain(error)} For the commands, type help.")
            except (CommandError, ef.EbbeFlutError, OSError) as error:
                self._complain(message_of(error))

    def _complain(self, message: str) -> None:
        self._console.print(printable(message), style="red", soft_wrap=False)

    def _run_command(self, line: str) -> None:
        word, _, rest = line.partition(" ")
        match word.lower(), rest.strip():
            case ("help" | "?", ""):
                self._console.print(_HELP)
            case ("rules", ""):
                self._console.print(screen.coloured(_RULES))
            case ("stacks", "") if any(len(s) > 1 for s in self._state.board.values()):
                picture = screen.picture(self._record, self._seat, stacks=True)
                self._console.print(picture)
            case ("stacks", ""):
                self._console.print("No card is covered.")
            case ("undo", ""):
                if (earlier := seating.take_back(self._session)) is self._session:
                    raise CommandError("There is nothing to undo.")
                self._session = earlier
            case ("save", name):
                path = _path(name) if name else self._file.save(self._record)
                self._file.move_to(path, self._record)
                self._console.print(f"Saved as {printable(str(path))}.")
            case (word, "") if word in screen.QUIT_WORDS:
                raise EOFError
            case ("", _) if self._record.outcome:
                raise EOFError
            case ("review", ""):
                side = self._seat if self._computer else None
                print_review(self._console, review_with_bar(self._record), side=side)
            case _ if self._record.outcome:
                raise CommandError(f"The game is over. {_AT_THE_END}")
            case ("hint", ""):
                self._console.print(_hint(ef.observe(self._state)))
            case ("resign", ""):
                self._session = seating.resign(self._session, self._came_with_deal)
            case _:
                move = _chosen_move(self._state, line)
                self._session = self._session.play(self._seat, move)
                self._console.print(screen.announcement(self._record.steps()[-1]))

    def _autosave(self) -> None:
        """Save before each wait, so that even a kill loses little."""
        try:
            self._file.update(self._record)
        except OSError as error:
            if not self._has_warned:
                self._has_warned = True
                cause = message_of(error)
                self._complain(f"The game is not being saved ({cause}); try save FILE.")

    def leave(self) -> None:
        """Save for the last time, and say where the game is."""
        record, file = self._record, self._file
        if record.outcome and (file.path, file.record) == (file.wanted_path, record):
            return  # The game is over, and the user knows its file.
        try:
            path = file.save(record)
        except OSError as error:
            raise print_unsaved(record, message_of(error)) from None
        print()
        if file.wanted_path not in (None, path):
            print(
                printable(f"{file.wanted_path} is kept; this game is in another file.")
            )
        go_on = f"Saved. To go on: {self._resume_command(path)}"
        print(printable(f"Saved as {path}." if record.outcome else go_on), flush=True)

    def _resume_command(self, path: Path) -> str:
        name = f"./{path}" if str(path).startswith("-") else str(path)
        words = ["ebbeflut", "play", "--resume", name]
        # The file's tags can seat a built-in player, but never load module:name.
        if self._computer and self._computer not in seating.COMPUTERS:
            words += ["--side", self._seat.value, "--opponent", self._computer]
        return subprocess.list2cmdline(words) if os.name == "nt" else shlex.join(words)


def _chosen_move(state: ef.GameState, line: str) -> ef.AnyMove:
    """Return the move that a line names, by its number in the menu or as text."""
    choices = screen.choices(state)
    draws = [move for move in choices.values() if isinstance(move, ef.Draw)]
    if draws and (line.lower() == "draw" or (not line and len(draws) == len(choices))):
        return draws[0]
    if line in choices:
        return choices[line]
    if not line or line.isdigit():
        raise CommandError(f"Type a number from 1 to {len(choices)}, or help.")
    return ef.parse_move(state, line)


def _hint(seen: ef.Observation) -> str:
    if seen.may_challenge:
        return f"Challenge: {seen.to_move.opponent} has left a clash."
    # Of the plans that begin with the same moves, only the best is shown.
    hints: dict[tuple[str, ...], str] = {}
    for ranked in SearchPlayer().rank_plans(seen):
        words = [*map(str, ranked.plan.moves), *["draw"] * seen.owes_draw]
        if len(words) > _HINT_MOVES + 1:
            words[_HINT_MOVES:] = [f"and {len(words) - _HINT_MOVES} more"]
        hints.setdefault(
            tuple(words[:_HINT_MOVES]),
            f"  {' '.join(words)}  (expected final lead {ranked.value:+.1f})",
        )
    return "\n".join(hints.values())


def _path(name: str) -> Path:
    if not name.isprintable():
        raise CommandError(f"{name!r} is not a file name.")
    # Path.expanduser would raise for the name of a user who does not exist.
    return Path(os.path.expanduser(name.strip("\"'")))  # noqa: PTH111
