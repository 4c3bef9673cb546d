"""Timing two workloads against each other."""

import gc
import os
import statistics
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import TypeVar

import attrs

T = TypeVar("T")

# A workload does the work of one round, and returns how many units (such as moves or
# games) it has done.
Workload = Callable[[], int]

HEADER = "Work, Done per second, Compared with, Ratio, Range of the ratio"


@attrs.frozen
class Comparison:
    """Some work, and the yardsticks that it is held against, by their names."""

    work: str
    workload: Workload
    yardsticks: Mapping[str, Workload]

    def rows(self, rounds: int) -> Iterator[str]:
        """Yield the rows. The workloads take turns, so other load slows all alike."""
        workloads = [self.workload, *self.yardsticks.values()]
        for workload in workloads:  # An untimed round fills the caches.
            workload()
        timed = [[rate(workload) for workload in workloads] for _ in range(rounds)]
        ours, *others = zip(*timed, strict=True)
        work = self.work, three_digits(statistics.median(ours))
        for name, theirs in zip(self.yardsticks, others, strict=True):
            ratios = [a / b for a, b in zip(ours, theirs, strict=True)]
            median = f"**{statistics.median(ratios):.2f}**"
            cells = *work, name, median, f"{min(ratios):.2f} to {max(ratios):.2f}"
            yield ", ".join(f'"{c}"' if "," in c or not c else c for c in cells)
            work = "", ""


def rate(workload: Workload) -> float:
    """Return the units of work done per second of CPU time."""
    # Collect first, so that this workload does not pay for another one's garbage.
    gc.collect()
    start = cpu_time()
    count = workload()
    return count / (cpu_time() - start)


def cpu_time() -> float:
    """Return the CPU time of this process, and of its children that have ended."""
    times = os.times()
    return time.process_time() + times.children_user + times.children_system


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
