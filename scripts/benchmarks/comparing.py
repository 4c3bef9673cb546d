"""Timing two workloads against each other."""

import gc
import statistics
import time
from collections.abc import Callable, Sequence
from typing import TypeVar

import attrs

T = TypeVar("T")

# A workload does a round's share of work, and returns how many units that was.
Workload = Callable[[], int]

HEADER = "Work, Done per second, Compared with, Ratio, Range of the ratio"


@attrs.frozen
class Comparison:
    """A row of the table: some work, and the yardstick that it is held against."""

    work: str
    workload: Workload
    compared_with: str
    yardstick: Workload

    def run(self, rounds: int) -> str:
        """Let the two take turns, so that a busy spell hits both; return the row."""
        # An untimed round fills the caches of both.
        self.workload()
        self.yardstick()
        pairs = [(rate(self.workload), rate(self.yardstick)) for _ in range(rounds)]
        ratios = [ours / theirs for ours, theirs in pairs]
        cells = (
            self.work,
            three_digits(statistics.median(ours for ours, _ in pairs)),
            self.compared_with,
            f"**{statistics.median(ratios):.2f}**",
            f"{min(ratios):.2f} to {max(ratios):.2f}",
        )
        return ", ".join(f'"{cell}"' if "," in cell else cell for cell in cells)


def rate(workload: Workload) -> float:
    """Return the units of work done per second of CPU time."""
    gc.collect()  # Or one workload would pay for the garbage of the other.
    start = time.process_time()
    count = workload()
    return count / (time.process_time() - start)


def three_digits(number: float) -> str:
    """Write a rate no more exactly than it can be measured."""
    return f"{float(f'{number:.3g}'):,.10g}"


def repeat(action: Callable[[T], object], items: Sequence[T]) -> Workload:
    """Make a workload that does one thing to each item."""

    def workload() -> int:
        for item in items:
            action(item)
        return len(items)

    return workload
