"""Playing the moves of a record's text, and collecting its comments and variations."""

import re
from itertools import takewhile

import attrs

from ebbeflut._core.components import Card, Side
from ebbeflut._core.errors import InvalidValueError
from ebbeflut._core.legality import is_legal
from ebbeflut._core.moves import END_TURN, AnyMove, Draw
from ebbeflut._core.states import GameState
from ebbeflut._core.transitions import apply_move
from ebbeflut._records.errors import warn
from ebbeflut._records.record import Record
from ebbeflut._records.record_text.body import Body
from ebbeflut._records.record_text.phrases import (
    NOTES,
    WHOLE_TURN,
    Form,
    Found,
    Phrase,
    phrases_in,
)
from ebbeflut._records.record_text.shorthand import spelt_out
from ebbeflut._records.record_text.slips import unknown_word
from ebbeflut._records.record_text.turns import Turns
from ebbeflut._records.record_text.variation import read_variation
from ebbeflut._records.source import Span
from ebbeflut._records.transcript import Transcript
from ebbeflut._records.variations import Variation

_FLUT_FIRST = "Flut may set up first only if Ebbe's set-up follows at once"
_NEXT_TURN = "this comment looks like the next turn; to have it played, drop the '#'"


class Replay(Turns):
    """Plays the main line of a game."""

    def __init__(self, empty: Record, body: Body) -> None:
        super().__init__(empty.final_state, body, empty.tags, empty.deal_is_known)
        self._game = Transcript(empty)
        self._comments: dict[int, list[Span]] = {}
        self._variations: dict[int, list[Variation]] = {}

    def play_all(self) -> None:
        """Play the whole text."""
        phrases = phrases_in(self.body.text)
        if self.state.in_setup and self.state.to_move is Side.EBBE:
            phrases = self._with_ebbe_first(phrases)
        self.follow(phrases)

    def end_the_game(self) -> None:
        """Add an ``end``, if that finishes the game."""
        if is_legal(self.state, END_TURN) and apply_move(self.state, END_TURN).is_over:
            self._play(END_TURN)

    def record(self) -> Record:
        """Return the game so far."""
        texts = {
            count: "\n".join(comment.text for comment in comments)
            for count, comments in self._comments.items()
        }
        record = self._game.record(texts)
        if not self._variations:
            return record  # Skip `evolve`, which would replay the whole game.
        return attrs.evolve(record, variations=self._variations)

    def warn_of_turn_in_comment(self) -> None:
        """Warn if a comment below the last move holds a turn, as '#4 Flut a5 w5'."""
        for comment in self._comments.get(len(self._game.moves), ()):
            # Skip the cells of a table, where the headings tell comments from moves.
            turn = None if comment.heading else WHOLE_TURN.search(comment.text)
            if turn and not self.state.is_over:
                warn(_NEXT_TURN, *comment.part(turn).place)

    def _add(self, move: AnyMove, card: Card | None) -> GameState:
        lacks_card = type(move) is Draw and not (card or self.deal_is_known)
        if lacks_card and is_legal(self.state, move):
            need = f"each draw needs its card, as in '{move}=C4'"
            raise InvalidValueError(f"without a deal, {need}")
        self._game.play(move, card)
        return self._game.state

    def _spelt_out(self, phrase: Phrase, state: GameState) -> list[AnyMove]:
        return spelt_out(phrase, state, self.deal_is_known)

    def _take_note(self, form: Form, match: re.Match[str]) -> None:
        count = len(self._game.moves)
        if form is Form.VARIATION:
            variation = read_variation(match, self, self._game)
            self._variations.setdefault(count, []).append(variation)
        else:
            group = "remark" if form is Form.COMMENT else form.name
            self._comments.setdefault(count, []).append(self.body.part(match, group))

    def _with_ebbe_first(self, phrases: list[Found]) -> list[Found]:
        """Swap the set-ups if Flut's is written first. At a table both act at once."""
        above = list(takewhile(lambda found: found[0].form in NOTES, phrases))
        flut = _set_up(phrases[len(above) :], Side.FLUT)
        ebbe = _set_up(phrases[len(above + flut) :], Side.EBBE)
        if flut and not ebbe:
            for phrase, match in flut:
                if phrase.form is Form.UNKNOWN:
                    raise unknown_word(self.body, match, self.tags)
            word = self.body.part(flut[0][1], flut[0][0].form.name)
            raise word.error(f"Ebbe is to move here, on y1, z1 or z2; {_FLUT_FIRST}")
        # Flut's set-up may be numbered 1, as it was written, or 2, as it is played.
        numbers = [phrase.number for phrase, _ in flut if phrase.form is Form.NUMBER]
        self._first_numbers_are_swapped = bool(flut) and numbers[:1] != [2]
        return above + ebbe + flut + phrases[len(above + ebbe + flut) :]


def _set_up(phrases: list[Found], side: Side) -> list[Found]:
    """Return a side's set-up with its remarks, if the phrases begin with it.

    A set-up ends with the first square, or with an unknown word, which may be a
    mistyped square. If it has neither, it ends before the other side's label.
    """
    label, closing = None, (*NOTES, Form.HANDOVER)
    for end, (phrase, _) in enumerate(phrases, start=1):
        if phrase.form is Form.SIDE_LABEL:
            if label not in (None, phrase.side):
                return phrases[: end - 1] if label is side else []
            label = phrase.side
        if phrase.squares or phrase.form is Form.UNKNOWN:
            if (label or phrase.placer or Side.EBBE) is not side:
                break
            rest = takewhile(lambda found: found[0].form in closing, phrases[end:])
            return [*phrases[:end], *rest]
    return []
