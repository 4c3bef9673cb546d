"""The compact form of the game, and the rules that work on it."""
