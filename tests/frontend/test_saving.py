import os
import stat

import attrs
import pytest

import ebbeflut as ef
from ebbeflut._frontend.comparing import loses_nothing
from ebbeflut._frontend.saving import SaveFile
from ebbeflut.players import Session
from tests.support.games import GAMES

GAME = GAMES[0].record.undo(250)


@pytest.fixture
def stem(tmp_path):
    return tmp_path / "game"


@pytest.fixture
def name(tmp_path):
    return lambda number: tmp_path / f"game-{number}.txt"


# Its turns have 2, 2, 3 and 3 moves.
TABLE = ef.parse_record("C4 z1\nd5 v5\nA1 y1 end\na2 w5 end")
SHORT = Session(TABLE).record


@pytest.mark.parametrize("is_transcript", [False, True])
@pytest.mark.parametrize(
    ("old", "undone", "keeps_both"),
    [
        (SHORT, 1, False),
        (SHORT, 6, False),
        (SHORT, 7, True),
        (attrs.evolve(SHORT, comments={4: "Before"}), 6, False),
        (attrs.evolve(SHORT, comments={5: "Within"}), 6, True),
        (attrs.evolve(SHORT, variations={7: [[ef.Draw(2)]]}), 6, True),
        (SHORT.forfeit(ef.Side.EBBE), 1, True),
    ],
)
def test_a_save_drops_at_most_a_bare_turn_and_its_answer(
    tmp_path, stem, old, undone, keeps_both, is_transcript
):
    file = SaveFile(stem, is_transcript=is_transcript)
    file.save(old)
    kept = file.save(new := old.undo(undone))
    assert ef.read_record(file.path) == new
    assert len(list(tmp_path.iterdir())) == 1 + keeps_both
    if keeps_both:
        assert kept.read_text() == ef.format_record(old)
        assert (kept.name, file.path.name) == (
            ("game-1-old-1.txt", "game-1.txt")
            if is_transcript
            else ("game-1.txt", "game-2.txt")
        )


def test_only_moves_of_this_run_are_dropped(name, stem):
    ef.write_record(name(1), SHORT.undo(2))
    file = SaveFile(stem, name(1))
    assert [file.save(SHORT.undo(n)) for n in (0, 2, 3)] == [None, None, name(1)]


def test_another_card_is_another_move(name, stem):
    ef.write_record(name(1), ef.parse_record("C4"))
    file = SaveFile(stem, name(1), is_transcript=True)
    assert ef.read_record(file.save(ef.parse_record("C5"))) == ef.parse_record("C4")


def test_a_transcript_gets_its_last_card_without_a_copy(name, stem):
    ef.write_record(name(1), GAMES[0].record.undo(100).without_deal())
    assert SaveFile(stem, name(1), is_transcript=True).save(GAMES[0].record) is None


@pytest.mark.parametrize("is_transcript", [False, True])
@pytest.mark.parametrize("is_read_only", [False, True])
def test_a_read_only_or_changed_file_is_never_written(
    name, stem, is_read_only, is_transcript
):
    ef.write_record(name(1), SHORT.undo(3))
    file = SaveFile(stem, name(1), is_transcript=is_transcript)
    if is_read_only:
        name(1).chmod(0o444)
    else:
        ef.write_record(name(1), SHORT.undo(2))
    before = name(1).read_bytes()
    assert (file.save(SHORT), file.path) == (name(1), name(2))
    assert name(1).read_bytes() == before


@pytest.mark.skipif(os.name != "posix", reason="POSIX modes")
def test_the_copy_of_a_private_file_is_private(name, stem):
    ef.write_record(name(1), TABLE)
    name(1).chmod(0o600)
    copy = SaveFile(stem, name(1), is_transcript=True).save(TABLE.undo())
    assert stat.S_IMODE(copy.stat().st_mode) == 0o600


@pytest.mark.parametrize(
    ("old", "is_replaced"),
    [
        (GAME.undo(3), True),
        (GAME, True),
        (GAMES[0].record, False),
        (GAMES[0].record.undo(249), False),
        (GAME.undo(3).without_deal(), False),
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
    file = SaveFile(stem, name(1))
    assert file.save(GAME) == (None if is_replaced else name(1))
    assert file.path == name(1 if is_replaced else 2)
    assert ef.read_record(name(1)) == (GAME if is_replaced else old)


def test_a_table_game_from_another_position_is_another_game():
    one, other = (
        ef.Record.from_state(ef.observe(ef.parse_record(text).final_state))
        for text in ("C4 z1 d5 v5", "C4 y1 d5 v5")
    )
    assert (loses_nothing(one, one), loses_nothing(one, other)) == (True, False)


def test_a_comment_may_gain_lines_but_not_lose_them():
    short, long = (attrs.evolve(GAME, comments={1: text}) for text in ("a", "a\nb"))
    assert (loses_nothing(short, long), loses_nothing(long, short)) == (True, False)


def test_a_variation_is_not_replaced():
    study = attrs.evolve(GAME, variations={0: [[ef.Draw(2)]]})
    assert (loses_nothing(GAME, study), loses_nothing(study, GAME)) == (True, False)


def test_a_variation_may_gain_a_comment_but_not_lose_it():
    bare, noted = (
        attrs.evolve(GAME, variations={0: [ef.Variation([ef.Draw(2)], comment)]})
        for comment in ("", "mine")
    )
    assert (loses_nothing(bare, noted), loses_nothing(noted, bare)) == (True, False)


def test_a_loss_on_time_is_not_replaced_by_a_resignation():
    on_time = GAME.forfeit(ef.Side.EBBE, "time")
    assert loses_nothing(on_time, on_time)
    assert not loses_nothing(on_time, GAME.forfeit(ef.Side.EBBE))
