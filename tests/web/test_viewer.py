import re
from html.parser import HTMLParser

import attrs
import pytest
from playwright.sync_api import expect

import ebbeflut as ef
from ebbeflut._cli import main
from ebbeflut._render.viewer import Commentary, Note, viewer
from tests.support.games import GAMES
from tests.web.support import CHAIN, GAME, HOSTILE, game_until, shown_tops, tops


@pytest.fixture
def watch(visit, tmp_path):
    def watch(html, **options):
        path = tmp_path / "game.html"
        path.write_text(html, encoding="utf-8")
        page = visit(path.as_uri(), **options)
        page.wait_for_selector(".ef-ready")
        return page

    return watch


def moment(root):
    return int(root.locator("input").input_value())


def test_the_longest_game_stays_small():
    record = max((game.record for game in GAMES), key=lambda record: len(record.moves))
    assert len(record.moves) > 300
    assert len(ef.render_html(record, language="de").encode()) < 150_000


def test_the_page_is_the_same_for_any_order_of_the_undrawn_cards():
    record = game_until(20)
    cards = [step.drawn_card for step in record.steps() if step.drawn_card]
    twin = ef.Record.from_play(record.moves, cards, tags=record.tags)
    assert twin.deal != record.deal
    assert ef.render_html(twin) == ef.render_html(record)


def test_text_from_a_record_makes_no_element():
    def elements(text):
        record = attrs.evolve(game_until(2, text), tags={text: text, "Ebbe": text})
        parser, found = HTMLParser(), []
        parser.handle_starttag = lambda tag, _: found.append(tag)
        html = ef.render_html(attrs.evolve(record, comments={1: text}))
        parser.feed(html.encode().decode())
        return found

    assert elements(HOSTILE + "{x}\ud800\0") == elements("harmless")


def test_a_fragment_is_what_a_notebook_shows():
    record = game_until(4)
    fragment = ef.render_html(record, fragment=True)
    assert record._repr_html_() == fragment
    assert not re.search("<html|<body|autofocus| id=", fragment)


@pytest.mark.parametrize(
    ("record", "options", "error", "cause"),
    [
        (GAME.start, {}, TypeError, "record must be a Record"),
        (GAME, {"seat": "flut"}, TypeError, "use Side.parse"),
        (GAME, {"language": "fr"}, ef.InvalidValueError, "'en' or 'de'"),
        (GAME, {"fragment": "no"}, TypeError, "fragment must be a bool"),
    ],
)
def test_bad_arguments(record, options, error, cause):
    with pytest.raises(error, match=cause):
        ef.render_html(record, **options)


def test_replay_writes_the_page_but_over_no_other_file(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    ef.write_record("game.txt", record := game_until(6))
    assert main(["replay", "game.txt", "--html", "game.txt"]) == 1
    assert "game.txt exists and is no page" in capsys.readouterr().err
    for flags in ("", "--turn 2 --seat flut --language de"):
        assert main(f"replay game.txt --html out.html {flags}".split()) == 0
    page = ef.render_html(record.undo(2), seat=ef.Side.FLUT, language="de")
    assert (tmp_path / "out.html").read_text(encoding="utf-8") == page + "\n"


def test_keys_buttons_and_the_slider_step_through_a_game(watch):
    record = attrs.evolve(
        GAME, tags={"Ebbe": HOSTILE}, comments={CHAIN: f"Look: {HOSTILE}"}
    )
    page, states, last = watch(ef.render_html(record)), GAME.states(), len(GAME.moves)
    assert page.title() == f"Ebbe & Flut: {HOSTILE}"
    expect(page.locator(".ef-tags")).to_contain_text(HOSTILE)
    for key, expected in [
        ("ArrowLeft", 0),
        ("ArrowRight", 1),
        ("ArrowDown", 2),
        ("ArrowDown", 4),
        ("End", last),
        ("ArrowUp", last - len(GAME.turns()[-1])),
        ("Home", 0),
    ]:
        page.keyboard.press(key)
        assert (moment(page), shown_tops(page)) == (expected, tops(states[expected]))

    page.get_by_role("slider").fill(str(CHAIN + 1))
    page.get_by_label("One move back").click()
    assert shown_tops(page) == tops(states[CHAIN])
    expect(page.locator("li.ef-current")).to_contain_text(f"Look: {HOSTILE}")
    expect(page.locator("li.ef-current")).to_be_in_viewport()
    page.locator("[data-square=z1]").hover()
    stack = [str(card) for card in states[CHAIN].board[ef.Square.Z1]]
    expect(page.locator(".ef-stack span")).to_have_text(stack[::-1])
    page.get_by_text("Ebbe pushes E3 left from w4 to v4 and scores").click()
    assert moment(page) == CHAIN + 12


def test_two_viewers_share_a_page_and_one_plays_itself(watch):
    short, other = game_until(3), game_until(0)
    page = watch(ef.render_html(short) + ef.render_html(other, language="de"))
    first, second = page.locator("ebbeflut-viewer").all()
    first.get_by_label("Speed").select_option("4")
    first.get_by_label("Autoplay").click()
    expect(first.locator("output")).to_have_text("3 / 3")
    expect(first.get_by_label("Autoplay")).to_have_attribute("aria-pressed", "false")
    second.get_by_label("Zum Ende").click()
    assert (moment(first), moment(second), shown_tops(second)) == (3, 0, {})


def test_cards_slide_unless_motion_is_reduced(watch):
    page = watch(ef.render_html(game_until(CHAIN + 2)))
    page.get_by_role("slider").fill(str(CHAIN))
    step = """() => {
        document.querySelector("[data-action=next]").click();
        return [...document.querySelectorAll(".ef-moving")].map(card => [
            card.textContent, card.getAnimations()[0].effect.getKeyframes()[0].translate
        ]);
    }"""
    assert page.evaluate(step) == []
    page.emulate_media(reduced_motion="no-preference")
    ((card, start),) = page.evaluate(step)
    assert card == "D2"
    assert float(start.split("px")[0]) == pytest.approx(76, abs=3)  # From its right.


def test_a_commentary_adds_a_chart_notes_and_plans(watch):
    record = game_until(CHAIN + 1)
    plan = next(ef.plans(record.states()[CHAIN]))
    chart = '<svg viewBox="0 0 9 1"><rect data-at="4" width="9" height="1"/></svg>'
    commentary = Commentary(HOSTILE, chart, {CHAIN: Note(HOSTILE, plan, "Worst")})
    options = {"seat": ef.Side.FLUT, "language": "en", "fragment": False}
    page = watch(viewer(record, commentary, **options))
    page.get_by_role("button", name="Worst").click()
    expect(page.locator("li.ef-current .ef-note")).to_have_text(HOSTILE)
    expect(page.locator("[data-move]")).to_have_count(len(set(plan.moves)))
    page.locator(".ef-chart rect").click()
    assert moment(page) == 4
