"""The folder of saved games, and the current game, which every tab shows."""

import hashlib
import re
from contextlib import suppress
from pathlib import Path

import ebbeflut as ef
from ebbeflut._frontend.saving import SaveFile
from ebbeflut._frontend.seating import start_session
from ebbeflut._records.replacing import replacing
from ebbeflut.players import Session

FIRST_OPPONENT = "easy"


class StaleError(Exception):
    """The game has changed since the tab that sent a request last saw it."""


class GameStore:
    """Holds the current game, and saves each change before it takes effect.

    Game number N is in ``game-N.txt``. Only the event loop changes the store, so it
    needs no lock.
    """

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._bookmark = folder / ".current"  # Holds the name of the current file.
        self._file = SaveFile(self._unused_path)
        self.undone: list[Session] = []  # The games that Redo brings back.
        self._revision_before_reply: str | None = None
        self.session = new_session(ef.Side.EBBE, FIRST_OPPONENT)

    @property
    def file_name(self) -> str | None:
        """The name of the current game's file, once it has one."""
        return self._file.path.name if self._file.path else None

    @property
    def revision(self) -> str:
        """A hash of the public state of the game, which survives a restart."""
        record = self.session.record
        moves = [f"{step.move} {step.drawn_card}" for step in record.steps()]
        text = f"{self.file_name} {moves} {record.outcome}"
        return hashlib.sha256(text.encode()).hexdigest()[:16]

    def session_at(self, revision: str) -> Session:
        """Return the game, unless a person has changed it since that revision.

        The computer's reply does not count, since a click on Undo can cross with it.
        """
        if revision not in (self.revision, self._revision_before_reply):
            raise StaleError
        return self.session

    def begin(self, session: Session) -> None:
        """Make this the current game, in a new file."""
        file = SaveFile(self._unused_path)
        file.save(session.record)
        self._file, self.undone = file, []
        self._make_current(session)

    def resume(self, number: int) -> None:
        """Make a saved game the current one. It continues in its own file."""
        file = SaveFile(self._unused_path, self.path(number), take_over=True)
        session = start_session(ef.read_record(self.path(number)))
        self._file, self.undone = file, []
        self._make_current(session)

    def update(self, session: Session) -> None:
        """Store the game after a person's move or resignation."""
        self._save(session)
        self.undone.clear()

    def add_reply(self, before: Session, after: Session) -> None:
        """Store the computer's reply, unless the game changed while it was thinking."""
        if self.session is not before:
            raise StaleError
        revision = self.revision
        self._save(after)
        self._revision_before_reply = revision

    def undo(self) -> None:
        later, earlier = self.session, self.session.undo()
        if earlier is not later:
            self._save(start_session(earlier.record))
            self.undone.append(later)

    def redo(self) -> None:
        if self.undone:
            self._save(self.undone[-1])
            self.undone.pop()

    def path(self, number: int) -> Path:
        return self._folder / f"game-{number}.txt"

    def numbers(self) -> list[int]:
        """Return the numbers of the saved games, highest first."""
        names = (path.name for path in self._folder.iterdir())
        matches = (re.fullmatch(r"game-([1-9][0-9]*)\.txt", name) for name in names)
        return sorted((int(match[1]) for match in matches if match), reverse=True)

    def last_played(self) -> int | None:
        """Return the number of the game that was current last, or else the highest."""
        numbers = self.numbers()
        with suppress(OSError, ValueError, KeyError):
            return {self.path(n).name: n for n in numbers}[self._bookmark.read_text()]
        return max(numbers, default=None)

    def _save(self, session: Session) -> None:
        self._file.save(session.record)
        self._make_current(session)

    def _make_current(self, session: Session) -> None:
        self.session, self._revision_before_reply = session, None
        # Without the bookmark, a restart only opens another of the saved games.
        with suppress(OSError), replacing(self._bookmark) as file:
            file.write(f"{self.file_name}".encode())

    def _unused_path(self, attempt: int) -> Path:
        return self.path(max(self.numbers(), default=0) + attempt)


def new_session(side: ef.Side, opponent: str) -> Session:
    """Deal a game in which the user plays this side."""
    return start_session(ef.Record(ef.Deal.shuffled(), ()), side, opponent)
