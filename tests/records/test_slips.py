"""An error names the true cause of a slip, and its advice does no harm."""

import io
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import ebbeflut as ef
from ebbeflut.strategies import records
from tests.records.test_as_people_write import in_shorthand
from tests.support.games import GAMES

SET_UP = "1. Ebbe B2 z2\n2. Flut e4 w5\n"
CLASH = SET_UP + "3. Ebbe B5 z1\n"
CLASHING = "Ebbe must push: B5 on z1 clashes with B2 on z2"
NAMED = "Ebbe: Ida Lund\nFlut: Ole\n\n"
FINISHED = ef.format_record(GAMES[0].record).split("\n\n")[1]
HASH = "put a '#' before it"


def error_of(text):
    with pytest.raises(ef.RecordError) as caught:
        ef.parse_record(text)
    return caught.value


def last_line(text):
    return len(text.splitlines())


@pytest.mark.parametrize(
    "revealed_by",
    [
        *("4. Flut a3 v5", "4. a3 v5", "7. a3 v5", "Flut a3 v5", "a3 v5", "end"),
        *("draw:1=a3 place:v5", "Flut kommt", "result: Ebbe 0, Flut 0"),
    ],
)
def test_a_forgotten_push_is_named_whatever_reveals_it(revealed_by):
    error = error_of(CLASH + revealed_by)
    assert CLASHING in error.problem
    assert (error.line, len(error.record.moves)) == (4, 6)
    assert "this is turn" not in error.problem


def test_a_push_forgotten_in_the_last_turn_is_named():
    record = GAMES[0].record.undo(2)
    assert type(GAMES[0].moves[-2]) is ef.Push
    error = error_of(ef.format_record(record) + "result: Ebbe 4, Flut 1")
    assert re.search("stop before the end: .* must push: .* clashes", error.problem)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (
            SET_UP + "3. Ebbe D1\n4. Flut a3 v5",
            "3 cannot end: Ebbe must first place D1",
        ),
        (SET_UP + "3. Ebbe\n4. Flut a3 v5", "3 cannot end: Ebbe must first draw"),
        ("Flut e4\nEbbe B2 z2\n3. Ebbe D1", "2 cannot end: Flut must first place e4"),
        (FINISHED + "70. Flut", "the game is over"),
        ("Ebbe B2\nFlut e4 w5", "1 cannot end: Ebbe must first place B2"),
        (SET_UP + "D1 y1\nresult: Ebbe 0, Flut 0", "the end: Flut must first draw"),
    ],
)
def test_other_reasons_why_a_turn_cannot_end(text, cause):
    assert cause in error_of(text).problem


@pytest.mark.parametrize(
    "third", ["3. Flut a3 v5", "Flut a3 v5", "3. a3 v5", "b2 v5", "draw:1=a3 place:v5"]
)
def test_the_lower_card_begins(third):
    assert "lower card begins, and B2 is lower than e4" in str(error_of(SET_UP + third))


def test_the_lower_card_is_named_only_for_the_first_turn():
    assert "a1 is lower than B2" in str(error_of("B2 z2 a1 v5\n3. Ebbe D1 y1"))
    assert "with equal cards Ebbe" in str(error_of("B2 z2 b2 v5\nFlut d1 w5"))
    assert "lower" not in str(error_of(SET_UP + "3. D1 y1\n4. Ebbe C4 z1"))


@pytest.mark.parametrize(
    ("line", "word", "kind"),
    [
        *((f"3. Ebbe {word} z1", word, "card") for word in ("B6", "F3", "b0", "C44")),
        *((f"3. Ebbe D1 {word}", word, "square") for word in ("z6", "u1", "zl", "y11")),
        ("draw=B6 z1", "B6", "card"),
        ("ziehen F3, legen z1", "F3", "card"),
        ("draw:1=D1 place:z6", "z6", "square"),
        ("D1-z6", "z6", "square"),
        ("B5 z1 z1-z6", "z6", "square"),
        ("B5 z1, B6 left", "B6", "card"),
        ("B6", "B6", "card"),
        ("B6 z6", "B6", "card"),
    ],
)
def test_a_mistyped_card_or_square(line, word, kind):
    error = error_of(SET_UP + line)
    assert error.problem.startswith(f"'{word}' is not a {kind}")
    assert line[error.column - 1 :].startswith(word)
    assert "#" not in error.problem


def test_an_initial_does_not_make_a_mistyped_card_a_name():
    assert "'B6' is not a card" in str(error_of(f"Ebbe: Ida B.\n{SET_UP}Ebbe B6 z1"))


def test_a_mistyped_card_in_fluts_early_set_up():
    assert "'f4' is not a card" in str(error_of("Flut f4 w5\nEbbe B2 z2"))


@pytest.mark.parametrize(
    "challenge",
    ["4. Flut challenge", "Flut reklamiert", "challenge", "end\n4. Flut challenge"],
)
def test_a_challenge_needs_its_rules(challenge):
    assert "the line 'rules: oversights'" in error_of(CLASH + challenge).problem
    record = ef.parse_record(f"rules: oversights\n{CLASH}{challenge}")
    assert record.moves[-1] == ef.Challenge()


@pytest.mark.parametrize("head", ["", NAMED])
@pytest.mark.parametrize(
    "line",
    [
        *("3. Ida D1 y1", "Ida: D1 y1", "Ida Lund D1 y1", "3;Ida;D1;y1"),
        *("Ole resigned", "Ida Lund gibt auf", "3. Ole challenges"),
    ],
)
def test_a_name_in_place_of_a_side(head, line):
    error = error_of(text := head + SET_UP + line)
    assert "write Ebbe or Flut in place of" in error.problem
    assert (error.line, "#" in error.problem) == (last_line(text), False)


@pytest.mark.parametrize("line", ["ida D1 y1", "Ida: end", "result: Ida 4, Ole 1"])
def test_a_name_that_only_the_head_shows_to_be_one(line):
    assert "write Ebbe or Flut in place of" in error_of(NAMED + SET_UP + line).problem


@pytest.mark.parametrize("word", ["Alternative:", "Variante 2:", "variations:", "Var:"])
def test_a_variation_by_another_word_is_taken_for_no_player(word):
    problem = error_of(f"{CLASH}{word} B2 left").problem
    assert "begins with 'variation:'" in problem
    assert "player" not in problem


def test_a_title_in_the_middle_of_a_game_is_named_as_a_cause():
    file = io.StringIO(f"{SET_UP}\n# Round 2\n3. Ebbe D1 y1")
    with pytest.raises(ef.RecordError, match=r"game 2, line 5, .*remove the title"):
        list(ef.read_records(file))


@pytest.mark.parametrize("game", [SET_UP, FINISHED], ids=["begun", "finished"])
@pytest.mark.parametrize("gap", ["", "\n"])
@pytest.mark.parametrize(
    "score",
    [
        *("Ebbe: 4 Punkte\nFlut: 1 Punkt", "Ebbe: 3\nFlut: 1", "Flut 1\nEbbe 4"),
        *("Ebbe 4 points", "Ebbe;4;;\nFlut;1;;", "Ebbe: 4, Flut: 1", "Ebbe 4, Flut 1"),
        *("4:1", "Endstand: 4 - 1", "Score: Ebbe 4, Flut 1", "Ida: 4\nOle: 1"),
    ],
)
def test_score_lines(game, gap, score):
    errors, text = [], NAMED + game + gap
    assert not list(ef.read_records(io.StringIO(text + score), on_error=errors.append))
    (error,) = errors
    assert "as 'result: Ebbe 4, Flut 1'" in error.problem
    assert error.line == last_line(text) + 1


def test_score_lines_do_not_become_the_names_of_the_next_game():
    text, errors = f"{SET_UP}\nEbbe: 0 Punkte\nFlut: 0 Punkte\n\n{SET_UP}", []
    (second,) = ef.read_records(io.StringIO(text), on_error=errors.append)
    assert (second.tags, [error.line for error in errors]) == ({}, [4])


def test_score_lines_below_a_table():
    error = error_of("Turn,Side,Card,Square\n1,Ebbe,B2,z2\nEbbe,0,,\nFlut,0,,")
    assert (error.line, "looks like a score" in error.problem) == (3, True)


def test_a_pile_at_the_end_of_a_line_is_no_score():
    assert ef.parse_record(SET_UP + "3.\nEbbe 4\nD1 y1").moves[4] == ef.Draw(4)


@pytest.mark.parametrize(
    "text",
    [
        "1. B2 z2 e4 w5\n2. D1 y1 a3 v5",
        "1. Ebbe B2 z2\n1. Flut e4 w5",
        "1. B2 z2\n1... e4 w5",
        "1. Flut e4 w5\n1. Ebbe B2 z2",
        "1. Flut e4 w5 Ebbe B2 z2\n2. D1 y1",
        "Turn,Ebbe,Flut\n1,B2 z2,e4 w5\n2,D1 y1,a3 v5",
    ],
)
def test_numbering_as_in_chess(text):
    error = error_of(text)
    assert "each side's turn has a number of its own" in error.problem
    assert error.line == last_line(text)


@pytest.mark.parametrize(
    "names",
    [
        *("Ebbe: Ida\nFlut: Ole", "Flut;Ole;;", '[Ebbe "Ida"]\n[Flut "Ole"]'),
        "Ebbe: Ida vs. Flut: Ole\nDate: Friday\nrules: default",
    ],
)
@pytest.mark.parametrize("second", [None, "A3 y1", "1. A3 y1", "Game 2\nA3 y1"])
def test_names_below_their_game_spoil_that_game_and_no_other(names, second):
    errors, text = [], SET_UP + names + (f"\n\n{second}" if second else "")
    others = list(ef.read_records(io.StringIO(text), on_error=errors.append))
    assert [(len(each.moves), each.tags) for each in others] == [(2, {})] * bool(second)
    for error in (*errors, error_of(text)):
        assert "below the moves" in error.problem
        assert (error.line, error.several_games) == (3, False)
    assert len(errors) == 1


def test_names_below_a_blank_line_are_an_error_if_no_game_follows():
    error = error_of(f"{SET_UP}\nEbbe: Ida\nFlut: Ole\n")
    assert (error.line, "below the moves" in error.problem) == (4, True)


@pytest.mark.parametrize(
    "line", ["well played", "Note: tea", "Flut: good move", "The end of a long day"]
)
def test_a_hash_is_advised_for_prose(line):
    assert HASH in error_of(SET_UP + line).problem
    assert ef.parse_record(f"{SET_UP}# {line}").comments == {4: line}


@pytest.mark.parametrize(
    "line",
    [
        *("3. Ebbe D1 y1 nice", "D 1 y 1", "1D 1y", "edn", "Flut chalenge"),
        *("Flut resigend", "3. Ida zieht", "3. Ebbe D1 y1, Flut resigned"),
        *("3;Ebbe;gibt auf;", "3,Ebbe,resigned"),
        "\n# Ida won\n\nGame 2\nA3 y1",
    ],
)
def test_no_hash_is_advised_for_a_comment_or_for_what_is_like_a_move(line):
    assert "#" not in error_of(SET_UP + line).problem


def with_a_slip(line, rng):
    """Mistype one key, or add words before or after the moves."""
    index, extra = rng.randrange(len(line)), rng.choice(["nice", "Flut resigned"])
    mistyped = line[:index] + rng.choice(["", *"qF6l _;:"]) + line[index + 1 :]
    return rng.choice([mistyped, mistyped, f"Ida: {line}", f"{line} {extra}"])


def after_following_the_advice(lines):
    """Put a '#' before each line for which it is advised, and return their indexes."""
    lines, hidden = list(lines), []
    while True:
        try:
            ef.parse_record("\n".join(lines))
        except ef.RecordError as error:
            if "'#'" in error.problem and "no game" not in error.problem:
                index = error.line - 1
                assert not lines[index].startswith("#")
                lines[index] = f"# {lines[index]}"
                hidden.append(index)
                continue
        return hidden


PROSE = ["so what", "Note: tea", "Flut: good move", "", "Game 2", "# Fine.", "Ida won"]


@settings(max_examples=10 * settings.default.max_examples)
@pytest.mark.filterwarnings("ignore::ebbeflut.RecordWarning")
@given(
    records(min_moves=2, max_moves=25, tags=st.just({})),
    st.booleans(),
    st.lists(st.sampled_from(PROSE), max_size=3),
    st.randoms(use_true_random=True),
)
def test_following_an_errors_advice_never_loses_a_move(record, split, prose, rng):
    head, turns = [], in_shorthand(record, rng).splitlines()[4:]
    if record.rules.oversights:
        head = ["rules: oversights"]
    if split:  # One move on each line leaves the least to recognise it by.
        turns = [move for turn in turns for move in turn.split(", ") if move]
    for index in rng.sample(range(len(turns)), min(2, len(turns))):
        turns[index] = with_a_slip(turns[index], rng)
    lines = [(line, True) for line in turns]
    for line in prose:
        lines.insert(rng.randint(1, len(lines)), (line, False))
    lines = [(line, False) for line in head] + lines
    for index in after_following_the_advice(line for line, _ in lines):
        assert not lines[index][1], lines[index][0]


@pytest.mark.parametrize(("flut", "ebbe"), [(1, 2), (2, 1)])
def test_set_ups_with_flut_first_are_numbered_as_written_or_as_played(flut, ebbe):
    text = f"{flut}. Flut d2 v5\n{ebbe}. Ebbe C4 z1\n3. Ebbe A1 y1"
    assert ef.parse_record(text) == ef.parse_record("C4 z1 d2 v5 A1 y1")


@pytest.mark.parametrize(
    "words",
    [
        "resigned",
        "has resigned",
        "lost on time",
        "gibt auf",
        "gab auf",
        "hat aufgegeben",
    ],
)
def test_a_forfeit_may_be_broken_at_any_space(words):
    parts = f"result: Flut {words}".split()
    for cut in range(1, len(parts)):
        text = f"C4 z1\n{' '.join(parts[:cut])}\n{' '.join(parts[cut:])}"
        assert ef.parse_record(text).outcome.forfeited_by is ef.Side.FLUT
