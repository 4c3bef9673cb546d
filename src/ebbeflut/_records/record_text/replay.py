"""Playing the moves of a record's text, and checking its labels against them."""

import re
from collections import defaultdict
from functools import reduce
from itertools import pairwise, takewhile

from ebbeflut._core.cards import Card
from ebbeflut._core.errors import InvalidValueError, NotationError
from ebbeflut._core.legality import is_legal, legal_moves
from ebbeflut._core.moves import END_TURN, AnyMove, Draw, Move
from ebbeflut._core.position import Phase
from ebbeflut._core.refusals import IllegalMoveError
from ebbeflut._core.sides import Side
from ebbeflut._core.states import GameState
from ebbeflut._core.transitions import apply_move, ends_turn
from ebbeflut._records.errors import RecordError, RecordTextError, ReplayError
from ebbeflut._records.record import Record
from ebbeflut._records.record_text.shorthand import Form, Phrase, phrases_in, spelt_out
from ebbeflut._records.source import Span
from ebbeflut._records.transcript import Transcript

ONE_GAME = "a record holds only one game"
_FLUT_FIRST = "; Flut may set up first only if Ebbe's set-up follows at once"
_LONGEST_GAME = 20_000  # In characters.
_REMARKS = (Form.COMMENT, Form.MARK)
_Found = list[tuple[Phrase, re.Match[str]]]


class Replay:
    """Plays a game's moves, and adds each ``end`` that the text implies."""

    def __init__(self, empty: Record, text: Span) -> None:
        self.game = Transcript(empty)
        self._text = text
        self._deal_is_known = empty.deal_is_known
        self._remarks: defaultdict[int, list[Span]] = defaultdict(list)
        self._turn, self._opens_turn, self._is_swapped = 1, True, False
        self._has_number = self._has_side = False
        self._pile: int | None = None  # The 3 of '7. Ebbe 3 C4 z1'.
        self._last_form = Form.COMMENT

    def play_all(self, *, is_finished: bool) -> None:
        """Play the whole text. The last ``end`` of a finished game may be missing."""
        phrases = list(phrases_in(self._text.text))
        if self._is_first_set_up() and (swapped := _with_ebbe_first(phrases)):
            phrases, self._is_swapped = swapped, True
        for (phrase, match), (after, rest) in pairwise(phrases + phrases[-1:]):
            try:
                self._take(phrase, match, after)
            except (ReplayError, InvalidValueError) as error:
                if after.form is Form.UNKNOWN and "\n" not in rest[0]:
                    raise self._unknown(rest) from None  # A typo has cut it short.
                place = self._text.part(match, phrase.form.name)
                if isinstance(error, ReplayError):
                    raise RecordTextError(error, place.line, place.column) from None
                raise place.error(str(error)) from None
        if is_finished:
            self._end_if_legal()

    def record(self) -> Record:
        """Return the game so far."""
        texts = {n: "\n".join(r.text for r in rs) for n, rs in self._remarks.items()}
        return self.game.record(texts)

    def turn_in_comment(self) -> Span | None:
        """Return the end of a comment below the last move, if it reads as a turn."""
        is_over = self.game.state.is_over
        for whole in () if is_over else self._remarks.get(len(self.game.moves), ()):
            remark = whole.slice(max(0, len(whole.text) - _LONGEST_GAME))
            found = list(phrases_in(re.sub("[,;]", " ", remark.text)))
            end = list(takewhile(lambda f: f[0].form is not Form.UNKNOWN, found[::-1]))
            is_labelled = any(p.side or p.form is Form.NUMBER for p, _ in end)
            if any(p.is_whole for p, _ in end) and (is_labelled or end == found[::-1]):
                return remark.part(end[-1][1], end[-1][0].form.name)
        return None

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
        elif form in _REMARKS:
            start = match.start(form.name) + (form is Form.COMMENT)
            remark = self._text.slice(start, match.end())
            self._remarks[len(self.game.moves)].append(remark)
            return
        elif form is Form.HANDOVER:
            if not self._opens_turn:
                self._play(END_TURN)
            elif self._last_form is not Form.END:
                self._end_if_legal()
        elif form is Form.UNKNOWN:
            raise self._unknown(match)
        else:
            phrase = phrase._replace(number=self._pile or phrase.number)
            self._pile = None
            if not is_own:
                self._end_if_the_other_goes_on(phrase)
            self._play_shorthand(phrase, match[0])
        self._last_form = form

    def _check_number(self, number: int) -> None:
        if self._is_swapped and max(number, self._turn) <= 2:
            number = 3 - number
        if number == self._turn + 1:
            self._end_if_legal()
        if number != self._turn:
            may_end = not self._opens_turn and is_legal(self.game.state, END_TURN)
            due = self._turn + (may_end and number > self._turn)
            fault = f"this is turn {due}, not {number}"
            if number > due and (may_end or self._opens_turn):
                fault = f"a turn is missing, or its number is wrong: {fault}"
            elif number > due:
                fault += self._what_is_owed()
            raise InvalidValueError(f"{fault}; {ONE_GAME}" if number == 1 else fault)
        self._has_number = True

    def _check_side(self, side: Side | None) -> None:
        follows_number = self._has_number and self._opens_turn
        if side is not self.game.state.to_move and not follows_number:
            self._end_if_legal()
        state = self.game.state
        if state.is_over:
            raise InvalidValueError(f"the game is over, and {ONE_GAME}")
        if side is not state.to_move:
            hint = _FLUT_FIRST if self._is_first_set_up() else self._what_is_owed()
            raise InvalidValueError(f"{state.to_move} is to move here{hint}")
        self._has_side = True

    def _is_first_set_up(self) -> bool:
        state = self.game.state
        return state.in_setup and state.to_move is Side.EBBE and not self.game.moves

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
        if state.phase is Phase.PUSH and _is_others_draw(phrase, state) and not own:
            self._play(END_TURN)  # If a push is missing, this says so.
        elif is_legal(state, END_TURN):
            after = apply_move(state, END_TURN)
            others = self._legal_reading(phrase, after, depth=2 if own else 1)
            if own and others:
                raise InvalidValueError(
                    f"turn {self._turn}: this could mean {state.to_move}'s '{own}', or "
                    f"'end' and {after.to_move}'s '{others}'; name the side"
                )
            if others or (not own and phrase.form is Form.DRAW and after.owes_draw):
                self._play(END_TURN)

    def _legal_reading(self, phrase: Phrase, state: GameState, depth: int = 1) -> str:
        """Return a phrase's moves in code, or nothing unless the first are legal."""
        try:
            moves = spelt_out(phrase, state, self._deal_is_known)
            reduce(apply_move, moves[:depth], state)
        except (InvalidValueError, IllegalMoveError):
            return ""
        return " ".join(map(str, moves))

    def _play_shorthand(self, phrase: Phrase, text: str) -> None:
        state = self.game.state
        try:
            is_fluts = text.islower() and not self._has_side
            if is_fluts and self._is_first_set_up() and _is_others_draw(phrase, state):
                square = f"{phrase.squares[0]} is no start square of Ebbe's"
                raise InvalidValueError(square + _FLUT_FIRST)
            moves = spelt_out(phrase, state, self._deal_is_known)
            is_new_turn = self._last_form is Form.SIDE_LABEL and type(moves[0]) is Draw
            if is_new_turn and state.phase is Phase.PUSH:
                raise InvalidValueError(f"{state.to_move.opponent}'s turn is missing")
        except InvalidValueError as error:
            raise InvalidValueError(f"turn {self._turn}: {error}") from None
        for move in moves:
            self._play(move, phrase.cards)

    def _play(self, move: AnyMove, cards: dict[Side, Card] | None = None) -> None:
        before = self.game.state
        if type(move) is Draw and cards:
            self.game.draw(move, cards[before.to_move])
        elif type(move) is Draw and not self._deal_is_known and is_legal(before, move):
            need = f"each draw needs its card, as in '{move}=C4'"
            raise InvalidValueError(f"turn {self._turn}: without a deal, {need}")
        else:
            self.game.play(move)
        self._opens_turn = ends_turn(before, move)
        if self._opens_turn:
            self._turn += 1
            self._has_number = self._has_side = False

    def _unknown(self, match: re.Match[str]) -> RecordError:
        """Make the error for an unknown phrase, from what the strict parsers say."""
        word = self._text.part(match, "word")
        try:
            move = Move.parse(word.text.removesuffix("/"))  # That was a comma.
        except NotationError as error:
            is_word = not re.search("[0-9]", word.text)
            may_be_text = is_word or "\n" in match[0] or not self.game.moves
            hint = "; if this is a title or a remark, put a '#' before it"
            return word.error(f"{error}{hint if may_be_text else ''}")
        if match["shown"] is not None:
            shown = self._text.part(match, "shown")
            if not isinstance(move, Draw):
                return shown.error(f"only a draw shows a card, not '{move}'")
            shown.read(Card.parse)
        return self._text.part(match, "UNKNOWN").unexpected("one move, then a space")


def _is_others_draw(phrase: Phrase, state: GameState) -> bool:
    """Tell whether a phrase puts a card on a start square of the side that waits."""
    starts = state.to_move.opponent.start_squares
    return bool(phrase.cards and phrase.squares and phrase.squares[0] in starts)


def _with_ebbe_first(phrases: _Found) -> _Found | None:
    """Swap the two set-ups if Flut's is first. At a table they are made at once."""
    above = list(takewhile(lambda found: found[0].form is Form.COMMENT, phrases))
    flut = _set_up(phrases[len(above) :], Side.FLUT)
    ebbe = flut and _set_up(phrases[len(above + flut) :], Side.EBBE)
    opening = above + ebbe + flut
    return opening + phrases[len(opening) :] if ebbe else None


def _set_up(phrases: _Found, side: Side) -> _Found:
    """Return the phrases up to a placing or typo, and its remarks, if that side's."""
    label, closing = None, (*_REMARKS, Form.HANDOVER)
    for end, (phrase, _) in enumerate(phrases, start=1):
        label = phrase.side if phrase.form is Form.SIDE_LABEL else label
        if phrase.squares or phrase.form is Form.UNKNOWN:
            is_fluts = bool(set(phrase.squares[:1]) & set(Side.FLUT.start_squares))
            if (label or (Side.FLUT if is_fluts else Side.EBBE)) is not side:
                break
            rest = takewhile(lambda found: found[0].form in closing, phrases[end:])
            return [*phrases[:end], *rest]
    return []
