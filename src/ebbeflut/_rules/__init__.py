"""The rules: legal moves, transitions, and what they do."""
