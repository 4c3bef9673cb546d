"""Whole games for tests: the conformance games, and seeded random ones."""

import json
import random
from itertools import accumulate
from pathlib import Path

import attrs
import pytest

import ebbeflut as ef
from tests.support.diagrams import cards, moves

DATA = Path(__file__).parent.parent / "data"

EVERY_MOVE = (
    ef.Challenge(),
    *(ef.Draw(pile) for pile in range(1, 6)),
    *(ef.Place(square) for square in ef.Square),
    *(ef.Push(square, way) for way in ef.Direction for square in ef.Square),
    ef.EndTurn(),
)


@attrs.frozen
class ConformanceGame:
    data: dict

    @property
    def deal(self):
        ebbe, flut = ([cards(pile) for pile in self.data[s.value]] for s in ef.Side)
        return ef.Deal(ebbe, flut)

    @property
    def rules(self):
        return ef.Rules(oversights=self.data["oversights"])

    @property
    def moves(self):
        return [moves(step)[0] for step in self.data["steps"]]

    @property
    def record(self):
        return ef.Record(self.deal, self.moves, self.rules)

    @property
    def states(self):
        start = ef.new_game(deal=self.deal, rules=self.rules)
        return list(accumulate(self.moves, ef.apply_move, initial=start))


GAMES = [
    ConformanceGame(json.loads(line))
    for line in (DATA / "games.jsonl").read_text(encoding="utf-8").splitlines()
]
each_game = pytest.mark.parametrize("game", GAMES, ids=range(1, len(GAMES) + 1))
HUGE_TURNS = [game.states[n] for game in GAMES for n in game.data["too_many_plans"]]


def successors(state):
    """List each legal move with the state after it."""
    return [(move, ef.apply_move(state, move)) for move in ef.legal_moves(state)]


def random_steps(state, seed):
    """Yield (state, move, next state) to the end of a random game."""
    rng = random.Random(seed)
    while not state.is_over:
        move = rng.choice(ef.legal_moves(state))
        after = ef.apply_move(state, move)
        yield state, move, after
        state = after
