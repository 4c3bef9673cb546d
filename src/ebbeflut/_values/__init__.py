"""The bottom layer: cards, squares, boards, moves, states and errors."""
