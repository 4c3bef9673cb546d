import attrs
import pytest

import ebbeflut as ef
from ebbeflut._frontend.saving import SaveFile, may_replace
from tests.support.games import GAMES

GAME = GAMES[0].record.undo(250)


@pytest.fixture
def stem(tmp_path):
    return tmp_path / "game"


@pytest.fixture
def name(tmp_path):
    return lambda number: tmp_path / f"game-{number}.txt"


def test_a_file_that_is_taken_over_follows_an_undo(name, stem):
    ef.write_record(name(1), GAME)
    assert SaveFile(stem, name(1), take_over=True).save(GAME.undo(9)) == name(1)
    assert ef.read_record(name(1)) == GAME.undo(9)


def test_two_programs_on_one_file_lose_nothing(name, stem):
    page = SaveFile(stem)
    terminal = SaveFile(stem, page.save(GAME.undo(9)))
    assert terminal.save(GAME) == name(1)
    assert page.save(GAME.undo(8)) == page.save(GAME.undo(9)) == name(2)
    assert [ef.read_record(name(n)) for n in (1, 2)] == [GAME, GAME.undo(9)]


@pytest.mark.parametrize(
    ("old", "is_replaced"),
    [
        (GAME.undo(3), True),
        (GAME, True),
        (GAMES[0].record, False),
        (GAME.undo(3).forfeit(ef.Side.EBBE), False),
        (attrs.evolve(GAME, tags={"Flut": "Ben"}), False),
        (attrs.evolve(GAME, comments={1: "Mine"}), False),
        (ef.Record(ef.Deal.from_seed(1), []), False),
        (ef.Record(GAME.deal, [ef.Draw(GAME.moves[0].pile % 5 + 1)]), False),
    ],
)
def test_only_an_earlier_point_of_the_same_game_is_replaced(
    name, stem, old, is_replaced
):
    ef.write_record(name(1), old)
    assert SaveFile(stem, name(1)).save(GAME) == name(1 if is_replaced else 2)
    assert ef.read_record(name(1)) == (GAME if is_replaced else old)


def test_a_comment_may_gain_lines_but_not_lose_them():
    short, long = (attrs.evolve(GAME, comments={1: text}) for text in ("a", "a\nb"))
    assert (may_replace(short, long), may_replace(long, short)) == (True, False)


def test_a_variation_is_not_replaced():
    study = attrs.evolve(GAME, variations={0: [[ef.Draw(2)]]})
    assert (may_replace(GAME, study), may_replace(study, GAME)) == (True, False)


def test_a_loss_on_time_is_not_replaced_by_a_resignation():
    on_time = GAME.forfeit(ef.Side.EBBE, "time")
    assert may_replace(on_time, on_time)
    assert not may_replace(on_time, GAME.forfeit(ef.Side.EBBE))


def test_a_save_formats_the_game_once(stem, monkeypatch):
    file, formatted = SaveFile(stem), []
    file.save(GAME.undo())
    monkeypatch.setattr(ef, "format_record", lambda r: formatted.append(r) or "text")
    assert (file.save(GAME).read_text(), formatted) == ("text", [GAME])
    # The name that is taken costs no formatting either.
    assert (SaveFile(stem).save(GAME).name, formatted) == ("game-2.txt", [GAME] * 2)
