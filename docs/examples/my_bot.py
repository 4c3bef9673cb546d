"""A bot that scores, keeps its cards free, and buries the opponent's."""

import random

import ebbeflut as ef


def merit(position: ef.Position, side: ef.Side) -> int:
    """Tell how well a side stands, apart from the opponent's points."""
    covered = [card.side for stack in position.board.values() for card in stack[:-1]]
    return (
        4 * position.score(side)
        - 10 * len(position.lost_cards(side))
        + covered.count(side.opponent)
        - covered.count(side)
    )


def bot(observation: ef.Observation, rng: random.Random) -> tuple[ef.Move, ...]:
    """Search the turn, and play the best plan with its draw or its ``end``."""
    me = observation.to_move
    (best,) = ef.best_plans(observation, lambda seen: merit(seen, me))
    return best.answer
