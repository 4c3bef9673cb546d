import hashlib
from itertools import chain

import attrs
import pytest
from hypothesis import given
from hypothesis import strategies as st

import ebbeflut as ef
from tests.support.diagrams import cards

DEAL = ef.Deal.from_seed(7)


def test_seeds_are_pinned_for_every_release():
    assert repr(DEAL) == (
        "<Deal ebbe='B3 D5 A1 B5 C4 / E1 C3 E2 A2 D2 / C1 A3 E4 B2 A5 /"
        " B1 A4 B4 E5 E3 / D3 C5 C2 D4 D1' flut='d4 b5 c5 c1 d1 / b4 e3"
        " b1 e4 c3 / e1 b3 d3 e2 b2 / c2 a2 a4 a1 c4 / d2 a3 a5 d5 e5'>"
    )


@given(st.integers())
def test_a_seed_follows_the_documented_algorithm(seed):
    def key(card):
        return hashlib.sha256(f"ebbeflut deal {seed:x} {card}".encode()).digest()

    deal = ef.Deal.from_seed(seed)
    assert attrs.evolve(deal) == deal
    for piles in (deal.ebbe, deal.flut):
        assert list(chain(*piles)) == sorted(chain(*piles), key=key)


def test_lists_are_frozen():
    deal = ef.Deal([list(pile) for pile in DEAL.ebbe], list(DEAL.flut))
    assert (deal, hash(deal)) == (DEAL, hash(DEAL))


@pytest.mark.parametrize(
    ("first_pile", "cause"),
    [
        ("A1 A1 A3 A4 A5", "A1 appears twice; Ebbe's piles lack A2$"),
        ("A1 A2 A3 A4", "Ebbe's piles lack A5"),
        ("a1 A2 A3 A4 A5", "Ebbe's piles hold Flut's a1"),
        ("A1 A2 A3 A4 A5 B1", "pile 1 has 6 cards"),
    ],
)
def test_a_bad_deal_names_the_cards(first_pile, cause):
    others = [cards(" ".join(x + n for n in "12345")) for x in "BCDE"]
    with pytest.raises(ef.InvalidValueError, match=cause):
        ef.Deal([cards(first_pile), *others], DEAL.flut)
