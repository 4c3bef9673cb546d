"""The headers of a game: version, tags, rules, deal or start, and result."""

import re
from itertools import islice

from ebbeflut._core.cards import Card
from ebbeflut._core.checks import quote
from ebbeflut._core.deal import Deal, Piles, deal_defects
from ebbeflut._core.errors import InvalidValueError
from ebbeflut._core.position import Rules
from ebbeflut._core.sides import Side
from ebbeflut._records.position_text import read_position
from ebbeflut._records.record import Record, record_from
from ebbeflut._records.record_text import writer
from ebbeflut._records.record_text.lines import FIELD, NAME, Kind, Line, player_or_tag
from ebbeflut._records.record_text.shorthand import CARDS
from ebbeflut._records.record_text.tags import parse_tag
from ebbeflut._records.source import Span, version_problem

_SCORE = re.compile(r"ebbe\s++([0-9]{1,9})[\s,]++flut\s++([0-9]{1,9})", re.IGNORECASE)
_FORFEIT = re.compile(
    r"""(?: after \s++ ([0-9]{1,9}) \s++ moves? [\s,]++ )?
        (ebbe|flut) \s++ (?: resigned | (lost \s++ on \s++ time) )""",
    re.VERBOSE | re.IGNORECASE,
)
# Before a further name on a line: 'Ebbe: Anna vs. Flut: Ben, Date: 2026-05-01'.
_NEXT_NAME = re.compile(
    r"""\s (?i: vs\.? | - ) \s++ (?= (?i: ebbe | flut ) \ *+ : )
      | (?<! & ) \s (?= (?i: ebbe | flut ) \ *+ : )
      | [,;\t] \ *+ (?= (?i: ebbe | flut ) \ *+ [:;\t] | [A-Z] \w*+ : \s )""",
    re.VERBOSE,
)


class Header:
    """The headers of one game, as far as they have been read."""

    def __init__(self) -> None:
        self._tags: dict[str, str] = {}
        self._fields: dict[str, Span] = {}

    @property
    def has_start(self) -> bool:
        """Whether there is a game even if no move follows."""
        return "start" in self._fields or "deal ebbe" in self._fields

    @property
    def has_score(self) -> bool:
        """Whether a result says that the game was played to its end."""
        field = self._fields.get("result")
        return field is not None and not _FORFEIT.fullmatch(field.text)

    def read(self, line: Line) -> Span | None:
        """Take a tag, name or field, and return the comment that follows it."""
        if line.kind is Kind.TAG:
            name, value, comment = parse_tag(line.content)
            self._add_tag(line.content, name, value)
            return comment
        if line.kind is Kind.NAME:
            self._read_names(line.content)
        else:
            self._read_field(line.content, line.key.removesuffix(":"))
        return line.comment

    def _read_names(self, line: Span) -> None:
        parts = _NEXT_NAME.split(line.text.strip(" ,;\t"))
        names = [match for part in parts if (match := NAME.match(part))]
        for name in names if len(names) == len(parts) else NAME.finditer(line.text):
            value = name["value"].strip(" ,;\t")
            self._add_tag(line, player_or_tag(name["name"]), value)

    def _add_tag(self, line: Span, name: str, value: str) -> None:
        if name in self._tags:
            raise line.error(f"the tag {quote(name)} is given twice")
        self._tags[name] = value

    def _read_field(self, line: Span, key: str) -> None:
        if not (match := FIELD.match(line.text)):
            raise line.unexpected("a header such as 'rules: default'")
        if key in self._fields:
            raise line.error(f"{key!r} is given twice")
        value = self._fields[key] = line.part(match, "value")
        if key == "ebbeflut record":  # At once: the rest may be in a newer grammar.
            if not re.fullmatch("[0-9]{1,9}", value.text):
                raise value.unexpected("the format's version number")
            if problem := version_problem(int(value.text), writer.FORFEIT_VERSION):
                raise value.error(problem)

    def empty_record(self) -> Record:
        """Return the game before its first move."""
        deal, rules = self._deal(), self._rules()
        if "start" in self._fields:
            return self._from_start(self._fields["start"], deal, rules)
        if deal is None:
            return Record.from_play((), (), rules, self._tags)
        return Record(deal, (), rules, self._tags)

    def _require_version(self, needed: int, feature: str) -> None:
        version = self._fields.get("ebbeflut record")
        if version is not None and int(version.text) < needed:
            raise version.error(f"{feature} needs version {needed}")

    def _from_start(self, field: Span, deal: Deal | None, rules: Rules) -> Record:
        self._require_version(writer.START_VERSION, "a start")
        if deal is not None:
            raise field.error("a start has its own piles, so leave out the deal")
        try:
            start = read_position(field)
        except InvalidValueError as error:
            raise field.error(str(error)) from None
        if "rules" in self._fields and rules != start.rules:
            name = writer.RULE_NAMES[start.rules.oversights]
            raise self._fields["rules"].unexpected(f"{name!r}, as in the start")
        return record_from(start, self._tags)

    def _rules(self) -> Rules:
        if (field := self._fields.get("rules")) is None:
            return Rules()
        if field.text.lower() not in (names := writer.RULE_NAMES.values()):
            raise field.unexpected(" or ".join(map(repr, names)))
        return Rules(field.text.lower() == writer.RULE_NAMES[True])

    def _deal(self) -> Deal | None:
        ebbe, flut = (self._fields.get(f"deal {side.value}") for side in Side)
        if ebbe is not None and flut is not None:
            return Deal(_piles(ebbe, Side.EBBE), _piles(flut, Side.FLUT))
        if (half := ebbe or flut) is not None:
            raise half.error("a deal needs both lines, 'deal Ebbe:' and 'deal Flut:'")
        return None

    def with_result(self, record: Record) -> Record:
        """Check a stated result against the moves, and apply it if it is a forfeit."""
        if (field := self._fields.get("result")) is None:
            return record
        real, count = record.outcome, len(record.moves)
        if forfeit := _FORFEIT.fullmatch(field.text):
            self._require_version(writer.FORFEIT_VERSION, "a forfeit")
            if int(forfeit[1] or count) != count:
                raise field.error(f"the game has {count} moves, not {forfeit[1]}")
            if real is not None:
                raise field.error("a game that was played to its end has no forfeit")
            side = Side.parse(forfeit[2])
            return record.forfeit(side, "time" if forfeit[3] else "resigned")
        if not (score := _SCORE.fullmatch(field.text)):
            raise field.unexpected("a result such as 'Ebbe 4, Flut 1'")
        if real is None:
            raise field.error("there is a result, but the moves stop before the end")
        if (real.ebbe, real.flut) != (int(score[1]), int(score[2])):
            given = f"Ebbe {real.ebbe}, Flut {real.flut}"
            raise field.error(f"the moves give {given}, not {quote(field.text)}")
        return record


def _piles(field: Span, side: Side) -> Piles:
    names = [pile.split() for pile in field.text.lower().replace(",", " ").split("/")]
    if not all(name in CARDS[side] for pile in names for name in pile):
        for word in field.find_all(r"[^\s,/]+"):
            word.read(Card.parse)  # Its error names the mistyped card.
    piles = tuple(tuple(CARDS[side][name] for name in pile) for pile in names)
    if defects := list(islice(deal_defects(side, piles), 5)):
        raise field.error("invalid deal: " + "; ".join(defects))
    return piles
