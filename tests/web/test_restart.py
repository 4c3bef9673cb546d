"""``ebbeflut web``, as a real process."""

import re
import signal
import subprocess
import sys

import httpx
import pytest
from playwright.sync_api import expect

import ebbeflut as ef
from tests.web.support import CHAIN, game_until, shown_tops, tops


@pytest.fixture
def start(tmp_path):
    """Starts the command without rich, which its extra does not bring."""
    processes = []
    code = "import sys; sys.modules['rich'] = None; import ebbeflut.__main__ as m"

    def start(*arguments):
        run = [sys.executable, "-c", f"{code}; sys.exit(m.main())"]
        flags = ["web", "--no-browser", "--folder", tmp_path / "games", *arguments]
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
        processes.append(process := subprocess.Popen(run + flags, **pipes))
        return process, re.search(r"http://\S+", process.stdout.readline())[0]

    yield start
    for process in processes:
        with process:
            process.kill()


def test_the_game_goes_on_after_a_kill_in_mid_turn(start, visit, tmp_path):
    record, push = game_until(CHAIN), ef.Move.parse("left:z3")
    ef.write_record(tmp_path / "old.txt", record)
    process, address = start("--port", "0", tmp_path / "old.txt")
    page = visit(address)
    page.click(f"#board [data-move='{push}']")
    expect(page.locator("#log")).to_contain_text("Ebbe pushes E2 left")
    process.kill()
    process.wait()
    page.click("#undo")
    expect(page.get_by_role("alert")).to_contain_text("The server does not answer")

    process, _ = start("--port", str(httpx.URL(address).port))
    expect(page.locator("#problem")).to_be_empty()
    assert shown_tops(page.locator("#board")) == tops(record.play(push).final_state)
    assert ef.read_record(tmp_path / "old.txt") == record
    process.send_signal(signal.SIGINT)
    assert (process.wait(), process.stderr.read()) == (0, "")
