"""``ebbeflut web``, as a real process."""

import os
import shutil
import signal
import socket
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import httpx
import pytest
from playwright.sync_api import expect

import ebbeflut as ef
from tests.web.support import CHAIN, GAME, game_until, ready, shown_tops, tops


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
    expect(page.locator("#notice")).to_be_empty()
    assert shown_tops(page.locator("#board")) == tops(record.play(push).final_state)
    assert ef.read_record(tmp_path / "old.txt") == record
    process.send_signal(signal.SIGINT)
    assert (process.wait(), process.stderr.read()) == (0, "")


def test_a_file_that_no_longer_holds_a_game_is_not_overwritten(start, visit, tmp_path):
    (path := tmp_path / "games/game-1.txt").parent.mkdir()
    ef.write_record(path, record := game_until(0, flut="beginner"))
    _, address = start("--port", "0")
    page = visit(address)
    ready(page)
    path.write_text("Milk")
    page.click("[data-side=ebbe][data-pile='2']")
    expect(page.get_by_role("alert")).to_contain_text("now saved as game-2.txt")
    assert path.read_text() == "Milk"
    assert ef.read_record(path.with_name("game-2.txt")) == record.play(ef.Draw(2))


@pytest.mark.skipif(sys.platform == "win32", reason="needs SIGSTOP")
def test_a_suspended_server_is_reported_and_the_language_switches(start, visit):
    process, address = start("--port", "0")
    page = visit(address)
    ready(page)
    process.send_signal(signal.SIGSTOP)
    page.click("#language")
    expect(page.locator("#lessons li").first).to_contain_text("Ziehen und legen")
    expect(page.locator("#lessons svg").first).to_contain_text("Ebbe-Ziel")
    page.click("#moves button")
    page.evaluate("timeOut()")
    expect(page.get_by_role("alert")).to_contain_text("Der Server antwortet nicht")
    process.send_signal(signal.SIGCONT)
    expect(page.locator("#notice")).to_be_empty()
    expect(page.locator("#board")).to_contain_text("Punkte")


def begin_upload(address):
    """Send the head of an upload, and wait until the server reads its body."""
    url = httpx.URL(address)
    connection = socket.create_connection((url.host, url.port), 60)
    connection.sendall(
        f"POST {url.path}api/open HTTP/1.1\r\nHost: localhost\r\n"
        "Content-Length: 99\r\nExpect: 100-continue\r\n\r\n".encode()
    )
    assert b"100 Continue" in connection.recv(99)
    return connection


def test_a_broken_off_upload_prints_nothing(start):
    process, address = start("--port", "0")
    begin_upload(address).close()
    process.send_signal(signal.SIGINT)
    assert (process.wait(), process.stderr.read()) == (0, "")


def test_a_second_ctrl_c_does_not_wait_for_a_request_and_prints_nothing(start):
    process, address = start("--port", "0")
    with begin_upload(address):
        while process.poll() is None:
            process.send_signal(signal.SIGINT)
            with suppress(subprocess.TimeoutExpired):
                process.wait(0.1)
    assert process.stderr.read() == ""


def test_ctrl_c_during_a_review_prints_nothing(start, tmp_path):
    ef.write_record(tmp_path / "done.txt", GAME)
    process, address = start("--port", "0", tmp_path / "done.txt")
    with httpx.Client(base_url=address, trust_env=False, timeout=60) as client:
        query = {"revision": client.get("api/game").json()["revision"]}
        assert client.get("api/review", params=query).json()["html"] is None
    process.send_signal(signal.SIGINT)
    assert (process.wait(), process.stderr.read()) == (0, "")


def test_an_installation_made_of_symlinks_is_served(start, tmp_path):
    package, site = Path(ef.__file__).parent, tmp_path / "site"
    shutil.copytree(package, site / "ebbeflut", copy_function=os.symlink)
    _, address = start("--port", "0", cwd=site)
    for path in ("_assets/board.js", "_web/static/page.js"):
        assert httpx.get(address + path, trust_env=False, timeout=60).is_success


def test_one_game_out_of_many_is_opened(start, tmp_path):
    ef.write_records(tmp_path / "many.txt", map(game_until, (3, 4, 5)))
    _, address = start("--port", "0", tmp_path / "many.txt", "--game", "2")
    view = httpx.get(f"{address}api/game", trust_env=False, timeout=60).json()
    assert (view["moment"], list(tmp_path.glob("games/*.txt"))) == (4, [])
