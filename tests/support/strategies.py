"""Hypothesis strategies for the game's values."""

from hypothesis import strategies as st

import ebbeflut as ef


def _deck(side):
    return [ef.Card(side, letter, n) for letter in "ABCDE" for n in range(1, 6)]


def rules():
    return st.builds(ef.Rules, oversights=st.booleans())


def deals():
    def piles(side):
        order = st.permutations(_deck(side))
        return order.map(lambda cards: [cards[i : i + 5] for i in range(0, 25, 5)])

    return st.builds(ef.Deal, piles(ef.Side.EBBE), piles(ef.Side.FLUT))


@st.composite
def states(draw):
    length = draw(st.integers(0, 400))
    state = ef.new_game(deal=draw(deals()), rules=draw(rules()))
    for _ in range(length):
        if state.is_over:
            break
        state = ef.apply_move(state, draw(st.sampled_from(ef.legal_moves(state))))
    return state


@st.composite
def built_states(draw):
    squares = draw(
        st.lists(st.sampled_from(ef.Square), min_size=1, max_size=4)
        | st.just(list(ef.Square))
    )
    cards = draw(st.permutations(_deck(ef.Side.EBBE) + _deck(ef.Side.FLUT)))
    count = draw(st.integers(0, 50))
    board, scored = {}, []
    for card in cards[:count]:
        square = draw(st.sampled_from(squares))
        if square in card.side.goal_squares:
            scored.append(card)
        else:
            board.setdefault(square, []).append(card)
    side = draw(st.sampled_from(ef.Side))
    turns = [{}, {"phase": ef.Phase.PUSH}]
    turns += [{"drawn_card": c} for c in cards[count:] if c.side is side][:1]
    return ef.build_state(
        board,
        to_move=side,
        scored=scored,
        lose_rest=draw(st.booleans()),
        rules=draw(rules()),
        **draw(st.sampled_from(turns)),
    )


any_states = states() | built_states()


@st.composite
def records(draw):
    length = draw(st.integers(0, 400))
    tags = draw(st.dictionaries(st.text(), st.text(), max_size=3))
    record = ef.Record(draw(deals()), [], draw(rules()), tags)
    for _ in range(length):
        if not (legal := ef.legal_moves(record.final_state)):
            break
        record = record.play(draw(st.sampled_from(legal)))
    return record
