import pickle
import re

import attrs
import pytest

import ebbeflut as ef
from tests.support.diagrams import cards, moves
from tests.support.games import GAMES, each_game

DEAL = ef.Deal.from_seed(7)
OPENING = moves("draw:1 place:z1 draw:2 place:v5 draw:1")


@each_game
def test_a_record_replays(game):
    assert list(game.record.states()) == game.states
    assert game.record.final_state == game.states[-1]


@each_game
def test_turns_are_the_lines_of_the_text(game):
    lines = ef.format_record(game.record).split("\n\n")[1].splitlines()
    expected = [moves(re.sub(r"^\S+ \S+|=..", "", line)) for line in lines]
    assert list(game.record.turns()) == expected


def test_the_last_turn_may_be_unfinished():
    assert ef.Record(DEAL, OPENING).turns() == (OPENING[:2], OPENING[2:4], OPENING[4:])
    assert ef.Record(DEAL, []).turns() == ()


def test_play_and_undo():
    empty = ef.Record(DEAL, [], tags={"a": "b"})
    record = empty.play(*OPENING[:2]).play(*OPENING[2:])
    assert record == ef.Record(DEAL, OPENING, tags={"a": "b"})
    assert record.final_state == record.states()[-1]
    assert record.undo().moves == OPENING[:-1]
    assert (record.undo(0), record.undo(5)) == (record, empty)


@pytest.mark.parametrize(("length", "count"), [(5, 6), (5, -1), (0, 1)])
def test_undoing_what_is_not_there(length, count):
    with pytest.raises(ef.InvalidValueError, match=f"from 0 to {length}, not {count}"):
        ef.Record(DEAL, OPENING[:length]).undo(count)


def test_tags_are_frozen_and_count_in_equality():
    tags = {"Ebbe": "Anna", "Flut": "Ben"}
    record = ef.Record(DEAL, OPENING, tags=tags)
    twin = ef.Record(DEAL, OPENING, tags=dict(reversed(tags.items())))
    tags.clear()
    assert record.tags == {"Ebbe": "Anna", "Flut": "Ben"}
    assert (record, hash(record)) == (twin, hash(twin))
    assert record != ef.Record(DEAL, OPENING)
    assert "5 moves" in repr(record)
    with pytest.raises(TypeError):
        record.tags["Ebbe"] = "Cleo"


def test_comments_follow_their_moves_and_do_not_count_in_equality():
    record = ef.Record(DEAL, OPENING, comments={5: " late ", 2: "early"})
    assert record == ef.Record(DEAL, OPENING)
    assert record.play(*moves("place:y1")).comments == {2: "early", 5: "late"}
    assert record.undo().comments == {2: "early"}
    with pytest.raises(ef.InvalidValueError, match="follows move 5, but there are 0"):
        attrs.evolve(record, moves=[])


@pytest.mark.parametrize(
    "options",
    [{"tags": {"Round": 1}}, {"tags": []}, {"comments": []}, {"moves": ["end"]}],
)
def test_wrong_types(options):
    with pytest.raises(TypeError, match="must be"):
        ef.Record(**{"deal": DEAL, "moves": [], **options})


@pytest.mark.parametrize(
    "build",
    [
        lambda bad: ef.Record(DEAL, bad),
        lambda bad: ef.Record(DEAL, bad[:1]).play(*bad[1:]),
        lambda bad: ef.Record.from_play(bad, cards("B3 b4 D5")),
    ],
)
def test_a_failed_replay_names_the_move_and_keeps_the_valid_part(build):
    with pytest.raises(ef.ReplayError, match=r"^turn 3: 'end' is illegal") as caught:
        build(OPENING + moves("end end"))
    error = pickle.loads(pickle.dumps(caught.value))
    assert (error.turn, error.reason) == (3, ef.Reason.PLACE_OWED)
    assert error.record.moves == OPENING


@each_game
def test_the_drawn_cards_of_a_whole_game_give_its_deal(game):
    drawn = [state.drawn_card for state in game.states if state.drawn_card]
    assert ef.Record.from_play(game.moves, drawn, game.rules) == game.record


def test_part_of_a_game_gives_the_same_observation():
    states = GAMES[0].states[:100]
    drawn = [state.drawn_card for state in states if state.drawn_card]
    record = ef.Record.from_play(GAMES[0].moves[:99], drawn)
    assert list(map(ef.observe, record.states())) == list(map(ef.observe, states))


@pytest.mark.parametrize(
    ("drawn", "cause"),
    [
        ("A1 b1", "3 draws, but 2 cards"),
        ("A1 b1 A2 A3", "3 draws, but 4 cards"),
        ("A1 B1 A2", "turn 2: B1 is Ebbe's, but Flut is to move"),
        ("A1 b1 A1", "turn 3: A1 has been drawn already"),
    ],
)
def test_impossible_drawn_cards(drawn, cause):
    with pytest.raises(ef.InvalidValueError, match=cause):
        ef.Record.from_play(OPENING, cards(drawn))


MIDGAME = GAMES[2].states[140]
LATER = GAMES[2].moves[140:]


def test_a_record_starts_from_any_state():
    record = ef.Record.from_state(MIDGAME, LATER, tags={"a": "b"})
    assert (record.start, record.rules) == (MIDGAME, MIDGAME.rules)
    assert list(record.states()) == GAMES[2].states[140:]
    assert record.outcome == ef.Outcome(0, 2)
    assert record.undo().outcome is None
    assert (record.steps()[0].turn, record.deal_is_known) == (1, True)
    assert "GameState" in repr(record)
    with pytest.raises(TypeError, match="a GameState or an Observation"):
        ef.Record.from_state(MIDGAME.board)


def test_a_record_from_a_new_game_is_one_from_its_deal():
    record = ef.Record.from_state(ef.new_game(deal=DEAL), OPENING)
    assert record == ef.Record(DEAL, OPENING)
    assert record.start == ef.new_game(deal=DEAL)


def test_the_start_counts_in_equality():
    placed, pushing = (
        ef.build_state({}, to_move=ef.Side.EBBE, phase=phase)
        for phase in (ef.Phase.START, ef.Phase.PUSH)
    )
    assert ef.Record.from_state(placed) != ef.Record.from_state(pushing)
    assert ef.Record.from_state(placed) != placed


@pytest.mark.parametrize(
    "record",
    [
        ef.Record.from_state(MIDGAME, LATER[:40]),
        ef.Record.from_play(OPENING, cards("E1 e2 E3")),
    ],
    ids=["puzzle", "table"],
)
def test_copies_keep_the_start_and_what_is_known(record):
    tagged = attrs.evolve(record, tags={"a": "b"}, comments={1: "c"})
    twin = pickle.loads(pickle.dumps(tagged))
    assert (twin, hash(twin), twin.comments) == (tagged, hash(tagged), {1: "c"})
    assert (twin.start, twin.deal_is_known) == (record.start, record.deal_is_known)


def test_a_deal_is_unknown_until_another_takes_its_place():
    table = ef.Record.from_play(OPENING, cards("B3 b4 D5"))
    assert not any(r.deal_is_known for r in (table, table.undo(5), table.play()))
    assert "deal unknown" in repr(table)
    assert attrs.evolve(table, deal=DEAL).deal_is_known


@each_game
def test_following_a_table_draw_by_draw(game):
    record = ef.Record.from_play([], [], game.rules)
    for step in game.record.steps():
        if step.drawn_card:
            record = record.play_draw(step.move.pile, step.drawn_card)
        else:
            record = record.play(step.move)
        assert record.deal_is_known == (
            not any(step.after.undrawn_cards(side) for side in ef.Side)
        )
    assert (record, record.states()) == (game.record, tuple(game.states))


def test_a_draw_that_was_undone_may_show_another_card():
    table = ef.Record.from_play(OPENING, cards("E1 e2 E3"))
    assert table.undo() == ef.Record.from_play(OPENING[:4], cards("E1 e2"))
    assert table.undo().play_draw(1, *cards("E3")) == table
    mended = table.undo().play_draw(1, *cards("C4"))
    assert mended.states() == ef.Record.from_play(OPENING, cards("E1 e2 C4")).states()


def test_a_draw_must_agree_with_a_known_deal():
    record = ef.Record(DEAL, [])
    assert record.play_draw(1, *cards("B3")) == record.play(ef.Draw(1))
    with pytest.raises(ef.InvalidValueError, match="turn 1: by the deal"):
        record.play_draw(1, *cards("B4"))
    with pytest.raises(ef.ReplayError, match="must first place"):
        record.play(ef.Draw(1)).play_draw(1, *cards("B4"))


def test_steps_tell_all_about_each_move():
    game = GAMES[2]
    for step, before, move in zip(
        game.record.steps(), game.states[:-1], game.moves, strict=True
    ):
        assert (step.before, step.move) == (before, move)
        assert step.after == ef.apply_move(before, move)
        assert step.effect == ef.effect(before, move)
        assert (step.drawn_card is not None) == isinstance(move, ef.Draw)


def test_undo_reaches_every_state():
    record, states = GAMES[2].record, GAMES[2].states
    for count in range(0, len(states), 13):
        assert record.undo(count).final_state == states[-1 - count]
