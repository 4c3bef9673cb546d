"""Python code that rebuilds a value, for the report of a failed Hypothesis test."""

from ebbeflut._core.hidden import observe
from ebbeflut._core.states import GameState, Observation
from ebbeflut._records.position_text import format_position
from ebbeflut._records.record import Record
from ebbeflut._records.record_text.writer import format_record


def expression(value: object) -> str:
    """Return code, in the package's own names, that shows the face-down cards too."""
    match value:
        case Record():
            return _call("parse_record", format_record(value))
        case GameState() if value._piles_are_known:
            return _call("parse_position", format_position(value), comment=str(value))
        case GameState():  # The state's deal is unknown.
            return f"Record.from_state({expression(observe(value))}).start"
        case Observation():
            text = format_position(value)
            return _call("parse_observation", text, comment=str(value))
    return repr(value)


def _call(function: str, text: str, comment: str = "") -> str:
    lines = [f"# {line}" for line in comment.splitlines()]
    lines += map(repr, text.splitlines(keepends=True))
    # Hypothesis prints most examples as arguments of the test, so indent them to match.
    return "\n        ".join([f"{function}(", *lines]) + "\n    )"
