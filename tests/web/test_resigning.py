"""Resigning on the page, and taking that back."""

import pytest
from playwright.sync_api import expect

import ebbeflut as ef
from tests.web.support import GAME, game_until, ready, saved

EBBE, FLUT = ef.Side
# After so many moves, placing on this square leaves Flut only the end of its turn.
QUIET = next(
    (moment, step.move.square)
    for moment, step in enumerate(GAME.steps())
    if step.before.to_move is FLUT
    and isinstance(step.move, ef.Place)
    and ef.legal_moves(step.after) == (ef.EndTurn(),)
)


def hold(page, request, *, is_answered=False):
    """Keep the next such request, or its response, until the result is called."""
    held = []

    def keep(route):
        held.append((route, route.fetch() if is_answered else None))
        page.evaluate("document.body.dataset.held = ''")

    def release():
        route, response = held.pop()
        with page.expect_event("requestfinished", lambda r: r == route.request):
            route.fulfill(response=response or route.fetch())

    page.route(f"**/api/{request}?*", keep, times=1)
    return release


@pytest.mark.parametrize("side", ef.Side)
@pytest.mark.parametrize("held", ["move", "reply"])
def test_the_named_side_resigns_while_the_turn_passes(
    server, visit, folder, held, side
):
    moment, square = QUIET
    server.begin(game_until(moment))
    page = visit(server.address)
    release = hold(page, held, is_answered=True)
    ready(page).locator(f"[data-square={square}]").click()
    page.wait_for_selector("body[data-held]")
    page.get_by_role("button", name=f"Resign as {side}").click()
    release()
    expect(page.locator("#task")).to_contain_text(f"{side} resigns")
    (record,) = saved(folder)
    assert record.outcome.forfeited_by is side


def test_nobody_can_resign_for_the_computer(server, visit):
    server.begin(game_until(0, flut="easy"))
    buttons = visit(server.address).get_by_role("button", name="Resign as")
    expect(buttons).to_have_text(["Resign as Ebbe"])


@pytest.mark.parametrize(
    ("record", "offer"),
    [
        (game_until(2, flut="beginner"), "Go on"),
        (game_until(QUIET[0] + 1), "End the turn"),
    ],
)
def test_undoing_a_resignation_makes_no_move(server, visit, folder, record, offer):
    server.begin(game_until(0))
    page = visit(server.address)
    ready(page)
    release = hold(page, "reply")
    server.begin(record)
    page.reload()
    page.wait_for_selector("body[data-held]")
    page.get_by_role("button", name="Resign as Ebbe").click()
    expect(page.locator("#task")).to_contain_text("Ebbe resigns")
    page.click("#undo")
    expect(page.get_by_role("button", name=offer)).to_be_visible()
    release()  # The request for a reply arrives only now.
    page.reload()
    expect(page.get_by_role("button", name=offer)).to_be_visible()
    page.click("#redo")
    expect(page.locator("#task")).to_contain_text("Ebbe resigns")
    assert saved(folder)[1:] == [record.forfeit(EBBE)]

    page.click("#undo")
    page.get_by_role("button", name=offer).click()
    expect(page.get_by_role("alert")).to_contain_text("now saved as game-3.txt")
    resigned, continued = saved(folder)[1:]
    assert resigned == record.forfeit(EBBE)
    assert len(continued.moves) > len(record.moves)
