"""``ebbeflut record``: entering a game from a real table, line by line."""

from argparse import Namespace
from pathlib import Path

import attrs

import ebbeflut as ef
from ebbeflut._cli import screen
from ebbeflut._cli.errors import CommandError, message_of, printable
from ebbeflut._cli.files import load, require_place
from ebbeflut._cli.game_file import GameFile
from ebbeflut._cli.signals import run_then
from ebbeflut._frontend.saving import require_room

_HELP = """\
Type a turn, or a part of one, on each line:
  draw:3=C4 place:z1 up:z1 end   in full
  C4 z1, C4 up                   in short; the next turn ends this one
  # Anna hesitates.              a comment
  Ebbe: Anna                     a name, before the first move
  Flut resigned                  a forfeit; or "lost on time"
  undo                           take the last line back
  quit                           save and leave"""


def run(options: Namespace) -> int:
    """Follow a game, and keep its file up to date."""
    recorder = _Recorder(_first_record(options), options.file, options.seat)
    print(_HELP)
    run_then(recorder.follow, recorder.leave)
    return 0


def _first_record(options: Namespace) -> ef.Record:
    path: Path = options.file
    require_place(path)
    if not path.exists() or (path.is_file() and not path.stat().st_size):
        return ef.Record.from_play([], [], ef.Rules(options.oversights))
    record = load(path, has_game_flag=False)
    if options.oversights and not record.rules.oversights:
        raise CommandError(f"the game in {path} has its own rules; drop --oversights")
    return record


class _Recorder:
    """The game as it was after each line, and its file."""

    def __init__(self, record: ef.Record, path: Path, seat: ef.Side) -> None:
        self._history = [record]
        self._seat = seat
        self._file = GameFile(record, path, Path.cwd(), is_transcript=True)
        self._console = screen.open_console()
        screen.allow_line_editing(self._console)

    @property
    def _record(self) -> ef.Record:
        return self._history[-1]

    def follow(self) -> None:
        """Take lines until the user leaves."""
        self._console.print(screen.picture(self._record, self._seat))
        try:
            while (line := input("> ").strip()).lower() not in screen.QUIT_WORDS:
                if line.lower() in ("help", "?"):
                    print(_HELP)
                elif line:
                    self._take(line)
        except EOFError:
            print()  # End the prompt's line.

    def _take(self, line: str) -> None:
        before, problem = self._record, None
        try:
            if line.lower() == "undo":
                self._undo()
            else:
                self._history.append(_with_line(before, line))
                # Save before printing, which fails if the terminal has been closed.
                problem = self._save()
        except CommandError as error:
            print(printable(str(error)))
            return
        for step in self._record.steps()[len(before.moves) :]:
            told = ef.describe(step.effect, state=step.before, card=step.drawn_card)
            self._console.print(screen.coloured(told))
        if (self._record.moves, self._record.outcome) == (before.moves, before.outcome):
            print("The moves are as they were.")
        self._console.print(screen.picture(self._record, self._seat))
        if problem is not None:
            print(printable(f"Not saved, but the next line tries again: {problem}"))

    def _undo(self) -> None:
        """Take back the last line, or else the last turn that the file came with."""
        if len(self._history) > 1:
            self._history.pop()
        elif self._record.forfeit_reason:
            self._history = [self._record.undo()]
        elif turns := self._record.turns():
            earlier = self._record.undo(len(turns[-1]))
            # A game typed at a table has a known deal once every card is drawn. Make
            # that deal unknown again, so that a mistyped card can be corrected. A deal
            # with a seed is kept.
            is_from_table = self._record.without_deal() == self._record
            self._history = [earlier.without_deal() if is_from_table else earlier]
        else:
            raise CommandError("There is nothing to undo.")

    def _save(self) -> str | None:
        """Bring the file up to date, or return why that fails."""
        try:
            self._file.save(self._record)
        except OSError as error:
            return message_of(error)
        return None

    def leave(self) -> None:
        """Save what is not saved yet, and say where the game is."""
        self._file.close(self._record)
        if self._file.has_saved:
            print(printable(f"Saved as {self._file.path}."))


def _with_line(record: ef.Record, line: str) -> ef.Record:
    """Append a line to the record's text, and parse the result."""
    # Leave out the comments and variations, which the parser might trim or warn about.
    # `_with_notes_of` puts them back.
    bare = attrs.evolve(record, comments={}, variations={})
    # Drop the first line, which gives the format's version. Without it, the parser
    # accepts what people type, such as a new forfeit or a turn without its `end`.
    _, text = ef.format_record(bare).split("\n", 1)
    try:
        longer = _with_notes_of(record, ef.parse_record(text + line))
        require_room(longer)
    except ef.EbbeFlutError as error:
        cause = str(error)
        if record.forfeit_reason:
            cause = "the game has ended by forfeit, and 'undo' takes that back"
        elif isinstance(error, ef.RecordError):
            cause = f"column {error.column}: {error.problem}"
        raise CommandError(f"Nothing of this line is taken; {cause}") from None
    if longer.comments != record.comments and not (longer.moves or "#" in line):
        raise CommandError("This is not a move or a name; a title needs a '#'.")
    return longer


def _with_notes_of(earlier: ef.Record, record: ef.Record) -> ef.Record:
    """Put an earlier record's comments and variations before this record's own."""
    comments, variations = dict(earlier.comments), dict(earlier.variations)
    for moment, comment in record.comments.items():
        comments[moment] = f"{comments.get(moment, '')}\n{comment}"
    for moment, lines in record.variations.items():
        variations[moment] = (*variations.get(moment, ()), *lines)
    return attrs.evolve(record, comments=comments, variations=variations)
