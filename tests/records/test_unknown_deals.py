"""Records whose deal is unknown, and a hidden deal that stays hidden."""

import json
import pickle
from random import Random

import attrs
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from IPython.core.formatters import DisplayFormatter

import ebbeflut as ef
from ebbeflut.players import (
    GreedyPlayer,
    Match,
    RandomPlayer,
    Session,
    play_answer,
    play_game,
)
from tests.support.diagrams import cards
from tests.support.games import GAMES, each_game
from tests.support.strategies import any_games

TABLE = ef.parse_record("C4 z1 d2 v5")
half_as_many = settings(max_examples=settings.default.max_examples // 2)


def undrawn(position):
    return [card for side in ef.Side for card in position.undrawn_cards(side)]


def followed(record, steps):
    """Add steps one by one, as somebody does who watches the game."""
    for step in steps:
        if step.drawn_card:
            record = record.play_draw(step.move.pile, step.drawn_card)
        else:
            record = record.play(step.move)
    return record


def from_a_table(game, count):
    drawn = [state.drawn_card for state in game.states[: count + 1] if state.drawn_card]
    return ef.Record.from_play(game.moves[:count], drawn, game.rules)


@pytest.mark.parametrize(
    "draw",
    [
        lambda: TABLE.play(ef.Draw(1)),
        lambda: play_answer(TABLE, GreedyPlayer(), Random(0)),
        lambda: ef.Record(TABLE.deal, [*TABLE.moves, ef.Draw(1)]),
        lambda: attrs.evolve(TABLE, moves=[*TABLE.moves, ef.Draw(2)]),
        lambda: TABLE.undo(2).play(*TABLE.moves[2:]),
    ],
)
def test_a_draw_of_an_unknown_card_is_refused(draw):
    with pytest.raises(ef.InvalidValueError, match=r"^turn [23]: .* use play_draw"):
        draw()


def test_other_moves_need_no_deal():
    in_hand = TABLE.play_draw(1, *cards("E1"))
    assert play_answer(in_hand, GreedyPlayer(), Random(0)).moves[-1] == ef.EndTurn()
    with pytest.raises(ef.ReplayError, match="must first place"):
        in_hand.play(ef.Draw(1))


def test_a_player_is_not_asked_after_a_forfeit():
    def player(observation, rng):
        pytest.fail("the player was asked")

    with pytest.raises(ef.InvalidValueError, match="no move to choose"):
        play_answer(TABLE.forfeit(ef.Side.FLUT), player, Random(0))


def test_an_unknown_deal_lists_only_the_cards_that_were_seen():
    deal = TABLE.deal
    assert deal.ebbe == (cards("C4"), (), (), (), ())
    assert deal.flut == (cards("d2"), (), (), (), ())
    assert deal == pickle.loads(pickle.dumps(deal))
    assert repr(deal).count("?") == 48
    assert ef.Record(deal, TABLE.moves) == TABLE
    assert ef.new_game(deal=deal) == TABLE.start
    with pytest.raises(ef.InvalidValueError, match="Ebbe's piles lack A1"):
        ef.Deal(deal.ebbe, deal.flut)


@each_game
@pytest.mark.parametrize(("missing", "count"), [(1, 1), (1, 55), (30, 7), (150, 55)])
def test_undo_equals_the_shorter_record(game, missing, count):
    table = from_a_table(game, len(game.moves) - missing)
    earlier = table.undo(count)
    assert earlier == ef.Record(table.deal, table.moves[:-count], game.rules)
    assert earlier.without_deal() == from_a_table(game, len(earlier.moves))


def test_a_card_of_a_finished_game_is_corrected_without_its_deal():
    table = from_a_table(GAMES[0], len(GAMES[0].moves))
    for record in (table, ef.parse_record(ef.format_record(table))):
        start = record.undo(len(record.moves))
        other = start.deal.ebbe[1][0]
        with pytest.raises(ef.InvalidValueError, match="by the deal"):
            start.play_draw(1, other)
        assert start.without_deal().play_draw(1, other).final_state.drawn_card == other


def test_a_game_that_has_ended_gets_no_deal():
    resigned = TABLE.forfeit(ef.Side.FLUT)
    assert Session(resigned).record == resigned
    assert Session(TABLE).record.deal_is_known


def test_each_seed_deals_an_observation_anew():
    seen, player = ef.observe(TABLE.final_state), RandomPlayer()
    games = [play_game(player, player, start=seen, seed=n) for n in (1, 2, 3, 1)]
    assert {ef.observe(game.start) for game in games} == {seen}
    assert len({game.start for game in games}) == 3
    assert games[0] == games[3] == ef.parse_record(ef.format_record(games[0]))


def test_a_seed_deals_the_opening_as_it_deals_a_new_game():
    opening, player = ef.observe(ef.new_game()), RandomPlayer()
    from_opening = play_game(player, player, start=opening, seed=5)
    assert from_opening == play_game(player, player, seed=5)


def rebuilt(record):
    """Yield the record again, made in every way that there is."""
    yield ef.parse_record(ef.format_record(record))
    yield ef.from_dict(json.loads(json.dumps(ef.to_dict(record, reveal=True))))
    yield pickle.loads(pickle.dumps(record))
    yield attrs.evolve(record)
    steps, loser = record.steps()[-5:], record.outcome and record.outcome.forfeited_by
    again = followed(record.undo(len(steps) + bool(loser)), steps)
    yield again.forfeit(loser) if loser else again


def attempt(action, *arguments):
    try:
        return action(*arguments)
    except ef.EbbeFlutError as error:
        return type(error), str(error)


def behaviour(record):
    """Return what the public functions make of a record."""
    state = record.final_state
    return [
        (hash(record), repr(record), record.deal, record.deal_is_known, record.outcome),
        (record.start, state, record.steps(), record.without_deal()),
        ef.to_dict(record, reveal=True),
        [
            attempt(lambda choice: ef.format_record(record, with_deal=choice), choice)
            for choice in (None, True, False)
        ],
        [attempt(record.play, move) for move in ef.distinct_moves(state)[:3]],
        [attempt(record.play_draw, 1, card) for card in undrawn(state)[::12]],
        Session(record).record.without_deal(),
    ]


@given(any_games(), st.integers(0, 40))
@half_as_many
def test_equal_records_behave_alike(record, count):
    count = min(count, len(record.moves))
    expected = behaviour(record), behaviour(record.undo(count))
    for twin in rebuilt(record):
        assert twin == record
        assert (behaviour(twin), behaviour(twin.undo(count))) == expected


def reshuffled(record, seed):
    """Return a game that looks the same, with other undrawn cards and seeds."""
    rest = ef.sample_state(ef.observe(record.final_state), Random(seed))
    deal = ef.Deal(
        *(
            [
                pile[: 5 - len(rest.pile(side, number))] + rest.pile(side, number)
                for number, pile in enumerate(piles, start=1)
            ]
            for side, piles in zip(
                ef.Side, (record.deal.ebbe, record.deal.flut), strict=True
            )
        )
    )
    seeds = {name: str(seed) for name in ("Seed", "MatchSeed") if name in record.tags}
    return attrs.evolve(record, deal=deal, tags={**record.tags, **seeds})


def shown(record):
    """Return every output that is meant to hide the deal."""
    seen, notebook = ef.observe(record.final_state), DisplayFormatter().format
    public = record.without_deal()
    return [
        (public, public.deal, public.states(), repr(public)),
        ef.to_dict(public, reveal=True),
        attempt(lambda: ef.format_record(record, with_deal=False)),
        (ef.format_position(seen), ef.render_text(record), ef.render_svg(record)),
        [ef.to_dict(step) for step in record.steps()[-3:]],
        (notebook(record), notebook(record.final_state), ef.render_html(record)),
    ]


@st.composite
def computer_games(draw):
    """The first moves of a game from `play_game` or from a match's folder."""
    seed, player = draw(st.integers(0, 2**53)), RandomPlayer()
    match = Match(player, player, games=2, seed=seed, keep_records=True)
    record = match.play_game(1).record
    if draw(st.booleans()):
        record = attrs.evolve(record, tags={**record.tags, "MatchSeed": str(seed)})
    record = record.undo(len(record.moves) - draw(st.integers(0, 20)))
    return record.forfeit(ef.Side.EBBE) if draw(st.booleans()) else record


@given(any_games().filter(lambda game: len(game.moves) < 50) | computer_games())
@half_as_many
def test_what_hides_the_deal_does_not_depend_on_it(record):
    assert shown(reshuffled(record, 1)) == shown(reshuffled(record, 2))


def test_only_the_seeds_are_left_out():
    tags = {"Ebbe": "Anna", "Seed": "7", "MatchSeed": "1", "Date": "1 May"}
    notes = {"comments": {1: "Hm."}, "variations": {0: [[ef.Draw(2)]]}}
    record = ef.Record(ef.Deal.from_seed(7), [ef.Draw(1)], tags=tags, **notes)
    public = record.forfeit(ef.Side.EBBE).without_deal()
    assert public.tags == {"Ebbe": "Anna", "Date": "1 May"}
    assert (public.comments, public.variations) == (record.comments, record.variations)
    assert (public.forfeit_reason, public.deal_is_known) == ("resigned", False)
    assert "Seed" in ef.format_record(record)
