"""What the record reader promises for all texts."""

import io
import re
import warnings

import attrs
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

import ebbeflut as ef
from ebbeflut.strategies import built_states, records, states
from tests.records.test_as_people_write import LAYOUTS, NAMES, in_shorthand

many = settings(max_examples=5 * settings.default.max_examples)
rngs = st.randoms(use_true_random=True)
# These look like something else, and are therefore the hard cases.
LOOKALIKES = [
    *(
        "Game 2",
        "# Game 3",
        "Round 2",
        ",Side,Card",
        "a;-;b",
        "end",
        "Ebbe: Ida",
        "Winner: Ole",
        "rules: default",
        "---",
    ),
    *(
        "ebbeflut record 1",
        '[Ebbe "Ida"]',
        "Turn,Side,Card",
        "1.",
        '"',
        "a\n\nb",
        "deal",
    ),
]
TEXTS = st.text(max_size=10) | st.sampled_from(LOOKALIKES)


def read_all(text):
    """Return the games or errors of a text in order, and the warnings."""
    found = []
    with warnings.catch_warnings(record=True, action="always") as caught:
        for record in ef.read_records(io.StringIO(text), on_error=found.append):
            found.append(record)  # noqa: PERF402
    return found, [warning.message for warning in caught]


@st.composite
def any_record(draw):
    opening = records(max_moves=5).map(lambda record: record.final_state)
    starts = opening | states() | built_states()
    tags = st.dictionaries(TEXTS, TEXTS, max_size=2)
    record = draw(records(starts=starts, tags=tags, max_moves=12))
    if record.outcome is None and draw(st.integers(0, 3)) == 3:
        record = record.forfeit(draw(st.sampled_from(ef.Side)))
    counts = st.integers(0, len(record.moves))
    return attrs.evolve(record, comments=draw(st.dictionaries(counts, TEXTS)))


@pytest.mark.filterwarnings("ignore:.*looks like the next turn")
@given(st.lists(any_record(), min_size=1, max_size=3))
def test_what_is_written_is_read_back(games):
    file = io.StringIO()
    ef.write_records(file, games)
    file.seek(0)
    texts = list(map(ef.format_record, games))
    with_cat, _ = read_all("".join(texts))
    for twins in (map(ef.parse_record, texts), ef.read_records(file), with_cat):
        assert [(r, r.comments) for r in twins] == [(r, r.comments) for r in games]


# Each '@' becomes a word that stands nowhere else in the text.
WORDY_LINES = [
    *(
        "@",
        "@ @, @",
        "No, @, @",
        "Player,@,@",
        "Game 2 @",
        "# @",
        "@ # @",
    ),
    *("Ebbe: @", "Flut\t@", "Ebbe: @ vs. Flut: @", "@: @", "@: @ # @", '[@ "@"] # @'),
    *("Ebbe;@;@", '"@","@"', "> @", "- @", "| @ | @ |", "end @", "rules: default # @"),
    *(
        "ebbeflut record 1 @",
        "deal @",
        "result: @",
        "[@",
        "``` @ @",
        "!? @",
        "Zug,@,@,",
    ),
]
OTHER_LINES = ["", "", "---", "Turn,Side,Card", "ebbeflut record 1"]
TURNS = ["1. Ebbe B2 z2", "2. Flut e4 w5", "3. Ebbe D1 y1", "4. Flut a3 v5"]


@many
@given(st.lists(st.sampled_from(WORDY_LINES + OTHER_LINES), max_size=5), rngs)
def test_nothing_vanishes(extra, rng):
    lines = TURNS * rng.randint(1, 2)
    for line in extra:
        lines.insert(rng.choice([0, 4, len(lines), rng.randint(0, len(lines))]), line)
    words = iter(f"Word{letter}" for letter in "abcdefghijklmnopqrstuvwxyz")
    text = re.sub("@", lambda _: next(words), "\n".join(lines))
    lines = text.split("\n")
    # An error names one line. Without that line, the rest must be kept or named too.
    while True:
        found, _ = read_all("\n".join(lines))
        errors = [each for each in found if isinstance(each, ef.RecordError)]
        if not errors:
            break
        assert lines.pop(errors[0].line - 1)
    kept = str([(record.tags, record.comments) for record in found])
    assert set(re.findall(r"Word\w", kept)) == set(re.findall(r"Word\w", str(lines)))
    turns = sum(line in TURNS for line in lines)
    assert sum(len(record.turns()) for record in found) == turns


@st.composite
def any_games_text(draw):
    """A game that begins with a title, a name or a version, and may be faulty."""
    record = draw(
        records(rules=ef.Rules(), min_moves=4, max_moves=12, tags=st.just({}))
    )
    head = draw(
        st.sampled_from(
            [
                "Game 7\n",
                "## Spiel 7\n\n",
                "Game 7\nEbbe: Team A1\nFlut: ?\n",
                "Game 7\nDate: today\n\n",
                'ebbeflut record 1\n[Ebbe "Ida"]\n\n',
            ]
        )
    )
    turns = in_shorthand(record, draw(rngs)).splitlines()[4:]
    fault = draw(st.sampled_from([None, None, "B2 x3", "plcae z1", "so what"]))
    turns.insert(draw(st.integers(1, len(turns))), fault or "# Fine.")
    footer = draw(st.sampled_from(["", "Winner: Ida\n", '[Score "2-1"]\n', "# Bye.\n"]))
    is_unplayed = "Flut" in head and draw(st.integers(0, 3)) == 3
    return head if is_unplayed else head + "\n".join(turns) + "\n" + footer


def summary(game):
    if isinstance(game, ef.RecordError):
        return game.problem, game.record
    return game, game.comments


@given(st.lists(any_games_text(), min_size=2, max_size=4))
@example(["Game 7\nA1 y1\nb1 v5\nso what\nEbbe: C1\n", "Game 7\nA1 y1\n"])
def test_joined_games_read_as_they_do_alone(texts):
    texts = [
        text.replace(" 7\n", f" {n}\n", 1) for n, text in enumerate(texts, start=1)
    ]
    alone = [game for text in texts for game in read_all(text)[0]]
    together, _ = read_all("\n".join(texts))
    assert len(alone) == len(texts)
    assert list(map(summary, together)) == list(map(summary, alone))
    for number, game in enumerate(together, start=1):
        assert getattr(game, "game", number) == number


PROSE_WORDS = [
    *("Ben", "went", "home", "nice", "Note:", "Game", "gewinnt", "\u4f60\u597d", "<3"),
    *("Ebbe", "Flut", "the", "end", "draw", "up", "to", "challenge", "1.", "2", "C4"),
    *("z1", "result", "winner", "resigned", "deal", "start", "rules", "?", "-", "//"),
]
# Each line has a word that the grammar lacks, among words that it has.
PROSE = st.builds(
    lambda words, rng: " ".join(rng.sample([*words, "Wordy"], len(words) + 1)),
    st.lists(st.sampled_from(PROSE_WORDS), max_size=4),
    rngs,
)


@many
@given(
    st.sampled_from(
        [TURNS, [turn[3:] for turn in TURNS], [turn[8:] for turn in TURNS]]
    ),
    st.sampled_from([[], ["", *TURNS], ["Ebbe: Ida", *TURNS], ["", "Game 2", *TURNS]]),
    PROSE,
    st.sampled_from(["{}", "\n{}", "{}\n", "\n{}\n"]),
    st.integers(1, 5),
)
def test_prose_below_a_move_is_an_error_or_a_title(first, second, prose, gaps, index):
    lines = first + second
    clean, _ = read_all("\n".join(lines))
    lines.insert(min(index, len(first) + (second[:1] == [""])), gaps.format(prose))
    found, _ = read_all("\n".join(lines))
    if all(isinstance(game, ef.Record) for game in found):
        assert [game.moves for game in found] == [game.moves for game in clean]
        assert summary(found[0]) == summary(clean[0])
        assert "Wordy" in f"{found[1].tags} {found[1].comments.get(0)}"


MARGINS = ["", "> ", ">> ", "- ", "  "]


@many
@given(
    records(tags=st.just(NAMES), min_moves=1, max_moves=20),
    st.sampled_from([str, *LAYOUTS[9:15], *LAYOUTS[16:18]]),
    st.sampled_from(MARGINS),
    st.floats(0, 1),
    rngs,
)
def test_forms_combine_and_lines_break_at_any_space(record, layout, margin, share, rng):
    while record.moves[-1:] == (ef.EndTurn(),):  # Nothing would imply it.
        record = record.undo()
    text = layout(in_shorthand(record, rng))
    text = re.sub(" ", lambda _: " \n"[rng.random() < share], text)
    assert ef.parse_record(re.sub("(?m)^", margin, text)) == record
