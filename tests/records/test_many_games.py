import gc
import tracemalloc

import attrs
import pytest

import ebbeflut as ef
from tests.support.games import GAMES

TABLE = ef.parse_record('[Ebbe "Jörg"]\n# First.\nC2 z1 d5 v5 C5 y1 # Last.')
RECORDS = [
    GAMES[0].record,
    ef.Record(ef.Deal.from_seed(1), [], comments={0: "Not begun."}),
    TABLE,
    TABLE.undo(6),
    ef.Record.from_state(GAMES[2].states[242], GAMES[2].moves[242:]),
]
GOOD = ef.format_record(TABLE).encode()
TURNS = "1. Ebbe C2 z1\n2. Flut d5 v5\n"


@pytest.fixture
def path(tmp_path):
    return tmp_path / "games.txt"


def test_round_trip(path):
    ef.write_records(path, iter(RECORDS))
    twins = list(ef.read_records(path))
    assert [(r, r.comments) for r in twins] == [(r, r.comments) for r in RECORDS]
    assert ef.read_record(path, game=3) == TABLE
    with pytest.raises(ef.InvalidValueError, match="no game 6, since the file has 5"):
        ef.read_record(path, game=6)


def test_a_file_may_hold_no_game(path):
    ef.write_records(path, [])
    assert list(ef.read_records(path)) == []


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "utf-32"])
@pytest.mark.parametrize("newline", ["\r\n", "\r"])
def test_files_that_were_joined(path, encoding, newline):
    path.write_bytes(GOOD.decode().replace("\n", newline).encode(encoding) * 2)
    assert list(ef.read_records(path)) == [TABLE, TABLE]


@pytest.mark.parametrize(
    ("second", "comments", "tags"),
    [
        ("\n" + TURNS, {}, {}),
        ("\nRevenge\n" + TURNS, {0: "Revenge"}, {}),
        ("\n# Revenge\nEbbe: Ben\n" + TURNS, {0: "Revenge"}, {"Ebbe": "Ben"}),
        ("\nGame 2\nC2 z1 d5 v5", {0: "Game 2"}, {}),
        ("\nRound 2\nC2 z1 d5 v5", {0: "Round 2"}, {}),
        ("\n# Runde 2\n\nC2 z1 d5 v5", {0: "Runde 2"}, {}),
        ("\nRound 2\n\nGame 5\nC2 z1 d5 v5", {0: "Round 2\nGame 5"}, {}),
        ("\nDate: today\n" + TURNS, {}, {"Date": "today"}),
        ("Ebbe: Ben\n" + TURNS, {}, {"Ebbe": "Ben"}),
    ],
)
def test_where_a_game_written_by_hand_begins(path, second, comments, tags):
    path.write_text(TURNS + second)
    one, two = ef.read_records(path)
    assert (one.moves, one.comments) == (two.moves, {})
    assert (two.comments, two.tags) == (comments, tags)
    with pytest.raises(ef.RecordError, match="only one game") as caught:
        ef.read_record(path)
    assert (caught.value.record, caught.value.several_games) == (one, True)
    assert "read_records" not in str(caught.value)


@pytest.mark.parametrize(
    ("bad", "line", "cause"),
    [
        (GOOD.replace(b"place:v5", b"place:z1"), 7, "turn 2: 'place:z1' is illegal"),
        (GOOD.replace(b"record 1", b"record 9"), 1, "version 9 is newer"),
        (GOOD.replace(b'"]', b""), 2, "expected a tag"),
        (GOOD.replace(b"Last", b"\x81"), 9, "0x81 is not"),
        (GOOD + b"#" * 2_500_000 + b"\n", 10, "over the limit"),
        (GOOD + (b"#" * 400_000 + b"\n") * 4, 12, "over the limit"),
    ],
    ids=range(6),
)
def test_a_bad_game_is_named_and_can_be_passed(path, bad, line, cause):
    path.write_bytes(GOOD + bad + GOOD)
    games, errors = ef.read_records(path), []
    assert next(games) == TABLE
    with pytest.raises(ef.RecordError, match=f"^game 2, line {9 + line}, .*{cause}"):
        next(games)
    assert list(ef.read_records(path, on_error=errors.append)) == [TABLE, TABLE]
    assert [(error.game, error.line) for error in errors] == [(2, 9 + line)]
    assert ef.read_record(path, game=3) == TABLE


def test_a_note_between_moves_does_not_cut_a_game_in_two(path):
    path.write_text("C2 z1\nd5 v5\nNote: calm\nE1 y1\na4 w5\n")
    with pytest.raises(ef.RecordError, match="game 1, line 3, column 1: 'Note: calm'"):
        next(ef.read_records(path))


@pytest.mark.filterwarnings("error")
def test_a_warning_that_is_made_an_error_spoils_only_its_game(path):
    path.write_bytes(GOOD.replace(b"Last.", b"4. Flut a5 w5") + GOOD)
    errors = []
    assert list(ef.read_records(path, on_error=errors.append)) == [TABLE]
    assert [(type(error), error.game) for error in errors] == [(ef.RecordWarning, 1)]


def test_utf_16_that_is_cut_short_spoils_only_the_last_game(path):
    path.write_bytes((GOOD * 2).decode().encode("utf-16")[:-1])
    errors = []
    assert list(ef.read_records(path, on_error=errors.append)) == [TABLE]
    assert "game 2, line 18: this is not utf-16" in str(*errors)


def test_the_size_limit_is_for_each_game(path):
    large = attrs.evolve(TABLE, comments={0: "x" * 600_000})
    ef.write_records(path, [large, large])
    assert list(ef.read_records(path)) == [large, large]
    with pytest.raises(ef.RecordError, match="only one game"):
        ef.read_record(path)


def test_memory_does_not_grow_with_the_file(path):
    def peak(count):
        path.write_bytes((GOOD + b"# " + b"x" * 200_000 + b"\n") * count)
        gc.collect()
        tracemalloc.start()
        try:
            assert sum(1 for _ in ef.read_records(path)) == count
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    assert peak(40) < 1.5 * peak(4)


def test_a_file_can_be_filtered_in_place(path):
    ef.write_records(path, RECORDS)
    ef.write_records(path, (r for r in ef.read_records(path) if r.outcome))
    assert list(ef.read_records(path)) == [RECORDS[0], RECORDS[-1]]


@pytest.mark.parametrize(
    ("records", "options", "error", "cause"),
    [
        ([TABLE, "text"], {}, TypeError, "each item of records must be a Record"),
        (TABLE, {}, TypeError, "an iterable of Record"),
        (RECORDS, {"with_deal": False}, ef.InvalidValueError, "game 2: with no deal"),
        (RECORDS, {"overwrite": False}, FileExistsError, "games.txt"),
    ],
)
def test_a_failed_write_leaves_the_old_file(path, records, options, error, cause):
    path.write_text("old")
    with pytest.raises(error, match=cause):
        ef.write_records(path, records, **options)
    assert (path.read_text(), list(path.parent.iterdir())) == ("old", [path])


def test_arguments_are_checked_before_the_first_game(path):
    with pytest.raises(TypeError, match="on_error must be a function"):
        ef.read_records(path, on_error="skip")


@pytest.mark.parametrize("row", ["1,7,A1,z1", '1,2,"A1,z1'])
def test_a_bad_row_spoils_only_its_own_game(path, row):
    path.write_text(f"Turn,Pile,Card,Square\n1,1,C4,z1\n\n{row}\n\n1,1,B2,y1\n")
    errors = []
    records = ef.read_records(path, on_error=errors.append)
    assert [str(record.steps()[0].drawn_card) for record in records] == ["C4", "B2"]
    assert [(error.game, error.line) for error in errors] == [(2, 4)]
