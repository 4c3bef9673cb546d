"""The computer players, the manual's bot and ``estimate``, on fixed positions."""

import itertools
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
from ebbeflut.players import SearchPlayer

# The slower a level is, the fewer turns it is asked about.
TURNS_BY_LEVEL = {"fast": 20, "normal": 10, "strong": 4}
ENDGAME_CARDS = 10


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


def before_the_endgame() -> Iterator[ef.Observation]:
    """Yield the positions of good games, up to where ``evaluate`` tries the solver."""
    player = SearchPlayer("fast")
    for seed in itertools.count():
        state = ef.new_game(seed)
        while sum(len(state.undrawn_cards(side)) for side in ef.Side) > ENDGAME_CARDS:
            for move in player(ef.observe(state), Random(0)):
                yield ef.observe(state)
                state = ef.apply_move(state, move)


def estimating() -> Comparison:
    """Value positions. There are more of them than ``evaluate`` keeps in its caches."""
    sample = list(itertools.islice(before_the_endgame(), 6000))
    Random(0).shuffle(sample)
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
