"""Which versions of a game the commands keep. Each runs in a process of its own."""

import re
import subprocess
from pathlib import Path

import attrs
import pytest

import ebbeflut as ef
from tests.cli.processes import (
    EBBEFLUT,
    on_a_full_disk,
    posix_only,
    started,
    type_and_wait,
)
from tests.frontend.games import one_pile_left
from tests.support.diagrams import moves
from tests.support.games import GAMES

EBBE = ef.Side.EBBE
TWO_PEOPLE = "play --opponent human --seed 7"
SAVED = "ebbeflut-1.txt"
TABLE = "D3 z2 e1 v4\n"
pytestmark = pytest.mark.usefixtures("run")


def typed_into(command, lines=""):
    """Run a command to its end, and return all that it has printed."""
    words = [*EBBEFLUT, *command.split()]
    done = subprocess.run(words, input=lines, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout + done.stderr


def texts():
    return {path.name: path.read_text() for path in Path().iterdir()}


def test_undo_in_record_keeps_a_comment_that_the_file_had():
    Path("g.txt").write_text(old := f"{TABLE}C5 y1 # Anna hesitates.\n")
    out = typed_into("record g.txt", "undo\nC5 z1\n")
    assert "The old version of g.txt is kept as g-old-1.txt." in out
    new = ef.format_record(ef.parse_record(f"{TABLE}C5 z1"))
    assert texts() == {"g.txt": new, "g-old-1.txt": old}


def test_undoing_a_whole_game_in_record_leaves_one_copy():
    ef.write_record("g.txt", whole := GAMES[0].record)
    Path("g-old-1.txt").write_text("mine")
    assert "kept as g-old-2.txt" in typed_into("record g.txt", "undo\n" * 99)
    assert sorted(texts()) == ["g-old-1.txt", "g-old-2.txt", "g.txt"]
    assert (ef.read_record("g-old-2.txt"), texts()["g-old-1.txt"]) == (whole, "mine")
    assert ef.read_record("g.txt").moves == ()


def test_a_slip_in_record_is_corrected_without_a_copy():
    typed_into("record g.txt", f"{TABLE}C5 y1\nundo\nC4 y1\n")
    assert texts() == {"g.txt": ef.format_record(ef.parse_record(f"{TABLE}C4 y1"))}


@posix_only
def test_a_failed_save_in_record_leaves_the_file_and_no_copy():
    Path("g.txt").write_text(TABLE)
    assert on_a_full_disk("record g.txt", f"undo\n# {'long ' * 30}\n").returncode == 1
    assert texts() == {"g.txt": TABLE}


@posix_only
@pytest.mark.parametrize("command", ["record g.txt", "play --resume g.txt"])
def test_stepping_back_writes_nothing(command):
    tags = {"Ebbe": "Anna", "Flut": "Ben"}
    ef.write_record("g.txt", attrs.evolve(GAMES[0].record.undo(200), tags=tags))
    before = texts()
    with started(command) as process:
        type_and_wait(process, "undo\nundo\nnonsense", "'nonsense'")
        assert texts() == before


@pytest.mark.parametrize("line", ["# [review]", "variation:"])
def test_a_review_keeps_words_that_were_added_to_its_lines(line):
    state = ef.build_state(ef.Board.parse("v3=B1 y3=B4"), to_move=EBBE, lose_rest=True)
    ef.write_record("g.txt", ef.Record.from_state(state, moves("up:y3 end")))
    command = "review g.txt --effort fast --comments g.txt"
    for _ in range(2):
        assert "is kept" not in typed_into(command)
    reviewed = texts()["g.txt"]
    assert texts() == {"g.txt": reviewed}

    mine = re.sub(f"{re.escape(line)}.*", r"\g<0> I disagree.", reviewed, count=1)
    assert mine != reviewed
    Path("g.txt").write_text(mine)
    assert "the old version of g.txt is kept as g-old-1.txt" in typed_into(command)
    assert texts() == {"g.txt": reviewed, "g-old-1.txt": mine}


@pytest.mark.parametrize("flags", ["", "--opponent human", "--side flut"])
@pytest.mark.parametrize("text", [TABLE, ef.format_record(one_pile_left())], ids=len)
def test_looking_at_a_table_game_writes_nothing(text, flags):
    Path("table.txt").write_text(text)
    out = typed_into(f"play --resume table.txt {flags}", "hint\nstacks\nquit\n")
    assert texts() == {"table.txt": text}
    assert ("  draws " in out, "are now shuffled" in out) == (False, False)
    command = f"ebbeflut play --resume table.txt {flags}".strip()
    assert out.endswith(f"You have changed nothing. To go on: {command}\n")


@pytest.mark.parametrize("flags", ["--opponent human", "--side flut --opponent greedy"])
def test_a_table_game_that_is_played_on_keeps_its_deal(flags):
    Path("table.txt").write_text(TABLE)
    out = typed_into(f"play --resume table.txt {flags}", "\nresign\nundo\n")
    assert out.count("The remaining cards are now shuffled") == 1
    assert f"table.txt is kept as it is, and the game goes on in {SAVED}." in out
    resigned, reopened = map(ef.read_record, (SAVED, "ebbeflut-2.txt"))
    assert (resigned.deal_is_known, resigned.forfeit_reason) == (True, "resigned")
    assert (reopened, texts()["table.txt"]) == (resigned.undo(), TABLE)


def test_a_table_game_that_is_taken_back_keeps_the_cards_that_were_seen():
    Path("table.txt").write_text(TABLE)
    typed_into("play --resume table.txt --opponent human", "undo\n" * 4 + "1\n")
    deal = ef.read_record(SAVED).deal
    assert (str(deal.ebbe[0][0]), str(deal.flut[0][0])) == ("D3", "e1")


def test_undoing_a_resignation_makes_no_move():
    tags = {"Ebbe": "human", "Flut": "greedy"}
    record = attrs.evolve(GAMES[0].record.undo(len(GAMES[0].moves) - 2), tags=tags)
    ef.write_record("g.txt", record.forfeit(EBBE))
    out = typed_into("play --resume g.txt", "undo\ndraw 1\n")
    assert out.count("The computer is to move as Flut. Press Enter to go on.") == 2
    assert ef.read_record(SAVED) == record
    assert "Flut  place:" in typed_into("play --resume g.txt", "undo\n\n")


def test_a_new_game_without_a_move_leaves_no_file():
    assert typed_into(TWO_PEOPLE, "quit\n").endswith("so it is not saved.\n")
    assert texts() == {}


def test_other_players_get_another_file_once_they_move():
    typed_into("play --opponent greedy --seed 7", "1\n")
    before = texts()
    typed_into(f"play --resume {SAVED} --opponent random")
    assert texts() == before
    assert "is kept" in typed_into(f"play --resume {SAVED} --opponent random", "1\n")
    assert texts()[SAVED] == before[SAVED]
    assert ef.read_record("ebbeflut-2.txt").tags["Flut"] == "random"


def test_saving_under_a_name_keeps_an_automatic_file_that_holds_more():
    typed_into(TWO_PEOPLE, "1\n" * 12 + "undo\n" * 11 + "save mine.txt\n")
    assert len(ef.read_record(SAVED).moves) >= 12
    assert len(ef.read_record("mine.txt").moves) == 1


@posix_only
def test_saving_under_a_name_keeps_an_automatic_file_that_was_changed():
    with started(TWO_PEOPLE) as process:
        type_and_wait(process, "3", "draws")
        Path(SAVED).write_text(commented := f"{texts()[SAVED]}# Bold.\n")
        process.communicate("save mine.txt\n")
    assert (sorted(texts()), texts()[SAVED]) == ([SAVED, "mine.txt"], commented)


@posix_only
@pytest.mark.parametrize("is_a_game", [False, True])
def test_quitting_saves_a_game_whose_file_was_overwritten(is_a_game):
    with started(TWO_PEOPLE) as process:
        type_and_wait(process, "3", "draws")
        theirs = "mine"
        if is_a_game:
            theirs = ef.format_record(ef.read_record(SAVED).undo().play(ef.Draw(2)))
        Path(SAVED).write_text(theirs)
        out, _ = process.communicate("quit\n")
    assert out.endswith("--resume ebbeflut-2.txt\n")
    assert ef.read_record("ebbeflut-2.txt").moves == (ef.Draw(3),)
    assert texts()[SAVED] == theirs


@posix_only
@pytest.mark.parametrize(
    ("command", "line"), [("play --resume g.txt", "draw"), ("record g.txt", "draw:1")]
)
def test_a_move_in_an_outdated_terminal_says_why_it_gets_a_new_file(command, line):
    tags = {"Ebbe": "Anna", "Flut": "Ben"}
    ef.write_record("g.txt", record := ef.Record(ef.Deal.from_seed(7), [], tags=tags))
    with started(command) as process:
        type_and_wait(process, "help", "quit")
        ef.write_record("g.txt", theirs := record.play(ef.Draw(2)))
        out, _ = process.communicate(f"{line}\n")
    assert out.count("Another program has changed g.txt meanwhile.") == 1
    assert f"g.txt is kept as it is, and the game goes on in {SAVED}." in out
    assert ef.read_record("g.txt") == theirs
    assert ef.read_record(SAVED) == record.play(ef.Draw(1))


def test_a_reopened_game_of_a_match_has_no_cause_of_failure():
    tags = {"Ebbe": "human", "Flut": "greedy"}
    record = ef.Record(ef.Deal.from_seed(7), [], tags=tags)
    lost = attrs.evolve(record, tags=tags | {"Failure": "too slow"})
    ef.write_record("g.txt", lost.forfeit(EBBE, "time"))
    typed_into("play --resume g.txt", "undo\ndraw\n")
    assert ef.read_record(SAVED).tags == tags


def test_the_command_to_go_on_names_the_game_in_a_file_of_many():
    ef.write_records("many.txt", [ef.parse_record(TABLE)] * 2)
    out = typed_into("play --resume many.txt --game 2")
    assert out.endswith("--resume many.txt --game 2\n")
