import ebbeflut as ef
from tests.support.diagrams import cards, moves
from tests.support.games import each_game


@each_game
def test_every_step_offers_exactly_the_listed_moves(game):
    for state, step in zip(game.states[:-1], game.data["steps"], strict=True):
        assert sorted(ef.legal_moves(state), key=str) == sorted(moves(step), key=str)


@each_game
def test_the_final_position(game):
    state = game.states[-1]
    assert state.is_over
    stacks = {str(square): stack for square, stack in state.board.items() if stack}
    assert stacks == {name: cards(text) for name, text in game.data["board"].items()}
    for key, cards_of in (("scored", state.scored_cards), ("lost", state.lost_cards)):
        assert [[str(card) for card in cards_of(s)] for s in ef.Side] == game.data[key]
    winner = ef.outcome(state).winner
    assert (f"{winner} wins" if winner else "tie") in game.data["shows"]


@each_game
def test_perft(game):
    for case in game.data["perft"]:
        level, counts = [game.states[case["after"]]], []
        for _ in case["perft"]:
            level = [ef.apply_move(s, m) for s in level for m in ef.legal_moves(s)]
            counts.append(len(level))
        assert counts == case["perft"]
