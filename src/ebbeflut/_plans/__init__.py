"""Whole turns: every position that a run of placing and pushing can reach."""
