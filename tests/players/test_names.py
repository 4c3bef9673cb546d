"""The names of players in records and results."""

import os
import subprocess
import sys
from functools import partial
from pathlib import PurePosixPath

import numpy as np
import pytest

from ebbeflut.players import GreedyPlayer, RandomPlayer, play_match
from ebbeflut.players._names import name_of


def bot(observation, rng, **settings):
    return RandomPlayer()(observation, rng)


@pytest.mark.parametrize(
    ("player", "name"),
    [
        (bot, "bot"),
        (partial(bot, width=4), "bot(width=4)"),
        (partial(partial(bot, "a", z=0.5), b=None), "bot('a', b=None, z=0.5)"),
        (
            partial(bot, rivals=[GreedyPlayer(), bot]),
            "bot(rivals=[GreedyPlayer(), bot])",
        ),
        (partial(bot, rollout=partial(bot, width=1)), "bot(rollout=bot(width=1))"),
        (partial(bot, file=PurePosixPath("a/b")), "bot(file=PurePosixPath('a/b'))"),
        (partial(bot, model=object()), "bot(model=object)"),
        (partial(bot, weights=np.zeros(500)), "bot(weights=ndarray)"),
    ],
)
def test_a_partial_is_named_with_its_arguments(player, name):
    assert name_of(player) == name


def test_a_big_argument_is_shortened():
    assert len(name_of(partial(bot, book=dict.fromkeys(range(10_000))))) < 250


def test_a_name_is_the_same_in_every_process():
    program = (
        "from functools import partial\n"
        "from ebbeflut.players._names import name_of\n"
        "print(name_of(partial(max, [set('dcba'), lambda: 0], lock=object())))"
    )
    names = {
        subprocess.check_output(
            [sys.executable, "-c", program],
            env=os.environ | {"PYTHONHASHSEED": seed},
            text=True,
        )
        for seed in "12"
    }
    assert names == {"max([{'a', 'b', 'c', 'd'}, <lambda>], lock=object)\n"}


def test_the_records_of_a_match_tell_two_settings_of_one_bot_apart():
    players = partial(bot, width=1), partial(bot, width=4)
    result = play_match(*players, games=2, seed=1, keep_records=True)
    names = [game.record.tags["Ebbe"] for game in result.games]
    assert names == ["bot(width=1)", "bot(width=4)"]
