"""Put each move of a game into words."""

import random
from typing import assert_never

import ebbeflut as ef


def comment(state: ef.GameState, move: ef.AnyMove) -> str:
    """Say what the move does. A type checker sees that no kind is forgotten."""
    effect = ef.effect(state, move)
    match move:
        case ef.Draw():
            return f"draws from pile {move.pile}"
        case ef.Place():
            return f"places {effect.card} on {move.square}"
        case ef.Push():
            fate = " and scores" if effect.scored else " and off" if effect.lost else ""
            return f"pushes {effect.card} {move.direction}{fate}"
        case ef.EndTurn():
            return f"says '{effect.side} kommt'"
        case ef.Challenge():
            return f"challenges, and the fine is {effect.card or 'nothing'}"
        case _:
            assert_never(move)


rng = random.Random(1)
state = ef.new_game(seed=7, rules=ef.Rules(oversights=True))
while moves := ef.legal_moves(state):
    move = rng.choice(moves)
    print(state.to_move, comment(state, move))
    state = ef.apply_move(state, move)
