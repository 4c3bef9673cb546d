"""The guide's table of bounds: they hold, and a port with less room fails."""

import json
import re
import shutil
from copy import deepcopy
from random import Random

import pytest

import ebbeflut as ef
from docs.porting.compare_port import answer
from tests.porting.test_guide import GUIDE, run
from tests.porting.test_vectors import VECTORS
from tests.support.plain import KIT, game_of, rules

BOUNDS = {
    quantity: int(bound.replace(",", ""))
    for quantity, bound in re.findall(r'(?m)^   (\w[\w ]+), "?(\d[\d,]*)"?, ', GUIDE)
}
MEASURES = {
    "Legal moves": lambda state: len(ef.legal_moves(state)),
    "Cards in a stack": lambda state: max(map(len, state.board.values())),
    "Characters of position text": lambda state: len(ef.format_position(state)),
    "Characters in a line of the pipe": lambda state: len(answer(state)),
}
STATES = [ef.parse_position(vector["position"]) for vector in VECTORS]


@pytest.mark.parametrize("side", ef.Side)
@pytest.mark.parametrize("quantity", MEASURES)
def test_the_vectors_reach_the_bound(quantity, side):
    sizes = [MEASURES[quantity](state) for state in STATES if state.to_move is side]
    assert max(sizes) == BOUNDS[quantity]


def changed(game, rng):
    """Move one card to any place, or change the phase and a flag."""
    game = deepcopy(game)
    if rng.random() < 0.2:
        game.phase = rng.choice(["start", "push"])
        game.may_challenge = game.phase == "start" and rng.random() < 0.8
        game.owes_correction = game.phase == "push" and rng.random() < 0.8
        return game
    face_up = [*game.board.values(), game.scored, game.lost]
    places = [*face_up, *game.piles["ebbe"], *game.piles["flut"]]
    card = rng.choice([place for place in places if place]).pop()
    rng.choice([*face_up, *game.piles[rules.owner(card)]]).insert(0, card)
    return game


def climb(state, measure, rng, steps):
    """Search the valid positions near a state for a larger measure."""
    best, game = measure(state), game_of(state)
    for _ in range(steps):
        other = changed(game, rng)
        try:
            size = measure(ef.parse_position(rules.format_position(other)))
        except ef.EbbeFlutError:
            continue
        if size >= best:
            best, game = size, other
    return best


@pytest.mark.parametrize("quantity", MEASURES)
def test_a_search_finds_no_position_beyond_the_bound(quantity):
    start = max(STATES, key=MEASURES[quantity])
    assert climb(start, MEASURES[quantity], Random(0), 1000) == BOUNDS[quantity]


def most_pushes(side, square):
    """Count the pushes of a lone card along its longest way off the board."""
    counts = []
    for direction in ("left", "up"):
        game = game_of(ef.new_game(0))
        game.mover, game.board[square] = side, ["A1"]
        rules.push(game, square, direction)
        landed = [place for place, stack in game.board.items() if stack]
        counts.append(1 + sum(most_pushes(side, place) for place in landed))
    return max(counts)


@pytest.mark.parametrize("side", ["ebbe", "flut"])
def test_the_bounds_on_a_turn_and_a_game(side):
    pushes = max(most_pushes(side, square) for square in rules.START_SQUARES[side])
    assert BOUNDS["Moves in a turn"] == 25 * pushes + len(["draw", "place", "end"])
    # tests/core/test_termination.py proves this one.
    assert BOUNDS["Moves in a game"] == ef.MAX_GAME_LENGTH


# Each cuts something off at ROOM, as a port does that guards an array of that size.
CUTS = {
    "Legal moves": ("return moves\n", "return moves[:ROOM]\n"),
    "Cards in a stack": ('else names.split(",")', 'else names.split(",")[:ROOM]'),
    "Characters of position text": ('" ".join(words)', '" ".join(words)[:ROOM]'),
    "Characters in a line of the pipe": (
        'print(format_position(game), "|", *options,',
        'print(" ".join([format_position(game), "|", *options])[:ROOM],',
    ),
}


@pytest.mark.parametrize("side", ["ebbe", "flut"])
@pytest.mark.parametrize("quantity", CUTS)
def test_a_port_with_room_for_one_less_fails(quantity, side, tmp_path):
    shutil.copy(KIT / "compare_port.py", tmp_path)
    of_side = [v for v in VECTORS if re.match(f"ef1 {side}", v["position"])]
    lines = [json.dumps(vector) for vector in of_side if "bound:" in vector["shows"]]
    (tmp_path / "vectors.jsonl").write_text("\n".join(lines), encoding="utf-8")

    def status_with(room):
        right, cut = CUTS[quantity]
        for name in ("plain_rules.py", "follow_games.py"):
            source = (KIT / name).read_text(encoding="utf-8")
            source = source.replace(right, cut.replace("ROOM", str(room)))
            (tmp_path / name).write_text(source, encoding="utf-8")
        command = "compare_port.py --vectors vectors.jsonl python -B follow_games.py"
        return run(f"python {command}", tmp_path).returncode

    bound = BOUNDS[quantity]
    assert (status_with(bound), status_with(bound - 1)) == (0, 1)
