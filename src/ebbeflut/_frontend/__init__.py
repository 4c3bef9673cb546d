"""What the terminal and the web page share: saving games, and seating players."""
