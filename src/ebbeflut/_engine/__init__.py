"""The search behind the players and the analysis: networks, beam and solver."""
