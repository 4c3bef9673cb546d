"""Reading the line of a variation, against the position at which it stands."""

import re

from ebbeflut._core.components import Card
from ebbeflut._core.errors import InvalidValueError
from ebbeflut._core.legality import is_legal, objection
from ebbeflut._core.moves import END_TURN, AnyMove, Draw
from ebbeflut._core.refusals import refusal
from ebbeflut._core.states import GameState
from ebbeflut._core.transitions import apply_move
from ebbeflut._records.errors import RecordError
from ebbeflut._records.record_text.phrases import (
    Form,
    Found,
    Phrase,
    phrases_of_variation,
)
from ebbeflut._records.record_text.shorthand import spelt_out
from ebbeflut._records.record_text.turns import Turns
from ebbeflut._records.transcript import Transcript
from ebbeflut._records.variations import Variation


def read_variation(match: re.Match[str], main: Turns, game: Transcript) -> Variation:
    """Read a variation that begins after the moves that the game has so far."""
    place = f"a variation after move {len(game.moves)}"
    reader = _Reader(main, main.state, main.turn, main.opens_turn)
    try:
        reader.follow(phrases_of_variation(match))
    except RecordError as error:
        problem = f"{place}: {error.problem}{_where_it_is_legal(match, main, game)}"
        raise RecordError(problem, error.line, error.column) from None
    if not reader.moves:
        raise main.body.part(match, Form.VARIATION.name).error(f"{place} has no move")
    remark = main.body.part(match, "own_remark").text if match["own_remark"] else ""
    return Variation(reader.moves, " ".join([*reader.marks, remark.strip()]).strip())


def _where_it_is_legal(match: re.Match[str], main: Turns, game: Transcript) -> str:
    """Return the remedy to add to an error, if the variation is only misplaced."""

    def is_legal_from(state: GameState, turn: int, opens_turn: bool) -> bool:
        try:
            _Reader(main, state, turn, opens_turn).follow(phrases_of_variation(match))
        except RecordError:
            return False
        return True

    steps = game.record().steps()
    last_turn = [step for step in steps if step.turn == steps[-1].turn]
    remedies = []
    for step in reversed(last_turn):
        if is_legal_from(step.before, step.turn, step is last_turn[0]):
            remedies.append(
                f"; it is legal in place of '{step}', so break the turn's line before "
                "that move, and put the variation between the two parts"
            )
            break
    if is_legal(main.state, END_TURN):
        after_end = apply_move(main.state, END_TURN)
        if is_legal_from(after_end, main.turn + 1, True):
            remedies.append(f"; if it is {after_end.to_move}'s, begin it with 'end'")
    return "".join(remedies)


class _Reader(Turns):
    """Collects the moves and marks of a variation, and draws no card."""

    def __init__(
        self, main: Turns, state: GameState, turn: int, opens_turn: bool
    ) -> None:
        super().__init__(state, main.body, main.tags, main.deal_is_known)
        self.turn, self.opens_turn = turn, opens_turn
        self.moves: list[AnyMove] = []
        self.marks: list[str] = []

    def _interpret(self, phrases: list[Found], index: int, is_own: bool) -> None:
        if phrases[index][0].form not in (Form.MARK, Form.UNKNOWN):
            self._require_no_draw_yet()
        super()._interpret(phrases, index, is_own)

    def _require_no_draw_yet(self) -> None:
        if self.moves and type(last := self.moves[-1]) is Draw:
            raise InvalidValueError(
                f"it must end at '{last}', since that card is unknown"
            )

    def _add(self, move: AnyMove, card: Card | None) -> GameState:
        self._require_no_draw_yet()
        if (reason := objection(self.state, move)) is not None:
            raise refusal(self.state, move, reason)
        self.moves.append(move)
        if type(move) is not Draw:
            return apply_move(self.state, move)
        if card:
            raise InvalidValueError(
                f"its draw cannot name a card; end it with a pile, as '{move}'"
            )
        return self.state

    def _spelt_out(self, phrase: Phrase, state: GameState) -> list[AnyMove]:
        # `_add` refuses a draw that names its card, so do not search the piles for it.
        return spelt_out(phrase, state, self.deal_is_known and not phrase.cards)

    def _take_note(self, form: Form, match: re.Match[str]) -> None:
        if form is Form.VARIATION:
            raise InvalidValueError("each variation needs a line of its own")
        self.marks.append(match[form.name])

    def _may_imply_end(self) -> bool:
        # Imply no 'end' before a variation's first move. There, 'draw 2' could replace
        # this turn's draw or begin the next turn.
        return bool(self.moves)
