import re
from types import SimpleNamespace
from xml.etree import ElementTree

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

import ebbeflut as ef
from tests.support.diagrams import OVERSIGHTS, Seat, cards
from tests.support.strategies import any_states

EBBE, FLUT = ef.Side
SVG = "{http://www.w3.org/2000/svg}"
BOARD = ef.Board.parse("y1=A1 z1=C3,A4 v5=b2")
STATE = ef.build_state(
    BOARD, to_move=FLUT, drawn_card=cards("e5")[0], scored=cards("E1"), lost=cards("a1")
)


def svg(value, **options):
    return ElementTree.fromstring(ef.render_svg(value, **options))


def texts(picture):
    return {
        t.text: (float(t.get("x")), float(t.get("y")))
        for t in picture.iter(SVG + "text")
    }


def test_text_from_fluts_seat():
    assert ef.render_text(STATE, seat=FLUT, mark_clashes=True).splitlines() == [
        "Ebbe   score 1   lost 0   piles 5 5 5 5 1",
        "    z        y        x        w        v",
        "1  [A4*:2 ] [A1*   ]  .        .        .",
        "2  [.     ]  .        .        .        .",
        "3   .        .        .        .        .",
        "4   .        .        .        .       [.     ]",
        "5   .        .        .       [.     ] [b2    ]",
        "Flut   score 0   lost 1   piles 5 5 5 5 2",
        "Flut to place e5",
    ]


@pytest.mark.parametrize(
    ("row", "options", "status"),
    [
        (". . . . .", {"in_setup": True}, "Set-up: Ebbe to draw"),
        ("a1 a2 . . .", {"rules": OVERSIGHTS}, "Ebbe to challenge or draw"),
        (
            "A1 A2 . . .",
            {"rules": OVERSIGHTS, "owes_correction": True},
            "Ebbe to correct",
        ),
        ("A1 A2 . . .", {"left": ""}, "Ebbe to push"),
        (". . . . .", {"left": "a1"}, "Ebbe to end"),
        (". . . . .", {"left": "", "scored": "a1"}, "Game over: Flut wins 1-0"),
    ],
)
def test_the_status_line(row, options, status):
    assert str(Seat(EBBE).state(row, **options)).endswith("\n" + status)


@pytest.mark.parametrize("value", [BOARD, STATE, ef.observe(STATE)], ids=range(3))
def test_values_draw_themselves(value):
    assert str(value) == f"{value}" == ef.render_text(value)
    assert value._repr_svg_() == ef.render_svg(value)
    printed = []
    value._repr_pretty_(SimpleNamespace(text=printed.append), False)
    assert printed == [str(value)]


@given(any_states, st.sampled_from(ef.Side))
def test_any_state_gives_ascii_and_an_svg_that_can_share_a_page(state, seat):
    assert ef.render_text(state, seat=seat, mark_clashes=True).isascii()
    picture = svg(state, seat=seat, mark_clashes=True, arrows=ef.legal_moves(state))
    for element in picture.iter():
        assert not {"id", "class", "style"} & element.attrib.keys()
        assert element.tag != SVG + "style"
    shown = {text for text in texts(picture) if re.fullmatch("[A-Ea-e][1-5]", text)}
    on_top = {state.drawn_card, *map(state.board.top, ef.Square)} - {None}
    assert shown == set(map(str, on_top))


def test_the_near_seat_has_its_start_squares_at_the_lower_right(seat):
    places = texts(svg(seat.board("A1 . . . A2"), seat=seat.side))
    (left, y), (right, _) = (places[seat.turn(name)] for name in ("A1", "A2"))
    assert left < 0 < right
    assert y > 0


@pytest.mark.parametrize(
    ("move", "near", "far"), [("up:z1", -90, 90), ("left:z1", 180, 0)]
)
def test_arrows_point_the_movers_way(seat, move, near, far):
    state = seat.state(". . . . A3\n. . . A1 A2")
    push = seat.move(move)
    for value, item in [
        (state, push),
        (state.board, push),
        (ef.Board(), ef.effect(state, push)),
    ]:
        for view, angle in ((seat.side, near), (seat.side.opponent, far)):
            picture = ef.render_svg(value, seat=view, arrows=[item])
            assert re.findall(r"rotate\((.*?)\)", picture) == [str(angle)]


def test_clashes_are_marked_only_on_request():
    def red(**options):
        return ef.render_svg(BOARD, **options).count("#d6362b")

    assert (red(), red(mark_clashes=True)) == (0, 3)


@given(st.text(st.characters()))
@example('</title><script>&"\x00\ud800')
def test_a_title_is_only_ever_text(title):
    picture = svg(BOARD, title=title)
    assert len(list(picture.iter())) == len(list(svg(BOARD).iter()))
    if title.isprintable():
        assert (picture.find(SVG + "title").text or "") == title


@pytest.mark.parametrize(
    ("value", "options", "error", "cause"),
    [
        (None, {}, TypeError, "a Board, a GameState or an Observation"),
        (BOARD, {"seat": "flut"}, TypeError, "use Side.parse"),
        (BOARD, {"arrows": ["up:z1"]}, TypeError, "use Move.parse"),
        (
            BOARD,
            {"arrows": [ef.Move.parse("up:x3")]},
            ef.InvalidValueError,
            "whose move",
        ),
        (BOARD, {"width": 0}, ef.InvalidValueError, "width must be"),
    ],
)
def test_bad_arguments(value, options, error, cause):
    with pytest.raises(error, match=cause):
        ef.render_svg(value, **options)
