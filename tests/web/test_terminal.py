"""The page and ``ebbeflut play`` on one file, each in a process of its own."""

import attrs
import pytest
from playwright.sync_api import expect

import ebbeflut as ef
from ebbeflut._frontend.seating import COMPUTERS
from tests.cli.processes import posix_only, started, type_and_wait
from tests.web.support import game_until, ready, saved, shown_tops, tops

pytestmark = posix_only


@pytest.fixture
def page(start, visit, folder, monkeypatch):
    monkeypatch.chdir(folder)
    ef.write_record("game-1.txt", game_until(0))
    page = visit(start("--port", "0")[1])
    ready(page)
    return page


@pytest.mark.parametrize("has_moved", [False, True])
def test_an_idle_terminal_writes_no_stale_copy(page, folder, has_moved):
    with started("play --resume game-1.txt") as terminal:
        type_and_wait(terminal, "stacks", "No card is covered")
        if has_moved:
            type_and_wait(terminal, "1\nz1", "Flut to draw")
            page.reload()
        page.click("#moves button")
        expect(page.locator("#task")).to_contain_text("place")
        played = saved(folder)
        out, _ = terminal.communicate("quit\n")
    assert (saved(folder), len(played[0].moves)) == (played, 3 if has_moved else 1)
    assert "Another program has changed game-1.txt" in out
    assert out.endswith("--resume game-1.txt\n")


@pytest.mark.parametrize("is_reloaded", [False, True])
def test_the_page_shows_a_move_that_replaces_an_undone_one(page, folder, is_reloaded):
    def look():
        if is_reloaded:
            page.reload()
        else:
            page.evaluate("dispatchEvent(new Event('focus'))")

    with started("play --resume game-1.txt") as terminal:
        type_and_wait(terminal, "1\nz1", "Flut to draw")
        look()
        expect(page.locator("#log")).to_contain_text("on z1")
        page.keyboard.press("Escape")
        type_and_wait(terminal, "undo\ny1", "Flut to draw")
        look()
        expect(page.locator("#log")).to_contain_text("on y1")
    expect(page.get_by_role("alert")).to_contain_text("has changed game-1.txt")
    (record,) = saved(folder)
    assert shown_tops(ready(page)) == tops(record.final_state)
    page.click("#moves button")
    expect(page.locator("#task")).to_contain_text("Flut, place")
    assert saved(folder) == [record.play(ef.Draw(1))]


@pytest.mark.parametrize("is_by_a_move", [False, True])
def test_a_change_that_the_board_does_not_show_is_told_too(page, folder, is_by_a_move):
    redealt = attrs.evolve(game_until(0), deal=ef.Deal.from_seed(1))
    ef.write_record("game-1.txt", redealt)
    if is_by_a_move:
        page.click("#moves button")
    else:
        page.evaluate("dispatchEvent(new Event('focus'))")
    expect(page.get_by_role("alert")).to_contain_text("has changed game-1.txt")
    assert saved(folder) == [redealt]


def test_another_game_in_the_file_is_shown_and_not_played_on(page, folder):
    ef.write_record("game-1.txt", other := game_until(2, "Cleo", "easy"))
    page.click("#moves button")
    expect(page.get_by_role("alert")).to_contain_text("has changed game-1.txt")
    expect(page.locator("#players")).to_contain_text("Cleo")
    expect(page.get_by_role("button", name="Go on")).to_be_visible()
    assert saved(folder) == [other]


def test_a_change_while_the_computer_thinks_is_shown_in_place_of_its_move(
    server, visit, folder, monkeypatch
):
    greedy, other = COMPUTERS["greedy"], game_until(4, "Cleo", "Dan")

    def overtaken(observation, rng):
        ef.write_record(folder / "game-1.txt", other)
        return greedy(observation, rng)

    monkeypatch.setitem(COMPUTERS, "greedy", overtaken)
    server.begin(game_until(2, flut="greedy"))
    page = visit(server.address)
    expect(page.get_by_role("alert")).to_contain_text("has changed game-1.txt")
    expect(page.locator("#players")).to_contain_text("Cleo")
    assert saved(folder) == [other]
