"""Loading and saving games without ever writing over another file."""

import itertools
from pathlib import Path
from random import Random

import attrs

import ebbeflut as ef
from ebbeflut._cli.mistakes import MistakeError


def load(path: Path) -> ef.Record:
    """Read a record, and name the file in any error."""
    try:
        return ef.read_record(path)
    except ef.EbbeFlutError as error:
        raise MistakeError(f"{path}: {error}") from None


def write_new(path: Path, record: ef.Record) -> None:
    """Write a record to a file that must not exist yet."""
    path.touch(exist_ok=False)  # This claims the name, even against another process.
    try:
        ef.write_record(path, record)
    except BaseException:
        path.unlink()
        raise


class SaveFile:
    """The file that a game in progress belongs to."""

    def __init__(self, path: Path | None) -> None:
        self.path = path
        self.last_saved: ef.Record | None = None

    def save(self, record: ef.Record, wanted: Path | None = None) -> Path:
        """Save to the wanted path, or else to the game's own file or a new one."""
        if wanted is not None and wanted.is_dir():
            raise MistakeError(f"{wanted} is a folder; give the name of a file")
        path = wanted or self.path
        if path is not None and self._holds_this_game(path, record):
            ef.write_record(path, record)
        elif wanted is None:
            path = _write_under_a_free_name(record)
        else:
            path = wanted
            try:
                write_new(path, record)
            except FileExistsError:
                raise MistakeError(
                    f"{path} exists already and differs from this game; "
                    "take another name"
                ) from None
        self.path, self.last_saved = path, record
        return path

    def _holds_this_game(self, path: Path, record: ef.Record) -> bool:
        """Tell whether the file is our own last save, or has nothing that we lack."""
        try:
            if not path.is_file():
                return False
            old = ef.read_record(path)
        except (OSError, ef.EbbeFlutError):
            return False
        if not old.comments.items() <= record.comments.items():
            return False
        return old == self.last_saved or (
            (old.deal, old.rules) == (record.deal, record.rules)
            and old.moves == record.moves[: len(old.moves)]
            and old.tags.items() <= record.tags.items()
        )


def _write_under_a_free_name(record: ef.Record) -> Path:
    numbers = itertools.count(1)
    while True:
        path = Path(f"ebbeflut-{next(numbers)}.txt")
        try:
            write_new(path, record)
        except FileExistsError:
            continue
        return path


def with_real_piles(record: ef.Record) -> ef.Record:
    """Shuffle the undrawn cards if their order is only made up, as without a deal."""
    drawn = [state.drawn_card for state in record.states() if state.drawn_card]
    if record.deal != ef.Record.from_play(record.moves, drawn, record.rules).deal:
        return record
    shuffled = ef.sample_state(ef.observe(record.final_state), Random())

    def piles(
        side: ef.Side, dealt: tuple[tuple[ef.Card, ...], ...]
    ) -> list[tuple[ef.Card, ...]]:
        rests = [shuffled.pile(side, number) for number in range(1, 6)]
        return [
            pile[: len(pile) - len(rest)] + rest
            for pile, rest in zip(dealt, rests, strict=True)
        ]

    deal = ef.Deal(*map(piles, ef.Side, (record.deal.ebbe, record.deal.flut)))
    return attrs.evolve(record, deal=deal)
