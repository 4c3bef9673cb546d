"""A player that asks another program, with one line of JSON each way."""

import json
import random
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from subprocess import PIPE

import ebbeflut as ef
from ebbeflut.players import Player


@contextmanager
def program(*command: str) -> Iterator[Player]:
    """Start the program, and end it by closing its input after the block."""
    with subprocess.Popen(command, stdin=PIPE, stdout=PIPE, text=True) as process:

        def player(observation: ef.Observation, rng: random.Random) -> list[ef.Move]:
            assert process.stdout is not None
            moves = ef.distinct_moves(observation)
            request = {
                "position": ef.to_dict(observation),
                "options": [ef.to_dict(ef.effect(observation, move)) for move in moves],
                "seed": rng.getrandbits(32),
            }
            print(json.dumps(request), file=process.stdin, flush=True)
            if not (line := process.stdout.readline()):
                raise EOFError(f"{command[0]} has ended without an answer")
            return [ef.Move.parse(text) for text in json.loads(line)]

        yield player
