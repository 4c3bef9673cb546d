import json
from importlib.resources import files
from string import Formatter

import pytest

import ebbeflut as ef
from tests.support.diagrams import OVERSIGHTS, cards
from tests.support.games import each_game

EBBE, FLUT = ef.Side
PHRASES = {
    topic: phrases
    for file in (files(ef) / "_assets/phrases").iterdir()
    for topic, phrases in json.loads(file.read_bytes()).items()
}


def state_of(board, **options):
    return ef.build_state(ef.Board.parse(board), to_move=EBBE, **options)


CASES = [
    (state_of(""), "draw:3", "Ebbe draws from pile 3.", "Ebbe zieht von Stapel 3."),
    (
        state_of("z1=B2", drawn_card=cards("C4")[0]),
        "place:z1",
        "Ebbe places C4 on z1 and covers B2.",
        "Ebbe legt C4 auf z1 und deckt B2 ab.",
    ),
    (
        state_of("y1=C3,A1 z1=A4 v1=E1 y4=A2 y2=b5"),
        "up:y1",
        "Ebbe pushes A1 up from y1 to y2, covers b5 and uncovers C3 "
        "(clash with E1 and A4 in row 1).",
        "Ebbe schiebt A1 von y1 nach oben auf y2, deckt b5 ab und legt C3 frei "
        "(Konflikt mit E1 und A4 in Reihe 1).",
    ),
    (
        state_of("v3=B1 x3=D1"),
        "up:v3",
        "Ebbe pushes B1 up from v3 to v4 and scores (clash with D1 in row 3).",
        "Ebbe schiebt B1 von v3 nach oben auf v4 und punktet "
        "(Konflikt mit D1 in Reihe 3).",
    ),
    (
        state_of("v3=B1 v1=B5"),
        "left:v3",
        "Ebbe pushes B1 left from v3 over the edge and loses it "
        "(clash with B5 in column v).",
        "Ebbe schiebt B1 von v3 nach links über den Rand und verliert die Karte "
        "(Konflikt mit B5 in Spalte v).",
    ),
    (
        state_of("", phase=ef.Phase.PUSH),
        "end",
        "Ebbe ends the turn.",
        "Ebbe beendet den Zug.",
    ),
    (
        state_of("x1=a1 x2=a2", rules=OVERSIGHTS, scored=cards("c3")),
        "challenge",
        "Ebbe challenges, and Flut pays c3.",
        "Ebbe reklamiert, und Flut muss c3 abgeben.",
    ),
    (
        state_of("x1=a1 x2=a2", rules=OVERSIGHTS),
        "challenge",
        "Ebbe challenges, but Flut has nothing to pay.",
        "Ebbe reklamiert, aber Flut hat nichts abzugeben.",
    ),
]


@pytest.mark.parametrize(("state", "move", "english", "german"), CASES, ids=range(8))
def test_each_kind_of_move_in_both_languages(state, move, english, german):
    effect = ef.effect(state, ef.Move.parse(move))
    assert ef.describe(effect, state=state) == english
    assert ef.describe(effect, state=ef.observe(state), language="de") == german
    assert ef.describe(effect) == english[:-1].partition(" (")[0] + "."


@each_game
def test_every_step_of_a_game_names_its_side_and_card(game):
    for step in game.record.steps():
        text = ef.describe(step.effect, state=step.before, card=step.drawn_card)
        assert text.startswith(f"{step.before.to_move} ")
        assert str(step.drawn_card or step.effect.card or "") in text
        assert "None" not in text


@pytest.mark.parametrize(
    ("move", "options", "error", "cause"),
    [
        ("up:y1", {"language": "DE"}, ef.InvalidValueError, "'en' or 'de'"),
        ("up:y1", {"language": None}, TypeError, "language must be a str"),
        ("up:y1", {"state": state_of("")}, ef.InvalidValueError, "before 'up:y1'"),
        ("up:y1", {"state": state_of("y1=B1 z1=B2")}, ef.InvalidValueError, "before"),
        ("up:y1", {"card": cards("C4")[0]}, ef.InvalidValueError, "only a draw"),
        ("draw:1", {"card": cards("c4")[0]}, ef.InvalidValueError, "c4 is Flut's"),
        ("draw:1", {"card": "C4"}, TypeError, "use Card.parse"),
    ],
)
def test_bad_arguments(move, options, error, cause):
    effect = ef.effect(state_of("y1=A1 z1=A2"), ef.Move.parse(move))
    with pytest.raises(error, match=cause):
        ef.describe(effect, **options)


@pytest.mark.parametrize(
    ("outcome", "english", "german"),
    [
        (ef.Outcome(7, 2), "Ebbe wins 7-2.", "Ebbe gewinnt 7:2."),
        (ef.Outcome(3, 5), "Flut wins 5-3.", "Flut gewinnt 5:3."),
        (
            ef.Outcome(4, 4),
            "The game is a tie, 4-4.",
            "Die Partie endet 4:4 unentschieden.",
        ),
        (
            ef.Outcome(3, 5, FLUT),
            "Ebbe wins by forfeit at 3-5.",
            "Ebbe gewinnt vorzeitig beim Stand von 3:5.",
        ),
        (
            ef.Outcome(0, 0, EBBE),
            "Flut wins by forfeit at 0-0.",
            "Flut gewinnt vorzeitig beim Stand von 0:0.",
        ),
    ],
    ids=range(5),
)
def test_each_kind_of_outcome_in_both_languages(outcome, english, german):
    assert ef.describe(outcome) == english
    assert ef.describe(outcome, language="de") == german


@pytest.mark.parametrize("options", [{"state": state_of("")}, {"card": cards("C4")[0]}])
def test_an_outcome_has_no_state_or_card(options):
    with pytest.raises(ef.InvalidValueError, match="not an outcome"):
        ef.describe(ef.Outcome(1, 0), **options)


def test_a_move_is_not_its_effect():
    with pytest.raises(TypeError, match="must be an Effect or an Outcome, not Draw"):
        ef.describe(ef.Draw(1))


def test_each_phrase_has_both_languages_with_the_same_gaps():
    def gaps(text):
        return {name for _, name, _, _ in Formatter().parse(text) if name}

    for topic in PHRASES.values():
        for phrase in topic.values():
            assert list(phrase) == ["en", "de"]
            assert gaps(phrase["en"]) == gaps(phrase["de"]), phrase
            # A gap such as `{effect.card}` would hide an attribute from mypy.
            assert all(gap.isidentifier() for gap in gaps(phrase["en"])), phrase
