"""Playing the phrases of a game, and checking its labels against the play."""

import re
from collections import defaultdict
from collections.abc import Mapping

from ebbeflut._core.cards import Card
from ebbeflut._core.errors import InvalidValueError
from ebbeflut._core.legality import is_legal, legal_moves
from ebbeflut._core.moves import AnyMove, Draw, EndTurn
from ebbeflut._core.position import Phase
from ebbeflut._core.sides import Side
from ebbeflut._core.states import GameState
from ebbeflut._core.transitions import apply_move, ends_turn
from ebbeflut._records.errors import RecordTextError, ReplayError
from ebbeflut._records.record import Record
from ebbeflut._records.record_text.diagnosis import diagnosis
from ebbeflut._records.record_text.phrases import Form, Phrase, phrases_in
from ebbeflut._records.record_text.set_up import with_ebbe_first
from ebbeflut._records.record_text.shorthand import spelt_out
from ebbeflut._records.source import Span
from ebbeflut._records.transcript import Transcript

ONE_GAME = "a record holds only one game"
_END = EndTurn()
_REMARKS = (Form.COMMENT, Form.MARK)
_FLUT_FIRST = "Flut may set up first only if Ebbe's set-up follows at once"


class Follower:
    """Follows a game through the text of its moves."""

    def __init__(self, empty: Record, text: Span, comments: Mapping[int, Span]) -> None:
        """Begin a game. In the text, a ``#`` stands at the offset of each comment."""
        self.game = Transcript(empty)
        self.turn = 1
        self.remarks: defaultdict[int, list[Span]] = defaultdict(list)
        self._text, self._comments = text, comments
        self._deal_is_known = empty.deal_is_known
        self._opens_turn = True
        self._last_form: Form | None = None
        self._has_number = self._has_side = False

    def follow(self) -> None:
        """Play all the phrases."""
        phrases = phrases_in(self._text.text)
        if self.game.state.in_setup:
            phrases = with_ebbe_first(phrases)
        for phrase, match in phrases:
            try:
                if phrase.move is not None and not self._may_be_others(match):
                    self._play(phrase.move, phrase.cards)
                else:
                    self._take(phrase, match)
            except ReplayError as error:
                place = self._text.part(match, phrase.form.name)
                raise RecordTextError(error, place.line, place.column) from None
            except InvalidValueError as error:
                place = self._text.part(match, phrase.form.name)
                raise place.error(str(error)) from None
            if phrase.form not in _REMARKS:
                self._last_form = phrase.form

    def record(self) -> Record:
        """Return the game so far."""
        comments = {
            count: "\n".join(remark.text for remark in remarks)
            for count, remarks in self.remarks.items()
        }
        return self.game.record(comments)

    def end_if_due(self) -> None:
        """Make the ``end`` that people leave out, if the rules allow it."""
        if is_legal(self.game.state, _END):
            self._play(_END)

    def _may_be_others(self, match: re.Match[str]) -> bool:
        # Within a labelled turn, only a new line can be the other side's.
        return "\n" in match[0] or not (self._has_side or self._has_number)

    def _take(self, phrase: Phrase, match: re.Match[str]) -> None:
        match phrase.form:
            case Form.NUMBER:
                self._check_number(phrase)
            case Form.SIDE:
                self._check_side(phrase)
            case Form.COMMENT:
                self._remark(self._comments[match.end() - 1])
            case Form.MARK:
                self._remark(Span(match["MARK"], self._text.line, self._text.column))
            case Form.HANDOVER:
                self._hand_over()
            case Form.UNKNOWN:
                raise diagnosis(self._text, match, may_be_title=not self.game.moves)
            case _ if phrase.move and is_legal(self.game.state, phrase.move):
                self._play(phrase.move, phrase.cards)
            case _:
                self._play_shorthand(phrase, self._may_be_others(match))

    def _remark(self, text: Span) -> None:
        self.remarks[len(self.game.moves)].append(text)

    def _check_number(self, phrase: Phrase) -> None:
        if phrase.number == self.turn + 1:
            self.end_if_due()
        if phrase.number == 1 and self.turn > 1:
            raise InvalidValueError(f"turn 1 comes again, but {ONE_GAME}")
        if phrase.number != self.turn:
            raise InvalidValueError(
                f"this is turn {self.turn}, not {phrase.number}{self._hint()}"
            )
        self._has_number = True

    def _check_side(self, phrase: Phrase) -> None:
        follows_number = self._has_number and self._opens_turn
        if phrase.side is not self.game.state.to_move and not follows_number:
            self.end_if_due()
        state = self.game.state
        if state.is_over:
            raise InvalidValueError(f"the game is over, and {ONE_GAME}")
        if phrase.side is not state.to_move:
            raise InvalidValueError(f"{state.to_move} is to move here{self._hint()}")
        self._has_side = True

    def _hint(self) -> str:
        if self.game.state.in_setup and not self.game.moves:
            return f"; {_FLUT_FIRST}"
        if self._opens_turn:
            return ""
        verbs = (str(move).split(":")[0] for move in legal_moves(self.game.state))
        choice = " or ".join(map(repr, dict.fromkeys(verbs)))
        return f"; the turn before must go on with {choice}"

    def _hand_over(self) -> None:
        """End the turn, whichever side is said to come, unless that is done."""
        if not self._opens_turn:
            self._play(_END)
        elif self._last_form is not Form.END:
            self.end_if_due()

    def _play_shorthand(self, phrase: Phrase, may_be_others: bool) -> None:
        # In '3 C4 z1' the number is the pile's only if the turn has had its own.
        has_had_number = self._has_number and self._opens_turn
        if phrase.form is Form.PATH and phrase.number and not has_had_number:
            self._check_number(phrase)
            phrase, may_be_others = phrase._replace(number=None), False
        state = self.game.state
        if state.in_setup and not self.game.moves and _is_others_placing(phrase, state):
            raise InvalidValueError(
                f"turn {self.turn}: {phrase.squares[0]} is no start square of "
                f"{state.to_move}'s{self._hint()}"
            )
        if may_be_others:
            self._end_if_the_other_goes_on(phrase)
        try:
            moves = spelt_out(phrase, self.game.state, self._deal_is_known)
        except InvalidValueError as error:
            raise InvalidValueError(f"turn {self.turn}: {error}") from None
        for move in moves:
            self._play(move, phrase.cards)

    def _end_if_the_other_goes_on(self, phrase: Phrase) -> None:
        state = self.game.state
        if (
            state.phase is Phase.PUSH
            and _is_others_placing(phrase, state)
            and not self._legal_reading(phrase, state)
        ):
            self._play(_END)  # If a push is missing, this says so.
            return
        if not is_legal(state, _END) or (after := apply_move(state, _END)).is_over:
            return
        own, others = (self._legal_reading(phrase, each) for each in (state, after))
        if own and others:
            raise InvalidValueError(
                f"turn {self.turn}: this could mean {state.to_move}'s '{own}', or "
                f"'end' and {after.to_move}'s '{others}'; name the side"
            )
        if others or (not own and phrase.form is Form.DRAW and after.owes_draw):
            self._play(_END)

    def _legal_reading(self, phrase: Phrase, state: GameState) -> str | None:
        try:
            moves = spelt_out(phrase, state, self._deal_is_known)
        except InvalidValueError:
            return None
        return " ".join(map(str, moves)) if is_legal(state, moves[0]) else None

    def _play(self, move: AnyMove, cards: Mapping[Side, Card] | None = None) -> None:
        before = self.game.state
        if type(move) is Draw:
            self._draw(move, cards[before.to_move] if cards else None)
        else:
            self.game.play(move)
        self._opens_turn = ends_turn(before, move)
        if self._opens_turn:
            self.turn += 1
            self._has_number = self._has_side = False

    def _draw(self, move: Draw, card: Card | None) -> None:
        if card is not None:
            self.game.draw(move, card)
        elif self._deal_is_known or not is_legal(self.game.state, move):
            self.game.play(move)
        else:
            raise InvalidValueError(
                f"turn {self.turn}: without a deal, each draw needs its card, "
                f"as in '{move}=C4'"
            )


def _is_others_placing(phrase: Phrase, state: GameState) -> bool:
    """Tell whether a phrase puts a card on a start square of the side that waits."""
    starts = state.to_move.opponent.start_squares
    return bool(phrase.cards and phrase.squares and phrase.squares[0] in starts)
