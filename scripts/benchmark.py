"""Measure speed and memory. Every speed is a ratio within this one run.

Run ``python scripts/benchmark.py [topic ...]``, with the ``scripts`` dependency group
and the extras installed. The rows are written for the table of ``docs/speed.rst``. With
``--release COMMIT``, each kind of work is compared with that release instead.
"""

import argparse
import importlib
import platform
from collections.abc import Iterator
from types import ModuleType

from benchmarks import release
from benchmarks.comparing import HEADER, Comparison

import ebbeflut as ef

# Each topic is a module of `benchmarks`. Its `measurements()` yields comparisons to be
# timed, and sentences that report other figures. Its `WORKLOADS` are functions that
# prepare the same work for today's code or for a release.
TOPICS = ("imports", "rules", "plans", "players", "matches", "records", "adapters")


def against_release(topic: ModuleType, commit: str) -> Iterator[Comparison]:
    """Pair each workload of today's code with that of a release."""
    for work, prepare in getattr(topic, "WORKLOADS", {}).items():
        yield Comparison(work, prepare(ef), {commit: prepare(release.load(commit))})


def report(name: str, rounds: int, commit: str | None) -> None:
    """Print a topic's rows as they are measured."""
    print(f"\n{name}:")
    topic = importlib.import_module(f"benchmarks.{name}")
    for item in against_release(topic, commit) if commit else topic.measurements():
        if isinstance(item, Comparison):
            print(*(f"   {row}" for row in item.rows(rounds)), sep="\n", flush=True)
        else:
            print(item, flush=True)


def main() -> None:
    """Print the measurements of the chosen topics."""
    parser = argparse.ArgumentParser(description=__doc__)
    known = ", ".join(TOPICS)
    parser.add_argument("topics", nargs="*", help=f"of {known}; by default all")
    parser.add_argument("--rounds", type=int, default=11)
    parser.add_argument("--release", metavar="COMMIT", help="compare with this one")
    options = parser.parse_args()
    if unknown := [topic for topic in options.topics if topic not in TOPICS]:
        parser.error(f"there is no topic {unknown[0]!r}; choose from {known}")
    if options.rounds < 1:
        parser.error("--rounds must be at least 1")

    print(f"{platform.python_implementation()} {platform.python_version()}")
    print(f"   :header: {HEADER}")
    for topic in options.topics or TOPICS:
        report(topic, options.rounds, options.release)


if __name__ == "__main__":
    main()
