"""A table with headings is read by them."""

import csv
import io
import pickle
import textwrap
from itertools import groupby, permutations

import pytest
from hypothesis import given
from hypothesis import strategies as st

import ebbeflut as ef
from ebbeflut.strategies import records
from tests.support.games import DATA, GAMES

HEADINGS = "Turn,Side,Pile,Card,Square,Pushes,Comment\n"
SET_UP = HEADINGS + "1,Ebbe,3,B2,z2,,\n2,Flut,5,e4,w5,,\n"
TWO_TURNS = "draw:3=B2 place:z2 draw:5=e4 place:w5"
CLASH = f"{TWO_TURNS} draw:1=B5 place:z1"


def steps(record):
    return " ".join(map(str, record.steps()))


def read(text):
    record = ef.parse_record(text)
    return steps(record), record.comments


def as_csv(rows, **dialect):
    file = io.StringIO()
    csv.writer(file, **dialect).writerows(rows)
    return file.getvalue()


def as_markdown(rows):
    headings, *body = (f"| {' | '.join(map(str, row))} |" for row in rows)
    return "\n".join([headings, "|:--" * len(rows[0]) + "|", *body])


@pytest.mark.parametrize(
    ("name", "remark", "details"),
    [
        ("english.csv", "e4 up?", "Date: 3/12/27\nTime: 19:31\nPoints: 0.00"),
        ("english-utf-16.tsv", "e4 up?", "Date: 3/12/27\nTime: 19:31\nPoints: 0.00"),
        ("german.csv", "e4 hoch?", "Datum: 12.03.27\nZeit: 19:31\nPunkte: 0,00"),
        ("german-quoted.csv", "e4 hoch?", "Datum: 12.03.27\nZeit: 19:31\nPunkte: 0,00"),
    ],
)
def test_exports_of_libreoffice(name, remark, details):
    record = ef.read_record(DATA / "libreoffice" / name)
    assert steps(record) == f"{CLASH} left:z1 end draw:2=a4 place:v5 up:v5"
    assert record.tags == {"Ebbe": "Jürgen", "Flut": "Zoë"}
    assert list(record.comments) == [0, 2, 4, 7, 11]
    assert record.comments[4] == f"{remark}\n{details}"
    assert '"Zoë"\n' in record.comments[7]


def test_an_export_in_a_windows_encoding():
    path = DATA / "libreoffice" / "german-windows-1252.csv"
    with pytest.raises(ef.RecordError, match=r'line 1, .*not UTF-8.*"CSV UTF-8"'):
        ef.read_record(path)
    with path.open(encoding="cp1252") as file:
        assert ef.read_record(file) == ef.read_record(path.with_name("german.csv"))


def test_the_columns_may_come_in_any_order():
    rows = [
        ["Zug", "Stapel", "Karte", "Feld", "Schieben", "Notiz"],
        [1, 3, "B2", "z2", "", ""],
        ["", 5, "e4", "w5", "", "e4 hoch?"],
        [3, 1, "B5", "z1", "links B5", ""],
    ]
    for order in permutations(range(6)):
        text = as_csv([[row[n] for n in order] for row in rows], delimiter=";")
        assert read(text) == (f"{CLASH} left:z1", {4: "e4 hoch?"})


def sheet_of(record, remark):
    """Return a row for each turn, and the comments that they give."""
    rows, comments, count = [], {}, 0
    for turn, group in groupby(record.steps(), lambda step: step.turn):
        row = {"Turn": turn, "Comment": remark}
        for step in group:
            row["Side"] = step.before.to_move
            match step.move:
                case ef.Draw(pile):
                    row |= {"Pile": pile, "Card": step.drawn_card}
                case ef.Place(square):
                    row["Square"] = square
                case move:
                    column = "Pushes before" if step.before.owes_draw else "Pushes"
                    row[column] = f"{row.get(column, '')} {move}"
            count += 1
        rows.append(row)
        comments[count] = remark
    return rows, comments


COLUMNS = [*HEADINGS.strip().split(","), "Pushes before"]
REMARKS = [
    *("C4 up?", "Flut resigned", "Game 2", "Ebbe: Ida", "rules: oversights", "end"),
    *('"so", he said; a|b', "one\n\n4,Flut,a5,w5", '[Ebbe "Ida"]', "variation: y1"),
    *("Turn,Side,Card", "a\nebbeflut record 1", "#1 idea", "d2 v5", "x # y", "1"),
]


@given(
    records(min_moves=1, max_moves=30, tags=st.just({})),
    st.permutations(COLUMNS),
    st.sampled_from(REMARKS),
    st.sampled_from(",;\t|"),
    st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
    st.sampled_from(["", "-"]),
)
def test_any_game_in_any_sheet(record, columns, remark, separator, quoting, empty):
    rows, comments = sheet_of(record, remark)
    cells = [[row.get(column, empty) for column in columns] for row in rows]
    rules = "rules: oversights\n" if record.rules.oversights else ""
    text = rules + as_csv([columns, *cells], delimiter=separator, quoting=quoting)
    twin = ef.parse_record(text)
    assert (steps(twin)[: len(steps(record))], twin.comments) == (
        steps(record),
        comments,
    )


def test_a_whole_game_in_markdown():
    rows, comments = sheet_of(GAMES[0].record, r'"C4 up" \| *or* not')
    cells = [[row.get(column, "") for column in COLUMNS[::-1]] for row in rows]
    record = ef.parse_record(as_markdown([COLUMNS[::-1], *cells]))
    assert record == GAMES[0].record
    assert record.comments == dict.fromkeys(comments, '"C4 up" | *or* not')


@pytest.mark.parametrize(
    "text",
    [
        "#,Player,Pile,Card drawn,Placed on\n1,Ebbe,3,B2,z2\n2,Flut,5,e4,w5",
        "TURN_NO;Pile #;Card (A1-E5);Square:\n1.0;3.0;B2;z2\n2,00;5,00;e4;w5",
        "Zug-Nr.;Ziehen;Gezogene Karte;Legen\n1.;3;B2;z2\n2.;5;e4;w5",
        "Nr.;Spieler;Zug\n1;Ebbe;draw:3=B2 z2\n2;Flut;draw:5=e4 w5",
        "Pile,Card,Square\n3,B2,z2\nPile 5,e4,w5",
        "Turn, Pile, Card, Square\n1, 3, B2, z2\n2, 5, e4, w5",
        'Pile,"Card\ndrawn",Square\n3,B2,z2\n5,e4,w5',
        ",,,\n,Pile,Card,Square\n,3,B2,z2\n,,,\n,5,e4,w5",
        "Turn\tSide\tPile\tCard\tSquare\n\t\t3\tB2\tz2\n-\t-\t5\te4\tw5",
        "Pile,Card,Square,Pile,Card,Square\n3,B2,z2,5,e4,w5",
        "Side,Pile,Card,Square\nFlut,5,e4,w5\nEbbe,3,B2,z2",
        "Flut;Ebbe\ndraw:5=e4 w5;draw:3=B2 z2",
        "Pile,Card,Square\n3,B2,z2\n\nSquare;Card;Pile\nw5;e4;5",
        "Date,Pile,Card,Square\n,3,B2,z2\n\n2. Flut draw:5=e4, w5",
        "Pile | Card | Square\n--- | --- | ---\n3 | **B2** | `z2`\n5 | e4 | w5",
        textwrap.indent(SET_UP, "> "),
        f"sep=,\n{SET_UP}",
        f"{SET_UP}3,Ebbe,,,,,\n4,Flut,-,-,-,-,-\n5,,,,,,\n,Flut",
    ],
    ids=range(18),
)
def test_ways_to_lay_out_a_table(text):
    assert read(text) == (TWO_TURNS, {})


@pytest.mark.parametrize(
    "text",
    [
        f"{SET_UP}3,Ebbe,1,B5,z1,left B5,",
        f'{SET_UP}3,Ebbe,1,B5,z1,"\nB5 left",',
        f"{SET_UP}3,Ebbe,1,B5,z1,,\n3,Ebbe,,B5,y1,,",
        f"{SET_UP}3,Ebbe,1,B5,z1,,\n,,,,z1,left,",
        f"{SET_UP}3,Ebbe,1,B5,z1,,\n,,,B5,,z1-y1,",
        f"{SET_UP}3,Ebbe,1,B5,,,\n,,,,z1,left B5,",
        f"{SET_UP}\nCard,Square,Pushes\nB5,z1,B5 left",
        f"{SET_UP}\nPushes,Square,Card\nB5 left,z1,B5",
        f"{SET_UP}\nMove,Square,Move\ndraw B5,z1,B5 left",
    ],
    ids=range(9),
)
def test_ways_to_give_a_push(text):
    assert read(text) == (f"{CLASH} left:z1", {})


@pytest.mark.parametrize(
    "table",
    [
        "Push,Card,Square,Push\nA1 up,B4,z1,B4 left",
        "Pushes after,Card,Square,Pushes before\nB4 left,B4,z1,A1 up",
        "Card,Square,Push 2,Push 1,Pushes before\nB4,z1,B4 left,,A1 up",
    ],
)
def test_pushes_before_the_draw(table):
    state = ef.build_state(ef.Board.parse("w2=A1 x2=A2 z3=B3"), to_move=ef.Side.EBBE)
    start = f"start: {ef.format_position(ef.observe(state))}\n"
    assert read(start + table)[0] == "up:w2 draw:1=B4 place:z1 left:z1"


@pytest.mark.parametrize(
    "table",
    [
        "Card,Square,Push 2,Push 1\nB5,z1,end,B5 left",
        "Card,Square,Pushes\nB5,z1,B5 left,end",
        "Card,Square,Pushes,\nB5,z1,B5 left,end",
    ],
)
def test_pushes_in_several_cells(table):
    assert read(f"{SET_UP}{table}")[0] == f"{CLASH} left:z1 end"


@pytest.mark.parametrize(
    ("table", "comment"),
    [
        ("Card,Square,Weather\nB2,z2,rain", "Weather: rain"),
        ("Card,Square,Table\nB2,z2,3", "Table: 3"),
        ("Card,Square,\nB2,z2,bold", "bold"),
        ("Card,Square,Time\nB2,z2,C4 up", "Time: C4 up"),
        ("Card,Square,Remarks\nB2,z2,# bold", "bold"),
        ("Card,Square,Remarks\nB2,z2,bold, but y1 was safe", "bold, but y1 was safe"),
        ('Card,Square,Remarks\nB2,z2,"Moin" he said', "Moin he said"),
        ("Card,Square\nB2 # at last,z2", "at last"),
        ("Card,Square,Pushes\nB2,z2 # then, e4 w5", "then, e4 w5"),
        ("Side,Player,Card,Square\nEbbe,Ida,B2,z2", "Player: Ida"),
        ("Card,Square,Ebbe,Flut\nB2,z2,0,0", "Ebbe: 0\nFlut: 0"),
        ("Note\tCard\tSquare\n\tB2\tz2\ne4 w5\t\t", "e4 w5"),
        ("Card;Square;Note\nB2;z2;\n;;draw, place, push", "draw, place, push"),
        ("Turn,Card,Square\n1,B2,z2\n# y1, or z1,,", "y1, or z1"),
        ("Turn,Card,Square,Time,Note\n1,B2,z2\n2,,,0:00,Ole left", "Ole left"),
        ("Event,Turn,Card,Square\n,1,B2,z2\nRound 1,2,,", "Event: Round 1"),
    ],
    ids=range(16),
)
def test_cells_that_are_comments(table, comment):
    assert read(table) == ("draw:1=B2 place:z2", {2: comment})


def test_a_row_without_moves_between_two_turns_is_a_turn():
    cards = [str(card) for side in ef.Side for card in side.cards]
    lost = ",".join(card for card in cards if card not in ("A1", "A2"))
    start = f"start: ef1 ebbe start lost={lost} ebbe=A1,A2/-/-/-/- flut=-/-/-/-/-\n"
    rows = "Turn,Side,Card,Square\n1,Ebbe,A1,y1\n2,Flut,,\n3,Ebbe,A2,z2\n4,Flut,,"
    assert read(start + rows)[0] == (
        "draw:1=A1 place:y1 end end draw:1=A2 place:z2 end"
    )


@pytest.mark.parametrize(
    "headings",
    ["Turn,Card,Square,Comment", "Date,Square,Card,Turn", "Side,Card,Square"],
)
def test_titles_names_and_results_among_the_rows(headings):
    def row(turn, side, card, square):
        cells = {"Turn": turn, "Side": side, "Card": card, "Square": square}
        return ",".join(cells.get(heading, "") for heading in headings.split(","))

    lines = [
        *("Round 1,,,", "Ebbe,Ida,,", headings, row("1", "Ebbe", "B2", "z2")),
        *(row("2", "Flut", "", ""), "Flut resigned,,,", "Winner,Ida,,", ",,,"),
        *("Round 2,,,", "Ebbe,Ole,,", "rules: oversights,,,"),
        *(row("1", "Ebbe", "A3", "y1"), ",,,", "Ebbe,Cem,,", headings),
        row("1", "Ebbe", "C5", "z1"),
    ]
    one, two, three = ef.read_records(io.StringIO("\n".join(lines)))
    assert (one.tags, one.forfeit_reason) == ({"Ebbe": "Ida"}, "resigned")
    assert one.comments == {0: "Round 1", 2: "Winner,Ida"}
    assert (two.tags, two.comments) == ({"Ebbe": "Ole"}, {0: "Round 2"})
    assert (steps(two), two.rules.oversights) == ("draw:1=A3 place:y1", True)
    assert (steps(three), three.tags) == ("draw:1=C5 place:z1", {"Ebbe": "Cem"})


@pytest.mark.parametrize("table", [as_csv, as_markdown])
def test_names_that_touch_the_headings_below_them_are_that_games(table):
    rows = table([["Turn", "Card", "Square"], [1, "B2", "z2"]]).strip()
    games = ef.read_records(io.StringIO(f"{rows}\nEbbe: Ida\n{rows}"))
    assert [game.tags for game in games] == [{}, {"Ebbe": "Ida"}]


@pytest.mark.parametrize(
    "title",
    [
        "No, no, your turn",
        "Player;Ida;Date;Friday",
        "Date,Ebbe,Flut",
        "# Turn,Side,Card",
    ],
)
def test_a_title_is_no_row_of_headings(title):
    assert read(f"{title}\n1,Ebbe,B2,z2")[1] == {0: title.removeprefix("# ")}


@pytest.mark.parametrize(
    "title", ["Date;1 May;Place;Kiel", "Event;Cup;Place;Kiel", "Note;cold", "A;B;C;D"]
)
@pytest.mark.parametrize("headings", ["", "Turn;Side;Card;Square\n"])
def test_labels_with_their_values_are_a_title(title, headings):
    text = f"{title}\n{headings}1;Ebbe;B2;z2"
    assert read(text) == ("draw:1=B2 place:z2", {0: title})


@pytest.mark.parametrize(
    "table",
    [
        "Gezogen;Gelegt;Kommentar\nB2;z2;e4 w5",
        "Card;Square;Comment;2027\nB2;z2;e4 w5;",
        "Card;Square;# Pushes;Comment\nB2;z2;;e4 w5",
        "Card, Square, Comment, Date\nB2, z2, e4 w5",
        "Datum;Ebbe;Flut;Notiz\n;B2 z2;;e4 w5",
    ],
)
def test_unusual_headings_still_keep_a_remark_from_being_played(table):
    assert read(table) == ("draw:1=B2 place:z2", {2: "e4 w5"})


@pytest.mark.parametrize(
    ("table", "heading"),
    [
        ("Moves,Thoughts\nB2 z2,e4 w5", "Thoughts"),
        ("Ebbe,Flut,Thoughts\nB2 z2,,e4 w5", "Thoughts"),
        ("Wer;Was;Kommentar\nEbbe;B2 z2;e4 w5", "Was"),
        (as_markdown([["What", "Thoughts"], ["B2 z2", "e4 w5"]]), "What"),
    ],
    ids=range(4),
)
def test_few_known_headings_are_enough_above_a_turn(table, heading):
    with pytest.raises(ef.RecordError, match=f"under '{heading}': .* the headings are"):
        ef.parse_record(table)


def test_a_row_whose_remark_is_a_heading_is_still_a_row():
    rows = "Side,Move,Note\nEbbe,B5 z1,\nFlut,challenge,note\nEbbe,B5 left,"
    text = f"rules: oversights\n{SET_UP}{rows}"
    assert read(text) == (f"{CLASH} end challenge left:z1", {8: "note"})


@pytest.mark.parametrize("soft_break", "\v\f\x85\u2028\u2029")
@pytest.mark.parametrize("table", [as_csv, as_markdown])
def test_a_soft_line_break_in_a_cell_ends_no_row(soft_break, table):
    remark = soft_break.join(["or", "e4 w5"])
    rows = [["Card", "Square", "Note"], ["B2", "z2", remark], ["a4", "v5", ""]]
    for order in permutations(range(3)):
        text = table([[row[n] for n in order] for row in rows])
        for record in (ef.parse_record(text), ef.read_record(io.StringIO(text))):
            assert steps(record) == "draw:1=B2 place:z2 draw:1=a4 place:v5"
            assert record.comments == {2: "or\ne4 w5"}


def test_soft_line_breaks_end_the_rows_if_one_ends_the_headings():
    assert read(SET_UP.replace("\n", "\u2028")) == (TWO_TURNS, {})
    assert read("B2 z2 # Good.\u2028e4 w5")[0].endswith("place:w5")


def test_a_soft_line_break_between_two_rows_is_an_error():
    with pytest.raises(ef.RecordError, match=r"line 2, .*an unusual line break"):
        ef.parse_record("Card,Square,Note\nB2,z2,bold\u2028e4,w5,")


@pytest.mark.parametrize("margin", ["", "> "])
def test_a_list_in_a_cell_keeps_its_bullets(margin):
    text = textwrap.indent('Card,Square,Note\nB2,z2,"Ideas:\n- y1\n> z1"', margin)
    assert read(text)[1] == {2: "Ideas:\n- y1\n> z1"}


def test_a_variation_in_a_cell_does_not_swallow_the_moves_below_it():
    text = SET_UP + '3,Ebbe,1,B5,z1,"B5 left\nvariation: end{}",'
    with pytest.raises(ef.RecordError, match=r"under 'Pushes': .*in the next row"):
        ef.parse_record(text.format("\nFlut draw 1"))
    record = ef.parse_record(text.format("\n# Enough.") + "\n,Flut,1,a4,v5,,")
    assert [each.comment for each in record.variations[7]] == ["Enough."]
    assert steps(record).endswith("end draw:1=a4 place:v5")


def test_headings_end_at_a_version_line():
    written = ef.Record(ef.Deal.from_seed(1), [], comments={0: "a,b,c,d,e,f,g"})
    text = f"Date,Card,Square\n,B2,z2\n\n{ef.format_record(written)}\n1,Ebbe,draw,1"
    _, second = ef.read_records(io.StringIO(text))
    assert (second.moves, second.comments) == ((ef.Draw(1),), written.comments)


@pytest.mark.parametrize(
    ("row", "word", "cause"),
    [
        ("3,Ebbe,1,B6,z1,,", "B6", "under 'Card': 'B6' is not a card"),
        ("3,Ebbe,1,z1,B5,,", "z1", "under 'Card': 'z1' is not a card"),
        ("3,Ebbe,1,5,z1,,", "5,", "under 'Card': '5' is not a card"),
        (
            "3,Ebbe,1,B5,B2,,",
            "B2",
            "under 'Square': 'B2' is not a square",
        ),
        ("3,Ebbe,1,B5,q1,,", "q1", "under 'Square': 'q1' is not a square"),
        ("3,Ebbe,,B5,x3,,", "B5", "under 'Card' and 'Square': .*must place B5 on"),
        ("3,Ebbe,6,B5,z1,,", "6", "under 'Pile': expected a pile from 1 to 5"),
        ("3,Ida,1,B5,z1,,", "Ida", "under 'Side': 'Ida' .* write Ebbe or Flut"),
        ("3,Flut,1,a4,v5,,", "Flut", "under 'Side': Ebbe is .* lower card begins"),
        ("4,Ebbe,1,B5,z1,,", "4", "under 'Turn': .*this is turn 3, not 4"),
        ("n/a,Ebbe,1,B5,z1,,", "n/a", "under 'Turn': expected a turn's number"),
        ("#REF!,Ebbe,1,B5,z1,,", "#REF", "under 'Turn': a formula has failed"),
        ("3,Ebbe,1,B5,z1,#NV,", "#NV", "under 'Pushes': a formula has failed"),
        ("3,Ebbe,1,B5,z1,2,", "2", "under 'Pushes': expected pushes"),
        (
            "3,Ebbe,1,B5,z1,B5 up,",
            "B5 up",
            "under 'Pushes': turn 3: 'up:z1' is illegal",
        ),
        ("3,Ebbe,1,B5,z1,B5 left,end,ok", "end", "under 'Comment': .*more cells than"),
        ("3,Ebbe,1,B5,z1,,,B5 left", "B5 left", "under no heading: 'B5 left' could be"),
        ('3,Ebbe,1,B5,z1,,"bold\n4,Flut', "3", "a quote opens a cell"),
    ],
    ids=range(18),
)
def test_an_error_names_the_line_and_the_heading(row, word, cause):
    with pytest.raises(ef.RecordError, match=f"^line 4, column .*: {cause}") as caught:
        ef.parse_record(SET_UP + row)
    error = pickle.loads(pickle.dumps(caught.value))
    assert row[error.column - 1 :].startswith(word)
    assert steps(error.record).startswith(TWO_TURNS)


def test_an_error_below_a_line_break_in_a_cell_names_its_own_line():
    text = 'Note,Card,Square\n"one\ntwo",B2,z2\n"three\n""four""",e4,w9'
    with pytest.raises(ef.RecordError, match="line 5, column 14: under 'Square'"):
        ef.parse_record(text)


@pytest.mark.parametrize("cell", ["B2 up", "z2-z3?", "end", "draw 3", "maybe C4"])
def test_a_move_under_an_unknown_heading_is_an_error_that_lists_the_headings(cell):
    with pytest.raises(ef.RecordError, match=r"line 2, .*under 'Idea'") as caught:
        ef.parse_record(f"Card,Square,Idea\nB2,z2,{cell}")
    assert "Turn, Side, Pile, Card, Square, Pushes" in caught.value.problem


def test_a_row_beyond_the_limit_of_csv_is_refused():
    with pytest.raises(ef.RecordError, match=r"line 4, .*this row has over"):
        ef.parse_record(f"{SET_UP}3,,,,,,{'x' * 200_000}")
