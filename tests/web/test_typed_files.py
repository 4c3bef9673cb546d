"""Files that people have typed, opened on the page."""

import pytest
from playwright.sync_api import expect

from tests.web.support import ready, upload

NAMES_BELOW = b"1. Ebbe B2 z2\n2. Flut e4 w5\nEbbe: Ida\nFlut: Ole\n"


@pytest.mark.parametrize("games", [1, 2])
def test_names_below_their_game_are_an_error_and_no_second_game(server, visit, games):
    page = visit(server.address)
    ready(page)
    upload(page, b"\n".join([NAMES_BELOW] * games))
    expect(page.get_by_text("this name stands below the moves")).to_be_visible()
    expect(page.locator("#dialog .game")).to_have_count(0)
