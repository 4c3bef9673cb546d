"""The rules of the card game Ebbe & Flut, as immutable values and pure functions.

>>> import random
>>> import ebbeflut as ef
>>> rng = random.Random(1)
>>> state = ef.new_game(seed=7)
>>> while not state.is_over:
...     state = ef.apply_move(state, rng.choice(ef.legal_moves(state)))
>>> print(ef.outcome(state))
Flut wins 2-0
"""

import importlib as _importlib
import typing as _typing

from ebbeflut._core.board import Board, Clash, clashes
from ebbeflut._core.building import build_state, new_game
from ebbeflut._core.components import Card, Direction, Side, Square
from ebbeflut._core.deal import Deal
from ebbeflut._core.effects import Effect, effect
from ebbeflut._core.errors import (
    EbbeFlutError,
    InvalidStateError,
    InvalidValueError,
    NotationError,
    SearchLimitError,
)
from ebbeflut._core.hidden import observe, sample_state, search_key, with_next_card
from ebbeflut._core.legality import distinct_moves, is_legal, legal_moves
from ebbeflut._core.moves import AnyMove, Challenge, Draw, EndTurn, Move, Place, Push
from ebbeflut._core.outcomes import Outcome, outcome
from ebbeflut._core.plans import Plan, best_plans, plans
from ebbeflut._core.position import Phase, Position, Rules
from ebbeflut._core.refusals import IllegalMoveError, Reason
from ebbeflut._core.states import GameState, Observation
from ebbeflut._core.symmetry import swap_sides, transpose
from ebbeflut._core.transitions import MAX_GAME_LENGTH, advance, apply_move

# The core is imported above. Everything else is imported on first use, by
# `__getattr__`. The imports below are for type checkers, and for tools that freeze a
# program.
if _typing.TYPE_CHECKING:
    from ebbeflut import data as data
    from ebbeflut._records.errors import RecordError, RecordTextError, RecordWarning
    from ebbeflut._records.files import (
        read_record,
        read_records,
        write_record,
        write_records,
    )
    from ebbeflut._records.json_data import from_dict, to_dict
    from ebbeflut._records.position_text import (
        format_position,
        parse_observation,
        parse_position,
    )
    from ebbeflut._records.record import Record, ReplayError
    from ebbeflut._records.record_text.reader import parse_record
    from ebbeflut._records.record_text.shorthand import parse_move
    from ebbeflut._records.record_text.writer import format_record
    from ebbeflut._records.steps import Step
    from ebbeflut._records.variations import Variation
    from ebbeflut._render.phrases import Language
    from ebbeflut._render.sentences import describe, describe_turn, explain
    from ebbeflut._render.svg import render_svg
    from ebbeflut._render.text import render_text
    from ebbeflut._render.viewer import render_html

__version__ = "3.0.0"

__all__ = [
    "MAX_GAME_LENGTH",
    "AnyMove",
    "Board",
    "Card",
    "Challenge",
    "Clash",
    "Deal",
    "Direction",
    "Draw",
    "EbbeFlutError",
    "Effect",
    "EndTurn",
    "GameState",
    "IllegalMoveError",
    "InvalidStateError",
    "InvalidValueError",
    "Language",
    "Move",
    "NotationError",
    "Observation",
    "Outcome",
    "Phase",
    "Place",
    "Plan",
    "Position",
    "Push",
    "Reason",
    "Record",
    "RecordError",
    "RecordTextError",
    "RecordWarning",
    "ReplayError",
    "Rules",
    "SearchLimitError",
    "Side",
    "Square",
    "Step",
    "Variation",
    "advance",
    "apply_move",
    "best_plans",
    "build_state",
    "clashes",
    "describe",
    "describe_turn",
    "distinct_moves",
    "effect",
    "explain",
    "format_position",
    "format_record",
    "from_dict",
    "is_legal",
    "legal_moves",
    "new_game",
    "observe",
    "outcome",
    "parse_move",
    "parse_observation",
    "parse_position",
    "parse_record",
    "plans",
    "read_record",
    "read_records",
    "render_html",
    "render_svg",
    "render_text",
    "sample_state",
    "search_key",
    "swap_sides",
    "to_dict",
    "transpose",
    "with_next_card",
    "write_record",
    "write_records",
]

_MODULE_OF = {
    "Language": "._render.phrases",
    "Record": "._records.record",
    "RecordError": "._records.errors",
    "RecordTextError": "._records.errors",
    "RecordWarning": "._records.errors",
    "ReplayError": "._records.record",
    "Step": "._records.steps",
    "Variation": "._records.variations",
    "describe": "._render.sentences",
    "describe_turn": "._render.sentences",
    "explain": "._render.sentences",
    "format_position": "._records.position_text",
    "format_record": "._records.record_text.writer",
    "from_dict": "._records.json_data",
    "parse_move": "._records.record_text.shorthand",
    "parse_observation": "._records.position_text",
    "parse_position": "._records.position_text",
    "parse_record": "._records.record_text.reader",
    "read_record": "._records.files",
    "read_records": "._records.files",
    "render_html": "._render.viewer",
    "render_svg": "._render.svg",
    "render_text": "._render.text",
    "to_dict": "._records.json_data",
    "write_record": "._records.files",
    "write_records": "._records.files",
}

# Hide `__getattr__` from type checkers, or they would accept any mistyped name.
if not _typing.TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name == "data":
            return _importlib.import_module(".data", __name__)
        if name not in _MODULE_OF:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        value = getattr(_importlib.import_module(_MODULE_OF[name], __name__), name)
        globals()[name] = value  # Later look-ups find it without this function.
        return value

    def __dir__() -> list[str]:
        return sorted({*globals(), *_MODULE_OF, "data"})
