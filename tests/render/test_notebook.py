"""What a notebook saves and shows, through IPython's own formatters."""

import base64
import re
from html.parser import HTMLParser

import pytest
from IPython.core.formatters import DisplayFormatter
from IPython.lib.pretty import pretty

import ebbeflut as ef
from ebbeflut.analysis import review
from ebbeflut.players import GameResult, Session
from tests.support.diagrams import moves

OPENING = moves("draw:1 place:z1 draw:1 place:v5")


def bundle(value):
    return DisplayFormatter().format(value)[0]


def values_with(deal):
    record = ef.Record(deal, OPENING, tags={"Seed": str(deal), "MatchSeed": str(deal)})
    state = record.final_state
    return [
        state,
        record,
        record.steps(),
        record.states(),
        {"nested": [state, record]},
        next(ef.plans(state)),
        Session(record),
        GameResult(0, ef.Side.EBBE, ef.Outcome(0, 0), record),
        review(record, effort="fast"),
    ]


def test_no_output_depends_on_the_face_down_cards():
    deal = ef.Deal.from_seed(7)
    other = ef.Deal(*((first, *rest[::-1]) for first, *rest in (deal.ebbe, deal.flut)))
    for one, twin in zip(values_with(deal), values_with(other), strict=True):
        assert bundle(one) == bundle(twin)
        assert pretty(one) == pretty(twin)


@pytest.mark.parametrize(
    "value",
    [ef.Board.parse("z1=A1"), ef.new_game(7), ef.observe(ef.new_game(7))],
    ids=["board", "state", "observation"],
)
def test_a_position_is_shown_as_its_pictures(value):
    assert bundle(value) == {
        "image/svg+xml": ef.render_svg(value),
        "text/plain": ef.render_text(value),
    }


class Untrusted(HTMLParser):
    """The elements and the text that are left when no script runs."""

    def __init__(self, value):
        super().__init__()
        self.tags, self.text = [], ""
        self.feed(re.sub(r"(?s)<script.*?</script>", "", bundle(value)["text/html"]))

    def handle_starttag(self, tag, attributes):
        self.tags.append((tag, dict(attributes)))

    def handle_data(self, text):
        self.text += text


def test_without_scripts_a_record_is_its_last_position():
    record = ef.Record(ef.Deal.from_seed(7), OPENING)
    shown = Untrusted(record)
    assert shown.text == f"Record of 4 moves\n{record.final_state}"
    assert [tag for tag, _ in shown.tags] == ["ebbeflut-output", "pre"]
    assert shown.tags[0][1]["data-html"] == ef.render_html(record, fragment=True)


def test_a_forfeit_is_shown_without_scripts_too():
    record = ef.Record(ef.Deal.from_seed(7), OPENING).forfeit(ef.Side.EBBE)
    for text in (pretty(record), Untrusted(record).text):
        assert text.endswith(" 5 5\nEbbe resigns, so Flut wins.")


def test_a_plan_is_an_image_which_no_sanitiser_takes_apart():
    state = ef.build_state(ef.Board.parse("y1=A1 z1=A4"), to_move=ef.Side.EBBE)
    empty, plan, _ = ef.plans(state)
    assert (Untrusted(empty).text, Untrusted(plan).text) == (
        "After no moves",
        "After up:y1",
    )
    source = dict(Untrusted(plan).tags)["img"]["src"]
    svg = base64.b64decode(source.removeprefix("data:image/svg+xml;base64,")).decode()
    assert svg == ef.render_svg(plan.observation, arrows=plan, width=300)
