import pickle
import random

import pytest

import ebbeflut as ef
from ebbeflut.players import GreedyPlayer, RandomPlayer, Session
from tests.support.diagrams import OVERSIGHTS, cards, moves
from tests.support.games import GAMES

EBBE, FLUT = ef.Side
NEW = ef.Record(ef.Deal.from_seed(7), [])


def choices(session):
    return ef.legal_moves(session.record.final_state)


@pytest.mark.parametrize("rules", [ef.Rules(), OVERSIGHTS], ids=str)
@pytest.mark.parametrize("computer", [EBBE, FLUT, None], ids=str)
def test_reply_stops_at_each_choice_of_a_person_and_undo_returns_to_it(rules, computer):
    computers = {computer: RandomPlayer()} if computer else {}
    session = Session(ef.Record(NEW.deal, [], rules), computers).reply()
    rng = random.Random(1)
    assert session.undo() is session
    while session.record.outcome is None:
        assert len(choices(session)) > 1
        assert not session.awaits_computer
        assert session.reply() == session
        move, mover = rng.choice(choices(session)), session.record.final_state.to_move
        played = session.play(mover, move)
        assert played.record == session.record.play(move)
        later = played.reply()
        assert played.undo() == later.undo() == session
        assert later.undo().play(mover, move).reply() == later
        session = later
    assert not session.awaits_computer
    assert session.reply() == session


def test_two_computers_play_to_the_end():
    session = Session(NEW, {EBBE: GreedyPlayer(), FLUT: RandomPlayer()})
    assert session.awaits_computer
    assert session.reply().record.outcome.winner is EBBE


@pytest.mark.parametrize(
    ("computers", "side", "cause"),
    [
        ({}, FLUT, "it is Ebbe's move, not Flut's"),
        ({EBBE: RandomPlayer()}, FLUT, "it is Ebbe's move"),
        ({EBBE: RandomPlayer()}, EBBE, "the computer plays Ebbe"),
    ],
)
def test_nobody_moves_for_another(computers, side, cause):
    with pytest.raises(ef.InvalidValueError, match=cause):
        Session(NEW, computers).play(side, ef.Draw(1))


@pytest.mark.parametrize("side", ef.Side)
@pytest.mark.parametrize("record", [NEW.forfeit(EBBE), GAMES[0].record], ids=range(2))
def test_a_game_that_has_ended_takes_no_move(record, side):
    with pytest.raises(ef.IllegalMoveError) as caught:
        Session(record).play(side, ef.Draw(1))
    assert ef.explain(caught.value) == "The game is over."


def test_a_forfeit_stops_the_computer_and_is_undone_first():
    record = NEW.play(*moves("draw:1 place:z1"))
    session = Session(record.forfeit(EBBE), {FLUT: RandomPlayer()})
    assert not session.awaits_computer
    assert session.reply() == session
    assert session.undo().record == record
    assert session.undo().awaits_computer


def test_without_a_deal_a_draw_is_by_chance_but_the_same_after_undo():
    table = ef.Record.from_play(moves("draw:1 place:z1"), cards("C4"))
    drawn = set()
    for _ in range(12):  # All alike once in 25 ** 11 runs.
        session = Session(table).play(FLUT, ef.Draw(2))
        assert session.record.steps()[0].drawn_card == cards("C4")[0]
        stored = ef.parse_record(ef.format_record(session.undo().record))
        assert Session(stored).play(FLUT, ef.Draw(2)) == session
        drawn.add(session.record.final_state.drawn_card)
    assert len(drawn) > 1


def test_undo_keeps_the_cards_of_a_finished_game_from_a_table():
    game = GAMES[0]
    drawn = [state.drawn_card for state in game.states if state.drawn_card]
    session = Session(ef.Record.from_play(game.moves, drawn))
    for _ in range(20):
        session = session.undo()
    assert session.record.deal == game.deal


def test_a_session_is_a_value_that_shows_no_deal():
    computers = {FLUT: GreedyPlayer()}
    session = Session(NEW, computers)
    computers.clear()
    twin = pickle.loads(pickle.dumps(session))
    assert (twin, hash(twin)) == (session, hash(session))
    assert repr(twin) == "<Session of 0 moves, computers={Side.FLUT: GreedyPlayer()}>"


@pytest.mark.parametrize(
    "arguments",
    [
        (ef.new_game(7),),
        (NEW, [RandomPlayer()]),
        (NEW, {"flut": RandomPlayer()}),
        (NEW, {FLUT: RandomPlayer}),
    ],
    ids=range(4),
)
def test_wrong_types(arguments):
    with pytest.raises(TypeError, match="must be"):
        Session(*arguments)
