"""What somebody who tests with Hypothesis meets: strategies by type, and reports."""

import pickle
import re
import subprocess
import sys
import textwrap
import tomllib
from dataclasses import dataclass
from pathlib import Path
from typing import get_args

import attrs
import pytest
from hypothesis import Phase, example, find, given, settings
from hypothesis import strategies as st

import ebbeflut as ef
from ebbeflut import strategies
from tests.support.diagrams import moves
from tests.support.games import GAMES

ROOT = Path(__file__).parent.parent
STAR_IMPORT = {name: getattr(ef, name) for name in ef.__all__}
KINDS_OF_MOVE = get_args(ef.AnyMove)
TYPES = [ef.Card, ef.Deal, ef.Board, ef.GameState, ef.Observation, ef.Record]


def first(strategy, condition):
    no_shrinking = settings(max_examples=300, phases=[Phase.generate], database=None)
    return find(strategy, condition, settings=no_shrinking)


@pytest.mark.parametrize("kind", [*TYPES, ef.Position, *KINDS_OF_MOVE])
@given(data=st.data())
@settings(max_examples=5)
def test_each_type_has_a_strategy(kind, data):
    assert isinstance(data.draw(st.from_type(kind)), kind)


@pytest.mark.parametrize("annotation", [ef.Move, ef.AnyMove])
def test_moves_by_type_come_in_every_kind(annotation):
    for kind in KINDS_OF_MOVE:
        assert first(st.from_type(annotation), kind.__instancecheck__)


def test_boards_by_type_have_cards():
    assert first(st.from_type(ef.Board), lambda board: any(board.values()))


@pytest.mark.parametrize("make_class", [dataclass, attrs.frozen])
def test_builds_fills_in_the_fields_of_a_users_class(make_class):
    @make_class
    class Lesson:
        card: ef.Card
        move: ef.Move
        deal: ef.Deal
        state: ef.GameState
        record: ef.Record

    assert first(st.builds(Lesson), lambda lesson: lesson.record.moves)


def declare_plugin(folder):
    """Write the entry point as pip would, for a checkout that is not installed."""
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
    module = project["project"]["entry-points"]["hypothesis"]["ebbeflut"]
    metadata = folder / "ebbeflut-0.dist-info"
    metadata.mkdir()
    (metadata / "METADATA").write_text("Name: ebbeflut\nVersion: 0\n")
    (metadata / "entry_points.txt").write_text(f"[hypothesis]\nebbeflut = {module}\n")


def run_pytest(source, folder):
    """Run a user's test file in a process of its own, and return its error report."""
    (folder / "test_mine.py").write_text(textwrap.dedent(source), encoding="utf-8")
    # Our coverage plugin would take that process for one of our workers, and warn.
    flags = ["-W", "error", "-p", "no:slipcover"]
    output = subprocess.run(
        [sys.executable, "-m", "pytest", *flags, "test_mine.py"],
        cwd=folder,
        capture_output=True,
        text=True,
    ).stdout
    return "\n".join(re.findall(r"^E +(.*)", output, re.MULTILINE))


def arguments_in(report, test):
    """Evaluate the call that a report shows, as if it were pasted into a test."""
    call = re.search(rf"\b{test}\(\n.*?\n\)$", report, re.DOTALL | re.MULTILINE)[0]
    return eval(call, {**STAR_IMPORT, test: dict})


def test_the_report_of_a_failed_property_rebuilds_its_example(tmp_path):
    declare_plugin(tmp_path)  # The user's file does not import ebbeflut.strategies.
    report = run_pytest(
        """
        import pickle
        from pathlib import Path

        from hypothesis import Phase, given, settings

        import ebbeflut as ef

        quick = settings(derandomize=True, phases=[Phase.generate, Phase.shrink])

        @given(...)
        @settings(quick, deadline=None)
        def test_short(record: ef.Record):
            assert len(record.moves) < 3

        @given(...)
        @settings(quick, deadline=None, phases=[Phase.generate])
        def test_all(
            card: ef.Card, move: ef.Move, deal: ef.Deal, board: ef.Board,
            state: ef.GameState, seen: ef.Observation, records: list[ef.Record],
        ):
            Path("example.pickle").write_bytes(pickle.dumps(locals()))
            assert not (records and records[0].moves and any(state.board.values()))
        """,
        tmp_path,
    )
    failed = pickle.loads((tmp_path / "example.pickle").read_bytes())
    assert arguments_in(report, "test_all") == failed
    assert f"# {str(failed['state']).splitlines()[-1]}\n" in report

    manual = (ROOT / "docs/reference/strategies.rst").read_text(encoding="utf-8")
    shown = re.search(r"record=(parse_record\(.*?\n   \)),", manual, re.DOTALL)[1]
    assert arguments_in(report, "test_short") == {
        "record": eval(shown, STAR_IMPORT.copy())
    }


def test_the_plugin_leaves_the_types_of_other_projects_alone(tmp_path):
    declare_plugin(tmp_path)
    script = tmp_path / "foreign.py"
    script.write_text(
        textwrap.dedent("""
        import sys
        import typing
        from abc import ABC
        from collections import abc

        from hypothesis import HealthCheck, given, settings
        from hypothesis import strategies as st

        quick = settings(derandomize=True, max_examples=60, deadline=None)

        def report(wanted):
            @given(st.from_type(wanted))
            @settings(quick, suppress_health_check=list(HealthCheck))
            def look(value):
                print(wanted, type(value).__module__, type(value).__name__)
            look()

        assert "ebbeflut.strategies" in sys.modules
        for wanted in (ABC, object, abc.Hashable, abc.Sized, typing.Hashable):
            report(wanted)
        for generics in (abc, typing):
            report(generics.Mapping[int, bool])
            for name in ("Collection", "Container", "Iterable"):
                report(getattr(generics, name)[int])
        """),
        encoding="utf-8",
    )
    output = subprocess.check_output([sys.executable, script], cwd=tmp_path, text=True)
    assert "Mapping[int, bool] builtins dict" in output
    assert "ebbeflut" not in output


OPENING = ef.Record(ef.Deal.from_seed(7), moves("draw:1 place:z1 draw:2 place:v5"))


@pytest.mark.parametrize(
    "record",
    [
        OPENING.without_deal(),
        OPENING.forfeit(ef.Side.FLUT),
        ef.Record.from_state(GAMES[0].states[50], GAMES[0].moves[50:60]),
        attrs.evolve(
            OPENING,
            tags={"Ebbe": "'''\"\\\n\u2028\0"},
            comments={1: "Why not\npile 2?"},
            variations={1: [moves("place:y1 draw:3")]},
        ),
    ],
    ids=["unknown deal", "forfeit", "from a state", "notes"],
)
def test_a_report_keeps_all_of_a_record(record):
    @given(strategies.records())
    @example(record)
    def failing(game):
        raise AssertionError

    with pytest.raises(AssertionError) as caught:
        failing()
    rebuilt = arguments_in(caught.value.__notes__[0], "failing")["game"]
    assert rebuilt == record
    assert (rebuilt.comments, rebuilt.variations) == (
        record.comments,
        record.variations,
    )
