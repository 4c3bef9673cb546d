import re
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
        ("A1 A2 . . .", {}, "Ebbe to push or draw"),
        (
            "a1 a2 . A1 A2",
            {"rules": OVERSIGHTS},
            "Ebbe to challenge, push or draw",
        ),
        (
            "A1 A2 . . .",
            {"rules": OVERSIGHTS, "phase": ef.Phase.PUSH},
            "Ebbe to push or end",
        ),
        ("A1 A2 . . .", {"left": ""}, "Ebbe to push"),
        (". . . . .", {"left": "a1"}, "Ebbe to end"),
        (". . . . .", {"left": "", "scored": "a1"}, "Game over: Flut wins 1-0"),
    ],
)
def test_the_status_line(row, options, status):
    assert str(Seat(EBBE).state(row, **options)).endswith("\n" + status)


@given(any_states)
def test_the_status_line_names_exactly_the_kinds_of_legal_move(state):
    status = str(state).splitlines()[-1].replace("correct", "push")
    named = re.findall("challenge|push|draw|place|end", status)
    legal = {type(move).__name__.removesuffix("Turn") for move in ef.legal_moves(state)}
    assert sorted(named) == sorted(map(str.lower, legal))


@pytest.mark.parametrize(
    ("side", "reason", "language", "caption"),
    [
        (EBBE, "resigned", "en", "Ebbe resigns, so Flut wins."),
        (FLUT, "resigned", "de", "Flut gibt auf, damit gewinnt Ebbe."),
        (FLUT, "time", "en", "Flut runs out of time, so Ebbe wins."),
        (EBBE, "time", "de", "Ebbe überschreitet die Zeit, damit gewinnt Flut."),
    ],
)
def test_a_record_shows_its_last_position_and_its_forfeit(
    side, reason, language, caption
):
    record = ef.Record.from_state(STATE, [ef.Place(ef.Square.V4)])
    forfeited = record.forfeit(side, reason)
    for render in (ef.render_text, ef.render_svg):
        last = render(record.final_state, language=language)
        assert render(record, language=language) == last
        task = ef.render_text(record, language=language).splitlines()[-1]
        assert render(forfeited, language=language) == last.replace(task, caption)


@pytest.mark.parametrize("value", [BOARD, STATE, ef.observe(STATE)], ids=range(3))
def test_values_draw_themselves(value):
    assert str(value) == f"{value}" == ef.render_text(value)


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


@pytest.mark.parametrize("board", ["v3=D1 x3=D4 v1=A1", "z3=d1 x3=d4 z5=a1"])
def test_only_an_arrow_that_loses_its_card_is_red(board):
    side = EBBE if "D" in board else FLUT
    state = ef.build_state(ef.Board.parse(board), to_move=side, lose_rest=True)
    for push in ef.legal_moves(state):
        arrow = svg(state, arrows=[push]).find(f".//*[@data-move]/{SVG}path")
        red, green, _ = bytes.fromhex(arrow.get("fill")[1:])
        assert (red > green) == ef.effect(state, push).lost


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


def test_a_title_keeps_all_that_xml_allows():
    title = "Ge\xadzeiten \u200d\U0001f30a\u2028\x85\xa0\t\r\n\ue000"
    assert svg(BOARD, title=title).find(SVG + "title").text == title
    assert (
        svg(BOARD, title="\x00\x1b\ud800\uffff").find(SVG + "title").text
        == "\ufffd" * 4
    )


def parts(picture, name):
    return {
        g.get(f"data-{name}"): g for g in picture.findall(f".//{SVG}g[@data-{name}]")
    }


def test_the_parts_are_groups_with_data_attributes():
    picture = svg(STATE, arrows=[*ef.legal_moves(STATE), ef.Draw(2), ef.EndTurn()])
    squares = parts(picture, "square")
    assert list(squares) == [str(square) for square in ef.Square]
    assert list(parts(squares["z1"], "card")) == ["A4"]
    assert list(parts(picture, "stack")) == ["C3 A4"]
    assert parts(picture, "card").keys() == {"A1", "A4", "b2", "e5"}
    assert list(parts(picture, "move")) == [
        "place:v4",
        "place:v5",
        "place:w5",
        "draw:2",
    ]
    piles = picture.findall(f"{SVG}g[@data-pile]")
    assert [(g.get("data-side"), g.get("data-pile"), *texts(g)) for g in piles] == [
        (side.value, str(number), str(size))
        for side in ef.Side
        for number, size in enumerate(STATE.pile_sizes(side), start=1)
    ]


def test_covered_cards_are_named_from_the_top_down():
    board = ef.Board.parse("z1=C3,b1,A4 v5=b2 x3=a1,a2")
    listed = ["x3: a2 covers a1", "z1: A4 covers b1, C3"]
    assert ef.render_text(board, stacks=True) == "\n".join([str(board), *listed])
    assert [t.text for t in svg(board).findall(f"{SVG}g/{SVG}title")] == listed


def test_a_plan_is_drawn_as_numbered_moves(seat):
    state = seat.state(". . . . .\n. . . . .\n. . . . A3\n. . . . .\n. . . A1 A2")
    plan = max(ef.plans(state), key=lambda plan: len(plan.moves))
    assert len(set(plan.moves)) == len(plan.moves) > 2
    for value, arrows in [(state, plan), (state.board, [plan]), (ef.Board(), plan)]:
        drawn = parts(svg(value, arrows=arrows), "move")
        assert [(move, *texts(g)) for move, g in drawn.items()] == [
            (str(move), str(number)) for number, move in enumerate(plan.moves, start=1)
        ]
        first = next(iter(drawn.values()))[0]
        (alone,) = parts(svg(state, arrows=plan.moves[:1]), "move").values()
        assert first.attrib == alone[0].attrib


def test_an_arrow_that_a_plan_repeats_has_all_its_numbers():
    state = ef.build_state(ef.Board.parse("x1=A1 z1=A2,A3,A4"), to_move=EBBE)
    plan = next(p for p in ef.plans(state) if str(p) == "up:z1 up:z1 up:z1")
    assert list(texts(parts(svg(state, arrows=plan), "move")["up:z1"])) == ["1,2+"]


def test_of_a_long_plan_only_the_beginning_is_numbered():
    pushes = [ef.Push(square, ef.Direction.UP) for square in ef.Square]
    drawn = parts(svg(BOARD, arrows=ef.Plan(tuple(pushes), ef.observe(STATE))), "move")
    assert [bool(texts(mark)) for mark in drawn.values()] == [True] * 20 + [False] * 5


def test_a_corner_says_what_it_is_for_unless_a_clash_runs_over_it():
    def labels(board):
        picture = svg(ef.Board.parse(board), mark_clashes=True)
        return [
            text for s in ("y1", "z2") for text in texts(parts(picture, "square")[s])
        ]

    assert labels("v1=A1 x1=A2") == ["Ebbe's start"] * 2
    assert labels("x1=A1 z1=A2") == ["Ebbe's start"]
    assert labels("x1=A1 z1=A2 z3=A3") == []


@pytest.mark.parametrize("near", ef.Side)
@pytest.mark.parametrize("kind", [list, set, iter])
def test_a_highlight_lies_on_its_square_under_the_cards(near, kind):
    marked = svg(STATE, seat=near, highlight=kind([ef.Square.Z1, ef.Square.X3] * 2))
    plain = parts(svg(STATE, seat=near), "square")
    squares = parts(marked, "square")
    extra = {name: len(squares[name]) - len(plain[name]) for name in squares}
    assert {name: n for name, n in extra.items() if n} == {"x3": 1, "z1": 1}
    for name in ("x3", "z1"):
        mark, whole = squares[name].findall(SVG + "rect")[:2]
        assert mark.get("fill") != "none"
        assert centre(mark) == centre(whole)
    assert marked.find(SVG + "desc").text.endswith(" Marked squares: x3, z1.")


def centre(rect):
    x, y, width, height = (float(rect.get(n)) for n in ("x", "y", "width", "height"))
    return x + width / 2, y + height / 2


def test_a_picture_in_german():
    picture = svg(STATE, language="de")
    assert picture.find(SVG + "title").text == "Ebbe & Flut. Flut muss e5 legen"
    assert {"Punkte: 1", "verloren: 1", "Ebbe-Ziel"} <= texts(picture).keys()


@pytest.mark.parametrize(
    ("value", "options", "error", "cause"),
    [
        (None, {}, TypeError, "a Board, GameState, Observation or Record"),
        (BOARD, {"seat": "flut"}, TypeError, "use Side.parse"),
        (BOARD, {"arrows": ["up:z1"]}, TypeError, "use Move.parse"),
        (
            BOARD,
            {"arrows": [ef.Move.parse("up:x3")]},
            ef.InvalidValueError,
            "whose move",
        ),
        (BOARD, {"language": "fr"}, ef.InvalidValueError, "'en' or 'de', not 'fr'"),
        (BOARD, {"highlight": ["z1"]}, TypeError, "use Square.parse"),
        (BOARD, {"highlight": ef.Square.Z1}, TypeError, "a sequence of Square"),
        (BOARD, {"width": 0}, ef.InvalidValueError, "width must be"),
    ],
)
def test_bad_arguments(value, options, error, cause):
    with pytest.raises(error, match=cause):
        ef.render_svg(value, **options)
