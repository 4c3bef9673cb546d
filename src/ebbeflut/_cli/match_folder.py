"""The folder in which a match keeps its games, one in each file."""

import re
from collections.abc import Iterator
from pathlib import Path

import attrs

import ebbeflut as ef
from ebbeflut._cli.bots import NamedPlayer
from ebbeflut._cli.errors import CommandError
from ebbeflut._cli.files import load
from ebbeflut.players import GameResult, Match

# In a game that was lost by a crash or on time, this tag holds the cause.
FAILURE_TAG = "Failure"
_SEED_TAG = "MatchSeed"


class MatchFolder:
    """A folder of records. Their tags identify the match, so it needs no other file."""

    def __init__(self, path: Path, resume: bool) -> None:
        self._path = path.absolute()  # A bot may change the current folder.
        self._found = {
            int(name[1]): file
            for file in (sorted(self._path.iterdir()) if path.exists() else ())
            if (name := re.fullmatch(r"game-([0-9]{4,})\.txt", file.name))
            and not _is_empty(file)
        }
        if not resume and (file := next(iter(self._found.values()), None)):
            raise CommandError(
                f"{file} exists already; take another folder, or add --resume"
            )

    def seed(self) -> int | None:
        """Return the seed of the match whose games are here, if there are any."""
        for file in self._found.values():
            try:
                return int(load(file, has_game_flag=False).tags[_SEED_TAG])
            except (KeyError, ValueError):
                raise CommandError(
                    f"{file} does not give its match's seed; pass that as --seed"
                ) from None
        return None

    def open(self, match: Match) -> Iterator[GameResult]:
        """Create the folder if need be, and read and check its games one by one."""
        self._path.mkdir(parents=True, exist_ok=True)
        if len(self._found) < match.games:
            # If the folder is read-only, fail now and not after the first game.
            probe = self._path / ".write-test"
            probe.touch()
            probe.unlink()
        return (_game_in(file, number, match) for number, file in self._found.items())

    def save(self, game: GameResult, match: Match) -> None:
        assert game.record is not None
        file = self._path / f"game-{game.number:04}.txt"
        tags = {**game.record.tags, _SEED_TAG: str(match.seed)}
        tagged = attrs.evolve(game.record, tags=tags)
        ef.write_record(file, tagged, overwrite=file.exists() and _is_empty(file))


def _is_empty(file: Path) -> bool:
    return file.stat().st_size == 0  # A crash can leave an empty file.


def _game_in(file: Path, number: int, match: Match) -> GameResult:
    record = load(file, has_game_flag=False)
    if difference := _difference(record, number, match):
        raise CommandError(f"{file} is from another match: {difference}")
    if record.outcome is None:
        raise CommandError(f"{file} is unfinished; remove it to play that game again")
    return result_of(record, number, match)


def result_of(record: ef.Record, number: int, match: Match) -> GameResult:
    """Return a record that has ended as the match's game of that number."""
    assert record.outcome is not None
    seed, side = match.game_seed(number), match.first_side(number)
    return GameResult(seed, side, record.outcome, record, number=number)


def _difference(record: ef.Record, number: int, match: Match) -> str | None:
    """Say how a record differs from that game of the match, or return ``None``."""
    if not 1 <= number <= match.games:
        return f"this one has only --games {match.games}"
    side = match.first_side(number)
    names = [record.tags.get(str(each), "nobody") for each in (side, side.opponent)]
    if [NamedPlayer(name) for name in names] != [match.first, match.second]:
        return f"that was {names[0]} against {names[1]}"
    if record.rules != match.rules:
        with_or_without = "with" if record.rules.oversights else "without"
        return f"that was {with_or_without} --oversights"
    if (seed := record.tags.get(_SEED_TAG, str(match.seed))) != str(match.seed):
        return f"that had --seed {seed}"
    if record.start != ef.new_game(match.game_seed(number), rules=match.rules):
        return "it has another deal; check --seed and --fresh-deals"
    return None
