"""Files as people bring them, each with the games that it holds."""

import io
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


ONE_GAME = {
    "an empty cell after a comment": (
        "Turn,Side,Card,Square,Comment,\n1,Ebbe,B2,z2,# bold,\n2,Flut,e4,w5,,",
        (4, {}, {2: "bold"}),
    ),
    "headings with spaces": ("Turn ; Side ;Card;Square \n1;Ebbe;B2;z2", (2, {}, {})),
    "a comment that ends in a comma": ("B2 z2 # so,\n# so,", (2, {}, {2: "so,\nso,"})),
    "a comment ends with its line": (
        f"{THREE}# Ida held out to the\nend",
        (7, {}, {6: "Ida held out to the"}),
    ),
    "a title like the start of a header": (
        f"Hi Ole,\nEbbeflut\nEbbe: -\n{SET_UP}",
        (4, {"Ebbe": "-"}, {0: "Hi Ole,\nEbbeflut"}),
    ),
    "a broken tag with a bracket": ('[A "b] c\nd"]\nB2 z2', (2, {"A": "b] c d"}, {})),
    "a winner": (f"{THREE}\nSieger: Team A1", (6, {}, {6: "Sieger: Team A1"})),
    "a tag between numbered turns": (
        f'{SET_UP}[Clock "5"]\n3. Ebbe D1 y1',
        (6, {"Clock": "5"}, {}),
    ),
    "a row of players": (f"Player,Ida,Ole\n{THREE}", (6, {}, {0: "Player,Ida,Ole"})),
    "names on one line": (
        f"Ebbe: Ida vs. Flut: Ole, Date: 2027-02-03\n{THREE}",
        (6, {**PLAYERS, "Date": "2027-02-03"}, {}),
    ),
    "names after tabs": (f"Ebbe\tIda\nFlut\tOle\n{THREE}", (6, PLAYERS, {})),
    "names with spaces after the commas": (
        f"Ebbe, Ida, , ,\nFlut, Ole, , ,\n{THREE}",
        (6, PLAYERS, {}),
    ),
    "dashes for empty cells": (
        "Cup;-;-\nEbbe;Ida;-\nFlut;-;;\n1;Ebbe;B2;z2;-\n-;-;-\n-;Flut;e4;-;w5;\u2013",
        (4, {"Ebbe": "Ida", "Flut": "-"}, {0: "Cup"}),
    ),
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


@pytest.mark.parametrize(
    "name", ["?", "Drew", "Team B1", "Ende Meier", "Ed", "Lefty", "Ida (Team: Nord)"]
)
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
    "a date below a blank line": (
        f"Date: June\n\n{SET_UP}\nDate: July\n\n{OTHER}",
        (4, {"Date": "June"}, {}),
        (4, {"Date": "July"}, {}),
    ),
    "a winner above each game": (
        f"Winner: Ida\nEbbe: Ida\n{SET_UP}\nWinner: Ole\nEbbe: Ole\n{OTHER}",
        (4, {"Winner": "Ida", "Ebbe": "Ida"}, {}),
        (4, {"Winner": "Ole", "Ebbe": "Ole"}, {}),
    ),
    "a winner that touches neither": (
        f"{SET_UP}\nWinner: Ida\n\nEbbe: Ole\n{OTHER}",
        (4, {}, {4: "Winner: Ida"}),
        (4, {"Ebbe": "Ole"}, {}),
    ),
    "titles above headings": (
        f"One\nTurn,Side,Card\n{SET_UP},,\nTwo\n===\n{OTHER}",
        (4, {}, {0: "One"}),
        (4, {}, {0: "Two"}),
    ),
    "a result within the next head": (
        f'{SET_UP}\n[Event "Cup"]\n[Result "2-1"]\n[Ebbe "Ole"]\n{OTHER}',
        (4, {}, {}),
        (4, {"Event": "Cup", "Result": "2-1", "Ebbe": "Ole"}, {}),
    ),
    "tags without a blank line": (
        f'[Round "1"]\n{UNNUMBERED}[Round "2"]\nC4 z1',
        (9, {"Round": "1"}, {}),
        (2, {"Round": "2"}, {}),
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


EITHER, REMARK = (
    "could belong to the game above or the one below",
    "put a '#' before it",
)


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        (f"{UNNUMBERED}\nNote: tea\n\nC4 z1\nb1 v4", 6, REMARK),
        (f"{UNNUMBERED}\nNote: tea\nC4 z1\nb1 v4", 6, REMARK),
        (f"{SET_UP}\nNo, honestly, Ida was ahead", 4, REMARK),
        (f"{SET_UP}\nEbbe - Flut", 4, REMARK),
        (f"{SET_UP}Ole resigned", 3, "write Ebbe or Flut"),
        (f"{SET_UP}No, Ebbe", 3, REMARK),
        (f"reslut: Flut resigned\n{SET_UP}", 1, "expected a result such as"),
        (f"{THREE}4. Flut gibt auf", 4, "or 'Flut resigned'"),
        (f"Result:\n{SET_UP}", 1, "expected a result such as"),
        (f"rules;oversights;;\n{SET_UP}", 1, "or 'rules: oversights'"),
        (f"Regeln: oversights\n{SET_UP}", 1, "or 'rules: oversights'"),
        ("B2 z2\ne4 w5\nEbbe: hmm\nD1 y1\na3 v5", 3, REMARK),
        (f"{THREE}Flut: good move\n4. Flut a3 v5", 4, REMARK),
        (f"{SET_UP}\nresult: Flut resigned\nEbbe: Ole\n{OTHER}", 4, EITHER),
        (f"{SET_UP}// 3. Ebbe D1 y1", 3, "'//' is not a move"),
        (f"{SET_UP}# As she\nsaid: fine", 4, REMARK),
        (f"{MISSED}Ole challenges\nFlut c1 v5", 5, "write Ebbe or Flut"),
        (f"{SET_UP}Game 2\n{OTHER}", 3, REMARK),
        (f"{SET_UP}\nIda won\n\nGame 2\n{OTHER}", 4, EITHER),
        (f"{SET_UP}\n# Ida won\n\nGame 2\n{OTHER}", 4, EITHER),
        (f"{SET_UP}\nEvent: Cup\n\nEbbe: Ole\n{OTHER}", 4, EITHER),
        (f'{SET_UP}\n[Round "2"]\n\nEbbe: Ole\n{OTHER}', 4, EITHER),
        (f'{SET_UP}[Round "2"]\nEbbe: Ole\n{OTHER}', 3, EITHER),
        (f"Date: June\n{SET_UP}# late\nDate: July\nEbbe: Ole\n{OTHER}", 5, EITHER),
        (f'{UNNUMBERED}[Round "2"]\n\nC4 z1\nb1 v4', 7, "line 5 has ended the game"),
        (f"{SET_UP}Flut resigned\n\nD1 y1\na3 v5", 5, "line 3 has ended the game"),
        (f"{THREE}1. Flut a3 v5\n5. Ebbe C4 z1", 4, "this is turn 4, not 1"),
    ],
    ids=range(27),
)
def test_what_the_grammar_does_not_cover_is_an_error_at_its_line(text, line, cause):
    error = games(text)[0]
    assert error.startswith(f"game 1, line {line}, ")
    assert cause in error


@pytest.mark.parametrize(
    "between",
    [" ", " / ", "/", " vs ", " vs. ", " - ", " | ", ", ", "; ", "\t", "    "],
)
def test_two_names_on_one_line(between):
    assert games(f"Ebbe: Ida{between}Flut: Ole\n{SET_UP}") == [(4, PLAYERS, {})]


@pytest.mark.parametrize(
    "between",
    [" Lund ", " gegen ", " & ", " + ", " v. ", " -> ", " // ", " (", ", gegen "],
)
def test_a_name_whose_end_is_unclear_is_an_error(between):
    (error,) = games(f"Ebbe: Ida{between}Flut: Ole\n{SET_UP}")
    assert error.startswith("game 1, line 1, column 1: expected one name on each line")


@pytest.mark.parametrize("gap", ["", "\n"])
@pytest.mark.parametrize(
    "line",
    [
        *("Flut resigned", "Flut resigns.", "Flut has resigned", "FLUT: resigned"),
        *("Flut gibt auf", "Flut gab auf", "Flut hat aufgegeben", "Flut;resigned;;"),
        *("Ergebnis: Flut gibt auf", "result: Flut resigns # Pity."),
    ],
)
def test_a_resignation(line, gap):
    resigned = ef.parse_record(THREE).forfeit(ef.Side.FLUT)
    assert ef.parse_record(THREE + gap + line) == resigned


@pytest.mark.parametrize("gap", ["", "\n"])
def test_a_game_without_moves_keeps_the_comment_that_1_1_0_wrote_below_it(gap):
    text = ef.format_record(ef.Record(ef.Deal.from_seed(1), []))
    found = games(f"{text}\n# Game 2\n{gap}{text}")
    assert found == [(0, {}, {0: "Game 2"}), (0, {}, {})]


@pytest.mark.parametrize(
    ("above", "below"), [("", ""), ("", "\n"), ("\n", "\n"), ("\n# Ida won\n\n", "\n")]
)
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


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (THREE + "4. Flut a3 v55", "line 4, column 12: 'v55' is not a square"),
        (THREE + "5. Ebbe C4 z1", "a turn is missing.* this is turn 4, not 5"),
        ("Ebbe B2 z2\nFlut e4 w5\nEbbe D1 y1\nEbbe C4 z1", "Flut's turn is missing"),
        (f"{SET_UP}# Ida thinks of\nB2 and sighs\n", "'and' is not a move"),
        ("B2 z2\ne4 w5\na3 v5", "Ebbe's turn is missing"),
        ("B2 z2\ne4 w5\nD1 y1\nC4 z1", "Flut's turn is missing"),
        ("Ebbe B2 v5", "Ebbe must place B2 on"),
        ("B2 x3\ne4 w5", "Ebbe must place B2 on"),
        ("Flut e4 w5\nEbbe B2 z22", "'z22' is not a square"),
        ("Flut e4 w55\nEbbe B2 z2", "'w55' is not a square"),
        ("Flut e4 x3\nEbbe B2 z2", "Flut must place e4 on"),
        (f"{THREE}\n{OTHER}", "a second game begins here"),
        ("1. B2 z2 2. e4 w5 1. A3 y1", "turn 3, not 1; a record holds only one game"),
    ],
    ids=range(13),
)
def test_a_message_names_the_true_cause(text, message):
    with pytest.raises(ef.RecordError, match=message) as caught:
        ef.parse_record(text)
    assert "may set up first" not in str(caught.value)
    assert "read_records" not in str(caught.value)
