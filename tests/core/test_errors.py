import pickle

import attrs
import pytest

import ebbeflut as ef
from tests.support.diagrams import OVERSIGHTS, Seat, cards

EBBE = ef.Side.EBBE
GAME = ef.new_game(seed=7)
BOARD = """
    .      .   .  E3  .
    A1,c3  b2  .  B1  B4
"""
CLASH = "B1 on y1 clashes with B4 on z1, so one may go up"


@pytest.mark.parametrize(
    ("options", "move", "message"),
    [
        ({}, "end", "Ebbe must first draw a card (rule 14)"),
        (
            {"left": "E5"},
            "place:z1",
            "no card is drawn (rule 14); Ebbe must push or draw from pile 1",
        ),
        ({}, "up:x1", "there is no card on x1 to push (rule 9)"),
        (
            {},
            "up:v1",
            "Ebbe's card on v1 is covered by Flut's c3, "
            "and only a top card moves (rule 4)",
        ),
        (
            {},
            "up:w1",
            "b2 on w1 is Flut's, and Ebbe pushes only its own cards (rule 9)",
        ),
        (
            {},
            "left:z1",
            "B4 on z1 has no clash in its column, which a push left needs (rule 9)",
        ),
        (
            {},
            "up:y2",
            "E3 on y2 has no clash in its row, which a push up needs (rule 9)",
        ),
        ({"drawn": "E5"}, "end", "Ebbe must first place E5 on y1, z1 or z2 (rule 14)"),
        (
            {"left": "E5"},
            "draw:2",
            "that pile is empty (rule 14); Ebbe must push or draw from pile 1",
        ),
        ({"left": ""}, "draw:2", "no card is left to draw (rule 17); Ebbe must push"),
        ({"left": ""}, "end", f"Ebbe must push: {CLASH} (rule 15)"),
        (
            {"left": "", "rules": OVERSIGHTS},
            "end",
            f"Ebbe must push: {CLASH} (rule 18)",
        ),
        (
            {"owes_correction": True, "rules": OVERSIGHTS},
            "draw:1",
            "a correction has no draw (rule 20); Ebbe must push",
        ),
        (
            {"phase": ef.Phase.PUSH, "rules": OVERSIGHTS},
            "draw:1",
            "a turn has one draw at most, and a correction none (rule 14); "
            "Ebbe must push or end the turn",
        ),
    ],
)
def test_a_refusal_says_what_is_owed(options, move, message):
    state = Seat(EBBE).state(BOARD, **options)
    with pytest.raises(ef.IllegalMoveError) as caught:
        ef.apply_move(state, ef.Move.parse(move))
    assert str(caught.value) == f"'{move}' is illegal: {message}"
    assert caught.value.move == ef.Move.parse(move)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: ef.apply_move(GAME, "draw:1"), "not str 'draw:1'; use Move.parse"),
        (lambda: ef.is_legal(GAME, "draw:1"), "use Move.parse"),
        (lambda: ef.effect(GAME, None), "move must be a Move, not None"),
        (lambda: ef.apply_move(GAME, ef.EndTurn), "not the class EndTurn itself"),
        (lambda: ef.apply_move(ef.observe(GAME), ef.Draw(1)), "sample_state makes"),
        (lambda: ef.Board({ef.Square.Z1: set(cards("A1 A2"))}), "sequence .* not set"),
        (lambda: attrs.evolve(GAME, piles=[]), "a pair of"),
        (lambda: ef.apply_move(ef.Draw(1), GAME), "must be a GameState, not Draw"),
        (lambda: ef.apply_move(GAME, GAME), "must be a Move, not GameState$"),
        (lambda: ef.legal_moves(None), "must be a GameState"),
        (lambda: ef.is_legal(None, ef.Draw(1)), "must be a GameState"),
        (lambda: ef.effect(None, ef.Draw(1)), "must be a GameState"),
        (lambda: ef.outcome(GAME.board), "must be a GameState"),
        (lambda: ef.clashes(GAME, EBBE), "board must be a Board"),
        (lambda: ef.clashes(GAME.board, "ebbe"), "side must be a Side"),
        (lambda: ef.new_game("7"), "seed must be an int, not str '7'"),
        (lambda: ef.new_game(1.5), "seed must be an int"),
        (lambda: ef.new_game(deal=7), "deal must be a Deal"),
        (lambda: ef.new_game(rules=None), "rules must be a Rules"),
        (lambda: ef.Rules(oversights="no"), "oversights must be a bool"),
        (lambda: ef.Draw(True), "must be an int, not bool True"),
        (lambda: ef.Place("z1"), "use Square.parse"),
        (lambda: ef.Push(ef.Square.Z1, "up"), "must be a Direction"),
        (lambda: ef.Card("ebbe", "A", 1), "side must be a Side"),
        (lambda: ef.Card(EBBE, "A", "1"), "number must be an int"),
        (lambda: ef.Card.parse("A1").matches("A2"), "use Card.parse"),
        (lambda: ef.Move.parse(None), "text must be a str, not None"),
        (lambda: ef.Board("z1=A1"), "use Board.parse"),
        (lambda: ef.Board({"z1": []}), "use Square.parse"),
        (lambda: ef.Board({ef.Square.Z1: ["A1"]}), "use Card.parse"),
        (lambda: ef.Board({ef.Square.Z1: cards("A1")[0]}), "a sequence of Card"),
        (lambda: GAME.board["z1"], "use Square.parse"),
        (lambda: GAME.score(None), "side must be a Side"),
        (lambda: ef.Deal(None, None), "five sequences of cards"),
        (lambda: ef.build_state({}, to_move=None), "to_move must be a Side"),
        (lambda: ef.build_state({}, to_move=EBBE, piles=[]), "a mapping of sides"),
        (lambda: attrs.evolve(GAME, phase="start"), "phase must be a Phase"),
        (lambda: ef.Move(), "abstract"),
    ],
)
def test_a_wrong_type_is_named(call, message):
    with pytest.raises(TypeError, match=message):
        call()


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: ef.Draw(0), "from 1 to 5, not 0"),
        (lambda: ef.Draw(6), "from 1 to 5, not 6"),
        (lambda: ef.Draw(10**5000), "not a huge number"),
        (lambda: GAME.pile(EBBE, 0), "from 1 to 5, not 0"),
        (lambda: ef.Card(EBBE, "F", 9), "'A' to 'E'.* not 'F'"),
        (lambda: ef.Card(EBBE, "AB", 1), "not 'AB'"),
        (lambda: ef.Card(EBBE, "A", 9), "from 1 to 5, not 9"),
        (lambda: ef.Square("q9"), "'q9'.*Square"),
        (lambda: ef.Side("tide"), "'tide'.*Side"),
        (lambda: ef.Direction("right"), "'right'.*Direction"),
        (lambda: ef.Phase(3), "3.*Phase"),
        (lambda: ef.Reason("none"), "'none'.*Reason"),
        (lambda: ef.Outcome(26, 0), "from 0 to 25"),
    ],
)
def test_a_value_that_the_game_lacks_is_named(call, message):
    with pytest.raises(ef.InvalidValueError, match=message):
        call()


@pytest.mark.parametrize(
    "error",
    [
        ef.IllegalMoveError("no", ef.EndTurn(), ef.Reason.DRAW_OWED),
        ef.InvalidValueError("no"),
        ef.InvalidStateError(["this", "that"]),
        ef.NotationError("no", 3, 4),
    ],
    ids=repr,
)
def test_errors_share_a_base_and_survive_pickling(error):
    twin = pickle.loads(pickle.dumps(error))
    assert (type(twin), str(twin), vars(twin)) == (type(error), str(error), vars(error))
    assert isinstance(twin, ef.EbbeFlutError)
    assert isinstance(twin, ValueError)
