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

from ebbeflut._formats.errors import RecordError, RecordTextError, RecordWarning
from ebbeflut._formats.files import (
    read_record,
    read_records,
    write_record,
    write_records,
)
from ebbeflut._formats.json_reader import from_dict
from ebbeflut._formats.json_writer import to_dict
from ebbeflut._formats.position_text import format_position, parse_position
from ebbeflut._formats.record_text.reader import parse_record
from ebbeflut._formats.record_text.writer import format_record
from ebbeflut._pictures.svg import render_svg
from ebbeflut._pictures.text import render_text
from ebbeflut._pictures.viewer import render_html
from ebbeflut._plans.best import best_plans
from ebbeflut._plans.plans import Plan, plans
from ebbeflut._records.errors import ReplayError
from ebbeflut._records.record import Record
from ebbeflut._records.steps import Step
from ebbeflut._rules.building import build_state, new_game
from ebbeflut._rules.effects import Effect, effect
from ebbeflut._rules.hidden import observe, sample_state, search_key, with_next_card
from ebbeflut._rules.legality import is_legal, legal_moves
from ebbeflut._rules.outcomes import Outcome, outcome
from ebbeflut._rules.symmetry import swap_sides, transpose
from ebbeflut._rules.transitions import MAX_GAME_LENGTH, advance, apply_move
from ebbeflut._values.board import Board
from ebbeflut._values.cards import Card
from ebbeflut._values.clashes import Clash, clashes
from ebbeflut._values.deal import Deal
from ebbeflut._values.errors import (
    EbbeFlutError,
    IllegalMoveError,
    InvalidStateError,
    InvalidValueError,
    NotationError,
    Reason,
    SearchLimitError,
)
from ebbeflut._values.moves import AnyMove, Challenge, Draw, EndTurn, Move, Place, Push
from ebbeflut._values.observation import Observation
from ebbeflut._values.position import Phase, Position, Rules
from ebbeflut._values.sides import Side
from ebbeflut._values.squares import Direction, Square
from ebbeflut._values.state import GameState
from ebbeflut._wording.moves import describe

__version__ = "1.1.0"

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
    "effect",
    "format_position",
    "format_record",
    "from_dict",
    "is_legal",
    "legal_moves",
    "new_game",
    "observe",
    "outcome",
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
