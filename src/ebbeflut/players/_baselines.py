"""Two simple players to measure others against."""

import math
from itertools import islice
from random import Random
from typing import final

import attrs

from ebbeflut._core import kernel
from ebbeflut._core.base import Value
from ebbeflut._core.kernel import DECK_CELLS, SQUARE_CELL, Reach, walk
from ebbeflut._core.legality import legal_moves
from ebbeflut._core.moves import CHALLENGE, AnyMove
from ebbeflut._core.plans import PlanMaker, turn_start
from ebbeflut._core.sides import Side
from ebbeflut._core.states import Observation
from ebbeflut.players._player import check_request, draw_at_once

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
        if observation.owes_draw:
            return draw_at_once(observation)
        best_value, side = -math.inf, observation.to_move
        positions = islice(walk(*turn_start(observation)), _GREEDY_POSITIONS)
        for moves, reach, pushes in positions:
            if pushes:
                continue
            if (value := 3 * len(moves) + plain_value(reach, side)) > best_value:
                best_value, best = value, (tuple(moves), reach, pushes)
        return PlanMaker(observation).plan(*best).answer


def plain_value(reach: Reach, side: Side) -> int:
    """Value a reach as GreedyPlayer does, up to a constant for the whole turn."""
    (layout, lost), own = reach, DECK_CELLS[side]
    scored = len(kernel.off_board(layout, own)) - len(lost)
    covered = kernel.covered_cards(layout)
    opponents = len(covered.translate(None, own))
    return (
        60 * (scored - len(lost))
        + 2 * (opponents - (len(covered) - opponents))
        + sum(not kernel.card_under(layout, cell) for cell in _STARTS[side])
    )
