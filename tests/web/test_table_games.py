"""On the page, a game without a deal gets one only when somebody plays on."""

import attrs
import pytest
from playwright.sync_api import expect

import ebbeflut as ef
from tests.frontend.games import one_pile_left
from tests.web.support import ready, saved, upload

TABLE = ef.parse_record("Ebbe: Anna\nFlut: Ben\nD3 z2 e1 v4")
COMPUTER_TO_MOVE = attrs.evolve(TABLE, tags={"Ebbe": "beginner", "Flut": "Ben"})
NEXT_MOVE = "#moves button:visible, #go-on:visible"


def opened(server, visit, record):
    page = visit(server.address)
    ready(page)
    upload(page, ef.format_record(record).encode())
    expect(page.locator("#players")).to_contain_text("Ben")
    return page


def downloaded(page):
    with page.expect_download() as download:
        page.click("#download")
    return ef.read_record(download.value.path())


@pytest.mark.parametrize("record", [TABLE, COMPUTER_TO_MOVE, one_pile_left()])
def test_looking_and_resigning_invent_no_card(server, visit, folder, record):
    page = opened(server, visit, record)
    page.reload()
    expect(page.locator(NEXT_MOVE)).to_have_count(1)
    assert (downloaded(page), saved(folder)) == (record, [])
    expect(page.get_by_role("alert")).not_to_contain_text("saved as")
    page.get_by_role("button", name="Resign as Flut").click()
    expect(page.locator("#task")).to_contain_text("Flut resigns")
    page.click("#undo")
    expect(page.locator(NEXT_MOVE)).to_have_count(1)
    assert downloaded(page) == record
    assert saved(folder) == [record.forfeit(ef.Side.FLUT)]


@pytest.mark.parametrize("record", [TABLE, COMPUTER_TO_MOVE, one_pile_left()])
def test_playing_on_deals_once_and_says_so(server, visit, folder, record):
    page = opened(server, visit, record)
    page.click(NEXT_MOVE)
    expect(page.get_by_role("alert")).to_contain_text("cards are now shuffled")
    ready(page)
    (dealt,) = saved(folder)
    assert dealt.deal_is_known
    assert dealt.undo(len(dealt.moves) - len(record.moves)).without_deal() == record
    page.get_by_role("button", name="Resign as Flut").click()
    expect(page.locator("#task")).to_contain_text("Flut resigns")
    assert saved(folder) == [dealt.forfeit(ef.Side.FLUT)]
    page.click("#undo")
    page.locator("#moves button").first.click()
    expect(page.get_by_role("alert")).to_contain_text("now saved as game-2.txt")
    assert saved(folder)[1].deal == dealt.deal


def test_a_table_game_in_the_folder_is_left_as_it_was_typed(start, visit, folder):
    (path := folder / "game-1.txt").write_text("D3 z2 e1 v4")
    page = visit(start("--port", "0")[1])
    page.click("#moves button")
    expect(page.get_by_role("alert")).to_have_text(
        "The remaining cards are now shuffled. The game keeps this deal, and is saved "
        "as game-2.txt. game-1.txt stays as it is."
    )
    assert path.read_text() == "D3 z2 e1 v4"


def test_the_shuffle_is_told_even_if_the_file_keeps_its_name(start, visit, folder):
    (path := folder / "game-1.txt").write_text("D3 z2 e1 v4")
    page = visit(start("--port", "0")[1])
    ready(page)
    path.unlink()
    page.click("#moves button")
    expect(page.get_by_role("alert")).to_have_text(
        "The remaining cards are now shuffled. The game keeps this deal, and is saved "
        "as game-1.txt."
    )
