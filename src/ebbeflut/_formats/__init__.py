"""Positions and games as text, files and JSON data."""
