"""The page on a phone."""

from itertools import product
from urllib.parse import parse_qs, urlsplit

import pytest
from playwright.sync_api import expect

import ebbeflut as ef
from tests.web.support import CHAIN, PHONE, game_until, puzzle, ready

FINGER = 44  # Pixels.


def tap(page, selector, across=0.5, down=0.5):
    """Tap a point of a part, whatever lies over it."""
    box = page.locator(selector).bounding_box()
    point = box["x"] + across * box["width"], box["y"] + down * box["height"]
    page.touchscreen.tap(*point)
    return point


def is_on_screen(page, selector):
    box, screen = page.locator(selector).bounding_box(), page.viewport_size
    right, bottom = box["x"] + box["width"], box["y"] + box["height"]
    return (
        min(box["x"], box["y"], screen["width"] - right, screen["height"] - bottom) >= 0
    )


def test_no_tap_on_a_stack_pushes_a_card(server, visit):
    server.begin(puzzle("y2=E5,A1 z2=A2 y3=c1,c2 y5=D1", lose_rest=True))
    page = visit(server.address, **PHONE)
    ready(page)
    for square, cards in [("y2", "y2A1E5"), ("y3", "y3c2c1")]:
        card = f"#board [data-square={square}] [data-card]"
        for point in [(0.5, 0.5), (0.5, 0.1), (0.5, 0.9), (0.1, 0.5), (1.1, 0.1)]:
            tap(page, card, *point)  # Some are on arrows, and the last is on the count.
            expect(page.locator("#board .ef-stack")).to_have_text(cards)
    tap(page, "#board [data-square=z2]", down=0.3)
    expect(page.locator("#moves .selected")).to_have_text("↑A2")
    arrow = page.locator("#board [data-move='left:y5']").bounding_box()
    assert min(arrow["width"], arrow["height"]) >= FINGER
    tap(page, "#board [data-move='left:y5']", 0.2, 0.1)
    expect(page.locator("#log")).to_contain_text("pushes D1 left")
    assert server.record.moves == (ef.Move.parse("left:y5"),)


def test_each_arrow_between_stacks_takes_a_tap(server, visit):
    board = "x2=c1,A1 y2=c2,A2 x3=c3,B1 y3=c4,B2 w2=d1,d2 w3=e1,e3 x4=a4,a5 y4=b3,b4"
    server.begin(record := puzzle(board, lose_rest=True))
    page, sent = visit(server.address, **PHONE), []
    moves = [str(move) for move in ef.legal_moves(record.final_state)]

    def refuse(route):
        sent.append(parse_qs(urlsplit(route.request.url).query)["move"][0])
        route.fulfill(status=400, json={"detail": len(sent)})

    page.route("**/api/move?*", refuse)
    ready(page)
    points = [(0.5, 0.5), (0.3, 0.4), (0.7, 0.6)]
    for count, (move, point) in enumerate(product(moves, points), start=1):
        tap(page, f"#board [data-move='{move}'] path", *point)
        expect(page.locator("#notice")).to_contain_text(f": {count}")
    assert (len(moves), sent) == (8, [move for move in moves for _ in points])


@pytest.mark.parametrize("locale", ["en", "de"])
def test_the_task_and_the_hint_are_on_the_screen(server, visit, locale):
    server.begin(game_until(CHAIN))
    page = visit(server.address, locale=locale, **PHONE)
    ready(page)
    assert all(is_on_screen(page, part) for part in ("#board", "#coach"))
    page.tap("#hint")
    expect(page.locator("#moves .hinted")).to_be_visible()
    assert all(is_on_screen(page, part) for part in ("#board", "#task", "#advice"))


def test_the_reviews_close_button_stays_in_view(server, visit):
    server.begin(game_until(9).forfeit(ef.Side.FLUT))
    page = visit(server.address, **PHONE)
    page.tap("#review")
    page.locator(".ef-ready .ef-position").scroll_into_view_if_needed()
    assert page.locator("#dialog").evaluate("dialog => dialog.scrollTop") > 100
    assert is_on_screen(page, "#dialog form button")
    tap(page, "#dialog form button")
    expect(page.locator("#dialog")).to_be_hidden()


@pytest.mark.parametrize(
    ("target", "square"),
    [("#moves .selected", "z1"), ("#board [data-square=y1]", "y1")],
)
def test_with_a_card_in_hand_a_tap_on_a_stack_looks(server, visit, target, square):
    server.begin(puzzle("z1=E5,A1", drawn_card=ef.Card.parse("C3")))
    page = visit(server.address, **PHONE)
    ready(page).evaluate("() => scrollTo(0, 250)")  # The top of the grid is off screen.
    tap(page, "#board [data-square=z1]")
    expect(page.locator("#board .ef-stack")).to_have_text("z1A1E5")
    assert is_on_screen(page, "#board .ef-stack")
    tap(page, target)
    expect(page.locator("#log")).to_contain_text(f"places C3 on {square}")


def test_a_double_tap_counts_once(server, visit):
    server.begin(game_until(CHAIN + 4))
    page = visit(server.address, **PHONE)
    ready(page)

    def double_tap(selector, effect):
        page.evaluate("tapGap = 1000")
        page.locator(selector).scroll_into_view_if_needed()
        point = tap(page, selector)
        page.wait_for_selector(effect)
        page.evaluate("onclick = () => clicks++; clicks = 0; tapGap = 200")
        page.touchscreen.tap(*point)
        assert page.evaluate("clicks") == 0

    double_tap("#undo", "#redo:enabled")
    assert len(server.record.moves) == CHAIN + 3
    double_tap("#redo", "#redo:disabled")
    assert len(server.record.moves) == CHAIN + 4
    double_tap("#new", "#new-game[open]")
    double_tap("[value=start]", ".welcome")
    assert server.record.moves == ()
    expect(page.locator("#board")).to_be_focused()


def test_a_late_tap_on_skip_takes_nothing_back(server, visit):
    server.begin(game_until(1, flut="beginner"))
    page = visit(server.address, pace=1600, locale="de", **PHONE)
    ready(page)
    page.clock.install(time=0)
    page.clock.pause_at(3600)
    page.locator("#moves button").first.tap()
    expect(page.locator("#log")).to_contain_text("Ebbe legt")
    page.clock.run_for(300)  # The card slides, and then the computer's moves begin.
    expect(page.locator("#skip")).to_be_enabled()
    point = tap(page, "#skip")
    ready(page)
    before, requests = server.record, []
    page.on("request", lambda request: requests.append(request.method))
    page.touchscreen.tap(*point)
    page.tap("#hint")
    expect(page.locator("#moves .hinted")).to_be_visible()
    assert "POST" not in requests
    assert server.record is before


def test_resigning_brings_the_result_into_view(server, visit):
    server.begin(game_until(CHAIN))
    page = visit(server.address, **PHONE)
    page.get_by_role("button", name="Resign as Ebbe").tap()
    expect(page.get_by_text("Undo takes the resignation back")).to_be_in_viewport()
    expect(page.locator("#board").get_by_text("Ebbe resigns")).to_be_in_viewport()
    page.tap("#undo")
    expect(page.locator("#board")).to_contain_text("Ebbe to push")


@pytest.mark.parametrize(("width", "height"), [(360, 640), (320, 568), (640, 360)])
def test_the_board_and_its_buttons_fit_the_screen(server, visit, width, height):
    server.begin(game_until(CHAIN))
    screen = {"viewport": {"width": width, "height": height}}
    page = visit(server.address, locale="de", **PHONE | screen)
    ready(page)
    assert page.evaluate("document.documentElement.scrollWidth") == width
    assert all(is_on_screen(page, part) for part in ("#board", "#moves", "#language"))
    sizes = page.locator("main button:visible").evaluate_all(
        "all => all.flatMap(button => [button.offsetWidth, button.offsetHeight])"
    )
    assert min(sizes) >= FINGER
