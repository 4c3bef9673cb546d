import attrs
import pytest

import ebbeflut as ef
from ebbeflut._frontend.game import Game
from ebbeflut._frontend.seating import COMPUTERS, only_person, seat
from tests.support.games import GAMES

EBBE, FLUT = ef.Side


@pytest.mark.parametrize(
    ("names", "options", "expected"),
    [
        ("Anna Ben", {}, "Anna Ben"),
        ("Anna Ben", {"side": FLUT, "default": "normal"}, "Anna Ben"),
        ("Anna Ben", {"opponent": "easy"}, "Anna easy"),
        ("Anna Ben", {"side": FLUT, "opponent": "easy"}, "easy Ben"),
        ("Anna greedy", {}, "Anna greedy"),
        ("Anna greedy", {"side": FLUT}, "greedy human"),
        ("Anna greedy", {"opponent": "human"}, "Anna human"),
        ("random Ben", {}, "random Ben"),
        ("easy strong", {}, "human strong"),
        ("my-bots:mine human", {}, "normal human"),
        ("- -", {}, "human human"),
        ("Anna -", {"default": "normal"}, "Anna normal"),
        ("- human", {"default": "normal"}, "normal human"),
    ],
)
def test_tags_and_computers_agree(names, options, expected):
    pairs = zip(("Ebbe", "Flut"), names.split(), strict=True)
    tags = {side: name for side, name in pairs if name != "-"}
    record = ef.Record(ef.Deal.from_seed(1), [], tags=tags)
    game = Game.open(record, seat(record, **options))
    seats = dict(zip(ef.Side, expected.split(), strict=True))
    assert game.record.tags == {str(side): name for side, name in seats.items()}
    assert game.computers == {
        side: COMPUTERS[name] for side, name in seats.items() if name in COMPUTERS
    }


def test_a_finished_game_keeps_its_tags_until_it_is_reopened():
    record = attrs.evolve(GAMES[0].record, tags={"Ebbe": "easy", "Flut": "strong"})
    game = Game.open(record, seat(record, opponent="greedy"))
    assert game.record == record
    assert game.undo().record.tags == {"Ebbe": "human", "Flut": "greedy"}


def test_by_default_no_module_is_loaded():
    with pytest.raises(ef.InvalidValueError, match="no player 'os:getcwd'"):
        seat(GAMES[0].record, opponent="os:getcwd")


@pytest.mark.parametrize(
    ("tags", "side"),
    [
        ({"Ebbe": "Anna", "Flut": "easy"}, EBBE),
        ({"Ebbe": "my.bots:first"}, FLUT),
        ({"Ebbe": "Anna", "Flut": "Ben"}, None),
        ({"Ebbe": "easy", "Flut": "greedy"}, None),
        ({}, None),
    ],
)
def test_the_only_person(tags, side):
    assert only_person(ef.Record(ef.Deal.from_seed(1), [], tags=tags)) is side
