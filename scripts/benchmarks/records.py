"""Checking and reading whole games, and files of many."""

import tempfile
import tracemalloc
from collections.abc import Callable, Iterator
from functools import partial, reduce
from itertools import cycle, islice
from pathlib import Path
from types import ModuleType

import ebbeflut as ef
from benchmarks.comparing import Comparison, Workload, repeat
from benchmarks.games import random_records

_FEW, _MANY = 40, 400


def _checking(library: ModuleType) -> Workload:
    records = random_records(_FEW, library)
    return repeat(lambda record: library.Record(record.deal, record.moves), records)


def _reading(library: ModuleType, *, with_deal: bool) -> Workload:
    texts = [ef.format_record(r, with_deal=with_deal) for r in random_records(_FEW)]
    return repeat(library.parse_record, texts)


def _undoing(library: ModuleType) -> Workload:
    return repeat(library.Record.undo, random_records(_FEW, library) * 10)


WORKLOADS: dict[str, Callable[[ModuleType], Workload]] = {
    "Games checked by ``Record``": _checking,
    "Games read by ``parse_record``": partial(_reading, with_deal=True),
    "Games read without their deal": partial(_reading, with_deal=False),
    "Games cut short by ``undo``": _undoing,
}


def measurements() -> Iterator[Comparison | str]:
    """Yield what this topic measures."""
    records = random_records(_FEW)
    replay = repeat(
        lambda r: reduce(ef.apply_move, r.moves, ef.new_game(deal=r.deal)), records
    )
    for work, prepare in WORKLOADS.items():
        yield Comparison(work, prepare(ef), {"a loop of ``apply_move``": replay})

    with tempfile.TemporaryDirectory() as folder:
        few, many = Path(folder, "few.txt"), Path(folder, "many.txt")
        ef.write_records(few, records)
        ef.write_records(many, islice(cycle(records), _MANY))
        yield Comparison(
            f"Games read from a file of {_MANY}",
            partial(_count_games, many),
            {f"a file of {_FEW}": partial(_count_games, few)},
        )
        yield (
            f"``read_records`` holds at most {_peak_kb(few)} kB for {_FEW} games, "
            f"and {_peak_kb(many)} kB for {_MANY}."
        )


def _count_games(path: Path) -> int:
    return sum(1 for _ in ef.read_records(path))


def _peak_kb(path: Path) -> int:
    tracemalloc.start()
    try:
        _count_games(path)
        return tracemalloc.get_traced_memory()[1] // 1000
    finally:
        tracemalloc.stop()
