import itertools
import random
from functools import reduce

import pytest
from hypothesis import given
from hypothesis import strategies as st

import ebbeflut as ef
from ebbeflut._engine import beam, features
from ebbeflut._engine.beam import turn_of
from ebbeflut._engine.networks import SCALE, Network, fitted_model
from ebbeflut._engine.values import count_undrawn
from ebbeflut.players import GreedyPlayer, SearchPlayer, play_match
from tests.support import models
from tests.support.games import GAMES, HUGE_TURNS

TIE = GAMES[1].states
each_level = pytest.mark.parametrize("level", SearchPlayer.LEVELS)


def rows(count, length):
    row = st.lists(st.integers(-1500, 1500), min_size=length, max_size=length)
    return st.lists(row, min_size=count, max_size=count)


@given(rows(4, 5), rows(1, 5), rows(1, 6), st.lists(st.integers(0, 3), max_size=40))
def test_the_packed_network_computes_what_a_plain_one_does(
    weights, biases, outputs, active
):
    hidden = [
        max(0, b + sum(weights[f][u] for f in active)) for u, b in enumerate(biases[0])
    ]
    expected = sum(h * w for h, w in zip([*hidden, SCALE], outputs[0], strict=True))
    network = Network({"features": weights, "biases": biases, "outputs": outputs})
    assert network.outputs[0](network.units(active)) == expected


def test_updating_a_node_gives_what_starting_afresh_does():
    search = beam.Beam(fitted_model())
    turn = turn_of(ef.observe(HUGE_TURNS[1]))
    level, checked = list(search.roots(turn, set())), 0
    while level := search.expand(turn, [n for n in level if n.pushes][:4], set()):
        checked += len(level)
        for node in level:
            assert node.shapes == features.shapes_of(node.layout)
            (fresh,) = search.roots(turn.at(node), set())
            assert node.value == node.gain + fresh.value
    assert checked > 50


def test_a_stack_is_described_from_the_viewers_seat(seat):
    turn = turn_of(ef.observe(seat.pushing(". . A1,A2,b1,b2,C3 . .")))
    cell = list(ef.Square).index(seat.square("x1"))
    found = features.stack_features(seat.side, cell, turn.shapes[cell])
    assert [(features.KINDS[number // 25], number % 25) for number in found] == [
        (kind, 10)
        for kind in (
            "top: own",
            "top: own other",
            "covered: other, 1 changes",
            "top: own other matching other",
            "covered: other, 1 changes",
            "covered: own, 2 changes",
            "deep match: own",
            "covered: own, 2 changes",
        )
    ]


def test_a_cards_place_is_its_square_and_what_covers_it(seat):
    turn = turn_of(ef.observe(seat.pushing(". . A1,b1,B2,C3 . .", left="A5")))
    places = features.places_of(seat.side, turn.layout, turn.undrawn)
    x1 = 10
    assert sorted(place for place in places if place <= features.FACE_DOWN) == [
        x1,  # C3
        25 + x1,  # B2
        50 + x1,  # b1
        50 + x1,  # A1
        features.FACE_DOWN,
    ]


def test_each_pair_of_places_has_a_feature_of_its_own():
    pairs = itertools.combinations_with_replacement(range(features.FACE_DOWN + 2), 2)
    found = [
        feature
        for pair, owner in itertools.product(pairs, (False, True))
        for feature in features.pair_features(owner, pair)
    ]
    assert len(set(found)) == len(found) == 2 * (75 * 76 // 2 + 75)
    assert min(found) == 25 * len(features.KINDS)


@pytest.mark.parametrize("state", TIE[190:230:4], ids=range(10))
def test_ranked_plans_are_distinct_legal_and_in_order(state):
    ranked = SearchPlayer().rank_plans(state, count=4)
    assert 1 <= len({each.plan.observation for each in ranked}) == len(ranked) <= 4
    assert [each.value for each in ranked] == sorted(
        (e.value for e in ranked), reverse=True
    )
    for each in ranked:
        assert (
            ef.observe(reduce(ef.apply_move, each.plan.moves, state))
            == each.plan.observation
        )
    answer = SearchPlayer()(ef.observe(state), random.Random(0))
    assert answer[:-1] == SearchPlayer().rank_plans(state, count=1)[0].plan.moves


def test_both_sides_are_valued_alike():
    def values(state):
        return [each.value for each in SearchPlayer("fast").rank_plans(state)]

    assert values(models.turned(TIE[113])) == values(TIE[113])


@each_level
def test_in_the_last_turn_the_values_are_the_final_lead(level, seat):
    diagram = "B1 . . . B4\n. . . . .\nB2 . . . ."
    state = seat.pushing(diagram, left="", scored="A1 A2 a1")
    ranked = SearchPlayer(level).rank_plans(state, count=8)
    assert ranked[0].value == 2
    for each in ranked:
        after = each.plan.observation
        assert each.value == after.score(seat.side) - after.score(seat.side.opponent)


@each_level
def test_every_level_ranks_as_many_plans_as_asked(level):
    before_the_draw = ef.build_state(
        ef.Board.parse("y1=A1 z1=A2"), to_move=ef.Side.EBBE
    )
    assert len(SearchPlayer(level).rank_plans(before_the_draw)) == 3
    assert len(SearchPlayer(level).rank_plans(TIE[113], count=20)) == 20


def test_a_finished_game_has_nothing_to_rank():
    assert SearchPlayer().rank_plans(TIE[-1]) == ()


def test_the_time_limit_cuts_the_search_short(monkeypatch):
    def clock_readings(limit):
        clock = itertools.count()
        for module in ("_engine.beam", "players._search_player"):
            monkeypatch.setattr(f"ebbeflut.{module}.monotonic", clock.__next__)
        player = SearchPlayer(time_limit=limit)
        moves = player(ef.observe(HUGE_TURNS[1]), random.Random(0))
        assert reduce(ef.apply_move, moves, HUGE_TURNS[1]).phase is ef.Phase.START
        return next(clock)

    assert clock_readings(limit=1) < clock_readings(limit=10**6) / 2


def test_the_shipped_weights_beat_the_baseline():
    assert (
        play_match(SearchPlayer("fast"), GreedyPlayer(), games=4, seed=1).score >= 0.75
    )


@pytest.mark.parametrize(
    ("options", "error", "cause"),
    [
        (
            {"level": "hard"},
            ef.InvalidValueError,
            "'fast', 'normal' or 'strong', not 'hard'",
        ),
        ({"level": 2}, TypeError, "level must be a str"),
        ({"time_limit": 0}, ef.InvalidValueError, "above 0"),
        ({"time_limit": "1"}, TypeError, "a number of seconds"),
    ],
)
def test_bad_settings(options, error, cause):
    with pytest.raises(error, match=cause):
        SearchPlayer(**options)


def test_the_gentle_levels_see_only_so_far(seat):
    # Only the second push of `up:y2 up:v3` scores.
    state = seat.pushing("B1 . . . .\n. . . B3 C3\n. . . . .", left="")

    def scores(level):
        answers = [
            SearchPlayer(level)(ef.observe(state), random.Random(n)) for n in range(20)
        ]
        return {reduce(ef.apply_move, a, state).score(seat.side) for a in answers}

    assert min(scores("beginner")) == 0
    assert min(scores("easy")) >= 1


def test_late_in_the_game_the_beam_is_wider(monkeypatch):
    def first_width(state):
        widths.clear()
        SearchPlayer()(ef.observe(state), random.Random(0))
        return widths[0]

    def best_plans(self, turn, width, count):
        widths.append(width)
        return search(self, turn, width, count)

    widths, search = [], beam.Beam.best_plans
    monkeypatch.setattr(beam.Beam, "best_plans", best_plans)
    by_undrawn = {count_undrawn(s): s for s in TIE if s.drawn_card}
    assert first_width(by_undrawn[12]) == 2 * first_width(by_undrawn[13])
