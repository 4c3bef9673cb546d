"""``ebbeflut moves``."""

import json
import sys
from argparse import Namespace

import ebbeflut as ef

_MORE_THAN_ANY_POSITION = 2**20


def run(options: Namespace) -> int:
    """Print the legal moves of a position."""
    moves = [str(move) for move in ef.legal_moves(read_position(options.position))]
    for line in [json.dumps(moves)] if options.json else moves:
        print(line)
    return 0


def read_position(words: list[str]) -> ef.GameState:
    """Read position text from the command line's words, or for ``-`` from stdin."""
    if words == ["-"]:
        return ef.parse_position(sys.stdin.read(_MORE_THAN_ANY_POSITION))
    return ef.parse_position(" ".join(words))
