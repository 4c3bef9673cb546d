"""The computer players, each asked about the same positions as the release's."""

from collections.abc import Iterator
from functools import partial
from random import Random
from types import ModuleType

from benchmarks import release
from benchmarks.comparing import Comparison, Workload, repeat
from benchmarks.games import after_each_draw

# The slower a level is, the fewer turns it is asked about.
TURNS_BY_LEVEL = {"fast": 20, "normal": 10, "strong": 4}


def answers(library: ModuleType, level: str | None, count: int) -> Workload:
    """Ask ``SearchPlayer``, or without a level ``GreedyPlayer``, about some turns."""
    players = release.module_of(library, "players")
    player = players.SearchPlayer(level) if level else players.GreedyPlayer()
    turns = Random(0).sample(after_each_draw(8, library), count)
    seen = [library.observe(turn) for turn in turns]
    return repeat(lambda turn: player(turn, Random(0)), seen)


def measurements() -> Iterator[Comparison]:
    """Yield what this topic measures."""
    yield release.compare(
        "Answers of ``GreedyPlayer``", partial(answers, level=None, count=40)
    )
    for level, count in TURNS_BY_LEVEL.items():
        yield release.compare(
            f"Answers of ``SearchPlayer`` at {level}",
            partial(answers, level=level, count=count),
        )
