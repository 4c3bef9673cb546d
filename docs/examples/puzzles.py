"""Make puzzles of the kind "score three this turn", each with a shortest solution."""

from collections.abc import Iterator
from itertools import count, islice

import ebbeflut as ef
from ebbeflut.players import GreedyPlayer, play_game

Moves = tuple[ef.AnyMove, ...]


def shortest_way(start: ef.Position, points: int) -> Moves | None:
    """Search the rest of the turn, breadth first, for that many points."""
    side = start.to_move
    ways: dict[ef.Position, Moves] = {start: ()}
    while ways:
        for position, moves in ways.items():
            if position.score(side) - start.score(side) >= points:
                return moves
        ways = {
            ef.advance(position, move): (*moves, move)
            for position, moves in ways.items()
            for move in ef.legal_moves(position)
            if isinstance(move, ef.Place | ef.Push)
        }
    return None


def puzzle_in(game: ef.Record, points: int, length: int) -> ef.Record | None:
    """Find where a side scored enough in a few moves, which keeps the search small."""
    steps = game.steps()
    for first in range(len(steps) - length):
        run, start = steps[first : first + length], steps[first].before
        if start.owes_draw or run[0].turn != run[-1].turn:
            continue
        is_enough = sum(step.effect.scored for step in run) >= points
        if is_enough and (solution := shortest_way(start, points)):
            task = f"{start.to_move} scores {points} this turn"
            return ef.Record.from_state(start, solution, tags={"Task": task})
    return None


def puzzles(points: int = 3, length: int = 6) -> Iterator[ef.Record]:
    """Yield puzzles without end, whose solutions take at most ``length`` moves."""
    for seed in count():
        game = play_game(GreedyPlayer(), GreedyPlayer(), seed=seed)
        if puzzle := puzzle_in(game, points, length):
            yield puzzle


if __name__ == "__main__":
    for puzzle in islice(puzzles(), 2):
        print(ef.render_text(puzzle.start, seat=puzzle.start.to_move, stacks=True))
        print(f"{puzzle.tags['Task']}. Solution:", *puzzle.moves, end="\n\n")
