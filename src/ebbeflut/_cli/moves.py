"""``ebbeflut moves``."""

import json
import sys
from argparse import Namespace

import ebbeflut as ef

_MORE_THAN_ANY_POSITION = 2**20


def run(options: Namespace) -> int:
    """Print the legal moves of a position."""
    from_stdin = options.position == ["-"]
    text = (
        sys.stdin.read(_MORE_THAN_ANY_POSITION)
        if from_stdin
        else " ".join(options.position)
    )
    moves = [str(move) for move in ef.legal_moves(ef.parse_position(text))]
    for line in [json.dumps(moves)] if options.json else moves:
        print(line)
    return 0
