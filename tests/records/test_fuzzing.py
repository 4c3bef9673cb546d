"""Whatever the readers are given, only the library's own errors come out."""

import re

import attrs
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import ebbeflut as ef
from tests.support.games import GAMES

RECORD = attrs.evolve(GAMES[2].record.undo(250), tags={"A b": "c\n"}, comments={3: "d"})
STATE = GAMES[2].states[242]
PUZZLE = ef.Record.from_state(GAMES[2].states[140], GAMES[2].moves[140:150])
FROM_A_TABLE = """\
> Friday, 24.12.2026
> Ebbe: Anna
> [Place “Büsum”]
> (1) Flut b4 v5
> 2: Ebbe ziehen=B3 legen z1
> - Ebbe;B1;y1;B3 oben!? Flut kommt
> d4 w5, w5-w4 # Well.
"""
pytestmark = pytest.mark.filterwarnings("ignore::ebbeflut.RecordWarning")
many = settings(max_examples=5 * settings.default.max_examples)


def read(reader, source):
    try:
        return reader(source)
    except ef.EbbeFlutError as error:
        message = str(error)
    assert len(message) < 3000
    return None


@st.composite
def mutated(draw, text):
    pieces = re.findall(r"\w+|\W", text)
    for _ in range(draw(st.integers(1, 3))):
        start = draw(st.integers(0, len(pieces)))
        others = (
            st.sampled_from([*pieces, "9" * 5000, "\\u{ffffff}", "\x00"]) | st.text()
        )
        pieces[start : start + draw(st.integers(0, 3))] = draw(
            st.lists(others, max_size=2)
        )
    return "".join(pieces)


RECORD_TEXTS = st.one_of(
    *(
        mutated(ef.format_record(record, with_deal=with_deal))
        for record in (RECORD, PUZZLE)
        for with_deal in (True, False)
    ),
    mutated(FROM_A_TABLE),
)
JSON = st.recursive(
    st.none()
    | st.booleans()
    | st.integers()
    | st.floats()
    | st.text()
    | st.sampled_from(["A1", "c3", "z1", "end", "ebbe", "over", "state", 10**400]),
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.text(), inner, max_size=2)
    ),
    max_leaves=4,
)


@st.composite
def mutated_data(draw):
    push = ef.legal_moves(STATE)[0]
    values = [STATE, ef.observe(STATE), ef.effect(STATE, push), ef.Outcome(1, 2)]
    values += [RECORD, PUZZLE, next(ef.plans(STATE))]
    data = node = ef.to_dict(draw(st.sampled_from(values)), reveal=True)
    while True:
        key = draw(
            st.sampled_from(list(node) if isinstance(node, dict) else range(len(node)))
        )
        if not (
            node[key] and isinstance(node[key], dict | list) and draw(st.integers(0, 3))
        ):
            node[key] = draw(JSON)
            return data
        node = node[key]


@many
@given(st.text() | RECORD_TEXTS)
def test_records(text):
    if record := read(ef.parse_record, text):
        assert ef.parse_record(ef.format_record(record)) == record


@many
@given(st.text() | mutated(ef.format_position(STATE)))
def test_positions(text):
    if state := read(ef.parse_position, text):
        assert attrs.evolve(state) == state


@many
@given(JSON | mutated_data())
def test_json(data):
    if value := read(ef.from_dict, data):
        assert ef.to_dict(value, reveal=True).keys() == data.keys()


@many
@given(
    data=st.binary() | RECORD_TEXTS.map(lambda text: text.encode("utf-16")[:-1]),
    mark=st.sampled_from([b"", b"\xff\xfe", b"\xef\xbb\xbf", b"\xff\xfe\0\0"]),
)
def test_files(tmp_path_factory, data, mark):
    path = tmp_path_factory.getbasetemp() / "fuzz.txt"
    path.write_bytes(mark + data)
    assert isinstance(read(ef.read_record, path), ef.Record | None)
    errors = []
    assert all(
        isinstance(r, ef.Record) for r in ef.read_records(path, on_error=errors.append)
    )
    assert all(error.game and error.line for error in errors)
