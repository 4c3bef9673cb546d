import pickle
import random

import attrs
import pytest
from hypothesis import example, given
from hypothesis import strategies as st

import ebbeflut as ef
from ebbeflut.strategies import records
from tests.support.diagrams import OVERSIGHTS, moves
from tests.support.games import GAMES, each_game

TEXT = """\
ebbeflut record 1
[Ebbe "Anna"]
rules: default
deal Ebbe: B3 D5 A1 B5 C4 / E1 C3 E2 A2 D2 / C1 A3 E4 B2 A5 / B1 A4 B4 E5 E3 / D3 C5 C2 D4 D1
deal Flut: d4 b5 c5 c1 d1 / b4 e3 b1 e4 c3 / e1 b3 d3 e2 b2 / c2 a2 a4 a1 c4 / d2 a3 a5 d5 e5

1. Ebbe draw:1=B3 place:z1
2. Flut draw:2=b4 place:v5
3. Ebbe draw:4=B1 place:y1
# A first clash.
    up:z1 end
4. Flut draw:1=d4
"""  # noqa: E501
RECORD = ef.Record(
    ef.Deal.from_seed(7),
    moves("draw:1 place:z1 draw:2 place:v5 draw:4 place:y1 up:z1 end draw:1"),
    tags={"Ebbe": "Anna"},
    comments={6: "A first clash."},
)
WITHOUT_DEAL = ef.format_record(RECORD, with_deal=False)
ANY_TEXT = st.text(
    st.characters() | st.sampled_from('\\"#[] \n\r\x85\u2028\ud83d\ude00')
)


def test_the_text_of_a_record():
    assert ef.format_record(RECORD) == TEXT
    assert ef.parse_record(TEXT) == RECORD
    assert ef.parse_record(TEXT).comments == RECORD.comments


@given(records())
def test_round_trip(record):
    assert ef.parse_record(ef.format_record(record)) == record


@each_game
def test_a_whole_game_needs_no_deal(game):
    assert ef.parse_record(ef.format_record(game.record)) == game.record
    assert (
        ef.parse_record(ef.format_record(game.record, with_deal=False)) == game.record
    )


@given(st.dictionaries(ANY_TEXT, ANY_TEXT))
@example({"Ort": 'Büsum "Süd"\n# [x] \\n\xa0', "": "", "a b": "\ud83d\ude00"})
def test_any_tags_round_trip(tags):
    record = attrs.evolve(RECORD, tags=tags)
    assert list(ef.parse_record(ef.format_record(record)).tags.items()) == list(
        tags.items()
    )


@pytest.mark.filterwarnings("ignore:.*looks like the next turn")
@given(st.dictionaries(st.integers(0, 9), st.text()))
@example({0: "first\n\n# third\rend", 9: "end"})
def test_any_comments_round_trip(comments):
    record = attrs.evolve(RECORD, comments=comments)
    twin = ef.parse_record(ef.format_record(record))
    assert (twin, twin.comments) == (record, record.comments)


@pytest.mark.parametrize(
    "retype",
    [
        lambda text: text.replace("\n", "\r\n"),
        lambda text: text.replace("\n", "\r"),
        lambda text: text.replace("\n", " \n\n\t  "),
        lambda text: text.replace("\n", "  # note\n"),
        lambda text: text.replace(" ", "\t"),
        lambda text: text.replace(" ", "\xa0"),
        lambda text: text.replace(" place", ", place").replace(" end", ",end,"),
        lambda text: text.replace(":", " : ").replace("=", " = "),
        lambda text: text.replace("place:", "place ").replace("up:", "up "),
        lambda text: text.replace(". ", ".").replace("Ebbe draw", "Ebbe: draw"),
        lambda text: text.replace(". E", ") E").replace(". F", " F"),
        lambda text: "\ufeff" + text.rstrip(),
        lambda text: text.replace("ebbeflut record 1\n", ""),
        str.upper,
        str.lower,
    ],
)
@pytest.mark.parametrize("with_deal", [True, False])
def test_texts_as_people_type_them(retype, with_deal):
    record = GAMES[2].record
    assert (
        ef.parse_record(retype(ef.format_record(record, with_deal=with_deal))) == record
    )


def test_escapes_survive_a_change_of_case():
    text = ef.format_record(attrs.evolve(RECORD, tags={"A": "1\n\x1b"}))
    assert ef.parse_record(text.upper()).tags == {"A": "1\n\x1b"}


@pytest.mark.parametrize(
    ("text", "line", "column", "cause"),
    [
        ("", 1, 1, "no game here"),
        ("ebbeflut record 1\n# draw:1=A1\n", 1, 1, "no game here"),
        (TEXT + TEXT, 13, 1, "only one game"),
        (TEXT + '[Flut "Ben"]', 13, 1, "below the moves"),
        (TEXT + "1. Ebbe draw:1=B3", 13, 1, "only one game"),
        ("draw:1=A1\nrules: default", 2, 1, "must come before the moves"),
        (TEXT.replace("record 1", "record 6"), 1, 17, "version 6 is newer"),
        (TEXT.replace("record 1", "record"), 1, 16, "version number"),
        (TEXT.replace('"Anna"', "Anna"), 2, 1, "expected a tag"),
        (TEXT.replace('"Anna"', r'"C:\Anna"'), 2, 10, "unknown escape"),
        (TEXT.replace('"Anna"]', '"Anna"] end'), 2, 15, "after a tag"),
        (TEXT.replace("rules: default", '[Ebbe "B"]'), 3, 1, "'Ebbe' is given twice"),
        (
            TEXT.replace("default", "house"),
            3,
            8,
            "'rules: default' or 'rules: oversights'",
        ),
        (TEXT.replace("B3 D5", "B3 B3"), 4, 12, "B3 appears twice"),
        (TEXT.replace("B3 D5", "B3 F9"), 4, 15, "'F9' is not a card"),
        (TEXT.replace("deal Flut", "# deal Flut"), 4, 12, "needs both lines"),
        (TEXT.replace("place:v5", "plaec:v5"), 8, 19, "'plaec:v5' is not a move"),
        (TEXT.replace("place:v5", "place:v5=b4"), 8, 28, "only a draw shows a card"),
        (TEXT.replace("=b4", "=b5"), 8, 9, "by the deal, 'draw:2' does not show b5"),
        (TEXT.replace("=b4", "="), 8, 17, "is not a card"),
        (TEXT.replace("2. Flut", "2. Ebbe"), 8, 4, "Flut is to move"),
        (TEXT.replace("2. Flut", "3. Flut"), 8, 1, "this is turn 2, not 3$"),
        (TEXT.replace("up:z1 end", ""), 12, 1, "cannot end: Ebbe must push"),
        (TEXT + "result: Ebbe 1, Flut 0", 13, 9, "stop before the end"),
        (TEXT + "result: 1-0", 13, 9, "a result such as"),
        (WITHOUT_DEAL.replace("=b4", ""), 6, 9, "each draw needs its card"),
        (WITHOUT_DEAL.replace("=B1", "=B3"), 7, 9, "B3 has been drawn already"),
        (" " * 1_000_001, 1, 1, "over the limit"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 30 else "",
)
def test_faults_have_a_place_and_a_cause(text, line, column, cause):
    with pytest.raises(ef.NotationError, match=cause) as caught:
        ef.parse_record(text)
    assert (caught.value.line, caught.value.column) == (line, column)
    assert not isinstance(caught.value, ef.IllegalMoveError)


WITH_VARIATIONS = TEXT.replace("record 1", "record 4").replace(
    "clash.\n", "clash.\nvariation: up:y1 end draw:2\nVariation: Up z1, end # Same.\n"
)


def test_variations_are_read_where_they_stand():
    record = ef.parse_record(WITH_VARIATIONS)
    lines = (tuple(moves("up:y1 end draw:2")), tuple(moves("up:z1 end")))
    assert (record, record.variations) == (RECORD, {6: lines})
    assert record.comments == {6: "A first clash."}
    assert [variation.comment for variation in record.variations[6]] == ["", "Same."]


@pytest.mark.parametrize(
    ("old", "new", "line", "cause"),
    [
        ("up:y1", "left:y1", 11, "a variation after move 6: 'left:y1' is illegal"),
        ("up:y1", "pu:y1", 11, "'pu:y1' is not a move"),
        ("draw:2\n", "draw:2=e3\n", 11, "its draw cannot name a card"),
        ("draw:2\n", "draw:2 place:v5\n", 11, "must end at 'draw:2'"),
        ("up:y1 end draw:2", "", 11, "has no move"),
        ("record 4", "record 3", 1, "a variation needs version 4"),
    ],
)
def test_a_bad_variation_names_its_line(old, new, line, cause):
    with pytest.raises(ef.RecordError, match=cause) as caught:
        ef.parse_record(WITH_VARIATIONS.replace(old, new))
    assert caught.value.line == line


def test_the_limit_is_for_the_text_that_is_read(tmp_path):
    # Its last draw shows the whole deal, so that it would be written again with it.
    def with_padding(size):
        return attrs.evolve(GAMES[0].record, tags={"Notes": "x" * size})

    room = 10**6 - len(ef.format_record(with_padding(0), with_deal=False))
    ef.write_record(path := tmp_path / "game.txt", with_padding(room), with_deal=False)
    assert path.stat().st_size == 10**6
    assert ef.read_record(path) == with_padding(room)
    assert list(ef.read_records(path)) == [with_padding(room)]
    with pytest.raises(ef.InvalidValueError, match="over the limit"):
        ef.format_record(with_padding(room))


def test_a_game_of_exactly_the_largest_size_is_read():
    record = attrs.evolve(RECORD, tags={"Ebbe": "Anna" + "x" * (10**6 - len(TEXT))})
    assert len(text := ef.format_record(record)) == 10**6
    assert ef.parse_record(text) == record


def test_a_wrong_result_is_refused():
    text = ef.format_record(GAMES[0].record).replace("Ebbe 4, Flut 1", "Ebbe 5, Flut 1")
    with pytest.raises(ef.NotationError, match="the moves give Ebbe 4, Flut 1"):
        ef.parse_record(text)


@pytest.mark.parametrize("text", [TEXT, WITHOUT_DEAL], ids=["deal", "no deal"])
def test_an_illegal_move_comes_with_the_valid_part(text):
    with pytest.raises(ef.RecordTextError, match=r"turn 3: .*\(rule 9\)") as caught:
        ef.parse_record(text.replace("up:z1", "left:z1"))
    error = pickle.loads(pickle.dumps(caught.value))
    assert str(error).startswith(f"line {error.line}, column 5: ")
    assert text.splitlines()[error.line - 1] == "    up:z1 end"
    assert (error.turn, error.reason) == (3, ef.Reason.NO_CLASH)
    assert error.record.moves == RECORD.moves[:6]
    assert (error.record.tags, error.record.comments) == (RECORD.tags, RECORD.comments)


def test_nothing_is_written_that_cannot_be_read():
    with pytest.raises(ef.InvalidValueError, match="over the limit"):
        ef.format_record(attrs.evolve(RECORD, tags={"a": "ü" * 500_000}))


def test_a_game_without_deal_or_move_is_not_written():
    with pytest.raises(ef.InvalidValueError, match="no game to write"):
        ef.format_record(RECORD.undo(9), with_deal=False)


def test_a_game_with_only_a_forfeit_or_an_unknown_deal_is_written():
    for record in (RECORD.undo(9).forfeit(ef.Side.EBBE), ef.Record.from_play([], [])):
        twin = ef.parse_record(ef.format_record(record, with_deal=False))
        assert (twin.moves, twin.outcome) == ((), record.outcome)
        assert not twin.deal_is_known


def test_comments_hold_no_control_codes():
    record = attrs.evolve(RECORD, comments={0: "a\0\x1b\ud800b"})
    assert record.comments == {0: "a   b"}


def test_no_turn_follows_the_end():
    with pytest.raises(ef.NotationError, match="the game is over"):
        ef.parse_record(ef.format_record(GAMES[0].record) + "Flut")


def long_game(seed):
    """Push one card a turn, challenge whenever possible, and keep cards in play."""
    rng, record = (
        random.Random(seed),
        ef.Record(ef.Deal.from_seed(seed), [], OVERSIGHTS),
    )

    def promise(move):
        after = ef.apply_move(record.final_state, move)
        clashing = len(ef.clashes(after.board, record.final_state.to_move))
        tops = sum(map(bool, after.board.values()))
        return not ef.effect(
            record.final_state, move
        ).lost, tops + clashing * rng.random()

    while legal := ef.legal_moves(record.final_state):
        stalling = [move for move in legal if move in (ef.Challenge(), ef.EndTurn())]
        record = record.play(stalling[0] if stalling else max(legal, key=promise))
    return record


def test_a_very_long_game_parses_prints_hashes_and_pickles():
    record = long_game(seed=39)
    assert 891 == len(record.moves) <= ef.MAX_GAME_LENGTH
    twin = pickle.loads(pickle.dumps(ef.parse_record(ef.format_record(record))))
    assert (twin, hash(twin)) == (record, hash(record))
    assert "Game over" in str(twin.final_state)
