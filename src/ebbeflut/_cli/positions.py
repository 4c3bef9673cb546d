"""``ebbeflut moves`` and ``ebbeflut solve``, which take a position text."""

import io
import json
import sys
from argparse import Namespace
from fractions import Fraction

import ebbeflut as ef
from ebbeflut import analysis

_MORE_THAN_ANY_POSITION = 2**20


def moves(options: Namespace) -> int:
    """Print the legal moves of a position."""
    texts = [str(move) for move in ef.legal_moves(_read_position(options.position))]
    for line in [json.dumps(texts)] if options.json else texts:
        print(line)
    return 0


def solve(options: Namespace) -> int:
    """Print the exact value of a position, and a best plan."""
    position = _read_position(options.position)
    solution = analysis.solve(position, max_positions=options.max_positions)
    plan = [str(move) for move in solution.plan.answer]
    if options.json:
        result = {
            "side": position.to_move.value,
            "lead": float(solution.lead),
            "fraction": solution.lead.as_integer_ratio(),
            "plan": plan,
        }
        print(json.dumps(result))
    elif position.is_over:
        print(f"Game over: {ef.outcome(position)}")
    else:
        print(f"{position.to_move}'s lead with best play: {_points(solution.lead)}")
        print("Plan:", *plan)
    return 0


def _read_position(words: list[str]) -> ef.Observation:
    if words != ["-"]:
        return ef.parse_observation(" ".join(words))
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(encoding="utf-8-sig", errors="backslashreplace")
    return ef.parse_observation(sys.stdin.read(_MORE_THAN_ANY_POSITION))


def _points(lead: Fraction) -> str:
    exact = f"+{lead}" if lead > 0 else str(lead)
    return exact if lead.denominator == 1 else f"{exact} ({float(lead):+.2f})"
