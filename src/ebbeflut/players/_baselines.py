"""Players without a network: two baselines, and the search of the lowest levels."""

import math
from itertools import islice
from random import Random
from typing import TypeAlias, final

import attrs

import ebbeflut as ef
from ebbeflut._core import kernel, turn_search
from ebbeflut._core.base import Value
from ebbeflut._core.components import OPPONENT
from ebbeflut._core.plans import PlanMaker
from ebbeflut._core.turn_search import MidTurn, PlanMove, turn_start
from ebbeflut.players._games import check_request, draw_at_once

DEPTHS = {"beginner": 1, "easy": 3}
"""How many pushes ahead each of the two lowest levels searches."""

_Line: TypeAlias = tuple[list[PlanMove], MidTurn, kernel.OpenPushes]

_GREEDY_POSITIONS = 5_000
_STARTS = {
    side: [kernel.SQUARE_CELL[square] for square in side.start_squares]
    for side in ef.Side
}


@final
@attrs.frozen
class RandomPlayer(Value):
    """A player that makes one legal move at random, but challenges when it can.

    >>> from random import Random
    >>> from ebbeflut.players import RandomPlayer
    >>> print(*RandomPlayer()(ef.observe(ef.new_game()), Random(1)))
    draw:2
    """

    def __call__(
        self, observation: ef.Observation, rng: Random
    ) -> tuple[ef.AnyMove, ...]:
        """Return one move."""
        check_request(observation, rng)
        if observation.may_challenge:
            return (ef.Challenge(),)
        return (rng.choice(ef.legal_moves(observation)),)


@final
@attrs.frozen
class GreedyPlayer(Value):
    """A baseline player, with the weights of Peter Karich's program of 2004.

    It challenges when it can, and draws at once. Then it searches up to 5,000
    positions of the turn, depth first, and takes the first plan with the best value:

    ==== ===========================================
    +3   for each move made
    +60  for each card scored
    -60  for each card lost
    +2   for each covered card of the opponent's
    -2   for each covered card of its own
    +1   for each of its start squares that is empty
    ==== ===========================================

    >>> from random import Random
    >>> from ebbeflut.players import GreedyPlayer
    >>> board = ef.Board.parse("v3=B1 y3=B4")
    >>> state = ef.build_state(board, to_move=ef.Side.EBBE, lose_rest=True)
    >>> print(*GreedyPlayer()(ef.observe(state), Random(1)))
    up:v3 end
    """

    def __call__(
        self, observation: ef.Observation, rng: Random
    ) -> tuple[ef.AnyMove, ...]:
        """Return a challenge, a draw, or the rest of the turn."""
        check_request(observation, rng)
        if observation.may_challenge:
            return (ef.Challenge(),)
        if observation.owes_draw:
            return draw_at_once(observation)
        best_value, side = -math.inf, observation.to_move
        positions = turn_search.walk(*turn_start(observation))
        for moves, here, pushes in islice(positions, _GREEDY_POSITIONS):
            if pushes:
                continue
            if (value := 3 * len(moves) + _greedy_value(here, side)) > best_value:
                best_value, best = value, (tuple(moves), here, pushes)
        return PlanMaker(observation).plan(*best).answer


def _greedy_value(here: MidTurn, side: ef.Side) -> int:
    """Return GreedyPlayer's value of a position, without the points for moves."""
    layout, lost = here
    # `scored` also counts the cards that were off the board before the turn. They are
    # the same in every position of the turn, so they do not change which is best.
    scored = len(kernel.off_board(layout, kernel.DECK_CELLS[side])) - len(lost)
    return (
        60 * (scored - len(lost))
        + 2 * len(kernel.covered_cards(layout, OPPONENT[side]))
        - 2 * len(kernel.covered_cards(layout, side))
        + sum(not kernel.card_under(layout, cell) for cell in _STARTS[side])
    )


def depth_limited_plan(observation: ef.Observation, depth: int, rng: Random) -> ef.Plan:
    """Play the best line of ``depth`` pushes, and repeat until no clash is left."""
    side = observation.to_move
    lines = list(turn_search.after_placings(*turn_start(observation), set()))
    while True:
        for _ in range(depth):
            seen: set[bytes] = set()
            lines = [longer for line in lines for longer in _extended(line, side, seen)]
        # Break ties at random, or every card would be sent the same way.
        rng.shuffle(lines)
        moves, here, pushes = max(lines, key=lambda line: _greedy_value(line[1], side))
        if not pushes:
            return PlanMaker(observation).plan(moves, here, pushes)
        lines = [(moves, here, pushes)]


def _extended(line: _Line, side: ef.Side, seen: set[bytes]) -> list[_Line]:
    """Return the lines that are one push longer, or the line itself if it has ended."""
    moves, here, pushes = line
    if not pushes:
        return [line]
    steps = turn_search.after_pushes(here, side, pushes, seen)
    return [([*moves, route.move], after, opened) for route, after, opened in steps]
