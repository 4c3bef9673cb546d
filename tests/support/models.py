"""Naive statements of what must hold, written without the library's tables."""

from itertools import chain, combinations

import ebbeflut as ef
from tests.support.diagrams import half_turn

ALL_CARDS = sorted(
    ef.Card(s, x, n) for s in ef.Side for x in "ABCDE" for n in range(1, 6)
)


def naive_clashes(board, side):
    tops = [(s, stack[-1]) for s, stack in board.items() if stack]
    own = [(square, card) for square, card in tops if card.side is side]
    return {
        ef.Clash((s, t), ef.Direction.LEFT if s.column == t.column else ef.Direction.UP)
        for (s, a), (t, b) in combinations(own, 2)
        if (a.letter == b.letter or a.number == b.number)
        and (s.column == t.column or s.row == t.row)
    }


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


def pushes_left(state):
    """The most pushes that the cards in play can still get: 7 less their steps."""
    total = 7 * (
        sum(len(state.undrawn_cards(s)) for s in ef.Side) + bool(state.drawn_card)
    )
    for square, stack in state.board.items():
        steps = "zyxwv".index(square.column) + square.row - 1
        total += sum(
            7 - (steps if c.side is ef.Side.EBBE else 8 - steps) for c in stack
        )
    return total


def moves_left(state):
    """A measure that is never negative and that every move lowers.

    A card's draw, its placing and each of its pushes pay for themselves. A placing
    or push also pays 2 in advance: for the `end` of its turn, and for a challenge
    or an idle turn that may follow.
    """
    undrawn = sum(len(state.undrawn_cards(side)) for side in ef.Side)
    total = 3 * pushes_left(state) + 4 * undrawn + 3 * bool(state.drawn_card)
    if state.in_setup:
        return total - (4 if state.to_move is ef.Side.EBBE else 2)
    if state.phase is ef.Phase.PUSH and not state.owes_correction:
        return total + 2
    is_idle = ef.EndTurn() in ef.legal_moves(state)
    return total + (state.may_challenge or is_idle)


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
