"""Check the plain rules against the vectors: python check_vectors.py vectors.jsonl."""

import json
import sys
from pathlib import Path

from plain_rules import Game, format_position, legal_moves, parse_position, play


def perft(game: Game, depth: int) -> int:
    """Count the sequences of exactly so many legal moves, for a depth of 1 or more."""
    if depth == 1:
        return len(legal_moves(game))
    return sum(perft(play(game, move), depth - 1) for move in legal_moves(game))


def check(line: str) -> None:
    """Raise an error unless the rules agree with one line of the vectors."""
    vector = json.loads(line)
    game = parse_position(vector["position"])
    assert format_position(game) == vector["position"], vector["shows"]
    moves = [[move, format_position(play(game, move))] for move in legal_moves(game)]
    assert moves == vector["moves"], vector["shows"]
    for depth, count in enumerate(vector["perft"], start=1):
        assert perft(game, depth) == count, vector["shows"]


if __name__ == "__main__":
    lines = Path(sys.argv[1]).read_text(encoding="utf-8").splitlines()
    for line in lines:
        check(line)
    print(f"All {len(lines)} vectors pass.")
