import json
import pickle

import attrs
import pytest

import ebbeflut as ef
from tests.support.games import DATA, GAMES

EBBE, FLUT = ef.Side
GAME = GAMES[2].record.undo(10)
RESIGNED = GAME.forfeit(FLUT)


def test_the_side_loses_whatever_the_score():
    assert GAME.final_state.lead(FLUT) > 0
    scores = [GAME.final_state.score(side) for side in ef.Side]
    assert RESIGNED.outcome == ef.Outcome(*scores, forfeited_by=FLUT)
    assert (RESIGNED.outcome.winner, RESIGNED.forfeit_reason) == (EBBE, "resigned")
    assert str(RESIGNED.outcome) == "Ebbe wins by forfeit at {}-{}".format(*scores)
    assert repr(RESIGNED.outcome).endswith(", forfeited_by=Side.FLUT)")
    assert RESIGNED.states() == GAME.states()
    assert (GAME.outcome, GAME.forfeit_reason) == (None, None)


def test_side_and_reason_count_in_equality_and_survive_copies():
    records = [GAME, RESIGNED, GAME.forfeit(EBBE), GAME.forfeit(FLUT, "time")]
    assert len(set(records)) == 4
    for record in records:
        assert pickle.loads(pickle.dumps(record)) == record
        assert attrs.evolve(record, comments={1: "x"}) == record


@pytest.mark.parametrize(
    "go_on",
    [
        lambda record: record.play(ef.Draw(1)),
        lambda record: record.play_draw(1, ef.Card.parse("B3")),
        lambda record: record.play_draw(1, ef.Card.parse("a1")),
    ],
)
def test_no_move_follows(go_on):
    record = ef.Record(ef.Deal.from_seed(7), []).forfeit(EBBE)
    with pytest.raises(ef.ReplayError, match="the game is over") as caught:
        go_on(record)
    assert (caught.value.reason, caught.value.record) == (ef.Reason.GAME_OVER, record)


def test_undo_takes_the_forfeit_back_first():
    assert [RESIGNED.undo(n) for n in range(3)] == [RESIGNED, GAME, GAME.undo()]
    assert RESIGNED.undo(len(GAME.moves) + 1).moves == ()


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: GAME.forfeit(EBBE, "bored"), "must be 'resigned' or 'time'"),
        (lambda: RESIGNED.forfeit(EBBE), "ended already"),
        (lambda: GAMES[2].record.forfeit(EBBE), "ended already"),
        (lambda: attrs.evolve(RESIGNED, moves=GAMES[2].moves), "ended already"),
    ],
)
def test_impossible_forfeits(make, cause):
    with pytest.raises(ef.InvalidValueError, match=cause):
        make()


@pytest.mark.parametrize(
    ("value", "version"),
    [(RESIGNED, 2), (RESIGNED.outcome, 2), (GAME, 1), (ef.Outcome(1, 2), 1)],
    ids=range(4),
)
def test_only_a_forfeit_takes_the_new_version_of_json(value, version):
    data = json.loads(json.dumps(ef.to_dict(value, reveal=True)))
    assert (data["version"], ef.from_dict(data)) == (version, value)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"version": 1}, "the key 'forfeit_reason' is unknown"),
        ({"forfeit_reason": "bored"}, "data.forfeit_reason: expected 'resigned' or"),
        ({"outcome": None}, "data.outcome: expected an object"),
        ({"outcome": ef.to_dict(ef.Outcome(9, 9, FLUT))}, "data.outcome.score"),
    ],
)
def test_faults_in_the_data_of_a_forfeit(change, cause):
    with pytest.raises(ef.NotationError, match=cause):
        ef.from_dict(ef.to_dict(RESIGNED, reveal=True) | change)


def test_stored_json_of_version_2_opens():
    lines = (DATA / "version2/forfeits.jsonl").read_text(encoding="utf-8").splitlines()
    record, outcome = (ef.from_dict(json.loads(line)) for line in lines)
    assert record == GAMES[2].record.undo(264).forfeit(EBBE, "time")
    assert outcome == ef.Outcome(3, 5, FLUT)
