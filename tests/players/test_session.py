import pickle
import random

import pytest

import ebbeflut as ef
from ebbeflut.players import GreedyPlayer, OutOfTurnError, RandomPlayer, Session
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


def test_a_computers_rng_depends_on_what_is_visible_and_never_on_the_deal():
    def first_number(record):
        numbers = []

        def computer(observation, rng):
            numbers.append(rng.random())
            return ef.legal_moves(observation)[:1]

        Session(record, {FLUT: computer}).reply()
        return numbers[0]

    state = NEW.play(*moves("draw:1 place:z1")).final_state
    twins = {ef.sample_state(ef.observe(state), random.Random(n)) for n in range(3)}
    numbers = {first_number(ef.Record.from_state(twin)) for twin in twins}
    assert (len(twins), len(numbers)) == (3, 1)
    assert first_number(NEW.play(*moves("draw:1 place:y1"))) not in numbers


@pytest.mark.parametrize("move", [ef.Draw(1), "draw 1", "nonsense"], ids=repr)
@pytest.mark.parametrize("computers", [{}, {EBBE: RandomPlayer()}], ids=len)
def test_a_move_out_of_turn_has_an_error_of_its_own(computers, move):
    with pytest.raises(ef.InvalidValueError, match="Ebbe's move, not Flut's") as caught:
        Session(NEW, computers).play(FLUT, move)
    error = pickle.loads(pickle.dumps(caught.value))
    assert type(error) is OutOfTurnError
    assert ef.explain(error) == "It is Ebbe's turn."
    assert ef.explain(error, language="de") == "Ebbe ist am Zug."


def test_nobody_moves_for_the_computer():
    with pytest.raises(ef.InvalidValueError, match="the computer plays Ebbe") as caught:
        Session(NEW, {EBBE: RandomPlayer()}).play(EBBE, ef.Draw(1))
    assert not isinstance(caught.value, OutOfTurnError)
    assert ef.explain(caught.value, language="de") == "Ebbe wird vom Computer gespielt."


def test_text_is_read_in_the_current_position():
    session = Session(NEW).play(EBBE, "ziehen 2").play(EBBE, "z1")
    assert session.record == NEW.play(*moves("draw:2 place:z1"))
    with pytest.raises(ef.IllegalMoveError, match="Flut must first draw"):
        session.play(FLUT, "Ende")
    with pytest.raises(ef.NotationError, match="'hallo'"):
        session.play(FLUT, "hallo")


@pytest.mark.parametrize("side", ef.Side)
@pytest.mark.parametrize("record", [NEW.forfeit(EBBE), GAMES[0].record], ids=range(2))
def test_a_game_that_has_ended_takes_no_move(record, side):
    with pytest.raises(ef.IllegalMoveError) as caught:
        Session(record).play(side, ef.Draw(1))
    assert ef.explain(caught.value) == "The game is over."
    with pytest.raises(ef.InvalidValueError) as caught:
        Session(record).play(side, "up")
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
    rest = game.moves[len(session.record.moves) :]
    for move in rest:
        session = session.play(session.record.final_state.to_move, move)
    assert session.record.final_state == game.states[-1]


def test_a_forfeited_game_from_a_table_is_dealt_only_when_undo_reopens_it():
    table = ef.Record.from_play(moves("draw:1 place:z1"), cards("C4")).forfeit(FLUT)
    session = Session(table, {FLUT: RandomPlayer()})
    for ended in (session, session.reply()):
        assert not ended.record.deal_is_known
        assert ef.format_record(ended.record) == ef.format_record(table)
    reopened = session.undo()
    assert reopened.record.deal_is_known
    later = reopened.reply().record
    assert later.steps()[0].drawn_card == cards("C4")[0]
    assert len(later.moves) >= 4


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
