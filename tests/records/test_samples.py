"""Files as people bring them, each with the games that it holds."""

import io
import warnings
from itertools import islice

import pytest

import ebbeflut as ef
from tests.support.games import random_steps

SET_UP = "1. Ebbe B2 z2\n2. Flut e4 w5\n"
THREE = SET_UP + "3. Ebbe D1 y1\n"
OTHER = "1. Ebbe A3 y1\n2. Flut c5 v4\n"
UNNUMBERED = "B2 z2\ne4 w5\nD1 y1\na3 v5\n"
MISSED = "rules: oversights\nEbbe B2 z2\nFlut e4 w5\nEbbe B5 z1 # Ida misses two Bs.\n"
PLAYERS = {"Ebbe": "Ida", "Flut": "Ole"}


def games(text):
    """Return each game's number of moves, tags and comments, or its error."""
    found = []
    file = io.StringIO(text)
    for record in ef.read_records(file, on_error=lambda e: found.append(str(e))):
        found.append((len(record.moves), record.tags, record.comments))  # noqa: PERF401
    return found


def games_and_warned_lines(text):
    with warnings.catch_warnings(record=True, action="always") as caught:
        return games(text), {warning.message.line for warning in caught}


ONE_GAME = {
    "a remark like a heading": (
        f"{SET_UP}\nNo, honestly, Ida was ahead",
        (4, {}, {4: "No, honestly, Ida was ahead"}),
    ),
    "a row of players": (f"Player,Ida,Ole\n{THREE}", (6, {}, {0: "Player,Ida,Ole"})),
    "names on one line": (
        f"Ebbe: Ida vs. Flut: Ole, Date: 2027-02-03\n{THREE}",
        (6, {**PLAYERS, "Date": "2027-02-03"}, {}),
    ),
    "names after tabs": (f"Ebbe\tIda\nFlut\tOle\n{THREE}", (6, PLAYERS, {})),
    "names after semicolons": (f"Ebbe;Ida\nFlut;Ole\n{THREE}", (6, PLAYERS, {})),
    "a column for each side": ("Ebbe;Flut\nB2 z2;e4 w5\nD1 y1;a3 v5\n", (9, {}, {})),
    "a comment in a quoted cell": (
        '"B2 z2";"e4 w5"\n"# ""Moin""";""',
        (4, {}, {4: '"Moin"'}),
    ),
    "a tag below the moves": (f'{THREE}[Result "2-1"]', (6, {"Result": "2-1"}, {})),
}


@pytest.mark.parametrize(("text", "game"), ONE_GAME.values(), ids=ONE_GAME)
def test_one_game(text, game):
    assert games(text) == [game]


@pytest.mark.parametrize("name", ["?", "Drew", "Team B1", "Ende Meier", "Ed", "Lefty"])
def test_a_name_may_look_like_a_move(name):
    text = f"Ebbe: {name}\nFlut: Ole\n{SET_UP}\nEbbe: Ida\nFlut: {name}\n{OTHER}"
    assert games(text) == [
        (4, {**PLAYERS, "Ebbe": name}, {}),
        (4, {**PLAYERS, "Flut": name}, {}),
    ]


MANY_GAMES = {
    "footers": (
        f"Game 1\n{THREE}Winner: Ida\n\nGame 2\n{OTHER}\nWinner: Ole",
        (6, {}, {0: "Game 1", 6: "Winner: Ida"}),
        (4, {}, {0: "Game 2", 4: "Winner: Ole"}),
    ),
    "a tag below the moves": (
        f'[Ebbe "Ida"]\n{THREE}[Result "2-1"]\n\n[Ebbe "Ole"]\n{OTHER}',
        (6, {"Ebbe": "Ida", "Result": "2-1"}, {}),
        (4, {"Ebbe": "Ole"}, {}),
    ),
    "a date below a comment": (
        f"Date: June\nEbbe: Ida\n{SET_UP[:-1]} # late\nDate: July\nEbbe: Ole\n{OTHER}",
        (4, {"Date": "June", "Ebbe": "Ida"}, {4: "late"}),
        (4, {"Date": "July", "Ebbe": "Ole"}, {}),
    ),
    "an unplayed game": (
        f"Game 1\nEbbe: Ida\nFlut: Ole\n\nGame 2\nEbbe: Ole\n{THREE}\nGame 3\n{OTHER}",
        "game 1, line 1, column 1: there is no game here: no deal and no move",
        (6, {"Ebbe": "Ole"}, {0: "Game 2"}),
        (4, {}, {0: "Game 3"}),
    ),
    "a game on each line": (
        "1. B2 z2 2. e4 w5 3. D1 y1\n\n1. A3 y1 2. c5 v4",
        (6, {}, {}),
        (4, {}, {}),
    ),
    "headings": (
        f"## Game 1\n{UNNUMBERED}\n---\n\n## Game 2\nA3 y1\nc5 v4",
        (9, {}, {0: "# Game 1"}),
        (4, {}, {0: "# Game 2"}),
    ),
    "heads of several blocks": (
        f"Place: Husum\n\nEbbe: Ida\n\n{THREE}\nPlace: Kiel\n\nEbbe: Ole\n\n{OTHER}",
        (6, {"Place": "Husum", "Ebbe": "Ida"}, {}),
        (4, {"Place": "Kiel", "Ebbe": "Ole"}, {}),
    ),
}


@pytest.mark.parametrize("sample", MANY_GAMES.values(), ids=MANY_GAMES)
def test_many_games(sample):
    assert games(sample[0]) == list(sample[1:])


@pytest.mark.parametrize(
    ("text", "line", "expected"),
    [
        (
            f"{UNNUMBERED}\nNote: tea\n\nC4 z1\nb1 v4",
            6,
            [(9, {}, {}), (4, {"Note": "tea"}, {})],
        ),
        (
            f"{UNNUMBERED}\nNote: tea\nC4 z1\nb1 v4",
            6,
            [(9, {}, {}), (4, {"Note": "tea"}, {})],
        ),
        (
            f"{SET_UP}\nWinner: Ida\n\nEbbe: Ole\n{OTHER}",
            4,
            [(4, {}, {4: "Winner: Ida"}), (4, {"Ebbe": "Ole"}, {})],
        ),
        (
            f"{SET_UP}\nIda won\n\nGame 2\n{OTHER}",
            4,
            [(4, {}, {}), (4, {}, {0: "Ida won\nGame 2"})],
        ),
        (
            f"Ida - Ole\n\n{SET_UP}Ole - Pia\n\n{OTHER}",
            5,
            [(4, {}, {0: "Ida - Ole"}), (4, {}, {0: "Ole - Pia"})],
        ),
        (
            f"{SET_UP}Date: June\n\nEbbe: Ole\n{OTHER}",
            3,
            [(4, {}, {}), (4, {"Date": "June", "Ebbe": "Ole"}, {})],
        ),
        (
            f"{SET_UP}\nEvent: Cup\n\nEbbe: Ole\n{OTHER}",
            4,
            [(4, {}, {}), (4, {"Event": "Cup", "Ebbe": "Ole"}, {})],
        ),
        (
            f"Ebbe: Ida\n{SET_UP}\nPS: Thanks\nEbbe: Ole\n{OTHER}",
            5,
            [(4, {"Ebbe": "Ida"}, {}), (4, {"PS": "Thanks", "Ebbe": "Ole"}, {})],
        ),
        (
            f"{SET_UP}Winner: Ida\nEbbe: Ole\n{OTHER}",
            3,
            [(4, {}, {4: "Winner: Ida"}), (4, {"Ebbe": "Ole"}, {})],
        ),
        (
            f"{SET_UP}# As she\nsaid: fine\nEbbe: Ole\n{OTHER}",
            4,
            [(4, {}, {4: "As she said: fine"}), (4, {"Ebbe": "Ole"}, {})],
        ),
        (
            f'{UNNUMBERED}[Round "2"]\n\nC4 z1\nb1 v4',
            5,
            [(9, {"Round": "2"}, {}), (4, {}, {})],
        ),
        (
            f"{THREE}# Ida held out to the\nend",
            5,
            [(7, {}, {6: "Ida held out to the"})],
        ),
        (
            f"{MISSED}Ole challenges\nFlut c1 v5",
            5,
            [(9, {}, {6: "Ida misses two Bs. Ole challenges"})],
        ),
        (
            f'{SET_UP}\n[Round "2"]\n\nEbbe: Ole\n{OTHER}',
            4,
            [(4, {}, {}), (4, {"Round": "2", "Ebbe": "Ole"}, {})],
        ),
    ],
    ids=range(14),
)
def test_a_line_with_two_readings_is_named(text, line, expected):
    assert games_and_warned_lines(text) == (expected, {line})


@pytest.mark.parametrize("above", ["", "\n", "\nIda won\n\n"])
@pytest.mark.parametrize("below", ["", "\n"])
def test_a_result_below_the_moves_stays_with_them(above, below):
    text = f"{SET_UP}{above}result: Flut resigned\n{below}Ebbe: Ole\n{OTHER}"
    reasons = [record.forfeit_reason for record in ef.read_records(io.StringIO(text))]
    assert reasons == ["resigned", None]


@pytest.mark.parametrize("call", ["Flut reklamiert", "reklamieren", "Flut challenges"])
def test_a_challenge_below_a_comment_is_played(call):
    record = ef.parse_record(f"{MISSED}{call}\nEbbe B5 left, end")
    assert " ".join(map(str, record.moves[6:])) == "end challenge left:z1 end"
    assert record.comments == {6: "Ida misses two Bs."}


@pytest.mark.parametrize("gap", ["", "\n", "\n\n"])
def test_each_puzzle_has_its_own_title(gap):
    text = ef.format_record(ef.Record.from_state(ef.parse_record(THREE).final_state))
    found = games(f"# Puzzle 1\n{text}\n{gap}# Puzzle 2\n{text}{gap}")
    assert found == [(0, {}, {0: "Puzzle 1"}), (0, {}, {0: "Puzzle 2"})]


@pytest.mark.parametrize(
    "text",
    [
        '"Turn","Side","Pile","Card","Square"\n'
        '"1","Ebbe","2","B2","z2"\n"2","Flut","5","e4","w5"',
        "1. Zug 2 B2 z2\n2. Zug 5 e4 w5",
    ],
)
def test_piles_are_taken_as_given(text):
    record = ef.parse_record(text)
    assert (record.moves[::2], record.comments) == ((ef.Draw(2), ef.Draw(5)), {})


@pytest.mark.parametrize("seed", range(6))
def test_a_start_at_fluts_set_up(seed):
    steps = list(islice(random_steps(ef.new_game(seed), seed), 2, 6))
    record = ef.Record.from_state(steps[0][0], [move for _, move, _ in steps])
    assert ef.parse_record(ef.format_record(record)) == record


def test_a_line_may_end_after_a_side_and_a_verb():
    assert games("B2 z2 e4 w5 B5 z1\nEbbe: push\nB5 left") == [(7, {}, {})]


def test_both_readers_decode_alike():
    data = f'[Ebbe "Sören"]\n{SET_UP}# Wie süß…\n# Gruß…'.encode("cp1252")
    for record in (
        ef.read_record(io.BytesIO(data)),
        *ef.read_records(io.BytesIO(data)),
    ):
        assert record.tags == {"Ebbe": "Sören"}
        assert record.comments == {4: "Wie süß…\nGruß…"}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (THREE + "4. Flut a3 v55", "line 4, column 12: 'v55' is not a move"),
        (THREE + "5. Ebbe C4 z1", "a turn is missing.* this is turn 4, not 5"),
        ("Ebbe B2 z2\nFlut e4 w5\nEbbe D1 y1\nEbbe C4 z1", "Flut's turn is missing"),
        (f"{SET_UP}# Ida thinks of\nB2 and sighs\n", "put a '#' before it"),
        ("Ebbe B2 v5", "Ebbe must place B2 on"),
        ("B2 x3\ne4 w5", "Ebbe must place B2 on"),
        ("Flut e4 w5\nEbbe B2 z22", "'z22' is not a move"),
        ("Flut e4 w55\nEbbe B2 z2", "'w55' is not a move"),
        ("Flut e4 x3\nEbbe B2 z2", "Flut must place e4 on"),
        (THREE + OTHER, "a second game begins here"),
        ("1. B2 z2 2. e4 w5 1. A3 y1", "turn 3, not 1; a record holds only one game"),
    ],
    ids=range(11),
)
def test_a_message_names_the_true_cause(text, message):
    with pytest.raises(ef.RecordError, match=message) as caught:
        ef.parse_record(text)
    assert "may set up first" not in str(caught.value)
    assert "read_records" not in str(caught.value)
