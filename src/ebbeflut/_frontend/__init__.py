"""What the terminal and the web page share: the game, its players and its file."""
