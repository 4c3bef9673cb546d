"""Writing a record as text."""

from collections.abc import Iterator
from itertools import groupby

from ebbeflut._core.checks import require
from ebbeflut._core.deal import piles_text
from ebbeflut._core.errors import InvalidValueError
from ebbeflut._core.hidden import observe
from ebbeflut._records.dealing import is_new_game
from ebbeflut._records.position_text import position_text
from ebbeflut._records.record import Record
from ebbeflut._records.record_text.tags import format_tag
from ebbeflut._records.source import MAX_INPUT

START_VERSION = 2
FORFEIT_VERSION = 3
_FORFEIT_WORDS = {"resigned": "resigned", "time": "lost on time"}
RULE_NAMES = {False: "default", True: "oversights"}
_INDENT = "   "


def format_record(record: Record, *, with_deal: bool | None = None) -> str:
    """Write a game as :doc:`record text </record-text>`.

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
            lie. By default it is written if :attr:`Record.deal_is_known`. Tags are
            written either way, and the ``Seed`` tag of ``play_game`` reveals the deal.

    Raises:
        InvalidValueError: If ``with_deal=False`` would leave nothing of a game that is
            only dealt, or if tags and comments make the text too large to be read back.
    """
    require("record", record, Record)
    has_only_a_deal = record.deal_is_known and not (record.moves or record.outcome)
    if with_deal is False and has_only_a_deal and is_new_game(record.start):
        raise InvalidValueError("with no deal and no move, there is no game to write")
    if with_deal is None:
        with_deal = record.deal_is_known
    require("with_deal", with_deal, bool)
    gap = [""] if record.moves else []  # A lone comment must touch its own game.
    text = "\n".join([*_header(record, with_deal), *gap, *_turns(record)]) + "\n"
    if len(text.encode()) > MAX_INPUT:
        raise InvalidValueError(
            f"the record's text would be over the limit of {MAX_INPUT:,} bytes; "
            "shorten its tags or comments"
        )
    return text


def _header(record: Record, with_deal: bool) -> Iterator[str]:
    start = record.start
    needs_start = not (is_new_game(start) and (with_deal or record.moves))
    version = START_VERSION if needs_start else 1
    yield f"ebbeflut record {FORFEIT_VERSION if record.forfeit_reason else version}"
    for name, value in record.tags.items():
        yield format_tag(name, value)
    yield f"rules: {RULE_NAMES[record.rules.oversights]}"
    if needs_start:
        yield f"start: {position_text(start if with_deal else observe(start))}"
    elif with_deal:
        yield f"deal Ebbe: {piles_text(record.deal.ebbe)}"
        yield f"deal Flut: {piles_text(record.deal.flut)}"
    # The result stands before the moves, so that a file that was cut short fails.
    if (result := record.outcome) and record.forfeit_reason:
        count, words = len(record.moves), _FORFEIT_WORDS[record.forfeit_reason]
        moves = "1 move" if count == 1 else f"{count} moves"
        yield f"result: after {moves}, {result.forfeited_by} {words}"
    elif result:
        yield f"result: Ebbe {result.ebbe}, Flut {result.flut}"


def _turns(record: Record) -> Iterator[str]:
    yield from _comment(record, 0)
    numbered = enumerate(record.steps(), start=1)
    for turn, steps in groupby(numbered, lambda pair: pair[1].turn):
        line = ""
        for count, step in steps:
            line = f"{line or f'{turn}. {step.before.to_move}'} {step}"
            if count in record.comments:
                yield line
                yield from _comment(record, count)
                line = _INDENT
        if line != _INDENT:
            yield line


def _comment(record: Record, count: int) -> list[str]:
    lines = record.comments.get(count, "").splitlines()
    return [f"# {line}".rstrip() for line in lines]
