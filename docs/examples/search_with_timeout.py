"""Run a search from asyncio, with a time limit, in a process that can be ended."""

import asyncio
import multiprocessing
from collections.abc import Callable
from typing import TypeVar

import ebbeflut as ef
from ebbeflut.analysis import evaluate

T = TypeVar("T")


async def search(
    function: Callable[[ef.Position], T], state: ef.Position, seconds: float
) -> T:
    """Return ``function(state)``, or raise ``TimeoutError`` after so many seconds."""
    # Leaving this block ends the worker, whether or not it has finished.
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        result = pool.apply_async(function, (state,))
        async with asyncio.timeout(seconds):
            while not result.ready():
                await asyncio.sleep(0.02)
        return result.get()


if __name__ == "__main__":
    print(asyncio.run(search(evaluate, ef.new_game(), seconds=60)))
