"""The folder of saved games, and the current game, which every tab shows."""

import hashlib
import re
from contextlib import suppress
from pathlib import Path

import ebbeflut as ef
from ebbeflut._frontend import saving, seating
from ebbeflut._frontend.game import Game

FIRST_OPPONENT = "easy"
# The page writes game-N.txt, and `ebbeflut play` writes ebbeflut-N.txt.
_FILE_NAME = re.compile(r"(game|ebbeflut)-[1-9][0-9]*\.txt")


class StaleError(Exception):
    """The game has changed since the tab that sent a request last saw it."""


class GameStore:
    """Holds the current game, and saves each move before it takes effect.

    Only the event loop changes the store, so it needs no lock.

    Attributes:
        game: The current game.
        undone: The games that Redo brings back; the last one comes first.
        is_from_changed_file: Whether the game was just loaded because another program
            had changed its file.
    """

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._bookmark = folder / ".current"  # Holds the name of the current file.
        self._file = self._save_file()
        self.game = new_game(ef.Side.EBBE, FIRST_OPPONENT, ef.Rules())
        self.undone: tuple[Game, ...] = ()
        self.is_from_changed_file = False
        self._revision_before_reply: str | None = None

    @property
    def file_name(self) -> str | None:
        """The name of the current game's file, once it has one."""
        return self._file.path.name if self._file.path else None

    @property
    def revision(self) -> str:
        """A hash of the public state of the game, which survives a restart."""
        record = self.game.record
        public = (
            self.file_name,
            seating.player_names(record),
            record.moves,
            ef.to_dict(ef.observe(record.final_state)),
            record.outcome,
            self.game.needs_reply,
            # This flag covers a change to the deal or a comment, which the rest misses.
            self.is_from_changed_file,
        )
        return hashlib.sha256(ascii(public).encode()).hexdigest()[:16]

    def game_at(self, revision: str) -> Game:
        """Return the game, or raise `StaleError` if the revision is out of date.

        The revision before the computer's reply is accepted too, since Undo and Resign
        may be sent while the computer replies.
        """
        self.follow_file()
        if revision not in (self.revision, self._revision_before_reply):
            raise StaleError
        return self.game

    def follow_file(self) -> None:
        """If another program has changed the file, show the game that it holds now.

        If it holds none, the current game stays, and its next move gets a new file.
        """
        if self.file_name is None or not self._file.was_changed():
            return
        try:
            self.resume(self.file_name)
        except (ef.EbbeFlutError, OSError):
            return
        # Pause the game, since the other program may be about to make the next move.
        self.game = self.game.paused()
        self.is_from_changed_file = True

    def begin(self, game: Game) -> None:
        """Make this the current game. It gets a new file with its next move."""
        saving.require_room(game.record)
        self._file = self._save_file()
        self._make_current(game)

    def resume(self, name: str) -> None:
        """Make a saved game the current one. It continues in its own file."""
        if not _FILE_NAME.fullmatch(name):
            raise ef.InvalidValueError(f"{name!r} is not the name of a saved game")
        file = self._save_file(self.folder / name)
        record = ef.read_record(self.folder / name)
        saving.require_room(record)
        self._file = file
        self._make_current(opened_game(record))
        self._set_bookmark()

    def update(self, game: Game) -> None:
        """Save the game after a move or a resignation."""
        self._file.save(game.record)
        self._make_current(game)
        self._set_bookmark()

    def add_reply(self, before: Game, after: Game) -> None:
        """Save the computer's reply, unless the game changed while it was thinking."""
        self.follow_file()
        if self.game is not before:
            raise StaleError
        revision = self.revision
        self.update(after)
        self._revision_before_reply = revision

    def undo(self) -> None:
        if (earlier := self.game.undo()) is not self.game:
            self._make_current(earlier, (*self.undone, self.game))

    def redo(self) -> None:
        if self.undone:
            self._make_current(self.undone[-1], self.undone[:-1])

    def names(self) -> list[str]:
        """List the saved games by falling number, the page's before the terminal's."""
        names = filter(_FILE_NAME.fullmatch, (p.name for p in self.folder.iterdir()))
        return sorted(names, key=lambda n: ("game" in n, len(n), n), reverse=True)

    def last_played(self) -> str | None:
        """Return the name of the game that was played last, or else the first name."""
        names = self.names()
        with suppress(OSError, ValueError):
            if (name := self._bookmark.read_text()) in names:
                return name
        return next(iter(names), None)

    def _make_current(self, game: Game, undone: tuple[Game, ...] = ()) -> None:
        self.game, self.undone = game, undone
        self.is_from_changed_file = False
        self._revision_before_reply = None

    def _set_bookmark(self) -> None:
        # A failure does little harm: a restart then opens another of the saved games.
        with suppress(OSError):
            self._bookmark.write_text(self.file_name or "")

    def _save_file(self, path: Path | None = None) -> saving.SaveFile:
        return saving.SaveFile(self.folder / "game", path)


def new_game(side: ef.Side, opponent: str, rules: ef.Rules) -> Game:
    """Deal a game in which the user plays this side."""
    record = ef.Record(ef.Deal.shuffled(), (), rules)
    return Game.open(record, seating.seat(record, side, opponent))


def opened_game(record: ef.Record) -> Game:
    """Return a record as a game between the players that its tags name."""
    return Game.open(record, seating.seat(record))
