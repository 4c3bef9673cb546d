"""What the porting kit's scripts say about a wrong port or a wrong command."""

import json
import shutil
import signal
import subprocess
import sys

import pytest

import ebbeflut as ef
from tests.cli.processes import heed_signals, posix_only
from tests.porting.planted_errors import PLANTED_ERRORS
from tests.porting.test_guide import run
from tests.support.plain import KIT


@pytest.fixture
def downloads(tmp_path):
    return shutil.copytree(KIT, tmp_path / "kit")


def test_a_wrong_move_is_reported_before_any_count_that_it_spoils(downloads):
    source = PLANTED_ERRORS["only an empty goal scores"].source()
    (downloads / "plain_rules.py").write_text(source, encoding="utf-8")
    error = run("python check_vectors.py vectors.jsonl", downloads).stderr
    heading, expected, got = error.splitlines()
    move, position = heading.split(" in ")
    state, move = ef.parse_position(position), ef.Move.parse(move)
    assert ef.effect(state, move).scored
    assert expected == f"expected: {ef.format_position(ef.apply_move(state, move))}"
    assert got.startswith("got:      ef1 ")


def test_a_wrong_count_names_the_position_to_start_from(downloads):
    vector = json.loads((KIT / "vectors.jsonl").read_bytes().splitlines()[0])
    vector["perft"][1] += 1
    (downloads / "vectors.jsonl").write_text(json.dumps(vector), encoding="utf-8")
    error = run("python check_vectors.py vectors.jsonl", downloads).stderr
    assert error.startswith(f"Perft 2 of {vector['position']}\n")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("--games 0 python follow_games.py", "--games must be at least 1"),
        ("--start 'ef1 ebbe push' python follow_games.py", "Ebbe's piles are missing"),
        ("--games 1 'python follow_games.py'", "No such file or directory: 'python f"),
        ("--vectors vectors.jsonl --games 5 python", "takes no --games or --start"),
        ("--vectors vectors.jsonl --start '' python", "takes no --games or --start"),
        ("--vectors missing.jsonl python", "No such file or directory: 'missing"),
        ("--vectors schema.json python", "line 1 of schema.json is no vector"),
    ],
)
def test_a_wrong_command_names_the_cause(arguments, cause, downloads):
    result = run(f"python compare_port.py {arguments}", downloads)
    assert result.returncode == 2
    assert cause in result.stderr.splitlines()[-1]


VECTORS = "python compare_port.py --vectors vectors.jsonl python follow_games.py"
GAMES = "python compare_port.py --games 1 python follow_games.py"


def test_a_wrong_move_in_a_vector_is_reported_with_its_rule(downloads):
    source = PLANTED_ERRORS["the fine is not counted as lost"].source()
    (downloads / "plain_rules.py").write_text(source, encoding="utf-8")
    result = run(VECTORS, downloads)
    title, move, before, *_, missing, _ = result.stderr.splitlines()
    number, shows = title.removeprefix("Vector ").split(", ", 1)
    lines = (KIT / "vectors.jsonl").read_bytes().splitlines()
    vector = json.loads(lines[int(number) - 1])
    assert (result.returncode, move) == (1, "move:     challenge")
    assert (shows, before) == (vector["shows"], f"before:   {vector['position']}")
    assert missing.startswith("missing:  lost=")


def test_the_vectors_find_a_wrong_winner(downloads):
    rules = downloads / "plain_rules.py"
    rules.write_bytes(rules.read_bytes().replace(b"ebbe > flut", b"ebbe < flut"))
    missing, extra = run(VECTORS, downloads).stderr.splitlines()[-2:]
    assert {missing.split()[1], extra.split()[1]} == {"ebbe", "flut"}


@pytest.mark.parametrize("command", [VECTORS, GAMES])
@pytest.mark.parametrize(
    ("last_line", "report"),
    [
        ("sys.exit(3)", "The port has exited with status 3."),
        pytest.param(
            "import os; os.kill(os.getpid(), 9)",
            "The port was killed by signal 9.",
            marks=posix_only,
        ),
        (
            r"sys.stdout.buffer.write(b'\xff\x1b[2J')",
            r"The port has printed more after its last answer: '\xff\x1b[2J'",
        ),
    ],
)
def test_a_port_that_fails_after_its_last_answer(command, last_line, report, downloads):
    with (downloads / "follow_games.py").open("a", encoding="utf-8") as program:
        print(last_line, file=program)
    result = run(command, downloads)
    assert (result.returncode, result.stdout, result.stderr) == (1, "", f"{report}\n")


def test_a_port_that_misses_the_end_of_its_input_is_stopped(downloads):
    with (downloads / "follow_games.py").open("a", encoding="utf-8") as program:
        print("while True: print('again', flush=True)", file=program)
    result = run(GAMES, downloads)
    report = "The port has printed more after its last answer: 'again'\n"
    assert (result.returncode, result.stderr) == (1, report)


@posix_only
def test_ctrl_c_shows_where_a_port_hangs(downloads):
    (downloads / "hanging.py").write_text(
        "import sys, time; input(); print('stuck', file=sys.stderr); time.sleep(100)"
    )
    with subprocess.Popen(
        [sys.executable, "compare_port.py", "--games=9", sys.executable, "hanging.py"],
        cwd=downloads,
        stderr=subprocess.PIPE,
        text=True,
        preexec_fn=heed_signals,
    ) as process:
        assert process.stderr.readline() == "stuck\n"
        process.send_signal(signal.SIGINT)
        # The pipe closes only when the port has gone too.
        place, _, got, end = process.communicate(timeout=60)[1].splitlines()
    assert (place, got) == ("Game 1, at the start", "got:      (nothing)")
    assert end == "The port had not ended when you pressed Ctrl-C."
    assert process.returncode == 1


def test_a_port_may_end_its_lines_as_on_windows(downloads):
    program = downloads / "follow_games.py"
    setting = b"import sys; sys.stdout.reconfigure(newline='\\r\\n')\n"
    program.write_bytes(setting + program.read_bytes())
    assert run(GAMES, downloads).returncode == 0


def test_vectors_as_an_editor_saves_them(downloads):
    file = downloads / "vectors.jsonl"
    first, second, *_ = file.read_bytes().splitlines()
    file.write_bytes(b"\xef\xbb\xbf" + first + b"\r\n\r\n" + second)
    assert run(VECTORS, downloads).stdout == "No difference in 2 vectors.\n"


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda line: "\n", "vectors.jsonl has no vectors"),
        (lambda line: f"{line}\n{line[:-9]}", "line 2 of vectors.jsonl is no vector"),
        (lambda line: json.dumps(json.loads(line) | {"moves": []}), "not the legal"),
    ],
)
def test_a_damaged_file_of_vectors_passes_no_port(damage, cause, downloads):
    file = downloads / "vectors.jsonl"
    file.write_text(damage(file.read_text(encoding="utf-8").splitlines()[0]))
    result = run(VECTORS, downloads)
    assert (result.returncode, cause in result.stderr) == (2, True)
