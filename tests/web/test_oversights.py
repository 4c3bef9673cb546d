"""Leaving a clash, and being challenged, on the page."""

import attrs
import pytest
from playwright.sync_api import expect

import ebbeflut as ef
from tests.support.diagrams import OVERSIGHTS
from tests.web.support import PHONE, puzzle, ready, saved

AFTER_PLACING = {"rules": OVERSIGHTS, "phase": ef.Phase.PUSH}
FITS = "box => box.scrollHeight <= box.clientHeight"


@pytest.mark.parametrize("is_chosen", [False, True])
def test_a_new_game_has_the_chosen_rules_and_no_file_yet(
    start, visit, folder, is_chosen
):
    page = visit(start("--port", "0")[1])
    ready(page)
    expect(page.locator("#rules")).to_contain_text(
        "lowest scored card, if you have one"
    )
    page.click("#new")
    page.get_by_role("combobox", name="Opponent").select_option("human")
    page.get_by_label("Oversights and challenges").set_checked(is_chosen)
    page.get_by_role("button", name="Deal").click()
    expect(page.locator("#players")).not_to_contain_text("Computer")
    assert saved(folder) == []
    page.click("#moves button")
    expect(page.locator("#task")).to_contain_text("Ebbe, place")
    assert [record.rules.oversights for record in saved(folder)] == [is_chosen]


@pytest.mark.parametrize(
    ("locale", "push", "offer", "prompt"),
    [
        ("en", "up:v3", "costs them a point", "Correction: Ebbe has paid B1"),
        ("en", "up:y3", "has no point to lose", "Correction: Ebbe paid nothing"),
        ("de", "up:v3", "kostet ihn das einen Punkt", "Nachbessern: Ebbe gab B1 ab"),
        ("de", "up:y3", "hat aber keinen Punkt", "Nachbessern: Ebbe gab nichts ab"),
    ],
)
def test_a_phone_shows_the_stake_and_the_fine(
    server, visit, locale, push, offer, prompt
):
    record = puzzle("v3=B1 y3=B4 x1=A2 z1=A3,A5", **AFTER_PLACING)
    server.begin(record.play(ef.Move.parse(push), ef.EndTurn()))
    page = visit(server.address, locale=locale, **PHONE)
    status = page.get_by_role("status")
    expect(status).to_contain_text(offer)
    assert status.evaluate(FITS)
    page.locator(
        "#moves button", has_text="Challenge" if locale == "en" else "Rek"
    ).tap()
    expect(page.locator("#task")).to_have_text(prompt)
    expect(status).to_be_in_viewport(ratio=1)
    assert status.evaluate(FITS)
    page.get_by_role("button", name="↑A5").tap()
    expect(page.get_by_role("button", name="↑A3")).to_be_visible()
    expect(page.locator("#task")).to_have_text(prompt)


def test_the_computers_challenge_is_told_in_the_prompt(server, visit):
    record = puzzle("v3=B1 y3=B4 x1=A2 z1=A3", **AFTER_PLACING)
    record = attrs.evolve(record, tags={"Flut": "easy"})
    server.begin(record.play(ef.Move.parse("up:v3")))
    page = visit(server.address)
    page.get_by_role("button", name="End the turn").click()
    expect(page.locator("#task")).to_have_text("Correction: Ebbe has paid B1")


def test_a_position_may_begin_with_a_correction(server, visit):
    record = puzzle("x1=A2 z1=A3 v3=B1 y3=B4", **AFTER_PLACING)
    record = record.play(ef.Move.parse("up:v3"), ef.EndTurn(), ef.Challenge())
    server.begin(ef.Record.from_state(record.final_state))
    page = visit(server.address)
    expect(page.locator("#task")).to_have_text("Correction: Ebbe was challenged")
