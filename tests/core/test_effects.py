import pytest

import ebbeflut as ef
from tests.support.diagrams import OVERSIGHTS

BOARD = """
    .      .   A1  .  A2
    c3     .   .   .  .
    d4,B1  B4  .   .  .
    e5     .   .   .  .
    B2     .   .   .  E3
"""


def expected(seat, move, **fields):
    for name in fields.keys() & {"card", "covers", "uncovers"}:
        fields[name] = seat.card(fields[name])
    for name in fields.keys() & {"origin", "destination"}:
        fields[name] = seat.square(fields[name])
    return ef.Effect(seat.move(move), seat.side, **fields)


@pytest.mark.parametrize(
    ("move", "card", "fields"),
    [
        ("up:w3", "B4", {"destination": "w4"}),
        ("up:v3", "B1", {"destination": "v4", "uncovers": "d4", "scored": True}),
        ("left:v3", "B1", {"uncovers": "d4", "lost": True}),
        ("up:x5", "A1", {"lost": True}),
    ],
)
def test_pushes(seat, move, card, fields):
    effect = ef.effect(seat.state(BOARD), seat.move(move))
    assert effect == expected(seat, move, card=card, origin=move[-2:], **fields)


def test_a_placing_covers(seat):
    effect = ef.effect(seat.state(BOARD, drawn="C4"), seat.move("place:z1"))
    assert effect == expected(
        seat, "place:z1", card="C4", destination="z1", covers="E3"
    )


def test_a_draw_shows_no_card(seat):
    assert ef.effect(seat.state(BOARD), ef.Draw(1)) == expected(seat, "draw:1")


@pytest.mark.parametrize(
    ("scored", "fields"), [("A3", {}), ("b5 c1", {"card": "b5", "fined": True})]
)
def test_a_challenge_shows_the_fine(seat, scored, fields):
    state = seat.state("a1  a2  .  .  .", rules=OVERSIGHTS, scored=scored)
    assert ef.effect(state, ef.Challenge()) == expected(seat, "challenge", **fields)
