"""Reading the lines of a record that are not moves."""

import re
from itertools import islice

from ebbeflut._formats.record_writer import RECORD_VERSION, RULE_NAMES
from ebbeflut._formats.source import Span, version_problem
from ebbeflut._records.record import Record
from ebbeflut._rules.outcomes import outcome
from ebbeflut._values.cards import Card
from ebbeflut._values.checks import quote
from ebbeflut._values.deal import Deal, deal_defects
from ebbeflut._values.piles import Piles
from ebbeflut._values.position import Rules
from ebbeflut._values.sides import Side
from ebbeflut._values.state import GameState

_FIELD = re.compile(
    r"(?P<key>ebbeflut\s++record\b|(?:rules|result|deal\s++(?:ebbe|flut))(?=\s*+:))"
    r"\s*+:?\s*+(?P<value>.*)",
    re.IGNORECASE,
)
_RESULT = re.compile(r"ebbe\s++([0-9]{1,9})[\s,]++flut\s++([0-9]{1,9})", re.IGNORECASE)
_ONE_GAME = " (if a second game begins here: a record holds only one game)"


class Header:
    """The version, tags, rules, deal and result, as far as they have been read."""

    def __init__(self) -> None:
        self._tags: dict[str, str] = {}
        self._fields: dict[str, Span] = {}
        self._is_closed = False

    def add_tag(self, line: Span, name: str, value: str) -> None:
        """Take a tag."""
        if self._is_closed:
            raise line.error(f"a tag must come before the moves{_ONE_GAME}")
        if name in self._tags:
            raise line.error(f"the tag {quote(name)} is given twice{_ONE_GAME}")
        self._tags[name] = value

    def read_line(self, line: Span) -> bool:
        """Take the line if it is one of the header's, and tell whether it was."""
        if not (match := _FIELD.fullmatch(line.text)):
            return False
        key, value = " ".join(match["key"].lower().split()), line.part(match, "value")
        if key in self._fields:
            raise line.error(f"{key!r} is given twice{_ONE_GAME}")
        if self._is_closed and key != "result":
            raise line.error(f"{key!r} must come before the moves{_ONE_GAME}")
        if key == "ebbeflut record":
            _check_version(value)  # At once: the rest may be in a newer grammar.
        self._fields[key] = value
        return True

    def begin(self) -> Record:
        """Close the header, and return the game before its first move."""
        self._is_closed = True
        if (deal := self._deal()) is None:
            return Record.from_play((), (), self._rules(), self._tags)
        return Record(deal, (), self._rules(), self._tags)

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
            return Deal(_piles(ebbe, Side.EBBE), _piles(flut, Side.FLUT))
        if (half := ebbe or flut) is not None:
            raise half.error("a deal needs both lines, 'deal Ebbe:' and 'deal Flut:'")
        return None

    def check_result(self, state: GameState) -> None:
        """Compare a stated result with what the moves have led to."""
        if (field := self._fields.get("result")) is None:
            return
        if not (match := _RESULT.fullmatch(field.text)):
            raise field.unexpected("a result such as 'Ebbe 4, Flut 1'")
        if (real := outcome(state)) is None:
            raise field.error("there is a result, but the moves stop before the end")
        if (real.ebbe, real.flut) != (int(match[1]), int(match[2])):
            raise field.error(
                f"the moves give Ebbe {real.ebbe}, Flut {real.flut}, "
                f"not {quote(field.text)}"
            )


def _check_version(field: Span) -> None:
    if not re.fullmatch("[0-9]{1,9}", field.text):
        raise field.unexpected("the format's version number")
    if problem := version_problem(int(field.text), RECORD_VERSION):
        raise field.error(problem)


def _piles(field: Span, side: Side) -> Piles:
    piles = tuple(
        tuple(read_card(name, side) for name in pile.find_all(r"[^\s,]+"))
        for pile in field.split("/")
    )
    if defects := list(islice(deal_defects(side, piles), 5)):
        raise field.error("invalid deal: " + "; ".join(defects))
    return piles


def read_card(name: Span, side: Side) -> Card:
    """Read a card in either case, since a record tells the side by the context."""
    card = name.read(Card.parse)
    return Card(side, card.letter, card.number)
