"""Find the first move at which a port of the rules differs from the library."""

import argparse
import json
import subprocess
import sys
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from random import Random
from threading import Thread
from typing import IO, NamedTuple

import ebbeflut as ef


class Exchange(NamedTuple):
    """A line for the port, the right answer, and what to say if it gives another."""

    question: str
    answer: str
    context: str


def answer(state: ef.GameState) -> str:
    """Write the line that a correct port prints for this state."""
    options = [str(move) for move in ef.legal_moves(state)]
    if result := ef.outcome(state):
        options = [result.winner.value if result.winner else "tie"]
    return f"{ef.format_position(state)} | {' '.join(options)}"


def random_games(games: int, start: ef.GameState | None) -> Iterator[Exchange]:
    """Play random games, and yield an exchange for each start and each move."""
    for game in range(1, games + 1):
        rng, number = Random(game), 0
        state = start or ef.new_game(game, rules=ef.Rules(oversights=game % 2 == 0))
        text = ef.format_position(state)
        yield Exchange(text, answer(state), f"Game {game}, at the start")
        while moves := ef.legal_moves(state):
            move, number = rng.choice(moves), number + 1
            context = f"Game {game}, move {number}: {move}\n"
            context += f"before:   {ef.format_position(state)}"
            state = ef.apply_move(state, move)
            yield Exchange(str(move), answer(state), context)


def vector_exchanges(number: int, line: str) -> Iterator[Exchange]:
    """Yield a vector's position, and then each of its moves from that position."""
    vector = json.loads(line)
    text, title = vector["position"], f"Vector {number}, {vector['shows']}"
    state = ef.parse_position(text)
    start = Exchange(text, answer(state), f"{title}\nat the start")
    if [move for move, _ in vector["moves"]] != list(map(str, ef.legal_moves(state))):
        raise ValueError("its moves are not the legal ones")
    if not vector["moves"]:
        yield start
    for move, after in vector["moves"]:
        context = f"{title}\nmove:     {move}\nbefore:   {text}"
        yield start
        yield Exchange(move, answer(ef.parse_position(after)), context)


def read_vectors(path: Path) -> list[list[Exchange]]:
    """Return the exchanges of each vector in a file."""
    vectors = []
    lines = path.read_text(encoding="utf-8-sig", errors="replace").splitlines()
    for number, line in enumerate(lines, start=1):
        try:
            if line.strip():
                vectors.append(list(vector_exchanges(number, line)))
        except (ef.EbbeFlutError, KeyError, TypeError, ValueError) as error:
            cause = f"{type(error).__name__}: {error}"
            raise ValueError(f"line {number} of {path} is no vector: {cause}") from None
    if not vectors:
        raise ValueError(f"{path} has no vectors")
    return vectors


def difference(expected: str, got: str) -> str:
    """Show two answers, and the words that only one of them has."""
    right, wrong = Counter(expected.split()), Counter(got.split())
    missing, extra = " ".join(right - wrong), " ".join(wrong - right)
    return (
        f"expected: {expected}\ngot:      {got}\n"
        f"missing:  {missing or '-'}\nextra:    {extra or '-'}"
    )


def first_difference(exchanges: list[Exchange], answers: list[str]) -> str | None:
    """Describe the first answer that is wrong, missing or one too many."""
    for exchange, got in zip(exchanges, answers, strict=False):
        if got != exchange.answer:
            return f"{exchange.context}\n{difference(exchange.answer, got)}"
    if unanswered := exchanges[len(answers) :]:
        first = unanswered[0]
        return f"{first.context}\nexpected: {first.answer}\ngot:      (nothing)"
    if surplus := answers[len(exchanges) :]:
        return f"The port has printed more after its last answer: '{surplus[0]}'"
    return None


def send(exchanges: list[Exchange], pipe: IO[bytes]) -> None:
    """Write all questions, or as many as the port reads before it ends."""
    with suppress(OSError), pipe:
        pipe.writelines(f"{exchange.question}\n".encode() for exchange in exchanges)


def run_port(command: list[str], exchanges: list[Exchange]) -> tuple[list[str], str]:
    """Return a port's answers, and a report if it has not ended with status 0."""
    port = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
    assert port.stdout is not None
    answers = []
    try:
        Thread(target=send, args=(exchanges, port.stdin), daemon=True).start()
        for line in port.stdout:
            # A port that overruns a buffer can print any bytes, so escape them.
            answers.append(repr(line.rstrip(b"\r\n"))[2:-1])
            if len(answers) > len(exchanges):
                return answers, ""  # Stop reading: the port may print for ever.
        status = port.wait()
    except KeyboardInterrupt:
        return answers, "The port had not ended when you pressed Ctrl-C."
    finally:
        port.kill()
        port.wait()
    if status > 0:
        return answers, f"The port has exited with status {status}."
    if status < 0:
        return answers, f"The port was killed by signal {-status}."
    return answers, ""


def compare(command: list[str], exchanges: list[Exchange]) -> None:
    """Exit with a report, unless a port gives the right answers and exits with 0."""
    answers, bad_end = run_port(command, exchanges)
    problems = [
        text for text in (first_difference(exchanges, answers), bad_end) if text
    ]
    if problems:
        sys.exit("\n".join(problems))


def compare_games(command: list[str], games: int, start: str | None) -> None:
    """Have a port follow random games."""
    state = None if start is None else ef.parse_position(start)
    exchanges = list(random_games(games, state))
    compare(command, exchanges)
    print(f"No difference in {games} games with {len(exchanges) - games} moves.")


def compare_vectors(command: list[str], path: Path) -> None:
    """Have a port make every move of every vector."""
    vectors = read_vectors(path)
    compare(command, [exchange for vector in vectors for exchange in vector])
    print(f"No difference in {len(vectors)} vectors.")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, metavar="N", help="default: 100")
    parser.add_argument("--start", metavar="TEXT", help="begin all games there")
    parser.add_argument(
        "--vectors", type=Path, metavar="FILE", help="send these in place of games"
    )
    parser.add_argument("program", help="the program that runs your port")
    parser.add_argument("arguments", nargs=argparse.REMAINDER, help="its arguments")
    options = parser.parse_args()
    if options.games is not None and options.games < 1:
        parser.error("--games must be at least 1")
    if options.vectors and (options.games or options.start is not None):
        parser.error("--vectors plays no games, so it takes no --games or --start")
    port_command = [options.program, *options.arguments]
    try:
        if options.vectors:
            compare_vectors(port_command, options.vectors)
        else:
            compare_games(port_command, options.games or 100, options.start)
    except (ef.EbbeFlutError, OSError, ValueError) as error:
        parser.error(str(error))
