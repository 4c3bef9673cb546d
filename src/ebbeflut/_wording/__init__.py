"""Moves and positions in words, in English and German."""
