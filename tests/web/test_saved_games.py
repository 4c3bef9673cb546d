"""No use of the page shortens a saved game, or shows another than the file holds."""

import os
import subprocess
import sys

import attrs
import pytest
from playwright.sync_api import expect

import ebbeflut as ef
from tests.web.support import (
    CHAIN,
    GAME,
    game_until,
    puzzle,
    ready,
    saved,
    shown_tops,
    tops,
)


def press(page, key, request):
    """Press a key, and wait until the page shows the response."""
    page.evaluate("window.picture = document.querySelector('#board svg')")
    with page.expect_response(f"**/api/{request}?*"):
        page.keyboard.press(key)
    page.evaluate(SHOWN)


SHOWN = """async () => {
    while (picture.isConnected) await new Promise((resolve) => setTimeout(resolve, 5));
}"""


def test_a_look_at_the_ending_leaves_a_finished_game_whole(server, visit, folder):
    finished = attrs.evolve(GAME, comments={len(GAME.moves): "Well played."})
    server.begin(finished)
    before = (folder / "game-1.txt").read_bytes()
    server.begin(game_until(4))
    page = visit(server.address)
    ready(page)
    page.click("#saved")
    page.locator("#dialog .game", has_text="game-1.txt").click()
    expect(page.locator("#task")).to_contain_text("Game over")
    page.click("#undo")
    expect(page.locator("#redo")).to_be_enabled()
    page.click("#saved")
    page.locator("#dialog .game", has_text="game-2.txt").click()
    expect(page.locator("#redo")).to_be_disabled()
    assert (folder / "game-1.txt").read_bytes() == before
    assert len(saved(folder)) == 2


def test_play_from_a_finished_game_gets_a_new_file(server, visit, folder):
    tags = {"Ebbe": "Anna", "Flut": "Ben", "Winner": "Ben", "Event": "Cup"}
    server.begin(
        finished := attrs.evolve(game_until(4), tags=tags).forfeit(ef.Side.EBBE)
    )
    page = visit(server.address)
    page.click("#undo")
    page.click("#moves button")
    expect(page.get_by_role("alert")).to_contain_text("as game-1.txt. This one is now")
    assert saved(folder) == [finished, server.record]
    assert set(server.record.tags) == {"Ebbe", "Flut", "Event"}


def test_one_enter_too_many_makes_no_move(server, visit, folder):
    server.begin(record := game_until(3))
    page, sent = visit(server.address), []
    ready(page)
    page.on("request", lambda request: sent.append(request.url))
    for name in ("undo", "redo"):
        page.focus(f"#{name}")
        for _ in range(3):
            press(page, "Enter", name)
        expect(page.locator(f"#{name}")).to_be_disabled()
        assert page.locator("[data-move]:focus").count() == 0
        page.keyboard.press("Enter")
    page.locator("#saved").press("Enter")
    page.focus("#dialog .game")
    press(page, "Enter", "resume")
    page.keyboard.press("Enter")
    page.locator("#hint").press("Enter")
    expect(page.locator("#advice")).to_contain_text("Hint")
    page.keyboard.press("Enter")
    page.keyboard.press("ArrowRight")
    expect(page.locator(":focus")).to_contain_class("hinted")
    assert [url for url in sent if "/api/move" in url] == []
    assert saved(folder) == [record]


def test_a_move_far_back_keeps_the_old_line(server, visit, folder):
    server.begin(record := game_until(CHAIN))
    for _ in range(20):
        server.store.undo()
    page = visit(server.address)
    page.click("#moves button")
    expect(page.get_by_role("alert")).to_contain_text("now saved as game-2.txt")
    assert saved(folder)[0] == record
    page.keyboard.press("Escape")
    expect(page.locator("#notice")).to_be_empty()


@pytest.mark.parametrize("is_reloaded", [False, True])
def test_the_page_follows_the_terminal(server, visit, folder, is_reloaded):
    server.begin(game_until(0, flut="beginner"))
    page, path = visit(server.address), folder / "game-1.txt"
    ready(page)

    def type_in_terminal(text):
        play = [sys.executable, "-m", "ebbeflut", "play", "--resume", path]
        subprocess.run(play, input=text, cwd=folder, capture_output=True, check=True)

    type_in_terminal(b"draw:1\nplace:z1\nquit\n")
    played_on = ef.read_record(path)
    if is_reloaded:
        page.reload()
    else:
        page.click("[data-side=ebbe][data-pile='2']")
        expect(page.get_by_role("alert")).to_contain_text("has changed game-1.txt")
    expect(page.locator("#log")).to_contain_text("Flut places")
    assert shown_tops(ready(page)) == tops(played_on.final_state)
    assert saved(folder) == [played_on]
    page.click("#moves button")
    expect(page.locator("#task")).to_contain_text("Ebbe, place")
    assert saved(folder) == [server.record]

    type_in_terminal(b"resign\n")
    page.evaluate("dispatchEvent(new Event('focus'))")
    expect(page.locator("#task")).to_have_text("Ebbe resigns, so Flut wins.")


def test_the_list_has_the_terminals_games_and_marks_the_current(server, visit, folder):
    server.begin(game_until(4))
    os.utime(folder / "game-1.txt", (0, 1_600_000_000))
    ef.write_record(folder / "ebbeflut-1.txt", game_until(2, "Anna", "Ben"))
    page = visit(server.address)
    ready(page)
    page.click("#saved")
    rows = page.locator("#dialog .game")
    expect(rows).to_contain_text(["Flut to moveTurn 1 · ebbeflut-1", "Turn 2 · game-1"])
    expect(page.locator(".game[aria-current]")).to_contain_text("game-1.txt")
    rows.first.click()
    expect(page.locator("#players")).to_contain_text("Anna")
    page.click("#moves button")
    expect(page.locator("#task")).to_contain_text("Flut, place")
    assert saved(folder) == [server.record, game_until(4)]


@pytest.mark.parametrize("language", ["en", "de"])
def test_the_list_words_each_ending_as_the_library_does(server, visit, language):
    forfeits = (
        game_until(4).forfeit(ef.Side.FLUT, why) for why in ("resigned", "time")
    )
    for record in (records := [GAME, *forfeits]):
        server.begin(record)
    page = visit(server.address, locale=language)
    ready(page)
    page.click("#saved")
    for number, record in enumerate(records, start=1):
        row = page.locator("#dialog .game", has_text=f"game-{number}.txt")
        caption = ef.render_svg(record, language=language)
        assert f">{row.locator('span').inner_text()}<" in caption


def test_a_download_is_this_tabs_game_or_says_why_not(server, visit):
    server.begin(game_until(4, "Anna", "Ben"))
    page, downloads = visit(server.address), []
    ready(page)
    page.on("download", lambda download: downloads.append(download))
    server.begin(game_until(9, "Cleo", "Dan"))
    page.click("#download")
    expect(page.get_by_role("alert")).to_contain_text("in another tab")
    expect(page.locator("#players")).to_contain_text("Cleo")
    page.route("**/api/**", lambda route: route.abort())
    page.click("#download")
    expect(page.get_by_role("alert")).to_contain_text("The server does not answer")
    assert downloads == []


def test_trying_again_takes_no_tags_but_the_players(server, visit):
    players = {"Ebbe": "Anna", "Flut": "Ben"}
    record = puzzle("v3=B1 y3=B4", lose_rest=True).play(
        ef.Move.parse("up:y3"), ef.EndTurn()
    )
    tags = players | {"Date": "2020-05-01", "Winner": "Ben"}
    server.begin(attrs.evolve(record, tags=tags))
    page = visit(server.address)
    page.click("#review")
    page.locator(".ef-links button").first.click()
    page.get_by_role("button", name="Try again from here").click()
    expect(page.locator("#task")).to_have_text("Ebbe, push a card")
    assert server.record.tags == players


def test_trying_again_between_computers_seats_the_user_at_the_mistake(server, visit):
    record = puzzle("z3=b1 w3=b4", ef.Side.FLUT, lose_rest=True)
    record = record.play(ef.Move.parse("up:w3"), ef.EndTurn())  # b1 would have scored.
    server.begin(attrs.evolve(record, tags={"Ebbe": "strong", "Flut": "easy"}))
    page = visit(server.address)
    page.click("#review")
    page.locator(".ef-links button").click()
    page.get_by_role("button", name="Try again from here").click()
    expect(page.locator("#task")).to_have_text("Flut, push a card")
    players = page.locator("#players p")
    expect(players).to_have_text(["Ebbe Computer: strong", "Flut you"])
