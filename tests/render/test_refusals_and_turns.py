import pickle
import re
from itertools import groupby

import pytest

import ebbeflut as ef
from tests.support.diagrams import OVERSIGHTS, moves
from tests.support.games import EVERY_MOVE, GAMES, each_game

EBBE = ef.Side.EBBE


def state_of(board, **options):
    return ef.build_state(ef.Board.parse(board), to_move=EBBE, **options)


def error_of(state, move):
    with pytest.raises(ef.IllegalMoveError) as caught:
        ef.apply_move(state, move)
    return caught.value


def test_every_refusal_has_its_rule_and_a_sentence_in_both_languages():
    errors = {}
    for state in [*GAMES[0].states[:60], *GAMES[2].states[::2]]:
        for move in set(EVERY_MOVE).difference(ef.legal_moves(state)):
            error = error_of(state, move)
            errors[error.reason, error.rule, getattr(move, "direction", None)] = error
    assert {reason for reason, _, _ in errors} == set(ef.Reason)
    for error in errors.values():
        assert f"(rule {error.rule})" in str(error)
        assert bool(error.clashes) == (error.reason is ef.Reason.CLASH_LEFT)
        english, german = (ef.explain(error, language=each) for each in ("en", "de"))
        assert english != german
        for sentence in (english, german):
            assert re.fullmatch(r"[A-Za-z].*\.", sentence)
            assert not re.search(r"\w:\w|None|[{}']end|Rules", sentence)


@pytest.mark.parametrize(
    ("state", "move", "english", "german"),
    [
        (
            state_of("y1=A1 z1=A4 z3=D4", phase=ef.Phase.PUSH),
            "end",
            "Ebbe must keep pushing, because these cards still clash: "
            "A4 on z1 and D4 on z3; A1 on y1 and A4 on z1.",
            "Ebbe muss weiterschieben, weil diese Karten noch im Konflikt stehen: "
            "A4 auf z1 und D4 auf z3; A1 auf y1 und A4 auf z1.",
        ),
        (
            state_of("y1=A1 z1=A4"),
            "left:z1",
            "A4 on z1 cannot go left, because it clashes with no card in its column.",
            "A4 auf z1 kann nicht nach links, weil die Karte in ihrer Spalte keinen "
            "Konflikt hat.",
        ),
        (
            state_of("y1=A1", phase=ef.Phase.PUSH),
            "draw:1",
            "Ebbe may not draw now, and has to end the turn.",
            "Ebbe darf jetzt nicht ziehen und muss den Zug beenden.",
        ),
        (
            state_of("y1=A1 z1=A4", phase=ef.Phase.PUSH, rules=OVERSIGHTS),
            "place:z2",
            "Ebbe has no card to place, and has to push or end the turn.",
            "Ebbe hat keine Karte zum Legen und muss schieben oder den Zug beenden.",
        ),
    ],
    ids=range(4),
)
def test_explain(state, move, english, german):
    error = error_of(state, *moves(move))
    assert (ef.explain(error), ef.explain(error, language="de")) == (english, german)


def test_errors_of_records_keep_the_rule_and_the_clashes():
    text = "draw:1=A1 place:y1 draw:1=e5 place:v5 draw:1=A4 place:z1 end"
    with pytest.raises(ef.RecordTextError) as caught:
        ef.parse_record(text)
    error = pickle.loads(pickle.dumps(caught.value))
    assert error.clashes == ef.clashes(error.record.final_state.board, EBBE)
    assert (error.rule, len(error.clashes)) == (15, 1)
    assert ef.explain(error).endswith("A1 on y1 and A4 on z1.")


def test_an_error_that_a_program_has_made_names_its_rule():
    error = ef.IllegalMoveError("no", ef.EndTurn(), ef.Reason.CLASH_LEFT)
    assert (ef.explain(error), error.clashes) == ("Rule 15 forbids this move.", ())


@pytest.mark.parametrize(
    ("state", "played", "english", "german"),
    [
        (
            ef.new_game(7),
            "draw:1 place:z1 draw:2",
            "Ebbe draws B3 and places it on z1.\nFlut draws b4.",
            "Ebbe zieht B3 und legt die Karte auf z1.\nFlut zieht b4.",
        ),
        (
            state_of("v3=B2,B1 x3=B4 x5=E1 z5=E3", drawn_card=ef.Card.parse("C5")),
            "place:z1 up:v3 up:v3 up:x5 end",
            "Ebbe places C5 on z1 and pushes 3 times. B1 and B2 score; E1 is lost.",
            "Ebbe legt C5 auf z1 und schiebt 3-mal. B1 und B2 punkten; "
            "E1 geht verloren.",
        ),
        (
            state_of("x3=a1 z3=a2", rules=OVERSIGHTS),
            "challenge up:x3 end",
            "Ebbe challenges, but Flut has nothing to pay.\nFlut pushes once.",
            "Ebbe reklamiert, aber Flut hat nichts abzugeben.\nFlut schiebt einmal.",
        ),
        (ef.new_game(7), "", "", ""),
    ],
    ids=range(4),
)
def test_describe_turn(state, played, english, german):
    steps = ef.Record.from_state(state, moves(played)).steps()
    assert ef.describe_turn(steps) == english
    assert ef.describe_turn(iter(steps), language="de") == german


@each_game
def test_a_turn_is_short_and_names_each_card_that_came_or_went(game):
    for _, turn in groupby(game.record.steps(), lambda step: step.turn):
        steps = list(turn)
        cards = [step.drawn_card for step in steps if step.drawn_card]
        cards += [s.effect.card for s in steps if s.effect.scored or s.effect.lost]
        for language in ("en", "de"):
            text = ef.describe_turn(steps, language=language)
            assert text.startswith(str(steps[0].before.to_move))
            assert all(str(card) in text for card in cards)
            assert len(text) < 200


@pytest.mark.parametrize(
    "call",
    [
        lambda: ef.describe_turn([], language="fr"),
        lambda: ef.explain(error_of(ef.new_game(7), ef.EndTurn()), language="fr"),
        lambda: ef.render_text(ef.new_game(7), language="fr"),
    ],
)
def test_an_unknown_language(call):
    with pytest.raises(ef.InvalidValueError, match="'en' or 'de', not 'fr'"):
        call()


def test_the_text_picture_in_german():
    lines = ef.render_text(
        state_of("x3=A1,c3"), language="de", stacks=True
    ).splitlines()
    assert lines[-3:] == [
        "Ebbe   Punkte 0   verloren 0   Stapel 5 5 5 5 4",
        "Ebbe muss ziehen",
        "x3: c3 liegt auf A1",
    ]
