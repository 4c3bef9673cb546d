"""The computer players, the manual's bot and ``estimate``, on fixed positions."""

import runpy
import sys
from collections.abc import Callable, Iterator
from functools import partial
from random import Random
from types import ModuleType
from unittest.mock import patch

import ebbeflut as ef
from benchmarks import release
from benchmarks.comparing import Comparison, Workload, repeat
from benchmarks.games import after_each_draw
from ebbeflut.analysis import estimate, evaluate
from ebbeflut.players import SearchPlayer, play_game

# The slower a level is, the fewer turns it is asked about.
TURNS_BY_LEVEL = {"fast": 20, "normal": 10, "strong": 4}


def answers(player: Callable[..., object], library: ModuleType, count: int) -> Workload:
    """Ask a player about so many turns."""
    turns = Random(0).sample(after_each_draw(8, library), count)
    seen = [library.observe(turn) for turn in turns]
    return repeat(lambda turn: player(turn, Random(0)), seen)


def greedy(library: ModuleType) -> Workload:
    """Ask ``GreedyPlayer``."""
    return answers(release.module_of(library, "players").GreedyPlayer(), library, 40)


def searching(library: ModuleType, level: str) -> Workload:
    """Ask a level of ``SearchPlayer``."""
    player = release.module_of(library, "players").SearchPlayer(level)
    return answers(player, library, TURNS_BY_LEVEL[level])


def manuals_bot(library: ModuleType) -> Workload:
    """Ask today's ``my_bot.py``, whose ``import ebbeflut`` gets this library."""
    with patch.dict(sys.modules, ebbeflut=library):
        bot = runpy.run_path(str(release.ROOT / "docs/examples/my_bot.py"))["bot"]
    return answers(bot, library, 40)


WORKLOADS = {
    "Answers of the manual's bot": manuals_bot,
    "Answers of ``GreedyPlayer``": greedy,
} | {
    f"Answers of ``SearchPlayer`` at {level}": partial(searching, level=level)
    for level in TURNS_BY_LEVEL
}


def estimating() -> Comparison:
    """Value positions of good games. Both samples are too big for the caches."""
    player = SearchPlayer("fast")
    records = (play_game(player, player, seed=seed) for seed in range(20))
    seen = [ef.observe(state) for record in records for state in record.states()]
    sample = Random(0).sample(seen, 6000)
    return Comparison(
        "Calls of ``estimate``",
        repeat(estimate, sample),
        {"``evaluate``": repeat(partial(evaluate, effort="fast"), sample[:300])},
    )


def measurements() -> Iterator[Comparison]:
    """Yield what this topic measures."""
    work = "Answers of the manual's bot"
    yield Comparison(work, manuals_bot(ef), {"``GreedyPlayer``": greedy(ef)})
    yield estimating()
