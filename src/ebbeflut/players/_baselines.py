"""Two simple players to measure others against."""

from itertools import islice
from random import Random
from typing import final

import attrs

from ebbeflut._plans.walk import BOARD, LOST, Reach, Step, walk
from ebbeflut._rules.legality import legal_moves, owes_draw
from ebbeflut._values.base import Value
from ebbeflut._values.clashes import ONLY
from ebbeflut._values.layout import NOTHING, SQUARE_CELL, TOPS
from ebbeflut._values.moves import CHALLENGE, AnyMove
from ebbeflut._values.observation import Observation
from ebbeflut._values.sides import Side
from ebbeflut.players._player import check_request, closed

_GREEDY_POSITIONS = 5_000
_STARTS = {
    side: [SQUARE_CELL[square] for square in side.start_squares] for side in Side
}


@final
@attrs.frozen
class RandomPlayer(Value):
    """Challenges when it can, and otherwise makes one legal move at random."""

    def __call__(self, observation: Observation, rng: Random) -> tuple[AnyMove, ...]:
        """Return one move."""
        check_request(observation, rng)
        if observation.may_challenge:
            return (CHALLENGE,)
        return (rng.choice(legal_moves(observation)),)


@final
@attrs.frozen
class GreedyPlayer(Value):
    """The baseline, with the weights of Peter Karich's program of 2004.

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
    """

    def __call__(self, observation: Observation, rng: Random) -> tuple[AnyMove, ...]:
        """Return a challenge, a draw, or the rest of the turn."""
        check_request(observation, rng)
        if observation.may_challenge:
            return (CHALLENGE,)
        if owes_draw(observation):
            return closed(observation, ())
        best_value, best = None, tuple[Step, ...]()
        for reach, moves, is_settled in islice(walk(observation), _GREEDY_POSITIONS):
            if is_settled:
                value = 3 * len(moves) + _value(reach, observation.to_move)
                if best_value is None or value > best_value:
                    best_value, best = value, tuple(moves)
        return closed(observation, best)


def _value(reach: Reach, side: Side) -> int:
    """Value a reach, up to a constant that is the same throughout the turn."""
    layout, lost = reach[BOARD], len(reach[LOST])
    scored = -_count(layout, side) - lost
    covered = layout[TOPS.stop :]  # A card's cell names the card that it covers.
    return (
        60 * (scored - lost)
        + 2 * (_count(covered, side.opponent) - _count(covered, side))
        + sum(layout[cell] == NOTHING for cell in _STARTS[side])
    )


def _count(cells: bytes, side: Side) -> int:
    return len(cells) - cells.translate(ONLY[side]).count(NOTHING)
