"""The folder of saved games, and the current game, which every tab shows."""

import hashlib
import re
from contextlib import suppress
from pathlib import Path

import ebbeflut as ef
from ebbeflut._frontend import saving, seating
from ebbeflut.players import Session

FIRST_OPPONENT = "easy"
# The page writes game-N.txt, and `ebbeflut play` writes ebbeflut-N.txt.
_FILE_NAME = re.compile(r"(game|ebbeflut)-[1-9][0-9]*\.txt")


class StaleError(Exception):
    """The game has changed since the tab that sent a request last saw it."""


class GameStore:
    """Holds the current game, and saves each move before it takes effect.

    Undo and Redo change no file. Only the event loop changes the store, so it needs
    no lock.
    """

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._bookmark = folder / ".current"  # Holds the name of the current file.
        self._file = self._save_file()
        self._came_with_deal = True
        self.undone: tuple[Session, ...] = ()  # The games that Redo brings back.
        self._revision_before_reply: str | None = None
        self._saved = new_game(ef.Side.EBBE, FIRST_OPPONENT)  # As its file has it.
        self.session = seating.start_session(self._saved)

    @property
    def file_name(self) -> str | None:
        """The name of the current game's file, once it has one."""
        return self._file.path.name if self._file.path else None

    @property
    def revision(self) -> str:
        """A hash of the public state of the game, which survives a restart."""
        record = self.session.record
        seen = ef.to_dict(ef.observe(record.final_state))
        text = f"{self.file_name} {record.moves} {seen} {record.outcome}"
        return hashlib.sha256(text.encode()).hexdigest()[:16]

    def session_at(self, revision: str) -> Session:
        """Return the game, unless a person has changed it since that revision.

        The revision before the computer's reply is accepted too, since Undo may be
        sent while the computer replies.
        """
        self.follow_file()
        if revision not in (self.revision, self._revision_before_reply):
            raise StaleError
        return self.session

    def follow_file(self) -> None:
        """Load the game's file again if another program has played on in it."""
        if (path := self._file.path) and not self._file.owns(path):
            found = saving.record_in(path)
            if found is not None and saving.continues(self._saved, found):
                self.resume(path.name)

    def begin(self, record: ef.Record) -> None:
        """Make this the current game, in a new file. Its tags say who plays."""
        saving.require_room(record)
        self._save(seating.start_session(record), self._save_file())
        self._came_with_deal = record.deal_is_known

    def resume(self, name: str) -> None:
        """Make a saved game the current one. It continues in its own file."""
        if not _FILE_NAME.fullmatch(name):
            raise ef.InvalidValueError(f"{name!r} is not the name of a saved game")
        file = self._save_file(self.folder / name)
        record = ef.read_record(self.folder / name)
        saving.require_room(record)
        self._file, self._saved = file, record
        self._came_with_deal = record.deal_is_known
        self._make_current(seating.start_session(record))

    def update(self, session: Session) -> None:
        """Save the game after a move or a resignation."""
        may_replace = self._may_replace_saved(session.record)
        self._save(session, self._file if may_replace else self._save_file())

    def add_reply(self, before: Session, after: Session) -> None:
        """Save the computer's reply, unless the game changed while it was thinking."""
        self.follow_file()
        if self.session is not before:
            raise StaleError
        # There is no new move if another tab has already fetched the reply.
        if after.record.moves != before.record.moves:
            revision = self.revision
            self.update(after)
            self._revision_before_reply = revision

    def resign(self) -> None:
        self.update(seating.resign(self.session, self._came_with_deal))

    def undo(self) -> None:
        if (earlier := seating.take_back(self.session)) is not self.session:
            undone = (*self.undone, self.session)
            self._make_current(seating.start_session(earlier.record), undone)

    def redo(self) -> None:
        if self.undone:
            self._make_current(self.undone[-1], self.undone[:-1])

    def names(self) -> list[str]:
        """Return the names of the saved games: the page's first, highest first."""
        names = filter(_FILE_NAME.fullmatch, (p.name for p in self.folder.iterdir()))
        return sorted(names, key=lambda n: ("game" in n, len(n), n), reverse=True)

    def last_played(self) -> str | None:
        """Return the name of the game that was current last, or else of the first."""
        names = self.names()
        with suppress(OSError, ValueError):
            if (name := self._bookmark.read_text()) in names:
                return name
        return next(iter(names), None)

    def _may_replace_saved(self, record: ef.Record) -> bool:
        """Tell whether the file would lose at most one's last turn and its answer."""
        saved, shown = self._saved, self.session.record
        dropped = saved.steps()[len(shown.moves) :] if self.undone else ()
        side = shown.final_state.to_move
        return (
            len({step.turn for step in dropped if step.before.to_move is side}) <= 1
            and saved.outcome is None
            and saved.deal_is_known
            and saving.notes(saved) <= saving.notes(record)
        )

    def _save(self, session: Session, file: saving.SaveFile) -> None:
        file.save(session.record)
        self._file, self._saved = file, session.record
        self._make_current(session)

    def _make_current(self, session: Session, undone: tuple[Session, ...] = ()) -> None:
        self.session, self.undone, self._revision_before_reply = session, undone, None
        # Without the bookmark, a restart only opens another of the saved games.
        with suppress(OSError):
            self._bookmark.write_text(f"{self.file_name}")

    def _save_file(self, path: Path | None = None) -> saving.SaveFile:
        return saving.SaveFile(self.folder / "game", path, take_over=True)


def new_game(side: ef.Side, opponent: str) -> ef.Record:
    """Deal a game in which the user plays this side."""
    dealt = ef.Record(ef.Deal.shuffled(), ())
    return seating.start_session(dealt, side, opponent).record
