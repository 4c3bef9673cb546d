"""``ebbeflut record``: entering a game from a real table, line by line."""

import re
from argparse import Namespace
from pathlib import Path

import attrs

import ebbeflut as ef
from ebbeflut._cli.mistakes import MistakeError, explain, printable
from ebbeflut._cli.saving import SaveFile, load
from ebbeflut._cli.screen import allow_line_editing, coloured, open_console, picture
from ebbeflut._cli.signals import interruptible, uninterrupted

_HELP = """\
Type a turn, or a part of one, on each line:
  draw:3=C4 place:z1 up:z1 end   in full
  C4 z1, C4 up                   in short; the next turn ends this one
  # Anna hesitates.              a comment
  Ebbe: Anna                     a name, before the first move
  undo                           take the last line back
  quit                           leave; the file is always up to date"""


def run(options: Namespace) -> int:
    """Follow a game, and keep its file up to date."""
    session = _Session(_first_record(options), options.file, options.seat)
    print(_HELP)
    with uninterrupted():
        try:
            with interruptible():
                session.follow()
        finally:
            session.leave()
    return 0


def _first_record(options: Namespace) -> ef.Record:
    path: Path = options.file
    if not path.parent.is_dir():
        raise MistakeError(f"there is no folder {path.parent}")
    if not path.exists():
        return ef.Record.from_play([], [], ef.Rules(options.oversights))
    record = load(path)
    if options.oversights and not record.rules.oversights:
        raise MistakeError(f"the game in {path} has its own rules; drop --oversights")
    return record


class _Session:
    """The game as it was after each line, and its file."""

    def __init__(self, record: ef.Record, path: Path, seat: ef.Side) -> None:
        self._history = [record]
        self._saved = record
        self._path, self._seat = path, seat
        self._file = SaveFile(path if path.exists() else None)
        self._file.take_over()
        self._console = open_console()
        allow_line_editing(self._console)

    @property
    def _record(self) -> ef.Record:
        return self._history[-1]

    def follow(self) -> None:
        """Take lines until the user leaves."""
        self._console.print(picture(self._record.final_state, self._seat))
        while (line := _ask()).lower() != "quit":
            if line.lower() in ("help", "?"):
                print(_HELP)
            elif line:
                self._take(line)

    def _take(self, line: str) -> None:
        before = self._record
        try:
            if line.lower() == "undo":
                self._undo()
            else:
                self._history.append(_with_line(before, line))
        except MistakeError as error:
            print(printable(str(error)))
            return
        problem = self._save()  # First, since showing fails if the terminal has gone.
        for step in self._record.steps()[len(before.moves) :]:
            told = ef.describe(step.effect, state=step.before, card=step.drawn_card)
            self._console.print(coloured(told))
        if self._record.moves == before.moves:
            print("The moves are as they were.")
        self._console.print(picture(self._record.final_state, self._seat))
        if problem is not None:
            print(printable(f"Not saved, but the next line tries again: {problem}"))

    def _undo(self) -> None:
        """Take back the last line, or else the last turn that the file came with."""
        if len(self._history) > 1:
            self._history.pop()
        elif turns := self._record.turns():
            self._history = [self._record.undo(len(turns[-1]))]
        else:
            raise MistakeError("There is nothing to undo.")

    def _save(self) -> str | None:
        """Bring the file up to date, or return why that fails."""
        if self._saved is self._record:
            return None
        new_path = None if self._file.path else self._path
        try:
            path = self._file.save(self._record, new_path)
        except (OSError, MistakeError) as error:
            return explain(error)
        self._saved = self._record
        if path != self._path:
            old, self._path = self._path, path
            print(printable(f"{old} is left as it is; the game goes on in {path}."))
        return None

    def leave(self) -> None:
        """Save for the last time; if that fails, print the game."""
        if (problem := self._save()) is not None:
            print(ef.format_record(self._record))
            raise MistakeError(f"cannot save the game, so it is printed: {problem}")
        if self._file.last_saved is not None:
            print(printable(f"Saved as {self._path}."))


def _ask() -> str:
    try:
        return input("> ").strip()
    except EOFError:
        print()
        return "quit"


def _with_line(record: ef.Record, line: str) -> ef.Record:
    """Return the record as its text reads with one more line."""
    # Without the comments, since a mistyped move could pass for the rest of the last.
    text = ef.format_record(attrs.evolve(record, comments={}))
    try:
        longer = ef.parse_record(text + line)
    except ef.RecordError as error:
        cause = re.sub(r"^line \d+, ", "", str(error))
        raise MistakeError(f"Nothing of this line is taken; {cause}") from None
    comments = {
        count: f"{record.comments.get(count, '')}\n{longer.comments.get(count, '')}"
        for count in {*record.comments, *longer.comments}
    }
    return _ended_if_over(attrs.evolve(longer, comments=comments))


def _ended_if_over(record: ef.Record) -> ef.Record:
    """Add the game's last ``end``, which no further turn will imply."""
    if ef.legal_moves(record.final_state) == (ef.EndTurn(),):
        ended = record.play(ef.EndTurn())
        return ended if ended.outcome else record
    return record
