from pathlib import Path

import attrs

import ebbeflut as ef

GAME = ef.read_record(Path(__file__).parents[2] / "docs/examples/game.txt")
# After so many of its moves, Ebbe has placed the card that sets off a chain of 13.
CHAIN = 62
HOSTILE = '</script></title><img src="x" onerror="alert(1)"><script>alert(2)//'


def game_until(moment, ebbe="human", flut="human", **tags):
    record = GAME.undo(len(GAME.moves) - moment)
    return attrs.evolve(record, tags={"Ebbe": ebbe, "Flut": flut, **tags}, comments={})


def tops(state):
    return {str(s): str(card) for s in ef.Square if (card := state.board.top(s))}


def shown_tops(board):
    """Return the cards that a picture in the browser has on its squares."""
    return board.locator("[data-square] > [data-card]").evaluate_all(
        "cards => Object.fromEntries("
        "cards.map(card => [card.parentNode.dataset.square, card.dataset.card]))"
    )
