"""The game for other frameworks. Each adapter needs an extra of its own."""
