"""A game as a value: its start, its moves, and the walk through them."""
