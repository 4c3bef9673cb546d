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
from ebbeflut._records.errors import (
    RecordError,
    RecordTextError,
    RecordWarning,
)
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
from ebbeflut._render.phrases import Language
from ebbeflut._render.sentences import describe, describe_turn, explain
from ebbeflut._render.svg import render_svg
from ebbeflut._render.text import render_text
from ebbeflut._render.viewer import render_html

__version__ = "2.0.0"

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
