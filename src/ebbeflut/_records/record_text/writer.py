"""Writing a record as text."""

from collections.abc import Iterator

from ebbeflut._core.checks import require
from ebbeflut._core.deal import piles_text
from ebbeflut._core.errors import InvalidValueError
from ebbeflut._core.hidden import observe
from ebbeflut._core.moves import moves_text
from ebbeflut._records.dealing import is_new_game
from ebbeflut._records.position_text import format_position
from ebbeflut._records.record import Record
from ebbeflut._records.record_text.tags import format_tag
from ebbeflut._records.source import MAX_INPUT
from ebbeflut._records.steps import by_turn
from ebbeflut._records.variations import Variation, have_comments

# The version of the format that first had each feature.
START_VERSION = 2
FORFEIT_VERSION = 3
VARIATION_VERSION = 4
REMARK_VERSION = 5  # A comment on a variation.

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
            lie. With ``False``, the tags ``Seed`` and ``MatchSeed`` are left out too.
            A deal that is not :attr:`known <Record.deal_is_known>` is never written.

    Raises:
        InvalidValueError: If ``with_deal=False`` would leave nothing of a game that is
            only dealt, or if tags and comments make the text too large to be read back.

    .. versionchanged:: 3.0.0
       ``with_deal=True`` does the same as the default.
    """
    require("record", record, Record)
    has_only_a_deal = record.deal_is_known and not (record.moves or record.outcome)
    if with_deal is False and has_only_a_deal and is_new_game(record.start):
        raise InvalidValueError("with no deal and no move, there is no game to write")
    if with_deal is not None and not require("with_deal", with_deal, bool):
        record = record.without_deal()
    with_deal = record.deal_is_known and with_deal is not False
    # Without moves, write no blank line: a comment below one would be read as part of
    # the next game.
    gap = [""] if record.moves else []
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
    yield f"ebbeflut record {_oldest_version(record, needs_start)}"
    for name, value in record.tags.items():
        yield format_tag(name, value)
    yield f"rules: {RULE_NAMES[record.rules.oversights]}"
    if needs_start:
        yield f"start: {format_position(start if with_deal else observe(start))}"
    elif with_deal:
        yield f"deal Ebbe: {piles_text(record.deal.ebbe)}"
        yield f"deal Flut: {piles_text(record.deal.flut)}"
    # Write the result above the moves, so that reading a truncated file is an error.
    if (result := record.outcome) and record.forfeit_reason:
        count, words = len(record.moves), _FORFEIT_WORDS[record.forfeit_reason]
        moves = "1 move" if count == 1 else f"{count} moves"
        yield f"result: after {moves}, {result.forfeited_by} {words}"
    elif result:
        yield f"result: Ebbe {result.ebbe}, Flut {result.flut}"


def _oldest_version(record: Record, needs_start: bool) -> int:
    """Return the oldest version that fits the game, so old releases can read it."""
    if have_comments(record.variations):
        return REMARK_VERSION
    if record.variations:
        return VARIATION_VERSION
    if record.forfeit_reason:
        return FORFEIT_VERSION
    return START_VERSION if needs_start else 1


def _turns(record: Record) -> Iterator[str]:
    yield from _notes(record, 0)
    noted = {*record.comments, *record.variations}
    for moment, steps in by_turn(record.steps()):
        line = f"{steps[0].turn}. {steps[0].before.to_move}"
        for count, step in enumerate(steps, start=moment + 1):
            line += f" {step}"
            if count in noted:
                yield line
                yield from _notes(record, count)
                line = _INDENT
        if line != _INDENT:
            yield line


def _notes(record: Record, count: int) -> Iterator[str]:
    """Yield the lines of the comment and the variations that follow ``count`` moves."""
    for line in record.comments.get(count, "").splitlines():
        yield f"# {line}".rstrip()
    for variation in record.variations.get(count, ()):
        yield variation_line(variation)


def variation_line(variation: Variation) -> str:
    """Write a variation with its comment."""
    line = f"variation: {moves_text(variation)}"
    return f"{line} # {variation.comment}" if variation.comment else line
