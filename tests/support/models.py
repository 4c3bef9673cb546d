"""Where all the cards are, and the half turn, written without the library's tables."""

from itertools import chain

import ebbeflut as ef
from tests.support.diagrams import half_turn

ALL_CARDS = sorted(
    ef.Card(s, x, n) for s in ef.Side for x in "ABCDE" for n in range(1, 6)
)


def piles(state, side):
    return [state.pile(side, number) for number in range(1, 6)]


def every_card(state):
    places = [*state.board.values(), [state.drawn_card] if state.drawn_card else []]
    for side in ef.Side:
        places += [
            *piles(state, side),
            state.scored_cards(side),
            state.lost_cards(side),
        ]
    return sorted(chain(*places))


def turned(state):
    """The state with the board turned half round and the sides swapped."""

    def cards(group):
        return [ef.Card.parse(half_turn(str(card))) for card in group]

    return ef.build_state(
        {ef.Square.parse(half_turn(str(s))): cards(c) for s, c in state.board.items()},
        to_move=state.to_move.opponent,
        phase=state.phase,
        drawn_card=state.drawn_card and cards([state.drawn_card])[0],
        scored=cards(chain(*map(state.scored_cards, ef.Side))),
        lost=cards(chain(*map(state.lost_cards, ef.Side))),
        piles={s.opponent: map(cards, piles(state, s)) for s in ef.Side},
        rules=state.rules,
        may_challenge=state.may_challenge,
        owes_correction=state.owes_correction,
    )
