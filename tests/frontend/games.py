"""Games for the tests of the terminal and of the page."""

import attrs

import ebbeflut as ef
from tests.support.games import GAMES


def one_pile_left():
    """Return a table game whose only legal move is to draw an unknown card."""
    record = GAMES[0].record
    for moment, state in enumerate(record.states()):
        if state.owes_draw and len(ef.legal_moves(state)) == 1:
            table = record.undo(len(record.moves) - moment).without_deal()
            assert len(state.undrawn_cards(state.to_move)) > 1
            return attrs.evolve(table, tags={"Ebbe": "Anna", "Flut": "Ben"})
    raise AssertionError("the game has no forced draw")
