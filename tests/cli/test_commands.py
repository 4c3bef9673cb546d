import json
import os
import subprocess
import sys
from pathlib import Path
from random import Random

import attrs
import pytest

import ebbeflut as ef
from ebbeflut.players import GreedyPlayer, RandomPlayer, play_match
from tests.cli.processes import EBBEFLUT, on_a_full_disk, posix_only
from tests.support.games import GAMES

NASTY = "[bold]Jürgen 海[/] :smile: \x1b[2J\x9b\n"
RECORD = attrs.evolve(
    GAMES[0].record, tags={"Ebbe": NASTY}, comments={0: "a", 9: "\u202e[red]"}
)
BOTS = """
import os
from ebbeflut.players import RandomPlayer as Class
nameless = lambda observation, rng: Class()(observation, rng)
games = 0
def tiring(observation, rng):
    global games
    games += observation.in_setup and observation.drawn_card is None
    return [] if games > 2 else nameless(observation, rng)
def chatty(observation, rng):
    print("hello")
    return nameless(observation, rng)
def buggy(observation, rng):
    return {}[3]
def dying(observation, rng):
    os._exit(1)
"""


@pytest.fixture(autouse=True)
def _files(run):
    ef.write_record("game.txt", RECORD)
    Path("bad.txt").write_text("draw:1=A1\nend")
    Path("bots.py").write_text(BOTS)


def in_a_process(command, **environment):
    arguments = [sys.executable, "-m", "ebbeflut", *command.split()]
    return subprocess.run(
        arguments, capture_output=True, env=os.environ | environment, input=b"\xff\n"
    )


def test_replay_shows_tags_as_text_and_then_the_game(run):
    status, out, _ = run("replay game.txt")
    assert status == 0
    assert out.startswith(
        "Ebbe: [bold]Jürgen 海[/] :smile: \\x1b[2J\\x9b\\n\n     # a\n"
    )
    assert "  4. Ebbe draw:1=B5 place:z1 up:y1 end\n     # \\u202e[red]\n" in out
    assert out.endswith(f"\n{RECORD.final_state}\n\n")


def test_replay_up_to_a_turn_with_every_board(run):
    out = run("replay game.txt --turn 2 --boards --seat flut").out
    for count in (2, 4):
        assert ef.render_text(RECORD.states()[count], seat=ef.Side.FLUT) in out
    assert "  3. " not in out


def test_replay_as_svg(run):
    expected = ef.render_svg(RECORD.states()[4], mark_clashes=True) + "\n"
    run("replay game.txt --svg out.svg")
    assert run("replay game.txt --turn 2 --svg out.svg") == (0, "", "")
    assert Path("out.svg").read_text() == expected
    assert run("replay game.txt --turn 2 --svg -").out == expected


def test_moves(run):
    text = ef.format_position(GAMES[0].states[9])
    assert run(["moves", text]) == run(f"moves {text}") == (0, "up:y1\nup:z1\n", "")
    assert json.loads(run("moves - --json", text).out) == ["up:y1", "up:z1"]


def test_a_match_as_json_with_records(run):
    status, out, err = run(
        "match greedy random --games 4 --seed 1 --json --records out"
    )
    expected = play_match(GreedyPlayer(), RandomPlayer(), games=4, seed=1)
    data = json.loads(out)
    assert (status, err, data["wins"], data["games"]) == (0, "", expected.wins, 4)
    assert data["interval"] == list(expected.interval)
    records = [ef.read_record(path) for path in sorted(Path("out").iterdir())]
    assert [ef.outcome(r.final_state) for r in records] == [
        g.outcome for g in expected.games
    ]
    assert "exists already" in run("match greedy random --records out").err


def test_own_players_give_the_same_table_with_any_workers(run):
    command = "match bots:nameless bots:Class --games 4 --seed 1"
    alone = run(command)
    assert run(command + " --workers 2") == alone
    assert "bots:nameless" in alone.out
    assert alone.out.endswith("4 of 4 games, seed 1\n")


def test_a_match_that_breaks_off_reports_the_finished_games(run):
    status, out, err = run("match bots:tiring random --games 6 --seed 1")
    assert (status, err.count("\n")) == (1, 1)
    assert "bots:tiring failed as Ebbe in the game with seed" in err
    assert "2 of 6 games" in out


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("", "required: COMMAND"),
        ("dance", "invalid choice"),
        ("play --side tide", "'tide' is not a side"),
        ("play --delay -1", "from 0 to 60"),
        ("play --opponent nobody", "there is no player 'nobody'"),
        ("play --resume game.txt --seed 1", "drop --seed"),
        ("replay missing.txt", "missing.txt: No such file"),
        ("replay bad.txt", "bad.txt: line 2, column 1: turn 1: 'end' is illegal"),
        ("replay game.txt --turn 99", "from 0 to 50"),
        ("replay game.txt --svg game.txt", "is not an SVG"),
        ("replay game.txt --svg bad.txt", "is not an SVG"),
        ("moves e4", "expected position text"),
        ("match random random --games 3", "must be even"),
        ("match random random --workers 0", "at least 1"),
        ("match random random --records game.txt", "game.txt"),
        ("match nowhere:bot random", "No module named 'nowhere'"),
        ("match bots:buggy random", "KeyError: 3 (at bots.py:"),
        ("match bots:games random", "cannot be called"),
        ("match random random --timeout 0", "must be over 0"),
        ("match random random --timeout nan", "must be over 0"),
        ("match random random --resume", "needs --records"),
        ("play --game 1", "needs --resume"),
        ("play --position e4", "expected position text"),
        ("play --position e4 --seed 1", "a position has its own cards"),
        ("play --position e4 --resume game.txt", "not allowed with"),
    ],
)
def test_a_mistake_is_one_line_on_stderr(run, command, cause):
    status, out, err = run(command)
    assert (status > 0, out, err.count("\n")) == (True, "", 1)
    assert err.startswith("ebbeflut: ")
    assert cause in err


@pytest.mark.parametrize(
    ("encoding", "name"), [("ascii", rb"J\xfcrgen"), ("cp1252", b"J\xfcrgen")]
)
def test_narrow_consoles(encoding, name):
    commands = ["replay game.txt", "match random random --games 2", "play --seed 1"]
    runs = [in_a_process(command, PYTHONIOENCODING=encoding) for command in commands]
    assert [(run.returncode, run.stderr) for run in runs] == [(0, b"")] * 3
    assert name + rb" \u6d77" in runs[0].stdout
    assert b"\\u" not in runs[1].stdout


def test_colour_and_no_colour():
    yellow, terminal = b"33m", {"FORCE_COLOR": "1", "TERM": "xterm"}
    assert yellow in in_a_process("replay game.txt", **terminal).stdout
    assert (
        yellow not in in_a_process("replay game.txt", NO_COLOR="1", **terminal).stdout
    )


def test_a_reader_that_leaves_early_gets_no_traceback():
    reader, writer = os.pipe()
    os.close(reader)
    for command in (
        ["replay", "game.txt"],
        ["moves", ef.format_position(ef.new_game(1))],
    ):
        arguments = [sys.executable, "-m", "ebbeflut", *command]
        assert (
            subprocess.run(arguments, stdout=writer, stderr=subprocess.PIPE).stderr
            == b""
        )
    os.close(writer)


def test_a_players_prints_do_not_spoil_the_json(run):
    _, out, err = run("match bots:chatty random --games 2 --json")
    assert (json.loads(out)["games"], err[:6]) == (2, "hello\n")


def test_moves_reads_a_byte_order_mark_in_any_locale():
    text = ef.format_position(GAMES[0].states[9]).encode("utf-8-sig")
    env = os.environ | {"PYTHONIOENCODING": "cp1252"}
    out = subprocess.check_output([*EBBEFLUT, "moves", "-"], input=text, env=env)
    assert out.split() == [b"up:y1", b"up:z1"]


def test_replay_gives_the_position_text_of_a_finished_game(run):
    out = run("replay game.txt --turn 2 --position").out
    assert out == ef.format_position(RECORD.states()[4]) + "\n"


def test_the_position_text_of_an_unfinished_game_hides_the_deal(run):
    state = RECORD.states()[4]
    twin = ef.sample_state(ef.observe(state), Random(1))
    texts = set()
    for each in (state, twin):
        ef.write_record("open.txt", ef.Record.from_state(each))
        texts.add(run("replay open.txt --position").out)
    (text,) = texts
    assert text == ef.format_position(ef.observe(state)) + "\n"
    assert run("moves -", text).out.split() == [*map(str, ef.legal_moves(state))]


@pytest.mark.parametrize("flags", ["", "--position", "--html -", "--svg -"])
def test_replay_keeps_the_seeds_of_an_unfinished_game_to_itself(run, flags):
    outputs = set()
    for seed in ("1", "2"):
        tags = {"Seed": seed, "MatchSeed": seed}
        ef.write_record("open.txt", ef.Record(RECORD.deal, RECORD.moves[:6], tags=tags))
        outputs.add(run(f"replay open.txt {flags}"))
    assert [status for status, _, _ in outputs] == [0]


def test_solve_takes_hidden_cards(run):
    state = GAMES[0].states[-12]
    hidden, whole = map(ef.format_position, (ef.observe(state), state))
    assert "?" in hidden
    assert run("solve -", hidden) == run("solve -", whole)
    assert run("solve -", hidden).status == 0


def test_replay_lists_variations(run):
    lines = {0: [[ef.Draw(5)]]}
    ef.write_record("v.txt", ef.Record(RECORD.deal, RECORD.moves[:2], variations=lines))
    assert run("replay v.txt").out.startswith("     variation: draw:5\n  1. Ebbe")


def test_replay_shows_each_comment_with_its_variation_as_text(run):
    remarks = ["[red]too passive[/red] :smile:", "best"]
    squares = [ef.Square.Y1, ef.Square.Z2]
    lines = map(ef.Variation, [[ef.Place(square)] for square in squares], remarks)
    study = attrs.evolve(ef.parse_record("C4 z1 d2 v5"), variations={1: lines})
    ef.write_record("v.txt", study)
    assert run("replay v.txt").out.splitlines()[:5] == [
        "  1. Ebbe draw:1=C4",
        "     variation: place:y1 # [red]too passive[/red] :smile:",
        "     variation: place:z2 # best",
        "          place:z1",
        "  2. Flut draw:1=d2 place:v5",
    ]


def test_replay_shows_a_forfeit_only_at_the_end(run):
    ef.write_record("f.txt", RECORD.undo(len(RECORD.moves) - 4).forfeit(ef.Side.EBBE))
    for flags in ("", "--turn 2"):
        out = run(f"replay f.txt {flags}").out
        assert out.endswith("\nEbbe resigns, so Flut wins.\n\n")
        assert ">Ebbe resigns" in run(f"replay f.txt {flags} --svg -").out
    assert run("replay f.txt --turn 1") == run("replay game.txt --turn 1")


@posix_only
@pytest.mark.parametrize(
    "command",
    [
        "replay end.txt --svg",
        "replay end.txt --html",
        "review end.txt --html",
        "review end.txt --comments",
    ],
)
def test_a_full_disk_leaves_the_old_file_whole_and_names_it(run, command):
    ef.write_record("end.txt", ef.Record.from_state(RECORD.undo().final_state))
    assert run(f"{command} old").status == 0
    before = {path: path.read_bytes() for path in Path().iterdir()}
    for name in ("old", "new"):
        failed = on_a_full_disk(f"{command} {name}")
        assert failed.returncode == 1
        assert failed.stderr == f"ebbeflut: {name}: File too large\n"
    assert {path: path.read_bytes() for path in Path().iterdir()} == before


def test_a_bots_file_may_have_any_name(run):
    Path("2nd-bot.py").write_text(BOTS)
    assert run("match 2nd-bot:Class random --games 2").status == 0


@posix_only
@pytest.mark.parametrize("flag", ["--svg", "--html"])
def test_an_export_may_go_to_a_pipe_by_its_name(run, flag):
    command = [*EBBEFLUT, "replay", "game.txt", "--turn", "3", flag, "/dev/stdout"]
    piped = subprocess.run(command, capture_output=True, check=True).stdout
    assert piped.decode() == run(f"replay game.txt --turn 3 {flag} -").out
