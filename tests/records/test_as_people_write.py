"""Each way to write a game down gives that game, or says what is wrong."""

import csv
import io
import pickle
import random
import re
import textwrap
from itertools import groupby

import attrs
import pytest
from hypothesis import given
from hypothesis import strategies as st

import ebbeflut as ef
from ebbeflut.strategies import built_states, records
from tests.support.games import GAMES, each_game

OPENING = """\
1. Ebbe draw:1=C2 place:z1
2. Flut draw:1=d5 place:v5
3. Ebbe draw:1=C5 place:y1 up:z1 end
4. Flut draw:1=a5 place:w5 up:w5 end
"""
SHORT = ef.parse_record(OPENING)
NAMES = {"Ebbe": "Anna Maria Lund", "Flut": "Ben"}


def exported(text, **dialect):
    """Put each word of a turn, and each other line, into a cell of its own."""
    rows = [
        line.replace(".", "").split() if line[:1].isdigit() else [line]
        for line in text.splitlines()
    ]
    file, width = io.StringIO(), max(map(len, rows))
    csv.writer(file, **dialect).writerows(r + [""] * (width - len(r)) for r in rows)
    return file.getvalue()


def wrapped(text, width):
    options = {"break_long_words": False, "break_on_hyphens": False}
    return "\n".join(textwrap.fill(line, width, **options) for line in text.split("\n"))


LAYOUTS = [
    lambda text: textwrap.indent(text, "> "),
    lambda text: "On Friday, Anna wrote:\n" + textwrap.indent(wrapped(text, 40), ">> "),
    lambda text: f"```text\n{text}```",
    lambda text: textwrap.indent(text, "- "),
    lambda text: textwrap.indent(text, "• "),
    lambda text: exported(text),
    lambda text: exported(text, delimiter=";", quoting=csv.QUOTE_ALL),
    lambda text: exported(text, delimiter="\t"),
    lambda text: re.sub(r"(?m)^(\d+)\. (\w+) (.*)", r"| \1 | \2 | \3 |", text),
    lambda text: re.sub(r"(?m)^(\d+)\.", r"(\1)", text),
    lambda text: re.sub(r"(?m)^(\d+)\.", r"\1:", text),
    lambda text: re.sub(r"(?m)^(\d+)\.", r"\1.0;", text),
    lambda text: re.sub(r"(?m)^(\d+)\. ", r"\1\n", text),
    lambda text: re.sub(r"(?m)^(\d+)\.", r"Zug \1", text),
    lambda text: re.sub(r"(?m)^(\d+)\.", r"\1. Zug:", text),
    lambda text: re.sub(r"(?m)^(\d+)\. (\w+)", r"Move \1 (\2):", text),
    lambda text: re.sub(r'"(.*)"', r"“\1”", text),
    lambda text: re.sub(r'"(.*)"', r"„\1“", text),
    lambda text: re.sub(r'\[(\w+) "(.*)"\]', r"\1: \2", text),
]
SOME_TAGS = st.just(NAMES)
ANY_START = records(tags=SOME_TAGS, min_moves=1, max_moves=30) | records(
    tags=SOME_TAGS, starts=built_states(), max_moves=10
)


@pytest.mark.parametrize("layout", LAYOUTS)
def test_layouts(layout):
    for record in (attrs.evolve(GAMES[2].record, tags=NAMES), SHORT):
        assert ef.parse_record(layout(ef.format_record(record))) == record


@given(ANY_START, st.sampled_from(LAYOUTS))
def test_any_game_in_any_layout(record, layout):
    assert ef.parse_record(layout(ef.format_record(record))) == record


@given(ANY_START, st.randoms(use_true_random=True), st.floats(0, 1))
def test_lines_may_be_broken_at_any_space(record, rng, share):
    text = re.sub(" ", lambda _: " \n"[rng.random() < share], ef.format_record(record))
    assert ef.parse_record(text) == record


@pytest.mark.parametrize("width", [1, 12, 30, 72])
def test_a_wrapped_game_keeps_its_result(width):
    record = attrs.evolve(GAMES[2].record, tags=NAMES)
    for game in (record, record.undo(20).forfeit(ef.Side.FLUT, "time")):
        assert ef.parse_record(wrapped(ef.format_record(game), width)) == game


def spellings(step):
    """List the ways to write a move that need no more than the side to be known."""
    effect = step.effect
    match step.move:
        case ef.Draw():
            card = step.drawn_card
            return [f"draw={card}", f"ziehen {card}", f"{card} ziehen", f"{card}"]
        case ef.Place(square):
            return [f"{square}", f"legen {square}", f"place {effect.card} on {square}"]
        case ef.Push(square, way):
            german = "links" if way is ef.Direction.LEFT else "nach oben"
            named = [
                f"{effect.card} {way}",
                f"{way} {effect.card}",
                f"{square} {german}",
                f"schiebt {effect.card} {german}",
            ]
            if (target := effect.destination) is None:
                return named
            return [
                *named,
                f"{square}-{target}",
                f"{effect.card} → {target}",
                f"push {effect.card} from {square} to {target}",
            ]
        case ef.EndTurn():
            return ["", "Ende", *(f"{side} kommt" for side in ef.Side)]
    return [str(step)]


def in_shorthand(record, rng):
    numbered = rng.random() < 0.5
    lines = ef.format_record(record).split("\n\n")[:1]
    for turn, steps in groupby(record.steps(), lambda step: step.turn):
        steps = list(steps)
        label = f"{turn}." if numbered else f"{steps[0].before.to_move}:"
        lines.append(f"{label} " + ", ".join(rng.choice(spellings(s)) for s in steps))
    return "\n".join(lines)


@each_game
def test_a_whole_game_in_shorthand(game):
    assert ef.parse_record(in_shorthand(game.record, random.Random(1))) == game.record


@given(ANY_START, st.randoms(use_true_random=True))
def test_any_game_in_shorthand(record, rng):
    # Nothing would imply a last 'end'.
    while record.moves[-1:] == (ef.EndTurn(),):
        record = record.undo()
    assert ef.parse_record(in_shorthand(record, rng)) == record


@pytest.mark.parametrize(
    "text",
    [
        "Ebbe C2 z1\nFlut d5 v5\nEbbe C5 y1, C2 up\nFlut a5 w5, w5-w4 end",
        "c2 z1 d5 v5 c5 y1 z1z2 a5 w5-w4 end",
        "1 C2 z1\n2 d5 v5\n3 C5 y1 z1 up\n4 a5 w5 a5 w4 end",
        "draw=C2 place:z1 draw=d5 place:v5 draw=C5 place:y1 up:z1\n" + OPENING[-29:],
        "Flut d5 v5\nEbbe C2 z1\n" + OPENING[54:],
        "1. Flut draw:1=d5 place:v5\n2. Ebbe draw:1=C2 place:z1\n" + OPENING[54:],
        "C2 ziehen, z1 legen, Flut kommt. d5 auf v5. Ebbe kommt!\n"
        "Ebbe zieht C5, legt auf y1, C2 oben, Ende, Flut kommt\n"
        "Flut: ziehen Stapel 1 = a5 legen w5 hoch w5 Ebbe kommt",
        "Turn;Side;Pile;Card;Square;Push 1;Push 2\n1;Ebbe;1;C2;z1;;\n2;Flut;1;d5;v5;;\n"
        "3;Ebbe;1;C5;y1;up z1;end\n4;Flut;1;a5;w5;up w5;end\n;;;;;;",
    ],
    ids=range(8),
)
def test_shorthand_without_a_deal(text):
    record = ef.parse_record(text)
    assert (record, record.comments) == (SHORT, {})


def test_piles_are_taken_in_order():
    text = re.sub(
        r"draw:\d", "draw", ef.format_record(GAMES[0].record, with_deal=False)
    )
    record = ef.parse_record(text)
    draws = [
        s for s in record.steps() if s.drawn_card and s.effect.side is ef.Side.EBBE
    ]
    assert [step.move.pile for step in draws] == sorted([1, 2, 3, 4, 5] * 5)
    assert record.final_state == GAMES[0].states[-1]


def test_the_last_end_is_implied_unless_the_library_wrote_the_text():
    whole = GAMES[0].record
    text = ef.format_record(whole).removesuffix("end\n")
    assert ef.parse_record(text) == whole
    written = re.sub("result.*", "", text)
    assert ef.parse_record(written) == whole.undo()
    typed = written.removeprefix("ebbeflut record 1")
    assert ef.parse_record(typed) == whole
    resigned = whole.undo().forfeit(ef.Side.FLUT)
    assert ef.parse_record(f"{typed}\nFlut resigned") == resigned


@pytest.mark.parametrize(
    "title",
    [
        "Ebbe & Flut at the club",
        "Ebbe - Flut",
        "3.1.2027",
        "2027-01-03, 19:30",
        "2027",
        "1. Mai 2027",
        "Game #3",
        "Day 1",
        "The end of a long evening",
        "A draw would do for Ben\nRound 2",
    ],
)
def test_a_title_is_kept_as_a_comment(title):
    record = ef.parse_record(f"{title}\n{OPENING}")
    assert (record, record.comments) == (SHORT, {0: title})


@pytest.mark.parametrize("quoting", [csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
@pytest.mark.parametrize("delimiter", ",;\t|")
@pytest.mark.parametrize("remark", ["Friday", 'Friday, "late"; at table #2'])
def test_a_spreadsheet_keeps_title_and_comments(remark, delimiter, quoting):
    text = f"{remark}\n{OPENING}# {remark}"
    record = ef.parse_record(exported(text, delimiter=delimiter, quoting=quoting))
    assert (record, record.comments) == (SHORT, {0: remark, 12: remark})


def test_names_become_tags():
    record = ef.parse_record("EBBE: Anna, Flut: Ben\nDate: 2027-01-03\n" + OPENING)
    assert record.tags == {"Ebbe": "Anna", "Flut": "Ben", "Date": "2027-01-03"}


@pytest.mark.parametrize(
    ("line", "tags", "comments"),
    [
        ("Event: Cup #3", {"Event": "Cup #3"}, {}),
        ("Table: #3 # by the door", {"Table": "#3"}, {0: "by the door"}),
        ("Ebbe: Ida # host", {"Ebbe": "Ida"}, {0: "host"}),
        ("Ebbe: Ida #host", {"Ebbe": "Ida"}, {0: "host"}),
        ("Ebbe: Ida # 3", {"Ebbe": "Ida"}, {0: "3"}),
        ("Ebbe: #3", {"Ebbe": "#3"}, {}),
        ("Ebbe: Team A1 #3", {"Ebbe": "Team A1 #3"}, {}),
        ("Ebbe;Ida #1;;", {"Ebbe": "Ida #1"}, {}),
        ("Ebbe: Ida #1 vs. Flut: Ole #2", {"Ebbe": "Ida #1", "Flut": "Ole #2"}, {}),
    ],
)
def test_in_a_name_a_hash_before_a_digit_is_text(line, tags, comments):
    record = ef.parse_record(f"{line}\n{OPENING}")
    assert (record.tags, record.comments) == (tags, comments)


@pytest.mark.parametrize(
    "result",
    ["Result: Flut 1, Ebbe 4", "Ergebnis: Flut: 1, Ebbe: 4", "result: Flut 1,\nEbbe 4"],
)
def test_a_result_may_name_flut_first(result):
    turns = ef.format_record(GAMES[0].record).split("\n\n")[1]
    for text in (f"{turns}{result}", f"{result}\n{turns}"):
        assert ef.parse_record(text) == GAMES[0].record
    with pytest.raises(ef.RecordError, match="the moves give Ebbe 4, Flut 1"):
        ef.parse_record(f"{turns}Result: Flut 4, Ebbe 1")
    with pytest.raises(ef.RecordError, match="expected a result"):
        ef.parse_record(f"{turns}Result: Flut 1, Flut 4")


def test_a_short_name_is_no_mistyped_end():
    assert ef.parse_record("Ebbe: Ed\n" + OPENING).tags == {"Ebbe": "Ed"}


def test_a_remark_between_end_and_kommt_adds_no_turn():
    cards = [str(c) for side in ef.Side for c in ef.new_game().undrawn_cards(side)]
    lost = ",".join(cards[2:])
    start = f"start: ef1 ebbe start lost={lost} ebbe=A1,A2/-/-/-/- flut=-/-/-/-/-\n"
    for remark in ("", "!", "# Good.\n"):
        record = ef.parse_record(f"{start}A1 y1 end {remark} Flut kommt")
        assert record.final_state.to_move is ef.Side.FLUT


def test_marks_and_comments_stay_with_their_moves():
    text = "# Hi.\nFlut d5 v5? # Bold.\nEbbe C2 z1\nEbbe C5 y1 (!) up:z1!? end"
    comments = {0: "Hi.", 4: "?\nBold.", 6: "(!)", 7: "!?"}
    assert ef.parse_record(text).comments == comments


@pytest.mark.parametrize(
    "first",
    [
        "1. Ebe draw:1=C2 place:z1",
        "Ebbe: drow:1=C2 plase:z1",
        "Ebe: C2 z1",
        "1. Ebbe takes a card",
        "Ebbe F2 z9",
        "Ebbe F2 zl",
        "C2zl",
        "Cz1",
        "C 2 z 1",
        "Side;Ebbe;C2;z1",
    ],
)
def test_a_mistyped_first_line_is_no_title(first):
    with pytest.raises(ef.RecordError, match=r"not a (move|card|square)") as caught:
        ef.parse_record(f"{first}\n{OPENING}")
    assert caught.value.line == 1


@given(st.integers(0, len(OPENING) - 1), st.sampled_from(["", *"qx7_ \n"]))
@pytest.mark.filterwarnings("error::ebbeflut.RecordWarning")
def test_no_slip_of_one_key_costs_a_turn_in_silence(index, typed):
    try:
        record = ef.parse_record(OPENING[:index] + typed + OPENING[index + 1 :])
    except ef.RecordError:
        return
    assert len(record.turns()) == 4


SET_UP = "Ebbe C2 z1\nFlut d5 v5\n"
DEALT = ef.format_record(ef.Record(ef.Deal.from_seed(7), []))


@pytest.mark.parametrize(
    ("text", "valid", "cause"),
    [
        (SET_UP + "C5 y1 up", 6, "could mean 'up:y1' or 'up:z1'"),
        (SET_UP + "C5 y1 z1-y2", 6, "could mean 'z1-y1-y2' or 'z1-z2-y2'"),
        (SET_UP + "C5 y1 z1-z3", 6, "no push of Ebbe's leads from z1 to z3"),
        (SET_UP + "C5 y1 left", 6, "not complete; name a square or a card"),
        (SET_UP + "C5 y1 A1 up", 6, "A1 is not on the board"),
        (SET_UP + "C5 z1 C2 up", 6, "C2 lies under C5 on z1"),
        (SET_UP + "C2 z1", 4, "C2 has been drawn already$"),
        (SET_UP + "draw=C5 place C4 y1", 5, "has drawn C5, not C4"),
        (SET_UP + "C5 y1\nFlut a5 w5", 6, "cannot end: Ebbe must push"),
        (SET_UP + "C5 y1 up:z1\ndraw=d5 w5", 8, "d5 has been drawn already"),
        (SET_UP + "C5 y1\nc2 w5", 6, "Ebbe must push: C5 on y1 clashes"),
        (SET_UP + "C5 y1 up:z1\nd5 v5", 8, "d5 has been drawn already"),
        (SET_UP + "C5 y1\nNote: good\nup:z1", 6, "'Note: good' is not a move"),
        ("d5 v5", 0, "on y1, z1 or z2; Flut may set up first only if"),
        ("d5 v5\nC2 x3", 1, "Ebbe must place C2 on"),
        (SET_UP + "C5 y1\nwell played\nup:z1", 6, "'well played' is not a move"),
        (SET_UP + "C5 y1\n\nwell played\nup:z1", 6, "'well played' is not a move"),
        (SET_UP + "C5 y1 up:z1 # Good.\nedn", 7, "'edn' is not a move"),
        (SET_UP + "C5 y1 up:z1\n7. Flut", 8, "a turn is missing.* turn 4, not 7"),
        (SET_UP + "draw:1=F9", 4, "'F9' is not a card"),
        (SET_UP + "result: Ebbe 1, Flut 0", 4, "stop before the end"),
        ("Flut d5 v5", 0, "Ebbe is to move here.*; Flut may set up first only if"),
        (DEALT + "draw", 0, "could mean 'draw:1' or 'draw:2' or"),
        (DEALT + "A1 z1", 0, "no pile has A1 on top"),
        (DEALT + "B3 z1 d4 v5 B3 y1", 4, "B3 has been drawn already$"),
        (SET_UP + "draw=C5 draw 3 y1", 5, "'draw:3' is illegal: Ebbe must first place"),
        (SET_UP + "draw=C5 push y1", 5, "a push from y1 needs a direction"),
        (SET_UP + "draw=C5 from y1 to y2", 5, "'up:y1' is illegal"),
        (SET_UP + "push C5 y1", 4, "C5 is not on the board"),
        (SET_UP + "C5 y1 C2 z2 legen", 6, "this move has a typo"),
        (SET_UP + "C5 y1 C2 from z2 to z3", 6, "C2 .* lies on z1"),
        (SET_UP + "3 Ebbe 2 C2 z2", 4, "C2 has been drawn already"),
        (SET_UP + "C5 z2 // a5 w5", 6, "'//' is not a move"),
        (SET_UP + "/* C5 z2 */", 4, "'/' is not a move"),
    ],
    ids=range(34),
)
def test_each_slip_has_a_cause_and_the_valid_part(text, valid, cause):
    with pytest.raises(ef.RecordError, match=cause) as caught:
        ef.parse_record(text)
    error = pickle.loads(pickle.dumps(caught.value))
    assert len(error.record.moves) == valid


@pytest.mark.parametrize("with_deal", [True, False])
@pytest.mark.parametrize("label", ["", "{step.turn}. {step.before.to_move}"])
def test_a_card_that_is_typed_twice_is_named_as_such(with_deal, label):
    rng, steps = random.Random(1), GAMES[0].record.steps()
    draws = [n for n, step in enumerate(steps) if step.drawn_card]
    for count in draws[2::2]:
        step, square = steps[count], steps[count + 1].move.square
        side = step.before.to_move
        card = rng.choice(sorted({*side.cards} - {*step.before.undrawn_cards(side)}))
        before = GAMES[0].record.undo(len(steps) - count)
        text = ef.format_record(before, with_deal=with_deal) + label.format(step=step)
        with pytest.raises(ef.RecordError, match=f"{card} has been drawn already$"):
            ef.parse_record(f"{text} {card} {square}")


def test_a_push_that_either_side_could_make_names_both():
    board = ef.Board.parse("y1=C5 z1=C2 v5=c2 w5=c5")
    state = ef.build_state(
        board,
        to_move=ef.Side.EBBE,
        phase=ef.Phase.PUSH,
        rules=ef.Rules(oversights=True),
    )
    start = ef.format_record(ef.Record.from_state(state))
    with pytest.raises(
        ef.RecordError, match="Ebbe's 'up:z1', or 'end' and Flut's 'up:v5'"
    ):
        ef.parse_record(start + "c2 up")
    assert ef.parse_record(start + "Flut c2 up").final_state.board[ef.Square.V4]


def test_errors_point_into_the_original():
    deal = wrapped(DEALT.replace("C5", "F5"), 30)
    for text, word in [(deal, "F5"), ('1;"Ebbe";C2;z1\n2;Flut;d5;;plce v5', "plce")]:
        quoted = textwrap.indent(text, "> > ")
        with pytest.raises(ef.RecordError, match=word) as caught:
            ef.parse_record(quoted)
        line = quoted.splitlines()[caught.value.line - 1]
        assert line[caught.value.column - 1 :].startswith(word)


@pytest.mark.parametrize("text", ["ziehen 3", "draw=C4", "z1-z2", "C4 up", "up:z1!?"])
def test_move_parse_stays_strict(text):
    with pytest.raises(ef.NotationError):
        ef.Move.parse(text)


THREE_TURNS, LAST_TURN = OPENING[:-37], OPENING[-37:]
PATHS = [r'[Photo "E:\new\table.png"]', r'[Photo "games\round.png"]']


@pytest.mark.parametrize("tag", PATHS)
def test_a_windows_path_in_typed_notes_is_an_error(tag):
    with pytest.raises(ef.RecordError, match=r"line 1, column 8: .*backslashes twice"):
        ef.parse_record(f"{tag}\n{THREE_TURNS}")
    record = ef.parse_record(tag.replace("\\", "\\\\") + f"\n{THREE_TURNS}")
    assert record.tags == {"Photo": tag[8:-2]}


@pytest.mark.parametrize(
    ("text", "line", "column", "cause"),
    [
        (f"{THREE_TURNS[:-1]} # Fine. {LAST_TURN}", 3, 46, "next turn"),
        (f"{THREE_TURNS}#4 Flut a5 w5", 4, 2, "next turn"),
        (f"{THREE_TURNS}# draw:1=a5 place:w5", 4, 3, "next turn"),
        *((f"ebbeflut record 1\n{tag}\n{THREE_TURNS}", 2, 8, "path") for tag in PATHS),
    ],
    ids=range(5),
)
def test_what_was_probably_not_meant_gives_a_warning(text, line, column, cause):
    with pytest.warns(ef.RecordWarning, match=cause) as caught:
        assert ef.parse_record(text).moves == SHORT.moves[:8]
    (warning,) = caught
    twin = pickle.loads(pickle.dumps(warning.message))
    assert (twin.line, twin.column, warning.filename) == (line, column, __file__)


@pytest.mark.filterwarnings("error")
def test_a_warning_that_is_made_an_error_is_caught_as_one():
    with pytest.raises(ef.NotationError, match="next turn") as caught:
        ef.parse_record(f"{THREE_TURNS}#4 Flut a5 w5")
    assert isinstance(caught.value, ef.RecordWarning)
    assert caught.value.record == SHORT.undo(4)


@pytest.mark.parametrize(
    "comment",
    [
        "up:y1 was better",
        "end",
        "Flut has 4 cards",
        "so much for C2",
        "C5 z2 was better",
    ],
)
def test_talk_about_moves_gives_no_warning(comment):
    assert ef.parse_record(f"{THREE_TURNS}# {comment}").comments == {8: comment}


@pytest.mark.parametrize("value", ["E:\new\table.png", r"E:\new\table.png", "a\nb"])
def test_tags_that_the_library_writes_give_no_warning(value):
    record = attrs.evolve(SHORT, tags={"Photo": value})
    assert ef.parse_record(ef.format_record(record)) == record


def test_a_game_that_is_all_comment_says_so():
    with pytest.raises(ef.RecordError, match=r"no game here.*is a comment"):
        ef.parse_record(textwrap.indent(OPENING, "#"))
