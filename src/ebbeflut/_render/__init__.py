"""Moves and positions for people: sentences, text, SVG and HTML."""
