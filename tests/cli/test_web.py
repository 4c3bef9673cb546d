"""Starting ``ebbeflut web``. The tests of the page itself are in tests/web."""

import signal
import socket
import webbrowser

import filelock
import httpx
import pytest

import ebbeflut as ef
from ebbeflut._cli import main, web
from ebbeflut._web.store import GameStore, new_game
from tests.web.support import game_until


@pytest.mark.parametrize("is_damaged", [False, True])
def test_it_opens_the_browser_on_the_last_game(
    tmp_path, monkeypatch, capsys, is_damaged
):
    seen = {}

    def look_and_stop(address):
        try:
            with httpx.Client(trust_env=False, timeout=60) as http:
                page = http.get(address, follow_redirects=True)
                view = http.get(page.url.join("api/game")).json()
            seen[httpx.URL(address).host] = view["moment"]
        finally:
            signal.raise_signal(signal.SIGINT)

    monkeypatch.setattr(webbrowser, "open", look_and_stop)
    ef.write_record(tmp_path / "game-9.txt", game_until(9))
    last = "nonsense" if is_damaged else ef.format_record(game_until(10))
    (tmp_path / "game-10.txt").write_text(last)
    assert main(["web", "--port", "0", "--folder", str(tmp_path)]) == 0
    assert seen == {"127.0.0.1": 0 if is_damaged else 10}
    assert ("game-10.txt stays as it is" in capsys.readouterr().err) == is_damaged
    assert (tmp_path / "game-10.txt").read_text() == last


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("--port {busy}", "is in use"),
        ("--port 70000", "must be from 0 to 65535"),
        ("--port 0 --game 2", "--game needs FILE"),
        ("--port 0 bad.txt", "bad.txt: "),
        ("--port 0 missing.txt", "missing.txt: No such file"),
        ("--port 0 --folder bad.txt", "bad.txt is not a folder"),
        ("--port 0 --folder taken", "another ebbeflut web saves in taken"),
    ],
)
def test_a_mistake_gets_one_line(tmp_path, monkeypatch, capsys, arguments, cause):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "bad.txt").write_text("nonsense")
    with (
        socket.create_server(("127.0.0.1", 0)) as busy,
        filelock.FileLock("taken/.lock"),
    ):
        words = arguments.format(busy=busy.getsockname()[1]).split()
        assert main(["web", "--no-browser", "--folder", "games", *words]) != 0
    out, err = capsys.readouterr()
    assert (out, err.count("\n")) == ("", 1)
    assert cause in err


def test_play_resumes_a_game_of_the_page(run, tmp_path):
    GameStore(tmp_path).update(new_game(ef.Side.FLUT, "easy", ef.Rules()))
    out = run("play --resume game-1.txt").out
    assert out.startswith("You are Flut, against the computer player 'easy'.")


def test_a_connection_does_not_wait_for_delayed_acks():
    with web._listen(0) as listener, socket.create_connection(listener.getsockname()):
        connection, _ = listener.accept()
        with connection:
            assert connection.getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY)
