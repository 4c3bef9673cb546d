"""The page, as a person uses it."""

import io
import os
import random
import re

import attrs
import pytest
from playwright.sync_api import expect

import ebbeflut as ef
from ebbeflut._render import shapes
from tests.support.diagrams import OVERSIGHTS, cards
from tests.web.support import (
    CHAIN,
    GAME,
    HOSTILE,
    PHONE,
    READY,
    game_until,
    puzzle,
    ready,
    shown_tops,
    tops,
    upload,
)

EBBE, FLUT = ef.Side
DATE = r"\d{4}-\d\d-\d\d"
# For a whole game, these two cost much less than Playwright's own clicks and waits.
MIDDLES = """parts => {
    window.clickedPicture = document.querySelector("#board svg");
    return parts
        .map(part => clickedPicture.querySelector(part).getBoundingClientRect())
        .map(box => [box.x + box.width / 2, box.y + box.height / 2]);
}"""
NEXT_CHOICE = f"""() => new Promise((resolve, reject) => {{
    const observer = new MutationObserver(check);
    function check() {{
        if (clickedPicture.isConnected || !document.querySelector("{READY}")) return;
        observer.disconnect();
        resolve();
    }}
    observer.observe(document.querySelector("#board"), {{childList: true}});
    setTimeout(reject, 60_000, new Error("the click has led nowhere"));
    check();
}})"""
PLACES = "all => all.map(b => [b.id, b.offsetLeft, b.offsetTop, b.offsetWidth])"
WATCH_SPACE = """() => {
    window.spaceScrolls = true;
    addEventListener("keydown", (key) => { spaceScrolls = !key.defaultPrevented });
}"""


def click_through(page, state, move):
    """Make a move as the page's advice says, and wait for the next choice."""
    match move:
        case ef.Draw(pile):
            parts = [f"[data-side={state.to_move.value}][data-pile='{pile}']"]
        case ef.Place(square):
            parts = [f"[data-square={square}]"]
        case ef.Push():
            parts = [f"[data-move='{move}']"]
    for x, y in page.evaluate(MIDDLES, parts):
        page.mouse.click(x, y)
    page.evaluate(NEXT_CHOICE)


def test_a_whole_game_by_clicks(server, visit):
    server.begin(game_until(0, flut="beginner"))
    page, rng, made = visit(server.address), random.Random(1), []
    ready(page)
    while not (state := server.record.final_state).is_over:
        made.append(rng.choice(ef.legal_moves(state)))
        click_through(page, state, made[-1])
    own = [s for s in server.record.steps() if s.before.to_move is ef.Side.EBBE]
    assert [s.move for s in own if len(ef.legal_moves(s.before)) > 1] == made
    assert {type(move) for move in made} == {ef.Draw, ef.Place, ef.Push}
    expect(page.locator("#task")).to_have_text(f"Game over: {server.record.outcome}")
    assert shown_tops(page.locator("#board")) == tops(state)
    with page.expect_download() as download:
        page.click("#download")
    assert ef.read_record(download.value.path()) == server.record
    name = rf"ebbeflut-{DATE}-human-vs-beginner-{state.score(EBBE)}-{state.score(FLUT)}"
    assert re.fullmatch(rf"{name}\.txt", download.value.suggested_filename)


def test_a_reload_in_mid_turn_a_second_tab_and_a_double_click(server, visit):
    state = ef.build_state(ef.Board.parse("x1=A1 z1=A2,A3,A4"), to_move=ef.Side.EBBE)
    server.begin(ef.Record.from_state(state))
    page, other_tab = visit(server.address), visit(server.address)
    arrow = "[data-move='up:z1']"
    ready(other_tab)
    ready(page).locator(arrow).click()
    expect(page.locator("#log p")).to_contain_text("Ebbe pushes A4 up")
    ready(page)
    page.mouse.down(click_count=2)  # A slow double click ends on a new arrow.
    page.mouse.up(click_count=2)
    other_tab.locator("#board").locator(arrow).click()
    expect(other_tab.get_by_role("alert")).to_contain_text("in another tab")
    expect(other_tab.locator("#log p")).to_contain_text("Ebbe pushes A4 up")
    page.reload()
    assert shown_tops(ready(page)) == {"x1": "A1", "z1": "A3", "z2": "A4"}
    assert server.record.moves == (ef.Move.parse("up:z1"),)


def test_the_keyboard_alone_starts_a_game_plays_and_takes_back(server, visit):
    page = visit(server.address)
    ready(page)

    def tab_to(selector):
        for _ in range(30):
            page.keyboard.press("Tab")
            if page.locator(f"{selector}:focus").count():
                return
        raise AssertionError(f"Tab never reaches {selector}")

    tab_to("#new")
    page.keyboard.press("Enter")
    tab_to("[name=opponent]")
    expect(page.locator(":focus")).to_have_value("easy")
    for key in ("End", "Tab", "Tab", "Enter"):
        page.keyboard.press(key)
    expect(page.locator("#players")).not_to_contain_text("Computer")
    page.keyboard.press("ArrowRight")
    expect(page.locator(":focus")).to_have_attribute("data-move", "draw:1")
    for key in ("ArrowLeft", "Enter"):
        page.keyboard.press(key)
    expect(page.locator(":focus")).to_have_attribute("data-move", "place:y1")
    page.keyboard.press("Space")
    expect(page.locator("#task")).to_have_text("Flut, draw your first card")
    assert list(map(str, server.record.moves)) == ["draw:5", "place:y1"]
    tab_to("#undo")
    page.keyboard.press("Enter")
    expect(page.locator("#task")).to_contain_text("Ebbe, place")


def test_german_on_a_phone_with_a_stack_a_hint_and_the_switch(server, visit):
    server.begin(attrs.evolve(game_until(CHAIN), rules=OVERSIGHTS))
    page = visit(server.address, locale="de-AT", **PHONE)
    ready(page).locator("[data-square=z1]").tap()
    expect(page.locator(".ef-stack span")).to_contain_text(["A2", "A5"])
    expect(page.locator("#task")).to_have_text("Ebbe, schieb oder beende den Zug")
    page.get_by_role("button", name="Tipp").tap()
    expect(page.locator("#advice")).to_contain_text("Tipp: Ebbe schiebt")
    page.get_by_role("button", name="English").tap()
    page.get_by_role("button", name="End the turn").tap()
    page.get_by_role("button", name="Challenge").press("Enter")
    expect(page.locator("#log")).to_contain_text("Flut challenges")
    page.reload()
    expect(page.locator("#lessons h3").first).to_have_text("Draw and place")
    upload(page, ef.format_record(game_until(0)).encode())
    expect(page.locator(".welcome")).to_be_visible()
    assert page.locator("#log").evaluate("log => log.scrollHeight <= log.clientHeight")


def test_the_computers_chain_is_shown_move_by_move_and_can_be_skipped(server, visit):
    # Whatever the computer chooses, Flut's two clashes take two pushes at least.
    board = ef.Board.parse("v3=a1 x3=a2 y4=b3 z4=b4 y1=A1 z1=A2")
    state = ef.build_state(board, to_move=ef.Side.FLUT, lose_rest=True)
    server.begin(ef.Record.from_state(state))
    page = visit(server.address, pace=1600)
    ready(page).evaluate(WATCH_SPACE)
    page.clock.install(time=0)
    page.clock.pause_at(3600)  # From here on, the page's time passes only on request.
    record = ef.Record.from_state(state, tags={"Flut": "beginner"})
    upload(page, ef.format_record(record).encode())
    lines = page.locator("#log p:not(.welcome)")
    for count in (1, 2):
        page.clock.run_for(1600 * (count - 1))
        expect(lines).to_have_count(count)
        expect(page.locator("#task")).to_have_text("Flut is playing")
        after = server.record.states()[count]
        assert shown_tops(page.locator("#board")) == tops(after)
    page.keyboard.press("Space")
    assert not page.evaluate("window.spaceScrolls")
    places = page.locator("#tools button").evaluate_all(PLACES)
    page.click("#skip")
    expect(page.locator("#task")).to_have_text("Ebbe, push a card")
    expect(lines).to_have_count(len(server.record.moves))
    assert page.locator("#tools button").evaluate_all(PLACES) == places


def test_the_review_at_the_end(server, visit):
    record = puzzle("v3=B1 y3=B4", lose_rest=True)
    server.begin(attrs.evolve(record, tags={"Ebbe": HOSTILE}))
    page = visit(server.address)
    ready(page).locator("[data-move='up:y3']").click()
    expect(page.locator("#task")).to_have_text("Game over: Tie 0-0")
    page.get_by_role("button", name="Review the game").click()
    viewer = page.locator("ebbeflut-viewer.ef-ready")
    expect(viewer.locator(".ef-chart svg")).to_be_visible()
    expect(viewer.locator(".ef-tags")).to_contain_text(HOSTILE)
    viewer.locator(".ef-links button").click()
    viewer.get_by_role("button", name="Show the better plan").click()
    page.keyboard.press("ArrowRight")
    expect(viewer.locator("[data-move]")).to_have_attribute("data-move", "up:v3")
    page.keyboard.press("Escape")  # It leaves the side line, and not yet the review.
    expect(viewer.get_by_role("button", name="Try again from here")).to_be_visible()
    page.evaluate("tapGap = 200")
    viewer.get_by_label("Next move").dblclick()  # Here both clicks are meant.
    expect(viewer.locator("output")).to_have_text("2 / 2")


def test_trying_again_from_the_review_of_a_resigned_game(server, visit, tmp_path):
    record = puzzle("z3=b1 w3=b4 y1=A1 z1=A2", FLUT, lose_rest=True)
    server.begin(record := attrs.evolve(record, tags={"Ebbe": "easy", "Flut": "human"}))
    page = visit(server.address, **PHONE)
    page.get_by_role("button", name="↑b4").tap()  # Pushing b1 would have scored.
    page.wait_for_selector("[data-task=over]")
    finished = server.record
    server.begin(resigned := finished.undo().forfeit(FLUT))
    page.reload()
    expect(page.locator("#task")).to_have_text("Flut resigns, so Ebbe wins.")
    page.tap("#review")
    expect(page.get_by_text("Flut's costliest turns")).to_be_in_viewport()
    expect(page.locator(".ef-ready")).to_contain_text("Ebbe sits at the top")
    page.locator(".ef-links button").tap()
    page.get_by_role("button", name="Try again from here").tap()
    expect(page.locator("#task")).to_have_text("Flut, push a card")
    expect(page.locator("#dialog")).to_be_hidden()
    saved = [ef.read_record(path) for path in sorted(tmp_path.glob("games/*.txt"))]
    assert (saved, server.record) == ([finished, resigned], record)


def test_opening_files(server, visit):
    page = visit(server.address)
    ready(page)
    before, alert = server.record, page.get_by_role("alert")
    upload(page, ef.format_record(GAME).encode() * 500)
    expect(alert).to_have_text(re.compile("too large.*--game N"))
    upload(page, b"\xff\xd8\xff\xe0\0\x10JFIF" + random.Random(1).randbytes(2_000_000))
    expect(alert).to_contain_text("too large to be the record of one")
    page.get_by_role("button", name="Close the notice").press("Enter")
    expect(page.locator("#notice")).to_be_empty()
    for data in (b"\x89PNG\r\n\x1a\n\0", b""):
        upload(page, data)
        expect(alert).to_contain_text("could not be opened as a game")
        page.keyboard.press("Escape")
    upload(page, b"draw:1=C4 place:z1\ndraw:1=a1 <b>x</b>")
    expect(alert).to_contain_text("could not be opened as a game: line 2")
    expect(alert).to_contain_text("<b>")
    assert server.record is before
    record = attrs.evolve(GAME, tags={"Ebbe": HOSTILE, HOSTILE: "x"})
    upload(page, ef.format_record(record).encode())
    expect(page.locator("#players")).to_contain_text(HOSTILE)
    expect(page.locator("#notice")).to_be_empty()
    assert server.record == record


def test_picking_from_a_file_of_many(server, visit):
    games = [game_until(9), GAME, game_until(4, "Anna", "Ben", Date="2020-05-01")]
    ef.write_records(data := io.BytesIO(), games)
    page = visit(server.address)
    ready(page)
    upload(page, data.getvalue().replace(b"Ebbe draw", b"Ebbe fly", 1))
    rows = page.locator("#dialog .game")
    expect(rows).to_contain_text(["Cannot be read", str(GAME.outcome), "3 · 2020-05"])
    rows.last.click()
    expect(page.locator("#players")).to_contain_text("Anna")
    assert server.record == games[2]


def test_saved_games_are_listed_and_continue_in_their_own_file(server, visit, tmp_path):
    first, folder = game_until(CHAIN, HOSTILE, "greedy"), tmp_path / "games"
    server.begin(first)
    os.utime(folder / "game-1.txt", (0, 1_600_000_000))
    (folder / "game-2.txt").write_text("nonsense")
    server.begin(GAME)
    page = visit(server.address, timezone_id="UTC")
    ready(page)
    page.click("#saved")
    rows = page.locator("#dialog .game")
    expect(rows).to_contain_text([str(GAME.outcome), "Cannot be read", HOSTILE])
    expect(rows.last).to_contain_text("Computer: greedyIn progress: 0-0")
    expect(rows.last).to_contain_text("game-1.txt · Sep 13, 2020")
    rows.nth(1).click()
    expect(page.get_by_role("alert")).to_contain_text("could not be opened as a game")
    page.click("#saved")
    rows.last.click()
    page.click("#board [data-move='left:z3']")
    expect(page.locator("#log")).to_contain_text("Ebbe pushes E2 left")
    assert ef.read_record(folder / "game-1.txt") == first.play(ef.Move.parse("left:z3"))


def test_a_download_in_mid_game_says_what_it_leaves_out(server, visit):
    server.begin(game_until(4, "../Jörg M.", "Ben"))
    page = visit(server.address)
    ready(page)
    with page.expect_download() as download:
        page.click("#download")
    name = download.value.suggested_filename
    assert re.fullmatch(rf"ebbeflut-{DATE}-Jörg-M-vs-Ben-move-4\.txt", name)
    expect(page.get_by_role("alert")).to_contain_text("no face-down cards")
    assert not ef.read_record(download.value.path()).deal_is_known


def test_a_hint_goes_on_after_the_draw_and_ends_when_it_is_not_followed(server, visit):
    # Wherever the A1 is placed it clashes, so this holds for any network weights.
    piles = {EBBE: [cards("D1"), cards("A1")], FLUT: [cards("a1")]}
    server.begin(puzzle("w1=A2 x2=A3", piles=piles, lose_rest=True))
    page = visit(server.address)
    ready(page)
    page.click("#hint")
    expect(page.locator("#moves .hinted")).to_have_text("Draw a card")
    page.click("[data-side=ebbe][data-pile='2']")  # Any pile follows the hint.
    expect(page.locator("#advice")).to_contain_text("Hint: Ebbe places")
    page.click("#moves .hinted")
    expect(page.locator("#advice")).to_contain_text("Hint: Ebbe pushes")
    moment = len(server.record.moves)
    page.locator("#moves button:not(.hinted)").first.click()
    expect(page.locator("#advice")).not_to_contain_text("Hint")
    assert len(server.record.moves) > moment


def test_an_undo_that_crosses_the_computers_reply_is_made(server, visit):
    server.begin(game_until(1, flut="beginner"))
    page, held = visit(server.address), []

    def hold(route):
        """Let the server make the reply, but keep it from the page."""
        held.append((route, route.fetch()))
        page.evaluate("document.body.dataset.held = ''")

    page.route("**/api/reply?*", hold)
    ready(page).locator("[data-square=z1]").click()
    page.wait_for_selector("body[data-held]")
    assert len(server.record.moves) >= 4
    page.click("#undo")
    expect(page.locator("#task")).to_contain_text("Ebbe, place")
    route, response = held.pop()
    with page.expect_event("requestfinished"):
        route.fulfill(response=response)
    page.click("#hint")
    expect(page.locator("#advice")).to_contain_text("Hint: Ebbe places")
    expect(page.locator("#notice")).to_be_empty()
    assert len(server.record.moves) == 1


def test_the_lessons_explain_ranks_red_arrows_and_the_call(server, visit):
    page = visit(server.address)
    for words in ("letter ranks before the number", "A red arrow", "tide is going out"):
        expect(page.locator("#rules")).to_contain_text(words)
    for move, colour in [("up:v3", shapes.ARROW), ("left:v3", shapes.LOSS)]:
        arrow = page.locator(f"#lessons [data-move='{move}'] path")
        expect(arrow).to_have_attribute("fill", colour)


@pytest.mark.parametrize("is_slow", [False, True])
def test_each_of_steady_clicks_on_undo_counts(server, visit, is_slow):
    server.begin(game_until(CHAIN))
    expected, page, held = server.store.game, visit(server.address), []
    ready(page).evaluate("tapGap = 330")
    if is_slow:  # The first request is answered only after the last click.
        page.route("**/api/undo?*", lambda route: held.append(route), times=1)
    page.hover("#undo")
    for count in range(1, 7):
        page.mouse.down(click_count=count)
        page.mouse.up(click_count=count)
        expected = expected.undo()
    for route in held:
        route.continue_()
    last = expected.record.steps()[-1]
    words = ef.describe(last.effect, state=last.before, card=last.drawn_card)
    expect(page.locator("#log p").last).to_have_text(words)
    assert server.record == expected.record
