"""Only somebody who knows the printed address reaches the games."""

import os
import shlex
import stat
import sys

import httpx
import pytest
from playwright.sync_api import expect

import ebbeflut as ef
from ebbeflut._web import access
from tests.cli.processes import posix_only
from tests.web.support import game_until, ready, saved

ADVICE = 'Open the address that "ebbeflut web" has printed in its terminal.\n'


@pytest.fixture
def http():
    with httpx.Client(trust_env=False, timeout=60) as client:
        yield client


def restart(start, process, address):
    process.kill()
    process.wait()
    return start("--port", str(httpx.URL(address).port))[1]


def test_every_request_without_the_secret_is_refused(start, http, folder):
    ef.write_record(folder / "game-1.txt", record := game_until(4))
    url = httpx.URL(start("--port", "0")[1])
    secret = url.path.strip("/")
    revision = http.get(url.join("api/game")).json()["revision"]
    resign = f"api/resign?side=ebbe&revision={revision}"
    wrong = [secret[:-1], f"{secret}0", "0" * len(secret), "ü", f"x/{secret}"]
    for prefix in ("/", *(f"/{token}/" for token in wrong)):
        for path in ("", "api/game", "api/games", "_assets/board.js", resign):
            for method in ("GET", "POST"):
                answer = http.request(method, url.join(prefix + path))
                assert (answer.status_code, answer.text) == (403, ADVICE)
    assert saved(folder) == [record]
    assert http.post(url.join(resign)).json()["isOver"]


def test_the_address_works_without_its_last_slash(server, http):
    page = http.get(server.address.removesuffix("/"), follow_redirects=True)
    assert (page.status_code, page.url) == (200, server.address)


@posix_only
def test_the_secret_is_private_and_survives_a_restart(start, tmp_path):
    process, address = start("--port", "0", umask=0)
    paths = (tmp_path / "games", tmp_path / "games/.secret")
    assert [stat.S_IMODE(path.stat().st_mode) for path in paths] == [0o700, 0o600]
    assert restart(start, process, address) == address


@posix_only
@pytest.mark.parametrize(("text", "mode"), [("ab" * 16, 0o644), ("", 0o600)])
def test_a_readable_or_damaged_secret_is_replaced(start, folder, text, mode):
    (path := folder / ".secret").write_text(text)
    path.chmod(mode)
    secret = httpx.URL(start("--port", "0")[1]).path.strip("/")
    assert (len(secret), path.read_text().strip()) == (32, secret)
    assert (secret != text, stat.S_IMODE(path.stat().st_mode)) == (True, 0o600)


def test_a_tab_with_an_old_secret_says_what_to_do(start, visit, folder):
    process, address = start("--port", "0")
    page = visit(address)
    ready(page)
    (folder / ".secret").unlink()
    assert restart(start, process, address) != address
    page.click("#moves button")
    expect(page.get_by_role("alert")).to_contain_text("address is no longer valid")


@posix_only
def test_the_browser_gets_a_ticket_that_works_once(start, browser, http):
    echo = shlex.join([sys.executable, "-c", "import sys; print(sys.argv[1])", "%s"])
    env = os.environ | {"BROWSER": echo}
    process, address = start("--port", "0", opens_browser=True, env=env)
    assert process.stdout.readline().startswith("Games are saved")
    ticket = process.stdout.readline().strip()
    assert httpx.URL(address).path.strip("/") not in ticket
    with browser.new_page() as page:
        page.goto(ticket)
        ready(page)
        assert page.url == address
    assert http.get(ticket).text == ADVICE


def test_a_ticket_expires(server, http, monkeypatch):
    monkeypatch.setattr(access, "_TICKET_SECONDS", 0)
    ticket = httpx.URL(server.address).join(f"/{server.access.issue_ticket()}/")
    assert http.get(ticket).text == ADVICE
