"""A client that reads a position from a server's JSON."""

import json

import ebbeflut as ef


def choices(reply: str) -> list[str]:
    """Describe each legal move in the position that the server has sent."""
    seen = ef.from_dict(json.loads(reply), ef.Observation)
    return [ef.describe(ef.effect(seen, move)) for move in ef.legal_moves(seen)]
