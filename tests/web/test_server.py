"""The page's requests, over real HTTP."""

import json
import mimetypes
import random
import re
import shutil
import threading
from concurrent.futures import CancelledError, ThreadPoolExecutor
from importlib.resources import files
from pathlib import Path
from xml.etree import ElementTree

import attrs
import httpx
import pytest

import ebbeflut as ef
from ebbeflut._frontend.seating import COMPUTERS
from ebbeflut._web import reviewing
from ebbeflut._web.app import server_config
from ebbeflut._web.store import GameStore, opened_game
from ebbeflut.players import Session
from tests.support.diagrams import OVERSIGHTS, moves
from tests.web.support import CHAIN, GAME, game_until


class Client:
    def __init__(self, http):
        self.http = http

    def view(self, **query):
        return self.http.get("/api/game", params=query).json()

    def send(self, method, name, content=None, **query):
        query = {"revision": self.view()["revision"]} | query
        return self.http.request(method, f"/api/{name}", params=query, content=content)

    def get(self, name, **query):
        return self.send("GET", name, **query)

    def post(self, name, content=None, **query):
        return self.send("POST", name, content, **query)


@pytest.fixture
def client(server):
    options = {"trust_env": False, "verify": False, "timeout": 60}
    with httpx.Client(base_url=server.address, **options) as http:
        yield Client(http)


def test_the_first_game_is_ebbe_against_easy(server, client):
    assert client.view()["task"] == "setup"
    assert server.record.tags == {"Ebbe": "human", "Flut": "easy"}


def test_as_flut_the_computer_begins_and_undo_goes_back_over_its_moves(server, client):
    view = client.post("new", side="flut", opponent="beginner").json()
    assert (view["task"], view["choices"], view["canUndo"]) == ("wait", [], False)
    assert client.post("move", move="draw:1").status_code == 400
    assert client.post("reply").json()["mover"] == "Flut"
    for move in ("draw:2", "place:v5"):
        client.post("move", move=move)
    client.post("reply")
    assert client.post("undo").json()["task"] == "place"
    assert server.record.moves[2:] == moves("draw:2")


@pytest.mark.parametrize(
    ("ebbe", "flut", "seats"),
    [
        ("human", "easy", ["ebbe", "ebbe"]),
        ("easy", "human", ["flut", "flut"]),
        ("Anna", "Ben", ["flut", "ebbe"]),
    ],
)
def test_a_person_sits_at_the_bottom(server, client, ebbe, flut, seats):
    def near_side(answer):
        piles = ElementTree.fromstring(answer["picture"]).findall(".//*[@data-pile]")
        return max(piles, key=lambda pile: float(pile[0].get("y"))).get("data-side")

    server.begin(game_until(2, ebbe, flut))  # Ebbe has placed, and Flut is to draw.
    answers = client.view(), client.get("step", moment=2).json()
    assert list(map(near_side, answers)) == seats


def test_a_move_that_is_sent_twice_is_made_once(server, client):
    state = ef.build_state(ef.Board.parse("x1=A1 z1=A2,A3"), to_move=ef.Side.EBBE)
    server.begin(ef.Record.from_state(state))
    query = {"revision": client.view()["revision"], "move": "up:z1"}
    with ThreadPoolExecutor() as pool:
        answers = pool.map(lambda _: client.post("move", **query), range(4))
        assert sorted(answer.status_code for answer in answers) == [200, 409, 409, 409]
    assert server.record.moves == moves("up:z1")


def test_the_server_answers_while_the_computer_thinks(server, client, monkeypatch):
    thinking, may_answer = threading.Event(), threading.Event()
    reply_at_once = Session.reply

    def slowly(game):
        thinking.set()
        may_answer.wait(60)
        return reply_at_once(game)

    monkeypatch.setattr(Session, "reply", slowly)
    server.begin(game_until(2, flut="easy"))
    with ThreadPoolExecutor() as pool:
        reply = pool.submit(client.post, "reply")
        assert thinking.wait(60)
        assert client.post("undo").json()["moment"] == 1
        may_answer.set()
        assert reply.result().status_code == 409
    assert len(server.record.moves) == 1


@pytest.mark.parametrize("is_puzzle", [False, True])
def test_no_answer_depends_on_the_deal_before_the_end(server, client, is_puzzle):
    def answers(seed):
        record = game_until(CHAIN, Seed=str(seed), MatchSeed=str(seed))
        seen = ef.observe(record.final_state)
        if is_puzzle:
            state = ef.sample_state(seen, random.Random(seed))
            record = ef.Record.from_state(
                state, GAME.moves[CHAIN:][:1], tags=record.tags
            )
        elif seed:
            cards = [step.drawn_card for step in record.steps() if step.drawn_card]
            table = ef.Record.from_play(record.moves, cards, tags=record.tags)
            record = Session(table).record
        variation = ef.Variation(record.moves[:1], f"seed {seed}")
        notes = {"comments": {1: f"seed {seed}"}, "variations": {0: [variation]}}
        record = attrs.evolve(record, **notes)
        server.store.begin(opened_game(record))
        asked = [
            *(client.get(name, moment=1) for name in ("game", "step", "hint")),
            client.get("review"),
            client.post("move", move="draw:1"),
            client.get("record"),
        ]
        assert [a.status_code for a in asked] == [200, 200, 200, 400, 400, 200]
        return record.final_state, [answer.text for answer in asked]

    (state, texts), (other_state, other_texts) = answers(0), answers(1)
    assert state != other_state
    assert texts == other_texts
    assert ef.observe(ef.parse_record(texts[-1]).final_state) == ef.observe(state)


def test_a_new_game_stops_the_review_of_the_last(server, client, monkeypatch):
    replaced, stopped = threading.Event(), threading.Event()

    def endless(record, progress):
        replaced.wait(60)
        with pytest.raises(CancelledError):
            progress(None)
        stopped.set()

    monkeypatch.setattr(reviewing, "review", endless)
    server.begin(GAME)
    assert client.get("review").json() == {
        "done": 0,
        "total": len(GAME.turns()),
        "html": None,
    }
    client.post("new", side="ebbe", opponent="human")
    replaced.set()
    assert stopped.wait(60)


def test_a_finished_game_is_downloaded_whole(server, client):
    server.begin(GAME)
    assert client.get("record").text == ef.format_record(GAME)


def test_a_game_without_a_deal_goes_on_with_cards_that_nobody_knows(server, client):
    text, drawn = "draw:1=C4 place:z1".encode("utf-16"), set()
    for _ in range(8):  # All alike once in 25 ** 7 runs.
        client.post("open", text)
        drawn.add(client.post("move", move="draw:1").json()["drawnCard"])
    assert len(drawn) > 1


def test_without_a_deal_undo_and_the_same_draw_show_the_same_card(client):
    client.post("open", "draw:1=C4 place:z1")
    drawn = set()
    for _ in range(5):
        drawn.add(client.post("move", move="draw:1").json()["drawnCard"])
        client.post("undo")
    assert len(drawn) == 1


@pytest.mark.parametrize(("name", "moment"), [("undo", 1), ("resign", None)])
def test_a_click_that_crosses_the_computers_reply_counts(server, client, name, moment):
    server.begin(game_until(2, flut="beginner"))
    seen = client.view()["revision"]
    replied = client.post("reply").json()
    assert replied["revision"] != seen
    view = client.post(name, revision=seen, side="ebbe").json()
    assert view["moment"] == (moment or replied["moment"])
    assert view["isOver"] == (name == "resign")
    assert client.post(name, revision=seen, side="ebbe").status_code == 409


def test_redo_reverses_each_undo_until_another_move_is_made(server, client):
    server.begin(record := game_until(CHAIN, flut="beginner"))
    for _ in range(4):
        assert client.post("undo").json()["canRedo"]
    assert [client.post("redo").json()["canRedo"] for _ in range(5)].count(True) == 3
    assert server.record == record
    move = client.post("undo").json()["choices"][0]["move"]
    assert not client.post("move", move=move).json()["canRedo"]


@pytest.mark.parametrize(
    ("moment", "comments", "count"),
    [(7, {}, 1), (4, {}, 1), (3, {}, 2), (4, {4: "Here"}, 1), (4, {5: "Later"}, 2)],
)
def test_a_move_replaces_only_the_last_turn_and_its_answer(
    server, client, tmp_path, moment, comments, count
):
    turns = "C4 z1\nd5 v5\nA1 y1 end\na2 w5 end"  # Of 2, 2, 3 and 3 moves.
    table = attrs.evolve(ef.parse_record(turns), comments=comments)
    old = opened_game(Session(table).record).record
    server.begin(old)
    while (view := client.post("undo").json())["moment"] > moment:
        assert ef.read_record(tmp_path / "games/game-1.txt") == old
    client.post("move", move=view["choices"][-1]["move"])
    saved = [ef.read_record(path) for path in sorted(tmp_path.glob("games/game*"))]
    assert saved == [old, server.record][-count:]


def test_a_second_request_for_a_reply_saves_nothing(server, client, tmp_path):
    server.begin(GAME)
    assert client.post("reply").json()["file"] == "game-1.txt"


def test_a_table_game_in_the_folder_gets_no_invented_deal(server, client, tmp_path):
    (path := tmp_path / "games/game-1.txt").write_text("draw:1=C4 place:z1")
    client.post("resume", file=path.name)
    assert client.post("move", move="draw:1").json()["file"] == "game-2.txt"
    assert path.read_text() == "draw:1=C4 place:z1"


def test_a_forfeited_table_game_gets_no_invented_deal(client, tmp_path):
    text = ef.format_record(ef.parse_record("C4 z1").forfeit(ef.Side.FLUT))
    client.post("open", text)
    for name in ("undo", "redo"):
        client.post(name)
    assert client.get("record").text == text
    assert list(tmp_path.glob("games/*.txt")) == []


@pytest.mark.parametrize("way", ["open", "resume"])
def test_a_table_game_that_is_resigned_here_gets_no_deal(client, tmp_path, way):
    table = ef.parse_record("Ebbe: Anna\nFlut: Ben\nC4 z1")
    ef.write_record(path := tmp_path / "games/game-1.txt", table)
    client.post(way, path.read_bytes(), file=path.name)
    for name in ("resign", "undo", "resign"):
        view = client.post(name, side="flut").json()
    resigned = table.forfeit(ef.Side.FLUT)
    assert ef.parse_record(client.get("record").text) == resigned
    assert ef.read_record(path.with_name(view["file"])) == resigned
    assert ef.read_record(path) == table


def test_a_new_game_takes_the_first_free_name(client, tmp_path):
    for number in (1, 3):
        (tmp_path / f"games/game-{number}.txt").write_text("mine")
    for name in ("game-2.txt", "game-4.txt"):
        assert client.post("new", side="ebbe", opponent="human").json()["file"] is None
        assert client.post("move", move="draw:1").json()["file"] == name


def test_a_forfeited_game_has_no_hint(server, client):
    server.begin(game_until(4).forfeit(ef.Side.EBBE))
    assert client.get("hint").json()["detail"] == "the game is over"


@pytest.mark.parametrize(
    ("ebbe", "flut", "winner"),
    [("human", "easy", "Flut"), ("Anna", "Ben", "Ebbe"), ("Anna", "Ben", "Flut")],
)
def test_the_named_side_resigns(server, client, tmp_path, ebbe, flut, winner):
    server.begin(record := game_until(2, ebbe, flut))  # Flut is to move.
    loser = ef.Side.parse(winner).opponent
    view = client.post("resign", side=loser.value).json()
    assert (view["task"], view["winner"], view["choices"]) == ("over", winner, [])
    saved = ef.read_record(tmp_path / "games/game-1.txt")
    assert saved == record.forfeit(loser)
    assert ef.parse_record(client.get("record").text) == saved
    assert client.post("resign", side=loser.value).status_code == 400
    client.post("undo")
    assert server.record == record


def test_a_restart_continues_the_game_that_was_played_last(server, client, tmp_path):
    for moment in (4, 5, 6):
        server.begin(game_until(moment))
    client.post("resume", file="game-2.txt")
    assert GameStore(tmp_path / "games").last_played() == "game-2.txt"
    (tmp_path / "games/game-2.txt").unlink()
    assert GameStore(tmp_path / "games").last_played() == "game-3.txt"


@pytest.mark.parametrize(
    ("release", "last"), [("1.1.0", 3), ("1.2.0", 2), ("2.0.0", 2)]
)
def test_a_folder_of_a_release_opens_whole(server, client, tmp_path, release, last):
    old = Path(__file__).parents[1] / f"data/web-{release}"
    shutil.copytree(old, tmp_path / "games", dirs_exist_ok=True)
    assert server.store.last_played() == f"game-{last}.txt"
    for game in client.get("games").json():
        client.post("resume", file=game["file"])
        record = ef.read_record(old / game["file"])
        assert server.record.tags.items() >= record.tags.items()
        assert server.record.moves == record.moves
        assert server.record.outcome == record.outcome
        assert server.record.comments == record.comments
        assert ef.observe(server.record.final_state) == ef.observe(record.final_state)
        assert server.record.variations == record.variations
        assert server.record.deal == record.deal
    assert server.store.file_name == "game-1.txt"
    for path in old.glob("*.txt"):
        assert (tmp_path / "games" / path.name).read_bytes() == path.read_bytes()


def test_a_finished_game_keeps_its_players_until_a_person_takes_over(server, client):
    record = attrs.evolve(GAME, tags={"Ebbe": "strong", "Flut": "my.bots:first"})
    client.post("open", ef.format_record(record))
    assert ef.parse_record(client.get("record").text) == record
    assert client.post("undo").json()["names"] == {"Ebbe": "human", "Flut": "normal"}


def test_a_tab_that_has_seen_another_card_is_refused(server, client):
    server.begin(ef.parse_record("draw:1=C4"))
    seen = client.view()["revision"]
    server.store.game = opened_game(ef.parse_record("draw:1=C5"))
    assert client.post("move", move="place:z1", revision=seen).status_code == 409


def test_in_a_game_of_two_levels_a_person_takes_over_ebbe(server, client):
    server.begin(game_until(4, ebbe="strong", flut="easy"))
    view = client.view()
    assert view["names"] == {"Ebbe": "human", "Flut": "easy"}
    assert view["computer"] == "Flut"


def test_a_doubtful_file_opens_with_its_warning(client):
    text = "1. Ebbe draw:1=C4 place:z1 # 2. Flut draw:1=a2 place:v5"
    with pytest.warns(ef.RecordWarning) as expected:
        ef.parse_record(text)
    assert client.post("open", text).json()["warnings"] == [str(expected[0].message)]


def test_under_oversights_a_person_may_end_and_challenge(server, client):
    record = game_until(CHAIN)
    server.begin(attrs.evolve(record, rules=OVERSIGHTS))
    assert client.post("move", move="end").json()["task"] == "challenge_unpaid"
    assert client.post("move", move="challenge").json()["mover"] == "Ebbe"


@pytest.mark.parametrize(
    ("method", "name", "options", "problem", "cause"),
    [
        ("POST", "open", {"content": b"draw:1=C4 place:x3"}, "file", "line 1"),
        ("POST", "open", {"content": b"\x89PNG\r\n\x1a\n\0"}, "file", "not a text"),
        ("POST", "open", {"content": b""}, "file", ""),
        ("POST", "open", {"content": ef.render_html(GAME)}, "file", "a web page"),
        ("POST", "open", {"content": b"C4 z1", "game": 2}, "file", "game 2"),
        ("POST", "resume", {"file": "game-7.txt"}, "file", "game-7.txt"),
        ("POST", "resume", {"file": "../game-1.txt"}, "file", "not the name of"),
        ("POST", "open", {"content": f"# {'x' * 990_000}\nC4"}, "file", "saved again"),
        ("POST", "retry", {"moment": 7}, "refused", "moves to undo"),
        ("POST", "move", {"move": "end", "language": "de"}, "refused", "zieh"),
        ("POST", "move", {"move": "fly"}, "refused", "'fly' is not a move"),
        ("POST", "resign", {}, "refused", "''"),
        ("POST", "resign", {"side": "flut"}, "refused", "the computer plays Flut"),
        ("POST", "move", {}, "refused", "'' is not a move"),
        ("POST", "new", {"side": "ebbe", "opponent": "os:exit"}, "refused", "easy"),
        ("GET", "review", {}, "refused", "only a finished game"),
        ("GET", "step", {"moment": "0"}, "refused", "no move 0"),
        ("GET", "step", {"moment": "²"}, "refused", "a number"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_bad_request_changes_nothing(
    server, client, method, name, options, problem, cause
):
    before = server.record
    answer = client.send(method, name, **options)
    assert (answer.status_code, answer.json()["problem"]) == (400, problem)
    assert cause in answer.json()["detail"]
    assert server.record is before


def test_a_move_that_cannot_be_saved_is_not_made(server, client, tmp_path):
    server.begin(game_until(4))
    shutil.rmtree(tmp_path / "games")
    assert client.post("move", move="draw:1").json()["problem"] == "unsaved"
    assert client.view()["moment"] == 4


def test_a_new_game_leaves_the_file_of_the_last(server, client, tmp_path):
    client.post("move", move="draw:1")
    first = server.record
    client.post("new", side="ebbe", opponent="human")
    client.post("move", move="draw:2")
    saved = [ef.read_record(path) for path in sorted(tmp_path.glob("games/game*"))]
    assert saved == [first, server.record]


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Host": "example.org"}, 400),
        ({"Host": "127.0.0.1.example.org"}, 400),
        ({"Origin": "http://example.org"}, 403),
        ({"Origin": "http://127.0.0.1:1"}, 403),
        ({"Origin": "null"}, 403),
        ({"Sec-Fetch-Site": "cross-site"}, 403),
        ({"Sec-Fetch-Site": "same-site"}, 403),
    ],
    ids=str,
)
def test_other_hosts_and_origins_are_refused(server, client, headers, status):
    before = server.record
    new = client.http.post("/api/new?side=flut&opponent=human", headers=headers)
    look = client.http.get("/api/game", headers=headers)
    assert (new.status_code, look.status_code) == (status, status)
    assert server.record is before


@pytest.mark.parametrize("is_chunked", [False, True])
def test_a_large_request_is_refused(client, is_chunked):
    data = b"#" * 1_000_001
    assert client.post("open", iter([data]) if is_chunked else data).status_code == 413


def test_only_the_pages_own_files_are_served(client):
    page = client.http.get("/", headers={"Sec-Fetch-Site": "cross-site"})
    assert "default-src 'self'" in page.headers["Content-Security-Policy"]
    paths = re.findall(r'(?:href|src)="([^#].*?)"', page.text)
    assert "_web/static/page.js" in paths
    for path in paths:
        assert client.http.get(path).status_code == 200
    for path in ("/_web/app.py", "/_web/static/%2e%2e/app.py"):
        assert client.http.get(path).status_code == 404


def test_wrong_mime_types_in_the_registry_do_not_matter(server, client):
    expected = {
        "/": "text/html",
        "/_assets/board.css": "text/css",
        "/_assets/board.js": ("text/javascript", "application/javascript"),
        "/_assets/phrases/page.json": "application/json",
        "/_web/static/icon.svg": "image/svg+xml",
    }
    for file in (*(files(ef) / "_web/static").iterdir(), "page.json"):
        mimetypes.add_type("text/plain", "." + str(file).rpartition(".")[2])
    server_config(server.store, server.access)
    for path, mime_type in expected.items():
        assert client.http.get(path).headers["Content-Type"].startswith(mime_type)


def test_each_level_and_lesson_has_its_words(client):
    phrases = json.loads((files(ef) / "_assets/phrases/page.json").read_bytes())
    lessons = client.get("setup").json()["lessons"]["de"]
    assert set(phrases["level"]) == set(COMPUTERS)
    assert set(phrases["lesson"]) == {n + end for n in lessons for end in ("", "Title")}
