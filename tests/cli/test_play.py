import io
import re
from pathlib import Path

import attrs
import pytest

import ebbeflut as ef
from tests.support.diagrams import moves
from tests.support.games import GAMES

TWO_PEOPLE = "play --opponent human --seed 7"
SAVED = "ebbeflut-1.txt"


def test_a_whole_game_against_the_computer(run):
    status, out, err = run("play --opponent greedy --seed 7", "1\n" * 400 + "save\n\n")
    record = ef.read_record(SAVED)
    assert (status, err, out.isascii(), "\x1b" in out) == (0, "", True, False)
    assert f"Game over: {ef.outcome(record.final_state)}" in out
    assert record.tags == {"Ebbe": "human", "Flut": "greedy"}
    assert out.count("Saved as") == 1
    told = re.findall(r"^(?:Ebbe|Flut)  (\S+) .*$", out, re.MULTILINE)
    assert told == list(map(str, record.moves))
    assert "Ebbe  draw:1     draws B3 from pile 1.\n" in out
    assert "Flut  end        ends the turn.\n" in out


def test_the_board_is_shown_from_the_movers_seat_with_clashes_marked(run):
    out = run(TWO_PEOPLE, "1\nplace z1\n2\nPLACE:V5\ndraw:4\n1\n").out
    record = ef.read_record(SAVED)
    assert record.moves == moves("draw:1 place:z1 draw:2 place:v5 draw:4 place:y1")
    assert ef.render_text(record.states()[2], seat=ef.Side.FLUT) in out
    assert "[B1*   ] [B3*   ]" in out
    assert " 2) up:z1      Ebbe pushes B3 up from z1 to z2.\n" in out


def test_stacks_lists_the_covered_cards(run):
    out = run(TWO_PEOPLE, "1\nplace z1\n2\nplace v5\ndraw 4\nplace z1\nstacks\n").out
    assert out.count("\nz1: B1 covers B3\n") == 1


def test_boards_are_shown_along_the_computers_long_chain(run):
    game = ef.read_record(Path(__file__).parents[2] / "docs/examples/game.txt")
    start = game.states()[62]
    ef.write_record("chain.txt", ef.Record.from_state(start))
    chain = " ".join(map(str, game.moves[62:76]))
    Path("bots.py").write_text(
        "import ebbeflut as ef\n"
        f"def chain(seen, rng): return list(map(ef.Move.parse, {chain!r}.split()))"
    )
    out = run("play --resume chain.txt --side flut --opponent bots:chain").out
    board = ef.render_text(game.states()[70], seat=ef.Side.FLUT, mark_clashes=True)
    before, after = out.split(board)
    assert (before.count("(clash with"), after.count("(clash with")) == (8, 5)


def test_playing_flut_and_resuming_with_the_same_seats(run):
    out = run("play --side flut --opponent greedy --seed 7", "\n").out
    assert out.endswith(f"Saved. To go on: ebbeflut play --resume {SAVED}\n")
    out = run(f"play --resume {SAVED}", "1\nquit\n").out
    assert ("Flut> " in out, "Ebbe> " in out) == (True, False)
    assert ef.read_record(SAVED).tags == {"Ebbe": "greedy", "Flut": "human"}
    assert not ef.read_record(SAVED).final_state.in_setup
    assert list(Path().iterdir()) == [Path(SAVED)]


@pytest.mark.parametrize(
    ("typo", "reason"),
    [
        ("drwa 1", "'drwa 1' is not a move"),
        ("end", "\nEbbe must first draw a card.\n"),
        ("9", "Type a number from 1 to 5"),
        ("\x1b[2J", r"'\x1b[2J' is not a move"),
        ("undo", "nothing to undo"),
        ("save no/such/folder", "there is no folder no/such"),
        ("save a\0b", "is not a file name"),
        ("help", "take back your last choice"),
        ("rules", "up if they are in a row, left if they are in a column"),
        ("stacks", "No card is covered."),
    ],
)
def test_a_typo_gets_the_reason_and_another_try(run, typo, reason):
    status, out, _ = run(TWO_PEOPLE, f"{typo}\n3\n")
    assert (status, "\x1b" in out) == (0, False)
    assert reason in out
    assert ef.read_record(SAVED).moves == moves("draw:3")


def test_undo_goes_back_to_the_last_choice_over_the_computers_moves(run):
    run("play --opponent greedy --seed 7", "1\n1\nundo\n")
    assert ef.read_record(SAVED).moves == moves("draw:1")


def test_a_hint_is_a_legal_plan(run):
    out = run(TWO_PEOPLE, "hint\n1\n1\n1\n1\n1\nhint\n").out
    hints = re.findall(r"^  (.*)  \(expected final lead [+-]", out, re.MULTILINE)
    plans = set(map(str, ef.plans(ef.read_record(SAVED).final_state)))
    assert (hints[0], len(hints)) == ("draw", 4)
    assert set(hints[1:]) <= plans


def test_a_hint_fits_on_a_line_however_long_the_chain(run):
    game = GAMES[3]
    (count,) = game.data["too_many_plans"]
    ef.write_record("huge.txt", game.record.undo(len(game.moves) - count))
    out = run("play --resume huge.txt --opponent human", "hint\n").out
    openings = re.findall(r"^(.*) and \d+ more  \(expected", out, re.MULTILINE)
    assert len(openings) == len(set(openings)) > 0
    assert max(len(line) for line in out.splitlines() if "(expected" in line) <= 80


def test_challenges(run):
    typed = "1\n2\n2\n2\n4\n1\nend\nhint\nchallenge\n"
    out = run(TWO_PEOPLE + " --oversights", typed).out
    assert "Challenge: Ebbe has left a clash." in out
    assert "Flut  challenge  challenges, but Ebbe has nothing to pay" in out


def test_ctrl_c_saves_without_overwriting(run):
    class Interrupting(io.StringIO):
        def readline(self):
            if line := super().readline():
                return line
            raise KeyboardInterrupt

    Path(SAVED).write_text("mine")
    status, out, err = run(TWO_PEOPLE, Interrupting("2\n"))
    assert (status, err) == (130, "")
    assert "--resume ebbeflut-2.txt" in out
    assert Path(SAVED).read_text() == "mine"
    assert ef.read_record("ebbeflut-2.txt").moves == moves("draw:2")


def test_save_replaces_its_own_file_and_no_other(run):
    ef.write_record("other.txt", GAMES[0].record)
    out = run(TWO_PEOPLE, "1\nsave other.txt\nsave my game\nundo\n2\n").out
    assert "other.txt exists already" in out
    assert "--resume 'my game'" in out
    assert ef.read_record("other.txt") == GAMES[0].record
    assert ef.read_record("my game").moves == moves("draw:2")


def test_a_resumed_file_is_kept_if_saving_would_drop_its_moves(run):
    ef.write_record("old.txt", record := GAMES[0].record.undo(200))
    run("play --resume old.txt --opponent human", "undo\nundo\n")
    assert ef.read_record("old.txt") == record
    assert len(ef.read_record(SAVED).moves) < len(record.moves)


def test_a_table_game_goes_on_with_shuffled_piles_and_the_computers_name(run):
    Path("table.txt").write_text('[Flut "Ben"]\ndraw:1=C4 # first')
    out = run("play --resume table.txt --opponent Greedy", "z1\n").out
    record = ef.read_record(SAVED)
    assert record.deal != ef.read_record("table.txt").deal
    assert (record.tags["Flut"], record.comments) == ("greedy", {1: "first"})
    assert "table.txt is kept" in out
    assert out.endswith(f"--resume {SAVED}\n")


def test_a_file_never_chooses_a_module(run):
    Path("bots.py").write_text("open('imported', 'w').close()")
    Path("table.txt").write_text('[Flut "bots:mine"]\ndraw:1=C4 place:z1')
    out = run("play --resume table.txt", "\n").out
    assert out.startswith("You are Ebbe, against the computer player 'normal'.")
    assert ("Flut  place:" in out, Path("imported").exists()) == (True, False)


def test_a_game_that_has_a_file_gets_its_ending(run):
    ef.write_record("late.txt", GAMES[0].record.undo(6))
    run("play --resume late.txt --opponent random", "save -x\n" + "1\n" * 60 + "quit\n")
    assert ef.read_record("-x").final_state.is_over


def test_a_new_file_gets_the_ending_even_if_the_resumed_one_has_it(run):
    ef.write_record("done", GAMES[0].record.undo(6))
    run("play --resume done --opponent human", "1\n" * 60 + "quit\n")
    run("play --resume done", "undo\nsave again\n" + "1\n" * 9)
    assert ef.read_record("again") == ef.read_record("done")
    assert ef.read_record("again").final_state.is_over


def test_a_folder_is_no_file_to_save_to(run):
    assert ". is a folder" in run(TWO_PEOPLE, "save .\n").out


def test_a_closed_input_is_its_end(run):
    assert run("play", typed=None).status == 0
    assert "the text is empty" in run("moves -", typed=None).err


def test_a_failing_opponent_does_not_cost_the_game(run):
    Path("bots.py").write_text("def lazy(observation, rng): return []")
    status, out, err = run("play --opponent bots:lazy --seed 7", "1\n1\n")
    assert (status, err.count("\n")) == (1, 1)
    assert "bots:lazy failed" in err
    assert out.endswith("--opponent bots:lazy\n")


def test_a_finished_game_can_be_taken_up_again(run):
    ef.write_record("done.txt", attrs.evolve(GAMES[0].record, tags={"Flut": "random"}))
    out = run("play --resume done.txt", "undo\n").out
    assert "Game over: Ebbe wins 4-1" in out
    assert not ef.read_record(SAVED).final_state.is_over


def test_two_names_are_two_people(run):
    tags = {"Ebbe": "Anna", "Flut": "Ben"}
    ef.write_record("g.txt", ef.Record(ef.Deal.from_seed(7), [], tags=tags))
    out = run("play --resume g.txt", "1\n1\n").out
    record = ef.read_record("g.txt")
    assert (out.startswith("Two people"), "Flut> " in out) == (True, True)
    assert (record.tags, len(record.moves)) == (tags, 2)


def test_moves_are_read_as_people_type_them(run):
    typed = "A1\nziehen 1\nz1\ndraw 2\nv5\n4\ny1\nB3 up\n"
    assert "Nobody can choose which card" in run(TWO_PEOPLE, typed).out
    expected = "draw:1 place:z1 draw:2 place:v5 draw:4 place:y1 up:z1 end"
    assert ef.read_record(SAVED).moves == moves(expected)


def test_resigning_ends_the_game_and_can_be_undone(run):
    out = run("play --opponent greedy --side flut --seed 7", "1\nresign\n1\n\n").out
    assert " 5 5\nFlut resigns, so Ebbe wins." in out
    assert ("The game is over" in out, out.endswith(f"as {SAVED}.\n")) == (True, True)
    resigned = ef.read_record(SAVED)
    assert resigned.outcome.forfeited_by is ef.Side.FLUT
    run(f"play --resume {SAVED}", "undo\n")
    assert ef.read_record(SAVED) == resigned
    assert ef.read_record("ebbeflut-2.txt") == resigned.undo()


def test_a_position_with_unknown_cards_is_shuffled_by_the_seed(run):
    seen = ef.observe(GAMES[0].states[9])
    for flags in ("--seed 1", "--seed 1", "--seed 2", "", ""):
        run(["play", "--position", ef.format_position(seen), *flags.split()], "save\n")
    starts = [ef.read_record(f"ebbeflut-{n}.txt").start for n in range(1, 6)]
    assert {ef.observe(start) for start in starts} == {seen}
    assert (starts[0], len(set(starts))) == (starts[1], 4)


def test_a_position_with_real_piles_takes_no_seed(run):
    text = ef.format_position(GAMES[0].states[9])
    assert "drop --seed" in run(["play", "--position", text, "--seed", "1"]).err


def test_a_forfeited_table_game_is_saved_without_a_deal(run):
    table = ef.parse_record("Ebbe: Anna\nFlut: Ben\nC4 z1").forfeit(ef.Side.FLUT)
    ef.write_record("table.txt", table)
    run("play --resume table.txt", "save\nsave copy.txt\n")
    for name in ("table.txt", "copy.txt"):
        assert Path(name).read_text() == ef.format_record(table)


def test_a_table_game_that_is_resigned_here_gets_no_deal(run):
    table = ef.parse_record("Ebbe: Anna\nFlut: Ben\nC4 z1")
    ef.write_record("table.txt", table)
    run("play --resume table.txt", "resign\nsave copy.txt\n")
    assert ef.read_record("copy.txt") == table.forfeit(ef.Side.FLUT)
    assert ef.read_record("table.txt") == table


def test_a_resumed_game_keeps_its_variations(run):
    record = ef.Record(ef.Deal.from_seed(7), [], variations={0: [[ef.Draw(2)]]})
    ef.write_record("study.txt", record)
    run("play --resume study.txt --opponent human", "1\n")
    saved = ef.read_record("study.txt")
    assert (len(saved.moves), saved.variations) == (1, record.variations)
