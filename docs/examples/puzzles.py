"""Make puzzles of the kind "score three this turn", each with a shortest solution."""

import sys
from collections.abc import Iterator
from html import escape
from itertools import count, islice
from pathlib import Path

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


def page(puzzle: ef.Record) -> str:
    """Return a web page with the task, a hint and the hidden solution."""
    task, seat = escape(puzzle.tags["Task"]), puzzle.start.to_move
    squares = [m.square for m in puzzle.moves if isinstance(m, ef.Place | ef.Push)]
    board = puzzle.start.board
    hint = ef.render_svg(board, seat=seat, highlight=squares[:1], width=300)
    viewer = ef.render_html(puzzle, seat=seat, hide_moves=True, fragment=True)
    return f"""<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width">
<title>{task}</title>
<body style="max-width: 920px; margin: auto; padding: 8px; font-family: sans-serif">
<h1>{task}</h1>
<details><summary>Where do I start?</summary>{hint}</details>
{viewer}
"""


if __name__ == "__main__":
    for puzzle in islice(puzzles(), 2):
        print(ef.render_text(puzzle.start, seat=puzzle.start.to_move, stacks=True))
        print(f"{puzzle.tags['Task']}. Solution:", *puzzle.moves, end="\n\n")
    if len(sys.argv) > 1:
        Path(sys.argv[1]).write_text(page(next(puzzles())), encoding="utf-8")
