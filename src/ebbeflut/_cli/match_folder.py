"""The folder in which a match keeps its games, one in each file."""

import re
from pathlib import Path

import attrs

import ebbeflut as ef
from ebbeflut._cli.mistakes import MistakeError
from ebbeflut._cli.roster import usual_name
from ebbeflut._cli.saving import load
from ebbeflut.players import GameResult, Match

_SEED_TAG = "MatchSeed"


class MatchFolder:
    """A folder of records. Their tags tell the match, so it needs no other file."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._found = {
            int(name[1]): file
            for file in (sorted(path.iterdir()) if path.exists() else ())
            if (name := re.fullmatch(r"game-([0-9]{4,})\.txt", file.name))
        }

    def require_empty(self) -> None:
        """Refuse a folder that holds games."""
        if file := next(iter(self._found.values()), None):
            raise MistakeError(
                f"{file} exists already; take another folder, or add --resume"
            )

    def seed(self) -> int | None:
        """Return the seed of the match whose games are here, if there are any."""
        for file in filter(_is_written, self._found.values()):
            try:
                return int(load(file).tags[_SEED_TAG])
            except (KeyError, ValueError):
                raise MistakeError(
                    f"{file} does not tell its match's seed; pass that as --seed"
                ) from None
        return None

    def games_of(self, match: Match) -> dict[int, GameResult]:
        """Return the games that are here by number, if they are all of this match."""
        return {
            number: _game_in(file, number, match)
            for number, file in self._found.items()
            if _is_written(file)
        }

    def create(self) -> None:
        """Make the folder, unless it is there."""
        self._path.mkdir(parents=True, exist_ok=True)

    def save(self, number: int, record: ef.Record, match: Match) -> None:
        """Write a game to its file."""
        file = self._path / f"game-{number:04}.txt"
        tagged = attrs.evolve(record, tags={**record.tags, _SEED_TAG: str(match.seed)})
        ef.write_record(file, tagged, overwrite=file.exists() and not _is_written(file))


def _is_written(file: Path) -> bool:
    return file.stat().st_size > 0  # A crash can leave a name without its content.


def _game_in(file: Path, number: int, match: Match) -> GameResult:
    record = load(file)
    if difference := _difference(record, number, match):
        raise MistakeError(f"{file} is from another match: {difference}")
    if record.outcome is None:
        raise MistakeError(f"{file} is unfinished; remove it to play that game again")
    seed, side = match.game_seed(number), match.first_side(number)
    return GameResult(seed, side, record.outcome, number=number)


def _difference(record: ef.Record, number: int, match: Match) -> str | None:
    """Say why a record is not that game of the match, if it is not."""
    if not 1 <= number <= match.games:
        return f"this one has only --games {match.games}"
    side = match.first_side(number)
    names = [record.tags.get(str(each), "nobody") for each in (side, side.opponent)]
    if [*map(usual_name, names)] != [
        usual_name(str(p)) for p in (match.first, match.second)
    ]:
        return f"that was {names[0]} against {names[1]}"
    if record.rules != match.rules:
        return (
            f"that was {'with' if record.rules.oversights else 'without'} --oversights"
        )
    if (seed := record.tags.get(_SEED_TAG, str(match.seed))) != str(match.seed):
        return f"that had --seed {seed}"
    if record.start != ef.new_game(match.game_seed(number), rules=match.rules):
        return "it has another deal; check --seed and --fresh-deals"
    return None
