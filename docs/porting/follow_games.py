"""Answer compare_port.py with the plain rules. Write this program for your port."""

import sys

from plain_rules import format_position, legal_moves, parse_position, play, winner

game = None
for line in sys.stdin:
    if game is None or line.startswith("ef1 "):
        game = parse_position(line)
    else:
        game = play(game, line.strip())
    options = legal_moves(game) or [winner(game) or "tie"]
    print(format_position(game), "|", *options, flush=True)
