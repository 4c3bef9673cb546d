import re
import subprocess
import sys
from decimal import Decimal
from functools import reduce
from html.parser import HTMLParser

import attrs
import pytest
from IPython.core.formatters import DisplayFormatter
from playwright.sync_api import expect

import ebbeflut as ef
from ebbeflut._cli import main
from ebbeflut.analysis import review
from ebbeflut.players import GreedyPlayer, RandomPlayer, play_game
from tests.analysis.conftest import EXAMPLES
from tests.support.diagrams import moves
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


def test_a_fragment_claims_nothing_of_the_page_around_it():
    fragment = ef.render_html(game_until(4), fragment=True)
    assert not re.search("<html|<body|autofocus| id=", fragment)


def test_a_notebook_shows_the_review_or_else_its_table(watch, visit, reviewed):
    data, _ = DisplayFormatter().format(reviewed)
    page = watch(data["text/html"])
    click(page, "Show the better plan")
    expect(page.locator(".ef-now")).to_contain_text("the better plan")
    text = visit(page.url, java_script_enabled=False).inner_text("body")
    assert text.startswith("Points for Ebbe")
    assert len(text.splitlines()) == 8


def test_without_scripts_the_page_shows_the_last_position_and_the_moves(watch, visit):
    record = game_until(CHAIN)
    page = visit(watch(ef.render_html(record)).url, java_script_enabled=False)
    assert shown_tops(page) == tops(record.final_state)
    expect(page.locator("li").last).to_contain_text("Ebbe places A2 on z1")
    expect(page.get_by_label("Autoplay")).to_be_hidden()


@pytest.mark.parametrize(
    ("record", "options", "error", "cause"),
    [
        (GAME.start, {}, TypeError, "record must be a Record"),
        (GAME, {"seat": "flut"}, TypeError, "use Side.parse"),
        (GAME, {"language": "fr"}, ef.InvalidValueError, "'en' or 'de'"),
        (GAME, {"fragment": "no"}, TypeError, "fragment must be a bool"),
        (GAME, {"hide_moves": "no"}, TypeError, "hide_moves must be a bool"),
    ],
)
def test_bad_arguments(record, options, error, cause):
    with pytest.raises(error, match=cause):
        ef.render_html(record, **options)


def test_replay_writes_the_page_but_over_no_other_file(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    ef.write_record("game.txt", record := game_until(6))
    assert main(["replay", "game.txt", "--html", "game.txt"]) == 1
    assert "game.txt exists and is not a page" in capsys.readouterr().err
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


def test_keys_work_after_any_click_and_space_repeats_no_button(watch):
    page = watch(ef.render_html(game_until(CHAIN + 9)))
    page.get_by_role("slider").fill(str(CHAIN))
    page.locator("[data-square=z1][data-stack]").click()
    for _ in range(2):
        page.keyboard.press("ArrowRight")
    page.mouse.click(1, 1)
    page.keyboard.press("ArrowRight")
    assert moment(page) == CHAIN + 3
    page.get_by_label("To the start").click()
    page.keyboard.press("Space")
    expect(page.get_by_label("Autoplay")).to_have_attribute("aria-pressed", "true")
    page.get_by_label("To the end").focus()  # As with Tab; then Space presses it.
    page.keyboard.press("Space")
    assert moment(page) == CHAIN + 9


def test_inside_another_page_it_leaves_that_pages_keys_alone(watch):
    page = watch(ef.render_html(game_until(9), fragment=True))
    page.locator(".ef-board").click()
    page.keyboard.press("ArrowRight")
    page.mouse.click(1, 1)
    page.keyboard.press("ArrowRight")
    assert moment(page) == 1


def test_it_names_players_directions_and_a_forfeit_in_words(watch):
    record = game_until(5, flut="easy", Event="easy").forfeit(ef.Side.EBBE)
    page = watch(ef.render_html(record, language="de", seat=ef.Side.FLUT))
    names = ["Mensch", "Computer: leicht", "easy"]
    expect(page.locator(".ef-tags span")).to_have_text(names)
    expect(page.get_by_text("Ebbe sitzt oben")).to_be_visible()
    page.keyboard.press("End")
    for part in (".ef-now", ".ef-board"):
        expect(page.locator(part)).to_contain_text("Ebbe gibt auf")


def test_the_position_text_is_the_shown_one_without_the_deal(watch):
    page = watch(ef.render_html(game_until(CHAIN + 1)))
    page.get_by_role("slider").fill(str(CHAIN))
    page.get_by_text("This position as text").click()
    text = page.locator(".ef-position code").inner_text()
    assert ef.parse_observation(text) == ef.observe(GAME.states()[CHAIN])
    assert re.search(r" ebbe=[-?,/]+ flut=[-?,/]+$", text)


SEEDS = {"Seed": "918273645", "MatchSeed": "546372819"}


@pytest.mark.parametrize(
    ("show", "has_seeds"),
    [
        (ef.render_html, True),
        (lambda game: review(game).render_html(), True),
        (lambda game: ef.render_html(game, hide_moves=True), False),
        (lambda game: ef.render_html(game.undo()), False),
        (lambda game: ef.render_html(game.undo(9).forfeit(ef.Side.EBBE)), False),
        (lambda game: review(game.undo(9)).render_html(), False),
        (lambda game: review(game.undo(9).forfeit(ef.Side.EBBE)).render_html(), False),
        (lambda game: str(DisplayFormatter().format(game)), False),
        (lambda game: str(DisplayFormatter().format(review(game))), False),
    ],
)
def test_only_the_page_of_a_game_played_to_its_end_has_the_seeds(show, has_seeds):
    game = ef.read_record(EXAMPLES / "last-turns.txt")
    html = show(attrs.evolve(game, tags={"Event": "Club night", **SEEDS}))
    assert "Club night" in html
    assert [seed in html for seed in SEEDS.values()] == [has_seeds] * 2


def study():
    """Two variations start after the first draw, and one where Ebbe has resigned."""
    record = ef.parse_record("draw:3=C4 place:z1 draw:1=d2 place:v5")
    return attrs.evolve(
        record.forfeit(ef.Side.EBBE),
        tags={"Event": "Study", "Winner": "Flut"},
        comments={0: "Where to?", 2: "The corner."},
        variations={
            1: [moves("place:y1"), moves("place:z2 draw:4")],
            4: [[ef.Draw(2)]],
        },
    )


def test_each_variation_is_offered_at_its_moment_and_stops_at_a_draw(watch):
    page = watch(ef.render_html(study()))
    now, offers = page.locator(".ef-now"), page.locator(".ef-now button")
    expect(offers).to_have_count(0)
    page.keyboard.press("ArrowRight")
    expect(offers).to_have_text(["Variation: place:y1", "Variation: place:z2 draw:4"])
    offers.first.click()
    page.keyboard.press("ArrowRight")
    expect(now).to_have_text("Ebbe places C4 on y1.")
    assert shown_tops(page) == {"y1": "C4"}
    page.keyboard.press("Escape")
    offers.last.press("Enter")
    click(page, "End of the variation")
    expect(now).to_have_text("Flut draws from pile 4.")
    assert shown_tops(page) == {"z2": "C4"}
    expect(page.locator("[data-card]")).to_have_count(1)
    click(page, "End as played")
    assert (moment(page), shown_tops(page)) == (2, {"z1": "C4"})
    page.locator(".ef-moves").get_by_text("Variation: draw:2").click()
    expect(page.locator("output")).to_have_text("0 / 1")
    expect(page.locator(".ef-board")).not_to_contain_text("resigns")
    click(page, "Back to the game")
    expect(page.locator(".ef-board")).to_contain_text("resigns")


@pytest.mark.parametrize("width", [1100, 340])
def test_the_manuals_study_shows_each_comment_with_its_variation(
    watch, tmp_path, width
):
    subprocess.run([sys.executable, EXAMPLES / "study.py"], cwd=tmp_path, check=True)
    html = (tmp_path / "study.html").read_text(encoding="utf-8")
    page = watch(html, viewport={"width": width, "height": 740})
    offers, followed = page.locator(".ef-now button"), page.locator(".ef-of-variation")
    page.keyboard.press("ArrowRight")
    expect(offers).to_have_text(
        [
            "Variation: place:z1 end Too passive: it only covers the C4.",
            "Variation: place:z2 left:z1 up:y2 left:y3 end Better: three steps on.",
        ]
    )
    expect(followed).to_be_hidden()
    offers.last.click()
    for _ in range(5):
        expect(followed).to_have_text("Better: three steps on.")
        expect(followed).to_be_in_viewport()
        page.keyboard.press("ArrowRight")
    assert shown_tops(page).items() >= {"x3": "C1", "y1": "C4", "z2": "C2"}.items()
    click(page, "End as played")
    expect(followed).to_be_hidden()


def test_variations_that_begin_alike_are_told_apart_on_a_phone(watch):
    record = ef.parse_record("C4 z1 d2 v5 C1 y1 C1 up a5 w5 C2 z2")
    start = "place:z2 left:z1 up:y2"
    lines = [
        ef.Variation(moves(f"{start} left:y3 end draw:1"), HOSTILE),
        ef.Variation(moves(f"{start} left:y3 end draw:2")),
        ef.Variation(moves(f"{start} left:y3 end draw:2"), "The same again."),
    ]
    study = attrs.evolve(record, variations={len(record.moves) - 1: lines})
    page = watch(ef.render_html(study), viewport={"width": 320, "height": 640})
    offers = page.locator(".ef-moves button")
    is_cut_off = "e => e.scrollWidth > e.clientWidth || e.scrollHeight > e.clientHeight"
    for number, line in enumerate(lines):
        assert not offers.nth(number).evaluate(is_cut_off)
        expect(offers.nth(number)).to_contain_text(f"{line[-1]} {line.comment}".strip())
        offers.nth(number).click()
        expect(page.locator(".ef-of-variation")).to_have_text(line.comment)
        page.keyboard.press("Escape")


def test_a_variation_is_compared_with_the_game_after_as_many_turns(watch):
    board = ef.Board.parse("y1=A1 z1=A2 v4=b1 w4=b2")
    start = ef.build_state(board, to_move=ef.Side.EBBE, lose_rest=True)
    record = ef.Record.from_state(start, moves("up:y1 end up:v4 end"))
    lines = [moves("up:z1"), moves("up:z1 end"), moves("up:z1 end up:w4")]
    page = watch(ef.render_html(attrs.evolve(record, variations={0: lines})))
    for number, end in enumerate([2, 2, 4]):
        page.locator(".ef-now button").nth(number).click()
        click(page, "End as played")
        assert moment(page) == end
        page.keyboard.press("Escape")


def test_hidden_moves_appear_only_as_the_reader_steps_on(watch, visit):
    page = watch(ef.render_html(study(), hide_moves=True))
    secrets = ["C4", "Variation: place:y1", "The corner.", "d2", "resigns", "Winner"]

    def told(page):
        return [secret for secret in secrets if secret in page.inner_text("body")]

    for opened in (page, visit(page.url, java_script_enabled=False)):
        assert (told(opened), shown_tops(opened)) == ([], {})
        expect(opened.locator(".ef-moves")).to_contain_text("Where to?")
    expect(page.locator("output")).to_have_text("0 / ?")
    for count in (1, 3, 4):
        page.keyboard.press("ArrowRight")
        assert told(page) == secrets[:count]
    page.get_by_role("button", name="Variation: place:z2").click()
    expect(page.locator(".ef-moves li").last).to_be_visible()
    page.keyboard.press("End")
    page.keyboard.press("Escape")
    assert told(page) == secrets[:4]
    page.keyboard.press("End")
    assert told(page) == secrets
    expect(page.locator("output")).to_have_text("4 / 4")


def test_the_guides_puzzle_page_has_a_hint_and_hides_the_solution(watch, tmp_path):
    path = tmp_path / "puzzle.html"
    command = [sys.executable, EXAMPLES / "puzzles.py", path]
    subprocess.run(command, check=True, capture_output=True)
    page = watch(path.read_text("utf-8"))
    expect(page.locator("h1")).to_have_text("Ebbe scores 3 this turn")
    assert "pushes A" not in (text := page.inner_text("body"))
    assert "scores (" not in text
    page.get_by_text("Where do I start?").click()
    expect(page.locator("details svg desc")).to_contain_text(re.compile(r"w3\.?$"))
    page.get_by_label("To the end").click()
    assert page.inner_text(".ef-moves").count(" scores") == 3


@pytest.fixture(scope="module")
def reviewed():
    """Ebbe misses a push before its draw, and then misplaces the card."""
    start = ef.parse_position((EXAMPLES / "endgame.txt").read_text("utf-8"))
    start = ef.with_next_card(start, 1, ef.Card.parse("B4"))
    return review(ef.Record.from_state(start, moves("draw:1 place:y1 end")))


def click(page, name):
    page.get_by_role("button", name=name).click()


def test_the_better_plan_is_a_variation_to_step_through_and_leave(watch, reviewed):
    page, mistake = watch(reviewed.render_html()), reviewed.turns[0].mistake
    now, states = page.locator(".ef-now"), reviewed.record.states()
    click(page, "Turn 1, Ebbe: -1.5")
    click(page, "Show the better plan")
    expect(now).to_contain_text("Unlike the moves played, the better plan")
    state = states[mistake.moment]
    for move in mistake.best:
        page.keyboard.press("ArrowRight")
        expect(now).to_have_text(ef.describe(ef.effect(state, move), state=state))
        state = ef.apply_move(state, move)
        assert shown_tops(page) == tops(state)
    click(page, "End as played")
    assert shown_tops(page) == tops(states[-1]) != tops(state)
    click(page, "End of the plan")
    assert shown_tops(page) == tops(state)
    page.keyboard.press("Escape")
    expect(page.locator("output")).to_have_text("1 / 3")
    expect(now).to_contain_text("What follows costs Ebbe exactly 1.0 points.")


def test_each_of_a_turns_two_mistakes_points_to_the_other(watch, reviewed):
    page = watch(reviewed.render_html())
    click(page, "Turn 1, Ebbe: -1.5")
    for at, when in ((1, "before"), (0, "after"), (1, "before")):
        assert moment(page) == at
        total = f"other mistake, {when} the draw, the turn costs exactly 1.5."
        expect(page.locator(".ef-now")).to_contain_text(total)
        click(page, "The turn's other mistake")


def test_a_review_offers_the_authors_variations_beside_its_own(watch):
    game = ef.read_record(EXAMPLES / "last-turns.txt")
    game = attrs.evolve(game, variations={1: [moves("place:z2")]})
    page = watch(review(review(game).annotated()).render_html())
    page.keyboard.press("ArrowRight")
    offers = page.locator(":is(.ef-choices, .ef-now) button:visible")
    expect(offers).to_have_text(["Show the better plan", "Variation: place:z2"])


def test_a_saved_review_can_be_stepped_through(watch, reviewed):
    saved = ef.parse_record(ef.format_record(reviewed.annotated()))
    page, mistake = watch(ef.render_html(saved)), reviewed.turns[0].mistake
    page.keyboard.press("ArrowRight")
    page.locator(".ef-now button").click()
    page.keyboard.press("End")
    assert shown_tops(page) == tops(reduce(ef.advance, mistake.best, mistake.position))


def test_steady_clicks_on_neighbouring_rows_all_count_on_the_page(server, visit):
    server.begin(game_until(30).forfeit(ef.Side.EBBE))
    page = visit(server.address, viewport={"width": 1000, "height": 900})
    page.click("#review")
    viewer = page.locator(".ef-ready")
    viewer.get_by_role("slider").fill("9")
    page.evaluate("tapGap = 200")
    rows = {n: viewer.locator(f"li[data-at='{n}']") for n in (9, 10)}
    boxes = {n: row.bounding_box() for n, row in rows.items()}
    for number, box in boxes.items():
        # The clicks are a few pixels apart, on either side of a border.
        y = box["y"] + (box["height"] - 2 if number == 9 else 2)
        page.mouse.click(box["x"] + 30, y)
        assert moment(viewer) == number
        assert rows[number].bounding_box() == box


def test_the_figures_on_the_page_add_up_and_are_explained(watch, reviewed):
    page = watch(reviewed.render_html(side=ef.Side.FLUT))
    *terms, total = map(Decimal, page.locator("td:first-child").all_inner_texts())
    assert sum(terms) == total == reviewed.final_lead(ef.Side.FLUT)
    assert Decimal("1.5") in terms  # Ebbe's mistakes count for Flut.
    explained = ["Luck: how many points", "Mistakes: how many points", "Unforeseen: "]
    expect(page.locator(".ef-legend p")).to_contain_text(explained)


def test_the_better_plan_stops_at_the_draw_without_showing_a_card(watch, reviewed):
    page = watch(reviewed.render_html())
    click(page, "Show the better plan")
    expect(page.locator(".ef-now")).to_contain_text("Before the draw, the better plan")
    click(page, "End of the plan")
    expect(page.locator(".ef-now")).to_have_text("Ebbe draws from pile 1.")
    expect(page.locator("[data-card=B4]")).to_have_count(0)
    click(page, "End as played")
    page.keyboard.press("End")  # This steps out of the comparison.
    expect(page.get_by_role("button", name="Back to the game")).to_have_count(0)
    assert moment(page) == 3


@pytest.mark.parametrize("side", ef.Side)
def test_a_page_can_ask_for_retries_of_a_sides_mistakes(watch, reviewed, side):
    page = watch(reviewed.render_html(side=side))
    retry = page.get_by_role("button", name="Try again from here")
    expect(retry).to_have_count(0)
    page.evaluate("""() => {
        document.querySelector("ebbeflut-viewer").dataset.retry = "";
        addEventListener("ebbeflut-retry", event => { window.kept = event.detail; });
    }""")
    page.keyboard.press("ArrowRight")
    expect(retry).to_have_count(int(side is ef.Side.EBBE))
    if side is ef.Side.EBBE:
        retry.click()
        assert page.evaluate("kept") == {"moment": 1}


@pytest.mark.parametrize(("width", "height"), [(360, 640), (640, 360)])
def test_on_a_phone_a_tap_shows_the_decision_with_its_sentence(watch, width, height):
    result = review(play_game(RandomPlayer(), GreedyPlayer(), seed=2), effort="fast")
    screen = {"viewport": {"width": width, "height": height}, "has_touch": True}
    page = watch(result.render_html(language="de"), **screen)
    links, dots = (
        page.locator(".ef-links button"),
        page.locator("circle[r='4'][data-at]"),
    )
    expect(links.last).to_be_in_viewport(ratio=0.99)
    for targets in (links, dots):
        listed = (turn for side in ef.Side for turn in result.costliest(5, side=side))
        for turn, target in zip(listed, targets.all(), strict=True):
            page.keyboard.press("Home")
            target.tap()
            assert moment(page) == turn.mistake.moment
            for part in (".ef-board", ".ef-now"):
                expect(page.locator(part)).to_be_in_viewport(ratio=0.99)
    assert page.evaluate("document.documentElement.scrollWidth") == width
