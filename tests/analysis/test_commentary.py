"""A review in comments, on a page, and in the guide's programs."""

import importlib
import re
import subprocess
import sys
from decimal import Decimal
from html import unescape
from itertools import pairwise
from xml.etree import ElementTree

import attrs
import pytest
from IPython.core.formatters import DisplayFormatter

import ebbeflut as ef
from ebbeflut.analysis import Decision, review
from ebbeflut.analysis._comparison import comparison
from ebbeflut.analysis._figures import round_to_total
from ebbeflut.players import GreedyPlayer, RandomPlayer, play_game
from tests.analysis.conftest import EXAMPLES
from tests.support.diagrams import OVERSIGHTS, moves
from tests.support.expectimax import small_endgame
from tests.support.games import random_steps

SUMMARY = """\
Points for Ebbe
 +1.5  expected at the start
 -0.5  Ebbe's bad luck
 -1.0  Ebbe's mistakes
 +0.0  Flut's luck
 +0.0  Flut's mistakes
 +0.0  unforeseen
 +0.0  lead at the end"""


def chart_of(page):
    return ElementTree.fromstring(re.search(r'ef-chart">(.*?</svg>)', page)[1])


def corners(shape):
    return [tuple(map(float, pair.split(","))) for pair in shape.get("points").split()]


def test_comments_keep_what_people_wrote_and_replace_an_earlier_review(endgame):
    record = attrs.evolve(endgame, comments={1: "Not again!\n\nOh well.", 2: "Hm."})
    german = review(record).annotated(language="de")
    assert "kostet Ebbe genau 1,0" in german.comments[1]
    annotated = review(ef.parse_record(ef.format_record(german))).annotated()
    assert annotated == record
    assert annotated.comments == {
        1: "Not again!\n\nOh well.\n"
        "[review] A2 is an unlucky card for Ebbe: -0.5 points.\n"
        "[review] What follows costs Ebbe exactly 1.0 points.\n"
        "[review] Unlike the moves played, the better plan saves C2 and gives up C1.\n"
        "[review] Better: place:y1 up:y5 end",
        2: "Hm.",
        len(record.moves): "\n".join(f"[review] {n}" for n in SUMMARY.splitlines()),
    }


BETTER, OWN = moves("place:y1 up:y5 end"), moves("place:z2")


def saved(record):
    return ef.parse_record(ef.format_record(record))


def with_other_advice(result, best):
    """Return what a review with another effort might have found."""
    first, *rest = result.turns
    first = attrs.evolve(first, decisions=(attrs.evolve(first.mistake, best=best),))
    return attrs.evolve(result, turns=(first, *rest))


@pytest.mark.parametrize("language", ["en", "de"])
def test_better_plans_become_variations_and_replace_an_earlier_reviews(
    endgame, language
):
    record = attrs.evolve(endgame, variations={0: [[ef.Draw(1)]], 1: [OWN]})
    once = saved(review(record).annotated(language=language))
    assert once.variations == {0: (moves("draw:1"),), 1: (OWN, BETTER)}
    twice = review(once).annotated(language=language)
    assert (twice.variations, twice.comments) == (once.variations, once.comments)
    other = with_other_advice(review(once), moves("place:z1")).annotated()
    assert other.variations[1] == (OWN, moves("place:z1"))


def test_an_authors_variation_stays_although_a_review_once_agreed(endgame):
    once = saved(review(attrs.evolve(endgame, variations={1: [BETTER]})).annotated())
    assert once.variations == {1: (BETTER,)}
    assert once.comments[1].endswith("Better: place:y1 up:y5 end")
    other = with_other_advice(review(once), OWN).annotated()
    assert other.variations == {1: (BETTER, OWN)}


def test_an_authors_copy_of_a_better_plan_stays_with_its_comment(endgame):
    annotated = review(endgame).annotated()
    (added,) = annotated.variations[1]
    assert added.comment == "[review] The better plan"
    both = attrs.evolve(
        annotated, variations={1: [added, ef.Variation(BETTER, "Mine")]}
    )
    again = review(saved(both)).annotated()
    assert [line.comment for line in again.variations[1]] == ["Mine"]
    other = with_other_advice(review(both), OWN).annotated()
    assert other.variations == {1: (BETTER, OWN)}


@pytest.mark.parametrize(
    ("remark", "is_replaced"),
    [
        ("[review]", True),
        ("[review] Der bessere Plan", True),
        ("", False),
        ("The better plan", False),
        ("better than the [review] says", False),
        ("[reviewed] by Anna", False),
    ],
)
def test_only_the_mark_in_its_own_comment_makes_a_variation_a_reviews(
    endgame, remark, is_replaced
):
    # Release 2.0.0 wrote this line for each variation that it added.
    comments = {1: "[review] Better: place:z2 (added as a variation)"}
    variations = {1: [ef.Variation(OWN, remark)]}
    record = attrs.evolve(endgame, comments=comments, variations=variations)
    lines = review(record).annotated().variations[1]
    assert lines == ((BETTER,) if is_replaced else (OWN, BETTER))


@pytest.mark.parametrize("luck", [-0.14, -0.06, 0.06, 0.14])
def test_luck_that_is_shown_as_zero_is_neither_good_nor_bad(endgame, luck):
    result = review(endgame)
    first, *rest = result.turns
    for loss in (1.0, 1.04, 1.06, 1.09):
        mistake = attrs.evolve(first.mistake, loss=loss)
        turn = attrs.evolve(first, luck=luck, decisions=(mistake,), is_exact=False)
        summary = attrs.evolve(result, turns=(turn, *rest)).summary()
        assert not re.search(r"0\.0  Ebbe's (good|bad) luck", summary)
        assert abs(luck) < 0.1 or re.search(r"Ebbe's (good|bad) luck", summary)


def test_an_unfinished_game_has_no_result(endgame):
    for count in (1, len(endgame.moves)):
        result = review(endgame.undo(count))
        assert "lead to expect from here" in str(result)
        assert "lead to expect from here" in result.render_html()


def test_the_page_says_each_thing_once_and_links_the_mistake(endgame):
    page = review(review(endgame).annotated()).render_html()
    assert page.startswith("<!doctype html>")
    assert page.count("costs Ebbe exactly 1.0") == page.count("Points for Ebbe") == 1
    assert 'data-at="1">Turn 1, Ebbe: -1.0</button>' in page
    assert "Zug 1, Ebbe: -1,0" in review(endgame).render_html(language="de")


def test_a_notebook_gets_the_summary_where_scripts_may_not_run_and_no_deal(endgame):
    data, _ = DisplayFormatter().format(review(endgame))
    assert data["text/plain"].startswith("<Review of 3 turns")
    assert "b4" not in data["text/plain"]
    fallback = re.search("<pre>(.*?)</pre>", data["text/html"], re.DOTALL)[1]
    assert unescape(fallback) == SUMMARY


def test_a_notebooks_two_forms_count_for_the_same_side():
    board = ef.Board.parse("z3=b1 w3=b4")
    start = ef.build_state(board, to_move=ef.Side.FLUT, lose_rest=True)
    data, _ = DisplayFormatter().format(review(ef.Record.from_state(start)))
    assert re.findall(r"Points for (\w+)", data["text/html"]) == ["Ebbe", "Ebbe"]


@pytest.fixture(scope="module")
def long_review():
    record = play_game(RandomPlayer(), GreedyPlayer(), seed=2)
    return review(record, effort="fast")


@pytest.mark.parametrize("side", [None, *ef.Side])
def test_the_page_lists_a_sides_costliest_turns_in_order(long_review, side):
    page = long_review.render_html(side=side)
    listed = re.findall(r'data-at="(\d+)">Turn (\d+), (\w+): -[\d.]+</button>', page)
    sides = [side] if side else ef.Side
    assert len(listed) >= 3
    assert listed == [
        (str(turn.mistake.moment), str(turn.number), str(turn.side))
        for each in sides
        for turn in long_review.costliest(5, side=each)
    ]
    assert re.findall(r"(\w+)'s costliest turns", unescape(page)) == [*map(str, sides)]


def test_a_whole_games_review_is_saved_and_later_replaced(long_review):
    record = saved(long_review.annotated())
    for turn in long_review.costliest(99):
        assert record.variations[turn.mistake.moment] == (turn.mistake.best,)
    again = attrs.evolve(long_review, record=record)
    assert ef.format_record(again.annotated()) == ef.format_record(record)
    assert again.render_html() == long_review.render_html()
    flawless = attrs.evolve(again, turns=()).annotated()
    assert (flawless.variations, list(flawless.comments)) == ({}, [len(record.moves)])


def test_the_figures_shown_add_up(long_review):
    for count in range(len(long_review.turns) + 1):
        part = attrs.evolve(long_review, turns=long_review.turns[:count])
        _, *rows = part.summary().splitlines()
        *terms, total = (Decimal(row.split()[0]) for row in rows)
        assert sum(terms) == total
        assert float(total) == round(max(map(part.final_lead, ef.Side)), 1)


def test_rounding_moves_the_terms_that_were_closest_and_never_a_zero():
    assert round_to_total([0.14, 0, 0.13, 0.11], 0.38) == [0.2, 0, 0.1, 0.1]
    assert round_to_total([-0.16, 0, -0.17], -0.33) == [-0.1, 0, -0.2]


def test_a_mistake_says_what_the_better_plan_scores():
    board = ef.Board.parse("v3=B1 y3=B4 z5=C2 x5=C3")
    start = ef.build_state(board, to_move=ef.Side.EBBE, lose_rest=True)
    page = review(ef.Record.from_state(start, moves("up:y3 up:z5 end"))).render_html()
    assert "better plan: 1 scored, 1 lost. As played: 0 scored, 1 lost." in page


@pytest.mark.parametrize(
    ("board", "best", "played", "changes"),
    [
        (
            "x2=A1 z2=A2",
            "up:x2",
            "up:z2",
            "brings A1 nearer to the goal and holds A2 back",
        ),
        (
            "x1=A1 x3=A2",
            "left:x3",
            "left:x1",
            "brings A2 nearer to the goal and holds A1 back",
        ),
        ("v3=A1 z3=A2", "up:v3", "up:z3", "scores A1 and holds A2 back"),
        (
            "v3=A1 z3=A2",
            "up:z3",
            "up:v3",
            "brings A2 nearer to the goal and holds A1 back",
        ),
        ("x5=A1 z5=A2", "up:x5", "up:z5", "saves A2 and gives up A1"),
        ("v3=A1 z3=A2 v1=A3", "up:v3", "left:v3", "scores A1"),
        ("v3=A1 z3=A2 v1=A3", "left:v3", "up:v3", "gives up A1"),
        ("x2=A1 z2=A2 x4=A3", "up:x2", "left:x2", "puts A1 elsewhere"),
        (
            "x2=A1 z2=A2 x4=A3 x3=c3 w2=B5",
            "up:x2",
            "left:x2",
            "leaves B5 on top, leaves c3 covered and puts A1 elsewhere",
        ),
    ],
)
def test_a_note_says_what_differs_on_the_board(seat, board, best, played, changes):
    board = ef.Board.parse(seat.turn(board))
    start = ef.observe(ef.build_state(board, to_move=seat.side, lose_rest=True))
    played, best = moves(seat.turn(played)), moves(seat.turn(best))
    text = comparison(Decision(0, start, played, best, 1.0, False), "en")
    assert text.endswith(f"moves played, the better plan {seat.turn(changes)}.")


def test_a_note_says_whether_to_challenge(seat):
    start = ef.observe(seat.state("a1 a2 . . .", scored="b1", rules=OVERSIGHTS))
    draw, challenge = moves("draw:1"), moves("challenge")
    assert "challenges" in comparison(
        Decision(0, start, draw, challenge, 1, False), "en"
    )
    assert "does not" in comparison(Decision(0, start, challenge, draw, 1, False), "en")


@pytest.mark.parametrize("language", ["en", "de"])
def test_each_mistake_of_a_whole_game_names_a_card(long_review, language):
    mistakes = [turn.mistake for turn in long_review.costliest(99)]
    assert len(mistakes) > 10
    for mistake in mistakes:
        assert re.search(r"\b[A-Ea-e][1-5]\b", comparison(mistake, language))


def test_a_forfeit_is_told(endgame):
    result = review(endgame.undo(3).forfeit(ef.Side.FLUT, "time"))
    assert str(result).endswith("from here\nFlut runs out of time, so Ebbe wins.")
    assert "Flut überschreitet die Zeit" in result.render_html(language="de")
    assert result.annotated().outcome.forfeited_by is ef.Side.FLUT


@pytest.mark.parametrize(("seat", "sign"), [(ef.Side.EBBE, 1), (ef.Side.FLUT, -1)])
def test_the_chart_has_the_seats_lead_upwards(endgame, seat, sign):
    chart = chart_of(review(endgame).render_html(seat=seat))
    first, *rest = (y for _, y in corners(chart.find("polyline")))
    assert len(rest) == 3
    assert len(set(rest)) == 1
    assert sign * (rest[0] - first) > 0  # From +1.5 for Ebbe to a tie.
    assert [r.get("data-at") for r in chart.iter("rect")] == ["0", "4", "7"]


def test_the_colours_change_where_the_lead_does():
    start = small_endgame(2, 4, (2, 1))
    record = ef.Record.from_state(start, [m for _, m, _ in random_steps(start, 2)])
    chart = chart_of(review(record).render_html())
    above, below = map(corners, chart.iter("polygon"))
    zero = above[0][1]
    assert min(y for _, y in above) < zero < max(y for _, y in below)
    for (a, b), (c, d) in zip(pairwise(above), pairwise(below), strict=True):
        assert a[1] == b[1] == zero or c[1] == d[1] == zero


def test_the_guides_review_on_a_process_pool(endgame, tmp_path):
    command = [
        sys.executable,
        EXAMPLES / "review_on_a_pool.py",
        EXAMPLES / "last-turns.txt",
    ]
    output = subprocess.check_output(command, cwd=tmp_path, text=True)
    result = review(endgame)
    assert output.splitlines() == [str(turn) for turn in result.turns]
    assert (tmp_path / "review.html").read_text("utf-8") == result.render_html()


def test_the_guides_puzzle_has_no_shorter_solution(monkeypatch):
    def most_points(state, length):
        moves = ef.legal_moves(state) if length else ()
        afters = (ef.apply_move(state, m) for m in moves if m != ef.EndTurn())
        return max(
            (most_points(s, length - 1) for s in afters), default=state.score(side)
        )

    monkeypatch.syspath_prepend(EXAMPLES)
    puzzle = next(importlib.import_module("puzzles").puzzles())
    side = puzzle.start.to_move
    goal = puzzle.start.score(side) + 3
    assert puzzle.final_state.score(side) == goal
    assert most_points(puzzle.start, len(puzzle.moves) - 1) < goal
