"""The states that the properties are tested on."""

import pytest
from hypothesis import strategies as st

import ebbeflut as ef
from ebbeflut.strategies import _built_states, built_states, records, states
from tests.support.diagrams import OVERSIGHTS
from tests.support.games import GAMES

any_states = states() | built_states()


def is_endgame(state):
    cards_left = sum(len(state.undrawn_cards(side)) for side in ef.Side)
    return cards_left <= 3 and not state.is_over


def opens_a_turn_without_a_draw(state):
    return state.phase is ef.Phase.START and not state.owes_draw


def has_long_chain(state):
    """Tell whether ten pushes can follow each other, by trying the first each time."""
    for _ in range(10):
        pushes = [move for move in ef.legal_moves(state) if isinstance(move, ef.Push)]
        if not pushes:
            return False
        state = ef.apply_move(state, pushes[0])
    return True


# Random play from a new game seldom gets to these, and the rules are at their subtlest.
RARE = {
    "challenge": lambda state: state.may_challenge,
    "correction": lambda state: state.owes_correction,
    "endgame": is_endgame,
    "long chain": has_long_chain,
}

_BOTH_RULES = st.sampled_from([OVERSIGHTS, ef.Rules()])
SITUATIONS = {
    "new game": states(max_moves=0),
    "played game": states(),
    "challenge": _built_states("challenge", st.just(OVERSIGHTS)),
    "correction": _built_states("correction", st.just(OVERSIGHTS)),
    "endgame": built_states().filter(is_endgame),
    "turn without a draw": _built_states("start", _BOTH_RULES).filter(
        opens_a_turn_without_a_draw
    ),
    "long chain": _built_states("push", _BOTH_RULES).filter(has_long_chain),
}

# In one mixed strategy, Hypothesis may spend all its examples on a few situations.
# With this mark, each gets a run of its own, and `situation` is its strategy.
in_each_situation = pytest.mark.parametrize(
    "situation", SITUATIONS.values(), ids=SITUATIONS.keys()
)


@st.composite
def any_games(draw):
    """Dealt, built and table games, of any length, forfeited or not."""
    finished = st.sampled_from([game.record for game in GAMES])
    record = draw(
        records(max_moves=30)
        | records(starts=built_states(), max_moves=20)
        | st.builds(ef.Record.undo, finished, st.integers(0, 12))
    )
    if draw(st.booleans()):
        record = record.without_deal()
    if record.outcome is None and draw(st.booleans()):
        record = record.forfeit(draw(st.sampled_from(ef.Side)))
    return record
