"""Play a whole game with random moves, and print how it ended."""

import random

import ebbeflut as ef

rng = random.Random(1)
state = ef.new_game(seed=7)
while not state.is_over:
    state = ef.apply_move(state, rng.choice(ef.legal_moves(state)))

print(state)
