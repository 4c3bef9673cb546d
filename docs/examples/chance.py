"""A bot that also asks what the opponent can score in reply, over every card."""

import random
from functools import reduce
from statistics import fmean

from my_bot import merit

import ebbeflut as ef


def best_score(position: ef.Observation) -> int:
    """Return the mover's score after the best turn that a narrow search finds."""
    me = position.to_move
    plans = ef.best_plans(position, lambda seen: seen.score(me), width=4)
    return plans[0].observation.score(me) if plans else position.score(me)


def expected_score(position: ef.Observation) -> float:
    """Return the mean of ``best_score`` over the cards that the mover may draw."""
    if not position.owes_draw:
        return best_score(position)
    draw = next(m for m in ef.distinct_moves(position) if isinstance(m, ef.Draw))
    cards = position.undrawn_cards(position.to_move)
    return fmean(best_score(ef.advance(position, draw, card=card)) for card in cards)


def wary_bot(observation: ef.Observation, rng: random.Random) -> tuple[ef.Move, ...]:
    """Of the three best plans, play the one that is best after the reply."""
    me = observation.to_move
    plans = ef.best_plans(observation, lambda seen: merit(seen, me), count=3)
    if observation.owes_draw or observation.in_setup:
        # This plan does not end a normal turn, so there may be no reply to weigh.
        return plans[0].answer

    def after_the_reply(plan: ef.Plan) -> float:
        reply = reduce(ef.advance, plan.answer, observation)
        return merit(reply, me) - 4 * expected_score(reply)

    return max(plans, key=after_the_reply).answer
