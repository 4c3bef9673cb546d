"""Checking and reading whole games, and files of many."""

import tempfile
import tracemalloc
from collections.abc import Iterator
from functools import partial, reduce
from itertools import cycle, islice
from pathlib import Path

import ebbeflut as ef
from benchmarks.comparing import Comparison, repeat
from benchmarks.games import random_records

_FEW, _MANY = 40, 400


def measurements() -> Iterator[Comparison | str]:
    """Yield what this topic measures."""
    records = random_records(_FEW)
    texts = [ef.format_record(record) for record in records]
    from_tables = [ef.format_record(record, with_deal=False) for record in records]
    replay = repeat(
        lambda r: reduce(ef.apply_move, r.moves, ef.new_game(deal=r.deal)), records
    )
    for work, workload in {
        "Games checked by ``Record``": repeat(
            lambda r: ef.Record(r.deal, r.moves), records
        ),
        "Games read by ``parse_record``": repeat(ef.parse_record, texts),
        "Games read without their deal": repeat(ef.parse_record, from_tables),
        "Games cut short by ``undo``": repeat(ef.Record.undo, records * 10),
    }.items():
        yield Comparison(work, workload, "a loop of ``apply_move``", replay)

    with tempfile.TemporaryDirectory() as folder:
        few, many = Path(folder, "few.txt"), Path(folder, "many.txt")
        ef.write_records(few, records)
        ef.write_records(many, islice(cycle(records), _MANY))
        yield Comparison(
            f"Games read from a file of {_MANY}",
            partial(_count_games, many),
            f"a file of {_FEW}",
            partial(_count_games, few),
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
