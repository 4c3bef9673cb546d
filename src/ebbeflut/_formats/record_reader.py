"""Reading a record from text, as people type it."""

import re
from collections import defaultdict

import attrs

from ebbeflut._formats.record_header import Header, read_card
from ebbeflut._formats.source import Span, lines_of
from ebbeflut._formats.tags import parse_tag
from ebbeflut._records.errors import RecordTextError, ReplayError
from ebbeflut._records.record import Record
from ebbeflut._records.transcript import Transcript
from ebbeflut._rules.legality import is_legal, legal_moves
from ebbeflut._rules.transitions import ends_turn
from ebbeflut._values.errors import InvalidValueError, NotationError
from ebbeflut._values.moves import Draw, Move

# Whatever is not a space or a comma matches one of these, so nothing is skipped.
_WORD = re.compile(
    r"""
    (?P<number> [0-9]{1,9} ) (?: \s*+ [.)] | (?= \s ) )
    | (?P<side> ebbe | flut ) (?: \s*+ : | (?! [^\s,] ) )
    | (?P<move> (?: draw | place | left | up ) (?: \s*+ : | \s ) \s*+ [^\s,=]++
              | [^\s,] [^\s,=]*+ )
      (?: \s*+ = \s*+ (?P<card> [^\s,]*+ ) )?
    """,
    re.VERBOSE | re.IGNORECASE,
)


def parse_record(text: str) -> Record:
    """Read one game from :doc:`record text <record-text>`, and check it.

    >>> record = ef.parse_record("draw:3=C4 place:z1")
    >>> record.final_state.board
    Board.parse('z1=C4')

    Raises:
        RecordTextError: For an illegal move. It has the valid part of the game.
        NotationError: For any other fault, with its line and column.
    """
    reader = _Reader()
    for line in lines_of(text):
        reader.read_line(line)
    return reader.finish()


class _Reader:
    """Collects the header, and from the first move on follows the game."""

    def __init__(self) -> None:
        self.header = Header()
        self.game: Transcript | None = None
        self.remarks: defaultdict[int, list[str]] = defaultdict(list)
        self.opens_turn = True
        self.turn = 1
        self.has_deal = False

    def read_line(self, line: Span) -> None:
        line = line.stripped()
        if is_tag := line.text.startswith("["):
            name, value, rest = parse_tag(line)
            self.header.add_tag(line, name, value)
            line = rest
        content, *comment = line.split("#", 1)
        content = content.stripped()
        if content.text:
            if is_tag:
                raise content.unexpected("the end of the line after a tag")
            if not self.header.read_line(content):
                self.read_moves(content)
        if comment:
            count = len(self.game.moves) if self.game else 0
            self.remarks[count].append(comment[0].text)

    def read_moves(self, line: Span) -> None:
        for match in _WORD.finditer(line.text):
            word = line.part(match)
            if match["move"]:
                card = None if match["card"] is None else line.part(match, "card")
                self.play(line.part(match, "move"), card)
            elif match["number"]:
                self.check_number(word, int(match["number"]))
            else:
                self.check_side(word, match["side"])

    def check_side(self, word: Span, name: str) -> None:
        state = self.begun().state
        if state.is_over:
            raise word.error("the game is over, so no turn can follow")
        if name.lower() != state.to_move.value:
            raise word.error(f"{state.to_move} is to move here{self.hint()}")

    def check_number(self, word: Span, number: int) -> None:
        if number == 1 and self.turn > 1:
            raise word.error("turn 1 comes again, but a record holds only one game")
        if number != self.turn:
            raise word.error(f"this is turn {self.turn}, not {number}{self.hint()}")

    def hint(self) -> str:
        if self.opens_turn:
            return ""
        kinds = dict.fromkeys(
            str(move).split(":")[0] for move in legal_moves(self.begun().state)
        )
        return f"; the turn before must go on with {' or '.join(map(repr, kinds))}"

    def play(self, word: Span, shown: Span | None) -> None:
        move = word.read(Move.parse)
        game = self.begun()
        if shown is not None and not isinstance(move, Draw):
            raise shown.error(f"only a draw shows a card, not '{move}'")
        card = None if shown is None else read_card(shown, game.state.to_move)
        before = game.state
        try:
            if isinstance(move, Draw) and card:
                game.draw(move, card)
            elif (
                isinstance(move, Draw) and not self.has_deal and is_legal(before, move)
            ):
                raise word.error(
                    f"without a deal, each draw needs its card, as in '{move}=C4'"
                )
            else:
                game.play(move)
        except ReplayError as error:
            error.record = self.record()
            raise RecordTextError(error, word.line, word.column) from None
        except InvalidValueError as error:
            raise word.error(str(error)) from None
        self.opens_turn = ends_turn(before, move)
        self.turn += self.opens_turn

    def begun(self) -> Transcript:
        if self.game is None:
            empty = self.header.begin()
            self.game, self.has_deal = Transcript(empty), empty.deal_is_known
        return self.game

    def record(self) -> Record:
        comments = {count: "\n".join(lines) for count, lines in self.remarks.items()}
        return attrs.evolve(self.begun().record(), comments=comments)

    def finish(self) -> Record:
        game = self.begun()
        if not self.has_deal and not game.moves:
            raise NotationError("there is no game here: no deal and no move", 1, 1)
        self.header.check_result(game.state)
        return self.record()
