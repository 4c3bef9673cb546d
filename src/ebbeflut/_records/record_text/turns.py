"""Playing phrases, with a check of turn numbers and sides, and any implied ``end``."""

import re
from abc import ABC, abstractmethod
from collections.abc import Mapping

from ebbeflut._core.components import Card, Side
from ebbeflut._core.errors import InvalidValueError
from ebbeflut._core.legality import is_legal, objection
from ebbeflut._core.moves import END_TURN, AnyMove, Draw, Place, moves_text
from ebbeflut._core.position import Phase, Position
from ebbeflut._core.refusals import IllegalMoveError, Reason
from ebbeflut._core.states import GameState
from ebbeflut._core.transitions import advance, apply_move, ends_turn
from ebbeflut._records.errors import RecordError, RecordTextError
from ebbeflut._records.record import ReplayError
from ebbeflut._records.record_text import slips
from ebbeflut._records.record_text.body import Body
from ebbeflut._records.record_text.phrases import LABELS, NOTES, Form, Found, Phrase

_OWN_NUMBERS = (
    "unlike in chess, each side's turn has a number of its own, "
    "and so has each set-up, challenge and correction"
)
_NEW_GAME = f"{slips.ONE_GAME}, and a new one needs a blank line"
_MAY_GO_ON = (
    "turns count from 1, and if a game above goes on here, remove the title or the "
    "names that begin a new one"
)
_BETWEEN_MOVES = {*LABELS, *NOTES, Form.END, Form.HANDOVER}
_BARE_PILE = re.compile(r"\b[1-5](\.0)?$")


class Turns(ABC):
    """Base of the classes that play phrases: of the main line, or of a variation."""

    def __init__(
        self, state: GameState, body: Body, tags: Mapping[str, str], deal_is_known: bool
    ) -> None:
        self.state = state
        self.turn = 1
        self.opens_turn = True
        """Whether this turn has no move yet."""
        self.body = body
        self.tags = tags
        self.deal_is_known = deal_is_known
        self._has_number = self._has_side = False
        self._first_numbers_are_swapped = False
        self._after_set_up: GameState | None = None
        # The pile for the next draw, if a bare number gave it, as in '7. Ebbe 3 C4 z1'.
        self._pile: int | None = None
        self._last_form = Form.COMMENT

    @abstractmethod
    def _add(self, move: AnyMove, card: Card | None) -> GameState:
        """Store a move, with any card that was named, and return the state after it."""

    @abstractmethod
    def _spelt_out(self, phrase: Phrase, state: GameState) -> list[AnyMove]:
        """Return the moves that a phrase stands for."""

    @abstractmethod
    def _take_note(self, form: Form, match: re.Match[str]) -> None:
        """Keep a comment, a mark or a variation."""

    def _may_imply_end(self) -> bool:
        """Tell whether a move of the other side may end this turn."""
        return True

    def follow(self, phrases: list[Found]) -> None:
        """Play the phrases."""
        for index, (phrase, match) in enumerate(phrases):
            # Once a turn has a number or a side, a further move on the same line is the
            # mover's own. The other side's move would have to begin a new line.
            is_own = (self._has_side or self._has_number) and "\n" not in match[0]
            move = phrase.move
            try:
                if move is not None and (is_own or is_legal(self.state, move)):
                    self._play(move, phrase.cards)
                    self._last_form = phrase.form
                else:
                    self._interpret(phrases, index, is_own)
            except (IllegalMoveError, InvalidValueError) as error:
                raise self._explained(error, phrases[index:]) from None

    def _interpret(self, phrases: list[Found], index: int, is_own: bool) -> None:
        """Take a phrase that is not simply the mover's next move."""
        phrase, match = phrases[index]
        form = phrase.form
        if form is Form.NUMBER:
            if self._has_number and self.opens_turn and _is_pile(phrases, index):
                self._pile = phrase.number
            else:
                self._check_number(phrase.number or 0)
        elif form is Form.SIDE_LABEL:
            self._check_side(phrase.side)
        elif form in NOTES:
            self._take_note(form, match)
            return
        elif form is Form.HANDOVER:
            if not self.opens_turn:
                self._play(END_TURN)
            elif self._last_form is not Form.END:
                self._end_if_legal()
        elif form is Form.UNKNOWN:
            raise slips.unknown_word(self.body, match, self.tags)
        else:
            if not is_own and self._may_imply_end():
                self._end_if_the_other_goes_on(phrase)
            self._play_shorthand(phrase)
        self._last_form = form

    def _check_number(self, written: int) -> None:
        number = written
        if self._first_numbers_are_swapped and max(written, self.turn) <= 2:
            number = 3 - written  # Swap the numbers 1 and 2, like the set-ups.
        if number != self.turn:
            is_begun = not self.opens_turn or self._has_number or self._has_side
            if is_begun and number > self.turn:
                self._end_turn()
            else:
                self._end_if_legal()
        if number != self.turn:
            raise InvalidValueError(self._why_not_turn(written))
        self._has_number = True

    def _why_not_turn(self, number: int) -> str:
        if self.state.is_over:
            return f"the game is over, and {slips.ONE_GAME}"
        fault = f"this is turn {self.turn}, not {number}"
        if self.turn == 1 and number > 2:
            return f"{fault}; {_MAY_GO_ON}"
        if number > self.turn:
            return f"a turn is missing, or its number is wrong: {fault}"
        if number == 1 and self.turn > 2:
            return f"{fault}; {_NEW_GAME}"
        if number == self.turn:
            # The numbers can be equal only if the set-ups were swapped. Leave out
            # `fault`, which would say "this is turn 1, not 1".
            return _OWN_NUMBERS
        return f"{fault}; {_OWN_NUMBERS}"

    def _check_side(self, side: Side | None) -> None:
        if side is not self.state.to_move:
            if not self.opens_turn:
                self._end_turn()
            elif not self._has_number:
                self._end_if_legal()
        if self.state.is_over:
            raise InvalidValueError(f"the game is over, and {slips.ONE_GAME}")
        if side is not self.state.to_move:
            mover = self.state.to_move
            raise InvalidValueError(f"{mover} is to move here{self._who_begins()}")
        self._has_side = True

    def _who_begins(self) -> str:
        """Return the reason to add to an error in the first turn after the set-up."""
        if self._after_set_up is None:
            return ""
        return f"; {slips.who_begins(self._after_set_up)}"

    def _end_turn(self) -> None:
        """End the turn because a label says that the next has begun, or say why not."""
        if not (self.state.is_over or is_legal(self.state, END_TURN)):
            hint = slips.oversights_hint(self.state, objection(self.state, END_TURN))
            raise InvalidValueError(self._unfinished_turn() + hint)
        self._end_if_legal()

    def _unfinished_turn(self) -> str:
        return f"turn {self.turn} cannot end: {slips.why_turn_cannot_end(self.state)}"

    def _end_if_legal(self) -> None:
        if is_legal(self.state, END_TURN):
            self._play(END_TURN)

    def _end_if_the_other_goes_on(self, phrase: Phrase) -> None:
        state = self.state
        own = self._legal_reading(phrase, state)
        is_others_draw = phrase.cards and phrase.placer is state.to_move.opponent
        if state.phase is Phase.PUSH and is_others_draw and not own:
            # If the mover must still push, 'end' raises an error that names the clash.
            self._play(END_TURN)
        elif is_legal(state, END_TURN):
            after = apply_move(state, END_TURN)
            others = self._legal_reading(phrase, after, depth=2 if own else 1)
            if own and others:
                raise InvalidValueError(
                    f"this could mean {state.to_move}'s '{own}', or 'end' and "
                    f"{after.to_move}'s '{others}'; name the side"
                )
            if others or (not own and phrase.form is Form.DRAW and after.owes_draw):
                self._play(END_TURN)

    def _legal_reading(self, phrase: Phrase, state: GameState, depth: int = 1) -> str:
        """Return a phrase's moves as text, or "" unless the first `depth` are legal."""
        try:
            moves = self._spelt_out(phrase, state)
        except InvalidValueError:
            return ""
        return moves_text(moves) if _are_legal(state, moves[:depth]) else ""

    def _play_shorthand(self, phrase: Phrase) -> None:
        if self._pile or self._repeats_a_card(phrase):
            phrase = phrase._replace(form=Form.DRAW, number=self._pile)
            self._pile = None
        self._require_no_missing_turn(phrase)
        for move in self._spelt_out(phrase, self.state):
            self._play(move, phrase.cards)

    def _require_no_missing_turn(self, phrase: Phrase) -> None:
        """Refuse a draw and its placing, as 'C4 z1', that belong to a later turn."""
        state, mover = self.state, self.state.to_move
        if phrase.placer is None or not (phrase.cards or phrase.form is Form.DRAW):
            return
        problem = "turn is missing, or this move has a typo"
        if phrase.placer is mover:
            has_drawn = state.phase is Phase.PUSH
            if has_drawn and type(self._spelt_out(phrase, state)[0]) is Draw:
                raise InvalidValueError(f"{mover.opponent}'s {problem}")
        elif state.owes_draw and not self._has_side:
            is_no_push = phrase.form in (Form.DRAW, Form.PATH)
            if is_no_push and not self._legal_reading(phrase, state, depth=2):
                raise InvalidValueError(f"{mover}'s {problem}{self._who_begins()}")

    def _repeats_a_card(self, phrase: Phrase) -> bool:
        """Tell whether a phrase like 'C4 z1' is meant as a draw, but cannot be played.

        Usually C4 has been drawn before. If the phrase is then played as a draw and not
        as a push, the error names that cause.
        """
        state = self.state
        may_draw = phrase.form is Form.PATH and phrase.cards and state.owes_draw
        may_place = not phrase.squares or phrase.placer is state.to_move
        return bool(may_draw and may_place) and not self._legal_reading(phrase, state)

    def _play(self, move: AnyMove, cards: dict[Side, Card] | None = None) -> None:
        before = self.state
        self.state = self._add(move, cards[before.to_move] if cards else None)
        self.opens_turn = ends_turn(before, move)
        if self.opens_turn:
            self.turn += 1
            self._has_number = self._has_side = False
            ends_set_up = before.in_setup and not self.state.in_setup
            self._after_set_up = self.state if ends_set_up else None

    def _explained(
        self, error: IllegalMoveError | InvalidValueError, phrases: list[Found]
    ) -> RecordError:
        """Make the error for ``phrases[0]``. The later phrases may reveal the cause."""
        (phrase, match), *rest = phrases
        if rest and rest[0][0].form is Form.UNKNOWN and "\n" not in rest[0][1][0]:
            # An unknown word follows on the same line. Report that word, since it is
            # probably a mistyped part of this phrase.
            return slips.unknown_word(self.body, rest[0][1], self.tags)
        if isinstance(error, IllegalMoveError):
            error.args = (f"{error}{self._hint_for(error)}",)
        elif phrase.form in LABELS and self._leads_to_a_challenge(rest):
            error = InvalidValueError(f"{slips.NEEDS_OVERSIGHTS}{self._clash_left()}")
        word = self.body.part(match, phrase.form.name)
        if isinstance(error, ReplayError):
            error.args = (word.with_heading(str(error)),)
            return RecordTextError(error, *word.place)
        return word.error(str(error))

    def _leads_to_a_challenge(self, phrases: list[Found]) -> bool:
        """Tell whether the next move is a challenge that the rules do not have."""
        forms = (each.form for each, _ in phrases if each.form not in _BETWEEN_MOVES)
        return not self.state.rules.oversights and next(forms, None) is Form.CHALLENGE

    def _clash_left(self) -> str:
        """Return the clashes to add to an error, if they keep the turn from ending."""
        if objection(self.state, END_TURN) is not Reason.CLASH_LEFT:
            return ""
        return f"; {self._unfinished_turn()}"

    def _hint_for(self, error: IllegalMoveError) -> str:
        """Return the likely cause in the text, to add to an illegal move's error."""
        if error.reason is Reason.DRAW_NOT_DUE:
            # The draw may be the other side's, in which case a clash has kept this turn
            # from ending.
            return self._clash_left()
        others_squares = self.state.to_move.opponent.start_squares
        if isinstance(error.move, Place) and error.move.square in others_squares:
            return self._who_begins()
        return slips.oversights_hint(self.state, error.reason)


def _is_pile(phrases: list[Found], index: int) -> bool:
    """Tell whether a number can be a pile, as the 3 of '7. Ebbe 3 C4 z1' is."""
    if index + 1 == len(phrases) or not _BARE_PILE.search(phrases[index][1][0]):
        return False
    after, _ = phrases[index + 1]
    return after.form is Form.PATH and after.cards is not None


def _are_legal(position: Position, moves: list[AnyMove]) -> bool:
    """Tell whether moves can be made in a row, whichever card a draw shows."""
    for move in moves[:-1]:
        if not is_legal(position, move):
            return False
        is_draw = type(move) is Draw
        card = position.undrawn_cards(position.to_move)[0] if is_draw else None
        position = advance(position, move, card=card)
    return is_legal(position, moves[-1])
