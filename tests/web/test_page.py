"""The page, as a person uses it."""

import random

import attrs
from playwright.sync_api import expect

import ebbeflut as ef
from tests.support.diagrams import OVERSIGHTS
from tests.web.support import CHAIN, GAME, HOSTILE, game_until, shown_tops, tops

PHONE = {"viewport": {"width": 340, "height": 700}, "has_touch": True}
READY = "#board [role=button], [data-stage=over]"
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


def ready(page):
    """Wait until a person has a choice, or the game is over."""
    page.wait_for_selector(READY, state="attached")
    return page.locator("#board")


def click_through(page, state, move):
    """Make a move as the page's advice says, and wait for the next choice."""
    match move:
        case ef.Draw(pile):
            parts = [f"[data-side={state.to_move.value}][data-pile='{pile}']"]
        case ef.Place(square):
            parts = [f"[data-square={square}]"]
        case ef.Push(square):
            parts = [f"[data-square={square}]", f"[data-move='{move}']"]
    for x, y in page.evaluate(MIDDLES, parts):
        page.mouse.click(x, y)
    page.evaluate(NEXT_CHOICE)


def upload(page, data):
    with page.expect_file_chooser() as chooser:
        page.click("#open")
    chooser.value.set_files({"name": "a.txt", "mimeType": "text/plain", "buffer": data})


def test_a_whole_game_by_clicks(server, visit):
    server.begin(game_until(0, flut="beginner"))
    page, rng, made = visit(server.address), random.Random(1), []
    ready(page)
    while not (state := server.record.final_state).is_over:
        made.append(rng.choice(ef.legal_moves(state)))
        click_through(page, state, made[-1])
    own = [s.move for s in server.record.steps() if s.before.to_move is ef.Side.EBBE]
    assert [move for move in own if move != ef.EndTurn()] == made
    assert {type(move) for move in made} == {ef.Draw, ef.Place, ef.Push}
    expect(page.locator("#task")).to_have_text(f"Game over: {server.record.outcome}")
    assert shown_tops(page.locator("#board")) == tops(state)
    with page.expect_download() as download:
        page.click("#download")
    assert ef.read_record(download.value.path()) == server.record


def test_a_reload_in_mid_turn_a_second_tab_and_a_double_click(server, visit):
    state = ef.build_state(ef.Board.parse("x1=A1 z1=A2,A3,A4"), to_move=ef.Side.EBBE)
    server.begin(ef.Record.from_state(state))
    page, other_tab = visit(server.address), visit(server.address)
    arrow = "[data-move='up:z1']"
    ready(other_tab)
    ready(page).locator(arrow).click()
    expect(page.locator("#log p")).to_contain_text("Ebbe pushes A4 up")
    page.mouse.down(click_count=2)  # The second half of a double click, on a new arrow.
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
    for key in ("End", "Tab", "Enter"):
        page.keyboard.press(key)
    expect(page.locator("#players")).not_to_contain_text("Computer")
    tab_to("[data-move='draw:1']")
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
    expect(page.locator("#task")).to_have_text("Ebbe, schieb eine Karte")
    assert page.evaluate("document.documentElement.scrollWidth") == 340
    page.get_by_role("button", name="Tipp").tap()
    hint = str(server.table.game.hint()[0])
    expect(page.locator(".hinted")).to_have_attribute("data-move", hint)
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
    ready(page)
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
    page.click("#skip")
    expect(page.locator("#task")).to_have_text("Ebbe, push a card")
    expect(lines).to_have_count(len(server.record.moves))


def test_the_review_at_the_end(server, visit):
    puzzle = ef.build_state(
        ef.Board.parse("v3=B1 y3=B4"), to_move=ef.Side.EBBE, lose_rest=True
    )
    server.begin(ef.Record.from_state(puzzle, tags={"Ebbe": HOSTILE}))
    page = visit(server.address)
    ready(page).locator("[data-move='up:y3']").click()
    expect(page.locator("#task")).to_have_text("Game over: Tie 0-0")
    page.get_by_role("button", name="Review the game").click()
    viewer = page.locator("ebbeflut-viewer.ef-ready")
    expect(viewer.locator(".ef-chart svg")).to_be_visible()
    expect(viewer.locator(".ef-tags")).to_contain_text(HOSTILE)
    viewer.locator(".ef-links button").click()
    expect(viewer.locator("[data-move]")).to_have_attribute("data-move", "up:v3")


def test_opening_files(server, visit):
    page = visit(server.address)
    ready(page)
    before, alert = server.record, page.get_by_role("alert")
    upload(page, b"#" * 1_000_001)
    expect(alert).to_have_text("This file is too large to be a game.")
    upload(page, b"draw:1=C4 place:z1\ndraw:1=a1 <b>x</b>")
    expect(alert).to_contain_text("could not be opened as a game: line 2")
    expect(alert).to_contain_text("<b>")
    assert server.record is before
    record = attrs.evolve(GAME, tags={"Ebbe": HOSTILE, HOSTILE: "x"})
    upload(page, ef.format_record(record).encode())
    expect(page.locator("#players")).to_contain_text(HOSTILE)
    expect(page.locator("#problem")).to_be_empty()
    assert server.record == record
