"""Playing the moves of a record's text, and checking its labels against them."""

import re
from itertools import pairwise, takewhile

import attrs

from ebbeflut._core.components import Card, Side
from ebbeflut._core.errors import InvalidValueError, NotationError
from ebbeflut._core.legality import is_legal, legal_moves
from ebbeflut._core.moves import END_TURN, AnyMove, Draw, Move
from ebbeflut._core.position import Phase, Position
from ebbeflut._core.refusals import IllegalMoveError
from ebbeflut._core.states import GameState
from ebbeflut._core.transitions import advance, apply_move, ends_turn
from ebbeflut._records.errors import RecordError, RecordTextError, warn
from ebbeflut._records.record import Record, ReplayError
from ebbeflut._records.record_text.phrases import WHOLE_TURN, Form, Phrase, phrases_in
from ebbeflut._records.record_text.shorthand import spelt_out
from ebbeflut._records.source import Span
from ebbeflut._records.transcript import Transcript
from ebbeflut._records.variations import check_variation

ONE_GAME = "a record holds only one game"
NEEDS_A_HASH = "if this is a title or a remark, put a '#' before it"
_FLUT_FIRST = "Flut may set up first only if Ebbe's set-up follows at once"
_NEXT_TURN = "this comment looks like the next turn; to have it played, drop the '#'"
_MOVE_IN_CODE = r"(?i)(?:draw|place|left|up)[ :]++[^\s,]++|[^\s,]++"
_NOTES = (Form.COMMENT, Form.MARK, Form.VARIATION)
_Found = list[tuple[Phrase, re.Match[str]]]


class Replay:
    """Plays a game's moves, and adds each ``end`` that the text implies."""

    def __init__(self, empty: Record, text: Span) -> None:
        self.game = Transcript(empty)
        self._text = text
        self._deal_is_known = empty.deal_is_known
        self._comments: dict[int, list[Span]] = {}
        self._variations: dict[int, list[tuple[AnyMove, ...]]] = {}
        self._turn, self._opens_turn, self._is_swapped = 1, True, False
        self._has_number = self._has_side = False
        self._pile: int | None = None  # The 3 of '7. Ebbe 3 C4 z1'.
        self._last_form = Form.COMMENT

    def play_all(self) -> None:
        """Play the whole text."""
        phrases = list(phrases_in(self._text.text))
        if self.game.state.in_setup and self.game.state.to_move is Side.EBBE:
            phrases = self._with_ebbe_first(phrases)
        for (phrase, match), (after, rest) in pairwise(phrases + phrases[-1:]):
            try:
                self._take(phrase, match, after)
            except (IllegalMoveError, InvalidValueError) as error:
                if after.form is Form.UNKNOWN and "\n" not in rest[0]:
                    raise self._unknown(rest) from None  # A typo has cut it short.
                word = self._text.part(match, phrase.form.name)
                if isinstance(error, ReplayError):
                    raise RecordTextError(error, *word.place) from None
                raise word.error(str(error)) from None

    def end_the_game(self) -> None:
        """Add an ``end``, if that finishes the game."""
        state = self.game.state
        if is_legal(state, END_TURN) and apply_move(state, END_TURN).is_over:
            self._play(END_TURN)

    def record(self) -> Record:
        """Return the game so far."""
        texts = {n: "\n".join(c.text for c in cs) for n, cs in self._comments.items()}
        record = self.game.record(texts)
        variations = self._variations  # Setting them replays the game.
        return attrs.evolve(record, variations=variations) if variations else record

    def warn_of_turn_in_comment(self) -> None:
        """Warn if a comment below the last move holds a turn, as '#4 Flut a5 w5'."""
        for comment in self._comments.get(len(self.game.moves), ()):
            turn = WHOLE_TURN.search(comment.text)
            if turn and not self.game.state.is_over:
                warn(_NEXT_TURN, *comment.part(turn).place)

    def _with_ebbe_first(self, phrases: _Found) -> _Found:
        """Swap the two set-ups if Flut's is first. At a table they are made at once."""
        above = list(takewhile(lambda found: found[0].form in _NOTES, phrases))
        flut = _set_up(phrases[len(above) :], Side.FLUT)
        ebbe = _set_up(phrases[len(above + flut) :], Side.EBBE)
        if flut and not ebbe:
            word = self._text.part(flut[0][1], flut[0][0].form.name)
            raise word.error(f"Ebbe is to move here, on y1, z1 or z2; {_FLUT_FIRST}")
        self._is_swapped = bool(flut)
        return above + ebbe + flut + phrases[len(above + ebbe + flut) :]

    def _take(self, phrase: Phrase, match: re.Match[str], after: Phrase) -> None:
        # Within a labelled turn, only a new line can be the other side's.
        is_own = "\n" not in match[0] and (self._has_side or self._has_number)
        form, move = phrase.form, phrase.move
        if move is not None and (is_own or is_legal(self.game.state, move)):
            self._play(move, phrase.cards)
        elif form is Form.NUMBER:
            is_pile = self._has_number and after.form is Form.PATH and after.cards
            if is_pile and self._opens_turn and re.search(r"\b[1-5](\.0)?$", match[0]):
                self._pile = phrase.number
            else:
                self._check_number(phrase.number or 0)
        elif form is Form.SIDE_LABEL:
            self._check_side(phrase.side)
        elif form in _NOTES:
            self._take_note(form, match)
            return
        elif form is Form.HANDOVER:
            if not self._opens_turn:
                self._play(END_TURN)
            elif self._last_form is not Form.END:
                self._end_if_legal()
        elif form is Form.UNKNOWN:
            raise self._unknown(match)
        else:
            if not is_own:
                self._end_if_the_other_goes_on(phrase)
            self._play_shorthand(phrase)
        self._last_form = form

    def _take_note(self, form: Form, match: re.Match[str]) -> None:
        count = len(self.game.moves)
        if form is Form.VARIATION:
            words = self._text.part(match, "moves").find_all(_MOVE_IN_CODE)
            moves = tuple(word.read(Move.parse) for word in words)
            check_variation(self.game.state, moves, count)
            self._variations.setdefault(count, []).append(moves)
        else:
            start = match.start(form.name) + (form is Form.COMMENT)
            comment = self._text.slice(start, match.end())
            self._comments.setdefault(count, []).append(comment)

    def _check_number(self, number: int) -> None:
        if self._is_swapped and max(number, self._turn) <= 2:
            number = 3 - number
        if number != self._turn:
            self._end_if_legal()
        if number != self._turn:
            fault = f"this is turn {self._turn}, not {number}"
            if number > self._turn and self._opens_turn:
                fault = f"a turn is missing, or its number is wrong: {fault}"
            hint = f"; {ONE_GAME}, and a new one needs a blank line" * (number == 1)
            raise InvalidValueError(fault + (hint or self._what_is_owed()))
        self._has_number = True

    def _check_side(self, side: Side | None) -> None:
        follows_number = self._has_number and self._opens_turn
        if side is not self.game.state.to_move and not follows_number:
            self._end_if_legal()
        if (state := self.game.state).is_over:
            raise InvalidValueError(f"the game is over, and {ONE_GAME}")
        if side is not state.to_move:
            owed = self._what_is_owed()
            raise InvalidValueError(f"{state.to_move} is to move here{owed}")
        self._has_side = True

    def _what_is_owed(self) -> str:
        verbs = (str(move).split(":")[0] for move in legal_moves(self.game.state))
        choice = " or ".join(map(repr, dict.fromkeys(verbs)))
        return "" if self._opens_turn else f"; the turn before must go on with {choice}"

    def _end_if_legal(self) -> None:
        if is_legal(self.game.state, END_TURN):
            self._play(END_TURN)

    def _end_if_the_other_goes_on(self, phrase: Phrase) -> None:
        state = self.game.state
        own = self._legal_reading(phrase, state)
        is_others_draw = phrase.cards and phrase.placer is state.to_move.opponent
        if state.phase is Phase.PUSH and is_others_draw and not own:
            self._play(END_TURN)  # If a push is missing, this says so.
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
        """Return a phrase's moves in code, or nothing unless the first are legal."""
        try:
            moves = spelt_out(phrase, state, self._deal_is_known)
        except InvalidValueError:
            return ""
        return " ".join(map(str, moves)) if _are_legal(state, moves[:depth]) else ""

    def _play_shorthand(self, phrase: Phrase) -> None:
        state = self.game.state
        if self._pile or self._repeats_a_card(phrase):
            phrase = phrase._replace(form=Form.DRAW, number=self._pile)
            self._pile = None
        moves = spelt_out(phrase, state, self._deal_is_known)
        if type(moves[0]) is Draw and (placer := phrase.placer):
            draws_again = placer is state.to_move and state.phase is Phase.PUSH
            if draws_again or not (placer is state.to_move or self._has_side):
                missing = f"{placer.opponent}'s turn is missing"
                raise InvalidValueError(f"{missing}, or this move has a typo")
        for move in moves:
            self._play(move, phrase.cards)

    def _repeats_a_card(self, phrase: Phrase) -> bool:
        """Tell whether 'C4 z1' can only be the draw that is due, wherever C4 lies."""
        state = self.game.state
        may_draw = phrase.form is Form.PATH and phrase.cards and state.owes_draw
        may_place = not phrase.squares or phrase.placer is state.to_move
        return bool(may_draw and may_place) and not self._legal_reading(phrase, state)

    def _play(self, move: AnyMove, cards: dict[Side, Card] | None = None) -> None:
        before = self.game.state
        lacks_card = type(move) is Draw and not (cards or self._deal_is_known)
        if lacks_card and is_legal(before, move):
            need = f"each draw needs its card, as in '{move}=C4'"
            raise InvalidValueError(f"without a deal, {need}")
        self.game.play(move, cards[before.to_move] if cards else None)
        self._opens_turn = ends_turn(before, move)
        if self._opens_turn:
            self._turn += 1
            self._has_number = self._has_side = False

    def _unknown(self, match: re.Match[str]) -> RecordError:
        """Make the error for an unknown phrase, from what the strict parsers say."""
        word = self._text.part(match, "word")
        try:
            move = Move.parse(word.text)
        except NotationError as error:
            return word.error(f"{error}; {NEEDS_A_HASH}")
        if match["shown"] is not None:
            shown = self._text.part(match, "shown")
            if not isinstance(move, Draw):
                return shown.error(f"only a draw shows a card, not '{move}'")
            shown.read(Card.parse)
        return self._text.part(match, "UNKNOWN").unexpected("one move, then a space")


def _are_legal(position: Position, moves: list[AnyMove]) -> bool:
    """Tell whether moves can be made in a row, whichever card a draw shows."""
    for move in moves[:-1]:
        if not is_legal(position, move):
            return False
        is_draw = type(move) is Draw
        card = position.undrawn_cards(position.to_move)[0] if is_draw else None
        position = advance(position, move, card=card)
    return is_legal(position, moves[-1])


def _set_up(phrases: _Found, side: Side) -> _Found:
    """Return the phrases up to a placing or typo, and its remarks, if that side's."""
    label, closing = None, (*_NOTES, Form.HANDOVER)
    for end, (phrase, _) in enumerate(phrases, start=1):
        label = phrase.side if phrase.form is Form.SIDE_LABEL else label
        if phrase.squares or phrase.form is Form.UNKNOWN:
            if (label or phrase.placer or Side.EBBE) is not side:
                break
            rest = takewhile(lambda found: found[0].form in closing, phrases[end:])
            return [*phrases[:end], *rest]
    return []
