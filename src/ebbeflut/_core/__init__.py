"""The rules: cards and moves, the kernel, and boards, states and turns on top of it."""
