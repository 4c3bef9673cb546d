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
from ebbeflut._cli.files import load
from ebbeflut._cli.game_file import GameFile
from ebbeflut._cli.review import print_review, review_with_bar
from ebbeflut._cli.signals import run_then
from ebbeflut._frontend import seating
from ebbeflut._frontend.game import Game
from ebbeflut._records.steps import by_turn
from ebbeflut.players import SearchPlayer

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
opens with a challenge, you lose a scored card, if you have one, and must
push on."""

_AT_THE_END = (
    "Type review to see where it was decided; or save, undo, or Enter to leave."
)

_NO_DEAL = "This game has no deal. If you play on, its remaining cards are shuffled."
_SHUFFLED = "The remaining cards are now shuffled, and the game keeps this deal."

_HINT_MOVES = 4  # The number of moves that fit on a hint's line.
# A longer turn is sped up, so that showing it takes as long as this many moves.
_SLOW_MOVES = 20
_MOVES_BETWEEN_BOARDS = 8


def run(options: Namespace) -> int:
    """Play a game, and save it however the user leaves."""
    record = _first_record(options)
    folder = Path.cwd()  # Loading a bot may change the current folder.
    players = seating.seat(
        record,
        options.side,
        options.opponent and usual_name(options.opponent),
        default=seating.DEFAULT_COMPUTER,
        load=load_player,
    )
    game = Game.open(record, players)
    prompt = _Prompt(game, GameFile(game.record, options.resume, folder), options)
    run_then(prompt.play, prompt.leave)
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


class _Prompt:
    """The prompt that drives a game, and the file that stores it."""

    def __init__(self, game: Game, file: GameFile, options: Namespace) -> None:
        self._game = game
        self._computer = next((game.seating.tags[str(s)] for s in game.computers), None)
        self._file = file
        self._opening_flags = _opening_flags(options)
        self._has_warned = False
        self._console = screen.open_console()
        self._delay = options.delay if self._console.is_terminal else 0
        screen.allow_line_editing(self._console)

    @property
    def _record(self) -> ef.Record:
        return self._game.record

    @property
    def _state(self) -> ef.GameState:
        return self._record.final_state

    @property
    def _seat(self) -> ef.Side:
        return self._game.seating.user_side(if_two_people=self._state.to_move)

    def play(self) -> None:
        """Play until the user leaves."""
        if name := self._computer:
            print(f"You are {self._seat}, against the computer player '{name}'.")
        else:
            print("Two people play.")
        print("Choose moves by number or text. Type rules to learn the game, or help.")
        if not (self._record.deal_is_known or self._record.outcome):
            print(_NO_DEAL)
        with suppress(EOFError):  # The command `quit` raises EOFError too.
            while True:
                if self._game.needs_reply:
                    self._reply()
                self._ask()

    def _advance(self, game: Game) -> None:
        """Adopt the game after a move or a resignation, and save it at once."""
        is_dealt_now = game.record.deal_is_known and not self._record.deal_is_known
        self._game = game
        try:
            self._file.save(game.record)
        except OSError as error:
            if not self._has_warned:
                self._has_warned = True
                cause = message_of(error)
                self._complain(f"The game is not being saved ({cause}); try save FILE.")
        if is_dealt_now:
            print(_SHUFFLED)

    def _reply(self) -> None:
        """Make and show the moves up to a person's next choice."""
        count = len(self._record.moves)
        # The moves scroll by above a board that is redrawn in place.
        with Live(console=self._console, auto_refresh=False, transient=True) as live:
            live.update(screen.picture(self._record, self._seat), refresh=True)
            with reporting_failure(f"{self._computer} failed"):
                game = self._game.reply()
            self._advance(game)
            for _, turn in by_turn(self._record.steps()[count:]):
                self._show_turn(turn, live)

    def _show_turn(self, steps: Sequence[ef.Step], live: Live) -> None:
        pause = 0.0
        if steps[0].before.to_move in self._game.computers:
            pause = self._delay * min(1, _SLOW_MOVES / len(steps))
        for count, step in enumerate(steps, start=1):
            time.sleep(pause)
            self._console.print(screen.announcement(step))
            board = screen.picture(step.after, self._seat)
            if count % _MOVES_BETWEEN_BOARDS == 0 and count < len(steps) - 1:
                self._console.print(board)  # Leave a board in the scrollback.
            live.update(board, refresh=True)

    def _ask(self) -> None:
        """Show the position, and read lines until one of them changes it."""
        before, prompt = self._game, "> "
        self._console.print(screen.picture(self._record, self._seat))
        if self._record.outcome:
            self._console.print(_AT_THE_END)
        elif self._game.awaits_computer:
            self._console.print(self._offer_to_go_on())
        else:
            self._console.print(screen.menu(self._state))
            prompt = f"{self._state.to_move}> "
        while self._game is before:
            line = input(prompt)
            if not (sys.stdin.isatty() and self._console.is_terminal):
                print(printable(line))  # Echo the line, as a terminal would.
            try:
                self._run_command(line.strip())
            except ef.IllegalMoveError as error:
                self._complain(ef.explain(error))
            except ef.NotationError as error:
                self._complain(f"{ef.explain(error)} For the commands, type help.")
            except (CommandError, ef.EbbeFlutError, OSError) as error:
                self._complain(message_of(error))

    def _offer_to_go_on(self) -> str:
        return (
            f"The computer is to move as {self._state.to_move}. Press Enter to go on."
        )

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
                if (earlier := self._game.undo()) is self._game:
                    raise CommandError("There is nothing to undo.")
                self._game = earlier
            case ("save", name):
                self._file.save_as(_path(name) if name else None, self._record)
                self._console.print(printable(f"Saved as {self._file.path}."))
            case (word, "") if word in screen.QUIT_WORDS:
                raise EOFError
            case ("", _) if self._record.outcome:
                raise EOFError
            case ("review", ""):
                side = self._seat if self._computer else None
                print_review(self._console, review_with_bar(self._record), side=side)
            case _ if self._record.outcome:
                raise CommandError(f"The game is over. {_AT_THE_END}")
            case ("resign", ""):
                self._advance(self._game.resign(self._seat))
            case ("", _) if self._game.awaits_computer:
                self._game = self._game.resumed()
            case _ if self._game.awaits_computer:
                raise CommandError(self._offer_to_go_on())
            case ("hint", ""):
                self._console.print(_hint(ef.observe(self._state)))
            case _:
                self._advance(self._game.play(_chosen_move(self._state, line)))
                self._console.print(screen.announcement(self._record.steps()[-1]))

    def leave(self) -> None:
        """Save what is not saved yet, and say where the game is."""
        file = self._file
        with suppress(OSError):  # Save even if the terminal is closed.
            print()  # End the prompt's line.
        file.close(self._record)
        if self._record.outcome and file.is_named_by_user:
            # There is no game to resume and the user knows the file, so print nothing.
            return
        if file.path is None:
            news = "The game has no move, so it is not saved."
        elif self._record.outcome:
            news = f"Saved as {file.path}."
        else:
            state = "Saved" if file.has_saved else "You have changed nothing"
            news = f"{state}. To go on: {self._resume_command(file.path)}"
        print(printable(news), flush=True)

    def _resume_command(self, path: Path) -> str:
        name = f"./{path}" if str(path).startswith("-") else str(path)
        words = ["ebbeflut", "play", "--resume", name]
        if not self._file.has_saved:
            # The file does not name the players yet, so repeat the user's flags.
            words += self._opening_flags
        elif self._computer and self._computer not in seating.COMPUTERS:
            # A module:name player is never loaded from a file's tags, so name it here.
            words += ["--side", self._seat.value, "--opponent", self._computer]
        return subprocess.list2cmdline(words) if os.name == "nt" else shlex.join(words)


def _opening_flags(options: Namespace) -> list[str]:
    """Return the flags with which the user has picked a file's game and its players."""
    flags = []
    if options.game is not None:
        flags += ["--game", str(options.game)]
    if options.side is not None:
        flags += ["--side", options.side.value]
    if options.opponent is not None:
        flags += ["--opponent", options.opponent]
    return flags


def _chosen_move(state: ef.GameState, line: str) -> ef.AnyMove:
    """Return the move that a line names, by its number in the menu or as text."""
    choices = screen.choices(state)
    draws = [move for move in choices.values() if isinstance(move, ef.Draw)]
    if draws and (line.lower() == "draw" or (not line and len(draws) == len(choices))):
        return draws[0]
    if not line and len(choices) == 1:
        return choices["1"]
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
        words = [str(move) for move in ranked.plan.moves]
        if seen.owes_draw:
            words.append("draw")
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
    # Use `os.path`, since `Path.expanduser` raises for an unknown `~user`.
    return Path(os.path.expanduser(name.strip("\"'")))  # noqa: PTH111
