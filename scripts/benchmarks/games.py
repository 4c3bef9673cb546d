"""Games to measure on."""

from random import Random
from types import ModuleType

import ebbeflut as ef


def random_records(count: int, library: ModuleType = ef) -> list[ef.Record]:
    """Return random games: the same in each run, and in each release of the library."""
    rng = Random(0)
    records = []
    for _ in range(count):
        deal = library.Deal.from_seed(rng.getrandbits(64))
        state, moves = library.new_game(deal=deal), []
        while legal := library.legal_moves(state):
            moves.append(rng.choice(legal))
            state = library.apply_move(state, moves[-1])
        records.append(library.Record(deal, moves))
    return records


def after_each_draw(games: int, library: ModuleType = ef) -> list[ef.GameState]:
    """Return the states of random games in which a turn's card has just been drawn."""
    return [
        state
        for record in random_records(games, library)
        for state in record.states()
        if state.drawn_card and not state.in_setup
    ]
