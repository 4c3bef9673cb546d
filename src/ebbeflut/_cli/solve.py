"""``ebbeflut solve``."""

import json
from argparse import Namespace
from fractions import Fraction

import ebbeflut as ef
from ebbeflut._cli.moves import read_position
from ebbeflut.analysis import solve


def run(options: Namespace) -> int:
    """Print the exact value of a position, and a best plan."""
    position = read_position(options.position)
    solution = solve(position, max_positions=options.max_positions)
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


def _points(lead: Fraction) -> str:
    exact = f"+{lead}" if lead > 0 else str(lead)
    return exact if lead.denominator == 1 else f"{exact} ({float(lead):+.2f})"
