"""The game on the table, which every tab shows, and the folder that keeps it."""

import hashlib
import re
from pathlib import Path

import ebbeflut as ef
from ebbeflut._web.game import Game


class StaleError(Exception):
    """A request was meant for a game that has changed since."""


class Table:
    """Holds one game, and saves each change before it counts.

    Every game has a numbered file of its own, and the highest is the current one. Only
    the event loop changes the table, so it needs no lock.
    """

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._path: Path | None = None
        self.game: Game = Game.new()

    @property
    def revision(self) -> str:
        """A name for the game as it stands. It outlives a restart and tells no deal."""
        # Without a deal, a draw that is taken back and made again shows another card.
        moves = " ".join(f"{step.move} {step.drawn_card}" for step in self.game.steps)
        text = f"{self._path and self._path.name} {moves}"
        return hashlib.sha256(text.encode()).hexdigest()[:16]

    def game_at(self, revision: str) -> Game:
        """Return the game, if it is still as the caller has seen it."""
        if revision != self.revision:
            raise StaleError
        return self.game

    def last_file(self) -> Path | None:
        """Return the file of the game that was played last, if any was."""
        number = self._last_number()
        return self._file(number) if number else None

    def resume(self, path: Path) -> None:
        """Go on with a game in its own file."""
        self.game, self._path = Game(ef.read_record(path)), path

    def begin(self, game: Game) -> None:
        """Put another game on the table. The file of the last one stays."""
        self._save(game, self._file(self._last_number() + 1))

    def update(self, revision: str, game: Game) -> None:
        """Replace the game by a later or earlier stage, unless another was quicker."""
        self.game_at(revision)
        self._save(game, self._path or self._file(self._last_number() + 1))

    def _save(self, game: Game, path: Path) -> None:
        ef.write_record(path, game.record, overwrite=path == self._path)
        self.game, self._path = game, path

    def _file(self, number: int) -> Path:
        return self._folder / f"game-{number}.txt"

    def _last_number(self) -> int:
        names = (path.name for path in self._folder.iterdir())
        matches = (re.fullmatch(r"game-([1-9][0-9]*)\.txt", name) for name in names)
        return max((int(match[1]) for match in matches if match), default=0)
