"""The headers of a game: version, tags, rules, deal or start, and result."""

import re
from itertools import islice

from ebbeflut._core.checks import quote
from ebbeflut._core.components import Card, Side
from ebbeflut._core.deal import Deal, Piles, deal_defects
from ebbeflut._core.errors import InvalidValueError
from ebbeflut._core.position import Rules
from ebbeflut._records.position_text import read_position
from ebbeflut._records.record import Record
from ebbeflut._records.record_text import slips, writer
from ebbeflut._records.record_text.lines import (
    FORFEIT,
    NAME,
    VERSION,
    Kind,
    Line,
    player_or_tag,
)
from ebbeflut._records.record_text.phrases import CARDS, SIDE, pattern
from ebbeflut._records.record_text.tags import parse_tag
from ebbeflut._records.source import Span, check_version

# Matches 'Ebbe 4, Flut 1' or 'Flut 1, Ebbe 4'.
_SCORE = pattern(
    rf"""(?P<side> {SIDE} ) [\s:]++ (?P<points> [0-9]{{1,9}} ) [\s,]++
         (?! (?P=side) ) {SIDE} [\s:]++ (?P<others> [0-9]{{1,9}} )"""
)
# Matches 'Flut resigned' or 'after 10 moves, Flut resigned'.
_FORFEIT = pattern(
    rf"(?: after \s++ (?P<count> [0-9]{{1,9}} ) \s++ moves? [\s,]++ )? {FORFEIT}"
)
# Matches what separates the names in 'Ebbe: Anna vs. Flut: Ben, Date: 2026-05-01'.
_NEXT_NAME = pattern(
    rf"""(?<= [\w.)?] ) (?: \ vs\.?\  | \ ?[/|] | \ [-\u2013]\  | \ \  ) \ *+
         (?= {SIDE} \ *+ : )
       | [,;|\t] \ *+ (?= {SIDE} \ *+ [:;,|\t] | (?-i: [A-Z] ) \w*+ : \s )"""
)
# Matches the 'Ebbe: Anna' of 'Ebbe: Anna Flut: Ben', which only a space separates.
_ONE_WORD_NAME = pattern(rf"^ ( {SIDE} :\ \w++ ) (?= \ {SIDE} : )")
# Matches 'Ebbe: Anna gegen Flut: Ben'. Such a line is refused, since nothing tells
# where the first name ends.
_TWO_NAMES = pattern(rf"^{SIDE} \W [^(]*? \w:\s | . (?<! ebbe\ &\  ) \b {SIDE} \ *+ :")


class Header:
    """The headers of one game, as far as they have been read."""

    def __init__(self, lines: list[Line]) -> None:
        self.tags: dict[str, str] = {}
        self._has_version = any(line.key == VERSION for line in lines)
        self._result_line: Line | None = None
        self._fields: dict[str, Span] = {}

    @property
    def has_start(self) -> bool:
        """Whether there is a game even if no move follows."""
        return "start" in self._fields or "deal ebbe" in self._fields

    @property
    def implies_last_end(self) -> bool:
        """Whether the ``end`` that finishes the game may be left out."""
        if (result := self._fields.get("result")) is None:
            # Without a result, imply the 'end' only in typed notes. A text with a
            # version line comes from the library, which writes every 'end'.
            return not self._has_version
        return not _FORFEIT.fullmatch(result.text)

    def read(self, line: Line) -> str:
        """Store a tag, name or header, and return any comment on its line."""
        if line.kind is Kind.TAG:
            name, value, comment = parse_tag(line.value, self._has_version)
            self._add_tag(line.whole, name, value)
            return comment
        if line.kind is Kind.NAME:
            for part in _NEXT_NAME.split(_ONE_WORD_NAME.sub(r"\1,", line.value.text)):
                self._add_name(line.whole, part)
        else:
            if line.is_footer:
                self._result_line = line
            self._add_field(line.value, line.key.removesuffix(":"))
        return line.body

    def _add_name(self, line: Span, text: str) -> None:
        if not (name := NAME.match(text)) or _TWO_NAMES.search(text):
            raise line.unexpected("one name on each line, as 'Ebbe: Anna'")
        self._add_tag(line, player_or_tag(name["name"]), name["value"].strip(" ,;\t"))

    def _add_tag(self, line: Span, name: str, value: str) -> None:
        if name in self.tags:
            raise line.error(f"the tag {quote(name)} is given twice")
        self.tags[name] = value

    def _add_field(self, value: Span, key: str) -> None:
        if key in self._fields:
            raise value.error(f"{key!r} is given twice")
        self._fields[key] = value
        if key == "ebbeflut record":
            # Check the version at once, since later lines may be in a newer grammar.
            if not re.fullmatch("[0-9]{1,9}", value.text):
                raise value.unexpected("the format's version number")
            check_version(int(value.text), writer.REMARK_VERSION, value.error)

    def empty_record(self) -> Record:
        """Return the game before its first move."""
        ebbe, flut = (self._fields.get(f"deal {side.value}") for side in Side)
        if start := self._fields.get("start"):
            if ebbe or flut:
                raise start.error("a start has its own piles, so leave out the deal")
            return self._from_start(start)
        if ebbe and flut:
            return Record(_deal(ebbe, flut), (), self._rules(), self.tags)
        if half := ebbe or flut:
            raise half.error("a deal needs both lines, 'deal Ebbe:' and 'deal Flut:'")
        return Record.from_play((), (), self._rules(), self.tags)

    def _from_start(self, field: Span) -> Record:
        self._require_version(writer.START_VERSION, "a start")
        try:
            start = read_position([field])
        except InvalidValueError as error:
            raise field.error(str(error)) from None
        if "rules" in self._fields and self._rules() != start.rules:
            name = writer.RULE_NAMES[start.rules.oversights]
            raise self._fields["rules"].unexpected(f"{name!r}, as in the start")
        return Record.from_state(start, tags=self.tags)

    def _rules(self) -> Rules:
        field = self._fields.get("rules", Span(writer.RULE_NAMES[False], 1))
        if field.text.lower() not in (names := writer.RULE_NAMES.values()):
            raise field.unexpected(" or ".join(f"'rules: {name}'" for name in names))
        return Rules(field.text.lower() == writer.RULE_NAMES[True])

    def _require_version(self, needed: int, feature: str) -> None:
        version = self._fields.get("ebbeflut record")
        if version and int(version.text) < needed:
            raise version.error(f"{feature} needs version {needed}; change this number")

    def finish(self, record: Record) -> Record:
        """Check a stated result against the moves, and apply it if it is a forfeit."""
        if record.variations:
            self._require_version(writer.VARIATION_VERSION, "a variation")
        if (field := self._fields.get("result")) is None:
            return record
        real, count = record.outcome, len(record.moves)
        if forfeit := _FORFEIT.fullmatch(field.text):
            self._require_version(writer.FORFEIT_VERSION, "a forfeit")
            if int(forfeit["count"] or count) != count:
                raise field.error(f"the game has {count} moves, not {forfeit['count']}")
            if real is not None:
                raise field.error("a game that was played to its end has no forfeit")
            side = Side.parse(forfeit["loser"])
            return record.forfeit(side, "time" if forfeit["time"] else "resigned")
        if not (score := _SCORE.fullmatch(field.text)):
            assert self._result_line is not None
            raise field.error(slips.bad_result(self._result_line, self.tags))
        if real is None:
            cause = slips.why_game_goes_on(record.final_state)
            raise field.error(
                f"there is a result, but the moves stop before the end: {cause}"
            )
        side = Side.parse(score["side"])
        stated = {side: int(score["points"]), side.opponent: int(score["others"])}
        if stated != {Side.EBBE: real.ebbe, Side.FLUT: real.flut}:
            given = f"Ebbe {real.ebbe}, Flut {real.flut}"
            raise field.error(f"the moves give {given}, not {quote(field.text)}")
        return record


def _deal(ebbe: Span, flut: Span) -> Deal:
    piles = _piles(ebbe, Side.EBBE), _piles(flut, Side.FLUT)
    try:
        return Deal(*piles)
    except InvalidValueError:
        # Find out which side's line is at fault, so that the error can point to it.
        for side, field, own in zip(Side, (ebbe, flut), piles, strict=True):
            if defects := list(islice(deal_defects(side, own), 5)):
                raise field.error("invalid deal: " + "; ".join(defects)) from None
        raise


def _piles(field: Span, side: Side) -> Piles:
    cards = CARDS[side]
    names = [pile.split() for pile in field.text.lower().replace(",", " ").split("/")]
    if not all(name in cards for pile in names for name in pile):
        for word in field.find_all(r"[^\s,/]+"):
            word.read(Card.parse)  # This raises an error that names the mistyped card.
    return tuple(tuple(cards[name] for name in pile) for pile in names)
