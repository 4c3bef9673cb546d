"""Games by the beam alone: to learn from, and to compare two players."""

import numpy as np
from numpy.random import Generator

from training.compiling import Struct, compiled
from training.features import list_for_guide, list_for_judge
from training.network import Examples
from training.rules import NOTHING, POSITION, draw, hand_over, is_over, set_up
from training.search import Player, find_plans

MAX_TURNS = 750
"""A bound on a game's turns. 50 place a card. Of the others, at least every second
one pushes, and each of the 50 cards can be pushed at most 7 times."""

_FINALISTS = 12
_MATCH_WIDTH, _STRAY_WIDTH = 10, 3
_EXPLORATION = 0.06  # The share of turns that take a random finalist.
_LAMBDA = 0.6
# The share of a plan's positions that become examples. They are much alike, so only
# some are kept.
_PATH_SHARE = 0.25
_STRAY_SHARE = 0.5  # The share of turns that also search from a random node.


@compiled
def play_games(
    search: Struct,
    player: Player,
    games: int,
    width: int,
    for_guide: Examples,
    for_judge: Examples,
    rng: Generator,
) -> tuple[Examples, Examples]:
    """Fill both arrays with examples from self-play, and return the filled parts."""
    positions = np.zeros(1, POSITION)
    position, plans = positions[0], search.plans
    best_values, estimates = np.zeros(MAX_TURNS), np.zeros(MAX_TURNS)
    guide_count = judge_count = 0
    for _ in range(games):
        set_up(position, rng)
        for turn in range(MAX_TURNS):
            find_plans(search, player, position, draw(position, rng), width, _FINALISTS)
            choice = _below(plans.count, rng) if rng.random() < _EXPLORATION else 0
            plan = search.nodes[plans.nodes[choice]]
            best_values[turn], estimates[turn] = plans.values[0], plan.value - plan.gain
            positions[0] = plan.position
            guide_count += _teach_guide(search, player, for_guide[guide_count:], rng)
            if is_over(position):
                break
            example = for_judge[judge_count + turn]
            example.stage = position.stage
            list_for_judge(example.features, position)
            hand_over(position)
        _set_targets(for_judge[judge_count:][:turn], best_values, estimates)
        judge_count += turn
    return for_guide[:guide_count], for_judge[:judge_count]


@compiled
def _set_targets(ends: Examples, best_values: Struct, estimates: Struct) -> None:
    """Give the ends of one game's turns their targets, by TD(lambda).

    An end is worth what the opponent's best reply was thought to be worth, corrected by
    a share of the error that the rest of the game has shown in the reply's estimate.
    """
    error = 0.0
    for turn in range(len(ends) - 1, -1, -1):
        ends[turn].target = -(best_values[turn + 1] + _LAMBDA * error)
        error = ends[turn].target - estimates[turn]


@compiled
def _teach_guide(
    search: Struct, player: Player, examples: Examples, rng: Generator
) -> int:
    """Make examples from a finished search, and return how many.

    They are one finalist, the path to the best plan, and sometimes the best path from a
    *stray*: any node that the search has valued. The guide has to rank those too. The
    search from a stray overwrites ``search``.
    """
    plans = search.plans
    end = search.nodes[plans.nodes[_below(plans.count, rng)]]
    count = _add_example(examples, end, end.value)
    count += _add_best_path(search, examples[count:], rng)
    stray = search.nodes[_below(search.count, rng)]
    if stray.pushes and rng.random() < _STRAY_SHARE:
        start = np.zeros(1, POSITION)
        start[0] = stray.position
        # Without `int`, Numba would compile the search again for these constants.
        width = int(_STRAY_WIDTH)
        find_plans(search, player, start[0], int(NOTHING), width, width)
        count += _add_example(examples[count:], search.nodes[0], plans.values[0])
        count += _add_best_path(search, examples[count:], rng)
    return count


@compiled
def _add_best_path(search: Struct, examples: Examples, rng: Generator) -> int:
    count, index = 0, search.plans.nodes[0]
    while index >= 0:
        node = search.nodes[index]
        if rng.random() < _PATH_SHARE:
            count += _add_example(examples[count:], node, search.plans.values[0])
        index = node.parent
    return count


@compiled
def _add_example(examples: Examples, node: Struct, plan_value: float) -> int:
    """Add a node with the value of a plan through it. Return 1, or 0 if full."""
    if not len(examples):
        return 0
    list_for_guide(examples[0].features, node.position)
    examples[0].stage, examples[0].target = node.position.stage, plan_value - node.gain
    return 1


@compiled
def _below(count: int, rng: Generator) -> int:
    return int(rng.random() * count)


@compiled
def play_match(
    search: Struct, players: tuple[Player, Player], games: int, rng: Generator
) -> float:
    """Return the first player's score. A tie is half a win, and each begins in turn."""
    positions = np.zeros(1, POSITION)
    position, score, width = positions[0], 0.0, int(_MATCH_WIDTH)
    for game in range(games):
        set_up(position, rng)
        lead = 0.0
        for turn in range(MAX_TURNS):
            mover = (game + turn) % 2
            card = draw(position, rng)
            find_plans(search, players[mover], position, card, width, width)
            plan = search.nodes[search.plans.nodes[0]]
            lead += -plan.gain if mover else plan.gain
            positions[0] = plan.position
            if is_over(position):
                break
            hand_over(position)
        score += (1 + np.sign(lead)) / 2
    return score / games
