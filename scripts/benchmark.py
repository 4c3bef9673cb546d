"""Measure speed and memory. Every speed is a ratio within this one run.

Run ``python scripts/benchmark.py [topic ...]``, with the ``scripts`` dependency group
and the extras installed. The rows are written for the tables of ``docs/speed.rst``.
"""

import argparse
import importlib
import platform

from benchmarks.comparing import HEADER, Comparison

# Each is a module of `benchmarks`, whose `measurements()` yields comparisons to be
# timed, and finished sentences for all else.
TOPICS = ("rules", "plans", "players", "matches", "records", "adapters")


def report(topic: str, rounds: int) -> None:
    """Print a topic's rows as they are measured."""
    print(f"\n{topic}:")
    for item in importlib.import_module(f"benchmarks.{topic}").measurements():
        line = f"   {item.run(rounds)}" if isinstance(item, Comparison) else item
        print(line, flush=True)


def main() -> None:
    """Print the measurements of the chosen topics."""
    parser = argparse.ArgumentParser(description=__doc__)
    known = ", ".join(TOPICS)
    parser.add_argument("topics", nargs="*", help=f"of {known}; by default all")
    parser.add_argument("--rounds", type=int, default=11)
    options = parser.parse_args()
    if unknown := [topic for topic in options.topics if topic not in TOPICS]:
        parser.error(f"there is no topic {unknown[0]!r}; choose from {known}")
    if options.rounds < 1:
        parser.error("--rounds must be at least 1")

    print(f"{platform.python_implementation()} {platform.python_version()}")
    print(f"   :header: {HEADER}")
    for topic in options.topics or TOPICS:
        report(topic, options.rounds)


if __name__ == "__main__":
    main()
