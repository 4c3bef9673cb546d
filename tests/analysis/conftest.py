from pathlib import Path

import pytest

import ebbeflut as ef

EXAMPLES = Path(__file__).parents[2] / "docs/examples"


@pytest.fixture
def endgame():
    """Three exact turns. In the first, Ebbe draws a bad card and gives a point away."""
    return ef.read_record(EXAMPLES / "last-turns.txt")
