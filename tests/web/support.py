from pathlib import Path

import attrs

import ebbeflut as ef

GAME = ef.read_record(Path(__file__).parents[2] / "docs/examples/game.txt")
# After so many of its moves, Ebbe has placed the card that sets off a chain of 13.
CHAIN = 62
HOSTILE = '</script></title><img src="x" onerror="alert(1)"><script>alert(2)//'
PHONE = {
    "viewport": {"width": 360, "height": 640},
    "has_touch": True,
    "is_mobile": True,
}
READY = "#moves button, [data-task=over]"


def game_until(moment, ebbe="human", flut="human", **tags):
    record = GAME.undo(len(GAME.moves) - moment)
    return attrs.evolve(record, tags={"Ebbe": ebbe, "Flut": flut, **tags}, comments={})


def tops(state):
    return {str(s): str(card) for s in ef.Square if (card := state.board.top(s))}


def puzzle(board, to_move=ef.Side.EBBE, **options):
    state = ef.build_state(ef.Board.parse(board), to_move=to_move, **options)
    return ef.Record.from_state(state)


def ready(page):
    """Wait until a person has a choice or the game is over, and return the board."""
    page.wait_for_selector(READY, state="attached")
    return page.locator("#board")


def saved(folder):
    return [ef.read_record(path) for path in sorted(folder.glob("*.txt"))]


def upload(page, data):
    with page.expect_file_chooser() as chooser:
        page.click("#open")
    chooser.value.set_files({"name": "a.txt", "mimeType": "text/plain", "buffer": data})


def shown_tops(board):
    """Return the cards that a picture in the browser has on its squares."""
    return board.locator("[data-square] > [data-card]").evaluate_all(
        "cards => Object.fromEntries("
        "cards.map(card => [card.parentNode.dataset.square, card.dataset.card]))"
    )
