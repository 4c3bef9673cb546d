"""The names of players in records and results."""

import dataclasses
import enum
import math
import os
import subprocess
import sys
from fractions import Fraction
from functools import partial
from pathlib import PurePosixPath
from typing import NamedTuple

import attrs
import numpy as np
import pytest

import ebbeflut as ef
from ebbeflut.players import (
    GreedyPlayer,
    PlayerError,
    RandomPlayer,
    SearchPlayer,
    play_game,
    play_match,
)
from ebbeflut.players._names import name_of

KEY = "sk-4711"


def bot(*arguments, **settings):
    return RandomPlayer()(*arguments[-2:])


class Plays:
    def __call__(self, observation, rng):
        return bot(observation, rng)


@dataclasses.dataclass
class DataBot(Plays):
    key: object
    width: int = 4
    pin: int = dataclasses.field(default=1234, repr=False)
    cache: dict = dataclasses.field(init=False)


@attrs.frozen
class AttrsBot(Plays):
    key: object
    width: int = 4
    pin: int = attrs.field(default=1234, repr=False)
    code: int = attrs.field(default=1234, repr=lambda _: "****")


class TupleBot(NamedTuple):
    key: object

    def __call__(self, observation, rng):
        return bot(observation, rng)


class TalkativeBot(Plays):
    def __init__(self, key):
        self.key = key

    def __repr__(self):
        return f"TalkativeBot({self.key!r})"


class LabelledNumber(int):
    def __repr__(self):
        return KEY


def named(player, name):
    player.__name__ = name
    return player


@attrs.frozen
class NamedInItsClass(Plays):
    __name__ = "Anna's bot"
    key: str


@pytest.mark.parametrize(
    ("player", "name"),
    [
        (bot, "bot"),
        (partial(bot, width=4), "bot(width=4)"),
        (partial(partial(bot, 1, z=0.5), b=None), "bot(1, b=None, z=0.5)"),
        (partial(bot, deep=True, limit=math.inf), "bot(deep=True, limit=inf)"),
        (
            partial(bot, np.int64(3), np.float32(0.5), Fraction(1, 4)),
            "bot(3, 0.5, 0.25)",
        ),
        (partial(bot, KEY, api_key=KEY, width=4), "bot(..., api_key=..., width=4)"),
        (partial(bot, rollout=bot, weights=[1, 2]), "bot(rollout=..., weights=...)"),
        (partial(bot, 2**128, 10**5000, np.timedelta64(1, "s")), "bot(..., ..., ...)"),
        (DataBot(KEY), "DataBot(key=..., width=4, cache=...)"),
        (AttrsBot(KEY), "AttrsBot(key=..., width=4)"),
        (TalkativeBot(KEY), "TalkativeBot"),
        (Plays(), "Plays"),
        (GreedyPlayer(), "GreedyPlayer()"),
        (RandomPlayer(), "RandomPlayer()"),
        (SearchPlayer("fast", time_limit=2), "SearchPlayer('fast', time_limit=2)"),
        (named(partial(bot, model="large"), "large"), "large"),
        (named(DataBot(KEY), "mine"), "mine"),
        (NamedInItsClass(KEY), "Anna's bot"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_the_name(player, name):
    assert name_of(player) == name


@pytest.mark.parametrize(
    "make",
    [
        lambda secret: partial(bot, secret),
        lambda secret: partial(bot, api_key=secret),
        lambda secret: partial(TalkativeBot(secret)),
        DataBot,
        AttrsBot,
        TupleBot,
        TalkativeBot,
    ],
)
def test_no_kind_of_player_shows_a_secret_of_any_kind(make):
    for secret in (
        KEY,
        KEY.encode(),
        [KEY],
        {KEY: 1},
        PurePosixPath(KEY),
        enum.StrEnum("Keys", {"MINE": KEY}).MINE,
        LabelledNumber(1),
        named(Plays(), KEY),
        TalkativeBot(KEY),
    ):
        assert KEY not in name_of(make(secret))


def test_a_key_reaches_no_record_page_table_or_error():
    players = partial(bot, api_key=KEY), DataBot(KEY)
    result = play_match(*players, games=2, seed=1, keep_records=True)
    record = result.games[0].record
    with pytest.raises(PlayerError) as caught:
        play_game(partial(lambda *_, api_key: [], api_key=KEY), bot)
    for shown in (
        ef.format_record(record.without_deal()),
        record._repr_html_(),
        result._repr_html_(),
        str(caught.value),
    ):
        assert "(api_key=...)" in shown
        assert KEY not in shown


def test_a_name_is_the_same_in_every_process():
    program = (
        "from functools import partial\n"
        "from ebbeflut.players._names import name_of\n"
        "print(name_of(partial(max, set('dcba'), lambda: 0, lock=object())))"
    )
    names = {
        subprocess.check_output(
            [sys.executable, "-c", program],
            env=os.environ | {"PYTHONHASHSEED": seed},
            text=True,
        )
        for seed in "12"
    }
    assert names == {"max(..., ..., lock=...)\n"}


def test_the_records_of_a_match_tell_two_settings_of_one_bot_apart():
    players = partial(bot, width=1), partial(bot, width=4)
    result = play_match(*players, games=2, seed=1, keep_records=True)
    names = [game.record.tags["Ebbe"] for game in result.games]
    assert names == ["bot(width=1)", "bot(width=4)"]
