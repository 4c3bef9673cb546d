"""Find the first move at which a port of the rules differs from the library."""

import argparse
import subprocess
import sys
from collections.abc import Iterator
from itertools import chain, repeat
from random import Random

import ebbeflut as ef


def answer(state: ef.GameState) -> str:
    """Write the line that a correct port prints for this state."""
    options = [str(move) for move in ef.legal_moves(state)]
    if result := ef.outcome(state):
        options = [result.winner.value if result.winner else "tie"]
    return f"{ef.format_position(state)} | {' '.join(options)}"


def dialogue(games: int, start: ef.GameState | None) -> Iterator[tuple[str, str, str]]:
    """Play random games, and yield each line to send, its answer and its context."""
    for game in range(1, games + 1):
        rng, number = Random(game), 0
        state = start or ef.new_game(game, rules=ef.Rules(oversights=game % 2 == 0))
        yield ef.format_position(state), answer(state), f"Game {game}, at the start"
        while moves := ef.legal_moves(state):
            before, move, number = state, rng.choice(moves), number + 1
            state = ef.apply_move(before, move)
            context = f"Game {game}, move {number}: {move}\n"
            context += f"before:   {ef.format_position(before)}"
            yield str(move), answer(state), context


def difference(expected: str, got: str) -> str:
    """Show two answers, and the words that only one of them has."""
    right, wrong = expected.split(), got.split()
    missing = " ".join(word for word in right if word not in wrong)
    extra = " ".join(word for word in wrong if word not in right)
    return (
        f"expected: {expected}\ngot:      {got}\n"
        f"missing:  {missing or '-'}\nextra:    {extra or '-'}"
    )


def compare(command: list[str], games: int, start: ef.GameState | None) -> None:
    """Run a port on random games, and exit with its first wrong answer, if any."""
    script = list(dialogue(games, start))
    questions = "".join(f"{line}\n" for line, _, _ in script)
    port = subprocess.run(command, input=questions, stdout=subprocess.PIPE, text=True)
    answers = chain(port.stdout.splitlines(), repeat("(nothing)"))
    for (_, expected, context), got in zip(script, answers, strict=False):
        if got != expected:
            sys.exit(f"{context}\n{difference(expected, got)}")
    print(f"No difference in {games} games with {len(script) - games} moves.")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=100, help="default: 100")
    parser.add_argument("--start", help="position text")
    parser.add_argument("program", help="the program that runs your port")
    parser.add_argument("arguments", nargs=argparse.REMAINDER, help="its arguments")
    options = parser.parse_args()
    if options.games < 1:
        parser.error("--games must be at least 1")
    try:
        start = None if options.start is None else ef.parse_position(options.start)
        compare([options.program, *options.arguments], options.games, start)
    except (ef.EbbeFlutError, OSError) as error:
        parser.error(str(error))
