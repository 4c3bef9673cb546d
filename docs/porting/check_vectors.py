"""Check the plain rules against the vectors: python check_vectors.py vectors.jsonl."""

import json
import sys
from pathlib import Path
from typing import Any

from plain_rules import Game, format_position, legal_moves, parse_position, play


def perft(game: Game, depth: int) -> int:
    """Count the sequences of exactly so many legal moves, for a depth of 1 or more."""
    if depth == 1:
        return len(legal_moves(game))
    return sum(perft(play(game, move), depth - 1) for move in legal_moves(game))


def compare(what: str, expected: object, got: object) -> None:
    """Exit with both values, unless they are equal."""
    if got != expected:
        sys.exit(f"{what}\nexpected: {expected}\ngot:      {got}")


def check(vectors: list[dict[str, Any]]) -> None:
    """Exit at the first vector that the rules fail."""
    for vector in vectors:
        text, moves = vector["position"], dict(vector["moves"])
        game = parse_position(text)
        compare("The position text", text, format_position(game))
        compare(f"The legal moves in {text}", list(moves), legal_moves(game))
        for move, after in moves.items():
            compare(f"{move} in {text}", after, format_position(play(game, move)))
    # Check the perft counts last, since a wrong count does not name the wrong move.
    for vector in vectors:
        text = vector["position"]
        for depth, count in enumerate(vector["perft"], start=1):
            found = perft(parse_position(text), depth)
            compare(f"Perft {depth} of {text}", count, found)


if __name__ == "__main__":
    lines = Path(sys.argv[1]).read_text(encoding="utf-8").splitlines()
    check([json.loads(line) for line in lines])
    print(f"All {len(lines)} vectors pass.")
