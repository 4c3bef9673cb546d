"""Reading the lines of a record that are not moves."""

import re
from itertools import islice

from ebbeflut._core.cards import DECKS, Card
from ebbeflut._core.checks import quote
from ebbeflut._core.deal import Deal, Piles, deal_defects
from ebbeflut._core.errors import InvalidValueError
from ebbeflut._core.position import Rules
from ebbeflut._core.sides import Side
from ebbeflut._records.position_text import read_position
from ebbeflut._records.record import Record, record_from
from ebbeflut._records.record_text.lines import FIELD, NAME
from ebbeflut._records.record_text.tags import parse_tag
from ebbeflut._records.record_text.writer import (
    ANY_START_VERSION,
    FORFEIT_VERSION,
    RULE_NAMES,
)
from ebbeflut._records.source import Span, version_problem

_RESULT = re.compile(r"ebbe\s++([0-9]{1,9})[\s,]++flut\s++([0-9]{1,9})", re.IGNORECASE)
_FORFEIT = re.compile(
    r"""(?: after \s++ ([0-9]{1,9}) \s++ moves? [\s,]++ )?
        (ebbe|flut) \s++ (?: resigned | (lost \s++ on \s++ time) )""",
    re.VERBOSE | re.IGNORECASE,
)
_SECOND_NAME = re.compile(r"(?<=[\s,;])(?:ebbe|flut)\s*+:", re.IGNORECASE)
_ONE_GAME = " (if a second game begins here: a record holds only one game)"
# A record tells a card's side by the context, whatever the case of its letter.
_CARDS = {side: {str(card).lower(): card for card in DECKS[side]} for side in Side}


class Header:
    """The version, tags, rules, start and result, as far as they have been read."""

    def __init__(self) -> None:
        self._tags: dict[str, str] = {}
        self._fields: dict[str, Span] = {}

    @property
    def has_start(self) -> bool:
        """Whether there is a game even if no move follows."""
        return "start" in self._fields or "deal ebbe" in self._fields

    @property
    def has_result(self) -> bool:
        """Whether a result is stated."""
        field = self._fields.get("result")
        return field is not None and not _FORFEIT.fullmatch(field.text)

    def read_tag(self, line: Span) -> Span | None:
        """Take a tag, and return the comment that follows it."""
        name, value, rest = parse_tag(line)
        self._add_tag(line, name, value)
        content, *comment = rest.split("#", 1)
        if content.text.replace(",", " ").replace(";", " ").strip():
            raise content.stripped().unexpected("the end of the line after a tag")
        return comment[0] if comment else None

    def read_name(self, line: Span) -> None:
        """Take a tag in the form ``Ebbe: Anna``, or two such for the two sides."""
        match = NAME.match(line.text)
        assert match is not None
        name, value = match["name"], match["value"]
        is_side = name.lower() in ("ebbe", "flut")
        if second := is_side and _SECOND_NAME.search(value):
            value = value[: second.start()]
        self._add_tag(line, name.title() if is_side else name, value.strip(" ,;\t"))
        if second and NAME.match(rest := match["value"][second.start() :]):
            self.read_name(line.slice(len(line.text) - len(rest)))

    def _add_tag(self, line: Span, name: str, value: str) -> None:
        if name in self._tags:
            raise line.error(f"the tag {quote(name)} is given twice{_ONE_GAME}")
        self._tags[name] = value

    def read_field(self, line: Span) -> None:
        """Take the version, the rules, half of the deal, the start or the result."""
        if not (match := FIELD.match(line.text)):
            raise line.unexpected("a header such as 'rules: default'")
        key, value = " ".join(match["key"].lower().split()), line.part(match, "value")
        if key in self._fields:
            raise line.error(f"{key!r} is given twice{_ONE_GAME}")
        if key == "ebbeflut record":
            _check_version(value)  # At once: the rest may be in a newer grammar.
        self._fields[key] = value

    def empty_record(self) -> Record:
        """Return the game before its first move."""
        deal, rules = self._deal(), self._rules()
        if "start" in self._fields:
            return self._from_start(self._fields["start"], deal, rules)
        if deal is None:
            return Record.from_play((), (), rules, self._tags)
        return Record(deal, (), rules, self._tags)

    def _from_start(self, field: Span, deal: Deal | None, rules: Rules) -> Record:
        version = self._fields.get("ebbeflut record")
        if version is not None and int(version.text) < ANY_START_VERSION:
            raise version.error(f"a start needs version {ANY_START_VERSION}")
        if deal is not None:
            raise field.error("a start has its own piles, so leave out the deal")
        try:
            start = read_position(field)
        except InvalidValueError as error:
            raise field.error(str(error)) from None
        if "rules" in self._fields and rules != start.rules:
            name = RULE_NAMES[start.rules.oversights]
            raise self._fields["rules"].unexpected(f"{name!r}, as in the start")
        return record_from(start, self._tags)

    def _rules(self) -> Rules:
        if (field := self._fields.get("rules")) is None:
            return Rules()
        for oversights, name in RULE_NAMES.items():
            if field.text.lower() == name:
                return Rules(oversights)
        raise field.unexpected(" or ".join(map(repr, RULE_NAMES.values())))

    def _deal(self) -> Deal | None:
        ebbe, flut = (self._fields.get(f"deal {side.value}") for side in Side)
        if ebbe is not None and flut is not None:
            return _read_deal({Side.EBBE: ebbe, Side.FLUT: flut})
        if (half := ebbe or flut) is not None:
            raise half.error("a deal needs both lines, 'deal Ebbe:' and 'deal Flut:'")
        return None

    def with_result(self, record: Record) -> Record:
        """Check a stated result against the moves, and apply it if it is a forfeit."""
        if (field := self._fields.get("result")) is None:
            return record
        if match := _FORFEIT.fullmatch(field.text):
            if match[1] and int(match[1]) != len(record.moves):
                raise field.error(
                    f"there are {len(record.moves)} moves, not {match[1]}"
                )
            if record.outcome:
                raise field.error("a game that is played to its end has no forfeit")
            side = Side.parse(match[2])
            return record.forfeit(side, "time" if match[3] else "resigned")
        if not (match := _RESULT.fullmatch(field.text)):
            raise field.unexpected("a result such as 'Ebbe 4, Flut 1'")
        if (real := record.outcome) is None:
            raise field.error("there is a result, but the moves stop before the end")
        if (real.ebbe, real.flut) != (int(match[1]), int(match[2])):
            raise field.error(
                f"the moves give Ebbe {real.ebbe}, Flut {real.flut}, "
                f"not {quote(field.text)}"
            )
        return record


def _check_version(field: Span) -> None:
    if not re.fullmatch("[0-9]{1,9}", field.text):
        raise field.unexpected("the format's version number")
    if problem := version_problem(int(field.text), FORFEIT_VERSION):
        raise field.error(problem)


def _read_deal(fields: dict[Side, Span]) -> Deal:
    piles = {side: _piles(field, side) for side, field in fields.items()}
    try:
        return Deal(*piles.values())
    except InvalidValueError:
        defects = {s: list(islice(deal_defects(s, piles[s]), 5)) for s in Side}
    side = next(side for side in Side if defects[side])
    raise fields[side].error("invalid deal: " + "; ".join(defects[side]))


def _piles(field: Span, side: Side) -> Piles:
    cards = _CARDS[side]
    piles = [pile.split() for pile in field.text.lower().replace(",", " ").split("/")]
    if not all(name in cards for pile in piles for name in pile):
        for name in field.find_all(r"[^\s,/]+"):
            name.read(Card.parse)
    return tuple(tuple(cards[name] for name in pile) for pile in piles)
