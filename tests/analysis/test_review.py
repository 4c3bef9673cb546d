"""Luck and losses: against exact values, and on games of every kind."""

import pickle
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from functools import reduce
from random import Random
from statistics import fmean, mean

import attrs
import pytest

import ebbeflut as ef
from ebbeflut.analysis import evaluate, review, solve
from ebbeflut.players import (
    GreedyPlayer,
    RandomPlayer,
    SearchPlayer,
    play_answer,
    play_game,
)
from tests.support.diagrams import OVERSIGHTS, moves
from tests.support.expectimax import exact_lead, lead_after, small_endgame
from tests.support.games import random_steps

EBBE, FLUT = ef.Side


def random_record(start, seed):
    return ef.Record.from_state(start, [m for _, m, _ in random_steps(start, seed)])


def built(seat, board, played, scored="", **options):
    start = ef.build_state(
        ef.Board.parse(seat.turn(board)),
        to_move=seat.side,
        scored=seat.cards(scored),
        **options,
    )
    return ef.Record.from_state(start, moves(seat.turn(played)))


def assert_sound(result):
    record = result.record
    assert tuple(turn.played for turn in result.turns) == record.turns()
    assert [t.number for t in result.turns] == list(range(1, len(result.turns) + 1))
    for turn in result.turns:
        assert turn.loss >= 0
        assert (turn.best == turn.played) == (turn.loss == 0)
        record.undo(len(record.moves) - turn.moment).play(*turn.best)  # It is legal.
    for side in ef.Side:
        luck = result.luck(side) - result.luck(side.opponent)
        play = result.loss(side.opponent) - result.loss(side)
        total = result.opening_lead(side) + luck + play + result.unforeseen(side)
        assert total == pytest.approx(result.final_lead(side))
        if outcome := record.outcome:
            lead = outcome.score(side) - outcome.score(side.opponent)
            assert result.final_lead(side) == lead


@pytest.mark.parametrize("seed", [25, 27, 32])
def test_exact_turns_match_the_solver_and_a_brute_force(seed):
    record = random_record(small_endgame(seed, 4, (2, 1)), seed)
    result = review(record)
    assert_sound(result)
    assert result.unforeseen(EBBE) == 0
    for turn in result.turns:
        steps = [step for step in record.steps() if step.turn == turn.number]
        loss = sum(solve(s.before).lead - lead_after(s.before, s.move) for s in steps)
        luck = sum(
            exact_lead(step.after) - lead_after(step.before, step.move)
            for step in steps
            if step.drawn_card
        )
        assert turn.is_exact
        assert (turn.loss, turn.luck) == pytest.approx((loss, luck))


def test_a_push_before_the_draw_is_valued_without_the_card():
    board = ef.Board.parse("v1=c2,C2 w4=b4 x4=c4,B1 y1=A4,C4 z3=a4")
    a3, b4, b2 = map(ef.Card.parse, ["A3", "B4", "b2"])
    turns = []
    for cards in ([a3, b4], [b4, a3]):
        piles = {EBBE: [[card] for card in cards], FLUT: [[b2]]}
        start = ef.build_state(board, to_move=EBBE, piles=piles, lose_rest=True)
        turns += review(ef.Record.from_state(start, [ef.Draw(2)])).turns
    one, other = turns
    assert one.decisions == other.decisions
    assert one.best == moves("up:y1 draw:2")
    drawn = [solve(ef.advance(start, ef.Draw(1), card=card)).lead for card in cards]
    assert one.loss == solve(start).lead - mean(drawn) > 0


def test_luck_averages_zero_over_the_cards_that_can_come():
    table = ef.parse_record("draw:1=C4 place:z1 draw:1=d2 place:v5")
    luck = [
        review(table.play_draw(1, card), effort="fast").turns[-1].luck
        for card in table.final_state.undrawn_cards(EBBE)
    ]
    assert min(luck) < 0 < max(luck)
    assert fmean(luck) == pytest.approx(0, abs=1e-9)


def test_a_planted_blunder_is_the_costliest_turn(seat):
    # C1 can score, or be pushed over the edge. Everything is still to be drawn.
    board, options = "v3=C1 v1=C4 x3=D1", {"drawn_card": seat.card("E5")}
    record = built(seat, board, "place:z1 left:v3 end", **options)
    player = SearchPlayer("fast")
    while len(record.turns()) < 3 or not record.final_state.owes_draw:
        record = play_answer(record, player, Random(0))
    result = review(record, effort="fast")
    assert_sound(result)
    (worst,) = result.costliest(1)
    assert (worst.number, worst.side, worst.is_exact) == (1, seat.side, False)
    assert worst.loss > 0.5
    assert worst.mistake.position == ef.observe(record.start)


def test_losses_rank_random_greedy_and_searching_play():
    """All three play the same turns, so none has better chances to go wrong."""
    steps = play_game(GreedyPlayer(), GreedyPlayer(), seed=3).steps()
    starts = [step.after for step in steps if step.drawn_card][10:34]

    def loss(start, player):
        record = ef.Record.from_state(start)
        while record.final_state.to_move is start.to_move:
            record = play_answer(record, player, Random(0))
        return review(record, effort="fast").loss(start.to_move)

    random, greedy, search = (
        sum(loss(start, player) for start in starts)
        for player in (RandomPlayer(), GreedyPlayer(), SearchPlayer("fast"))
    )
    assert random > greedy > search


def test_leaving_a_clash_and_missing_the_challenge_are_losses(seat):
    options = {"rules": OVERSIGHTS, "lose_rest": True, "phase": ef.Phase.PUSH}
    left = built(seat, "z1=B1 y1=B4", "end", scored="A1", **options)
    for reply, loss in (("challenge", 0), ("end", 1)):
        result = review(left.play(ef.Move.parse(reply)))
        assert_sound(result)
        assert [turn.loss for turn in result.turns] == [1, loss]
        assert result.turns[1].best == (ef.Challenge(),)


@pytest.mark.parametrize("seed", [0, 1])
def test_a_game_with_challenges_adds_up(seed):
    record = random_record(small_endgame(seed, 3, (3, 3), rules=OVERSIGHTS), seed)
    assert ef.Challenge() in record.moves
    assert_sound(review(record, effort="fast"))


def test_a_table_game_gets_the_review_of_the_same_game_with_its_deal():
    record = ef.Record(ef.Deal.from_seed(7), moves("draw:1 place:z1 draw:2 place:v5"))
    table = ef.parse_record(ef.format_record(record, with_deal=False))
    assert not table.deal_is_known
    assert review(table, effort="fast").turns == review(record, effort="fast").turns


def test_a_game_can_break_off_anywhere(endgame):
    for count in range(len(endgame.moves) + 1):
        record = endgame.undo(count)
        result = review(record)
        assert_sound(result)
        final = record.final_state
        assert result.final_lead(final.to_move) == evaluate(final).lead


def test_playing_the_best_moves_loses_nothing():
    board, card = ef.Board.parse("v3=C1 v1=C4 x3=D1 y2=D4"), ef.Card.parse("C5")
    start = ef.build_state(board, to_move=EBBE, drawn_card=card)
    best = evaluate(start, effort="fast").best
    for length in range(1, len(best) + 1):
        record = ef.Record.from_state(start, best[:length])
        assert review(record, effort="fast").loss(EBBE) == 0
    assert reduce(ef.advance, best, start).to_move is FLUT


def test_the_costliest_turns_of_a_side(endgame):
    result = review(endgame)
    assert result.costliest() == result.costliest(side=EBBE) == result.turns[:1]
    assert result.costliest(0) == result.costliest(side=FLUT) == ()


def test_an_executor_changes_nothing_and_progress_comes_in_order(endgame):
    seen = []
    with ThreadPoolExecutor(2) as pool:
        result = review(endgame, executor=pool, progress=seen.append)
    assert result == review(endgame)
    assert tuple(seen) == result.turns


# Dask leaves sockets and processes to the garbage collector.
@pytest.mark.filterwarnings("ignore")
def test_a_dask_client_with_its_default_settings(endgame):
    from distributed import Client, LocalCluster

    def stop(turn):
        raise LookupError

    options = {"host": "127.0.0.1", "dashboard_address": None}
    with LocalCluster(n_workers=1, **options) as cluster, Client(cluster) as client:
        executor = client.get_executor()
        with pytest.raises(LookupError):
            review(endgame, executor=executor, progress=stop)
        # Dask caches by a hash of the job, so repeat a game and vary only the effort.
        table = ef.parse_record("draw:1=C4 place:z1 draw:1=d2 place:v5")
        for record in (endgame, endgame, table, ef.Record.from_play([], [])):
            for effort in ("fast", "normal"):
                expected = review(record, effort=effort)
                assert review(record, effort=effort, executor=executor) == expected


def test_progress_can_stop_a_review_and_cancels_the_waiting_turns(endgame):
    def stop(turn):
        raise KeyboardInterrupt(turn.number)

    futures = []

    class FirstJobOnly(Executor):
        def submit(self, job, *arguments):
            futures.append(Future())
            if len(futures) == 1:
                futures[0].set_result(job(*arguments))
            return futures[-1]

    for executor in (None, FirstJobOnly()):
        with pytest.raises(KeyboardInterrupt) as kept:
            review(endgame, executor=executor, progress=stop)
        assert kept.value.args == (1,)
    assert [future.cancelled() for future in futures] == [False, True, True]


def test_a_review_is_a_value(endgame):
    result = review(endgame)
    assert {result} == {pickle.loads(pickle.dumps(result))}
    with pytest.raises(attrs.exceptions.FrozenInstanceError):
        result.turns = ()
    assert repr(result).startswith("<Review of 3 turns, Ebbe luck=-0.50 loss=1.00, ")
    assert repr(result.turns[0]) == "<TurnReview 1. Ebbe luck=-0.50 loss=1.00 exact>"
    assert "best='place:y1 up:y5 end' loss=1.00" in repr(result.turns[0].mistake)


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda r: review(r.start), TypeError, "record must be a Record"),
        (lambda r: review(r, effort="x"), ef.InvalidValueError, "effort must be "),
        (lambda r: review(r, executor=2), TypeError, "must be an Executor"),
        (lambda r: review(r, progress=True), TypeError, "must be a function"),
        (lambda r: review(r).luck("Ebbe"), TypeError, "side must be a Side"),
        (lambda r: review(r).costliest(-1), ef.InvalidValueError, "at least 0"),
        (lambda r: review(r).summary(language="fr"), ef.InvalidValueError, "'de'"),
        (lambda r: review(r).render_html(seat=0), TypeError, "seat must be a Side"),
    ],
)
def test_bad_arguments(endgame, call, error, message):
    with pytest.raises(error, match=message):
        call(endgame)
