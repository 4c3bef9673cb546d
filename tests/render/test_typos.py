"""What ``explain`` says of text that is not clearly one move."""

import pickle
import re

import pytest

import ebbeflut as ef
from ebbeflut.players import PlayerError
from tests.support.games import GAMES

GENERAL = ("That did not work.", "Das hat nicht geklappt.")
BOARD = ef.Board.parse("y1=A1 z1=C3,A4")
BEFORE_DRAW = ef.build_state(BOARD, to_move=ef.Side.EBBE, lost=[ef.Card.parse("E5")])
HOLDING = ef.build_state(BOARD, to_move=ef.Side.EBBE, drawn_card=ef.Card.parse("B2"))


def both(error):
    return ef.explain(error), ef.explain(error, language="de")


def error_of(parse, *arguments):
    with pytest.raises(ef.NotationError) as caught:
        parse(*arguments)
    return caught.value


@pytest.mark.parametrize(
    ("state", "text", "english", "german"),
    [
        (BEFORE_DRAW, "zeihen 3", "'zeihen 3' is not a move.", "'ziehen 3', 'legen"),
        (BEFORE_DRAW, "{side}", "'{side}' is not a move.", "'{side}' ist kein"),
        (BEFORE_DRAW, "ziehen", "from: 1, 2, 3, 4 or 5,", "ziehst: 1, 2, 3, 4 oder 5,"),
        (BEFORE_DRAW, "hoch", "square: y1 or z1.", "Feld: y1 oder z1."),
        (BEFORE_DRAW, "schieben z1", "z1 needs a direction", "z1 fehlt die Richtung"),
        (BEFORE_DRAW, "links", "None of Ebbe's cards", "kann Ebbe jetzt keine"),
        (BEFORE_DRAW, "ziehen B2", "which card to draw", "Welche Karte du ziehst"),
        (BEFORE_DRAW, "z1-z2-z3", "more than one move", "mehr als ein Schritt"),
        (BEFORE_DRAW, "z1-v5", "from z1 to v5", "von z1 auf v5"),
        (BEFORE_DRAW, "z1-y2", "z1-y1-y2", "z1-z2-y2"),
        (BEFORE_DRAW, "A1", "A1 lies on y1.", "A1 liegt auf y1."),
        (BEFORE_DRAW, "C3 up", "under A4 on z1", "auf z1 unter A4"),
        (BEFORE_DRAW, "B2 up", "B2 is not on the board", "B2 liegt nicht auf"),
        (BEFORE_DRAW, "E5 up", "E5 has left the board", "E5 liegt nicht mehr"),
        (HOLDING, "B3 z1", "drawn B2, not B3", "B2 gezogen, nicht B3"),
    ],
    ids=range(15),
)
def test_each_cause_in_both_languages(state, text, english, german):
    error = error_of(ef.parse_move, state, text)
    assert english in ef.explain(error)
    assert german in ef.explain(error, language="de")
    assert both(pickle.loads(pickle.dumps(error))) == both(error)


def test_no_error_of_parse_move_is_left_without_its_own_words():
    words = [
        "",
        "draw",
        "draw 9",
        "place",
        "up",
        "links",
        "push",
        "end",
        "Ebbe",
        "3.",
        "#",
    ]
    words += ["C4", "b2", "z1", "v5", "y1-y2", "z1-y2", "=A1", "?", "Flut kommt"]
    causes = {}
    for state in [*GAMES[0].states[:12], *GAMES[2].states[12::40]]:
        for text in (f"{one} {other}" for one in words for other in words):
            try:
                ef.parse_move(state, text)
            except ef.NotationError as error:
                causes[both(error)] = str(error)
            except ef.IllegalMoveError:
                pass
    assert causes.get(GENERAL) is None
    assert len(causes) > 100


@pytest.mark.parametrize("language", ["en", "de"])
def test_each_suggested_form_is_a_move(language):
    def suggestions(*call):
        sentence = ef.explain(error_of(*call, "hallo"), language=language)
        return re.findall("'(.*?)'", sentence)[1:]

    def meaning(text):
        try:
            return ef.parse_move(BEFORE_DRAW, text)
        except ef.IllegalMoveError as error:
            return error.move

    moves = [ef.Move.parse(text) for text in suggestions(ef.Move.parse)]
    assert len(set(moves)) == 5
    assert list(map(meaning, suggestions(ef.parse_move, BEFORE_DRAW))) == moves


def test_a_typo_is_quoted_short_and_without_control_codes():
    for sentence in both(error_of(ef.parse_move, HOLDING, "\x1b[2J\n" + "x" * 9999)):
        assert sentence.isprintable()
        assert len(sentence) < 200


def test_any_other_error_gets_a_sentence_that_gives_nothing_away():
    record = ef.Record(ef.Deal.from_seed(7), [])
    assert both(PlayerError("bot", 7, record, KeyError())) == GENERAL
    assert (
        both(error_of(ef.parse_record, ef.format_record(record) + "\ndraw:1=E5"))
        == GENERAL
    )
    with pytest.raises(TypeError, match="must be an EbbeFlutError, not KeyError"):
        ef.explain(KeyError())
