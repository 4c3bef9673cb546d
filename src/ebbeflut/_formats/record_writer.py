"""Writing a record as text."""

from collections.abc import Iterator

from ebbeflut._formats.source import MAX_INPUT
from ebbeflut._formats.tags import format_tag
from ebbeflut._records.record import Record
from ebbeflut._rules.outcomes import outcome
from ebbeflut._rules.transitions import ends_turn
from ebbeflut._values.checks import require
from ebbeflut._values.errors import InvalidValueError
from ebbeflut._values.moves import Draw
from ebbeflut._values.piles import piles_text

RECORD_VERSION = 1
RULE_NAMES = {False: "default", True: "oversights"}


def format_record(record: Record, *, with_deal: bool = True) -> str:
    """Write a game as :doc:`record text <record-text>`.

    >>> moves = map(ef.Move.parse, ["draw:1", "place:z1", "draw:2"])
    >>> record = ef.Record(ef.Deal.from_seed(7), moves, tags={"Ebbe": "Anna"})
    >>> print(ef.format_record(record, with_deal=False))
    ebbeflut record 1
    [Ebbe "Anna"]
    rules: default
    <BLANKLINE>
    1. Ebbe draw:1=B3 place:z1
    2. Flut draw:2=b4

    Args:
        record: The game.
        with_deal: Whether to write the deal, which shows where the face-down cards
            lie. Without it the text holds only what the players have seen.

    Raises:
        InvalidValueError: If the text could not be read back, because it has neither
            deal nor move, or because tags and comments make it too large.
    """
    require("record", record, Record)
    require("with_deal", with_deal, bool)
    if not (with_deal or record.moves):
        raise InvalidValueError("with no deal and no move, there is no game to write")
    lines = [*_header(record, with_deal), "", *_turns(record)]
    text = "\n".join(lines).rstrip() + "\n"
    if len(text.encode()) > MAX_INPUT:
        raise InvalidValueError(
            f"the record's text would be over the limit of {MAX_INPUT:,} bytes; "
            "shorten its tags or comments"
        )
    return text


def _header(record: Record, with_deal: bool) -> Iterator[str]:
    yield f"ebbeflut record {RECORD_VERSION}"
    for name, value in record.tags.items():
        yield format_tag(name, value)
    yield f"rules: {RULE_NAMES[record.rules.oversights]}"
    if with_deal:
        yield f"deal Ebbe: {piles_text(record.deal.ebbe)}"
        yield f"deal Flut: {piles_text(record.deal.flut)}"
    # The result stands before the moves, so that a file that was cut short fails.
    if result := outcome(record.final_state):
        yield f"result: Ebbe {result.ebbe}, Flut {result.flut}"


def _turns(record: Record) -> Iterator[str]:
    yield from _comment(record, 0)
    states, turn, opens_turn = record.states(), 1, True
    words: list[str] = []
    for count, move in enumerate(record.moves, start=1):
        before, after = states[count - 1 : count + 1]
        if not words:
            words.append(f"{turn}. {before.to_move}" if opens_turn else "   ")
        shows_card = isinstance(move, Draw)
        words.append(f"{move}={after.drawn_card}" if shows_card else str(move))
        opens_turn = ends_turn(before, move)
        turn += opens_turn
        if opens_turn or count in record.comments or count == len(record.moves):
            yield " ".join(words)
            yield from _comment(record, count)
            words = []


def _comment(record: Record, count: int) -> list[str]:
    return [
        f"# {line}".rstrip() for line in record.comments.get(count, "").splitlines()
    ]
